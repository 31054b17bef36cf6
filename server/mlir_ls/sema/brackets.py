"""The word and the brackets around a position."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import islice

from ..base.positions import Position, Range
from ..syntax.tokens import LOOSE_STRING, OPENERS, SPACE

_find_words = re.compile(rf"@?{LOOSE_STRING}|[%^#!][\w$.\-]+|@?[\w$.]+").finditer
_find_delimiters = re.compile(rf"{LOOSE_STRING}|//.*|->|[<>]\s*=|[][<>(){{}},]").finditer
_ends_in_head = re.compile(r"[#!]?[\w$.]+$").search
_LONGEST_HEAD = 200
_MOST_TOKENS = 50_000
"""How far words and brackets are looked for: a constant may have millions."""


def word_around(lines: list[str], position: Position) -> Iterator[Range]:
    words = islice(_find_words(lines[position.line]), _MOST_TOKENS)
    if word := next((match.span() for match in words if match.end() >= position.column), None):
        yield Range(*(Position(position.line, column) for column in word))


def brackets_around(lines: list[str], within: Range, position: Position) -> Iterator[Range]:
    """For each pair that closes after the position: the item there, all the items, and those with the brackets."""
    opened: list[tuple[str, list[Position]]] = []
    for token, here in islice(_delimiters(lines, within), _MOST_TOKENS):
        if token in OPENERS.values():
            opened.append((token, [here]))
        elif token == "," and opened:
            opened[-1][1].append(here)
        elif opened and OPENERS.get(token) == opened[-1][0]:
            opener, stops = opened.pop()
            if here < position:
                continue
            start, end = stops[0], _after(here)
            head = _ends_in_head(lines[start.line][max(start.column - _LONGEST_HEAD, 0) : start.column])
            whole = Range(start._replace(column=start.column - (len(head[0]) if head and opener == "<" else 0)), end)
            if not whole.holds(position):
                continue
            for left, right in zip(stops, [*stops[1:], here]):
                if left < position <= right:
                    yield _trimmed(lines, _after(left), right)
            yield from (_trimmed(lines, _after(start), here), Range(start, end), whole)


def _delimiters(lines: list[str], within: Range) -> Iterator[tuple[str, Position]]:
    start, end = within
    for line in range(start.line, end.line + 1):
        columns = start.column if line == start.line else 0, end.column if line == end.line else len(lines[line])
        for match in _find_delimiters(lines[line], *columns):
            token = match[0]
            # In `memref<2xf32> = dense<0>` the `>` closes, and in a set's `d0 >= 0` it does not.
            yield token[0] if token.startswith("> ") else token, Position(line, match.start())


def _after(position: Position) -> Position:
    return Position(position.line, position.column + 1)


def _trimmed(lines: list[str], start: Position, end: Position) -> Range:
    while start.line < end.line and not lines[start.line][start.column :].strip(SPACE):
        start = Position(start.line + 1, 0)
    while start.line < end.line and not lines[end.line][: end.column].strip(SPACE):
        end = Position(end.line - 1, len(lines[end.line - 1]))
    first, last = lines[start.line], lines[end.line]
    start = start._replace(column=len(first) - len(first[start.column :].lstrip(SPACE)))
    return Range(start, max(start, end._replace(column=len(last[: end.column].rstrip(SPACE)))))
