"""Which memory a memref may be, and what an op does with memory."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Literal, NamedTuple

from ...dialects.shared.destinations import destinations
from ...ir.base import Undecided
from ...ir.types import BaseMemRefType
from ...sema import BlockNode, Node, OpNode, RegionNode, Semantics, Use, resolve
from ...sema.dominance import dominators_of
from ...sema.entities import Entity, value_name
from ...sema.interfaces import BUFFER_SOURCE, Access
from ...sema.occurrences import uses
from ...sema.views import view
from ..affine.parts import accesses_of

_LONGEST_CHAIN = 100
"""Of views of views."""


class Value(NamedTuple):
    definer: Node
    name: str
    number: int = 0

    def __str__(self) -> str:
        return value_name(*self)


class Origin(NamedTuple):
    """Where a buffer comes from, once views are seen through."""

    kind: Literal["fresh", "global", "outside", "unknown"]
    """What comes from outside, such as an argument, is taken not to overlap anything else."""
    value: Value
    symbol: str = ""

    @property
    def key(self) -> object:
        return self.symbol or self.value


def value_of(op: OpNode, use: Use) -> Value | None:
    definer, _ = resolve(op, op.names[use.slot])
    return Value(definer, op.names[use.slot], use.number) if definer else None


def is_view(op: Node) -> bool:
    """Of its first operand."""
    if not isinstance(op, OpNode) or op.template.is_tolerant or not op.template.operands:
        return False
    is_declared = any(each.kind == "view" for each in accesses_of(op.template) or ())
    return (is_declared or op.template.has_trait("ViewLikeOpInterface")) and _is_memref(op.template.operands[0])


def views_up_from(value: Value) -> list[Value]:
    """It, the buffer that it is a view of, and so on."""
    chain = [value]
    while isinstance(op := chain[-1].definer, OpNode) and is_view(op) and len(chain) < _LONGEST_CHAIN:
        if (source := value_of(op, op.template.operands[0])) is None:
            break
        chain.append(source)
    return chain


def origin_of(value: Value) -> Origin:
    root = views_up_from(value)[-1]
    definer = root.definer
    if isinstance(definer, BlockNode):
        is_argument = definer is definer.region.first_block and definer.region.form.is_isolated
        return Origin("outside" if is_argument else "unknown", root)
    assert isinstance(definer, OpNode)
    with suppress(Undecided):
        if source := BUFFER_SOURCE.of(definer.template.definition):
            symbol = source(view(definer))
            return Origin("global" if symbol else "fresh", root, symbol or "")
    takes_memory = definer.bodies or any(_is_memref(use) or use.type.vague for use in definer.template.operands)
    return Origin("unknown" if takes_memory else "outside", root)


def is_allocation(op: Node) -> bool:
    is_source = isinstance(op, OpNode) and op.template.defines and BUFFER_SOURCE.of(op.template.definition)
    return bool(is_source) and origin_of(Value(op, op.names[0])).kind == "fresh"


def effects_of(op: OpNode) -> Sequence[Access] | None:
    """Apart from those of the ops in its regions. None if they are unknown."""
    template = op.template
    if template.is_tolerant or template.unread or not template.definition:
        return None
    if (accesses := accesses_of(template)) is not None:
        return [each for each in accesses if each.kind != "view" and _is_memref(template.operands[each.operand])]
    if template.has_trait("LinalgOp"):
        with suppress(Undecided):
            written = destinations(view(op))
            buffers = (position for position, use in enumerate(template.operands) if _is_memref(use))
            return [Access("write" if position in written else "read", position) for position in buffers]
    is_harmless = template.has_trait("NoMemoryEffect") or BUFFER_SOURCE.of(template.definition)
    is_holder = template.has_trait("HasRecursiveMemoryEffects") and not template.has_trait("MemoryEffectOpInterface")
    return [] if is_harmless or is_holder else None


def users_of(sema: Semantics, root: Value) -> tuple[list[tuple[OpNode, int]], set[str]]:
    """The ops that take the buffer or a view of it, in order, each with the operand's position; and all their names."""
    users, names, pending = [], set[str](), [root]
    while pending and len(names) < _LONGEST_CHAIN:
        definer, name, number = pending.pop()
        names.add(name)
        for op, use in ((each.node, each.use) for each in uses(sema, Entity(definer, name))):
            if not isinstance(op, OpNode) or not use or use.number != number:
                continue
            position = op.template.operands.index(use) if use in op.template.operands else -1
            if is_view(op) and position == 0 and len(op.template.result_types) == len(op.template.defines) == 1:
                pending.append(Value(op, op.names[0]))
            else:
                users.append((op, position))
    if pending:
        raise Undecided
    return sorted(users, key=lambda each: each[0].position), names


def regions_between(node: Node, outer: RegionNode) -> Iterator[RegionNode]:
    """From its own outwards, without the outer one."""
    region: RegionNode | None = node.block.region
    while region and region is not outer:
        yield region
        region = region.outer


def is_inside(node: Node, region: RegionNode) -> bool:
    own = node.block.region
    while own.depth > region.depth:
        own = own.owner.block.region
    return own is region


def surely_follows(later: Node, earlier: Node) -> bool:
    """Whether the earlier op has run whenever the later one does."""
    region = earlier.block.region
    while later.block.region.depth > region.depth:
        later = later.block.region.owner
    if later.block.region is not region or (region.form.may_be_graph and region.depth > 0):
        return False
    if later.block is earlier.block:
        return earlier.precedes(later)
    return dominators_of(region).reaches(later.block) and dominators_of(region).dominates(earlier.block, later.block)


def _is_memref(use: Use) -> bool:
    return isinstance(use.type, BaseMemRefType)
