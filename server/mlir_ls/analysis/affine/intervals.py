"""Bounds by interval arithmetic. They are quick and never too tight, and they settle most questions."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import NamedTuple

from ...ir.affine import AffineExpr, Binary, Constant, Dim
from .nest import Computed, Counter, Nest


class Interval(NamedTuple):
    """Both ends are included. Each is an integer or an infinity."""

    low: float
    high: float

    def covers(self, other: Interval) -> bool:
        return self.low <= other.low and other.high <= self.high

    def holds(self, value: int) -> bool:
        return self.low <= value <= self.high


EVERYTHING = Interval(-math.inf, math.inf)
INDICES = Interval(-(2**63), 2**63 - 1)
"""Beyond these, an index wraps around."""


def box_of(nest: Nest, unknown: Interval = EVERYTHING) -> list[Interval] | None:
    """An interval for each variable, or None if the nest plainly has no iteration."""
    box: list[Interval] = []
    for variable in nest.variables:
        if isinstance(variable, Counter):
            first, stop = _extreme("max", variable.lower, box), _extreme("min", variable.upper, box)
            last = stop.high - 1
            if last < first.low:
                return None
            if first.low == first.high and last < math.inf:
                last -= (last - first.low) % variable.step
            box.append(Interval(first.low, last))
        else:
            box.append(_extreme(variable.choice, variable.among, box) if isinstance(variable, Computed) else unknown)
    for constraints, holds in nest.conditions:
        tests = [(bounds(each, box), Interval(0, 0 if is_zero else math.inf)) for each, is_zero in constraints]
        if holds and any(found.high < wanted.low or found.low > wanted.high for found, wanted in tests):
            return None
        if not holds and all(wanted.covers(found) for found, wanted in tests):
            return None
    return box


def bounds(expression: AffineExpr, box: Sequence[Interval]) -> Interval:
    match expression:
        case Dim(position):
            return box[position]
        case Constant(value):
            return Interval(value, value)
        case Binary("+", left, right):
            first, second = bounds(left, box), bounds(right, box)
            return Interval(first.low + second.low, first.high + second.high)
        case Binary("*", left, Constant(factor)):
            return Interval(*sorted(end * factor for end in bounds(left, box)))
        case Binary("floordiv", left, Constant(by)):
            return Interval(*(_floor(end, by) for end in bounds(left, box)))
        case Binary("ceildiv", left, Constant(by)):
            return Interval(*(-_floor(-end, by) for end in bounds(left, box)))
        case Binary("mod", left, Constant(by)):
            low, high = bounds(left, box)
            return Interval(low % by, high % by) if _floor(low, by) == _floor(high, by) else Interval(0, by - 1)
    return EVERYTHING


def _extreme(choice: str, among: Sequence[AffineExpr], box: Sequence[Interval]) -> Interval:
    if len(among) == 1:
        return bounds(among[0], box)
    lows, highs = zip(*(bounds(each, box) for each in among))
    return Interval(min(lows), min(highs)) if choice == "min" else Interval(max(lows), max(highs))


def _floor(end: float, by: int) -> float:
    return end // by if isinstance(end, int) else end
