"""The lines of an open text, and which of them have changed."""

from __future__ import annotations

from typing import NamedTuple

from ..base.positions import Range, split_lines

_NEAR = 500
"""In lines. Reading so many again costs about as much as following one more edit."""
_MOST_SPLICES = 20


class Splice(NamedTuple):
    """The lines from `start` to `stop` are new, and are `shift` more than those that they replace."""

    start: int
    stop: int
    shift: int

    def joined(self, below: Splice) -> Splice:
        return Splice(self.start, below.stop, self.shift + below.shift)


class Buffer:
    def __init__(self, text: str) -> None:
        self.lines = split_lines(text)
        self.newline = "\r\n" if text.startswith("\r\n", len(self.lines[0])) else "\n"
        self.size = _size_of(self.lines) - 1
        """In characters."""
        self._splices: list[Splice] = []

    def edit(self, where: Range, text: str) -> None:
        start, end = where
        edited = self.lines[start.line][: start.column] + text + self.lines[end.line][end.column :]
        self._replace(start.line, end.line + 1, split_lines(edited))

    def set_text(self, text: str) -> None:
        self._replace(0, len(self.lines), split_lines(text))

    def take_splices(self) -> list[Splice]:
        """All that has changed since the last call, from the top down. Many edits, or near ones, come as one."""
        splices, self._splices = self._splices, []
        return splices

    def _replace(self, start: int, stop: int, new: list[str]) -> None:
        self.size += _size_of(new) - _size_of(self.lines[start:stop])
        self.lines[start:stop] = new
        shift = len(new) - (stop - start)
        reach = _NEAR if len(self._splices) < _MOST_SPLICES else len(self.lines) - shift
        above = [each for each in self._splices if each.stop + reach < start]
        below = [each for each in self._splices if each.start > stop + reach]
        near = self._splices[len(above) : len(self._splices) - len(below)]
        if near:
            start, stop = min(start, near[0].start), max(stop, near[-1].stop)
        merged = Splice(start, stop + shift, shift + sum(each.shift for each in near))
        self._splices = [*above, merged, *(Splice(each.start + shift, each.stop + shift, each.shift) for each in below)]


def _size_of(lines: list[str]) -> int:
    return sum(map(len, lines)) + len(lines)


def trimmed(old: list[str], new: list[str]) -> tuple[int, list[str], list[str]]:
    """How many lines they have in common at the start, and what is left of each without those at both ends."""
    above = _common_length(old, new)
    below = _common_length(old[above:][::-1], new[above:][::-1])
    return above, old[above : len(old) - below], new[above : len(new) - below]


def _common_length(first: list[str], second: list[str]) -> int:
    return next((n for n, (one, other) in enumerate(zip(first, second)) if one != other), min(len(first), len(second)))
