"""The requests about `.td` files. The features are imported when first used."""

from __future__ import annotations

from collections import defaultdict
from typing import TYPE_CHECKING

from lsprotocol import types

from ...documents.tablegen import TableGenDocument
from ..conversion import Json, OpenFile
from ..routing import handles
from .code_actions import code_action
from .completion import completion_list, signatures
from .inlay_hints import as_hints
from .rename import telling_why
from .semantic_tokens import as_tokens
from .structure import as_folds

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


@handles(types.TEXT_DOCUMENT_COMPLETION, kind=TableGenDocument)
def on_completion(file: TableGenFile, params: types.CompletionParams) -> Json | None:
    from ...ide.tablegen.completion import complete

    return completion_list(file, complete(file.document, file.position(params.position)))


@handles(types.TEXT_DOCUMENT_SIGNATURE_HELP, kind=TableGenDocument)
def on_signature_help(file: TableGenFile, params: types.SignatureHelpParams) -> Json | None:
    from ...ide.tablegen.completion import signature_help

    return signatures(file, signature_help(file.document, file.position(params.position)))


@handles(types.TEXT_DOCUMENT_CODE_ACTION, kind=TableGenDocument)
def on_code_action(file: TableGenFile, params: types.CodeActionParams) -> list[Json]:
    from ...ide.tablegen.fixes import quick_fixes

    kind = types.CodeActionKind.QuickFix.value
    fixes = quick_fixes(file.document, file.selection(params.range)) if kind in (params.context.only or [kind]) else ()
    return [code_action(file, kind, each) for each in fixes]


@handles(types.TEXT_DOCUMENT_INLAY_HINT, kind=TableGenDocument)
def on_inlay_hints(file: TableGenFile, params: types.InlayHintParams) -> list[Json]:
    from ...ide.tablegen.presentation import inlay_hints

    return as_hints(file, inlay_hints(file.document, *file.lines_of(params.range)))


@handles(types.TEXT_DOCUMENT_FOLDING_RANGE, kind=TableGenDocument)
def on_folding(file: TableGenFile, _: types.FoldingRangeParams) -> list[Json]:
    from ...ide.tablegen.presentation import folds

    return as_folds(file, folds(file.document))


@handles(types.TEXT_DOCUMENT_SEMANTIC_TOKENS_RANGE, kind=TableGenDocument)
@handles(types.TEXT_DOCUMENT_SEMANTIC_TOKENS_FULL, kind=TableGenDocument)
@handles(types.TEXT_DOCUMENT_SEMANTIC_TOKENS_FULL_DELTA, kind=TableGenDocument)
def on_colours(file: TableGenFile, params: object) -> Json:
    from ...ide.tablegen.presentation import colours

    lines = range(*file.lines_of(params.range)) if isinstance(params, types.SemanticTokensRangeParams) else None
    return as_tokens(file, [(0, colours(file.document, lines or range(len(file.document.lines))))])


@handles(types.TEXT_DOCUMENT_PREPARE_RENAME, kind=TableGenDocument)
def on_prepare_rename(file: TableGenFile, params: types.PrepareRenameParams) -> Json:
    from ...ide.tablegen.navigation import renamed_places

    with telling_why():
        return file.range(renamed_places(file.document, file.position(params.position))[0].place.range)


@handles(types.TEXT_DOCUMENT_RENAME, kind=TableGenDocument)
def on_rename(file: TableGenFile, params: types.RenameParams) -> Json:
    from ...ide.tablegen.navigation import renamed_places

    changes = defaultdict(list)
    with telling_why():
        for each in renamed_places(file.document, file.position(params.position), params.new_name):
            location = _location(file, each)
            changes[location["uri"]].append({"range": location["range"], "newText": params.new_name})
    return {"changes": dict(changes)}


def _location(file: TableGenFile, location: Location) -> Json:
    place, text = location
    uri = file.uri if place.path == file.document.path else place.path.as_uri()
    return file.client.location(uri, place.range, text)
