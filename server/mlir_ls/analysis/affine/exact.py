"""Exact answers about a nest, from isl. Each raises `Undecided` if islpy is missing or the work runs out."""

from __future__ import annotations

import math
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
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
        if found.is_empty():
            return None
        low, high = found.dim_min_val(last), found.dim_max_val(last)
        return Interval(low.to_python() if low.is_int() else -math.inf, high.to_python() if high.is_int() else math.inf)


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
    names, facts = joined(f"d{n}" for n in range(len(nest.variables))), list(_facts(nest))

    def iterations(condition: str) -> Any:
        return islpy.Set.read_from_str(context, f"{{ [{names}] : {' and '.join([*facts, condition])} }}")

    try:
        yield islpy, iterations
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
