"""A document's affine warnings and hints, as diagnostics."""

from __future__ import annotations

import heapq

from ...base.diagnostics import MOST_OPS_REPORTED, Code, Diagnostic
from ...documents.document import Document


def affine_findings(document: Document) -> list[Diagnostic]:
    """All of them, however long that takes."""
    for fragment in document.checked_fragments:
        fragment.findings.settle()
    return findings_so_far(document)


def findings_so_far(document: Document) -> list[Diagnostic]:
    """An op that has an error gets none."""
    found: list[Diagnostic] = []
    for fragment in document.checked_fragments:
        if not (faults := fragment.findings.faults):
            continue
        nodes = faults.keys() - fragment.problems.keys()
        for node in heapq.nsmallest(MOST_OPS_REPORTED - len(found), nodes, key=lambda node: node.position):
            where = fragment.sema.name_of(node)
            found += [
                Diagnostic(where, "hint" if code is Code.NEVER_RUNS else "warning", code, message)
                for code, message in faults[node]
            ]
    return found
