"""What leads to other files: the links of locations, and the definitions that are not in the document."""

from __future__ import annotations

from pathlib import Path

from lsprotocol import types

from ...base.positions import Position, Range
from ...ide.navigation.definitions import defined_name_at
from ...ide.navigation.links import links, links_at
from ..conversion import Json, MlirFile
from ..routing import handles


@handles(types.TEXT_DOCUMENT_DEFINITION)
def on_definition(file: MlirFile, params: types.DefinitionParams) -> list[Json]:
    """Not every editor follows links. An op has both a source and a record."""
    position, found = file.position(params.position), []
    for link in links_at(file.document, file.folders, position):
        place = Position(link.line - 1, link.column - 1)
        found.append(file.client.location(link.path.as_uri(), Range(place, place)))
    named = defined_name_at(file.document, position)
    if named and (record := file.document.context.documentation.get(named.key)):
        # A `def` starts its line with ASCII, so columns are the same in every encoding.
        found.append(file.client.location(Path(record.path).as_uri(), record.range))
    return found


@handles(types.TEXT_DOCUMENT_DOCUMENT_LINK)
def on_links(file: MlirFile, _: types.DocumentLinkParams) -> list[Json]:
    found = links(file.document, file.folders)
    uris = {each: each.as_uri() for each in {link.path for link in found}}
    return [
        {"range": file.range(link.range), "target": f"{uris[link.path]}#L{link.line},{link.column}"} for link in found
    ]
