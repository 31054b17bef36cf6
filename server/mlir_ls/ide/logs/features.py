"""What a log that is open adds to the outline, folding, hover and go-to-definition."""

from __future__ import annotations

from collections.abc import Iterator
from weakref import WeakKeyDictionary, proxy

from ...base.positions import Position, Range
from ...documents.document import Document
from ...documents.logs.history import Dump
from ...documents.logs.log import Log
from ...sema import Role
from ...sema.occurrences import Occurrence
from .following import Follower
from .search import units_of

_followers: WeakKeyDictionary[Log, Follower] = WeakKeyDictionary()


def follower_of(log: Log) -> Follower:
    if log not in _followers:
        _followers[log] = Follower(proxy(log))
    return _followers[log]


def dumps_with_spans(document: Document) -> Iterator[tuple[Dump, range]]:
    spans = {each.map.first_line: each.span for each in document.fragments}
    return ((dump, spans[dump.line]) for dump in document.log.dumps)


def earlier_definition(document: Document, use: Occurrence) -> Occurrence | None:
    """A function's dump takes its symbols from the dumps before it. Failing those, the first later one counts."""
    if use.role is not Role.SYMBOL_USE or not document.is_log:
        return None
    log, symbol, line = document.log, f"@{use.path[-1]}", use.range.start.line
    changed = [dump for dump in log.dumps if dump.is_new_state]
    for dump in [
        *(each for each in reversed(changed) if each.line < line),
        *(each for each in changed if each.line > line),
    ]:
        lines = document.lines[dump.line + dump.op.start : dump.line + dump.op.stop]
        if any(use.path[-1] in each for each in lines):
            for unit in sorted(units_of(log, dump.index), key=lambda unit: not unit.is_function):
                if unit.symbol == symbol:
                    number = dump.line + unit.lines.start
                    text = document.lines[number]
                    column = max(text.find(symbol), text.find(f'"{symbol[1:]}"'))
                    return document.occurrence_at(Position(number, column + 1))
    return None


def banner_range(document: Document, dump: Dump) -> Range:
    return Range(Position(dump.line, 0), Position(dump.line, len(document.lines[dump.line])))
