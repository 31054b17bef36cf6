"""Quick fixes. Each kind makes guesses, and a guess is offered only if, when it is tried, its op has no error left.

A kind marks as preferred the guesses that are safe to apply unseen. One stays so only if no other fix is offered.
"""

from __future__ import annotations

from collections import Counter

from ....base.diagnostics import Code
from ....base.positions import Range
from ....documents.document import Document
from ....ir.base import Type
from ....sema import Problem, TypeMismatch
from ...diagnostics.reports import Report, diagnostics
from ...edits import Action, Edit
from ...lit.dead_checks import Misspelling
from .expecting import expecting
from .names import spellings, wanted_words
from .ops import op_names, upgraded
from .terminators import terminators
from .trial import Trial
from .types import retypings

_MOST_ERRORS = 5
_LONGEST_SHARED_LINE = 2000
"""A trial reads its line again, so on a longer one only the first error is tried."""
_MOST_GUESSES = 12
_MOST_OFFERS = 3
_DOUBTS = (Code.NEWER_MLIR, Code.OLDER_MLIR)
_PLAIN_FAULTS = (Code.UNDEFINED, Code.UNKNOWN_OP, *_DOUBTS, Code.TERMINATOR)
"""Their fixes are sure enough to stand when they uncover an error in another op."""
_Complaint = tuple[Code, str]


def quick_fixes(document: Document, selection: Range) -> list[Action]:
    """For the errors on the selection's lines."""
    first, last = selection.start.line, selection.end.line
    found = diagnostics(document)
    near = [each for each in found if each.range.start.line <= last and first <= each.range.end.line]
    errors = [each for each in near if isinstance(each, Report)]
    errors.sort(key=lambda each: not each.range.holds(selection.start))
    errors[1:] = [each for each in errors[1:] if len(document.lines[each.range.start.line]) <= _LONGEST_SHARED_LINE]
    fixes = [action._replace(diagnostic=each) for each in errors[:_MOST_ERRORS] for action in _fixes(document, each)]
    fixes += [
        Action(f"Change to '{meant}'", [Edit(each.range, meant)], each, each.is_sure)
        for each in near
        if isinstance(each, Misspelling)
        for meant in each.meant[:_MOST_OFFERS]
    ]
    return [*fixes, *expecting(document, errors, found)]


def _fixes(document: Document, error: Report) -> list[Action]:
    """What an older release wrote is no mistake, so nothing else is guessed where it has an upgrade."""
    for upgrade in upgraded(document, error):
        trial = Trial(document.fragment_at(error.range.start.line), error.problems[0].place.node, upgrade.edits)
        if not trial.of(upgrade.edits).in_new_lines:
            return [upgrade]
    groups = [
        list({tuple(each.edits): each for kind in kinds for each in kind(document, error)}.values())[:_MOST_GUESSES]
        for kinds in ((spellings, wanted_words, op_names), (retypings,), (terminators,))
    ]
    fixes = []
    if edits := [edit for guesses in groups for guess in guesses for edit in guess.edits]:
        trial = Trial(document.fragment_at(error.range.start.line), error.problems[0].place.node, edits)
        fixes = [fix for guesses in groups for fix in _best(trial, error.problems[0], guesses)]
    return [fix._replace(is_preferred=fix.is_preferred and len(fixes) == 1) for fix in fixes]


def _best(trial: Trial, problem: Problem, guesses: list[Action]) -> list[Action]:
    """Of those that remove the error, the ones that leave the fewest others."""
    original = (problem.code in _DOUBTS and problem.place.node.template.error) or problem
    complaint, before, scored = (original.code, original.message), _complaints(trial.before), []
    for guess in guesses:
        outcome = trial.of(guess.edits)
        after = _complaints(outcome.everywhere)
        added = after - before
        new = [each for each in outcome.everywhere if (each.code, each.message) in added]
        is_clean = not outcome.in_op and _complaints(outcome.in_new_text).keys() <= before.keys()
        if is_clean and after[complaint] < before[complaint] and not _is_swap(problem, new):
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


def _complaints(problems: list[Problem]) -> Counter[_Complaint]:
    return Counter((problem.code, problem.message) for problem in problems)
