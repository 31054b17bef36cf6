"""The kinds of document. Each says where its fragments start, and what lies outside them."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass

from ..sema import Outside

CLUES = ("RUN:", " IR Dump ")
"""Only the lines that hold one of these decide a text's kind."""
_SECTION_MARKER = "// -----"
_is_section_start = re.compile(rf"[\s\ufeff]*{_SECTION_MARKER}\s*$").match
_is_banner = re.compile(r"[\s\ufeff]*// (?:-----//|\*\*\*) IR Dump ").match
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

    def outside(self, first_line: str) -> Outside:
        """What lies outside the fragment that starts so."""
        return Outside.NOTHING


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
    """Each dump is under a banner, and is of the op that a pass ran on, without the ops around that one."""

    def separator_words(self) -> tuple[str, ...]:
        return (*super().separator_words(), "// *** IR")

    def is_separator(self, line: str) -> bool:
        return super().is_separator(line) or bool(_is_banner(line))

    def outside(self, first_line: str) -> Outside:
        return Outside.UNSEEN_PARENT if _is_banner(first_line) else Outside.NOTHING


def kind_of(lines_with_clues: Iterable[str]) -> PlainIr:
    lines = list(lines_with_clues)
    if any(map(_is_banner, lines)):
        return PassLog()
    if commands := [line for line in lines if _is_run_line(line)]:
        return LitTest(
            tuple(sorted({"".join(found).strip() for line in commands for found in _find_markers(line)} - {""}))
        )
    return PlainIr()
