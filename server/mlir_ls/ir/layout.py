"""Where a memref's elements lie: its strides and offset."""

from __future__ import annotations

from collections.abc import Sequence

from .affine import AffineExpr, AffineMap, Binary, Constant, Dim
from .attributes import StridedLayoutAttr
from .base import Undecided
from .types import DYNAMIC, MemRefType


def times(first: int, second: int) -> int:
    """A product in which `?` is contagious, though not for zero."""
    if first == 0 or second == 0:
        return 0
    return DYNAMIC if DYNAMIC in (first, second) else first * second


def plus(first: int, second: int) -> int:
    return DYNAMIC if DYNAMIC in (first, second) else first + second


def contiguous_strides(shape: Sequence[int]) -> tuple[int, ...]:
    strides, running = [], 1
    for extent in reversed(shape):
        strides.append(running)
        running = times(running, extent) if extent else DYNAMIC
    return tuple(reversed(strides))


def strided_layout(type: MemRefType) -> StridedLayoutAttr | None:
    """The layout as strides and an offset, or None where it has none."""
    layout = type.layout
    if layout is None:
        return StridedLayoutAttr(contiguous_strides(type.shape))
    if isinstance(layout, StridedLayoutAttr):
        return layout
    if not isinstance(layout, AffineMap):
        raise Undecided
    if len(layout.results) != 1:
        return None
    factors = [0] * (type.rank + 1)
    _add_terms(layout.results[0], 1, factors)
    return StridedLayoutAttr(tuple(factors[:-1]), factors[-1])


def _add_terms(expression: AffineExpr, scale: int, factors: list[int]) -> None:
    """Add to the factor of each dimension, and to the offset, which comes last."""
    match expression:
        case Dim(position):
            factors[position] = plus(factors[position], scale)
        case Constant(value):
            factors[-1] = plus(factors[-1], times(value, scale))
        case Binary("+", left, right):
            _add_terms(left, scale, factors)
            _add_terms(right, scale, factors)
        case Binary("*", left, right):
            _add_terms(left, times(scale, right.value if isinstance(right, Constant) else DYNAMIC), factors)
        case Binary():
            raise Undecided  # The compiler simplifies first, which may remove the division.
        case _:
            factors[-1] = DYNAMIC
