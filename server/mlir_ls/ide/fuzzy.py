"""Matching as editors do it."""

from __future__ import annotations

import re
from collections.abc import Callable


def fuzzy_matcher(word: str) -> Callable[[str], object]:
    """Whether a name has the word's characters in order, in any case."""
    return re.compile("".join(f"[^{each}]*+{each}" for each in map(re.escape, word)), re.I).match
