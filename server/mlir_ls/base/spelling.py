"""Finding the name that a misspelt one was meant to be."""

from __future__ import annotations

import difflib
import re
import string
from collections.abc import Collection, Container, Iterable

_ALPHABET = string.ascii_letters + string.digits + "_"
_LONGEST_NAME = 64
_SHORTEST_PLAIN = 4
_MOST_SUGGESTED = 4
_NUMBERING = re.compile(r"\d+|_[A-Za-z]$")


def closest(word: str, candidates: Iterable[str]) -> str | None:
    """For short lists of candidates."""
    matches = difflib.get_close_matches(word[:_LONGEST_NAME], sorted(candidates), n=1, cutoff=0.7)
    return matches[0] if matches else None


def one_key_away(name: str) -> list[str]:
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


def typos_of(word: str) -> list[str]:
    """The same for a word with no sigil."""
    return [each[1:] for each in one_key_away(f" {word}")]


def is_typo_of(name: str, known: Container[str]) -> bool:
    return any(each in known for each in typos_of(name))


def lookalikes(word: str, candidates: Collection[str]) -> list[str]:
    """Those one key from it, or else those that it is the start of. Any that is merely similar means something else."""
    typos = {each for each in typos_of(word) if each in candidates}
    return sorted(typos or (each for each in candidates if word and each.startswith(word)))


def is_plain_typo(written: str, meant: str) -> bool:
    """Short names, and those of a series such as `arg1` or `in_a`, are one key apart on purpose."""
    written, meant = written.lstrip("%^@#!"), meant.lstrip("%^@#!")
    is_series = _NUMBERING.sub("", written) == _NUMBERING.sub("", meant)
    return max(len(written), len(meant)) >= _SHORTEST_PLAIN and not is_series and meant in typos_of(written)


def did_you_mean(*names: str | None) -> str:
    """A suffix for a message."""
    listed = " or ".join(f"'{name}'" for name in names if name)
    return f"; did you mean {listed}?" if listed and len(names) <= _MOST_SUGGESTED else ""
