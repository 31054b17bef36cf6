"""The functions of a test, and which of its directives are about each."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from ...sema.lexical import code_end
from ...sema.statements import Aliases, function_header, statements
from ..lit.filecheck import Directive


class Function(NamedTuple):
    section: int
    symbol: str
    top: int
    """Checks for it go above this line."""
    lines: range
    """From the end of the function before it to its own."""


class Functions:
    def __init__(self, lines: list[str], sections: list[range], directives: list[Directive]) -> None:
        self._lines = lines
        self._sections = sections
        self._directives = directives
        self.all = [each for number in range(len(sections)) for each in self._functions_in(number)]

    def _functions_in(self, section: int) -> Iterator[Function]:
        """A section with none counts as one, with no name."""
        span, done = self._sections[section], self._sections[section].start
        found = [*statements(self._lines, span, Aliases(()))]
        functions, depth, inside = [], 0, None
        for each, following in zip(found, [*found[1:], None]):
            if inside is None and (header := function_header(each.code)):
                inside = header["symbol"], each.line, depth
            depth += each.form.opens - each.form.closes
            if inside and depth <= inside[2]:
                stop = following.line if following else span.stop
                while stop - 1 > each.line and not self._lines[stop - 1][: code_end(self._lines[stop - 1])].strip():
                    stop -= 1
                functions.append(Function(section, inside[0], self._top(inside[1]), range(done, stop)))
                done, inside = stop, None
        if functions:
            yield from (*functions[:-1], functions[-1]._replace(lines=range(functions[-1].lines.start, span.stop)))
        elif found:
            yield Function(section, "", self._top(found[0].line), span)

    def _top(self, line: int) -> int:
        """An expectation counts lines, so it stays with its op."""
        while line and "expected-" in self._lines[line - 1] and self._lines[line - 1].lstrip().startswith("//"):
            line -= 1
        return line

    def directives_of(self, function: Function) -> list[Directive]:
        """People write them above a function, in it, or below it. Its label tells which."""
        return self._owned.get(function, [])

    @cached_property
    def _owned(self) -> dict[Function, list[Directive]]:
        owned: dict[Function, list[Directive]] = defaultdict(list)
        labelled: dict[str, Function] = {}
        for each in self._directives:
            near = [one for one in self.all if each.line in self._sections[one.section]] or self.all
            here = next((one for one in near if each.line in one.lines), near[-1])
            named = [
                one for one in near if one.symbol and re.search(rf"{re.escape(one.symbol)}(?![\w$.])", each.pattern)
            ]
            if named and (each.suffix == "LABEL" or function_header(each.pattern)):
                labelled[each.prefix] = here if here in named else named[0]
            last = labelled.get(each.prefix)
            is_adjacent = last and owned[last] and owned[last][-1].line == each.line - 1
            owned[last if last and (is_adjacent or last in named) else here].append(each)
        return owned


def defines_alias(directive: Directive) -> bool:
    return bool(re.match(r"(?:[#!]\[\[|\[\[\$?\w+:[#!])[^ ]*(?: \]\S*)? = ", directive.pattern))
