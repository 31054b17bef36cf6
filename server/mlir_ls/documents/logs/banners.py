"""The line above each dump, and the prefix that a logger may have put on every line."""

from __future__ import annotations

import re
from functools import lru_cache
from typing import Literal, NamedTuple

CLUE = " IR Dump "
_match_banner = re.compile(
    r"""(?P<prefix>(?:(?!//|;\ \*\*\*).){0,200}?)(?://\ -----//|(?://\ )?\*\*\*)\ IR\ Dump\ (?P<when>After|Before)
    \ (?P<title>.*?)(?:\ \('(?P<op>[\w.$]+)'\ operation(?::\ (?P<symbol>@.*))?\))?\ ?(?://-----\ //|\*\*\*)\s*$""",
    re.X,
).match
_match_title = re.compile(
    r"""(?P<name>.+?)(?P<early>\ Failed)?
    (?::\ (?P<flag>[\w-]+)(?P<options>[{(].*[})])?|\ \((?P<old_flag>[\w-]*)\))?(?P<late>\ Failed)?$""",
    re.X,
).match
_match_logger = re.compile(
    r"(?:(?:\x1b\[[\d;]*m)*(?:\([^()%]{1,80}\)|\[[^\[\]%]{1,80}\]|[A-Z]?\d[\d:./T-]{5,}Z?)(?:\x1b\[[\d;]*m)*:? )+"
).match
_starts_like_ir = re.compile(r'module\b|[a-z]\w*\.\w+ [@a-z]|"\w+\.[\w.]+"\(|[#!]\w+ = ').match


class Banner(NamedTuple):
    when: Literal["after", "before"]
    name: str
    """The pass's, in C++."""
    flag: str
    """Old banners have none, and then it is the name."""
    is_failed: bool
    symbol: str
    """Only where the whole module is printed for a pass on one of its ops."""
    prefix: str


@lru_cache(maxsize=2048)
def banner_of(line: str) -> Banner | None:
    found = _match_banner(line.removeprefix("\ufeff")) if CLUE in line else None
    title = found and _match_title(found["title"])
    if not found or not title or " on " in title["name"]:  # As LLVM's own passes have it.
        return None
    flag = title["flag"] or title["old_flag"] or title["name"]
    when: Literal["after", "before"] = "after" if found["when"] == "After" else "before"
    return Banner(
        when, title["name"], flag, bool(title["early"] or title["late"]), found["symbol"] or "", found["prefix"]
    )


def logged_prefix(line: str) -> str:
    """Of a line that starts some IR. No IR starts with a bracket or a digit."""
    found = _match_logger(line)
    return found[0] if found and _starts_like_ir(line, found.end()) else ""


def without_prefix(lines: list[str], prefix: str) -> list[str]:
    """Its numbers may differ from line to line."""
    if not prefix.strip():
        return [line.removeprefix(prefix) for line in lines] if prefix else lines
    pattern = re.sub(r"(?:\\ )*\d+", r" *\\d+", re.escape(prefix.rstrip())) + " ?" * (prefix[-1] == " ")
    remove = re.compile(f"^{pattern}").sub
    return [remove("", line, 1) for line in lines]
