"""Regions and blocks."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ...ir.base import Type, Undecided
from ...syntax.shapes import RegionShape
from ...syntax.tree import BlockNode, OpNode, RegionNode
from .. import views
from ..blocks import has_implied_terminator
from .reads import current_check, record
from .value import Result, Value

if TYPE_CHECKING:
    from .op import Op


class Region:
    """Its op's own checks may ask all but `blocks` and `ops` without reading far: the outline covers it."""

    __slots__ = ("_body", "_form", "_owner")

    def __init__(self, owner: OpNode, form: RegionShape, node: RegionNode | None) -> None:
        self._owner, self._form, self._body = owner, form, node

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Region) and (self._owner, self._form) == (other._owner, other._form)

    def __hash__(self) -> int:
        return hash(self._form)

    @property
    def parent(self) -> Op:
        return views.Op(self._owner)

    @property
    def is_implied(self) -> bool:
        """Whether the op builds it, so that nothing is known of it."""
        return self._form.is_implied

    @property
    def is_spelt(self) -> bool:
        """Whether the text has braces for it."""
        return self._body is not None

    @property
    def block_count(self) -> int:
        first = self._first_block()
        return 0 if first is None else len(first.region.labels) + first.is_entry

    @property
    def is_empty(self) -> bool:
        return self._first_block() is None

    @property
    def arguments(self) -> list[Value]:
        """Those of its first block."""
        first = self._first_block()
        return _arguments(first) if first else []

    @property
    def argument_types(self) -> list[Type]:
        return [argument.type for argument in self.arguments]

    @property
    def terminator(self) -> Op | None:
        """The terminator that ends its first block, spelt or implied."""
        first = self._first_block()
        return _terminator(first) if first else None

    @property
    def implied_terminator(self) -> Op | None:
        terminator = self.terminator if self._form.terminator else None
        return terminator if terminator and terminator._shape is self._form.terminator else None

    @property
    def blocks(self) -> list[Block]:
        self._first_block()
        record(self._body or self._owner)
        return [Block(block) for block in self._body.blocks] if self._body else []

    @property
    def ops(self) -> list[Op]:
        return [op for block in self.blocks for op in block.ops]

    def _first_block(self) -> BlockNode | None:
        if self._form.is_implied or self._form.entry.is_guess:
            raise Undecided
        if self._body and self._owner is not current_check.subject:
            record(self._body)
        return self._body.first_block if self._body else None


class Block:
    def __init__(self, node: BlockNode) -> None:
        self._node = node

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Block) and self._node is other._node

    def __hash__(self) -> int:
        return hash(self._node)

    @property
    def region(self) -> Region:
        region = self._node.region
        record(region.owner)
        return Region(region.owner, region.form, region)

    @property
    def parent(self) -> Op:
        record(self._node.region.owner)
        return views.Op(self._node.region.owner)

    @property
    def is_first(self) -> bool:
        record(self._node.region)
        return self._node is self._node.region.first_block

    @property
    def arguments(self) -> list[Value]:
        return _arguments(self._node)

    @property
    def argument_types(self) -> list[Type]:
        if self._node.shape.is_guess:
            raise Undecided
        return [argument.type for argument in self._node.shape.arguments]

    @property
    def terminator(self) -> Op | None:
        record(self._node.region)
        return _terminator(self._node)

    @property
    def ops(self) -> list[Op]:
        """With the implied terminator, if there is one."""
        block, region = self._node, self._node.region
        record(region)
        ops = [views.Op(item) for item in block.items if isinstance(item, OpNode)]
        if has_implied_terminator(block):
            ops.append(views.Op(region.owner, region.form.terminator))
        return ops


def outline(region: RegionNode) -> object:
    """All that `Region` tells of the region without recording a read."""
    first = region.first_block
    if first is None:
        return None
    last = first.last.shape if first.last else None
    ending = last if last is None or last.is_terminator is not False or last.error else True
    return (ending, first.shape, len(region.labels)) if region.labels else ending or False


def _arguments(block: BlockNode) -> list[Value]:
    if block.shape.is_guess:
        raise Undecided
    return [Result(block, number, argument.type) for number, argument in enumerate(block.shape.arguments)]


def _terminator(block: BlockNode) -> Op | None:
    last = block.last
    if has_implied_terminator(block):
        return views.Op(block.region.owner, block.region.form.terminator)
    if last and (last.shape.is_terminator is None or last.shape.error):
        raise Undecided
    return views.Op(last) if last and last.shape.is_terminator else None
