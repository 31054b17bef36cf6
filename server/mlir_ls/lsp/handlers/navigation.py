"""Hover, definition, references and the outline."""

from __future__ import annotations

from lsprotocol import types

from ...ide.lit.filecheck_variables import variable_at
from ...ide.navigation import definitions as navigation
from ...ide.navigation.outline import outline
from ..conversion import Json, MlirFile
from ..routing import handles


@handles(types.TEXT_DOCUMENT_HOVER)
def on_hover(file: MlirFile, params: types.HoverParams) -> Json | None:
    from ...ide.presentation.hover import hover

    found = hover(file.document, file.position(params.position))
    return file.hover(found.markdown, found.range) if found else None


@handles(types.TEXT_DOCUMENT_DEFINITION)
def on_definition(file: MlirFile, params: types.DefinitionParams) -> list[Json]:
    document, position = file.document, file.position(params.position)
    if variable := variable_at(document, position):
        return [file.location(where) for where in variable.definitions()]
    found = navigation.definition(document, position)
    return [file.location(found)] if found else []


@handles(types.TEXT_DOCUMENT_REFERENCES)
def on_references(file: MlirFile, params: types.ReferenceParams) -> list[Json]:
    position, with_definition = file.position(params.position), params.context.include_declaration
    if variable := variable_at(file.document, position):
        return [file.location(where) for where in variable.references(with_definition)]
    return [file.location(where) for where in navigation.references(file.document, position, with_definition)]


@handles(types.TEXT_DOCUMENT_DOCUMENT_SYMBOL)
def on_outline(file: MlirFile, _: types.DocumentSymbolParams) -> list[Json]:
    return file.symbols(outline(file.document))
