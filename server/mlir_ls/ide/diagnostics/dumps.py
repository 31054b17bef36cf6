"""Checks a dump that the compiler may not have verified."""

from __future__ import annotations

from ...base.diagnostics import Code, Diagnostic
from ...documents.document import Document
from ...documents.logs.history import Dump
from ...documents.logs.log import Log
from ...ods.context import Context
from .reports import diagnostics


def errors_in(log: Log, dump: Dump, context: Context) -> tuple[list[str], list[Diagnostic]]:
    """With its lines, from its banner on. One that is as an earlier dump, or is cut off, has none."""
    if dump.is_cut_off or not dump.is_new_state:
        return [], []
    text = log.text_of(dump.index)
    lines = [text.raw[0], *text.ir()[1:]]
    found = diagnostics(Document("\n".join(lines), context))
    return lines, [each for each in found if each.severity == "error" and each.code is not Code.COMPILER]
