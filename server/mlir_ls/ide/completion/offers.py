"""What completion offers, and which offers suit the word typed so far."""

from __future__ import annotations

import re
from collections.abc import Callable
from functools import lru_cache
from typing import Literal, NamedTuple

from ...ir.base import UNKNOWN, Type
from ..fuzzy import fuzzy_matcher

Kind = Literal[
    "dialect", "op", "value", "block", "symbol", "alias", "type", "attribute", "key", "case", "keyword", "punctuation"
]  # fmt: skip


class Offer(NamedTuple):
    label: str
    kind: Kind
    detail: str = ""
    documentation: str = ""
    """In Markdown."""
    snippet: str | None = None
    """What to insert instead of the label, in an editor that has tab stops."""
    lead: str = ""
    """Text to keep before the label: the word at the cursor, where this offer follows it."""


def text_of(type: Type) -> str:
    return "" if type is UNKNOWN else type.printed


@lru_cache(maxsize=16)
def matcher(word: str) -> Callable[[str], object]:
    """Whether a label suits the word. A number is no abbreviation."""
    return re.compile(re.escape(word)).match if word[:1].isdigit() else fuzzy_matcher(word)
