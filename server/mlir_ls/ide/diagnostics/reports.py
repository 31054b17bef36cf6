"""A document's problems, in order, with their ranges and suggestions."""

from __future__ import annotations

import heapq
from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field, replace
from itertools import islice

from ...base.diagnostics import LONGEST_MESSAGE, MOST_OPS_REPORTED, Code, Diagnostic, Severity
from ...base.positions import Range
from ...base.spelling import did_you_mean
from ...documents.document import Document
from ...documents.kinds import PASS_CLUES, LitTest, PlainIr
from ...ods.releases import CURRENT, Release
from ...project.preferences import ReleaseChoice
from ...sema import Node, Note, Problem, Semantics
from ...sema.entities import visible_lookalike
from ...sema.foreign_dialects import ForeignDialects
from ...verify.causes import by_cause
from ...verify.other_releases import is_of_all_releases
from ...verify.releases import ReleasePolicy
from ..lit.expectations import ExpectedErrors
from ..logs.messages import messages
from .bygones import bygone_message

_IS_NEWER = f"this is newer than MLIR {CURRENT}, so the file is read as LLVM's main branch prints it"
_MOST_REPEATS = 20
_MOST_DIALECT_HINTS = 100
_MOST_SUGGESTIONS = 30  # Each takes half a millisecond, at every keystroke.


@dataclass(frozen=True)
class Report(Diagnostic):
    """A diagnostic of problems in IR."""

    problems: tuple[Problem, ...] = field(default=(), compare=False, repr=False)
    """For quick fixes. These hold only until the next edit."""
    repeats: tuple[Range, ...] = field(default=(), compare=False, repr=False)
    """Where the same cause shows again."""


def diagnostics(document: Document, honours_expectations: bool = True) -> list[Diagnostic]:
    found: list[Diagnostic] = []
    room, policy, sifted = MOST_OPS_REPORTED, ReleasePolicy(document.context), []
    for fragment in document.checked_fragments:
        problems = fragment.problems
        if problems:
            expected = ExpectedErrors(fragment) if honours_expectations else None
            # What is expected takes no room, or it could crowd out a real error.
            nodes = heapq.nsmallest(max(room, 0) + len(expected or ()), problems, key=lambda node: node.position)
            room -= max(len(problems) - len(expected or ()), 0)
            problems = {node: problems[node] for node in nodes}
            if expected:
                problems, hints = _unexpected(fragment.sema, problems, expected)
                found += hints
        if standing := policy.sift(fragment.sema, problems):
            sifted.append((fragment.sema, standing))
    for sema, standing in sifted:
        found += [_error(sema, *same) for same in by_cause(sema, policy.settle(sema, standing))]
    if document.is_log:
        found += messages(document)
    elif isinstance(document.kind, LitTest) or document.lines_holding(*PASS_CLUES):
        from .lit_tests import in_test

        found = in_test(document, found)
    if policy.newer_at:
        found.append(Diagnostic(policy.newer_at, "hint", Code.NEWER_MLIR, _IS_NEWER))
    if room < 0 and found:
        found.append(Diagnostic(found[-1].range, "hint", Code.LIMIT, f"{-room} more ops below have errors"))
    unknown = islice(_unknown_dialects(document), _MOST_DIALECT_HINTS)
    found = sorted([*dict.fromkeys(found), *unknown], key=lambda each: (each.range, each.message))
    misspelt = ((n, each) for n, each in enumerate(found) if isinstance(each, Report) and each.problems[0].misspelt)
    for index, error in islice(misspelt, _MOST_SUGGESTIONS):
        found[index] = replace(error, message=error.message + did_you_mean(meant_by(error.problems[0])))
    return found


