"""What a dialect can tell of its ops beyond their traits, as upstream's interface methods do."""

from __future__ import annotations

from collections.abc import Callable
from typing import Generic, Literal, NamedTuple, TypeVar, cast

from ..ir.affine import AffineStructure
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


APPLIED_MAPS: Method[Callable[[OpText], list[tuple[AffineStructure, int]]]] = Method()
"""The maps and sets that the op applies, each with the position of its first operand."""
LOOP_BOUNDS: Method[Callable[[OpText], list[Bounds]]] = Method()
"""Its region's first arguments count from the greatest lower bound up to the least upper one."""
EXTREME: Method[Callable[[OpText], Literal["min", "max"]]] = Method()
"""Its result is the least or the greatest of its map's."""
FOLD: Method[Callable[[OpText, list[int | None]], int | None]] = Method()
"""Its integer result, given those of its operands that are known."""
