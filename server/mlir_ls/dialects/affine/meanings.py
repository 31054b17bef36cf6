"""What the ops mean to the analyses: the maps that they apply, the loops that they run, the values that they give."""

from __future__ import annotations

from itertools import accumulate, pairwise
from typing import Literal

from ...api import (
    APPLIED_MAPS,
    EXTREME,
    IS_CONCURRENT,
    LOOP_BOUNDS,
    AffineStructure,
    Bounds,
    OpText,
    Undecided,
    implements,
)

_COMPUTATIONS = ("affine.apply", "affine.min", "affine.max")
_LAYOUTS: dict[str, tuple[str | None, ...]] = {
    **dict.fromkeys(_COMPUTATIONS, ("map",)),
    **dict.fromkeys(("affine.load", "affine.vector_load", "affine.prefetch"), (None, "map")),
    **dict.fromkeys(("affine.store", "affine.vector_store"), (None, None, "map")),
    "affine.for": ("lowerBoundMap", "upperBoundMap"),
    "affine.parallel": ("lowerBoundsMap", "upperBoundsMap"),
    "affine.if": ("condition",),
    "affine.dma_start": (None, "src_map", None, "dst_map", None, "tag_map"),
    "affine.dma_wait": (None, "tag_map"),
}
"""How an op's operands start: the inputs of the named attribute, or with None one other operand."""


@implements(APPLIED_MAPS, *_LAYOUTS)
def applied_maps(op: OpText) -> list[tuple[AffineStructure, int]]:
    found, start = [], 0
    for name in _LAYOUTS[op.name]:
        if name:
            found.append((op.attribute(name, AffineStructure), start))
        start += found[-1][0].inputs if name else 1
    return found


@implements(EXTREME, *_COMPUTATIONS)
def extreme(op: OpText) -> Literal["min", "max"]:
    return "max" if op.is_a("affine.max") else "min"


@implements(LOOP_BOUNDS, "affine.for")
def for_bounds(op: OpText) -> list[Bounds]:
    return [Bounds(slice(None), slice(None), op.integer("step"))]


@implements(LOOP_BOUNDS, "affine.parallel")
def parallel_bounds(op: OpText) -> list[Bounds]:
    lowers, uppers = (
        [slice(*ends) for ends in pairwise(accumulate(op.integers(f"{side}BoundsGroups"), initial=0))]
        for side in ("lower", "upper")
    )
    if not len(lowers) == len(uppers) == len(op.integers("steps")):
        raise Undecided
    return [*map(Bounds, lowers, uppers, op.integers("steps"))]


@implements(IS_CONCURRENT, "affine.parallel")
def is_concurrent(_: OpText) -> bool:
    return True
