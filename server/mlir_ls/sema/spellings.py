"""Finds a name in the text itself, so that rename also meets the places that the parser passed over."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from ..base.positions import Position, Range
from ..syntax.tokens import BANG, HASH, STRING, SYMBOL, VALUE, match_token
from ..syntax.tree.nodes import Node
from ..syntax.tree.templates import Role
from .entities import Entity
from .lexical import name_of
from .occurrences import Occurrence, occurrence_at
from .semantics import Semantics


class Spelling(NamedTuple):
    range: Range
    node: Node | None
    occurrence: Occurrence | None
    """None in text whose syntax is unknown."""

    @property
    def entity(self) -> Entity | None:
        return self.occurrence.entity if self.occurrence else None

    @property
    def line_number(self) -> int:
        return self.range.start.line + 1


def spellings(sema: Semantics, name: str, lines: range | None = None) -> list[Spelling]:
    """The tokens that spell a name, which has its sigil. Comments do not count."""
    # A quoted symbol may be spelt with escapes.
    pattern = rf"{re.escape(name[1:])}(?!\w)|\\" if name[0] == "@" else re.escape(name) + _end_of(name)
    may_hold, lines = re.compile(pattern, re.A).search, lines or sema.lines
    found = []
    for line, text in zip(lines, sema.texts(lines)):
        for start, end in _columns(text, name) if may_hold(text) else ():
            where = Range(Position(line, start), Position(line, end))
            named = occurrence_at(sema, where.start)
            if named and named.range.start != where.start:
                named = None
            if text[start] != '"' or (named and named.role is Role.SYMBOL_DEFINITION):
                found.append(Spelling(where, named.node if named else sema.node_at(where.start), named))
    return found


def _end_of(name: str) -> str:
    return r"(?!\d)" if name[1:].isdigit() else r"(?!\w)"


def _columns(text: str, name: str) -> Iterator[tuple[int, int]]:
    end, previous = 0, None
    while match := match_token(text, end):
        kind = match.lastindex or 0
        token, (start, end) = match[kind], match.span(kind)
        is_result_number = kind == HASH and previous == VALUE and token[1:].isdigit()
        is_dialect_value = kind in (HASH, BANG) and text.startswith("<", end)
        if (name_of(token) if kind in (STRING, SYMBOL) else token) == name and not is_result_number | is_dialect_value:
            yield start, end
        previous = kind
