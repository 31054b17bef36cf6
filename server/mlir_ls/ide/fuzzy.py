"""Matching as editors do it."""

from __future__ import annotations

import re
from collections.abc import Callable

LONGEST_WORD = 200
"""A longer one is data, such as a constant's digits, and no abbreviation."""


def fuzzy_matcher(word: str) -> Callable[[str], object]:
    """Whether a name has the word's characters in order, in any case."""
    if len(word) > LONGEST_WORD:
        return lambda name: word in name
    return re.compile("".join(f"[^{each}]*+{each}" for each in map(re.escape, word)), re.I).match
