"""What the analyses have found in a document, as diagnostics."""

from __future__ import annotations

import heapq

from ...analysis.unused import MOST_SHOWN, UnusedResults
from ...base.diagnostics import MOST_OPS_REPORTED, Code, Diagnostic, Severity
from ...base.positions import Position, Range
from ...documents.document import Document
from ...documents.fragment import Fragment
from ...documents.kinds import PlainIr
from ...sema import Node, Semantics, is_alive


def all_findings(document: Document) -> list[Diagnostic]:
    """All of them, however long that takes."""
    for fragment in document.checked_fragments:
        fragment.findings.settle()
    return findings_so_far(document)


def findings_so_far(document: Document) -> list[Diagnostic]:
    """An op that has an error gets none."""
    found: dict[tuple[Node, str], Diagnostic] = {}
    for fragment in document.checked_fragments:
        if not (faults := fragment.findings.faults):
            continue
        sema, nodes = fragment.sema, faults.keys() - fragment.problems.keys()
        for node in heapq.nsmallest(MOST_OPS_REPORTED - len(found), nodes, key=lambda node: node.position):
            for code, message, at, notes in faults[node]:
                if is_alive(op := at or node) and op not in fragment.problems:
                    related = tuple((sema.name_of(each), text) for each, text in notes if is_alive(each))
                    severity: Severity = "hint" if code is Code.NEVER_RUNS else "warning"
                    found.setdefault((op, message), Diagnostic(sema.name_of(op), severity, code, message, related))
    return [*found.values()]


def unused_so_far(document: Document) -> list[Diagnostic]:
    """Not in a test or a log, where a result is often there only to be looked at."""
    return [
        Diagnostic(_first_line(each.sema, op), "hint", Code.UNUSED, f"'{op.names[0]}' is never used")
        for each in fading_fragments(document)
        for op in each.sema.follower(UnusedResults).shown
        if is_alive(op)
    ][:MOST_SHOWN]


def fading_fragments(document: Document) -> list[Fragment]:
    return document.fragments if type(document.kind) is PlainIr else []


def _first_line(sema: Semantics, op: Node) -> Range:
    start, end = sema.extent_of(op)
    return Range(start, min(end, Position(start.line, len(sema.line(start.line)))))
