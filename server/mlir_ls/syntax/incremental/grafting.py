"""Puts newly read items into the tree in place of old ones, and records what that changed."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import dataclass, field
from functools import cached_property

from ...base.jobs import give_way
from ..tree.nodes import GONE, NEW, Anchor, BlockNode, Node, OpNode, RegionNode
from ..tree.pages import Pages
from ..tree.templates import OpTemplate, RegionTemplate, Template

_FEW_NAMES = 32


class _ManyNames(tuple[str, ...]):
    """Each use of a function's argument looks it up, and a function may have thousands."""

    def __init__(self, names: list[str]) -> None:
        self._positions = {name: position for position, name in reversed(list(enumerate(names)))}

    def index(self, name: str) -> int:  # type: ignore[override]
        return self._positions[name]


@dataclass
class Change:
    added: list[Node] = field(default_factory=list)
    removed: list[Node] = field(default_factory=list)
    disturbed: list[Node] = field(default_factory=list)
    """Nodes that stay, but whose templates or neighbours changed."""
    names: dict[RegionNode, set[str]] = field(default_factory=lambda: defaultdict(set))
    """For each region that stays, the names whose definitions came or went."""
    edited: set[RegionNode] = field(default_factory=set)
    """Regions whose items changed."""
    rewired: set[RegionNode] = field(default_factory=set)
    """Regions whose branches changed."""
    transplanted: set[RegionNode] = field(default_factory=set)
    """Regions in which any node may be affected."""
    rebound: set[Node] = field(default_factory=set)
    """Nodes that stay, but whose names may now mean others. `sema` fills it in."""
    is_first: bool = False
    """It is the first reading, and adds all."""

    @property
    def symbols(self) -> set[str]:
        """Those whose definitions came or went."""
        templates = (node.template for node in self.added + self.removed)
        return {each.symbol.lstrip("?") for each in templates if type(each) is OpTemplate and each.symbol}

    @cached_property
    def new_templates(self) -> set[Template]:
        """Those of the added nodes, which are far fewer. It is for a change that is complete."""
        return {node.template for node in self.added}


def graft(pages: Pages, change: Change, region: RegionNode, start: int, stop: int, new: list[Node]) -> None:
    """Replace the region's items from `start` to `stop`."""
    items, old = region.items, region.items[start:stop]
    block = items[start - 1].block if start else region.entry
    old_labels = [item for item in old if isinstance(item, BlockNode)]
    old_flow, old_lasts = _flow([block, *old_labels]), [each.last for each in (block, *old_labels)]
    old_first_label, names = _first_label(region), change.names[region]
    for item in old:
        for name in item.bindings():
            region.unbind(name, item)
            names.add(name)

    items[start:stop] = new
    block.last = _last_op_before(items, start)
    anchors: list[Anchor] = []
    labels = _adopt(change, anchors, region, block, new)
    _adopt_rest(items, start + len(new), labels[-1] if labels else block, old_lasts[-1])
    if labels or old_labels:
        first = 0 if block is region.entry else region.labels.index(block) + 1
        region.labels = (*region.labels[:first], *labels, *region.labels[first + len(old_labels) :])

    gone: list[Anchor] = []
    _discard(change, gone, old)
    pages.remove(gone)
    pages.place(anchors)

    names.update(name for item in new for name in item.bindings())
    change.edited.add(region)
    flow = _flow([block, *labels])
    if flow != old_flow:
        change.rewired.add(region)
    if _first_label(region) != old_first_label:
        change.rewired.add(region)
        change.transplanted.add(region)
    elif [label for label, _ in flow] != [label for label, _ in old_flow]:
        moved = [item for each in (block, *labels) for item in each.items]
        change.disturbed += [node for item in moved for node in item.walk()]
        names.update(name for item in moved for name in item.bindings())
    lasts = [each.last for each in (block, *labels)]
    if labels or old_labels or lasts != old_lasts:
        neighbours = [*region.labels[:1], *region.labels[-1:], block, *lasts, *old_lasts]
        change.disturbed += [node for node in neighbours if node and node is not region.entry]
        if region.depth and (block is region.entry or block is region.first_block or len(flow) != len(old_flow)):
            change.disturbed.append(region.owner)


def can_replace(new: Node, old: Node) -> bool:
    """Whether both are plain ops of shared templates, which take the same room in the tree and in its indices."""

    def room(node: Node) -> object:
        template = node.template
        if (
            not isinstance(template, OpTemplate)
            or not template.rows
            or template.bodies
            or template.successors
            or template.declarations
        ):
            return node
        return template.name, len(template.rows), node.bindings(), template.symbol, template.mentions

    return room(new) == room(old)


