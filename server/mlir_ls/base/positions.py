"""Lines, ranges, and the one converter between our columns (code points) and a client's."""

from __future__ import annotations

from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

_CODECS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}
_STRIDE = 256


class Position(NamedTuple):
    """Counted from 0, in code points."""

    line: int
    column: int


class Range(NamedTuple):
    start: Position
    end: Position

    def holds(self, position: Position) -> bool:
        """The end counts too: a cursor just after a name is on it."""
        return self.start <= position <= self.end


class PositionMap:
    """Between the positions of a fragment, which count from its own first line, and those of its document."""

    def __init__(self, first_line: int = 0) -> None:
        self.first_line = first_line

    def outer_line(self, line: int) -> int:
        return line + self.first_line

    def inner_line(self, line: int) -> int:
        return line - self.first_line

    def outer(self, position: Position) -> Position:
        return Position(position[0] + self.first_line, position[1])

    def inner(self, position: Position) -> Position:
        return Position(position[0] - self.first_line, position[1])


def split_lines(text: str) -> list[str]:
    """Split where LSP does. `str.splitlines` would also split at form feeds and U+2028."""
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    return text.split("\n")


def to_units(line: str, column: int, encoding: str) -> int:
    """The client's column for one of ours."""
    if line.isascii():
        return column
    strides = min(column, len(line)) // _STRIDE
    before = _milestones(line, encoding)[strides] if strides else 0
    return before + _units(line[strides * _STRIDE : column], encoding)


def from_units(line: str, units: int, encoding: str) -> int:
    """Our column for one of the client's. Past the end of the line means its end."""
    if line.isascii():
        return min(units, len(line))
    codec, size = _CODECS[encoding]
    return len(line.encode(codec, "replace")[: units * size].decode(codec, "ignore"))


def _units(text: str, encoding: str) -> int:
    codec, size = _CODECS[encoding]
    return len(text.encode(codec, "surrogatepass")) // size


@lru_cache(maxsize=4)
def _milestones(line: str, encoding: str) -> list[int]:
    """The client's column at each stride, so that a long line is not encoded again for each of its tokens."""
    lengths = (_units(line[start : start + _STRIDE], encoding) for start in range(0, len(line), _STRIDE))
    return list(accumulate(lengths, initial=0))
