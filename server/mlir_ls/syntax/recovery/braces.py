"""Which braces lack a partner. Only where they do not balance is indentation consulted."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from ...base.positions import Position
from ..tokens import BARE_RESULTS, BLANK, OP, STATEMENT_STARTS, indentation, opening

# `://` is no comment inside a dialect's type or attribute.
_IGNORED = r'"[^"\\\n]*+(?:\\.[^"\\\n]*+)*+"?|/(?<!:/)/.*'
_find_ignored = re.compile(_IGNORED).findall
_find_braces = re.compile(rf"{_IGNORED}|[{{}}]").finditer


class _Brace(NamedTuple):
    column: int
    opens: bool
    leads: bool
    """It is the first thing on its line."""
    opens_dictionary: bool


class Braces:
    """A function of the text alone, kept up to date as it is edited."""

    def __init__(self, lines: list[str]) -> None:
        self._lines = lines
        self._balance = _balance(lines)
        self.faults: dict[int, set[int]] = {}
        """For each line, the columns of its partnerless braces; -1 stands for a `{` missing at its end."""
        self._find_faults()

    def is_partnerless(self, line: int, column: int) -> bool:
        return column in self.faults.get(line, ())

    def lacks_opener(self, line: int) -> bool:
        return self.is_partnerless(line, -1)

    def update(self, start: int, old: list[str], new: list[str]) -> list[int]:
        """After `old` was replaced by `new` in the lines: the lines whose faults changed."""
        self._balance += _balance(new) - _balance(old)
        if not self._balance and not self.faults:
            return []
        stop, shift = start + len(old), len(new) - len(old)
        before = {
            line + shift * (line >= stop): columns
            for line, columns in self.faults.items()
            if not start <= line < stop or not shift
        }
        if self._balance > 0 and not shift and self._cannot_matter(start, old, new):
            return []
        self._find_faults()
        return [line for line in before.keys() | self.faults.keys() if before.get(line) != self.faults.get(line)]

    def _cannot_matter(self, start: int, old: list[str], new: list[str]) -> bool:
        if any(unpaired(one) != unpaired(other) for one, other in zip(old, new)):
            return False
        if all(
            (indentation(one), opening(one)) == (indentation(other), opening(other)) for one, other in zip(old, new)
        ):
            return True
        above = next((line for line in range(start - 1, -1, -1) if opening(self._lines[line])), 0)
        if any(map(unpaired, new)) or any(brace.opens_dictionary for brace in unpaired(self._lines[above])):
            return False
        return self._precedes_statement(start + len(new) - 1)

    def _precedes_statement(self, line: int) -> bool:
        return (opening(self._below(line)) or OP) in STATEMENT_STARTS

    def _below(self, line: int) -> str:
        """The next line that is not blank."""
        return next((self._lines[n] for n in range(line + 1, len(self._lines)) if opening(self._lines[n])), "")

    def _find_faults(self) -> None:
        self.faults = {}
        surplus = self._balance
        if not surplus:
            return
        opened: list[Position] = []
        for number in [number for number, line in enumerate(self._lines) if "{" in line or "}" in line]:
            for column, opens, leads, opens_dictionary in unpaired(self._lines[number]):
                if surplus > 0 and opens_dictionary and self._is_left_open(number):
                    self._add(number, column)
                    surplus -= 1
                    continue
                if opens:
                    opened.append(Position(number, column))
                    continue
                while surplus > 0 and leads and len(opened) > 1 and self._is_deeper(opened[-1].line, column):
                    self._add(*opened.pop())
                    surplus -= 1
                if surplus < 0 and (not opened or self._is_stray(opened[-1], number, column, leads)):
                    self._add_stray(number, column)
                    surplus += 1
                elif opened:
                    opened.pop()
        for position in opened:
            self._add(*position)

    def _add(self, line: int, column: int) -> None:
        self.faults.setdefault(line, set()).add(column)

    def _is_left_open(self, line: int) -> bool:
        """Whether an op, and not the rest of a dictionary, comes next."""
        return opening(self._below(line)) in STATEMENT_STARTS - {"}"}

    def _is_stray(self, opener: Position, line: int, column: int, leads: bool) -> bool:
        if not leads:
            return self._precedes_statement(opener.line)
        margin, below = indentation(self._lines[opener.line]), self._below(line)
        is_still_inside = opening(below) in STATEMENT_STARTS - {"}", "^"} and indentation(below) > margin
        return column > margin or (is_still_inside and self._lines[line].strip() == "}")

    def _is_deeper(self, line: int, column: int) -> bool:
        """Whether the statement that this line belongs to is indented beyond the column."""
        if indentation(self._lines[line]) <= column:
            return False
        while line and opening(self._lines[line]) not in STATEMENT_STARTS:
            line -= 1
        return indentation(self._lines[line]) > column

    def _add_stray(self, line: int, column: int) -> None:
        """A `}` below indented ops has lost its `{`; any other is one too many."""
        first_op = None
        for above in range(line - 1, -1, -1) if column == indentation(self._lines[line]) else ():
            text = self._lines[above]
            kind = opening(text)
            if kind != BLANK and indentation(text) <= column and kind != "^":
                if first_op is None or kind not in STATEMENT_STARTS or text.rstrip().endswith(("{", "}")):
                    break
                header_end = next(n for n in range(first_op - 1, -1, -1) if opening(self._lines[n]) != BLANK)
                if self.lacks_opener(header_end):  # A line makes up for only one.
                    break
                self._add(header_end, -1)
                return
            if kind in STATEMENT_STARTS:
                first_op = above
        self._add(line, column)


def _balance(lines: Sequence[str]) -> int:
    text = "\n".join([line for line in lines if "{" in line or "}" in line])
    ignored = "".join(_find_ignored(text)) if '"' in text or "//" in text else ""
    return text.count("{") - text.count("}") - ignored.count("{") + ignored.count("}")


@lru_cache(maxsize=4096)
def unpaired(line: str) -> tuple[_Brace, ...]:
    """The braces that the line does not pair itself."""
    found: list[_Brace] = []
    for match in _find_braces(line):
        if match[0] == "}" and found and found[-1].opens:
            found.pop()
        elif match[0] in ("{", "}"):
            opens, leads = match[0] == "{", not found and match.start() == indentation(line)
            is_entry = opens and opening(line, match.end()) not in STATEMENT_STARTS | {BLANK, BARE_RESULTS, "-"}
            found.append(_Brace(match.start(), opens, leads, is_entry))
    return tuple(found)
