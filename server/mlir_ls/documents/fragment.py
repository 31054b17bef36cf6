"""A run of lines that is read by itself: a whole file, a section of a test, or one dump of a log."""

from __future__ import annotations

import logging
import weakref
from collections.abc import Collection, Iterator

from ..analysis.findings import Findings
from ..base import gc_policy
from ..base.marked_lines import MarkedLines
from ..base.positions import PositionMap
from ..ods.context import Context
from ..sema import Node, Outside, Problem, Semantics
from ..sema.foreign_dialects import ForeignDialects
from ..verify.checker import Checker
from ..verify.other_releases import OtherReleases
from .buffer import trimmed

_logger = logging.getLogger(__name__)


class Fragment:
    """It is parsed, and later checked, when something first needs that."""

    def __init__(self, first_line: int, lines: list[str], context: Context, outside: Outside) -> None:
        self.map = PositionMap(first_line)
        self.lines = lines
        self.context = context
        self.outside = outside
        self._sema: Semantics | None = None
        self._expectations: MarkedLines | None = None

    @property
    def span(self) -> range:
        """Its lines in the document."""
        return range(self.map.first_line, self.map.outer_line(len(self.lines)))

    @property
    def is_read(self) -> bool:
        return self._sema is not None

    @property
    def is_checked(self) -> bool:
        """Whether its faults are reported. It is then read without being asked for."""
        return True

    @property
    def sema(self) -> Semantics:
        return self._sema or self.read()

    @property
    def problems(self) -> dict[Node, list[Problem]]:
        return self.sema.follower(Checker).problems

    @property
    def problems_so_far(self) -> dict[Node, list[Problem]]:
        return self.sema.follower(Checker).found

    @property
    def findings(self) -> Findings:
        return self.sema.follower(Findings)

    def read(self) -> Semantics:
        if self._sema is None:
            with gc_policy.building():
                sema = Semantics(self.lines, self.context, self.outside, self.map)
                for kind in (Checker, Findings, ForeignDialects, OtherReleases):
                    sema.follower(kind)
                # The tree is in cycles, so its own end would be noticed only by the collection that this is to cause.
                self._discard = weakref.finalize(self, gc_policy.discard, len(sema.read().added), sema.tree.dismantle)
                self._discard.atexit = False
                self._sema = sema
        return self._sema

    def drop(self) -> None:
        if self._sema:
            self._discard()
        self._sema = None

    def expectation_lines(self) -> Iterator[int]:
        """Those that may have an `expected-error` or the like."""
        self._expectations = self._expectations or MarkedLines(self.lines, "expected-")
        return map(self.map.outer_line, self._expectations.numbers)

    def may_use(self, dialects: Collection[str]) -> bool:
        """By its text, since what was read of a line is shared, and does not say what it rests on."""
        text = "\n".join(self.lines)
        return any(f"{name}." in text or f"!{name}<" in text or f"#{name}<" in text for name in dialects)

    def set_lines(self, new: list[str]) -> None:
        start, old, new = trimmed(self.lines, new)
        if old or new:
            self.replace(self.map.outer_line(start), self.map.outer_line(start + len(old)), new)

    def replace(self, start: int, stop: int, new: list[str]) -> None:
        sema, self._sema = self._sema, None
        first, rest = self.map.inner_line(start), len(self.lines) - self.map.inner_line(stop)
        if self._expectations:
            self._expectations.replace(first, self.map.inner_line(stop), new)
        try:
            if sema:
                with gc_policy.building():
                    sema.replace(start, stop, new)
                self._sema = sema
                return
        except Exception:
            if self.context.is_strict:
                raise
            _logger.exception("could not follow an edit at line %d, so it is read anew", start + 1)
        self.lines[first : len(self.lines) - rest] = new


class OtherText(Fragment):
    """A part of a test that becomes a file in another language."""

    @property
    def is_checked(self) -> bool:
        return False
