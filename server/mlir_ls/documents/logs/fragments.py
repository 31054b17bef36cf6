"""The fragments of a log."""

from __future__ import annotations

from collections import Counter
from functools import cached_property

from ...ods.context import Context
from ...sema import Node, Outside, Problem
from ..fragment import Fragment
from .banners import Banner, banner_of
from .dump_text import DumpText, readable


class DumpFragment(Fragment):
    """A banner and the lines up to the next. The parser sees only the IR among them."""

    def __init__(self, first_line: int, raw: list[str], context: Context, prefix: str, is_alone: bool) -> None:
        """`is_alone` if the text has no other dump. It is then someone's reproducer, and all its IR counts."""
        self.banner: Banner | None = banner_of(raw[0])
        self.raw = raw
        self._prefix = self.banner.prefix if self.banner else prefix
        self._is_alone = is_alone
        self._as_printed: Counter[str] | None = None
        """Once it has been edited: what was held against it before."""
        super().__init__(first_line, [], context, Outside.UNSEEN_PARENT)
        del self.lines

    @cached_property
    def lines(self) -> list[str]:  # type: ignore[override]
        text = DumpText(self.raw, self._prefix)
        lines = text.all_ir() if self._is_alone else text.ir()
        return [*map(readable, lines)]

    @property
    def span(self) -> range:
        return range(self.map.first_line, self.map.outer_line(len(self.raw)))

    @property
    def is_checked(self) -> bool:
        """A compiler printed it, and so has accepted it."""
        return self._is_alone or self._as_printed is not None or bool(self.banner and self.banner.is_failed)

    @property
    def problems(self) -> dict[Node, list[Problem]]:
        """Without those about what the printer left out, and those that an edit cannot have caused."""
        if not self.is_checked:
            return {}
        excused, found = Counter(self._as_printed), dict[Node, list[Problem]]()
        for node, own in self.all_problems.items():
            for problem in own:
                excused[problem.message] -= 1
                if excused[problem.message] < 0 and not self._has_stand_in(problem):
                    found.setdefault(node, []).append(problem)
        return found

    @property
    def all_problems(self) -> dict[Node, list[Problem]]:
        return super().problems

    def may_use(self, dialects: object) -> bool:
        return self.is_read

    def drop(self) -> None:
        super().drop()
        vars(self).pop("lines", None)

    def take_text(self, raw: list[str]) -> None:
        if not self.is_checked and [*filter(str.strip, raw)] != [*filter(str.strip, self.raw)]:
            self._as_printed = Counter(each.message for own in self.all_problems.values() for each in own)
        old = vars(self).pop("lines", None)
        self.raw, self.banner = raw, banner_of(raw[0])
        if old is not None and self.is_read:
            new, self.lines = self.lines, old
            self.set_lines(new)

    def _has_stand_in(self, problem: Problem) -> bool:
        start, _ = self.sema.range_of(problem.place)
        raw = self.raw[self.map.inner_line(start.line)]
        return readable(raw) != raw
