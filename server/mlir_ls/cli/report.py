"""Diagnostics, for a terminal or as JSON."""

from __future__ import annotations

import unicodedata

from ..ide.diagnostics import Diagnostic
from ..text.positions import Range

_EXCERPT_WIDTH = 200


def as_json(path: str, diagnostic: Diagnostic) -> dict[str, object]:
    line, column = diagnostic.range.start
    where = {"path": path, "line": line + 1, "column": column + 1}
    return where | {"severity": diagnostic.severity, "code": diagnostic.code.value, "message": diagnostic.message}


def as_text(path: str, diagnostic: Diagnostic, lines: list[str]) -> str:
    def entry(where: Range, label: str, message: str) -> str:
        heading = printable(f"{path}:{where.start.line + 1}:{where.start.column + 1}: {label}: {message}")
        return f"{heading}\n{_excerpt(lines[where.start.line], where)}" if lines else f"{heading}\n"

    main = entry(diagnostic.range, diagnostic.severity, f"{diagnostic.message} [{diagnostic.code}]")
    return main + "".join(entry(where, "note", message) for where, message in diagnostic.related)


def _excerpt(line: str, where: Range) -> str:
    """The line, or a long one's part around the range, with a caret under it."""
    start = where.start.column
    end = where.end.column if where.end.line == where.start.line else len(line)
    cut = max(start - _EXCERPT_WIDTH // 2, 0) if len(line) > _EXCERPT_WIDTH else 0
    shown = printable(line[cut : cut + _EXCERPT_WIDTH])
    margin = "".join(_blank(character) for character in shown[: start - cut])
    return f"{shown}\n{margin}^{'~' * (min(end - cut, len(shown)) - (start - cut) - 1)}\n"


def _blank(character: str) -> str:
    return "\t" if character == "\t" else " " * (1 + (unicodedata.east_asian_width(character) in "WF"))


def printable(text: str) -> str:
    """Control characters in a user's file must not reach the terminal."""
    return "".join(each if each.isprintable() or each == "\t" else "\ufffd" for each in text)
