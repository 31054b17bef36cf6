"""What the commands print: diagnostics in each format, complaints and progress."""

from __future__ import annotations

import os
import re
import sys
import threading
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, TypeVar

from ..base.diagnostics import Diagnostic
from ..base.positions import Range

if TYPE_CHECKING:
    from ..analysis.matching.difference import Difference

T = TypeVar("T")
_EXCERPT_WIDTH = 200
_COLOURS = {"error": 31, "warning": 33, "hint": 36, "note": 34}


def as_json(path: str, diagnostic: Diagnostic) -> dict[str, object]:
    line, column = diagnostic.range.start
    where = {"path": path, "line": line + 1, "column": column + 1}
    return where | {"severity": diagnostic.severity, "code": diagnostic.code.value, "message": diagnostic.message}


def as_annotation(path: str, diagnostic: Diagnostic) -> str:
    """A workflow command of GitHub Actions. What would end a field or the command is escaped."""
    line, column = diagnostic.range.start
    file = re.sub(r"[%\r\n:,]", lambda match: f"%{ord(match[0]):02X}", path)
    message = printable(diagnostic.message).replace("%", "%25")
    level = "notice" if diagnostic.severity == "hint" else diagnostic.severity
    return f"::{level} file={file},line={line + 1},col={column + 1},title={diagnostic.code}::{message}\n"


def as_text(path: str, diagnostic: Diagnostic, lines: list[str], is_coloured: bool = False, first_line: int = 0) -> str:
    """`first_line` is where the lines start in their file."""

    def entry(where: Range, label: str, message: str) -> str:
        label = f"\x1b[1;{_COLOURS[label]}m{label}\x1b[0m" if is_coloured else label
        place = f"{printable(path)}:{first_line + where.start.line + 1}:{where.start.column + 1}"
        heading = f"{place}: {label}: {printable(message)}"
        return f"{heading}\n{_excerpt(lines[where.start.line], where)}" if lines else f"{heading}\n"

    main = entry(diagnostic.range, diagnostic.severity, f"{diagnostic.message} [{diagnostic.code}]")
    return main + "".join(entry(where, "note", message) for where, message in diagnostic.related)


def print_difference(difference: Difference, old: str, new: str) -> None:
    if difference.is_empty:
        return
    is_coloured = has_colours()
    print(f"--- {printable(old)}\n+++ {printable(new)}")
    for line in map(printable, difference.unified()):
        colour = {"-": 31, "+": 32, "@": 36}.get(line[0])
        print(f"\x1b[{colour}m{line}\x1b[0m" if colour and is_coloured else line)


def has_colours() -> bool:
    return sys.stdout.isatty() and not os.environ.get("NO_COLOR")


@contextmanager
def share_done(title: str) -> Iterator[Callable[[float], object]]:
    """On a terminal, a bar once it has taken a second."""
    if not sys.stderr.isatty():
        yield lambda _: None
        return
    from tqdm import tqdm

    with tqdm(total=1, desc=title, delay=1, leave=False, bar_format="{l_bar}{bar}| {remaining}") as bar:
        yield lambda share: bar.update(min(share, 1) - bar.n)


def complain(message: str) -> None:
    print(f"mlir-ls: {printable(message)}", file=sys.stderr)


def with_progress(results: Iterable[T], total: int, title: str) -> Iterator[T]:
    """On a terminal, once it has taken a second. The bar is out of the way while each result is printed."""
    if total < 2 or not sys.stderr.isatty():
        yield from results
        return
    from tqdm import tqdm

    with tqdm(total=total, desc=title, unit=" files", delay=1, leave=False) as bar:
        for result in results:
            bar.clear()
            yield result
            bar.update()
            if bar.format_dict["elapsed"] > 1:
                bar.refresh()


@contextmanager
def working(title: str) -> Iterator[None]:
    """On a terminal, names a step that has taken a second."""
    timer = threading.Timer(1, lambda: print(f"{title}...", end="", file=sys.stderr, flush=True))
    if not sys.stderr.isatty():
        yield
        return
    timer.start()
    try:
        yield
    finally:
        timer.cancel()
        timer.join()
        print("\r\x1b[K", end="", file=sys.stderr, flush=True)


def _excerpt(line: str, where: Range) -> str:
    """The line, or a long one's part around the range, with a caret under it."""
    start = where.start.column
    end = where.end.column if where.end.line == where.start.line else len(line)
    cut = max(start - _EXCERPT_WIDTH // 2, 0) if len(line) > _EXCERPT_WIDTH else 0
    shown = printable(line[cut : cut + _EXCERPT_WIDTH])
    margin = "".join(_blank(character) for character in shown[: start - cut])
    return f"{shown}\n{margin}^{'~' * (min(end - cut, len(shown)) - (start - cut) - 1)}\n"


def _blank(character: str) -> str:
    return "\t" if character == "\t" else " " * (1 + (unicodedata.east_asian_width(character) in "WF"))


def printable(text: str) -> str:
    """Control characters in a user's file must not reach the terminal."""
    if text.isprintable():
        return text
    return "".join(each if each.isprintable() or each == "\t" else "\ufffd" for each in text)
