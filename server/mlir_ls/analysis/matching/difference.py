"""The difference between two texts, in which names, aliases, locations and layout count for nothing."""

from __future__ import annotations

from collections.abc import Hashable, Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from ...sema.statements import Aliases, Statement
from .alignment import Pair, aligned, gaps_between
from .scopes import Listing, Referent

_CONTEXT = 3
_RUN = 6
"""So many alike statements in a row are seldom chance, even where each is common."""


class Row(NamedTuple):
    sign: str
    """`-`, `+` or a space."""
    text: str
    lines: Pair
    """Where it is in the old text and in the new one, or else the next statement is."""


class Difference:
    def __init__(self, old: Sequence[Statement], new: Sequence[Statement]) -> None:
        self.old, self.new = Listing(old), Listing(new)
        self.alike = aligned([*zip(_keys(self.old), _keys(self.new))])
        """The pairs of statements that have one form. They may use other values."""
        self._partners: dict[Referent, Referent] = {}
        self._pair_names()
        self.same = [pair for pair in self.alike if self._is_same(*pair)]

    @property
    def is_empty(self) -> bool:
        return len(self.same) == len(self.old.statements) == len(self.new.statements)

    @cached_property
    def rows(self) -> list[Row]:
        """Both texts, with the new one's names."""
        old, new, rows = self.old.statements, self.new.statements, []
        one = other = 0

        def add(sign: str, text: str) -> None:
            lines = (each[min(index, len(each) - 1)].line if each else 0 for each, index in ((old, one), (new, other)))
            rows.append(Row(sign, text, (next(lines), next(lines))))

        for next_one, next_other in [*self.same, (len(old), len(new))]:
            for one in range(one, next_one):  # noqa: B020
                add("-", _shown(self.old, one, self._old_names(one), _aliases(new)))
            one = next_one
            for other in range(other, next_other):  # noqa: B020
                add("+", _shown(self.new, other, new[other].names, _aliases(old)))
            other = next_other
            if other < len(new):
                add(" ", _shown(self.new, other, new[other].names, new[other].aliases))
            one, other = one + 1, other + 1
        return rows

    def side(self, sign: str) -> str:
        return "".join(f"{row.text}\n" for row in self.rows if row.sign in (sign, " "))

    def unified(self) -> Iterator[str]:
        """Its hunks, a line at a time."""
        rows = self.rows
        near = {n for at, row in enumerate(rows) if row.sign != " " for n in range(at - _CONTEXT, at + _CONTEXT + 1)}
        far = [(at, at) for at in range(len(rows)) if at not in near]
        for hunk, _ in gaps_between(far, range(len(rows)), range(len(rows))):
            own = rows[hunk.start : hunk.stop]
            old, new = (sum(row.sign in (sign, " ") for row in own) for sign in "-+")
            yield f"@@ -{own[0].lines[0] + 1},{old} +{own[0].lines[1] + 1},{new} @@"
            yield from (row.sign + row.text for row in own)

    def _pair_names(self) -> None:
        """By their definitions; and where both of those have changed, by a use that has not."""
        taken: set[Referent] = set()
        for by_definition in (True, False):
            for one, other in self.alike:
                for position, (old, new) in enumerate(zip(self.old.referents[one], self.new.referents[other])):
                    is_definition = (old, new) == ((one, position), (other, position))
                    may_pair = is_definition if by_definition else not isinstance(old, str) and not isinstance(new, str)
                    if may_pair and old not in self._partners and new not in taken:
                        self._partners[old] = new
                        taken.add(new)

    def _is_same(self, one: int, other: int) -> bool:
        partners = (each if isinstance(each, str) else self._partners.get(each) for each in self.old.referents[one])
        return (*partners,) == self.new.referents[other]

    def _old_names(self, index: int) -> list[str]:
        """One that the new text has for something else is set apart."""
        names = []
        for name, referent in zip(self.old.statements[index].names, self.old.referents[index]):
            if isinstance(partner := self._partners.get(referent), tuple):
                name = self.new.statements[partner[0]].names[partner[1]]
            elif name in self._new_names and not isinstance(referent, str):
                name = f"{name[0]}old_{name[1:]}"
            names.append(name)
        return names

    @cached_property
    def _new_names(self) -> set[str]:
        return {name for each in self.new.statements for name in each.names}


def _keys(listing: Listing) -> list[Sequence[Hashable]]:
    """Each statement's form with all that it follows from; with its operands' forms; with the next few; and alone."""
    forms = [hash(each.form.text) for each in listing.statements]
    deep: list[int] = []
    shallow = []
    for index, referents in enumerate(listing.referents):
        above = [each for each in referents if isinstance(each, tuple) and each[0] < index]
        deep.append(hash((forms[index], *[(deep[at], position) for at, position in above])))
        shallow.append(hash((forms[index], *[forms[at] for at, _ in above])))
    texts = [each.form.text for each in listing.statements]
    runs = [hash((*forms[index : index + _RUN],)) for index in range(len(forms))]
    return [*([*zip(keys, texts)] for keys in (deep, shallow, runs)), texts]


def _shown(listing: Listing, index: int, names: Sequence[str], other: Aliases) -> str:
    each = listing.statements[index]
    return "  " * max(listing.depths[index] - (each.code[0] == "^"), 0) + each.respelt(names, other)


def _aliases(statements: Sequence[Statement]) -> Aliases:
    return statements[0].aliases if statements else Aliases(())
