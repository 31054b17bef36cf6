"""An `expected-error` that cannot come."""

from __future__ import annotations

from collections.abc import Iterator

from ...base.diagnostics import Code, Diagnostic
from ...base.positions import Position, Range
from ...documents.document import Document
from ...sema import OpNode, Semantics
from ...sema.foreign_dialects import ForeignDialects
from .expectations import expectations, runs_no_pass

_PARTLY_CHECKED = ("llvm", "dlti", "spirv", "tosa", "linalg.map", "memref.generic_atomic_rmw")
"""docs/dialects.md lists the rules of these that we lack."""


def stale_expectations(document: Document) -> Iterator[Diagnostic]:
    """Only in a section that we find valid, and of whose every op we know all the rules."""
    context = document.context
    # A project's own compiler may follow a later MLIR, with more rules.
    is_other_release = not context.knows_release and any(
        each.program != "mlir-opt" for each in document.script.commands if each.is_opt
    )
    if is_other_release or not runs_no_pass(document.script) or document.script.excuse:
        return
    for fragment in document.checked_fragments:
        expected = [each for each in expectations(fragment) if each.comment["kind"] == "error"]
        if expected and not fragment.problems and _is_fully_known(fragment.sema):
            for line, _, comment in expected:
                where = Range(Position(line, comment.start()), Position(line, len(comment.string)))
                message = "this error cannot come: no pass runs, and the section is valid"
                yield Diagnostic(where, "warning", Code.EXPECTATION, message)


def _is_fully_known(sema: Semantics) -> bool:
    """An attribute of a dialect has that dialect's rules too."""
    for op in (node.template for node in sema.root.walk() if isinstance(node, OpNode)):
        dialect = op.definition.dialect if op.definition else None
        if (
            not dialect
            or not dialect.is_upstream
            or op.is_tolerant
            or op.unread
            or op.release
            or op.name.startswith(_PARTLY_CHECKED)
        ):
            return False
        if any("." in name for name in op.attributes):
            return False
    return not sema.follower(ForeignDialects).names
