"""The fix "Expect this error". With it, the section passes `--verify-diagnostics`."""

from __future__ import annotations

import re
from collections.abc import Iterator

from ....base.diagnostics import Code, Diagnostic
from ....documents.document import Document
from ....sema import Problem, Semantics
from ....sema.spelt import trailing_location
from ...diagnostics.reports import Report
from ...edits import Action, Edit
from ...lit.expectations import expectations, is_of_the_parser
from ..formatting import margin
from .insertion import line_above

_LONGEST_QUOTE = 200
_UNQUOTABLE = re.compile(r"[\r\n]|\{\{|\}\}")


def expecting(document: Document, chosen: list[Report], everywhere: list[Diagnostic]) -> Iterator[Action]:
    """Only for the error at which the compiler stops, and only in a test."""
    if not chosen or not (document.script.pipelines or document.lines_holding("expected-")):
        return
    fragment = document.fragment_at(chosen[0].range.start.line)
    errors = [each for each in everywhere if isinstance(each, Report) and each.range.start.line in fragment.span]
    first = min(errors, key=_order)
    is_expected_already = any(each.comment["kind"] == "error" for each in expectations(fragment))
    if first not in chosen or first.severity != "error" or is_expected_already:
        return
    sema, problem, line = fragment.sema, first.problems[0], first.range.start.line
    if (target := _target(sema, problem)) is None:
        return
    words = _UNQUOTABLE.split(problem.complaint.prefix + problem.complaint.words)[0][:_LONGEST_QUOTE].rstrip(" }")
    comments = {line: [f"expected-error {target} {{{{{words}}}}}"]}
    for note in problem.notes:
        if quoted := _compilers_words(problem, note.message):
            comments.setdefault(sema.range_of(note.place).start.line, []).insert(
                0, f"expected-note @below {{{{{quoted}}}}}"
            )
    edits: list[Edit] = []
    for number, own in comments.items():
        edits += line_above(
            document, number, document.newline.join(f"{margin(document.lines[number])}// {each}" for each in own)
        )
    yield Action("Expect this error", sorted(edits), first)


def _order(error: Report) -> tuple[int, object]:
    """The parser comes first, and finds an undefined value last."""
    problem = error.problems[0]
    is_undefined = problem.code is Code.UNDEFINED and (problem.misspelt or " ")[0] in "%^"
    return 1 if is_undefined else 0 if is_of_the_parser(problem) else 2, error.range


def _target(sema: Semantics, problem: Problem) -> str | None:
    """The verifier reports at an op's location, and one in another file cannot be expected."""
    location = None if is_of_the_parser(problem) else trailing_location(sema, problem.place.node)
    return "@+1" if location is None else "@unknown" if location.kind == "unknown" else None


def _compilers_words(problem: Problem, note: str) -> str | None:
    return note
