"""Adding a line without spoiling the expectations around it."""

from __future__ import annotations

from ....documents.document import Document
from ...edits import Edit
from ...lit.expectations import expectations


def line_above(document: Document, line: int, text: str) -> list[Edit]:
    """An expectation that counts lines across the new one is counted again."""
    column = int(document.lines[line].startswith("\ufeff"))
    edits = [Edit.in_line(line, column, column, text + document.newline)]
    for own, target, comment in expectations(document.fragment_at(line)):
        if comment["offset"] and target is not None and (own < line) != (target < line):
            offset = target - own + (1 if own < line else -1)
            edits.append(Edit.in_line(own, *comment.span("offset"), f"{offset:+}"))
    return sorted(edits)
