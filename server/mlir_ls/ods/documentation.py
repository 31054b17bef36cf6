"""Where each op, type and attribute is defined, and what its record says of it."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import NamedTuple

from ..text.positions import Position, Range
from .cpp_names import definitions_in
from .records import Record, Records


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


def documentation(roots: Iterable[Records], is_wanted: Callable[[Record], bool]) -> dict[str, Documentation]:
    """By an op's name, or by a key such as `!llvm.ptr`."""
    found = {}
    for key, _, record in definitions_in(roots):
        if key not in found and is_wanted(record):
            path, line, column, length = record.place
            found[key] = Documentation(
                str(path), line, column, length, record.text("summary"), record.prose("description")
            )
    return found
