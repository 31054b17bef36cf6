"""The fix "Expect this error". With it, the section passes `--verify-diagnostics`."""

from __future__ import annotations

import re
from collections.abc import Iterator

from ....base.diagnostics import Code, Diagnostic
from ....documents.document import Document
from ....sema import OpNode, Problem, Semantics, TypeMismatch
from ....sema.spelt import trailing_location
from ...diagnostics.reports import Report
from ...edits import Action, Edit
from ...lit.expectations import expectations, is_of_the_parser
from ..formatting import margin
from .insertion import line_above

_COMPILERS_NOTES = (
    "ancestor transform op",
    "enclosing op with data layout",
    "first non-SMT operation here",
    "first violating operation here",
    "global addresses expected as operand to bitcast used in clauses for landingpad",
    "nested in another possible top-level op",
    "offending op",
    "op without interface",
    "parent operation",
    "previously defined here",
    "previously referenced here",
    "region branch point",
    "required by region isolation constraints",
    "return type declared here",
    "second non-pattern op",
    "see a disconnected value / operation here",
    "see existing symbol definition here",
    "see non-`pdl` operation defined here",
    "see terminator defined here",
    "see the kernel definition here",
    "see yield operation here",
    "symbol declaration",
    "terminator here",
)
_LONGEST_QUOTE = 200
_UNQUOTABLE = re.compile(r"[\r\n]|\{\{|\}\}|(?<=operand type) but had")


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
    # Functions are verified side by side, so each may report an error, or not get to.
    is_racing = (
        not is_of_the_parser(problem)
        and len({each.place.node.block.region.scope for error in errors for each in error.problems}) > 1
    )
    if (target := _target(sema, problem)) is None or is_racing or _is_placed_otherwise(problem):
        return
    words = _UNQUOTABLE.split(problem.complaint.words)[0][:_LONGEST_QUOTE].rstrip(" }")
    comments = {line: [f"expected-error {target} {{{{{words}}}}}"]}
    comments[line][:0] = [
        f"expected-{kind} {target.replace('+1', 'below')} {{{{{text}}}}}" for kind, text in problem.complaint.echoes
    ]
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


def _order(error: Report) -> tuple[int, int]:
    """The parser comes first, and finds an undefined value last."""
    problem = error.problems[0]
    is_undefined = problem.code is Code.UNDEFINED and (problem.misspelt or " ")[0] in "%^"
    if is_of_the_parser(problem):
        return int(is_undefined), error.range.start.line
    # An op's definition is checked before its regions, and most of its own rules after them.
    node = problem.place.node
    is_late = (
        node.bodies
        and problem.code is Code.INVARIANT
        and isinstance(node, OpNode)
        and node.template.has_trait("LinalgOp")
    )
    return 2, error.range.start.line + (node.bodies[-1].line - node.line if is_late else 0)


def _is_placed_otherwise(problem: Problem) -> bool:
    """docs/agreement.md has the cases in which our place or words are not the compiler's."""
    node = problem.place.node
    return isinstance(node, OpNode) and not node.template.has_name


def _target(sema: Semantics, problem: Problem) -> str | None:
    """The verifier reports at an op's location, and one in another file cannot be expected."""
    location = None if is_of_the_parser(problem) else trailing_location(sema, problem.place.node)
    return "@+1" if location is None else "@unknown" if location.kind == "unknown" else None


def _compilers_words(problem: Problem, note: str) -> str | None:
    """None for a note that only we give."""
    if isinstance(problem.complaint, TypeMismatch):
        return "previously used here" if problem.complaint.is_use_first else "prior use here"
    if problem.code is Code.DOMINANCE:
        return "defined here"
    is_about_map = problem.code is Code.REDEFINED and problem.place.node.template.error
    return note if note in _COMPILERS_NOTES and not is_about_map else None
