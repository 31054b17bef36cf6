"""From what lit prints for a failed test to the lines that failed."""

from __future__ import annotations

import re
from pathlib import PurePath

from ...base.diagnostics import LONGEST_MESSAGE, Code
from ...base.positions import Position, Range
from ...documents.document import Document
from ..diagnostics.compiler_errors import CompilerReport

_find_reports = re.compile(
    r"^(?:within split at )?(?P<file>.*?):(?:(?P<offset>\d+) offset :)?(?P<line>\d+):\d+: "
    r"(?P<kind>error|note): (?P<message>.*)\n(?P<source>.*)",
    re.M,
).finditer
_NEAREST = ("possible intended match here", "found here", "'next' match was here", "scanning from here")
"""FileCheck's notes that show a line of the output, the most telling first."""


def failures(output: str, document: Document) -> list[CompilerReport]:
    found: list[tuple[int, str, dict[str, str]]] = []
    for report in _find_reports(re.sub(r"(?m)^# \| ?", "", output)):
        if report["kind"] == "note" and found:
            found[-1][2][report["message"]] = report["source"].strip()
        elif report["kind"] == "error" and document.path and PurePath(report["file"]).name == document.path.name:
            line = int(report["line"]) + int(report["offset"] or 1) - 2
            found.append((min(max(line, 0), len(document.lines) - 1), report["message"], {}))
    return [_report(document, *each) for each in found]


def _report(document: Document, line: int, message: str, notes: dict[str, str]) -> CompilerReport:
    text = document.lines[line]
    nearest = next((notes[each] for each in _NEAREST if notes.get(each)), None)
    where = Range(Position(line, len(text) - len(text.lstrip())), Position(line, len(text)))
    whole = message + f"; the nearest line of the output is: {nearest}" * bool(nearest)
    return CompilerReport(where, "error", Code.COMPILER, whole[:LONGEST_MESSAGE], words=message)
