"""The lines that hold a rare word, kept in step with edits so that nobody scans for them."""

from __future__ import annotations

from bisect import bisect_left


class MarkedLines:
    def __init__(self, word: str, lines: list[str]) -> None:
        self._word = word
        self.numbers: list[int] = []
        self.replace(0, 0, lines)

    def replace(self, start: int, stop: int, new: list[str]) -> None:
        word, numbers, shift = self._word, self.numbers, len(new) - (stop - start)
        low, high = bisect_left(numbers, start), bisect_left(numbers, stop)
        if shift:
            numbers[high:] = [number + shift for number in numbers[high:]]
        numbers[low:high] = [number for number, line in enumerate(new, start) if word in line]
