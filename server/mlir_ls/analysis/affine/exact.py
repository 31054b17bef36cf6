"""Exact answers about a nest, from isl. Each raises `Undecided` if islpy is missing or the work runs out."""

from __future__ import annotations

import math
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager
from functools import partial, reduce
from itertools import islice
from typing import Any

from ...ir.affine import AffineExpr, Binary, Dim
from ...ir.base import Undecided, joined
from .intervals import Interval
from .nest import Computed, Counter, Nest, Point

_MOST_OPERATIONS = 60_000
"""isl counts its own steps, so the same question runs out on every machine."""
_MOST_DIVIDED_TERMS = 20
"""With more variables than this under divisions, its numbers grow and each step is slow, so it gets fewer."""
_MOST_VARIABLES = 40
_MOST_ROWS_COUNTED = 2000


def some_pass(nest: Nest, expression: AffineExpr, within: Interval) -> Point | None:
    """An iteration on which the expression lies in the interval."""
    with _solver(nest) as (isl, iterations):
        point = iterations(_lies(expression, within)).sample_point()
        if point.is_void():
            return None
        return tuple(point.get_coordinate_val(isl.dim_type.set, n).to_python() for n in range(len(nest.variables)))


def always_leaves(nest: Nest, expression: AffineExpr, within: Interval, given: Collection[int]) -> bool:
    """Whether, for all values of the given variables, the expression is outside the interval on some iteration."""
    with _solver(nest) as (isl, iterations):
        outside = iterations(f"not ({_lies(expression, within)})")
        for position in reversed(range(len(nest.variables))):
            if position not in given:
                outside = outside.project_out(isl.dim_type.set, position, 1)
        return bool(outside.complement().is_empty())


def extremes(nest: Nest, expression: AffineExpr) -> Interval | None:
    """The least and the greatest value over all iterations, if there is an iteration."""
    last = len(nest.variables)
    with _solver(nest._replace(variables=(*nest.variables, Computed("", "min", (expression,))))) as (_, iterations):
        found = iterations("true")
        return None if found.is_empty() else _range(found, last)


def carried(nest: Nest, distances: tuple[AffineExpr, ...]) -> list[tuple[Interval, ...] | None]:
    """For each level, the range of each distance where the first that is not 0 is that one, and is positive.

    A last level is for where all are 0. None stands for no iteration.
    """
    with _solver(nest) as (isl, iterations):
        rest, found = _image(isl, iterations("true"), distances), list[tuple[Interval, ...] | None]()
        for level in range(len(distances) + 1):
            is_last = level == len(distances)
            ahead = rest if is_last else rest.lower_bound_val(isl.dim_type.set, level, isl.Val.one(rest.get_ctx()))
            found.append(None if ahead.is_empty() else tuple(_range(ahead, n) for n in range(len(distances))))
            rest = rest if is_last else rest.fix_val(isl.dim_type.set, level, isl.Val.zero(rest.get_ctx()))
        return found


def count(parts: Sequence[tuple[Nest, tuple[AffineExpr, ...]]]) -> int:
    """How many different points the expressions give, over all these nests."""
    with _solver(parts[0][0]) as (isl, iterations):
        context = iterations("true").get_ctx()
        points = reduce(isl.Set.union, (_image(isl, _iterations(isl, context, nest), each) for nest, each in parts))
        if points.is_empty():
            return 0
        box = [_range(points, n) for n in range(len(parts[0][1]))]
        if any(math.isinf(high - low) for low, high in box):
            raise Undecided
        sides = [int(high - low) + 1 for low, high in box]
        names = joined(f"d{n}" for n in range(len(box)))
        inside = " and ".join(_lies(Dim(n), each) for n, each in enumerate(box)) or "true"
        if isl.Set.read_from_str(context, f"{{ [{names}] : {inside} }}").is_subset(points):
            return math.prod(sides)
        if math.prod(sides) // max(sides) > _MOST_ROWS_COUNTED:
            raise Undecided
        return int(points.count_val().to_python())


def _image(isl: Any, points: Any, expressions: tuple[AffineExpr, ...]) -> Any:
    names = joined(f"d{n}" for n in range(points.dim(isl.dim_type.set)))
    return points.apply(
        isl.Map.read_from_str(points.get_ctx(), f"{{ [{names}] -> [{joined(map(_spelt, expressions))}] }}")
    )


def _range(points: Any, position: int) -> Interval:
    low, high = points.dim_min_val(position), points.dim_max_val(position)
    return Interval(low.to_python() if low.is_int() else -math.inf, high.to_python() if high.is_int() else math.inf)


def _iterations(isl: Any, context: Any, nest: Nest, condition: str = "true") -> Any:
    names = joined(f"d{n}" for n in range(len(nest.variables)))
    return isl.Set.read_from_str(context, f"{{ [{names}] : {' and '.join([*_facts(nest), condition])} }}")


@contextmanager
def _solver(nest: Nest) -> Iterator[tuple[Any, Callable[[str], Any]]]:
    """Gives the library, and a function from a condition to the set of the iterations that meet it."""
    if len(nest.variables) > _MOST_VARIABLES:
        raise Undecided
    try:
        import islpy
    except ImportError:
        raise Undecided from None
    context = islpy.Context()
    context.set_max_operations(_MOST_OPERATIONS // (4 if _divides_much(nest) else 1))
    try:
        yield islpy, partial(_iterations, islpy, context, nest)
    except islpy.Error:
        raise Undecided from None


def _divides_much(nest: Nest) -> bool:
    divisions = {part for expression in nest.expressions for part in expression.divisions()}
    terms = (part for division in divisions for part in division.walk() if isinstance(part, Dim))
    return any(islice(terms, _MOST_DIVIDED_TERMS, None))


def _facts(nest: Nest) -> Iterator[str]:
    for position, variable in enumerate(nest.variables):
        name = f"d{position}"
        if isinstance(variable, Computed):
            yield f"{name} = {_extreme(variable.choice, variable.among)}"
        elif isinstance(variable, Counter):
            yield from (f"{name} >= {_spelt(bound)}" for bound in variable.lower)
            yield from (f"{name} < {_spelt(bound)}" for bound in variable.upper)
            if variable.step > 1:
                yield f"({name} - {_extreme('max', variable.lower)}) mod {variable.step} = 0"
    for constraints, holds in nest.conditions:
        tests = " and ".join(f"0 {'=' if is_zero else '<='} {_spelt(each)}" for each, is_zero in constraints)
        yield tests if holds else f"(not ({tests}))"


def _lies(expression: AffineExpr, within: Interval) -> str:
    tests = [f"{end} {test} {_spelt(expression)}" for end, test in zip(within, ("<=", ">=")) if isinstance(end, int)]
    return " and ".join(tests) or "true"


def _extreme(choice: str, among: tuple[AffineExpr, ...]) -> str:
    return _spelt(among[0]) if len(among) == 1 else f"{choice}({joined(map(_spelt, among))})"


def _spelt(expression: AffineExpr) -> str:
    match expression:
        case Binary("+", left, right):
            return f"({_spelt(left)} + {_spelt(right)})"
        case Binary("*", left, factor):
            return f"({factor} * {_spelt(left)})"
        case Binary("mod", left, by):
            return f"({_spelt(left)} mod {by})"
        case Binary(operator, left, by):
            return f"({operator.removesuffix('div')}({_spelt(left)} / {by}))"
    return f"({expression})"
