"""A fault in a definition, with where it is and what may mend it."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass

from ...base.spelling import closest
from ..model.formats import KEYWORDS, NO_ELEMENT, Broken, Element, Extent, Literal, Variable

FORMAT = "assemblyFormat"


@dataclass(eq=False)
class Mistake(Exception):
    message: str
    field: str
    at: Extent | None = None
    """In the format."""
    part: str | None = None
    """The `$name` that it is about, which in a repetition is the last."""
    meant: str | None = None
    """What may take the place of the text at fault."""
    lacks: str | None = None
    """What the format needs in addition."""
    may_be_newer: bool = False


def in_format(message: str, element: Element) -> Mistake:
    return Mistake(message, FORMAT, element.at)


def unknown_variable(message: str, variable: Variable, names: Iterable[str]) -> Mistake:
    meant = closest(variable.name, [*names])
    return Mistake(message, FORMAT, variable.at, meant=meant and f"${meant}")


def unreadable(broken: Broken, text: str) -> Mistake:
    """A word that is no directive, nor nearly one, may be a later release's if arguments follow it."""
    start, end = broken.at
    is_word = broken.message == NO_ELEMENT and text[start : start + 1].isalpha()
    meant = closest(text[start:end].replace("_", "-"), KEYWORDS) if is_word else None
    is_new_directive = is_word and not meant and text[end : end + 1] in ("(", "<")
    has_separator = text[:end].endswith("oilist<")
    return Mistake(broken.message, FORMAT, broken.at, meant=meant, may_be_newer=is_new_directive or has_separator)


def check_literal(literal: Literal) -> None:
    text, bare = literal.text, "_:,=<>()[]{}?+-*"
    if text in ("->", "...", *bare) or (len(text) == 1 and text.isalpha()):
        return
    if len(text) == 1:
        reason = f"single character literal must be a letter or one of '{bare}'"
    elif not (text[0].isalpha() or text[0] == "_"):
        reason = "valid keyword starts with a letter or '_'"
    elif not all(each.isalnum() or each in "_$." for each in text):
        reason = "keywords should contain only alphanum, '_', '$', or '.' characters"
    else:
        return
    raise in_format(f"expected valid literal but got '{text}': {reason}", literal)
