"""What a dialect can tell of its ops beyond their traits, as upstream's interface methods do."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Generic, Literal, NamedTuple, TypeVar, cast

from ..ir.affine import AffineStructure
from ..ir.types import DYNAMIC
from ..ods.model.definitions import OpDefinition
from .op_text import OpText

F = TypeVar("F")


class Method(Generic[F]):
    """A dialect gives it for its ops with `implements`."""

    def of(self, definition: OpDefinition | None) -> F | None:
        return cast("F | None", definition and definition.dialect.hooks.methods.get((self, definition.name)))


class Bounds(NamedTuple):
    """Of one loop: which results of its op's first and second maps they are."""

    lower: slice
    upper: slice
    step: int


class OperandAt(NamedTuple):
    position: int


Index = int | OperandAt


class Steps(NamedTuple):
    lower: Index
    upper: Index
    step: Index


class Access(NamedTuple):
    """To the memref or the tensor that is this operand. With no offsets, it may be to any part of it."""

    kind: Literal["read", "write", "view", "free"]
    operand: int
    offsets: Sequence[Index] | None = None
    sizes: Sequence[Index] | None = None
    """In each dimension. None is one element."""
    strides: Sequence[Index] | None = None
    may_overhang: bool = False
    """Whether it is allowed to reach beyond the end."""


def indices_of(op: OpText, group: str, static: str | None = None) -> list[Index]:
    """A group of operands; or with an attribute's name, its numbers, where each `?` is the group's next operand."""
    operands = map(OperandAt, op.positions(group))
    return [*operands] if static is None else [next(operands, 0) if n == DYNAMIC else n for n in op.integers(static)]


APPLIED_MAPS: Method[Callable[[OpText], list[tuple[AffineStructure, int]]]] = Method()
"""The maps and sets that the op applies, each with the position of its first operand."""
LOOP_BOUNDS: Method[Callable[[OpText], list[Bounds]]] = Method()
"""Its region's first arguments count from the greatest lower bound up to the least upper one."""
EXTREME: Method[Callable[[OpText], Literal["min", "max"]]] = Method()
"""Its result is the least or the greatest of its map's."""
FOLD: Method[Callable[[OpText, list[int | None]], int | None]] = Method()
"""Its integer result, given those of its operands that are known."""
OPERATOR: Method[Callable[[OpText], str]] = Method()
"""Its result is that of an operator in `analysis/constants.py`."""
LOOP_STEPS: Method[Callable[[OpText], list[Steps]]] = Method()
"""Its region's first arguments count so."""
IS_CONCURRENT: Method[Callable[[OpText], bool]] = Method()
"""Whether the loop's iterations may run at the same time."""
ACCESSES: Method[Callable[[OpText], list[Access]]] = Method()
"""All that it does with memory, and the parts of tensors that it takes or replaces."""
BUFFER_SOURCE: Method[Callable[[OpText], str | None]] = Method()
"""Its result is the global of this name; or with None, fresh memory."""
