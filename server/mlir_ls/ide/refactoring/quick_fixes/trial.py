"""Tries edits on an excerpt of a fragment. That costs what they touch, and leaves the document alone."""

from __future__ import annotations

from bisect import bisect_left
from typing import NamedTuple

from ....base.positions import Position, Range, split_lines
from ....documents.fragment import Fragment
from ....sema import Node, Problem
from ....sema.excerpts import excerpt
from ....sema.lexical import find_names
from ...edits import Edit

_NEAR = 200
"""So many lines above and below the op come along, to show what a fix does to its neighbours."""


class Outcome(NamedTuple):
    """The problems after some edits."""

    everywhere: list[Problem]
    in_op: list[Problem]
    in_new_text: list[Problem]
    in_new_lines: list[Problem]
    """Anywhere on the lines that the first edit wrote."""


class Trial:
    def __init__(self, fragment: Fragment, op: Node, edits: list[Edit]) -> None:
        """`edits` are all that will be tried."""
        sema = fragment.sema
        line = sema.line_of(op)
        near = range(max(line - _NEAR, sema.lines.start), line + _NEAR)
        edited = {range(where.start.line, where.end.line + 1) for where, _ in edits}
        names = {name[0] for _, text in edits for name in find_names(text) if name[0][0] in "%^@#!"}
        self._numbers = sorted({*excerpt(sema, [near, *edited], names), *(line for run in edited for line in run)})
        self._copy = Fragment(0, [*map(sema.line, self._numbers)], fragment.context, fragment.outside)
        self._op = self._in_copy(sema.position_of(op))
        self.before = self._problems()

    def of(self, edits: list[Edit]) -> Outcome:
        edits = sorted((Edit(Range(*map(self._in_copy, where)), text) for where, text in edits), reverse=True)
        copy, undoings = self._copy, []
        for (start, end), text in edits:
            new = split_lines(copy.lines[start.line][: start.column] + text + copy.lines[end.line][end.column :])
            undoings.append((start.line, start.line + len(new), copy.lines[start.line : end.line + 1]))
            copy.replace(start.line, end.line + 1, new)
        written = [_moved(start, edits, len(text) - len(text.lstrip())) for (start, _), text in edits]
        in_new_text = [problem for each in written for problem in self._problems_at(each)]
        lines = range(*undoings[-1][:2])
        in_new_lines = [each for node, own in copy.problems.items() if copy.sema.line_of(node) in lines for each in own]
        outcome = Outcome(self._problems(), self._problems_at(_moved(self._op, edits)), in_new_text, in_new_lines)
        for undoing in reversed(undoings):
            copy.replace(*undoing)
        return outcome

    def _in_copy(self, position: Position) -> Position:
        return Position(bisect_left(self._numbers, position.line), position.column)

    def _problems(self) -> list[Problem]:
        return [problem for each in self._copy.problems.values() for problem in each]

    def _problems_at(self, position: Position) -> list[Problem]:
        node = self._copy.sema.node_at(position)
        return [*self._copy.problems.get(node, ())] if node else []


def _moved(position: Position, edits: list[Edit], further: int = 0) -> Position:
    """Where it is once they are made. Those that add lines add only whole ones."""
    line, column = position
    for (start, end), text in (edit for edit in edits if edit.range.start < position):
        if added := len(split_lines(text)) - 1 - (end.line - start.line):
            line += added
        elif start.line == position.line:
            column += len(text) - (end.column - start.column)
    return Position(line, column + further)
