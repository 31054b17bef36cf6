"""Which dumps are about a function, and which first has an op."""

from __future__ import annotations

import re
from collections.abc import Sequence

from ...analysis.matching.difference import Difference
from ...base.jobs import give_way
from ...documents.logs.history import Dump
from ...documents.logs.log import Log
from ...documents.logs.units import Piece, Unit


def first_with(log: Log, op: str) -> Dump | None:
    is_in = re.compile(rf'^\s*(?:%[^=]*=\s*)?"?{re.escape(op)}(?![\w$.])').search
    for dump in log.dumps:
        give_way()
        if dump.is_new_state:
            lines = log.text_of(dump.index).lines[dump.op.start : dump.op.stop]
            if any(op in line and is_in(line) for line in lines):
                return dump
    return None


def changing(log: Log, symbol: str) -> list[Dump]:
    """Those in which this function is new or has changed, whether they are of it or of a module around it."""
    found = []
    for dump in log.dumps:
        give_way()
        if dump.symbol == symbol and dump.status != "unchanged":
            found.append(dump)
        elif dump.status != "unchanged" and (own := function_in(log, [Piece(dump.index, dump.op)], symbol)):
            old = function_in(log, dump.before, symbol)
            if not old or not Difference([*log.statements([old])], [*log.statements([own])]).is_empty:
                found.append(dump)
    return found


def function_in(log: Log, pieces: Sequence[Piece], symbol: str) -> Piece | None:
    """Another op may have its name, as one that exports it does."""
    units = (
        unit
        for index, lines in pieces
        for unit in units_of(log, index)
        if unit.symbol == symbol and unit.lines.start in lines and unit.lines[-1] in lines
    )
    found = max(units, key=lambda unit: unit.is_function, default=None)
    return Piece(found.dump, found.lines) if found else None


def units_of(log: Log, index: int) -> list[Unit]:
    return [*Unit(index, log.text_of(index), log.dumps[index].op).walk()]
