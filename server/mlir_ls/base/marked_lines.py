"""The lines that hold rare words, kept in step with edits so that nobody scans for them."""

from __future__ import annotations

from bisect import bisect_left


class MarkedLines:
    def __init__(self, lines: list[str], *words: str) -> None:
        self._words = words
        self.numbers: list[int] = []
        self.replace(0, 0, lines)

    def replace(self, start: int, stop: int, new: list[str]) -> None:
        numbers, shift = self.numbers, len(new) - (stop - start)
        low, high = bisect_left(numbers, start), bisect_left(numbers, stop)
        if shift:
            numbers[high:] = [number + shift for number in numbers[high:]]
        numbers[low:high] = [start + number for number in lines_holding(new, *self._words)]


def lines_holding(lines: list[str], *words: str) -> list[int]:
    """Most big files have no such line, and that is far quicker to find out than by looking at each."""
    text = "\n".join(lines)
    present = [word for word in words if text.rfind(word) >= 0]
    return sorted({number for word in present for number, line in enumerate(lines) if word in line})
