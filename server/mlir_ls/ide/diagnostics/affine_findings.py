"""A document's affine warnings and hints, as diagnostics."""

from __future__ import annotations

import heapq

from ...base.diagnostics import MOST_OPS_REPORTED, Code, Diagnostic
from ...documents.document import Document
from ...syntax.tree.problems import Place
from ...syntax.tree.templates import Role


def affine_findings(document: Document) -> list[Diagnostic]:
    """All of them, however long that takes."""
    for part in document.fragments:
        part.findings.settle()
    return findings_so_far(document)


def findings_so_far(document: Document) -> list[Diagnostic]:
    """An op that has an error gets none."""
    found: list[Diagnostic] = []
    for part in document.fragments:
        if not (faults := part.findings.faults):
            continue
        nodes = faults.keys() - part.checker.problems.keys()
        for node in heapq.nsmallest(MOST_OPS_REPORTED - len(found), nodes, key=lambda node: node.position):
            span = node.template.span_of(Role.OP_NAME) or node.template.span_of(Role.ALIAS_DEFINITION) or (0, 0)
            where = part.range_of(Place(node, span))
            found += [
                Diagnostic(where, "hint" if code is Code.NEVER_RUNS else "warning", code, message)
                for code, message in faults[node]
            ]
    return found
