"""The kinds of document. Each says where its fragments start."""

from __future__ import annotations

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from ..ods.context import Context
from ..sema.lexical import code_end
from .fragment import Fragment
from .logs.banners import CLUE, banner_of, logged_prefix
from .logs.dump_text import UNNAMED, DumpText
from .logs.fragments import DumpFragment

CLUES = ("RUN:", CLUE, UNNAMED)
"""Only the lines that hold one of these decide a text's kind."""
_SECTION_MARKER = "// -----"
_is_section_start = re.compile(rf"[\s\ufeff]*{_SECTION_MARKER}\s*$").match
_is_run_line = re.compile(r"[\s\ufeff]*//.*\bRUN:").match
_find_markers = re.compile(r"""-split-input-file=(?:"([^"]+)"|'([^']+)'|([^\s"'|]+))""").findall


@dataclass(frozen=True)
class PlainIr:
    """Whole modules, in sections that `// -----` separates."""

    def separator_words(self) -> tuple[str, ...]:
        """Each separator holds one of these, which are far quicker to find."""
        return (_SECTION_MARKER,)

    def is_separator(self, line: str) -> bool:
        """Whether a fragment starts at this line."""
        return bool(_is_section_start(line))


@dataclass(frozen=True)
class LitTest(PlainIr):
    """Its `RUN:` lines may name other separators."""

    markers: tuple[str, ...]

    def separator_words(self) -> tuple[str, ...]:
        return (*super().separator_words(), *self.markers)

    def is_separator(self, line: str) -> bool:
        return super().is_separator(line) or line.strip() in self.markers


@dataclass(frozen=True)
class PassLog(PlainIr):
    """What a compiler printed. Each dump is under a banner, and is of one op, without the ops around that one."""

    is_one_dump: bool
    prefix: str = ""
    """What a logger has put on the lines that no banner leads."""

    def fragments(self, lines: list[str], span: range, clues: list[int], context: Context) -> Iterator[Fragment]:
        within = clues[bisect_right(clues, span.start) : bisect_left(clues, span.stop)]
        starts = [span.start, *(number for number in within if banner_of(lines[number]))]
        last = banner_of(lines[starts[-1]])
        if last and span.stop == len(lines) and not self.is_one_dump:
            output = DumpText(lines[starts[-1] :], last.prefix).following_ir
            starts += [starts[-1] + output] if output else []
        for first, stop in zip(starts, [*starts[1:], span.stop]):
            yield DumpFragment(
                first, lines[first:stop], context, last.prefix if last else self.prefix, self.is_one_dump
            )


def kind_of(lines: list[str], clues: list[int]) -> PlainIr:
    banners = len([*islice(filter(None, (banner_of(lines[number]) for number in clues)), 2)])
    if banners > 1:
        return PassLog(is_one_dump=False)
    if commands := [lines[number] for number in clues if _is_run_line(lines[number])]:
        return LitTest(
            tuple(sorted({"".join(found).strip() for line in commands for found in _find_markers(line)} - {""}))
        )
    prefix = logged_prefix(lines[0])
    is_printed = banners or prefix or any(UNNAMED in lines[n][: code_end(lines[n])] for n in clues)
    return PassLog(True, prefix) if is_printed else PlainIr()
