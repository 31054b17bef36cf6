"""The compiler's own errors and warnings in a log, and what its printer could not name."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import islice

from ...base.diagnostics import LONGEST_MESSAGE, MOST_OPS_REPORTED, Code, Diagnostic
from ...base.positions import Position, Range
from ...documents.document import Document
from ...documents.kinds import CLUES
from ...documents.logs.dump_text import UNNAMED
from ...sema.lexical import FileLocation, code_end

WORDS = (": error: ", ": warning: ", ": note: ")
_find_message = re.compile(
    r"""(?:(?<![^\s])(?P<file>(?:[A-Za-z]:)?[^\s:"]+):(?P<line>\d{1,9}):(?P<column>\d{1,9})|(?<![^\s])loc\(.*\))
    :\ (?P<kind>error|warning|note):\ """,
    re.X,
).search
_COLOURS = re.compile(r"\x1b\[[\d;]*m")


def messages(document: Document) -> list[Diagnostic]:
    found: list[Diagnostic] = []
    for number, match in islice(_matches(document), MOST_OPS_REPORTED):
        text = match.string[match.end() :].strip()[:LONGEST_MESSAGE]
        where = Range(Position(number, match.start()), Position(number, len(match.string)))
        if match["kind"] != "note":
            found.append(Diagnostic(where, "error" if match["kind"] == "error" else "warning", Code.COMPILER, text))
    for number in document.lines_holding(*CLUES):
        line = document.lines[number]
        if (
            (column := line.find(UNNAMED, 0, code_end(line))) >= 0
            and ": note: " not in line
            and document.fragment_at(number).is_checked
        ):
            where = Range(Position(number, column), Position(number, column + len(UNNAMED)))
            message = "the printer could not name these values: they are defined outside the op that it printed"
            return [*found, Diagnostic(where, "warning", Code.UNDEFINED, message)]
    return found


def places(document: Document) -> Iterator[tuple[int, FileLocation]]:
    """Those that the messages name, each with the line that does."""
    for number, match in _matches(document):
        if match["file"]:
            span = match.start(), match.end("column")
            yield number, FileLocation(span, match["file"], max(int(match["line"]), 1), max(int(match["column"]), 1))


def _matches(document: Document) -> Iterator[tuple[int, re.Match[str]]]:
    for number in document.lines_holding(*WORDS):
        line = _COLOURS.sub(lambda colour: " " * len(colour[0]), document.lines[number])
        if (
            (match := _find_message(line))
            and not line.startswith(" ")
            and "//" not in line[: match.start()]
            and '"' not in line[: match.start()]
        ):
            yield number, match
