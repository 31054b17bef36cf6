"""Adding a line without spoiling the expectations around it, and the fix that adds an expectation."""

from __future__ import annotations

import re
from collections.abc import Iterator

from ....documents.document import Document
from ...diagnostics.reports import Report
from ...edits import Action, Edit
from ...lit.expectations import expectations
from ..formatting import margin

_LONGEST_QUOTE = 200
_UNQUOTABLE = re.compile(r"[\r\n]|\{\{|\}\}")


def expecting(document: Document, error: Report) -> Iterator[Action]:
    """It quotes only the part of the message that the compiler says too."""
    if error.severity == "error":
        line = error.range.start.line
        complaint = error.problems[0].complaint
        words = _UNQUOTABLE.split(complaint.prefix + complaint.words)[0][:_LONGEST_QUOTE].rstrip(" }")
        comment = f"{margin(document.lines[line])}// expected-error @+1 {{{{{words}}}}}"
        yield Action("Expect this error", line_above(document, line, comment))


def line_above(document: Document, line: int, text: str) -> list[Edit]:
    """An expectation that counts lines across the new one is counted again."""
    column = int(document.lines[line].startswith("\ufeff"))
    edits = [Edit.in_line(line, column, column, text + document.newline)]
    for own, target, comment in expectations(document.fragment_at(line)):
        if comment["offset"] and target is not None and (own < line) != (target < line):
            offset = target - own + (1 if own < line else -1)
            edits.append(Edit.in_line(own, *comment.span("offset"), f"{offset:+}"))
    return sorted(edits)
