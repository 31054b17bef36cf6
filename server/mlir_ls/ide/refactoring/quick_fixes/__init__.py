"""Quick fixes. Each kind makes guesses, and a guess is offered only if, when it is tried, its op has no error left.

A kind marks as preferred the guesses that are safe to apply unseen. One stays so only if no other fix is offered.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from ....base.diagnostics import Code
from ....base.positions import Position, Range, split_lines
from ....documents.document import Document
from ....ir.base import Type
from ....syntax.tree.complaints import TypeMismatch
from ....syntax.tree.problems import Problem
from ...cursor import in_part, node_at
from ...diagnostics.reports import Report, diagnostics
from ...edits import Action, Edit
from .insertion import expecting
from .names import spellings, wanted_words
from .ops import op_names
from .terminators import terminators
from .types import retypings

_MOST_ERRORS = 5
_LONGEST_SHARED_LINE = 2000
"""A trial reads its line again, so on a longer one only the first error is tried."""
_MOST_GUESSES = 12
_MOST_OFFERS = 3
_PLAIN_FAULTS = (Code.UNDEFINED, Code.UNKNOWN_OP, Code.NEWER_MLIR, Code.TERMINATOR)
"""Their fixes are sure enough to stand when they uncover an error in another op."""
_Complaint = tuple[Code, str]


class _Case(NamedTuple):
    """Trying an edit renews the nodes, so all that needs them is gathered first."""

    diagnostic: Report
    complaint: _Complaint
    op: Position
    """Where the op with the error starts."""
    guesses: list[list[Action]]
    last_resort: list[Action]


def quick_fixes(document: Document, selection: Range) -> list[Action]:
    """For the errors on the selection's lines."""
    first, last = selection.start.line, selection.end.line
    errors = [
        each
        for each in diagnostics(document)
        if isinstance(each, Report) and each.range.start.line <= last and first <= each.range.end.line
    ]
    errors.sort(key=lambda each: not each.range.holds(selection.start))
    errors[1:] = [each for each in errors[1:] if len(document.lines[each.range.start.line]) <= _LONGEST_SHARED_LINE]
    cases = [_case(document, each) for each in errors[:_MOST_ERRORS]]
    actions = []
    for case in cases:
        fixes = [fix for guesses in case.guesses for fix in _best(document, case, guesses)]
        fixes = [fix._replace(is_preferred=fix.is_preferred and len(fixes) == 1) for fix in fixes]
        actions += [action._replace(diagnostic=case.diagnostic) for action in fixes + case.last_resort]
    return actions


def _case(document: Document, diagnostic: Report) -> _Case:
    problem = diagnostic.problems[0]
    guesses = [
        list({tuple(each.edits): each for kind in kinds for each in kind(document, diagnostic)}.values())
        for kinds in ((spellings, wanted_words, op_names), (retypings,), (terminators,))
    ]
    line, column = problem.place.node.position
    op = Position(document.fragment_at(diagnostic.range.start.line).first_line + line, column)
    original = problem.place.node.template.error if problem.code is Code.NEWER_MLIR else None
    return _Case(
        diagnostic,
        ((original or problem).code, (original or problem).message),
        op,
        guesses,
        list(expecting(document, diagnostic)),
    )


def _best(document: Document, case: _Case, guesses: list[Action]) -> list[Action]:
    """Of those that remove the error, the ones that leave the fewest others."""
    line = case.diagnostic.range.start.line
    before, scored = _complaints(_problems(document, line)), []
    for guess in guesses[:_MOST_GUESSES]:
        with _applied(document, guess.edits):
            problems = _problems(document, line)
            after = _complaints(problems)
            is_clean = not _complaints_at(document, _moved(case.op, guess.edits))
            is_clean &= all(_complaints_at(document, each) <= before.keys() for each in _written(guess.edits))
        added = after - before
        new = [each for each in problems if (each.code, each.message) in added]
        if (
            is_clean
            and after[case.complaint] < before[case.complaint]
            and not _is_swap(case.diagnostic.problems[0], new)
        ):
            scored.append((after.total(), guess))
    fewest = min((score for score, _ in scored), default=0)
    return [guess for score, guess in scored if score == fewest][:_MOST_OFFERS]


def _is_swap(problem: Problem, new: list[Problem]) -> bool:
    """Whether the error has only given way to another. A mended type may well show that later ops are wrong too."""
    old = problem.complaint
    if not isinstance(old, TypeMismatch):
        return bool(new) and not (problem.code in _PLAIN_FAULTS or old.suggestion.meant)
    return any(
        _is_within(old.defined, each.complaint.used) and _is_within(old.used, each.complaint.defined)
        if isinstance(each.complaint, TypeMismatch)
        else each.code is not Code.INVARIANT
        for each in new
    )


def _is_within(inner: Type, outer: Type) -> bool:
    return str(inner) in str(outer)


def _problems(document: Document, line: int) -> list[Problem]:
    return [problem for each in document.fragment_at(line).checker.problems.values() for problem in each]


def _complaints(problems: list[Problem]) -> Counter[_Complaint]:
    return Counter((problem.code, problem.message) for problem in problems)


def _complaints_at(document: Document, position: Position) -> set[_Complaint]:
    part = document.fragment_at(position.line)
    node, _ = node_at(part.tree.root, in_part(part, position))
    return {(each.code, each.message) for each in part.checker.problems.get(node, ())} if node else set()


def _written(edits: list[Edit]) -> Iterator[Position]:
    """Where the new text of each edit starts, once all are made."""
    for (start, _), text in edits:
        line, column = _moved(start, edits)
        yield Position(line, column + len(text) - len(text.lstrip()))


def _moved(position: Position, edits: list[Edit]) -> Position:
    """Each edit lies within a line, and adds only whole lines."""
    line, column = position
    for (start, end), text in (edit for edit in edits if edit.range.start < position):
        if added := len(split_lines(text)) - 1:
            line += added
        elif start.line == position.line:
            column += len(text) - (end.column - start.column)
    return Position(line, column)


@contextmanager
def _applied(document: Document, edits: list[Edit]) -> Iterator[None]:
    """An edit costs only what it touches, where a copy of the document would cost all of it."""
    undoings = []
    try:
        for where, text in sorted(edits, reverse=True):
            line, old = where.start.line, document.lines[where.start.line]
            document.edit(where, text)
            last = line + len(split_lines(text)) - 1
            undoings.append(Edit(Range(Position(line, 0), Position(last, len(document.lines[last]))), old))
        yield
    finally:
        for where, text in reversed(undoings):
            document.edit(where, text)
