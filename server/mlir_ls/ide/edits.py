"""Changes to a text, as features propose them."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from ..base.diagnostics import Diagnostic
from ..base.positions import Position, Range, split_lines


class Edit(NamedTuple):
    range: Range
    text: str

    @staticmethod
    def in_line(line: int, start: int, end: int, text: str) -> Edit:
        return Edit(Range(Position(line, start), Position(line, end)), text)


class Action(NamedTuple):
    title: str
    edits: list[Edit]
    diagnostic: Diagnostic | None = None
    """The one that it removes."""
    is_preferred: bool = False
    is_upgrade: bool = False
    """Whether it rewrites what an older release wrote."""
    later: Callable[[], list[Edit]] | None = None
    """Makes the edits, if that takes long or may be refused."""
    new_file: Callable[[], str] | None = None
    """Likewise the text of a new file."""


def applied(lines: list[str], edits: list[Edit]) -> tuple[list[str], list[range]]:
    """The lines after edits that are in order, and the lines that each edit's text then has."""
    result, spans, done = [""], [], Position(0, 0)

    def write(pieces: list[str]) -> None:
        result[-1] += pieces[0]
        result.extend(pieces[1:])

    for (start, end), text in [*edits, Edit(Range(*[Position(len(lines) - 1, len(lines[-1]))] * 2), "")]:
        kept = lines[done.line : start.line + 1]
        kept[-1] = kept[-1][: start.column]
        kept[0] = kept[0][done.column :]
        write(kept)
        first = len(result) - 1
        write(split_lines(text))
        spans.append(range(first, len(result)))
        done = end
    return result, spans[:-1]


def whole_lines(lines: list[str], where: Range) -> Range:
    """With its line, if nothing else is on that and another follows."""
    start, end = where
    is_alone = not (lines[start.line][: start.column] + lines[end.line][end.column :]).strip()
    return (
        Range(Position(start.line, 0), Position(end.line + 1, 0)) if is_alone and end.line + 1 < len(lines) else where
    )
