"""A log's dumps, wherever its text is: in the editor, in a file too big to hold, or in a folder."""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from pathlib import Path
from typing import BinaryIO, NamedTuple

from ...analysis.matching.difference import Difference
from ...base.jobs import give_way
from ...base.positions import split_lines
from ...base.stamps import stamp
from ...sema.statements import Statement, statements
from .banners import CLUE, banner_of
from .dump_text import DumpText
from .history import Dump, History
from .units import Piece

_BLOCK = 4_000_000
_LONGEST_DUMP = 100_000_000
"""In bytes. What follows is not read."""
_TEXTS_KEPT = 16


class Log:
    def __init__(self) -> None:
        self._history = History()
        self._last: DumpText | None = None
        self.text_of = lru_cache(_TEXTS_KEPT)(self._text_of)

    @property
    def dumps(self) -> list[Dump]:
        return self._history.dumps

    def statements(self, pieces: Sequence[Piece]) -> Iterator[Statement]:
        for index, lines in pieces:
            text = self.text_of(index)
            yield from statements(text.lines, lines, text.aliases)

    def difference(self, dump: Dump) -> Difference:
        return Difference([*self.statements(dump.before)], [*self.statements([Piece(dump.index, dump.op)])])

    def _add(self, line: int, raw: list[str]) -> None:
        give_way()
        if banner := banner_of(raw[0]):
            # Most passes change nothing, and the history does not read a text's banner.
            if not self._last or self._last.raw[1:] != raw[1:]:
                self._last = DumpText(raw, banner.prefix)
            self._history.add(line, banner, self._last)

    def _text_of(self, index: int) -> DumpText:
        return DumpText(self._raw(index), self.dumps[index].banner.prefix)

    def _raw(self, index: int) -> list[str]:
        """From its banner to the next."""
        raise NotImplementedError


class OpenLog(Log):
    """It holds until the lines are edited."""

    def __init__(self, lines: list[str], spans: Sequence[range]) -> None:
        super().__init__()
        self._lines = lines
        self._spans = [span for span in spans if banner_of(lines[span.start])]
        for index, span in enumerate(self._spans):
            self._add(span.start, self._raw(index))

    def _raw(self, index: int) -> list[str]:
        return self._lines[self._spans[index].start : self._spans[index].stop]


class _Extent(NamedTuple):
    file: Path
    start: int
    stop: int


class StoredLog(Log):
    """Only where each dump lies is kept. Its methods raise `OSError`."""

    def __init__(self, path: Path) -> None:
        super().__init__()
        self.path = path
        self._extents: list[_Extent] = []
        self._stamps: list[str] = []

    def file_of(self, dump: Dump) -> Path:
        return self._extents[dump.index].file

    def update(self, report: Callable[[float], object] = lambda _: None) -> None:
        """Of a file that has grown, only the new part is read. `report` is told the share that is done."""
        files = _in_order(self.path) if self.path.is_dir() else [self.path]
        stamps = [*map(stamp, files)]
        if stamps == self._stamps and all(stamps):
            return
        self._stamps, start, line = [], 0, 0
        if self._has_only_grown():
            start, line = self._extents[-1].start, self.dumps[-1].line
            if self.dumps[-1].is_cut_off:
                del self.dumps[-1], self._extents[-1]
        else:
            self._history, self._extents = History(), []
        self.text_of.cache_clear()
        for number, file in enumerate(files):
            size = max(os.path.getsize(file), 1)
            self._read(file, start, line, lambda done, n=number, size=size: report((n + done / size) / len(files)))  # type: ignore[misc]
        self._stamps = stamps

    def _has_only_grown(self) -> bool:
        if not self._extents or self._extents[-1].file != self.path:
            return False
        is_longer = os.path.getsize(self.path) > self._extents[-1].stop
        return is_longer and banner_of(self._raw(-1)[0]) == self.dumps[-1].banner

    def _read(self, file: Path, start: int, line: int, report: Callable[[int], object]) -> None:
        with open(file, "rb") as stream:
            stream.seek(start)
            for content, size, line_count in _chunks(stream):
                extent = _Extent(file, start, start + len(content))
                if self._extents and self._extents[-1][:2] == extent[:2]:
                    self._extents[-1] = extent
                elif banner_of(_lines(content[: content.find(b"\n") + 1 or None])[0]):
                    *whole, last = _lines(content)  # The rest of the last line may be yet to come.
                    self._add(line, [*whole, last] if last == "}" or not whole else whole)
                    self._extents.append(extent)
                start, line = start + size, line + line_count
                report(start)

    def _raw(self, index: int) -> list[str]:
        file, start, stop = self._extents[index]
        with open(file, "rb") as stream:
            stream.seek(start)
            return _lines(stream.read(stop - start))


def _lines(content: bytes) -> list[str]:
    return split_lines(content.decode("utf-8-sig", "replace"))


def _chunks(stream: BinaryIO) -> Iterator[tuple[bytes, int, int]]:
    """Cut above each banner. With the bytes and the lines that each takes in the file, however little of it is kept."""
    pieces, size, line_count = list[bytes](), 0, 0
    while block := stream.read(_BLOCK) + stream.readline(_LONGEST_DUMP):
        give_way()
        cuts = [*_banners_in(block)]
        for number, (start, stop) in enumerate(zip([0, *cuts], [*cuts, len(block)])):
            if number and size:
                yield b"".join(pieces), size, line_count
                pieces, size, line_count = [], 0, 0
            pieces += [block[start:stop]] * (size < _LONGEST_DUMP)
            size, line_count = size + stop - start, line_count + block.count(b"\n", start, stop)
    yield b"".join(pieces), size, line_count


def _banners_in(block: bytes) -> Iterator[int]:
    end = 0
    while (found := block.find(CLUE.encode(), end)) >= 0:
        start, end = block.rfind(b"\n", 0, found) + 1, block.find(b"\n", found) + 1 or len(block)
        if banner_of(_lines(block[start:end])[0]):
            yield start


def _in_order(folder: Path) -> list[Path]:
    """`--mlir-print-ir-tree-dir` numbers each file by the passes so far on each op around it, and on its own."""

    def position(file: Path) -> tuple[list[int], Path]:
        numbers = re.match(r"(?:\d+_)*", file.name)
        counts = [int(each) for each in re.findall(r"\d+", numbers[0] if numbers else "")]
        return counts, file

    return sorted(folder.rglob("*.mlir"), key=position)