def swap_template(change: Change, node: Node, template: Template) -> None:
    """Give the node a template that `can_replace` its own."""
    block, region = node.block, node.block.region
    node.template = template
    change.disturbed.append(node)
    change.names[region].update(node.bindings())
    change.edited.add(region)
    if node is block.last:
        change.disturbed += [block] * (not block.is_entry) + [region.owner] * (region.depth > 0)


def _first_label(region: RegionNode) -> str:
    first = region.first_block
    return first.label if first else ""


def _flow(blocks: list[BlockNode]) -> list[tuple[str, list[str]]]:
    return [(block.label, block.last.successor_names if block.last else []) for block in blocks]


def _last_op_before(items: list[Node], stop: int) -> OpNode | None:
    for index in range(stop - 1, -1, -1):
        item = items[index]
        if isinstance(item, OpNode | BlockNode):
            return item if isinstance(item, OpNode) else None
    return None


def _adopt(
    change: Change, anchors: list[Anchor], region: RegionNode, block: BlockNode, items: list[Node]
) -> list[BlockNode]:
    """Give new items their blocks, bind their names, and do the same in their regions. Returns the labels."""
    labels, bind_if_new = [], region.names.setdefault
    change.added += items
    for item in items:
        anchors.append(item)
        if type(item) is OpNode:
            block.last = item
        elif type(item) is BlockNode:
            block, item.label, item.region, item.last = item, item.names[0], region, None
            labels.append(item)
        item.block = block
        if item.template.sole_type is None:
            for name in item.bindings():
                region.bind(name, item)
        elif bind_if_new(item.names[0], item) is not item:
            region.bind(item.names[0], item)
        if item.bodies:
            assert isinstance(item, OpNode)
            _adopt_bodies(change, anchors, item)
    return labels


def _adopt_bodies(change: Change, anchors: list[Anchor], op: OpNode) -> None:
    give_way()
    for body, form in zip(op.bodies, op.template.bodies):
        entry, is_new = body.entry, body.page is NEW
        if not is_new:
            first_block = body.first_block
            if _surroundings(body.owner, body.form) != _surroundings(op, form):
                change.transplanted.add(body)
            for name in entry.names:
                body.unbind(name, entry)
            change.names[body].update(entry.names, (op.names[each.slot] for each in form.entry.arguments))
            change.disturbed += (*body.labels[:1], *body.labels[-1:])
        body.owner, body.form, entry.template = op, form, form.entry
        names = []
        for argument in form.entry.arguments:
            names.append(op.names[argument.slot])
            body.bind(names[-1], entry)
        entry.names = _ManyNames(names) if len(names) > _FEW_NAMES else tuple(names)
        if is_new:
            body.labels = tuple(_adopt(change, anchors, body, entry, body.items))
            anchors.append(body)
        elif body.first_block is not first_block:
            change.rewired.add(body)
            change.transplanted.add(body)


def _surroundings(owner: OpNode, form: RegionTemplate) -> tuple[object, ...]:
    """What the checks inside a region take from its op without recording it."""
    return owner.template.definition, owner.block.region, owner.block.label, form.may_shadow


def _adopt_rest(items: list[Node], start: int, block: BlockNode, last: OpNode | None) -> None:
    """The old items from this index to the next label belong to the block. `last` ended their old one."""
    if start == len(items) or isinstance(items[start], BlockNode):
        return
    if items[start].block is block and last and not last.precedes(items[start]):
        block.last = last
        return
    for index in range(start, len(items)):
        item = items[index]
        if isinstance(item, BlockNode):
            return
        item.block = block
        if isinstance(item, OpNode):
            block.last = item


def _discard(change: Change, gone: list[Anchor], items: list[Node]) -> None:
    change.removed += items
    gone += items
    for item in items:
        for body in item.bodies:
            if body.owner is item:
                gone.append(body)
                _discard(change, gone, body.items)


def dismantle(nodes: list[Node]) -> None:
    """Empties the list, whose nodes have left the tree with all that is in their regions."""
    while nodes:
        node = nodes.pop()
        node.reads = ()
        if not len(nodes) % 256:
            give_way()
        if type(node) is BlockNode:
            del node.block, node.region, node.last
        for body in node.bodies:
            if getattr(body, "owner", None) is node:
                entry, body.items, body.labels, body.names, body.repeated = body.entry, [], (), {}, ()
                del body.owner, entry.block, entry.region, entry.last


def is_alive(anchor: Anchor) -> bool:
    return anchor.page is not GONE
