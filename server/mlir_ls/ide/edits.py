"""A change to a text, as a feature proposes it."""

from __future__ import annotations

from typing import NamedTuple

from ..text.positions import Position, Range


class Edit(NamedTuple):
    range: Range
    text: str

    @staticmethod
    def in_line(line: int, start: int, end: int, text: str) -> Edit:
        return Edit(Range(Position(line, start), Position(line, end)), text)
