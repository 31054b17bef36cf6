"""What the user's compiler is given of a document, and what it adds to our diagnostics."""

from __future__ import annotations

import re
from dataclasses import dataclass, replace

from ...base.diagnostics import LONGEST_MESSAGE, MOST_OPS_REPORTED, Code, Diagnostic
from ...base.positions import Position, Range, from_units
from ...documents.document import Document
from ...sema.lexical import token_end
from ..lit.expectations import is_expected
from .reports import Report

_REPORT = re.compile(r"^(?P<place>\S.*?:\d+): (?P<kind>error|note|warning|remark): (?P<message>.*?)\r?$", re.M)
# Older compilers count the lines of each part from its separator.
_PLACE = re.compile(r"(?:<stdin>|within split at <stdin>:(\d+) offset ):(\d+):(\d+)")
_NOWHERE = Range(Position(0, 0), Position(0, 0))


@dataclass(frozen=True)
class CompilerReport(Diagnostic):
    words: str = ""
    """Its message, without any place."""


def compiler_input(document: Document) -> str:
    """Its lines and columns are the document's. The compiler splits it just where we do, and expects nothing."""
    lines = [line.replace("// -----", "// - - -") for line in _ir_of(document)]
    for fragment in document.fragments[1:]:
        lines[fragment.span.start] = "// -----"
    return re.sub(r"expected-(?=error|warning|remark|note)", "expected_", "\n".join(lines))


def _ir_of(document: Document) -> list[str]:
    return [line for each in document.fragments for line in each.lines] if document.is_log else document.lines


def read_errors(log: str, document: Document) -> list[CompilerReport]:
    """One that names a place outside the text, as `loc(...)` makes it do, is put at the start."""
    errors: list[CompilerReport] = []
    takes_notes = False
    for report in _REPORT.finditer(log):
        where, message = _range(report["place"], document.lines), report["message"][:LONGEST_MESSAGE]
        words = re.sub(r"^loc\(.*?\): ", "", message)
        if where is None and not report["place"].startswith("<unknown>"):
            message += f" (at {report['place']})"
        if report["kind"] != "note":
            takes_notes = report["kind"] == "error" and not is_expected(document, (where or _NOWHERE)[0].line, message)
            if takes_notes:
                errors.append(CompilerReport(where or _NOWHERE, "error", Code.COMPILER, message, words=words))
        elif takes_notes and where:
            errors[-1] = replace(errors[-1], related=(*errors[-1].related, (where, message)))
    return list(dict.fromkeys(errors))[:MOST_OPS_REPORTED]


def merged(ours: list[Diagnostic], theirs: list[CompilerReport]) -> list[Diagnostic]:
    """Ours start on the line that the compiler names and contain its words, so either tells a repeat."""
    errors = [each for each in ours if each.severity == "error"]
    lines = {each.range.start.line for each in errors}
    lines |= {where.start.line for each in errors if isinstance(each, Report) for where in each.repeats}

    def is_repeat(error: CompilerReport) -> bool:
        if error.range != _NOWHERE:
            return error.range.start.line in lines
        return any(error.words in each.message for each in errors)

    return sorted([*ours, *(each for each in theirs if not is_repeat(each))], key=lambda each: each.range)


def _range(place: str, lines: list[str]) -> Range | None:
    """The token at the place."""
    match = _PLACE.fullmatch(place)
    if match is None:
        return None
    line = min(max(int(match[1] or 1) + int(match[2]) - 2, 0), len(lines) - 1)
    text = lines[line]
    column = from_units(text, max(int(match[3]) - 1, 0) + 3 * text.startswith("\ufeff"), "utf-8")
    end = token_end(text, column)
    return Range(Position(line, column), Position(line, end if end > column else len(text)))
