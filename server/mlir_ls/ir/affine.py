"""Affine expressions, maps and sets.

The operators fold as the compiler's do, since two maps are the same type parameter only if they fold alike.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property

from .base import Attribute, Interned, expect, joined

_ARITHMETIC: dict[str, Callable[[int, int], int]] = {
    "+": int.__add__,
    "*": int.__mul__,
    "mod": int.__mod__,
    "floordiv": int.__floordiv__,
    "ceildiv": lambda value, by: -(-value // by),
}


class AffineExpr(Interned):
    @property
    def is_symbolic(self) -> bool:
        """Whether no dimension occurs in it."""
        return True

    @property
    def divisor(self) -> int:
        """The largest number known to divide it."""
        return 1

    @property
    def is_pure(self) -> bool:
        """Whether it multiplies only by constants, and divides only by positive ones."""
        return True

    def walk(self) -> Iterator[AffineExpr]:
        """From left to right, each part after its operands."""
        parts, pending = [], [self]
        while pending:
            parts.append(part := pending.pop())
            if isinstance(part, Binary):
                pending += part.left, part.right
        return reversed(parts)

    def divisions(self) -> list[Binary]:
        """Each `floordiv`, `ceildiv` and `mod` in it."""
        return [part for part in self.walk() if isinstance(part, Binary) and part.operator not in ("+", "*")]

    def evaluate(self, dims: Sequence[int], symbols: Sequence[int] = ()) -> int:
        match self:
            case Dim(position):
                return dims[position]
            case Symbol(position):
                return symbols[position]
            case Binary(operator, left, right):
                return _ARITHMETIC[operator](left.evaluate(dims, symbols), right.evaluate(dims, symbols))
        return expect(self, Constant).value

    def substitute(self, dims: Sequence[AffineExpr], symbols: Sequence[AffineExpr] | None = None) -> AffineExpr:
        match self:
            case Dim(position):
                return dims[position]
            case Symbol(position) if symbols is not None:
                return symbols[position]
            case Binary(operator, left, right):
                return combine(operator, left.substitute(dims, symbols), right.substitute(dims, symbols))
        return self

    def __add__(self, other: AffineExpr | int) -> AffineExpr:
        return combine("+", self, _expression(other))

    def __mul__(self, other: AffineExpr | int) -> AffineExpr:
        return combine("*", self, _expression(other))

    def __neg__(self) -> AffineExpr:
        return self * -1

    def __sub__(self, other: AffineExpr | int) -> AffineExpr:
        return self + -_expression(other)


class Dim(AffineExpr):
    position: int

    @property
    def is_symbolic(self) -> bool:
        return False

    def __str__(self) -> str:
        return f"d{self.position}"


class Symbol(AffineExpr):
    position: int

    def __str__(self) -> str:
        return f"s{self.position}"


class Constant(AffineExpr):
    value: int

    @property
    def divisor(self) -> int:
        return abs(self.value)

    def __str__(self) -> str:
        return str(self.value)


class Binary(AffineExpr):
    operator: str
    left: AffineExpr
    right: AffineExpr

    @cached_property
    def is_symbolic(self) -> bool:
        return self.right.is_symbolic and self.left.is_symbolic

    @cached_property
    def divisor(self) -> int:
        if self.operator == "*":
            return self.left.divisor * self.right.divisor
        if self.operator in ("+", "mod"):
            return math.gcd(self.left.divisor, self.right.divisor)
        if isinstance(self.right, Constant) and self.right.value and self.left.divisor % self.right.value == 0:
            return abs(self.left.divisor // self.right.value)
        return 1

    @cached_property
    def is_pure(self) -> bool:
        if self.operator == "+":
            return self.left.is_pure and self.right.is_pure
        return isinstance(self.right, Constant) and (self.operator == "*" or self.right.value > 0) and self.left.is_pure

    def __str__(self) -> str:
        match self:
            case Binary("*", left, Constant(-1)):
                return f"-{_tight(left)}"
            case Binary("+", left, Binary("*", term, Constant(-1))):
                return f"{left} - {_tight(term) if isinstance(term, Binary) and term.operator == '+' else term}"
            case Binary("+", left, Binary("*", term, Constant(factor))) if factor < -1:
                return f"{left} - {_tight(term)} * {-factor}"
            case Binary("+", left, Constant(value)) if value < 0:
                return f"{left} - {-value}"
            case Binary("+", left, right):
                return f"{left} + {right}"
        return f"{_tight(self.left)} {self.operator} {_tight(self.right)}"


def _tight(expression: AffineExpr) -> str:
    return f"({expression})" if isinstance(expression, Binary) else str(expression)


def _expression(value: AffineExpr | int) -> AffineExpr:
    return Constant(value) if isinstance(value, int) else value


def combine(operator: str, left: AffineExpr, right: AffineExpr) -> AffineExpr:
    """`left operator right`, folded."""
    if operator == "+":
        folded = _fold_sum(left, right)
    elif operator == "*":
        folded = _fold_product(left, right)
    elif not isinstance(right, Constant) or right.value == 0:
        folded = None
    elif operator == "mod":
        folded = _fold_remainder(left, right.value) if right.value > 0 else None
    else:
        folded = _fold_quotient(operator, left, right.value)
    result = folded or Binary(operator, left, right)
    _ = result.is_symbolic, result.divisor, result.is_pure  # Cached as it grows, so that asking never goes deep.
    return result


def _is_out_of_order(left: AffineExpr, right: AffineExpr) -> bool:
    """Constants go last and symbols before them; two dimensions or two symbols go by position."""
    if isinstance(left, Constant) or (left.is_symbolic and not right.is_symbolic):
        return True
    if isinstance(left, Dim | Symbol) and isinstance(right, Dim | Symbol) and type(left) is type(right):
        return left.position > right.position
    return False


def _scaled(expression: AffineExpr) -> tuple[AffineExpr, int]:
    match expression:
        case Binary("*", term, Constant(factor)):
            return term, factor
    return expression, 1


def _fold_sum(left: AffineExpr, right: AffineExpr) -> AffineExpr | None:
    if isinstance(left, Constant) and isinstance(right, Constant):
        return Constant(left.value + right.value)
    if _is_out_of_order(left, right):
        return right + left
    match left, right:
        case _, Constant(0):
            return left
        case Binary("+", term, Constant(first)), Constant(second):
            return term + (first + second)
    (left_term, left_factor), (right_term, right_factor) = _scaled(left), _scaled(right)
    if left_term is right_term:
        return left_term * (left_factor + right_factor)
    match left, right:
        case Binary("+", term, Constant(value)), _:
            return term + right + value
        case _, Binary("*", Binary("*", Binary("floordiv", whole, by), again), Constant(-1)) if (
            whole is left and by is again
        ):
            return combine("mod", left, by)
        case _, Binary("*", Binary("floordiv", whole, Constant(size)), Constant(factor)) if (
            whole is left and size == -factor and size > 0
        ):
            return combine("mod", left, Constant(size))
        case Binary("+", rest, last), Binary("*", Binary("floordiv"), _) if folded := _fold_sum(last, right):
            return rest + folded
    return None


def _fold_product(left: AffineExpr, right: AffineExpr) -> AffineExpr | None:
    if isinstance(left, Constant) and isinstance(right, Constant):
        return Constant(left.value * right.value)
    if not left.is_symbolic and not right.is_symbolic:
        return None
    if _is_out_of_order(left, right):
        return right * left
    match left, right:
        case _, Constant(1):
            return left
        case _, Constant(0):
            return right
        case Binary("*", term, Constant(first)), Constant(second):
            return term * (first * second)
        case Binary("*", term, Constant(factor)), _:
            return term * right * factor
    return None


def _fold_quotient(operator: str, left: AffineExpr, by: int) -> AffineExpr | None:
    match left:
        case Constant(value):
            return Constant(_ARITHMETIC[operator](value, by))
        case _ if by == 1:
            return left
        case Binary("*", term, Constant(factor)) if factor % by == 0:
            return term * (factor // by)
        case Binary("+", first, second) if operator == "floordiv" and 0 in (first.divisor % by, second.divisor % by):
            return combine(operator, first, Constant(by)) + combine(operator, second, Constant(by))
    return None


def _fold_remainder(left: AffineExpr, by: int) -> AffineExpr | None:
    match left:
        case Constant(value):
            return Constant(value % by)
        case _ if left.divisor % by == 0:
            return Constant(0)
        case Binary("+", multiple, rest) if multiple.divisor % by == 0:
            return combine("mod", rest, Constant(by))
        case Binary("+", rest, multiple) if multiple.divisor % by == 0:
            return combine("mod", rest, Constant(by))
        case Binary("mod", rest, Constant(inner)) if inner >= 1 and inner % by == 0:
            return combine("mod", rest, Constant(by))
    return None


class AffineStructure(Attribute):
    """A map or a set."""

    dims: int
    symbols: int

    @property
    def inputs(self) -> int:
        return self.dims + self.symbols

    @property
    def expressions(self) -> tuple[AffineExpr, ...]:
        raise NotImplementedError

    def _header(self) -> str:
        dims, symbols = joined(map(Dim, range(self.dims))), joined(map(Symbol, range(self.symbols)))
        return f"({dims})[{symbols}]" if symbols else f"({dims})"


class AffineMap(AffineStructure):
    results: tuple[AffineExpr, ...]

    @staticmethod
    def identity(rank: int) -> AffineMap:
        return AffineMap(rank, 0, tuple(map(Dim, range(rank))))

    @property
    def expressions(self) -> tuple[AffineExpr, ...]:
        return self.results

    @property
    def is_identity(self) -> bool:
        return self.results == tuple(map(Dim, range(self.dims)))

    @property
    def is_permutation(self) -> bool:
        return len(self.results) == self.inputs == self.dims and self.is_projected_permutation()

    def is_projected_permutation(self, allow_zeros: bool = False) -> bool:
        results = [result for result in self.results if not (allow_zeros and result is Constant(0))]
        distinct_dims = {result for result in results if isinstance(result, Dim)}
        return not self.symbols and len(self.results) <= self.dims and len(distinct_dims) == len(results)

    @property
    def body(self) -> str:
        return f"{self._header()} -> ({joined(self.results)})"

    def __str__(self) -> str:
        return f"affine_map<{self.body}>"


class IntegerSet(AffineStructure):
    constraints: tuple[tuple[AffineExpr, bool], ...]
    """Each expression, and whether it equals zero; if not, it is at least zero."""

    @property
    def expressions(self) -> tuple[AffineExpr, ...]:
        return tuple(expression for expression, _ in self.constraints)

    def __str__(self) -> str:
        constraints = (f"{expression} {'==' if equal else '>='} 0" for expression, equal in self.constraints)
        return f"affine_set<{self._header()} : ({joined(constraints)})>"
