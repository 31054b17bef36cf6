"""Where each op, type and attribute is defined, and what its record says of it."""

from __future__ import annotations

from typing import NamedTuple

from ...base.positions import Position, Range


class Documentation(NamedTuple):
    path: str
    line: int
    column: int
    length: int
    summary: str
    description: str

    @property
    def range(self) -> Range:
        return Range(Position(self.line, self.column), Position(self.line, self.column + self.length))
