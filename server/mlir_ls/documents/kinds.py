"""The kinds of document. Each says where its fragments start."""

from __future__ import annotations

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice

from ..base.file_types import MLIR_SUFFIXES
from ..ods.context import Context
from ..sema.lexical import code_end
from . import run_lines
from .fragment import Fragment
from .logs.banners import CLUE, banner_of, logged_prefix
from .logs.dump_text import UNNAMED, DumpText
from .logs.fragments import DumpFragment
from .run_lines import DEFAULT_MARKER, Script

PASS_CLUES = ("pipeline:", "apply_registered_pass", "ops{")
"""Where passes, or ops to match, are named outside `RUN:` lines."""
CLUES = (*run_lines.CLUES, CLUE, UNNAMED)
"""Only the lines that hold one of these decide a text's kind."""
FILE_MARKER = "//--- "
"""That of `split-file`."""
_is_section_start = re.compile(rf"[\s\ufeff]*{DEFAULT_MARKER}\s*$").match


@dataclass(frozen=True)
class PlainIr:
    """Whole modules, in sections that `// -----` separates."""

    def separator_words(self) -> tuple[str, ...]:
        """Each separator holds one of these, which are far quicker to find."""
        return (DEFAULT_MARKER,)

    def is_separator(self, line: str) -> bool:
        """Whether a fragment starts at this line."""
        return bool(_is_section_start(line))

    def is_ir(self, first_line: str) -> bool:
        """Of a fragment."""
        return True


@dataclass(frozen=True)
class LitTest(PlainIr):
    """It is split only where its `RUN:` lines say."""

    markers: tuple[str, ...]
    is_split_into_files: bool

    def separator_words(self) -> tuple[str, ...]:
        return (*self.markers, *[FILE_MARKER] * self.is_split_into_files)

    def is_separator(self, line: str) -> bool:
        is_file = self.is_split_into_files and line.startswith(FILE_MARKER)
        return is_file or line.strip().removeprefix("\ufeff") in self.markers

    def is_ir(self, first_line: str) -> bool:
        return not first_line.startswith(FILE_MARKER) or first_line.rstrip().endswith(MLIR_SUFFIXES)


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
    if (script := script_of(lines, clues)).pipelines:
        return LitTest(script.markers, script.is_split_into_files)
    prefix = logged_prefix(lines[0])
    is_printed = banners or prefix or any(UNNAMED in lines[n][: code_end(lines[n])] for n in clues)
    return PassLog(True, prefix) if is_printed else PlainIr()


def script_of(lines: list[str], clues: list[int]) -> Script:
    return _script(tuple((number, lines[number]) for number in clues if CLUE not in lines[number]))


_script = lru_cache(maxsize=8)(Script)
