"""Semantic tokens: in full, as a change to the last answer, and by range."""

from __future__ import annotations

import re
from itertools import chain
from typing import Any
from weakref import WeakKeyDictionary

from lsprotocol import types

from ...base.positions import to_units
from ...ide.presentation.semantic_tokens import Batch, Kind, Modifier, Row, all_tokens, tokens_between
from ..conversion import Json, MlirFile, OpenFile
from ..routing import handles

_Pieces = list[list[int]]


def _protocol_names(legend: type[Kind] | type[Modifier]) -> list[str]:
    return [re.sub("_(.)", lambda match: match[1].upper(), name.lower()) for name in legend.__members__]


LEGEND = types.SemanticTokensLegend(_protocol_names(Kind), _protocol_names(Modifier))


class _Encoder:
    """Turns batches into the protocol's numbers, and remembers the last whole answer for one file."""

    def __init__(self, file: OpenFile[Any]) -> None:
        kinds = file.client.supports("text_document.semantic_tokens.token_types") or LEGEND.token_types
        modifiers = file.client.supports("text_document.semantic_tokens.token_modifiers")
        self._kinds = {number for number, name in enumerate(LEGEND.token_types) if name in kinds}
        self._modifiers = sum(
            1 << bit for bit, name in enumerate(LEGEND.token_modifiers) if modifiers is None or name in modifiers
        )
        self._encoding = file.client.encoding
        self._batches: WeakKeyDictionary[Batch, tuple[int, int, list[int]]] = WeakKeyDictionary()
        self.answers = 0
        self.last: _Pieces = []

    def pieces(self, lines: list[str], batches: list[tuple[int, Batch]]) -> _Pieces:
        """Only a batch's first number depends on what is above it, so that is a piece of its own."""
        pieces: _Pieces = []
        rows: dict[Row, list[int]] = {}
        previous = 0
        for top, batch in batches:
            if batch not in self._batches:
                self._batches[batch] = self._batch(lines, top, batch, rows)
            first, last, numbers = self._batches[batch]
            if numbers:
                pieces += [top + first - previous], numbers
                previous = top + last
        return pieces

    def _batch(
        self, lines: list[str], top: int, batch: Batch, rows: dict[Row, list[int]]
    ) -> tuple[int, int, list[int]]:
        """Its first and last lines that have tokens, and its numbers but the first."""
        numbers: list[int] = []
        previous = 0
        for line, row in sorted(batch.rows.items()):
            if not (text := lines[top + line]).isascii():
                encoded = self._row(row, text)
            elif (encoded := rows.get(row, [])) == []:
                encoded = rows[row] = self._row(row, text)
            if encoded:
                numbers.append(line - previous)
                numbers += encoded
                previous = line
        return numbers[0] if numbers else 0, previous, numbers[1:]

    def _row(self, row: Row, text: str) -> list[int]:
        numbers: list[int] = []
        previous = 0
        for column, length, kind, modifiers in row:
            if kind in self._kinds:
                start, end = to_units(text, column, self._encoding), to_units(text, column + length, self._encoding)
                numbers += 0, start - previous, end - start, int(kind), int(modifiers) & self._modifiers
                previous = start
        return numbers[1:]


@handles(types.TEXT_DOCUMENT_SEMANTIC_TOKENS_RANGE, LEGEND)
def on_range(file: MlirFile, params: types.SemanticTokensRangeParams) -> Json:
    return as_tokens(file, tokens_between(file.document, *file.lines_of(params.range)))


def as_tokens(file: OpenFile[Any], batches: list[tuple[int, Batch]]) -> Json:
    return {"data": _joined(file.state(_Encoder).pieces(file.document.lines, batches))}


@handles(types.TEXT_DOCUMENT_SEMANTIC_TOKENS_FULL, LEGEND)
@handles(types.TEXT_DOCUMENT_SEMANTIC_TOKENS_FULL_DELTA, LEGEND)
def on_full(file: MlirFile, params: types.SemanticTokensParams | types.SemanticTokensDeltaParams) -> Json | None:
    if file.document.is_vast:  # The editor then asks for what is on screen.
        return None
    encoder = file.state(_Encoder)
    old, is_delta = encoder.last, getattr(params, "previous_result_id", None) == str(encoder.answers)
    new = encoder.last = encoder.pieces(file.document.lines, all_tokens(file.document))
    encoder.answers += 1
    return {"resultId": str(encoder.answers)} | ({"edits": _edits(old, new)} if is_delta else {"data": _joined(new)})


def _edits(old: _Pieces, new: _Pieces) -> list[Json]:
    """One edit, of whole tokens."""
    above = _same_pairs(old, new)
    below = _same_pairs(old[above:][::-1], new[above:][::-1])
    gone, come = old[above : len(old) - below], new[above : len(new) - below]
    edit = {"start": sum(map(len, old[:above])), "deleteCount": sum(map(len, gone)), "data": _joined(come)}
    return [edit] if gone or come else []


def _same_pairs(old: _Pieces, new: _Pieces) -> int:
    count = min(len(old), len(new))
    return next((n for n in range(0, count, 2) if old[n : n + 2] != new[n : n + 2]), count)


def _joined(pieces: _Pieces) -> list[int]:
    return list(chain.from_iterable(pieces))
