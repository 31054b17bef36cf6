"""Hover, definition, references and the outline."""

from __future__ import annotations

from collections.abc import Awaitable
from pathlib import Path
from typing import TYPE_CHECKING, Any

from lsprotocol import types

from ...ide import navigation
from ...ide.filecheck_variables import variable_at
from ...ide.hover import hover
from ...ide.outline import outline
from ...workspace.document import Document
from ..conversion import Json, MlirFile, OpenFile
from ..routing import handles

if TYPE_CHECKING:
    from ..server import Server


def register(server: Server) -> None:
    def descriptions(file: OpenFile[Any], params: types.HoverParams) -> Awaitable[object] | None:
        if not isinstance(file.document, Document):
            return None
        named = navigation.defined_name_at(file.document, file.position(params.position))
        return server.reading.describing(named.dialect) if named else None

    server.preparers |= dict.fromkeys((types.TEXT_DOCUMENT_HOVER, types.TEXT_DOCUMENT_DEFINITION), descriptions)


@handles(types.TEXT_DOCUMENT_HOVER)
def on_hover(file: MlirFile, params: types.HoverParams) -> Json | None:
    found = hover(file.document, file.position(params.position))
    return file.hover(found.markdown, found.range) if found else None


@handles(types.TEXT_DOCUMENT_DEFINITION)
def on_definition(file: MlirFile, params: types.DefinitionParams) -> list[Json]:
    if variable := variable_at(file.document.lines, file.position(params.position)):
        return [file.location(where) for where in variable.definitions()]
    found = navigation.definition(file.document, file.position(params.position))
    if found:
        return [file.location(found)]
    named = navigation.defined_name_at(file.document, file.position(params.position))
    record = file.document.registry.documentation.get(named.key) if named else None
    if record is None:
        return []
    # A `def` starts its line with ASCII, so columns are the same in every encoding.
    start, end = ({"line": record.line, "character": record.column + offset} for offset in (0, record.length))
    return [{"uri": Path(record.path).as_uri(), "range": {"start": start, "end": end}}]


@handles(types.TEXT_DOCUMENT_REFERENCES)
def on_references(file: MlirFile, params: types.ReferenceParams) -> list[Json]:
    if variable := variable_at(file.document.lines, file.position(params.position)):
        return [file.location(where) for where in variable.references(params.context.include_declaration)]
    found = navigation.references(file.document, file.position(params.position), params.context.include_declaration)
    return [file.location(where) for where in found]


@handles(types.TEXT_DOCUMENT_DOCUMENT_SYMBOL)
def on_outline(file: MlirFile, _: types.DocumentSymbolParams) -> list[Json]:
    return file.symbols(outline(file.document))
