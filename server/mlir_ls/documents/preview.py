"""A stand-in for a big text that is not read yet: some of its lines and what they need, with all else left blank.

Braces and the starts of lines say what they need. The parser then says whether that was enough.
"""

from __future__ import annotations

import re
from collections import defaultdict
from enum import Enum, auto
from itertools import islice, pairwise

from ..base.diagnostics import Code
from ..sema import BlockNode, Node, OpNode, Role, Semantics
from ..sema.occurrences import occurrences
from ..syntax.recovery.braces import unpaired
from ..syntax.tokens import BLANK, STATEMENT_STARTS, opening
from .document import Document
from .kinds import PlainIr
from .run_lines import DEFAULT_MARKER

_MOST_LINES = 600
_NAME = r"[%#!@][\w$.-]++"
_find_names = re.compile(_NAME, re.A).findall
_match_defined = re.compile(rf" *+(?:(?:{_NAME}(?::\d+)?(?:, |(?= = )))+|\^.*|[\w. ]*+@[\w$.-]++)", re.A).match
_STARTS = STATEMENT_STARTS | {BLANK}
_OF_READING = (Code.SYNTAX, Code.UNKNOWN_OP, Code.INVALID_TYPE, Code.INVALID_ATTRIBUTE, Code.REDEFINED, Code.LIMIT)


class _Unsure(Exception):
    """Too much is needed, or braces do not balance."""


class Need(Enum):
    DEFINITIONS = auto()
    TYPES = auto()
    """And the definitions of symbols."""
    HISTORY = auto()
    """The ops that made the values, those that made their operands, and so on."""


def preview(document: Document, wanted: range, need: Need) -> Document | None:
    """None unless the names on these lines mean there what they do in the whole text."""
    lines, is_deep = document.lines, need is Need.HISTORY
    wanted = range(wanted.start, min(wanted.stop, len(lines)))
    if type(document.kind) is not PlainIr or not wanted or len(wanted) > _MOST_LINES:
        return None
    try:
        kept = _Selection(lines, is_deep).around(wanted)
    except (_Unsure, RecursionError):
        return None
    # Below the wanted lines there are only closing braces, which may as well move up.
    text = "".join(
        "\n" * (1 if number >= wanted.stop else number - above) + lines[number]
        for above, number in pairwise([0, *kept])
    )
    stand_in = Document(text + "\n", document.context)
    if len(stand_in.fragments) != 1:
        return None
    fragment = stand_in.fragments[0]
    lines_used = fragment.span if is_deep else wanted
    nodes = [
        node for node in fragment.sema.nodes_on(lines_used) if fragment.sema.last_line_of(node) >= lines_used.start
    ]
    if any(each.code in _OF_READING for own in fragment.problems.values() for each in own):
        return None
    return stand_in if all(_is_resolved(fragment.sema, node, need) for node in nodes) else None


def _is_resolved(sema: Semantics, node: Node, need: Need) -> bool:
    roles = (Role.VALUE_USE, Role.ALIAS_USE, *[Role.SYMBOL_USE] * (need is Need.TYPES))
    entities = [each.entity for each in occurrences(sema, node) if each.role in roles]
    # The type of an unknown op's value is guessed from all its uses, which are not here.
    typed = [] if need is Need.DEFINITIONS else [node, *(each.definer for each in entities if each)]
    ops = (each.region.owner if isinstance(each, BlockNode) else each for each in typed)
    return all(entities) and not any(isinstance(op, OpNode) and op.template.is_tolerant for op in ops)


class _Selection:
    """The wanted lines, the ops around them, and the definitions above them that they see."""

    def __init__(self, lines: list[str], is_deep: bool) -> None:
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
                if line.strip() == DEFAULT_MARKER:
                    break
                if (defined := _match_defined(line)) and not sought.isdisjoint(_find_names(defined[0])):
                    self._keep(number)
        if closers:
            raise _Unsure

    def _keep(self, number: int) -> None:
        if number not in self._kept:
            self._kept.add(number)
            self._sought.update(name for name in _find_names(self._lines[number]) if self._is_deep or name[0] in "#!")
            if len(self._kept) > 2 * _MOST_LINES:
                raise _Unsure
            for closer in self._closers.get(number, ()):
                self._keep(closer)
            for start, other in ((number, number - 1), (number + 1, number + 1)):
                if 0 < start < len(self._lines) and opening(self._lines[start]) not in _STARTS:
                    self._keep(other)  # An op goes on from one to the other.