def diagnostics_so_far(document: Document) -> list[Diagnostic]:
    """While it is being checked: those errors that nothing further down can excuse."""
    found: list[Diagnostic] = []
    for fragment in document.fragments if type(document.kind) is PlainIr else ():
        if (problems := fragment.problems_so_far) and not any(True for _ in fragment.expectation_lines()):
            nodes = heapq.nsmallest(MOST_OPS_REPORTED - len(found), problems, key=lambda node: node.position)
            sure = [each for node in nodes if all(map(is_of_all_releases, problems[node])) for each in problems[node]]
            found += [_error(fragment.sema, *same) for same in by_cause(fragment.sema, sure)]
    return found


def _unexpected(
    sema: Semantics, by_node: dict[Node, list[Problem]], expected: ExpectedErrors
) -> tuple[dict[Node, list[Problem]], list[Diagnostic]]:
    """With hints for the excused. The compiler reports a cause once, so one expectation covers its repeats."""
    problems = [problem for own in by_node.values() for problem in own]
    met = {_cause(problem) for problem in problems if expected.is_met_by(problem)}
    unmet = (problem for problem in reversed(problems) if _cause(problem) not in met)
    excused = {_cause(each): (each, excuse) for each in unmet if (excuse := expected.excuse(each))}
    settled = met | excused.keys()
    rest = {node: [each for each in own if _cause(each) not in settled] for node, own in by_node.items()}
    hints = [_hint(_error(sema, problem), excuse) for problem, excuse in excused.values()]
    return {node: own for node, own in rest.items() if own}, hints


def _cause(problem: Problem) -> Hashable:
    return problem.cause or id(problem)


def _hint(error: Diagnostic, excuse: str) -> Diagnostic:
    return Diagnostic(error.range, "hint", Code.EXPECTATION, f"{excuse}: {error.message}", error.related)


def _error(sema: Semantics, problem: Problem, *repeats: Problem) -> Diagnostic:
    message = bygone_message(sema.context, problem) if problem.complaint.bygone else problem.message
    if len(message) > LONGEST_MESSAGE:
        message = message[:LONGEST_MESSAGE] + "…"
    notes = list(problem.notes)
    for repeat in repeats[:_MOST_REPEATS]:
        note = Note(repeat.place, "also used here" if repeat.cause else repeat.message)
        notes += repeat.notes if repeat.place == problem.place else [note]
    related = tuple((sema.range_of(note.place), note.message) for note in notes)
    is_doubted = problem.complaint.is_doubted or problem.code in (Code.NEWER_MLIR, Code.OLDER_MLIR)
    severity: Severity = "warning" if is_doubted else "error"
    again = tuple(sema.range_of(each.place) for each in repeats[:_MOST_REPEATS] if each.cause)
    return Report(sema.range_of(problem.place), severity, problem.code, message, related, (problem, *repeats), again)


def meant_by(problem: Problem) -> str | None:
    """The name in scope that is one key from its undefined one."""
    return problem.misspelt and visible_lookalike(problem.place.node, problem.misspelt)


def _unknown_dialects(document: Document) -> Iterator[Diagnostic]:
    """One hint for each, at its first mention."""
    hinted: set[str] = set()
    for fragment in document.checked_fragments:
        for name, where in fragment.sema.follower(ForeignDialects).first_mentions(but=hinted):
            hinted.add(name)
            message = f"dialect '{name}' has no definition here, so its ops, types and attributes are not checked"
            message += "; for that, name the folder with its .td files in the setting `dialects`"
            yield Diagnostic(where, "hint", Code.UNKNOWN_DIALECT, message)


def release_of(document: Document, projects: ReleaseChoice) -> ReleaseChoice:
    """The project's, or else what the text shows."""
    found = [] if document.context.knows_release else diagnostics(document)
    for each in found:
        bygone = each.problems[0].complaint.bygone if isinstance(each, Report) else None
        if each.code is Code.NEWER_MLIR and each.severity == "hint":
            return ReleaseChoice(Release.MAIN, f"line {each.range.start.line + 1} is newer than {CURRENT}")
        if bygone and each.code is Code.OLDER_MLIR:
            line = each.range.start.line + 1
            return projects._replace(reason=f"line {line} was last accepted by MLIR {bygone.last}")
    return projects
