"""A small text that stands for a big one around a few of its lines."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from ..syntax.tree.nodes import Node, OpNode, RegionNode, resolve
from .entities import find_symbol, regions_around
from .semantics import Semantics

_MOST_BLOCKS = 2000


def excerpt(sema: Semantics, lines: Iterable[range], more_names: Iterable[str] = ()) -> list[int]:
    """The numbers of these lines, and of those that give their ops a meaning.

    That is: what defines their names, and the ops, labels and terminators around all that. `more_names` are sought
    from each of their blocks. The other ops that come along may well lack their own operands.
    """
    wanted = [node for run in lines for node in sema.nodes_on(run)]
    names = [(node, name) for node in wanted for name in {*node.names, *node.template.mentions}]
    names += [(node, name) for name in more_names for node in {each.block: each for each in wanted}.values()]
    kept: set[Node] = set()
    entered: set[RegionNode] = set()
    waiting = [*wanted, *filter(None, (_definer(*each) for each in names))]
    while waiting:
        if (node := waiting.pop()) not in kept:
            kept.add(node)
            waiting += filter(None, map(sema.alias, node.template.aliases))
            for region in {*regions_around(node)} - entered:
                entered.add(region)
                waiting += _frame(region)
    return sorted({line for node in kept for run in sema.own_lines(node) for line in run})


def _definer(node: Node, name: str) -> Node | None:
    if name[0] == "@":
        return symbol.definer if (symbol := find_symbol(node, (name[1:],))) else None
    definer, _ = resolve(node, name)
    return definer.block.region.owner if definer and definer is definer.block.region.entry else definer


def _frame(region: RegionNode) -> Iterator[Node]:
    if region.depth:
        yield region.owner
        for sibling in region.owner.bodies:
            blocks = sibling.blocks[:_MOST_BLOCKS]
            # A label comes with its first op, which may have to be a landing pad.
            yield from (item for block in blocks if not block.is_entry for item in block.first_items(2))
            yield from (block.last for block in blocks if isinstance(block.last, OpNode))
