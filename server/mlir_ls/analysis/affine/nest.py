"""The iterations that reach a place in the program, as integer variables and conditions on them.

Variable `n` of a nest is `Dim(n)` in its expressions, which name only earlier variables and are purely affine.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import Literal, NamedTuple

from ...ir.affine import AffineExpr, Dim

_MOST_CORNER_STEPS = 400

Point = tuple[int, ...]
"""A value for each variable."""


class Counter(NamedTuple):
    """Steps from the greatest lower bound, while below the least upper one."""

    name: str
    lower: tuple[AffineExpr, ...]
    upper: tuple[AffineExpr, ...]
    step: int


class Computed(NamedTuple):
    name: str
    choice: Literal["min", "max"]
    among: tuple[AffineExpr, ...]


class Unknown(NamedTuple):
    name: str
    """Empty for an expression that is not purely affine."""
    is_varying: bool
    """Whether it may differ from iteration to iteration."""


Variable = Counter | Computed | Unknown


class Condition(NamedTuple):
    constraints: tuple[tuple[AffineExpr, bool], ...]
    holds: bool
    """False in an else branch."""

    def is_met(self, point: Point) -> bool:
        values = ((expression.evaluate(point), is_equality) for expression, is_equality in self.constraints)
        return all(value == 0 if is_equality else value >= 0 for value, is_equality in values) == self.holds


class Nest(NamedTuple):
    variables: tuple[Variable, ...] = ()
    conditions: tuple[Condition, ...] = ()
    is_guarded: bool = False
    """Something that we cannot read, such as an `scf.if`, may skip any of its iterations."""

    @property
    def has_unknowns(self) -> bool:
        return any(isinstance(variable, Unknown) for variable in self.variables)

    @property
    def expressions(self) -> list[AffineExpr]:
        return [each for variable in self.variables for each in _operands(variable)] + self._tested

    @property
    def _tested(self) -> list[AffineExpr]:
        return [each for condition in self.conditions for each, _ in condition.constraints]

    def inputs_of(self, expressions: Iterable[AffineExpr]) -> set[int]:
        """The variables on which these depend, however indirectly."""
        found = set(_positions(expressions))
        for position in reversed(range(len(self.variables))):
            if position in found:
                found.update(_positions(_operands(self.variables[position])))
        return found

    def unknowns_behind(self, expression: AffineExpr) -> dict[int, Unknown]:
        """Those that decide its value, or which iterations there are."""
        counters = [Dim(n) for n, variable in enumerate(self.variables) if isinstance(variable, Counter)]
        inputs = sorted(self.inputs_of([expression, *counters, *self._tested]))
        return {n: variable for n in inputs if isinstance(variable := self.variables[n], Unknown)}

    def corners(self, unknown: int) -> Iterator[Point]:
        """The passes on which each loop is at its first or its last value, if every unknown has this one."""
        stack: list[Point] = [()]
        for _ in range(_MOST_CORNER_STEPS):
            if not stack:
                return
            point = stack.pop()
            if len(point) < len(self.variables):
                stack += [(*point, value) for value in _ends(self.variables[len(point)], point, unknown)]
            elif all(condition.is_met(point) for condition in self.conditions):
                yield point


def _ends(variable: Variable, point: Point, unknown: int) -> Sequence[int]:
    """Its last value and then its first."""
    if isinstance(variable, Unknown):
        return [unknown]
    if isinstance(variable, Computed):
        return [(min if variable.choice == "min" else max)(each.evaluate(point) for each in variable.among)]
    first = max(bound.evaluate(point) for bound in variable.lower)
    values = range(first, min(bound.evaluate(point) for bound in variable.upper), variable.step)
    return [*dict.fromkeys((values[-1], first))] if values else []


def _operands(variable: Variable) -> tuple[AffineExpr, ...]:
    if isinstance(variable, Counter):
        return variable.lower + variable.upper
    return variable.among if isinstance(variable, Computed) else ()


def _positions(expressions: Iterable[AffineExpr]) -> Iterator[int]:
    return (part.position for expression in expressions for part in expression.walk() if isinstance(part, Dim))
