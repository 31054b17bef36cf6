"""Where a node spells each of its types and attributes.

They are found when asked for, by the parser. Kept in the tree, they would keep a type from being parsed only once.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import islice, pairwise
from typing import NamedTuple, TypeVar

from ..base.positions import Position, Range
from ..ir.attributes import LocationAttr, TypeAttr
from ..ir.base import UNKNOWN, Attribute, Type, Undecided
from ..ir.dialect_values import OpaqueValue
from ..ir.types import FunctionType
from ..syntax.parsing.attributes import attribute_keywords
from ..syntax.parsing.parser import Parser
from ..syntax.tokens import BANG, END, HASH
from ..syntax.tree.nodes import Node
from ..syntax.tree.parse_error import ParseError
from ..syntax.tree.spans import COLUMN_MASK, ROW_SHIFT
from ..syntax.tree.templates import AliasTemplate
from .semantics import Semantics

T = TypeVar("T", bound=Type | Attribute | None)
_MOST_TOKENS = 50_000
_LITERALS = ("dense", "sparse", "array")
_ATTRIBUTE_STARTS = {*attribute_keywords(), "{"} - {"["}


class Spelt(NamedTuple):
    value: Type | Attribute
    """For an alias, what it stands for."""
    range: Range
    is_nested: bool
    """In an attribute, or in a type that is no function's."""


def spelt_in(sema: Semantics, node: Node) -> Iterator[Spelt]:
    """In order, each before those inside it. It needs no syntax for the op, which may be broken or unknown."""
    with suppress(RecursionError):
        for where in sema.own_text(node):
            for each in _scan(sema, where, is_in_opaque=False):
                yield each
                if isinstance(each.value, OpaqueValue):
                    yield from _scan(sema, each.range, is_in_opaque=True)


def trailing_location(sema: Semantics, node: Node) -> LocationAttr | None:
    """The `loc(…)` that ends an op, with its aliases expanded."""
    end = sema.own_text(node)[-1].end
    last = next((each.value for each in spelt_in(sema, node) if each.range.end == end), None)
    return last if isinstance(last, LocationAttr) and sema.line(end.line)[end.column - 1] == ")" else None


def type_from(sema: Semantics, text: str) -> Type | None:
    """As it would be read in the fragment, with its aliases."""
    source = _Source(sema)
    source.lines = text.split("\n")
    with suppress(ParseError, Undecided, RecursionError):
        return Parser(source, 0, 0).type()
    return None


def spells_type(sema: Semantics, node: Node) -> Callable[[Type], bool]:
    """Tells whether the node's text has a type whole, or without its mnemonic."""
    whole = [each for each in spelt_in(sema, node) if not each.is_nested]
    edges = sorted(edge for where in [*sema.own_text(node), *(each.range for each in whole)] for edge in where)
    gaps = (Range(*pair) for pair in pairwise(edges))
    rest = [
        "".join(sema.text_of(gap).split())
        for gap in gaps
        if any(own.start <= gap.start < own.end for own in sema.own_text(node))
        and not any(each.range.start <= gap.start < each.range.end for each in whole)
    ]

    def spells(type: Type) -> bool:
        _, bracket, body = str(type).replace(" ", "").partition("<")
        return any(each.value is type for each in whole) or any(bracket and f"<{body}" in text for text in rest)

    return spells


def _scan(sema: Semantics, where: Range, is_in_opaque: bool) -> Iterator[Spelt]:
    start, end = map(sema.map.inner, where)
    if start >= end:
        return
    p = _Recorder(_Source(sema), *start)
    for _ in range(_MOST_TOKENS):
        if p.kind == END or (p.line, p.start) >= end:
            return
        token, p.found = p.snapshot(), {}
        if not (is_in_opaque and p.kind in (HASH, BANG)) and p.read_one() and p.last_end <= end:
            for (first, last), (value, is_nested) in sorted(p.found.items(), key=_outermost_first):
                yield Spelt(value, Range(*map(sema.map.outer, (first, last))), is_nested or is_in_opaque)
        else:
            p.rewind(token)
            p.advance()


def _outermost_first(entry: tuple[Range, object]) -> tuple[Position, int, int]:
    start, end = entry[0]
    return start, -end.line, -end.column


class _Source:
    """It sees every alias, also those further down."""

    def __init__(self, sema: Semantics) -> None:
        self._sema = sema
        self.lines = sema.tree.lines
        self.context = sema.context
        self.types: dict[str, Type] = {}

    def alias(self, name: str) -> AliasTemplate | None:
        return node.template if (node := self._sema.alias(name)) else None


class _Recorder(Parser):
    found: dict[Range, tuple[Type | Attribute, bool]]

    @property
    def last_end(self) -> Position:
        return Position(self.origin + (self.previous_end >> ROW_SHIFT), self.previous_end & COLUMN_MASK)

    def read_one(self) -> bool:
        with suppress(ParseError, Undecided):
            if self.at_type():
                return bool(self.type())
            return (self.kind == HASH or self.token in _ATTRIBUTE_STARTS) and bool(self.attribute())
        return False

    def type(self) -> Type:
        return self._recorded(super().type)

    def attribute(self, type: Type | None = None) -> Attribute:
        return self.optional_attribute(type) or super().attribute(type)

    def optional_attribute(self, type: Type | None = None) -> Attribute | None:
        parse = super().optional_attribute
        return self._recorded(lambda: self._skipped_literal() or parse(type))

    def remembered(self, end: int | None, parse: Callable[[], Type]) -> Type:
        return parse()

    def _skipped_literal(self) -> Attribute | None:
        """It may have millions of numbers."""
        if self.token not in _LITERALS or not (end := self.text.find(">", self.end) + 1):
            return None
        self.jump(self.line, end)
        return TypeAttr(self.type() if self.accept(":") else UNKNOWN)

    def _recorded(self, parse: Callable[[], T]) -> T:
        start, before = Position(self.line, self.start), len(self.found)
        if (value := parse()) is not None:
            if not isinstance(value, FunctionType):
                for where in [*islice(reversed(self.found), len(self.found) - before)]:
                    self.found[where] = self.found[where][0], True
            self.found.setdefault(Range(start, self.last_end), (value, False))
        return value
