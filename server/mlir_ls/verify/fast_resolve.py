"""A quick walk over a whole tree that clears the names of most nodes, so that those need no closer look."""

from __future__ import annotations

from collections.abc import Callable, Set

from ..ir.base import Type
from ..sema.dominance import dominators_of
from ..syntax.tree.nodes import AliasNode, BlockNode, Node, RegionNode
from .names import may_be_location

Visible = dict[str, Type]
"""Values that are sure to dominate the place that the walk has reached, in the order of their definitions."""


def resolve_quickly(root: RegionNode, check: Callable[[Node, bool], None]) -> None:
    """Calls `check` for each node that may have a fault, and says whether its names at least are plainly right.

    They are if each use is of a visible value of its type or of a location, and no name is defined twice.
    """
    locations = {name for name, node in root.names.items() if type(node) is AliasNode and may_be_location(node)}

    def walk(region: RegionNode, visible: Visible, around: list[Set[str]], clashes: Set[str]) -> bool:
        """Whether the names of the arguments that its op gives it are plainly right."""
        own = region.names.keys()
        for outer in around:
            if not own.isdisjoint(outer):
                clashes = clashes | (own & outer)
        if region.repeated:
            clashes = clashes | {name for name, _ in region.repeated}
        around.append(own)
        outer_count, type_of = len(visible), visible.get
        _define(visible, region.entry, clashes)
        blocks: list[tuple[BlockNode, int]] = []
        for node in region.items:
            template, names = node.template, node.names
            is_plain = not clashes or clashes.isdisjoint(names)
            for slot, wanted in template.uses:
                if type_of(names[slot]) is not wanted:
                    is_plain = False
            if template.locations and not locations.issuperset([names[mark.subject] for mark in template.locations]):
                is_plain = False
            if template.is_settled and is_plain:
                if template.sole_type is not None:
                    visible[names[0]] = template.sole_type
                    continue
            else:
                for body in node.bodies:
                    is_plain &= walk(body, {} if body.form.is_isolated else visible, around, clashes)
                check(node, is_plain)
                if type(node) is BlockNode and len(region.labels) > 1:
                    _enter(node, blocks, visible)
            if template.defines:
                _define(visible, node, clashes)
        while len(visible) > outer_count and not region.form.is_isolated:
            visible.popitem()
        around.pop()
        return not clashes or clashes.isdisjoint(region.entry.names)

    walk(root, {}, [], frozenset())


def _define(visible: Visible, node: Node, clashes: Set[str]) -> None:
    for name, types in zip(node.names, node.template.defines):
        if types and name not in clashes:
            visible[name] = types[0]


def _enter(block: BlockNode, blocks: list[tuple[BlockNode, int]], visible: Visible) -> None:
    """Hides the values of the blocks above that do not dominate this one. Each is kept with the count before it."""
    dominates = dominators_of(block.region).dominates
    while blocks and not dominates(blocks[-1][0], block):
        _, count = blocks.pop()
        while len(visible) > count:
            visible.popitem()
    blocks.append((block, len(visible)))
