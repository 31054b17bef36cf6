"""Follows an op through a log: to the dump before or after, and back to the pass that made it."""

from __future__ import annotations

from bisect import bisect_right
from functools import lru_cache
from typing import NamedTuple

from ...analysis.matching.counterparts import Counterparts, Likeness
from ...analysis.matching.difference import Difference
from ...base.jobs import give_way
from ...documents.logs.log import Log
from ...documents.logs.units import Piece
from .search import function_in, units_of

_REMARKS = {
    Likeness.SAME: "",
    Likeness.PROBABLY_SAME: "This is probably the same op: it has the same name, and has changed.",
    Likeness.SAME_LOCATION: "This op has the same location, so one replaces the other.",
    Likeness.SAME_PLACE: "This op stands in its place. The match is unsure, since no location ties them.",
}


class Spot(NamedTuple):
    dump: int
    line: int
    """From the dump's banner."""


class Step(NamedTuple):
    spot: Spot
    remark: str


class Origin(NamedTuple):
    spot: Spot
    is_sure: bool


class _Change(NamedTuple):
    """What one dump has done to one function."""

    spots: tuple[list[Spot], list[Spot]]
    counterparts: Counterparts
    is_empty: bool

    def across(self, side: int, spot: Spot) -> tuple[Spot, Likeness] | None:
        own = (each for each in reversed([*enumerate(self.spots[side])]) if each[1].dump == spot.dump)
        index = next((index for index, each in own if each.line <= spot.line), None)
        found = None if index is None else self.counterparts.of(side, index)
        return (self.spots[1 - side][found.index], found.likeness) if found else None


class Follower:
    def __init__(self, log: Log) -> None:
        self._log = log
        self._change = lru_cache(maxsize=200)(self._find_change)

    def spot_at(self, line: int) -> Spot | None:
        dumps = self._log.dumps
        index = bisect_right(dumps, line, key=lambda dump: dump.line) - 1
        return (
            Spot(index, line - dumps[index].line)
            if index >= 0 and line - dumps[index].line in dumps[index].op
            else None
        )

    def origin(self, spot: Spot) -> Origin:
        is_sure = True
        while (found := self._back(spot)) and found[1] in (Likeness.SAME, Likeness.PROBABLY_SAME):
            spot, is_sure = found[0], is_sure and found[1] is Likeness.SAME
        return Origin(spot, is_sure)

    def before(self, spot: Spot) -> Step | str:
        """In the last dump in which its function was otherwise; or why there is none."""
        while (found := self._back(spot)) and self._change(spot.dump, self._function(spot)).is_empty:
            spot = found[0]
        dump = self._log.dumps[spot.dump]
        if found:
            return Step(found[0], _REMARKS[found[1]])
        return (
            f"Nothing stood in this op's place before {dump.cause}." if dump.before else "No earlier dump has this op."
        )

    def after(self, spot: Spot) -> Step | str:
        """In the next dump that changes its function; or why there is none."""
        dumps, start = self._log.dumps, spot.dump
        if not dumps[start].is_new_state and (found := self._back(spot)):
            spot = found[0]
        for dump in dumps[start + 1 :]:
            if dump.is_new_state and any(each.dump == spot.dump and spot.line in each.lines for each in dump.before):
                change = self._change(dump.index, self._function(spot))
                if not (found := change.across(0, spot)):
                    return f"{dump.cause} removes this op, in the dump on line {dump.line + 1}."
                spot = found[0]
                if not change.is_empty:
                    return Step(spot, _REMARKS[found[1]])
        return "No later pass changes this op's function."

    def _back(self, spot: Spot) -> tuple[Spot, Likeness] | None:
        give_way()
        dump = self._log.dumps[spot.dump]
        found = self._change(spot.dump, self._function(spot)).across(1, spot) if dump.before else None
        return found if found and found[0].dump < spot.dump else None

    def _function(self, spot: Spot) -> str:
        around = [unit for unit in units_of(self._log, spot.dump) if spot.line in unit.lines]
        return around[-1].symbol if around and around[-1].is_function else ""

    def _find_change(self, index: int, symbol: str) -> _Change:
        """An op may come from another function if its own is new, and go to one if its own has gone."""
        dump = self._log.dumps[index]
        sides = dump.before, (Piece(index, dump.op),)
        old, new = (function_in(self._log, side, symbol) if symbol else None for side in sides)
        found = [
            [(Spot(piece.dump, each.line), each) for piece in side for each in self._log.statements([piece])]
            for side in (((old,), (new,)) if old and new else sides)
        ]
        difference = Difference(*([each for _, each in side] for side in found))
        old_spots, new_spots = ([spot for spot, _ in side] for side in found)
        return _Change((old_spots, new_spots), Counterparts(difference), difference.is_empty)
