"""LLVM's POSIX regular expressions, run by Python's matcher only where its backtracking is sure to end soon."""

from __future__ import annotations

import re
import warnings
from functools import lru_cache

from ..ir.base import Undecided

_MOST_STEPS = 100_000_000
_CLASSES = {
    "[:alnum:]": "0-9A-Za-z",
    "[:alpha:]": "A-Za-z",
    "[:blank:]": r" \t",
    "[:cntrl:]": r"\x00-\x1f\x7f",
    "[:digit:]": "0-9",
    "[:graph:]": "!-~",
    "[:lower:]": "a-z",
    "[:print:]": " -~",
    "[:punct:]": r"!-/:-@\[-`{-~",
    "[:space:]": r"\s",
    "[:upper:]": "A-Z",
    "[:xdigit:]": "0-9A-Fa-f",
}
_find_tokens = re.compile(r"\\.|\[\^?\]?(?:\\.|[^]\\])*+\]|\(\?:?|\{[\d,]+\}|.", re.S).findall


def search(pattern: str, text: str) -> bool:
    """Raises `re.error` for an invalid pattern, and `Undecided` where the answer might take too long."""
    compiled = _compiled(pattern)
    starts = len(text) + 1
    if starts * len(pattern) * _ways(compiled.pattern, len(text)) > _MOST_STEPS:
        raise Undecided
    return compiled.search(text) is not None


@lru_cache(maxsize=1024)
def _compiled(pattern: str) -> re.Pattern[str]:
    translated = re.sub(r"\[:\w+:\]", lambda name: _CLASSES.get(name[0], name[0]), pattern)
    try:
        with warnings.catch_warnings(action="ignore"):
            return re.compile(translated, re.S)
    except OverflowError as error:
        raise re.error(str(error)) from None


def _ways(pattern: str, length: int) -> int:
    """No fewer than the ways in which a valid pattern can be tried at one place in a text so long."""
    outer: list[tuple[int, int]] = []
    # Those of the group's earlier alternatives, of this one before its last item, and of that item.
    earlier, before, last = 0, 1, 1
    for token in _find_tokens(pattern):
        if token == "(?":  # Python's flags and assertions change what the other tokens mean.
            raise Undecided
        if token in ("(", "(?:"):
            outer.append((earlier, before * last))
            earlier, before, last = 0, 1, 1
        elif token == ")":
            last = earlier + before * last
            earlier, before = outer.pop()
        elif token == "|":
            earlier, before, last = earlier + before * last, 1, 1
        elif most := _most_repeats(token, length):
            last = (most + 1) * last ** min(most, _MOST_STEPS.bit_length())
        else:
            before, last = before * last, 1
        if before * last > _MOST_STEPS:
            raise Undecided
    return earlier + before * last


def _most_repeats(token: str, length: int) -> int:
    """0 if it is no repetition."""
    if bounds := re.fullmatch(r"\{(\d*)(,?)(\d*)\}", token):
        least, comma, most = bounds.groups()
        return max(int(most or least or 0) + length * bool(comma and not most), 1)
    return {"?": 1, "*": length + 1, "+": length + 1}.get(token, 0)
