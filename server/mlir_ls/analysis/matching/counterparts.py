"""For each statement of one text, the same op in another, or the one that has taken its place."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from enum import Enum, auto
from typing import NamedTuple

from ...sema.statements import Statement
from .alignment import gaps_between
from .difference import Difference


class Likeness(Enum):
    SAME = auto()
    """It may have moved, or use other values."""
    PROBABLY_SAME = auto()
    """Only its name and its place say so."""
    SAME_LOCATION = auto()
    """It is another op, from the same source."""
    SAME_PLACE = auto()
    """It is another op, which stands about where this one does."""


class Counterpart(NamedTuple):
    index: int  # type: ignore[assignment]
    likeness: Likeness


class Counterparts:
    def __init__(self, difference: Difference) -> None:
        self.statements = old, new = difference.old.statements, difference.new.statements
        self._pairs: tuple[dict[int, Counterpart], dict[int, Counterpart]] = {}, {}
        self._pair(difference.alike, Likeness.SAME)
        self._gaps = [*gaps_between(difference.alike, range(len(old)), range(len(new)))]
        everything = range(len(old)), range(len(new))
        self._pair_by(lambda each: each.form.text, everything, Likeness.SAME)
        self._pair_by(lambda each: _location(each) and (each.form.op, _location(each)), everything, Likeness.SAME)
        for gap in self._gaps:
            self._pair_by(lambda each: each.form.op, gap, Likeness.PROBABLY_SAME)
        self._pair_by(lambda each: each.form.op, everything, Likeness.PROBABLY_SAME)

    def of(self, side: int, index: int) -> Counterpart | None:
        """The old text is side 0."""
        if found := self._pairs[side].get(index):
            return found
        others, location = self.statements[1 - side], _location(self.statements[side][index])
        unpaired = [at for at in range(len(others)) if at not in self._pairs[1 - side] and others[at].form.op]
        if located := [at for at in unpaired if location and _location(others[at]) == location]:
            return Counterpart(located[-1], Likeness.SAME_LOCATION)
        own, other = next((gap[side], gap[1 - side]) for gap in self._gaps if index in gap[side])
        near = [at for at in unpaired if at in other]
        return Counterpart(near[own.index(index) * len(near) // len(own)], Likeness.SAME_PLACE) if near else None

    def _pair(self, pairs: Iterable[tuple[int, int]], likeness: Likeness) -> None:
        for one, other in pairs:
            self._pairs[0][one], self._pairs[1][other] = Counterpart(other, likeness), Counterpart(one, likeness)

    def _pair_by(self, key: Callable[[Statement], Hashable], among: tuple[range, range], likeness: Likeness) -> None:
        places: dict[Hashable, tuple[list[int], list[int]]] = defaultdict(lambda: ([], []))
        for side, indices in enumerate(among):
            for index in indices:
                if index not in self._pairs[side] and (found := key(self.statements[side][index])):
                    places[found][side].append(index)
        self._pair((pair for one, other in places.values() for pair in zip(one, other)), likeness)


def _location(statement: Statement) -> str:
    location = statement.aliases.expanded(statement.location).replace("loc(", "(")
    return location.replace("(", "").replace(")", "") if '"' in location else ""
