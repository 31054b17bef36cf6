"""Reads dense and sparse literals. Long runs of numbers are taken with one search, and hex is sized undecoded."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from ...base.diagnostics import Code
from ...ir import attributes as a
from ...ir import types as t
from ...ir.base import Attribute, Type, joined
from ...ir.dialect_values import DialectType
from ..tokens import FLOAT, INTEGER, STRING, WORD
from ..tree.complaints import Complaint
from ..tree.spans import ROW_SHIFT, Span
from .numbers import fitted, float_fault

if TYPE_CHECKING:
    from .parser import Parser

_NUMBER = r"-?\d+(?:\.\d*(?:[eE][-+]?\d+)?)?"
_match_plain_row = re.compile(rf"\[ *({_NUMBER}(?: *, *{_NUMBER})*+) *\]").match
_is_hex = re.compile(r'"0x[0-9a-fA-F]*+"').fullmatch


def parse_dense(p: Parser, type: Type | None) -> Attribute:
    keyword = _just_read(p, "dense")
    p.expect("<", "expected '<' after 'dense'")
    literal = _Literal(p, is_empty=p.token == ">")
    p.expect(">")
    type, shaped = _literal_type(p, type, keyword)
    literal.check(shaped.element_type, shaped.shape, type, _on_line_of(keyword, literal.span))
    return a.DenseElementsAttr(type, literal.text)


def parse_dense_resource(p: Parser, type: Type | None) -> Attribute:
    p.expect("<", "expected '<' after 'dense_resource'")
    if p.kind not in (WORD, STRING):
        p.reject("expected identifier key for 'resource' entry")
    key = p.take()
    p.expect(">")
    if type is None:
        colon = p.span
        p.expect(":")
        start, type = p.span, p.type()
        if not p.is_instance(type, "ShapedType"):
            at = _on_line_of(colon, p.since(start))
            p.reject("`dense_resource` expected a shaped type", at, Code.INVALID_ATTRIBUTE)
    return a.DenseResourceAttr(type, key)


def parse_sparse(p: Parser, type: Type | None) -> Attribute:
    keyword = _just_read(p, "sparse")
    p.expect("<", "Expected '<' after 'sparse'")
    if p.accept(">"):
        return a.SparseElementsAttr(_literal_type(p, type, keyword)[0], "")
    indices = _Literal(p)
    p.expect(",")
    values = _Literal(p)
    p.expect(">")
    type, shaped = _literal_type(p, type, keyword)
    at = _on_line_of(keyword, indices.span)
    index_shape = indices.shape or (1, shaped.rank)
    value_shape = values.shape or index_shape[:1]
    indices.check(t.I64, index_shape, shaped, indices.span)
    values.check(shaped.element_type, value_shape, shaped, values.span)
    if len(value_shape) != 1:
        p.reject("expected 1-d tensor for sparse element values", at, Code.INVALID_ATTRIBUTE)
    if index_shape[0] != value_shape[0] or (index_shape[1:] or (1,)) != (shaped.rank,):
        message = (
            f"expected shape ([{joined(shaped.shape)}]); inferred shape of indices literal ([{joined(index_shape)}]); "
            f"inferred shape of values literal ([{joined(value_shape)}])"
        )
        p.reject(message, at, Code.INVALID_ATTRIBUTE)
    numbers = [fitted(each, t.I64) or 0 for each in indices.literals]
    for row in range(len(numbers) // shaped.rank if shaped.rank else 0):
        index = numbers[row * shaped.rank : (row + 1) * shaped.rank]
        if any(not 0 <= each < extent for each, extent in zip(index, shaped.shape)):
            message = f"sparse index #{row} is not contained within the value shape, with index=[{joined(index)}]"
            p.reject(f"{message}, and type='{shaped}'", at, Code.INVALID_ATTRIBUTE)
    return a.SparseElementsAttr(type, f"{indices.text}, {values.text}")


def parse_dense_array(p: Parser, _: Type | None) -> Attribute:
    p.expect("<", "expected '<' after 'array'")
    start, type = p.span, p.type()
    if not isinstance(type, t.IntegerType | t.FloatType):
        p.reject(f"expected integer or float type, got: '{type}'", p.since(start), Code.INVALID_ATTRIBUTE)
    if type is not t.I1 and type.width % 8:
        p.reject("element type bitwidth must be a multiple of 8", p.since(start), Code.INVALID_ATTRIBUTE)
    if p.accept(">"):
        return a.DenseArrayAttr(type, ())
    p.expect(":", "expected ':' after dense array type")
    values = p.separated(lambda: array_element(p, type))
    p.expect(">", "expected '>' to close an array attribute")
    return a.DenseArrayAttr(type, tuple(values))


def array_element(p: Parser, type: Type) -> int | float:
    sign = "-" * p.accept("-")
    literal = sign + p.token
    if isinstance(type, t.FloatType):
        fault = (
            float_fault(literal, type) if p.kind in (INTEGER, FLOAT) else "expected integer or floating point literal"
        )
        value = None if fault else a.float_value(literal, type)
    elif p.at("true", "false"):
        value, fault = int(p.token == "true"), None if type is t.I1 else "expected i1 type for 'true' or 'false' values"
    elif p.kind == INTEGER:
        value = fitted(literal, type)
        fault = "expected 'true' or 'false' values for i1 type" if type is t.I1 and p.release >= 22 else None
    else:
        value, fault = None, "expected integer literal"
    if fault or value is None:
        p.reject(fault or "integer constant out of range", code=Code.INVALID_ATTRIBUTE)
    p.advance()
    return value


def _just_read(p: Parser, keyword: str) -> Span:
    return p.previous_end - len(keyword), p.previous_end


def _on_line_of(compilers: Span, telling: Span) -> Span:
    """The more telling place, unless that is on another line than the compiler's error, where a test expects it."""
    return telling if telling[0] >> ROW_SHIFT == compilers[0] >> ROW_SHIFT else compilers


