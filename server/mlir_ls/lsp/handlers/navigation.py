"""Hover, definition, references and the outline."""

from __future__ import annotations

from lsprotocol import types

from ...ide import navigation
from ...ide.hover import hover
from ...ide.outline import outline
from ..conversion import Json, MlirFile
from ..routing import handles


@handles(types.TEXT_DOCUMENT_HOVER)
def on_hover(file: MlirFile, params: types.HoverParams) -> Json | None:
    found = hover(file.document, file.position(params.position))
    return file.hover(found.markdown, found.range) if found else None


@handles(types.TEXT_DOCUMENT_DEFINITION)
def on_definition(file: MlirFile, params: types.DefinitionParams) -> list[Json]:
    found = navigation.definition(file.document, file.position(params.position))
    return [file.location(found)] if found else []


@handles(types.TEXT_DOCUMENT_REFERENCES)
def on_references(file: MlirFile, params: types.ReferenceParams) -> list[Json]:
    found = navigation.references(file.document, file.position(params.position), params.context.include_declaration)
    return [file.location(where) for where in found]


@handles(types.TEXT_DOCUMENT_DOCUMENT_SYMBOL)
def on_outline(file: MlirFile, _: types.DocumentSymbolParams) -> list[Json]:
    return file.symbols(outline(file.document))
