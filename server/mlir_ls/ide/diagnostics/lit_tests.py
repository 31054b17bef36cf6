"""What a lit test's comments add to its diagnostics, and take from them."""

from __future__ import annotations

from ...base.diagnostics import Code, Diagnostic
from ...documents.document import Document
from ..lit.dead_checks import dead_checks
from ..lit.filecheck import Checks
from ..lit.filecheck_errors import filecheck_errors
from ..lit.passes import misspelt_ops, misspelt_passes
from ..lit.stale_expectations import stale_expectations


def in_test(document: Document, found: list[Diagnostic]) -> list[Diagnostic]:
    if excuse := document.script.excuse:
        found = [
            each
            if each.severity == "hint"
            else Diagnostic(each.range, "hint", Code.EXPECTATION, f"{excuse}: {each.message}")
            for each in found
        ]
    checks = Checks(document)
    return [
        *found,
        *filecheck_errors(checks),
        *dead_checks(checks),
        *stale_expectations(document),
        *misspelt_passes(document),
        *misspelt_ops(document),
    ]
