"""Changes to a text, as features propose them."""

from __future__ import annotations

from typing import NamedTuple

from ..base.diagnostics import Diagnostic
from ..base.positions import Position, Range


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
