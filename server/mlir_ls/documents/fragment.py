"""A run of lines that is read by itself: a whole file, a section of a test, or one dump of a log."""

from __future__ import annotations

import logging
import weakref
from collections.abc import Collection

from ..analysis.affine.findings import Findings
from ..base import gc_policy
from ..base.marked_lines import MarkedLines
from ..base.positions import Position, Range
from ..ods.context import Context
from ..syntax.incremental.grafting import Change
from ..syntax.incremental.text_tree import TextTree
from ..syntax.tree.nodes import Node, Outside
from ..syntax.tree.problems import Place
from ..verify.checker import Checker

_logger = logging.getLogger(__name__)


class _Analysis:
    def __init__(self, lines: list[str], context: Context, outside: Outside) -> None:
        self.expectation_lines = MarkedLines(lines, "expected-")
        self.tree = TextTree(lines, context, outside)
        self.checker = Checker(self.tree)
        change = self.tree.read()
        self.checker.check_all(change)
        self.findings = Findings(change.added, context.is_strict)
        self.foreign_dialects = _foreign_dialects(change)
        """Every dialect with no definition that it has ever named, as a key for the page index."""
        self.first_mentions: dict[str, Node] = {}
        """The first node to name each of those, as far as it has been looked for."""
        weakref.finalize(self, gc_policy.note_discarded, len(change.added)).atexit = False

    def replace(self, start: int, stop: int, new: list[str]) -> None:
        self.expectation_lines.replace(start, stop, new)
        change = self.tree.replace(start, stop, new)
        gc_policy.note_discarded(len(change.removed))
        self.findings.note(change, self.checker.update(change))
        for key in _foreign_dialects(change):
            self.foreign_dialects.add(key)
            self.first_mentions.pop(key, None)


class Fragment:
    """It is parsed and checked when something first needs that. Its tree counts lines from its own first."""

    def __init__(self, first_line: int, lines: list[str], context: Context, outside: Outside) -> None:
        self.first_line = first_line
        self.lines = lines
        self.context = context
        self.outside = outside
        self._analysis: _Analysis | None = None

    @property
    def is_read(self) -> bool:
        return self._analysis is not None

    def read(self) -> _Analysis:
        if self._analysis is None:
            with gc_policy.building():
                self._analysis = _Analysis(self.lines, self.context, self.outside)
        return self._analysis

    def drop(self) -> None:
        self._analysis = None

    def may_use(self, dialects: Collection[str]) -> bool:
        """By its text, since what was read of a line is shared, and does not say what it rests on."""
        text = "\n".join(self.lines)
        return any(f"{name}." in text or f"!{name}<" in text or f"#{name}<" in text for name in dialects)

    def replace(self, start: int, stop: int, new: list[str]) -> None:
        """Lines of its own."""
        analysis, self._analysis = self._analysis, None
        if analysis is None:
            self.lines[start:stop] = new
            return
        rest = len(self.lines) - stop
        try:
            with gc_policy.building():
                analysis.replace(start, stop, new)
            self._analysis = analysis
        except Exception:
            if self.context.is_strict:
                raise
            _logger.exception("could not follow an edit at line %d, so it is read anew", self.first_line + start + 1)
            self.lines[start : len(self.lines) - rest] = new

    @property
    def tree(self) -> TextTree:
        return self.read().tree

    @property
    def checker(self) -> Checker:
        return self.read().checker

    @property
    def findings(self) -> Findings:
        return self.read().findings

    @property
    def expectation_lines(self) -> MarkedLines:
        return self.read().expectation_lines

    @property
    def foreign_dialects(self) -> set[str]:
        return self.read().foreign_dialects

    @property
    def first_mentions(self) -> dict[str, Node]:
        return self.read().first_mentions

    def range_of(self, place: Place) -> Range:
        start, end = self.tree.range_of(place)
        return Range(
            Position(start.line + self.first_line, start.column), Position(end.line + self.first_line, end.column)
        )


def _foreign_dialects(change: Change) -> set[str]:
    return {key for template in change.new_templates for key in template.mentions if key[0] == "?"}
