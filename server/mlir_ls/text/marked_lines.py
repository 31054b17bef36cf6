"""The lines that hold a rare word, kept in step with edits so that nobody scans for them."""

from __future__ import annotations

from bisect import bisect_left


class MarkedLines:
    def __init__(self, word: str, lines: list[str]) -> None:
        self._word = word
        self.numbers: list[int] = []
        self.replace(0, 0, lines)

    def replace(self, start: int, stop: int, new: list[str]) -> None:
        numbers, shift = self.numbers, len(new) - (stop - start)
        low, high = bisect_left(numbers, start), bisect_left(numbers, stop)
        if shift:
            numbers[high:] = [number + shift for number in numbers[high:]]
        numbers[low:high] = lines_holding(self._word, new, start)


def lines_holding(word: str, lines: list[str], first_number: int) -> list[int]:
    if word not in "\n".join(lines):  # As in most big files, and far quicker to find out.
        return []
    return [number for number, line in enumerate(lines, first_number) if word in line]
