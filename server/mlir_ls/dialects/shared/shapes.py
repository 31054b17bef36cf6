"""Arithmetic on extents, of which any may be dynamic, and rules on the shapes of results."""

from __future__ import annotations

import math
from collections.abc import Sequence

from ...api import (
    DYNAMIC,
    INDEX,
    DenseElementsAttr,
    Op,
    Problems,
    RankedTensorType,
    RankedType,
    Type,
    extents_agree,
    joined,
    quoted,
    with_echo,
)


def total_extent(extents: Sequence[int]) -> int:
    return DYNAMIC if DYNAMIC in extents else sum(extents)


def element_count(extents: Sequence[int]) -> int:
    return DYNAMIC if DYNAMIC in extents else math.prod(extents)


def all_agree(first: Sequence[int], second: Sequence[int]) -> bool:
    return len(first) == len(second) and all(map(extents_agree, first, second))


def is_permutation(order: Sequence[int]) -> bool:
    return sorted(order) == list(range(len(order)))


def extents_attribute(extents: Sequence[int]) -> DenseElementsAttr:
    """A tensor of indices, spelt as the compiler prints it."""
    payload = f"[{joined(extents)}]" if len(set(extents)) > 1 else joined(extents[:1])
    return DenseElementsAttr(RankedTensorType(INDEX, (len(extents),)), payload)


def verify_dynamic_sizes(op: Op, type: RankedType, group: str) -> Problems:
    count = len(op.types(group))
    if count != type.dynamic_count:
        yield op.error(f"incorrect number of dynamic sizes, has {count}, expected {type.dynamic_count}")


def verify_inferred(op: Op, inferred: Sequence[Type]) -> Problems:
    """For an op whose result types follow from the rest of it."""
    if op.result_types != list(inferred):
        message = f"inferred type(s) {quoted(inferred)} are incompatible with return type(s) of operation"
        yield op.error(with_echo(f"{message} {quoted(op.result_types)}", "failed to infer returned types"))
