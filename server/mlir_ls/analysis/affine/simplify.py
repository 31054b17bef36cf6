"""Simpler forms of maps and sets, spelt as the compiler's `affine-simplify-structures` spells them."""

from __future__ import annotations

import math
from itertools import count
from typing import TypeVar

from ...ir.affine import AffineExpr, AffineStructure, Binary, Constant, Dim, IntegerSet, Symbol, combine
from ...ir.base import HEAVIEST, Interned, Undecided
from .nest import Condition, Nest, Unknown
from .questions import never_runs

S = TypeVar("S", bound=AffineStructure)
V = TypeVar("V", bound=Interned)
Terms = dict[AffineExpr, int]
"""A sum: the factor of each identifier, of each part that is no sum, and of `_ONE`."""

_ONE = Constant(1)
_TRUE, _FALSE = ((Constant(0), True),), ((Constant(1), True),)


def simplified(structure: S) -> S:
    """It stays as it is if it is too big to print, or grows so on the way: each remainder doubles its operand."""
    try:
        _printable(structure)
        if isinstance(structure, IntegerSet):
            return _printable(structure.replace(constraints=_constraints(structure)))
        return _printable(structure.replace(results=tuple(map(_expression, structure.expressions))))
    except Undecided:
        return structure


def is_empty(points: IntegerSet) -> bool:
    """This and the next are false where that is not known."""
    return never_runs(_nest_of(points, holds=True))


def holds_everything(points: IntegerSet) -> bool:
    return never_runs(_nest_of(points, holds=False))


def _printable(value: V) -> V:
    if value.weight > HEAVIEST:
        raise Undecided
    return value


def _nest_of(points: IntegerSet, holds: bool) -> Nest:
    """A constraint that is not purely affine is one more unknown."""
    inputs = [Dim(position) for position in range(points.inputs)]
    spares = count(points.inputs)
    constraints = tuple(
        (each.substitute(inputs, inputs[points.dims :]) if each.is_pure else Dim(next(spares)), is_equality)
        for each, is_equality in points.constraints
    )
    return Nest((Unknown("", False),) * next(spares), (Condition(constraints, holds),))


def _expression(expression: AffineExpr) -> AffineExpr:
    flattener = _Flattener()
    terms = flattener.terms(expression)
    if expression.is_pure:
        return flattener.spelt(terms)
    # The compiler orders these terms in more than one way.
    forms = flattener.spelt(terms, is_semi_affine=True), flattener.spelt(terms), expression
    return min(forms, key=lambda form: len(str(form)))


def _constraints(points: IntegerSet) -> tuple[tuple[AffineExpr, bool], ...]:
    """Equalities come first. Of inequalities that differ only in their constants, the tightest stays."""
    if is_empty(points):
        return _FALSE
    kept: dict[tuple[AffineExpr, bool], tuple[int, int]] = {}
    for place, (expression, is_equality) in enumerate(points.constraints):
        flattener = _Flattener()
        terms = flattener.terms(expression)
        constant = terms.pop(_ONE, 0)
        if common := math.gcd(*terms.values()):
            if is_equality and constant % common:
                return _FALSE
            key, found = (flattener.spelt(_divided(terms, common)), is_equality), (constant // common, place)
            if is_equality and kept.get(key, found)[0] != found[0]:
                return _FALSE
            kept[key] = min(kept.get(key, found), found)
        elif constant < 0 or (is_equality and constant):
            return _FALSE
    order = sorted(kept, key=lambda key: (not key[1], kept[key][1]))
    return tuple((key[0] + kept[key][0], key[1]) for key in order) or _TRUE


class _Flattener:
    """Turns an expression into a sum, and back. A remainder becomes a difference, so that it can cancel."""

    def __init__(self) -> None:
        self._parts: dict[AffineExpr, int] = {}
        """Each quotient and each product of two unknowns, with its place in a sum."""

    def terms(self, expression: AffineExpr) -> Terms:
        if isinstance(expression, Constant):
            return _scaled({_ONE: 1}, expression.value)
        if not isinstance(expression, Binary):
            return {expression: 1}
        operator, left, right = expression.operator, self.terms(expression.left), self.terms(expression.right)
        if operator == "+":
            return _sum(left, right)
        by = right.get(_ONE, 0) if right.keys() <= {_ONE} else None
        if operator == "*" and by is not None:
            return _scaled(left, by)
        if by is None or by <= 0:
            return self._semi_affine(operator, left, self.spelt(right))
        if operator == "mod":
            return _sum(left, _scaled(self._quotient("floordiv", left, by), -by))
        return self._quotient(operator, left, by)

    def spelt(self, terms: Terms, is_semi_affine: bool = False) -> AffineExpr:
        order = sorted(terms, key=self._semi_affine_place if is_semi_affine else self._place)
        return _printable(sum((term * terms[term] for term in order), Constant(0)))

    def _quotient(self, operator: str, terms: Terms, by: int) -> Terms:
        common = math.gcd(by, *terms.values())
        terms = _divided(terms, common)
        return terms if common == by else self._part(combine(operator, self.spelt(terms), Constant(by // common)))

    def _semi_affine(self, operator: str, terms: Terms, right: AffineExpr) -> Terms:
        if operator != "*" and isinstance(right, Symbol):
            quotient = _exact_quotient(self.spelt(terms), right)
            if quotient is not None:
                return {} if operator == "mod" else self.terms(quotient)
        return self._part(combine(operator, self.spelt(terms), right))

    def _part(self, part: AffineExpr) -> Terms:
        if not isinstance(part, Binary):
            return self.terms(part)
        self._parts.setdefault(part, len(self._parts))
        return {part: 1}

    def _place(self, term: AffineExpr) -> tuple[int, int]:
        if isinstance(term, Dim | Symbol):
            return isinstance(term, Symbol), term.position
        return (3, 0) if term is _ONE else (2, self._parts[term])

    def _semi_affine_place(self, term: AffineExpr) -> tuple[int, ...]:
        """The simple terms are grouped by the position of their first identifier."""
        match term:
            case Binary(_, Dim(position), Constant()):
                return 0, position, 0, -self._parts[term]
            case Dim(position):
                return 0, position, 1
            case Binary(_, Dim(position), Symbol(other)):
                return 0, position, 2, other
            case Symbol(position):
                return 0, position, 3
            case Binary(_, Symbol(position), Symbol() | Constant()):
                return 0, position, 4, self._parts[term]
        return self._place(term)


def _exact_quotient(expression: AffineExpr, by: Symbol) -> AffineExpr | None:
    """If the symbol is a factor of each term."""
    match expression:
        case Binary("+", left, right):
            first, second = _exact_quotient(left, by), _exact_quotient(right, by)
            return first + second if first and second else None
        case Binary("*", left, right):
            first, second = _exact_quotient(left, by), _exact_quotient(right, by)
            return first * right if first else second and left * second
    return _ONE if expression is by else expression if expression is Constant(0) else None


def _sum(first: Terms, second: Terms) -> Terms:
    """It is made in the first, which may be long."""
    for term, factor in second.items():
        first[term] = first.get(term, 0) + factor
        if not first[term]:
            del first[term]
    return first


def _scaled(terms: Terms, by: int) -> Terms:
    return {term: factor * by for term, factor in terms.items() if by}


def _divided(terms: Terms, by: int) -> Terms:
    return {term: factor // by for term, factor in terms.items()}
