"""Values."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, TypeVar

from ...ir import attributes as a
from ...ir.base import Attribute, Type, Undecided, expect
from ...syntax.problems import Place
from ...syntax.shapes import Use
from ...syntax.tree import BlockNode, Node, OpNode, resolve
from .. import views
from ..names import definition_place
from .reads import record

if TYPE_CHECKING:
    from .op import Op
    from .region import Block

T = TypeVar("T")


class Value:
    """Its type is the one that the op at hand gives it."""

    __slots__ = ()
    type: Type

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Value) and self._origin() == other._origin()

    def __hash__(self) -> int:
        return hash(self._origin())

    def type_as(self, kind: Callable[..., T]) -> T:
        return expect(self.type, kind)

    @property
    def defining_op(self) -> Op | None:
        """None for a block argument."""
        definer, _ = self._origin()
        return views.Op(definer) if isinstance(definer, OpNode) else None

    @property
    def argument_of(self) -> Op | None:
        """For a block argument, the op whose region has that block."""
        definer, _ = self._origin()
        if not isinstance(definer, BlockNode):
            return None
        record(definer.region.owner)
        return views.Op(definer.region.owner)

    @property
    def definition(self) -> Value:
        """The same value where it is defined, for a note to point at."""
        return Result(*self._origin(), self.type)

    @property
    def number(self) -> int:
        """Its position among its op's results or its block's arguments."""
        return self._origin()[1]

    @property
    def parent(self) -> Op:
        """The op in one of whose regions it is defined."""
        owner = self._origin()[0].block.region.owner
        record(owner)
        return views.Op(owner)

    @property
    def block(self) -> Block:
        """The block in which it is defined."""
        block = self._origin()[0].block
        record(block.region.owner)
        return views.Block(block)

    @property
    def constant(self) -> Attribute | None:
        """The value of the constant op that defines it."""
        op = self.defining_op
        if op is None or not op.has_trait("ConstantLike"):
            return None
        return op.attribute("value", Attribute)

    @property
    def constant_integer(self) -> int | None:
        constant = self.constant
        return constant.value if isinstance(constant, a.IntegerAttr) else None

    @property
    def users(self) -> list[Op]:
        """An op for each use."""
        region = self.block.region
        ops = (each for op in region.ops for each in (op, *op.walk()))
        return [op for op in ops for operand in op.operands if operand == self]

    @property
    def place(self) -> Place:
        definer, number = self._origin()
        if isinstance(definer, BlockNode):
            owner = definer.region.owner if definer.is_entry else definer
            return Place(owner, definer.shape.arguments[number].span)
        return (
            definition_place(definer, definer.names[0])
            if definer.shape.defines
            else views.Op(expect(definer, OpNode)).place
        )

    def _origin(self) -> tuple[Node, int]:
        raise NotImplementedError


class Operand(Value):
    __slots__ = ("_found", "_node", "_use", "type")

    def __init__(self, node: OpNode, use: Use) -> None:
        self._node, self._use, self.type = node, use, use.type
        self._found: tuple[Node, int] | None = None

    @property
    def place(self) -> Place:
        return Place(self._node, self._use.span)

    def _origin(self) -> tuple[Node, int]:
        if self._found is None:
            self._found = self._find()
        return self._found

    def _find(self) -> tuple[Node, int]:
        node = self._node
        record(node)
        name = node.names[self._use.slot]
        definer, _ = resolve(node, name)
        if definer is None or (type(definer) is BlockNode and definer.shape.is_guess):
            raise Undecided
        slot = definer.names.index(name)
        if type(definer) is BlockNode:
            return definer, slot if definer is definer.region.entry else slot - 1
        return definer, self._use.number + (sum(map(len, definer.shape.defines[:slot])) if slot else 0)


class Result(Value):
    """An op's result, or a block's argument."""

    __slots__ = ("_node", "_number", "type")

    def __init__(self, node: Node, number: int, type: Type) -> None:
        self._node, self._number, self.type = node, number, type

    def _origin(self) -> tuple[Node, int]:
        record(self._node)
        return self._node, self._number
