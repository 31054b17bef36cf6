"""The global names, as one group of statements sees and changes them."""

from __future__ import annotations

from contextlib import suppress
from functools import cached_property
from itertools import count, islice
from operator import is_
from typing import Any

from ..syntax.source import Remark, Source, Token
from .values import Fault, Layout, Record, Runaway

Meanings = dict[str, Any]

_MOST_STEPS = 400_000
_FEWEST_STEPS = 10_000


class Table(dict[str, Any]):
    """One root's records and variables by name; its classes, multiclasses and types as in `class Op`."""

    def __init__(self) -> None:
        self.sought: Meanings = {}
        """What values have looked up by name. Any record may since have kept something computed from it."""
        self.is_spent = False
        """Whether records have kept what depends on more than that: on all the names, or on how far they got."""

    def has(self, meanings: Meanings) -> bool:
        return all(map(is_, map(self.get, meanings), meanings.values()))


class Budget:
    """Bounds the work of one statement or one field, and numbers anonymous records."""

    def __init__(self) -> None:
        self._steps = self._allowance = _MOST_STEPS
        self._numbers = count()

    def refill(self) -> None:
        """Each overrun halves the allowance, since one bad class may spoil hundreds of records."""
        if self._steps < 0:
            self._allowance = max(self._allowance // 2, _FEWEST_STEPS)
        self._steps = self._allowance

    def restore(self) -> None:
        self._steps = self._allowance = _MOST_STEPS

    def spend(self, steps: int) -> None:
        self._steps -= steps
        if self._steps < 0:
            raise Runaway("runaway expansion: this makes too many records or values")

    def anonymous_name(self) -> str:
        return f"anonymous_{next(self._numbers)}"


class Names:
    """Remembers what was read, so that another root in which those names mean the same can take the results."""

    def __init__(self, table: Table, budget: Budget) -> None:
        self.table = table
        self.budget = budget
        self.written: Meanings = {}
        self.made: dict[Record, Token] = {}
        """The defs, and the instances of classes whose arguments are constants, with where each is first written."""
        self.uses: dict[Token, Any] = {}
        """What each name stands for: something whose `token` declares it."""
        self.problems: list[Remark] = []
        self.undefined: list[Remark] = []
        """The problems that a missing file would explain."""
        self.notes: list[Remark] = []
        self.lacks_class = False
        self.has_gaps = False
        """Whether something broken may have been meant to define names that we cannot tell."""
        self._read: Meanings = {}
        self._reads_all = False

    def get(self, key: str) -> Any:
        found = self.table.get(key)
        if key not in self.written:
            self._read[key] = found
        return found

    def seek(self, name: str) -> Any:
        """For a value, which may be computed long after its statement was run."""
        found = self.get(name)
        self.table.sought.setdefault(name, found)
        return found

    def define(self, key: str, meaning: Any) -> None:
        self.table[key] = self.written[key] = meaning

    @cached_property
    def used_tokens(self) -> dict[Source, list[Token]]:
        found: dict[Source, list[Token]] = {}
        for token in self.uses:
            found.setdefault(token.source, []).append(token)
        return found

    @cached_property
    def records(self) -> list[Record]:
        """Those made, and the anonymous ones that they pass to their classes, as an attribute does its enum."""
        found, pending = dict.fromkeys(self.made), list(self.made)
        self.budget.refill()
        for record in pending:
            for class_name, name in record.layout.inline_arguments:
                with suppress(Fault, RecursionError):
                    self.budget.spend(1)
                    if (inline := record.frame(class_name)[name]) not in found:
                        found[inline] = None
                        pending.append(inline)
        return list(found)

    def records_until(self, record: Record) -> list[Record]:
        self._reads_all = self.table.is_spent = True
        return [each for each in islice(self.table.values(), record.age + 1) if type(each) is Record]

    def holds_in(self, table: Table) -> bool:
        return not self._reads_all and table.has(self._read)

    def report(self, token: Token, message: str) -> None:
        self.problems.append((token, message))

    def report_undefined(self, token: Token, message: str) -> None:
        if not self.has_gaps:
            self.undefined.append((token, message))

    def opaque(self, token: Token, name: str = "") -> Record:
        """Without a name, even its name is unknown."""
        return Record(name, token, Layout("", token, is_opaque=True), self)
