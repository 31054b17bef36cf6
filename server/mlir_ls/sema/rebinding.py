"""Which of the nodes that an edit has left in place may now mean something else."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from ..syntax.incremental.grafting import Change
from ..syntax.tree.nodes import Node, RegionNode
from ..syntax.tree.pages import Pages
from .dominance import blocks_with_new_dominators

_SMALL_REGION = 30
"""In lines. Walking it costs less than searching its page."""


def rebound_by(pages: Pages, change: Change) -> set[Node]:
    rebound = set(change.disturbed)
    for region, names in change.names.items():
        rebound.update(_naming(pages, region, names))
    for region in change.rewired:
        rebound.update(_in_blocks(region, blocks_with_new_dominators(region)))
    for region in change.transplanted:
        rebound.update(region.walk())
    return rebound


def _naming(pages: Pages, region: RegionNode, names: set[str]) -> Iterator[Node]:
    """Those with one of these among their own names. Symbols are found by reads, and other aliases by templates."""
    if region.depth and region.height < _SMALL_REGION:
        nodes = region.owner.walk()
    else:
        nodes = pages.mentioning({name for name in names if name[0] in "%^#!"}, *region.extent)
    return (node for node in nodes if not names.isdisjoint(node.names))


def _in_blocks(region: RegionNode, labels: set[str] | None) -> Iterable[Node]:
    if labels is None:
        return region.walk()
    items = [item for item in region.items if item.block.label in labels] if labels else []
    return items + [node for item in items for body in item.bodies for node in body.walk()]
