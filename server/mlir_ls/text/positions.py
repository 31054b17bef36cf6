"""Lines, ranges, and the one converter between our columns (code points) and a client's."""

from __future__ import annotations

from typing import NamedTuple

_CODECS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}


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


def split_lines(text: str) -> list[str]:
    """Split where LSP does. `str.splitlines` would also split at form feeds and U+2028."""
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    return text.split("\n")


def to_units(line: str, column: int, encoding: str) -> int:
    """The client's column for one of ours."""
    if line.isascii():
        return column
    codec, size = _CODECS[encoding]
    return len(line[:column].encode(codec, "surrogatepass")) // size


def from_units(line: str, units: int, encoding: str) -> int:
    """Our column for one of the client's. Past the end of the line means its end."""
    if line.isascii():
        return min(units, len(line))
    codec, size = _CODECS[encoding]
    return len(line.encode(codec, "replace")[: units * size].decode(codec, "ignore"))
