"""The dimensions of vectors and the widths of their elements."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from ...api import INDEX, ComplexType, Op, Type, Undecided, VectorType, bit_width

POISON = -1
"""A position that picks no element."""


class Extent(NamedTuple):
    size: int
    is_scalable: bool = False

    def __str__(self) -> str:
        return f"[{self.size}]" if self.is_scalable else str(self.size)


def extents_of(type: VectorType) -> list[Extent]:
    return list(map(Extent, type.shape, type.scalable_dims))


def vector_of(element_type: Type, extents: Iterable[Extent]) -> VectorType:
    extents = list(extents)
    scalable = frozenset(position for position, extent in enumerate(extents) if extent.is_scalable)
    return VectorType(element_type, tuple(extent.size for extent in extents), scalable)


def vector_or_scalar(element_type: Type, extents: list[Extent]) -> Type:
    return vector_of(element_type, extents) if extents else element_type


def row_length(type: VectorType) -> int:
    """The extent of the last dimension. A vector of rank 0 is a row of one."""
    return type.shape[-1] if type.shape else 1


def element_widths(op: Op, first: Type, second: Type) -> tuple[int, int]:
    """Two numbers in the ratio of the types' sizes."""
    return (1, 1) if first == second else (_size_in_bits(op, first), _size_in_bits(op, second))


def _size_in_bits(op: Op, type: Type) -> int:
    if type is not INDEX and not isinstance(type, ComplexType):
        return bit_width(type)
    # A data layout may resize an index, or pad between the parts of a complex number.
    if any(ancestor.has("dlti.dl_spec") for ancestor in op.ancestors()):
        raise Undecided
    if not isinstance(type, ComplexType):
        return 64
    if bit_width(type.element_type) not in (8, 16, 32, 64):
        raise Undecided
    return 2 * bit_width(type.element_type)
