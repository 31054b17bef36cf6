"""Hover, definition, references and the outline in `.td` files. The features are imported when first used."""

from __future__ import annotations

from typing import TYPE_CHECKING

from lsprotocol import types

from ...documents.tablegen import TableGenDocument
from ..conversion import Json, OpenFile
from ..routing import handles

if TYPE_CHECKING:
    from ...ide.tablegen.navigation import Location

TableGenFile = OpenFile[TableGenDocument]


@handles(types.TEXT_DOCUMENT_HOVER, kind=TableGenDocument)
def on_hover(file: TableGenFile, params: types.HoverParams) -> Json | None:
    from ...ide.tablegen.hover import hover

    found = hover(file.document, file.position(params.position))
    return file.hover(found.markdown, found.range) if found else None


@handles(types.TEXT_DOCUMENT_DEFINITION, kind=TableGenDocument)
def on_definition(file: TableGenFile, params: types.DefinitionParams) -> list[Json]:
    from ...ide.tablegen.navigation import definition

    found = definition(file.document, file.position(params.position))
    return [_location(file, found)] if found else []


@handles(types.TEXT_DOCUMENT_REFERENCES, kind=TableGenDocument)
def on_references(file: TableGenFile, params: types.ReferenceParams) -> list[Json]:
    from ...ide.tablegen.navigation import references

    found = references(file.document, file.position(params.position), params.context.include_declaration)
    return [_location(file, each) for each in found]


@handles(types.TEXT_DOCUMENT_DOCUMENT_SYMBOL, kind=TableGenDocument)
def on_outline(file: TableGenFile, _: types.DocumentSymbolParams) -> list[Json]:
    from ...ide.tablegen.outline import outline

    return file.symbols(outline(file.document))


def _location(file: TableGenFile, location: Location) -> Json:
    place, text = location
    uri = file.uri if place.path == file.document.path else place.path.as_uri()
    return file.client.location(uri, place.range, text)
