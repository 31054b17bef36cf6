"""A text, as independent parts that are kept parsed and checked across edits."""

from __future__ import annotations

import logging
import re
import weakref
from bisect import bisect_right
from contextlib import AbstractContextManager

from ..insight.findings import Findings
from ..ods.registry import Registry
from ..syntax.grafting import Change
from ..syntax.problems import Place
from ..syntax.reader import ShapeCache
from ..syntax.text_tree import TextTree
from ..syntax.tree import Node
from ..text.marked_lines import MarkedLines, lines_holding
from ..text.positions import Position, Range, split_lines
from ..verify.checker import Checker
from . import garbage

_logger = logging.getLogger(__name__)
_is_separator = re.compile(r"[\s\ufeff]*// (?:-----\s*$|(?:-----//|\*\*\*) IR Dump )").match


class Part:
    """The lines between two separators. Its tree counts lines from its own first."""

    def __init__(self, first_line: int, lines: list[str], cache: ShapeCache, is_loud: bool) -> None:
        self.first_line = first_line
        self.expectation_lines = MarkedLines("expected-", lines)
        self.tree = TextTree(lines, cache, is_loud)
        self.checker = Checker(self.tree, is_loud)
        change = self.tree.read()
        self.checker.check_all(change)
        self.findings = Findings(change.added, is_loud)
        self.foreign_dialects = _foreign_dialects(change)
        """Every dialect with no definition that it has ever named, as a key for the page index."""
        self.first_mentions: dict[str, Node] = {}
        """The first node to name each of those, as far as it has been looked for."""
        weakref.finalize(self, garbage.note_discarded, len(change.added)).atexit = False

    def replace(self, start: int, stop: int, new: list[str]) -> None:
        self.expectation_lines.replace(start - self.first_line, stop - self.first_line, new)
        change = self.tree.replace(start - self.first_line, stop - self.first_line, new)
        garbage.note_discarded(len(change.removed))
        self.findings.note(change, self.checker.update(change))
        for key in _foreign_dialects(change):
            self.foreign_dialects.add(key)
            self.first_mentions.pop(key, None)

    def range_of(self, place: Place) -> Range:
        start, end = self.tree.range_of(place)
        return Range(
            Position(start.line + self.first_line, start.column), Position(end.line + self.first_line, end.column)
        )


class Document:
    def __init__(self, text: str, cache: ShapeCache, is_loud: bool) -> None:
        self._cache = cache
        self._is_loud = is_loud
        self.registry = cache.registry
        self.lines = split_lines(text)
        self.newline = "\r\n" if text.startswith("\r\n", len(self.lines[0])) else "\n"
        with self._working():
            self.parts = self._read_parts(0, len(self.lines))

    def part_at(self, line: int) -> Part:
        return self.parts[self._part_index(line)]

    def edit(self, where: Range, text: str) -> None:
        start, end = where
        edited = self.lines[start.line][: start.column] + text + self.lines[end.line][end.column :]
        self._replace(start.line, end.line + 1, split_lines(edited))

    def set_text(self, text: str) -> None:
        self._replace(0, len(self.lines), split_lines(text))

    def _replace(self, start: int, stop: int, new: list[str]) -> None:
        same_above = _common_length(self.lines[start:stop], new)
        start, new = start + same_above, new[same_above:]
        same_below = _common_length(self.lines[start:stop][::-1], new[::-1])
        stop, new = stop - same_below, new[: len(new) - same_below]
        if start == stop and not new:
            return
        # The separator that starts a part is its first line.
        low, high = self._part_index(start - 1), self._part_index(stop - 1)
        splits_or_joins = any(map(_is_separator, self.lines[start:stop] + new))
        part_end = self.parts[high + 1].first_line if high + 1 < len(self.parts) else len(self.lines)
        shift = len(new) - (stop - start)
        self.lines[start:stop] = new
        for part in self.parts[high + 1 :] if shift else ():
            part.first_line += shift
        with self._working():
            if splits_or_joins or (start == 0 and any(map(_is_separator, self.lines[len(new) : len(new) + 1]))):
                self.parts[low : high + 1] = self._read_parts(self.parts[low].first_line, part_end + shift)
                return
            try:
                self.parts[low].replace(start, stop, new)
            except Exception:
                if self._is_loud:
                    raise
                _logger.exception("could not follow an edit at line %d, so the text is read anew", start + 1)
                self.parts[low : low + 1] = self._read_parts(self.parts[low].first_line, part_end + shift)

    def _read_parts(self, start: int, stop: int) -> list[Part]:
        lines = self.lines
        dashed = (start + number for number in lines_holding(lines[start:stop], "// -----", "// *** IR"))
        separators = [number for number in dashed if number > start and _is_separator(lines[number])]
        bounds = zip([start, *separators], [*separators, stop])
        return [Part(first, lines[first:end], self._cache, self._is_loud) for first, end in bounds]

    def _part_index(self, line: int) -> int:
        return max(bisect_right(self.parts, line, key=lambda part: part.first_line) - 1, 0)

    def _working(self) -> AbstractContextManager[None]:
        Registry.current = self.registry
        return garbage.building()


def _common_length(first: list[str], second: list[str]) -> int:
    return next((n for n, (one, other) in enumerate(zip(first, second)) if one != other), min(len(first), len(second)))


def _foreign_dialects(change: Change) -> set[str]:
    return {key for shape in change.new_shapes for key in shape.mentions if key[0] == "?"}
