"""Reads affine maps and integer sets, whole or inline over SSA values."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING

from ...base.diagnostics import Code
from ...ir.affine import AffineExpr, AffineMap, AffineStructure, Constant, Dim, IntegerSet, Symbol, combine
from ..tokens import INTEGER, VALUE, WORD, integer_value
from ..tree.parse_error import ParseError
from ..tree.spans import Span
from ..tree.templates import Identifier, Role, Use
from .cursor import Cursor

if TYPE_CHECKING:
    from .op_parser import OpParser

_TIGHT_OPERATORS = ("*", "floordiv", "ceildiv", "mod")


def parse_map_or_set(p: Cursor) -> AffineStructure:
    """From the `(` of the dimensions."""
    identifiers: dict[str, Identifier] = {}

    def declare(is_symbol: bool, first: int) -> None:
        if p.kind != WORD:
            p.missing("expected bare identifier")
        if earlier := identifiers.get(p.token):
            note = earlier.declaration, "previously defined here"
            raise ParseError(f"redefinition of identifier '{p.token}'", p.span, Code.REDEFINED, note)
        identifiers[p.token] = Identifier(p.token, is_symbol, len(identifiers) - first, p.span)
        p.mark(Role.IDENTIFIER, identifiers[p.token])
        p.advance()

    def identifier() -> AffineExpr | None:
        if p.kind == VALUE:
            p.missing("unexpected ssa identifier")
        if p.kind != WORD:
            return None
        found = identifiers.get(p.token)
        if found is None:
            p.reject("use of undeclared identifier", code=Code.UNDEFINED, suggestion=p.suggestion(identifiers))
        p.mark(Role.IDENTIFIER, found)
        p.advance()
        return (Symbol if found.is_symbol else Dim)(found.position)

    dims = len(p.delimited("(", lambda: declare(False, 0), " in dimensional identifier list"))
    symbols = len(p.optional_delimited("[", lambda: declare(True, dims), " in symbol list"))
    reader = _ExpressionReader(p, identifier)
    if p.accept("->"):
        return AffineMap(dims, symbols, tuple(p.delimited("(", reader.expression, " in affine map range")))
    p.expect(":", "expected '->' or ':'")
    constraints = p.delimited("(", reader.constraint, " in integer set constraint list")
    return IntegerSet(dims, symbols, tuple(constraints) or ((Constant(0), True),))


def parse_expression(p: Cursor, names: Mapping[str, AffineExpr]) -> AffineExpr:
    def identifier() -> AffineExpr | None:
        if p.kind == WORD and p.token not in names:
            p.reject("use of undeclared identifier", code=Code.UNDEFINED, suggestion=p.suggestion(names))
        return names[p.take()] if p.kind == WORD else None

    return _ExpressionReader(p, identifier).expression()


class InlineMap:
    """Expressions over SSA values, as in `%m[%i + symbol(%n)]`. Each distinct value is one dimension or symbol."""

    def __init__(self, p: OpParser) -> None:
        self._p = p
        self._known: dict[tuple[str, int], AffineExpr] = {}
        self.dims: list[Use] = []
        self.symbols: list[Use] = []
        self.expression = _ExpressionReader(p, self._identifier).expression

    def map_of(self, results: list[AffineExpr]) -> AffineMap:
        return AffineMap(len(self.dims), len(self.symbols), tuple(results))

    def _identifier(self) -> AffineExpr | None:
        p = self._p
        if p.kind == VALUE:
            return self._value(self.dims, Dim)
        if p.kind != WORD:
            return None
        if not p.accept("symbol"):
            p.reject("use of undeclared identifier", code=Code.UNDEFINED)
        p.expect("(", "expected '(' at start of SSA symbol")
        if p.kind != VALUE:
            p.missing("expected ssa identifier")
        symbol = self._value(self.symbols, Symbol)
        p.expect(")", "expected ')' at end of SSA symbol")
        return symbol

    def _value(self, uses: list[Use], kind: Callable[[int], AffineExpr]) -> AffineExpr:
        name, use = self._p.token, self._p.use()
        if (name, use.number) not in self._known:
            self._known[name, use.number] = kind(len(uses))
            uses.append(use)
        return self._known[name, use.number]


class _ExpressionReader:
    def __init__(self, p: Cursor, identifier: Callable[[], AffineExpr | None]) -> None:
        self._p = p
        self._identifier = identifier

    def expression(self) -> AffineExpr:
        total = self._term(after_operator=False)
        while self._p.token in ("+", "-"):
            is_sum = self._p.take() == "+"
            term = self._term(after_operator=True)
            total = total + term if is_sum else total - term
        return total

    def constraint(self) -> tuple[AffineExpr, bool]:
        p, left = self._p, self.expression()
        comparison = p.take() if p.token in (">", "<", "=") else None
        if comparison is None or not p.accept("="):
            p.reject("expected '== affine-expr' or '>= affine-expr' at end of affine constraint")
        right = self.expression()
        return (right - left if comparison == "<" else left - right), comparison == "="

    def _term(self, after_operator: bool) -> AffineExpr:
        p, start = self._p, self._p.span
        left = self._operand(after_operator)
        while p.token in _TIGHT_OPERATORS:
            operator_span, operator = p.span, p.take()
            right = self._operand(after_operator=True)
            if not right.is_symbolic and not (operator == "*" and left.is_symbolic):
                self._non_affine(operator, p.since(start), operator_span)
            left = combine(operator, left, right)
        return left

    def _non_affine(self, operator: str, whole: Span, operator_span: Span) -> None:
        culprit = "at least one of the multiply operands" if operator == "*" else f"right operand of {operator}"
        span = whole if whole[1] - whole[0] < len(self._p.text) else operator_span
        self._p.reject(
            f"non-affine expression: {culprit} has to be either a constant or symbolic", span, Code.NON_AFFINE
        )

    def _operand(self, after_operator: bool) -> AffineExpr:
        p = self._p
        if p.kind == INTEGER:
            if integer_value(p.token) >= 2**63:
                p.reject("constant too large for index")
            return Constant(integer_value(p.take()))
        if p.accept("-"):
            return -self._operand(after_operator)
        if p.accept("("):
            if p.token == ")":
                p.reject("no expression inside parentheses")
            inner = self.expression()
            p.expect(")")
            return inner
        if (identifier := self._identifier()) is not None:
            return identifier
        if after_operator:
            p.reject("missing right operand of binary operator")
        p.reject("missing left operand of binary operator" if p.at("+", "*") else "expected affine expression")
