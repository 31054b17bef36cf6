"""Ever wider selections around the cursor: token, list item, brackets, op, block, region, and so on outwards."""

from __future__ import annotations

from collections.abc import Iterator

from ...base.positions import Position, Range
from ...documents.document import Document
from ...sema import Node, Semantics
from ...sema.brackets import brackets_around, word_around


def selections(document: Document, position: Position) -> list[Range]:
    """Innermost first. Each holds the one before, and the last is the whole text."""
    chain: list[Range] = []
    for where in _candidates(document, position):
        inner = chain[-1] if chain else Range(position, position)
        if where.start <= inner.start and inner.end <= where.end and where not in chain[-1:]:
            chain.append(where)
    return chain


def _candidates(document: Document, position: Position) -> Iterator[Range]:
    lines, sema = document.lines, document.semantics_at(position.line)
    yield from word_around(lines, position)
    if found := document.occurrence_at(position):
        yield found.range
    if node := sema.node_at(position):
        stretches = sema.own_text(node)
        within = next((each for each in stretches if position < each.end), stretches[-1])
        yield from brackets_around(lines, within, position)
        yield from _outwards(sema, node)
    for run in (sema.lines, range(len(lines))):
        yield Range(Position(run[0], 0), Position(run[-1], len(lines[run[-1]])))


def _outwards(sema: Semantics, node: Node) -> Iterator[Range]:
    def run(first: Node, last: Node) -> Range:
        return Range(sema.extent_of(first).start, sema.extent_of(last).end)

    while True:
        yield sema.extent_of(node)
        block, region = node.block, node.block.region
        if not region.depth:
            return
        if block.last:
            yield run(region.items[0] if block.is_entry else block, block.last)
        yield run(region.items[0], region.items[-1])
        node = region.owner
