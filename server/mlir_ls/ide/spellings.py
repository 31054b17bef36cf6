"""Finds a name in the text itself, so that rename also meets the places that the parser passed over."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from ..base.positions import Position, Range
from ..documents.fragment import Fragment
from ..syntax.tokens import BANG, HASH, STRING, SYMBOL, VALUE, match_token, string_value, symbol_value
from ..syntax.tree.nodes import Node
from ..syntax.tree.templates import Mark, Role
from .cursor import Entity, entity_of, mark_at


class Spelling(NamedTuple):
    range: Range
    """In the document."""
    node: Node | None
    mark: Mark | None
    """None in text whose syntax is unknown."""

    @property
    def entity(self) -> Entity | None:
        return entity_of(self.node, self.mark) if self.node and self.mark else None

    @property
    def line_number(self) -> int:
        return self.range.start.line + 1


def spellings(part: Fragment, name: str, first: int = 0, last: int | None = None) -> list[Spelling]:
    """The tokens on these lines of the part that spell a name, which has its sigil. Comments do not count."""
    # A quoted symbol may be spelt with escapes.
    pattern = rf"{re.escape(name[1:])}(?!\w)|\\" if name[0] == "@" else re.escape(name) + _end_of(name)
    may_hold = re.compile(pattern, re.A).search
    found = []
    for line, text in enumerate(part.tree.lines[first : None if last is None else last + 1], first):
        for start, end in _columns(text, name) if may_hold(text) else ():
            node, mark = mark_at(part, Position(line, start))
            if mark and node and part.tree.position_of(node, mark.span[0]) != (line, start):
                mark = None
            if text[start] != '"' or (mark and mark.role is Role.SYMBOL_DEFINITION):
                row = part.first_line + line
                found.append(Spelling(Range(Position(row, start), Position(row, end)), node, mark))
    return found


def name_of(token: str) -> str:
    """A symbol may be spelt `@f`, `@"f"` or, as a `sym_name`, `"f"`."""
    return f"@{string_value(token)}" if token[0] == '"' else f"@{symbol_value(token)}" if token[0] == "@" else token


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
