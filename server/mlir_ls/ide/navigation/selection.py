"""Ever wider selections around the cursor: token, list item, brackets, op, block, region, and so on outwards."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import islice

from ...base.positions import Position, Range
from ...documents.document import Document
from ...documents.fragment import Fragment
from ...syntax.tokens import LOOSE_STRING, OPENERS, SPACE
from ...syntax.tree.nodes import Node
from ..cursor import extent_of, in_part, node_at, occurrence_at

_find_words = re.compile(rf"@?{LOOSE_STRING}|[%^#!][\w$.\-]+|@?[\w$.]+").finditer
_find_delimiters = re.compile(rf"{LOOSE_STRING}|//.*|->|[<>]\s*=|[][<>(){{}},]").finditer
_ends_in_head = re.compile(r"[#!]?[\w$.]+$").search
_LONGEST_HEAD = 200
_MOST_TOKENS = 50_000
"""How far words and brackets are looked for: a constant may have millions."""


def selections(document: Document, position: Position) -> list[Range]:
    """Innermost first. Each holds the one before, and the last is the whole text."""
    chain: list[Range] = []
    for where in _candidates(document, position):
        inner = chain[-1] if chain else Range(position, position)
        if where.start <= inner.start and inner.end <= where.end and where not in chain[-1:]:
            chain.append(where)
    return chain


def _candidates(document: Document, position: Position) -> Iterator[Range]:
    lines, part = document.lines, document.fragment_at(position.line)
    words = islice(_find_words(lines[position.line]), _MOST_TOKENS)
    if word := next((match.span() for match in words if match.end() >= position.column), None):
        yield Range(*(Position(position.line, column) for column in word))
    if found := occurrence_at(document, position):
        yield part.range_of(found.place)
    node, _ = node_at(part.tree.root, in_part(part, position))
    if node:
        yield from _brackets(lines, _own_text_around(part, node, position), position)
        yield from _outwards(part, node)
    for first, last in ((part.first_line, part.first_line + len(part.tree.lines) - 1), (0, len(lines) - 1)):
        yield Range(Position(first, 0), Position(last, len(lines[last])))


def _outwards(part: Fragment, node: Node) -> Iterator[Range]:
    def run(first: Node, last: Node) -> Range:
        return Range(extent_of(part, first).start, extent_of(part, last).end)

    while True:
        yield extent_of(part, node)
        block, region = node.block, node.block.region
        if not region.depth:
            return
        if block.last:
            yield run(region.items[0] if block.is_entry else block, block.last)
        yield run(region.items[0], region.items[-1])
        node = region.owner


def _own_text_around(part: Fragment, node: Node, position: Position) -> Range:
    """The stretch of a node's text, between its regions, that the position is in."""
    start, end = extent_of(part, node)
    for body in node.bodies:
        closer = Position(part.first_line + body.line, body.column)
        if closer > position:
            line = closer.line - body.height
            return Range(start, Position(line, len(part.tree.lines[line - part.first_line])))
        start = closer
    return Range(start, end)


def _brackets(lines: list[str], within: Range, position: Position) -> Iterator[Range]:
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