def _literal_type(p: Parser, type: Type | None, keyword: Span) -> tuple[Type, t.RankedType]:
    """The literal's type, and a builtin one of its shape and element type."""
    at = keyword
    if type is None:
        p.expect(":")
        start, type = p.span, p.type()
        at = _on_line_of(keyword, p.since(start))
    if not p.is_instance(type, "ShapedType"):
        p.reject("elements literal must be a shaped type", at, Code.INVALID_ATTRIBUTE)
    shaped = type
    if isinstance(type, DialectType):
        shape, element = type["shape"], t.element_of(type)
        shaped = t.UnrankedTensorType(element) if shape is None else t.RankedTensorType(element, tuple(shape))
    if not isinstance(shaped, t.RankedType) or not shaped.is_static:
        p.reject("elements literal type must have static shape", at, Code.INVALID_ATTRIBUTE)
    return type, shaped


class _Literal:
    """One element, or nested lists of them."""

    def __init__(self, p: Parser, is_empty: bool = False) -> None:
        self._p = p
        self.span: Span = p.span
        self.literals: list[str] = []
        self._spans: list[Span] = []
        """Of each of those, or of the row that was taken with it."""
        self.shape: tuple[int, ...] = ()
        self.text = ""
        if not is_empty:
            self.text, self.shape = self._item()

    def check(self, element: Type, shape: tuple[int, ...], type: Type, whole: Span) -> None:
        """A fault of the whole is reported at that place, and an element's at the element."""
        if fault := self._fault(element, shape, type, whole):
            self._p.reject(*fault, Code.INVALID_ATTRIBUTE)

    def _item(self) -> tuple[str, tuple[int, ...]]:
        p = self._p
        if p.token != "[":
            return self._element(), ()
        if row := _match_plain_row(p.text, p.start):
            literals = row[1].replace(" ", "").split(",")
            self.literals += literals
            start = p.span
            p.jump(p.line, row.end())
            self._spans += [p.since(start)] * len(literals)
            return f"[{', '.join(literals)}]", (len(literals),)
        shapes: list[tuple[int, ...]] = []

        def member() -> str:
            start, (text, shape) = p.span, self._item()
            if shapes and shape != shapes[0]:
                message = "tensor literal is invalid; ranks are not consistent between elements"
                p.reject(message, _on_line_of(p.span, p.since(start)))
            shapes.append(shape)
            return text

        texts = p.delimited("[", member)
        return f"[{', '.join(texts)}]", (len(texts), *(shapes[0] if shapes else ()))

    def _element(self) -> str:
        p = self._p
        if p.accept("("):
            real = self._element()
            p.expect(",", "expected ',' between complex elements")
            imaginary = self._element()
            p.expect(")", "expected ')' after complex elements")
            return f"({real},{imaginary})"
        sign = "-" * p.accept("-")
        if p.kind not in (INTEGER, FLOAT):
            if sign:
                p.reject("expected integer or floating point literal")
            if p.kind != STRING and not p.at("true", "false"):
                p.reject("expected element literal of primitive type")
        self._spans.append(p.span)
        self.literals.append(sign + p.take())
        return self.literals[-1]

    def _fault(
        self, element: Type, shape: tuple[int, ...], type: Type, whole: Span
    ) -> tuple[str | Complaint, Span] | None:
        parts = 1
        if isinstance(element, t.ComplexType):
            element, parts = element.element_type, 2
        is_numeric = isinstance(element, t.IntegerType | t.FloatType | t.IndexType)
        count = t.RankedTensorType(element, shape).num_elements
        if is_numeric and self.text.startswith('"'):
            if len(self.text) % 2 or not _is_hex(self.text):
                return "expected string containing hex digits starting with `0x`", self.span
            fits = _is_hex_size(self.text, 64 if element is t.INDEX else t.bit_width(element), parts, count)
            return None if fits else (f"elements hex data size is invalid for provided type: '{type}'", whole)
        if self.shape and self.shape != shape:
            inferred = f"inferred shape of elements literal ([{joined(self.shape)}])"
            return f"{inferred} does not match type ([{joined(shape)}])", whole
        if not self.literals and count:
            return f"parsed zero elements, but type ('{type}') expected at least 1", whole
        if parts == 2 and len(self.literals) not in (2, 2 * count):
            return f"parsed {len(self.literals)} elements, but type ('{type}') expected {2 * count} elements", whole
        if not is_numeric and (element.vague or self._p.is_instance(element, "FloatType")):
            return None
        for literal in dict.fromkeys(self.literals):
            if fault := _element_fault(literal, element):
                return fault, self._spans[self.literals.index(literal)] if is_numeric else whole
        return None


def _is_hex_size(token: str, width: int, parts: int, count: int) -> bool:
    size, one = (len(token) - 4) // 2, -(-width // 8) * parts
    return size in (one, one * count) or (width == 1 and size == -(-count * parts // 8))


def _element_fault(literal: str, type: Type) -> str | Complaint | None:
    is_string, is_truth = literal[0] == '"', literal in ("true", "false")
    if isinstance(type, t.FloatType):
        return "expected floating point literal" if is_string or is_truth else float_fault(literal, type)
    if not isinstance(type, t.IntegerType | t.IndexType):
        return None if is_string else f"expected string token, got {literal.lstrip('-')}"
    if literal[0] == "-" and isinstance(type, t.IntegerType) and type.sign == "u":
        return "expected unsigned integer elements, but parsed negative value"
    if is_truth:
        return None if getattr(type, "width", 0) == 1 else "expected i1 type for 'true' or 'false' values"
    if is_string or "." in literal:
        return "expected integer elements, but parsed floating-point"
    return "integer constant out of range for type" if fitted(literal, type) is None else None
