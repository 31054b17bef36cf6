"""The lines that hold rare words, kept in step with edits so that nobody scans for them."""

from __future__ import annotations

from bisect import bisect_left

_BATCH = 4096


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
    """Few lines do, and searching many at once is far quicker than looking at each."""
    found = set()
    for first in range(0, len(lines), _BATCH):
        text = "\n".join(lines[first : first + _BATCH])
        # One character is found many times faster than a word, and most lines of IR have no capital.
        for word in (word for word in words if all(map(text.__contains__, word))):
            number, done = first, 0
            while (offset := text.find(word, done)) >= 0:
                number += text.count("\n", done, offset)
                found.add(number)
                done = offset + len(word)
    return sorted(found)
