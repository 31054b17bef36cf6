"""Questions about a nest. Intervals and corners are tried first, and isl only where they leave a doubt."""

from __future__ import annotations

import math
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

from ...ir.affine import AffineExpr, Constant
from ...ir.base import Undecided
from . import exact
from .intervals import EVERYTHING, Interval, bounds, box_of
from .nest import Nest, Point

_TRIALS = (0, 1, 1024)
"""Values to try for the unknowns."""
_remembered = lru_cache(maxsize=4096)


class Extent(NamedTuple):
    interval: Interval
    is_exact: bool
    """Whether some iteration reaches each finite end."""


@_remembered
def never_runs(nest: Nest) -> bool:
    """False where that is not known."""
    if box_of(nest) is None:
        return True
    if any(True for _ in _samples(nest)):
        return False
    with suppress(Undecided):
        return exact.some_pass(nest, Constant(0), EVERYTHING) is None
    return False


@_remembered
def extent(nest: Nest, expression: AffineExpr) -> Extent | None:
    """The values that it takes; None if there is no iteration."""
    if (box := box_of(nest)) is None:
        return None
    loose = bounds(expression, box)
    if {expression.evaluate(point) for point in _samples(nest)}.issuperset(loose):
        return Extent(loose, True)
    with suppress(Undecided):
        tight = exact.extremes(nest, expression)
        return Extent(tight, True) if tight else None
    return Extent(loose, False)


@_remembered
def escape(nest: Nest, index: AffineExpr, allowed: Interval) -> Point | None:
    """An iteration on which the index is not allowed, if no value of what is unknown can prevent that.

    That is so if every value leads to such an iteration, or if every iteration is one.
    """
    box = box_of(nest)
    if box is None or allowed.covers(bounds(index, box)):
        return None
    with suppress(Undecided):
        if _is_certain_to_leave(nest, index, allowed):
            return _pass_outside(nest, index, allowed)
    return None


def _is_certain_to_leave(nest: Nest, index: AffineExpr, allowed: Interval) -> bool:
    """Provided that any iteration leaves at all."""
    unknowns = nest.unknowns_behind(index)
    if not nest.is_guarded and not any(each.is_varying for each in unknowns.values()):
        if not unknowns:
            return True
        boxes = (box_of(nest, Interval(value, value)) for value in _TRIALS)
        has_safe_value = any(box is None or allowed.covers(bounds(index, box)) for box in boxes)
        if not has_safe_value and exact.always_leaves(nest, index, allowed, unknowns):
            return True
    if any(allowed.holds(index.evaluate(point)) for point in _samples(nest)):
        return False
    low, high = bounds(index, box_of(nest) or [])
    return high < allowed.low or low > allowed.high or exact.some_pass(nest, index, allowed) is None


def _pass_outside(nest: Nest, index: AffineExpr, allowed: Interval) -> Point | None:
    corners = (point for point in _samples(nest) if not allowed.holds(index.evaluate(point)))
    sides = [Interval(-math.inf, allowed.low - 1)] + [Interval(allowed.high + 1, math.inf)] * (allowed.high < math.inf)
    solved = (exact.some_pass(nest, index, side) for side in sides)
    return next((point for point in chain(corners, solved) if point is not None), None)


def _samples(nest: Nest) -> Iterator[Point]:
    for value in _TRIALS if nest.has_unknowns else _TRIALS[:1]:
        yield from nest.corners(value)
