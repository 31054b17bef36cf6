"""The places where a text spells a map or a set, or names an alias of one."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Iterator
from itertools import accumulate
from typing import NamedTuple

from ..base.positions import Position, Range
from ..documents.document import Document
from ..documents.fragment import Fragment
from ..ir.affine import AffineStructure
from ..syntax.incremental.text_tree import TextTree
from ..syntax.tree.nodes import AliasNode, Node
from ..syntax.tree.problems import Place
from ..syntax.tree.templates import AliasTemplate, Role
from .cursor import in_part, mark_at, text_of
from .own_text import own_lines

_OPENER = r"affine_(?:map|set)\s*<"
# Strings and comments are matched only to be passed over.
_SPELT = re.compile(rf'"(?:\\.|[^"\\\n])*+"?|//.*|(?<![\w.#!@%^$])({_OPENER}(?:(?!{_OPENER})[^"{{}}])*?\)\s*>(?!\s*=))')


class Site(NamedTuple):
    part: Fragment
    node: Node
    range: Range
    structure: AffineStructure
    alias: AliasNode | None
    """None where it is spelt out."""

    @property
    def is_definition(self) -> bool:
        """Whether it is the name, or the whole value, in an alias's definition."""
        return isinstance(self.node, AliasNode) and self.node.template.value is self.structure

    def spelling(self) -> Site | None:
        """Where the map itself is written: here, or in the definition that its aliases lead to."""
        site = self
        while site.alias:
            alias = site.alias
            if not alias.template.aliases and (where := next(spelt_in(self.part, alias), None)):
                return Site(self.part, alias, where, self.structure, None)
            earlier = self.part.tree.root.names.get(next(iter(alias.template.aliases), ""))
            if not isinstance(earlier, AliasNode) or not earlier.precedes(alias):
                return None
            site = site._replace(alias=earlier)
        return site


def site_at(document: Document, position: Position) -> Site | None:
    part = document.fragment_at(position.line)
    node, mark = mark_at(part, in_part(part, position))
    if node is None:
        return None
    if mark and mark.role in (Role.ALIAS_USE, Role.ALIAS_DEFINITION):
        alias = node if mark.role is Role.ALIAS_DEFINITION else part.tree.root.names.get(mark.subject)
        if isinstance(alias, AliasNode) and isinstance(value := alias.template.value, AffineStructure):
            return Site(part, node, part.range_of(Place(node, mark.span)), value, alias)
        return None
    where = next((each for each in spelt_in(part, node) if each.start <= position < each.end), None)
    structure = _read(text_of(part, where), document) if where else None
    return Site(part, node, where, structure, None) if where and structure else None


def spelt_in(part: Fragment, node: Node) -> Iterator[Range]:
    """The maps and sets in a node's own text."""
    for lines in own_lines(node):
        rows = part.tree.lines[lines.start : lines.stop]
        if "affine_" not in (text := "\n".join(rows)):
            continue
        starts = list(accumulate((len(row) + 1 for row in rows), initial=0))
        for found in _SPELT.finditer(text):
            if found[1]:
                where = Range(*(_position(starts, offset, part.first_line + lines.start) for offset in found.span()))
                if where.start >= (part.first_line + node.line, node.column):
                    yield where


def _position(line_starts: list[int], offset: int, first_line: int) -> Position:
    row = bisect_right(line_starts, offset) - 1
    return Position(first_line + row, offset - line_starts[row])


def _read(text: str, document: Document) -> AffineStructure | None:
    tree = TextTree(f"#it = {text}".split("\n"), document.context)
    template = tree.read().added[0].template
    return (
        template.value if isinstance(template, AliasTemplate) and isinstance(template.value, AffineStructure) else None
    )
