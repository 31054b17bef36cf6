"""The message for text that only an earlier release accepts."""

from __future__ import annotations

from dataclasses import replace

from ...base.diagnostics import Code
from ...ods.context import Context
from ...ods.renames import fate_of
from ...sema import Problem

_LONGEST_SYNTAX = 200


def bygone_message(context: Context, problem: Problem) -> str:
    """The compiler's words, the release, and today's spelling."""
    from ..presentation.op_syntax import op_syntax

    complaint = problem.complaint
    assert complaint.bygone
    last, name = complaint.bygone
    fate, definition = fate_of(name), context.op(name)
    today = ""
    if fate:
        today = f"; it is now '{fate.name}'" if fate.name else f"; {fate.advice}"
        complaint = replace(complaint, suggestion=type(complaint.suggestion)())
    elif definition and problem.place.node.template.error and (syntax := op_syntax(definition)):
        today = f"; it is now spelt `{' '.join(syntax.split())[:_LONGEST_SYNTAX]}`"
    elif problem.code is not Code.OLDER_MLIR and not context.knows_release:
        today = "; if the file is for that release, set `mlir-version`"
    return f"{complaint} (last accepted by MLIR {last}{today})"
