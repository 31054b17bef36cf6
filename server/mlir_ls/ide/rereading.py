"""Reads a node's text again with the parser, for what the tree does not keep: where its types and attributes lie."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress

from ..base.positions import Position
from ..documents.document import Document
from ..documents.fragment import Fragment
from ..ir.attributes import LocationAttr
from ..ir.base import Type, Undecided
from ..ir.dialect_values import OpaqueValue
from ..syntax.parsing.locations import parse_location
from ..syntax.parsing.parser import Parser
from ..syntax.tokens import BANG, END, HASH
from ..syntax.tree.nodes import AliasNode, Node
from ..syntax.tree.parse_error import ParseError
from ..syntax.tree.templates import AliasTemplate
from .cursor import in_part


class PartSource:
    """What a parser needs. It sees every alias, also those further down."""

    def __init__(self, document: Document, part: Fragment) -> None:
        self._names = part.tree.root.names
        self.lines = part.tree.lines
        self.context = document.context
        self.types: dict[str, Type] = {}

    def alias(self, name: str) -> AliasTemplate | None:
        node = self._names.get(name)
        return node.template if isinstance(node, AliasNode) else None


def is_in_opaque_value(document: Document, node: Node, position: Position) -> bool:
    """Whether this place in the node's own text is inside a type or an attribute that is known only by its spelling."""
    part = document.fragment_at(position.line)
    here = in_part(part, position)
    for p in _tokens_before(PartSource(document, part), node, here):
        if p.kind in (HASH, BANG) and p.text.startswith("<", p.end):
            with suppress(ParseError, Undecided, RecursionError):
                value = p.type() if p.kind == BANG else p.attribute()
                if isinstance(value, OpaqueValue) and (p.line, p.start) > here:
                    return True
    return False


def trailing_location(document: Document, part: Fragment, node: Node) -> LocationAttr | None:
    """The `loc(…)` that ends an op, with its aliases expanded."""
    end = part.tree.position_of(node, node.template.end)
    for p in _tokens_before(PartSource(document, part), node, end):
        if p.accept("loc") and p.accept("("):
            with suppress(ParseError, Undecided, RecursionError):
                location = parse_location(p)
                if p.accept(")") and (p.line, p.start) >= end:
                    return location
    return None


def _tokens_before(source: PartSource, node: Node, stop: Position) -> Iterator[Parser]:
    """A parser at each token since the node's start or its last region. What the caller reads is read again."""
    starts = [body.position for body in node.bodies if body.position < stop]
    p = Parser(source, *max(starts, default=node.position))
    while p.kind != END and (p.line, p.start) < stop:
        token = p.snapshot()
        yield p
        if p.snapshot() != token:
            p.rewind(token)
        p.advance()
