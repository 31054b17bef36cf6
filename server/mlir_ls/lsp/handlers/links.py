"""Links from locations to files."""

from __future__ import annotations

from lsprotocol import types

from ...ide.links import links
from ...text.positions import Position, Range
from ..conversion import Json, MlirFile
from ..routing import handles


@handles(types.TEXT_DOCUMENT_DEFINITION)
def on_definition(file: MlirFile, params: types.DefinitionParams) -> list[Json]:
    """Not every editor follows links."""
    position = file.position(params.position)
    for link in links(file.document, file.folders, position.line, position.line + 1):
        if link.range.holds(position):
            place = Position(link.line - 1, link.column - 1)
            return [file.client.location(link.path.as_uri(), Range(place, place))]
    return []


@handles(types.TEXT_DOCUMENT_DOCUMENT_LINK)
def on_links(file: MlirFile, _: types.DocumentLinkParams) -> list[Json]:
    found = links(file.document, file.folders)
    uris = {each: each.as_uri() for each in {link.path for link in found}}
    return [
        {"range": file.range(link.range), "target": f"{uris[link.path]}#L{link.line},{link.column}"} for link in found
    ]
