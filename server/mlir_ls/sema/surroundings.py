"""Which lines of an unread text some others need, going by braces and by the starts of lines."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Callable
from itertools import islice

from ..syntax.recovery.braces import unpaired
from ..syntax.tokens import BLANK, STATEMENT_STARTS, opening

_MOST_LINES = 1200
_NAME = r"[%#!@][\w$.-]++"
_find_names = re.compile(_NAME, re.A).findall
_match_defined = re.compile(rf" *+(?:(?:{_NAME}(?::\d+)?(?:, |(?= = )))+|\^.*|[\w. ]*+@[\w$.-]++)", re.A).match
_STARTS = STATEMENT_STARTS | {BLANK}


class _Unsure(Exception):
    """Too much is needed, or braces do not balance."""


def surroundings(
    lines: list[str], wanted: range, is_deep: bool, is_separator: Callable[[str], bool]
) -> list[int] | None:
    """The wanted lines, the ops around them, and the definitions above that they see; if deep, also what those see."""
    try:
        return _Selection(lines, is_deep, is_separator).around(wanted)
    except (_Unsure, RecursionError):
        return None


class _Selection:
    def __init__(self, lines: list[str], is_deep: bool, is_separator: Callable[[str], bool]) -> None:
        self._is_separator = is_separator
        self._lines = lines
        self._is_deep = is_deep
        self._kept: set[int] = set()
        self._sought: set[str] = set()
        self._closers: dict[int, list[int]] = defaultdict(list)
        """By the line that has their `{`."""

    def around(self, wanted: range) -> list[int]:
        self._sought.update(name for number in wanted for name in _find_names(self._lines[number]))
        for number in wanted:
            self._keep(number)
        self._descend(wanted.stop)
        self._climb(wanted.start)
        return sorted(self._kept)

    def _descend(self, start: int) -> None:
        openers: list[int] = []
        for number, line in enumerate(islice(self._lines, start, None), start):
            if "{" in line or "}" in line:
                for brace in unpaired(line):
                    if brace.opens:
                        openers.append(number)
                    elif not openers or openers.pop() in self._kept:
                        self._keep(number)
        if openers:
            raise _Unsure

    def _climb(self, start: int) -> None:
        lines, sought, closers = self._lines, self._sought, list[int]()
        for number in range(start - 1, -1, -1):
            line = lines[number]
            if "{" in line or "}" in line:
                for brace in reversed(unpaired(line)):
                    if not brace.opens:
                        closers.append(number)
                        continue
                    self._closers[number] += closers[-1:]
                    if not closers or closers.pop() in self._kept:
                        self._keep(number)
            if closers:
                continue
            first, _, rest = line.lstrip().partition(" ")
            if first in sought:
                self._keep(number)
            elif first[:1] != "%" or rest[:1] != "=":
                if first == "//" and self._is_separator(line):
                    break
                if (defined := _match_defined(line)) and not sought.isdisjoint(_find_names(defined[0])):
                    self._keep(number)
        if closers:
            raise _Unsure

    def _keep(self, number: int) -> None:
        if number not in self._kept:
            self._kept.add(number)
            self._sought.update(name for name in _find_names(self._lines[number]) if self._is_deep or name[0] in "#!")
            if len(self._kept) > _MOST_LINES:
                raise _Unsure
            for closer in self._closers.get(number, ()):
                self._keep(closer)
            for start, other in ((number, number - 1), (number + 1, number + 1)):
                if 0 < start < len(self._lines) and opening(self._lines[start]) not in _STARTS:
                    self._keep(other)  # An op goes on from one to the other.
