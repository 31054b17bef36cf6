"""Highlight, folding and selection ranges."""

from __future__ import annotations

from typing import Any

from lsprotocol import types

from ...ide.navigation.folding import Fold, folds
from ...ide.navigation.highlight import highlights
from ...ide.navigation.selection import selections
from ..conversion import Json, MlirFile, OpenFile
from ..routing import handles


@handles(types.TEXT_DOCUMENT_DOCUMENT_HIGHLIGHT)
def on_highlight(file: MlirFile, params: types.DocumentHighlightParams) -> list[Json]:
    read, write = types.DocumentHighlightKind.Read.value, types.DocumentHighlightKind.Write.value
    found = highlights(file.document, file.position(params.position))
    return [{"range": file.range(each.range), "kind": write if each.is_definition else read} for each in found]


@handles(types.TEXT_DOCUMENT_FOLDING_RANGE)
def on_folding(file: MlirFile, _: types.FoldingRangeParams) -> list[Json]:
    return as_folds(file, folds(file.document, file.client.supports("text_document.folding_range.range_limit")))


def as_folds(file: OpenFile[Any], found: list[Fold]) -> list[Json]:
    kinds = file.client.supports("text_document.folding_range.folding_range_kind.value_set")
    comment, region = ({"kind": kind} if kinds is None or kind in kinds else {} for kind in ("comment", "region"))
    return [
        {"startLine": fold.first, "endLine": fold.last}
        | (comment if fold.is_comment else region if fold.is_unchanged else {})
        for fold in found
    ]


@handles(types.TEXT_DOCUMENT_SELECTION_RANGE)
def on_selection(file: MlirFile, params: types.SelectionRangeParams) -> list[Json]:
    def chain(position: types.Position) -> Json:
        outer: Json = {}
        for where in reversed(selections(file.document, file.position(position))):
            outer = {"range": file.range(where), **({"parent": outer} if outer else {})}
        return outer

    return [chain(position) for position in params.positions]
