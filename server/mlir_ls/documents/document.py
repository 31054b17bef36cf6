"""An MLIR text: a buffer, and the fragments that its kind finds in it."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Collection, Iterator
from functools import reduce
from pathlib import Path
from typing import TYPE_CHECKING

from ..base import gc_policy
from ..base.file_types import is_other_language
from ..base.jobs import give_way
from ..base.marked_lines import MarkedLines, lines_holding
from ..base.positions import Position, Range
from ..ods.context import Context
from ..sema import Outside, Semantics
from ..sema.occurrences import Occurrence, occurrence_at
from .buffer import Buffer, Splice, trimmed
from .fragment import Fragment, OtherText
from .kinds import CLUES, PassLog, PlainIr, kind_of, script_of
from .logs.fragments import DumpFragment
from .run_lines import Script

if TYPE_CHECKING:
    from .logs.log import Log

_LONGEST_LOG_READ = 30_000
"""In lines."""


class Document:
    def __init__(self, text: str, context: Context, path: Path | None = None) -> None:
        self.context = context
        self.buffer = Buffer(text)
        self.lines = self.buffer.lines
        self.newline = self.buffer.newline
        self.path = path
        self._marked: dict[tuple[str, ...], MarkedLines] = {}
        self._log: Log | None = None
        self._recent: list[Fragment] = []
        self.kind = self._find_kind()
        with gc_policy.building():
            self.fragments = self._split(0, len(self.lines), [])

    @property
    def is_mlir(self) -> bool:
        """A file in another language has no fragments."""
        return self.kind is not None

    @property
    def is_log(self) -> bool:
        return isinstance(self.kind, PassLog)

    @property
    def log(self) -> Log:
        """Its dumps, of which any other kind of text has none."""
        from .logs.log import OpenLog

        self._log = self._log or OpenLog(self.lines, [each.span for each in self.fragments if self.is_log])
        return self._log

    @property
    def script(self) -> Script:
        """Its `RUN:` lines."""
        return script_of(self.lines, self.lines_holding(*CLUES))

    @property
    def checked_fragments(self) -> list[Fragment]:
        return (
            [each for each in self.fragments if each.is_checked] if type(self.kind) is not PlainIr else self.fragments
        )

    @property
    def is_vast(self) -> bool:
        """A log that is too long to be read for a request about all of it."""
        return self.is_log and len(self.lines) > _LONGEST_LOG_READ

    @property
    def is_read(self) -> bool:
        return all(fragment.is_read for fragment in self.checked_fragments)

    def read(self) -> None:
        for fragment in self.checked_fragments:
            give_way()
            fragment.read()

    def check(self) -> None:
        for fragment in self.checked_fragments:
            _ = fragment.problems

    def lines_holding(self, *words: str) -> list[int]:
        """After the first call for these words, it costs nothing."""
        if words not in self._marked:
            self._marked[words] = MarkedLines(self.lines, *words)
        return self._marked[words].numbers

    def fragment_at(self, line: int) -> Fragment:
        return self._noted(self.fragments[self._index(line)])

    def semantics_at(self, line: int) -> Semantics:
        return self.fragment_at(line).sema

    def occurrence_at(self, position: Position) -> Occurrence | None:
        return occurrence_at(self.semantics_at(position.line), position)

    def fragments_on(self, lines: range) -> Iterator[tuple[Fragment, range]]:
        """Each that has some of these lines, and which."""
        for fragment in self.fragments[self._index(lines.start) : self._index(lines.stop - 1) + 1]:
            if shared := range(max(lines.start, fragment.span.start), min(lines.stop, fragment.span.stop)):
                yield self._noted(fragment), shared

    def edit(self, where: Range, text: str) -> None:
        self.buffer.edit(where, text)
        self.follow_buffer()

    def set_text(self, text: str) -> None:
        self.buffer.set_text(text)
        self.follow_buffer()

    def follow_buffer(self) -> None:
        """After any number of edits to it."""
        try:
            self._follow_all(self.buffer.take_splices())
        except BaseException:  # Its job was cancelled half way.
            self.fragments = self._split(0, len(self.lines), [])
            raise

    def _follow_all(self, splices: list[Splice]) -> None:
        for start, stop, shift in splices:
            for marked in self._marked.values():
                marked.replace(start, stop - shift, self.lines[start:stop])
        kind, self.kind = self.kind, self._find_kind()
        self._log = None if splices else self._log
        if kind != self.kind:
            self.fragments = self._split(0, len(self.lines), [] if isinstance(kind, PassLog) else self.fragments)
        elif splices and isinstance(kind, PassLog):
            self._follow_in_log(_whole(splices))
        elif splices and self.fragments:
            for splice in splices if len(splices) == 1 or self._are_independent(splices) else [_whole(splices)]:
                self._follow(splice)

    def forget(self, dialects: Collection[str] | None) -> bool:
        """What was read with these dialects' old definitions; with None, all that was. Says whether it uses any."""
        stale = [each for each in self.fragments if dialects is None or (dialects and each.may_use(dialects))]
        for fragment in stale:
            fragment.drop()
        return bool(stale)

    def _find_kind(self) -> PlainIr | None:
        if is_other_language(str(self.path or ""), self.lines):
            return None
        return kind_of(self.lines, self.lines_holding(*CLUES))

    def _noted(self, fragment: Fragment) -> Fragment:
        """Of a vast log, only the dumps that were last asked about stay read."""
        if self.is_vast and not fragment.is_checked:
            self._recent = [*(each for each in self._recent if each is not fragment), fragment]
            while len(self._recent) > 1 and sum(len(each.span) for each in self._recent) > _LONGEST_LOG_READ:
                self._recent.pop(0).drop()
        return fragment

    def _follow_in_log(self, splice: Splice) -> None:
        """The dumps that the edit touches take their new text; or if banners have come or gone, are made anew."""
        low, high = self._index(splice.start - 1), self._index(splice.stop - splice.shift) + 1
        old = self.fragments[low:high]
        new = self._split(old[0].span.start, old[-1].span.stop + splice.shift, [])
        for fragment in self.fragments[high:] if splice.shift else ():
            fragment.map.first_line += splice.shift
        if len(old) != len(new):
            self.fragments[low:high] = new
            return
        for fragment, heir in zip(old, new):
            assert isinstance(fragment, DumpFragment) and isinstance(heir, DumpFragment)
            fragment.map.first_line = heir.map.first_line
            fragment.take_text(heir.raw)

    def _are_independent(self, splices: list[Splice]) -> bool:
        """Whether the text is whole after each: none has a separator, or half of a pair of braces."""
        moved = 0
        for start, stop, shift in splices:
            old, new = self._old_lines(start - moved, stop - shift - moved), self.lines[start:stop]
            if _depth(old) != _depth(new) or self._separators(old) or self._separators(new):
                return False
            moved += shift
        return True

    def _follow(self, splice: Splice) -> None:
        start, stop, shift = splice
        old, new = self._old_lines(start, stop - shift), self.lines[start:stop]
        above, old, new = trimmed(old, new)
        start += above
        if not old and not new:
            return
        # The separator that starts a fragment is its first line.
        stop = start + len(old)
        low, high = self._index(start - 1), self._index(stop - 1)
        first, last = self.fragments[low], self.fragments[max(low, high)]
        end = last.span.stop + shift
        for fragment in self.fragments[max(low, high) + 1 :] if shift else ():
            fragment.map.first_line += shift
        if self._separators(old) or self._separators(new if start else new + first.lines[stop : stop + 1]):
            self.fragments[low : high + 1] = self._split(first.span.start, end, self.fragments[low : high + 1])
        else:
            first.replace(start, stop, new)

    def _old_lines(self, start: int, stop: int) -> list[str]:
        """The fragments still have them."""
        spanned = (
            (each.lines, each.map.inner_line) for each in self.fragments[self._index(start) : self._index(stop - 1) + 1]
        )
        return [line for lines, inner in spanned for line in lines[max(inner(start), 0) : inner(stop)]]

    def _separators(self, lines: list[str]) -> list[int]:
        kind = self.kind
        return [n for n in lines_holding(lines, *kind.separator_words()) if kind.is_separator(lines[n])] if kind else []

    def _split(self, start: int, stop: int, old: list[Fragment]) -> list[Fragment]:
        """An old fragment whose text is the same keeps what was read of it."""
        if self.kind is None:
            return []
        if isinstance(self.kind, PassLog):
            return [*self.kind.fragments(self.lines, range(start, stop), self.lines_holding(*CLUES), self.context)]
        spare = {(*fragment.lines,): fragment for fragment in old if fragment.is_read}
        starts = [start, *(start + number for number in self._separators(self.lines[start:stop]) if number)]
        fragments = []
        for first, end in zip(starts, [*starts[1:], stop]):
            lines = self.lines[first:end]
            fragment = spare.pop((*lines,), None) if spare else None
            make = Fragment if self.kind.is_ir(lines[0]) else OtherText
            fragments.append(fragment or make(first, lines, self.context, Outside.NOTHING))
            fragments[-1].map.first_line = first
        return fragments

    def _index(self, line: int) -> int:
        return max(bisect_right(self.fragments, line, key=lambda fragment: fragment.map.first_line) - 1, 0)


def _whole(splices: list[Splice]) -> Splice:
    return reduce(Splice.joined, splices)


def _depth(lines: list[str]) -> int:
    text = "".join(line.partition("//")[0] for line in lines)
    return text.count("{") - text.count("}")
