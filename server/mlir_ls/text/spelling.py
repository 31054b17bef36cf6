"""Finding the name that a misspelt one was meant to be."""

from __future__ import annotations

import difflib
import string
from collections.abc import Container, Iterable

_ALPHABET = string.ascii_letters + string.digits + "_"
_LONGEST_NAME = 64


def closest(word: str, candidates: Iterable[str]) -> str | None:
    """For short lists of candidates."""
    matches = difflib.get_close_matches(word[:_LONGEST_NAME], sorted(candidates), n=1, cutoff=0.7)
    return matches[0] if matches else None


def one_slip_away(name: str) -> list[str]:
    """Names one key from this one, the likeliest first: looking these up costs the same in a scope of any size."""
    sigil, word = name[0], name[1:]
    if len(word) < 2 or len(word) > _LONGEST_NAME or word.isdigit():
        return []
    cuts = [(sigil + word[:i], word[i:]) for i in range(len(word), -1, -1)]
    return [
        *(head + tail[1:] for head, tail in cuts if tail),
        *(head + tail[1] + tail[0] + tail[2:] for head, tail in cuts if len(tail) > 1),
        *(head + letter + tail for head, tail in cuts for letter in _ALPHABET),
        *(head + letter + tail[1:] for head, tail in cuts if tail for letter in _ALPHABET),
    ]


def is_one_slip_from(name: str, known: Container[str]) -> bool:
    return any(each[1:] in known for each in one_slip_away(f" {name}"))


def did_you_mean(name: str | None) -> str:
    """A suffix for a message."""
    return f"; did you mean '{name}'?" if name else ""
