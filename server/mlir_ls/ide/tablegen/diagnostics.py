"""A `.td` file's problems."""

from __future__ import annotations

from itertools import islice

from ...base.diagnostics import LONGEST_MESSAGE, MOST_OPS_REPORTED, Code, Diagnostic, Severity
from ...documents.tablegen import TableGenDocument
from ...tablegen.checks import field_problems
from ...tablegen.syntax.source import Place
from .generators import rejections


def diagnostics(document: TableGenDocument) -> list[Diagnostic]:
    """A missing include is only a warning, since projects generate some while they build."""
    reading = document.reading()
    includes = {directive.token.place: path for directive, path in reading.includes.items()}
    missing = {place for place, path in includes.items() if path is None}
    found: list[tuple[Place, Severity, Code, str]] = []
    for place, message in reading.problems + field_problems(reading, document.path):
        if place in missing:
            found.append((place, "warning", Code.MISSING_INCLUDE, message))
        else:
            found.append((place, "error", Code.TABLEGEN, message))
    firsts = {place.path: (place, code, message) for place, _, code, message in reversed(found)}
    for place, path in includes.items():
        if path in firsts and path != document.path:
            cause, code, message = firsts[path]
            found.append((place, "warning", code, f"in {cause.path.name}, line {cause.line + 1}: {message}"))
    found += [(place, "hint", Code.TABLEGEN, text) for place, text in reading.notes]
    own = sorted({each for each in found if each[0].path == document.path})
    if hidden := own[MOST_OPS_REPORTED:]:
        last = own[MOST_OPS_REPORTED - 1][0]
        own[MOST_OPS_REPORTED:] = [(last, "hint", Code.LIMIT, f"{len(hidden)} more problems below are not shown")]
    of_language = [
        Diagnostic(place.range, severity, code, text[:LONGEST_MESSAGE]) for place, severity, code, text in own
    ]
    return sorted(
        [*of_language, *islice(rejections(document, reading), MOST_OPS_REPORTED)], key=lambda each: each.range
    )
