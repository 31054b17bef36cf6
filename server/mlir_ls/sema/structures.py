"""The places where a text spells a map or a set, or names an alias of one, and the operands that it is applied to."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from ..base.positions import Position, Range
from ..ir.affine import AffineStructure
from ..ir.dialect_values import OpaqueValue
from ..ir.types import INDEX
from ..syntax.tree.nodes import AliasNode, Node, OpNode
from ..syntax.tree.templates import Role
from .occurrences import Occurrence, occurrence_at, occurrences, text_between
from .semantics import Semantics
from .spelt import spelt_in

_OPERANDS_FOLLOW = r"\s*\((?:\s*\)\s*\[)?\s*"
_follows_alias = re.compile(_OPERANDS_FOLLOW).fullmatch
_follows_map = re.compile(rf"(?:[^>]|->|>=)*>{_OPERANDS_FOLLOW}").fullmatch


class Site(NamedTuple):
    sema: Semantics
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
            if not alias.template.aliases:
                return next(_spelt_out(self.sema, alias), None)
            earlier = self.sema.alias(next(iter(alias.template.aliases)))
            if earlier is None or not earlier.precedes(alias):
                return None
            site = site._replace(alias=earlier)
        return site


def site_at(sema: Semantics, position: Position) -> Site | None:
    found = occurrence_at(sema, position)
    if found and found.role in (Role.ALIAS_USE, Role.ALIAS_DEFINITION):
        alias = found.node if found.is_definition else sema.alias(found.name or "")
        if isinstance(alias, AliasNode) and isinstance(value := alias.template.value, AffineStructure):
            return Site(sema, found.node, found.range, value, alias)
        return None
    node = sema.node_at(position)
    sites = _spelt_out(sema, node) if node else ()
    return next((each for each in sites if each.range.start <= position < each.range.end), None)


def is_in_opaque_value(sema: Semantics, node: Node, position: Position) -> bool:
    """Whether this place in the node's own text is inside a type or an attribute that is known only by its spelling."""
    opaque = (each.range for each in spelt_in(sema, node) if isinstance(each.value, OpaqueValue))
    return any(start < position < end and "<" in sema.text_of(Range(start, position)) for start, end in opaque)


def applied_to(last: Occurrence, count: int) -> list[Occurrence]:
    """The operands of the map that ends in this alias or identifier, in any dialect; none unless it has that many."""
    everything = occurrences(last.sema, last.node)
    operands = [each for each in everything[everything.index(last) + 1 :][:count] if each.use]
    follows = _follows_map if last.identifier else _follows_alias
    is_applied = len(operands) == count and follows(text_between(last, operands[0]))
    if is_applied and all("".join(text_between(*pair).split()) in (",", ")[") for pair in pairwise(operands)):
        return operands
    return [each for each in everything if each.use] if _is_generic_application(last.node, count) else []


def _is_generic_application(node: Node, count: int) -> bool:
    """In generic form, an op that has one map and just an index for each of its inputs."""
    if not isinstance(node, OpNode) or not node.template.is_generic or not node.template.definition:
        return False
    maps = [value.inputs for value in node.template.attributes.values() if isinstance(value, AffineStructure)]
    return maps == [count] and [use.type is INDEX for use in node.template.operands] == [True] * count


def _spelt_out(sema: Semantics, node: Node) -> Iterator[Site]:
    if any("affine_" in text for lines in sema.own_lines(node) for text in sema.texts(lines)):
        for value, where, *_ in spelt_in(sema, node):
            if isinstance(value, AffineStructure) and sema.line(where.start.line)[where.start.column] != "#":
                yield Site(sema, node, where, value, None)
