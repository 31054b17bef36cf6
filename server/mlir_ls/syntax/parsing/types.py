"""Reads the builtin types."""

from __future__ import annotations

import re
from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING, Literal

from ...base.diagnostics import Code
from ...ir import types as t
from ...ir.affine import AffineMap
from ...ir.attributes import DictionaryAttr, IntegerAttr, StridedLayoutAttr, StringAttr
from ...ir.base import Attribute, Type, Undecided
from ...ir.dialect_values import DialectAttr, OpaqueAttr
from ..tokens import BANG, INTEGER, WORD, integer_value, likely_end
from ..tree.spans import Span
from .dialect_syntax import parse_dialect_type

if TYPE_CHECKING:
    from .parser import Parser

_INTEGER_TYPE = re.compile(r"([su]?)i(\d+)")
_match_extents = re.compile(r"(?:(?:[0-9]{1,18}|\?)x)++").match
_SIGNS: dict[str, Literal["", "s", "u"]] = {"": "", "s": "s", "u": "u"}
_WIDEST_INTEGER = 2**24 - 1
_SCALARS = {str(type): type for type in (t.INDEX, t.NONE, t.I1, t.I8, t.I16, t.I32, t.I64, *t.FLOATS.values())}


def at_type(p: Parser) -> bool:
    token = p.token
    return (
        token in _SCALARS or token in _PARSERS or token == "(" or p.kind == BANG or bool(_INTEGER_TYPE.fullmatch(token))
    )


def type_keywords() -> list[str]:
    return [*_SCALARS, *_PARSERS]


def parse_type(p: Parser) -> Type:
    return parse_function_type(p) if p.token == "(" else parse_non_function_type(p)


def parse_function_type(p: Parser) -> t.FunctionType:
    inputs = _parenthesized_types(p)
    p.expect("->", "expected '->' in function type")
    return t.FunctionType(tuple(inputs), tuple(parse_result_types(p)))


def parse_result_types(p: Parser) -> list[Type]:
    return _parenthesized_types(p) if p.token == "(" else [p.type()]


def parse_non_function_type(p: Parser) -> Type:
    token = p.token
    if token in _SCALARS:
        p.advance()
        return _SCALARS[token]
    if token in _PARSERS:
        return p.remembered(likely_end(p.text, p.end), lambda: _with_body(p))
    if p.kind == BANG:
        return parse_dialect_type(p)
    match = _INTEGER_TYPE.fullmatch(token)
    if match is None:
        p.missing("expected non-function type", p.suggestion(type_keywords()))
    if integer_value(match[2]) > _WIDEST_INTEGER:
        p.reject(f"integer bitwidth is limited to {_WIDEST_INTEGER} bits", code=Code.INVALID_TYPE)
    p.advance()
    return t.IntegerType(int(match[2]), _SIGNS[match[1]])


def parse_dimensions(p: Parser, allow_dynamic: bool = True, trailing_x: bool = True) -> list[int]:
    """`4x?x`, or `4x?` without the trailing `x`."""
    extents: list[int] = []
    if allow_dynamic and trailing_x and (plain := _match_extents(p.text, p.start)):
        extents = [t.DYNAMIC if each == "?" else int(each) for each in plain[0][:-1].split("x")]
        p.jump(p.line, plain.end())
    while p.kind == INTEGER or p.token == "?" or (extents and not trailing_x):
        if p.token == "?" and not allow_dynamic:
            p.reject("expected static shape")
        extents.append(t.DYNAMIC if p.accept("?") else _extent(p))
        if not trailing_x and not (p.kind == WORD and p.token[0] == "x"):
            break
        parse_x(p)
    return extents


def parse_x(p: Parser) -> None:
    if p.kind != WORD or p.token[0] != "x":
        p.expect("x", "expected 'x' in dimension list")
    p.jump(p.line, p.start + 1)


def _extent(p: Parser) -> int:
    if p.kind == INTEGER and "x" in p.token:  # In `0xf32`, the lexer saw a hexadecimal number.
        p.jump(p.line, p.start + 1)
        return 0
    if p.kind != INTEGER or integer_value(p.token) >= 2**63:
        p.reject("invalid dimension")
    return int(p.take())


def _parenthesized_types(p: Parser) -> list[Type]:
    return p.delimited("(", p.type)


def _with_body(p: Parser) -> Type:
    start, name = p.span, p.take()
    p.expect("<", f"expected '<' in {name} type")
    return _PARSERS[name](p, start)


def _shape(p: Parser) -> tuple[int, ...] | None:
    if not p.accept("*"):
        return tuple(parse_dimensions(p))
    parse_x(p)
    return None


def _require(p: Parser, type: Type, interface: str, message: str, span: Span) -> None:
    with suppress(Undecided):
        if not p.is_instance(type, interface):
            p.reject(message, span, Code.INVALID_TYPE)


def _complex(p: Parser, _: Span) -> Type:
    start, element = p.span, p.type()
    p.expect(">", "expected '>' in complex type")
    if not isinstance(element, t.IntegerType):
        _require(p, element, "FloatType", "invalid element type for complex", start)
    return t.ComplexType(element)


def _tuple(p: Parser, _: Span) -> Type:
    types = [] if p.token == ">" else p.types()
    p.expect(">", "expected '>' in tuple type")
    return t.TupleType(tuple(types))


def _vector(p: Parser, start: Span) -> Type:
    shape: list[int] = []
    scalable = set()
    while p.kind == INTEGER or p.token == "[":
        if p.accept("["):
            scalable.add(len(shape))
        shape.append(_extent(p))
        if len(shape) - 1 in scalable:
            p.expect("]", "missing ']' closing scalable dimension")
        parse_x(p)
    element = p.type()
    p.expect(">", "expected '>' in vector type")
    message = "failed to verify 'elementType': VectorElementTypeInterface instance"
    _require(p, element, "VectorElementTypeInterface", message, p.since(start))
    if 0 in shape:
        message = f"vector types must have positive constant sizes but got {', '.join(map(str, shape))}"
        p.reject(message, p.since(start), Code.INVALID_TYPE)
    return t.VectorType(element, tuple(shape), frozenset(scalable))


def _tensor(p: Parser, _: Span) -> Type:
    shape = _shape(p)
    start, element = p.span, p.type()
    encoding = p.optional_attribute() if p.accept(",") else None
    closer = p.span
    p.expect(">", "expected '>' in tensor type")
    if isinstance(element, t.TensorType | t.BaseMemRefType | t.TupleType | t.FunctionType | t.NoneType):
        p.reject("invalid tensor element type", start, Code.INVALID_TYPE)
    if shape is None:
        return p.reject("cannot apply encoding to unranked tensor") if encoding else t.UnrankedTensorType(element)
    type = t.RankedTensorType(element, shape, encoding)
    if isinstance(encoding, DialectAttr):
        p.verify_attr_or_type(f"tensor<#{encoding.name}>", type, closer)
    return type


def _memref(p: Parser, start: Span) -> Type:
    shape = _shape(p)
    element_start, element = p.span, p.type()
    _require(p, element, "MemRefElementTypeInterface", "invalid memref element type", element_start)
    layout: Attribute | None = None
    space: Attribute | None = None

    def layout_or_space() -> None:
        nonlocal layout, space
        attribute = p.attribute()
        # An attribute with no definition is a layout only if something follows it.
        if isinstance(attribute, OpaqueAttr) and space is None and p.token == ",":
            layout = attribute
        elif isinstance(attribute, OpaqueAttr) or not p.is_instance(attribute, "MemRefLayoutAttrInterface"):
            if space is not None:
                p.reject("multiple memory spaces specified in memref type", code=Code.INVALID_TYPE)
            space = attribute
        elif shape is None:
            p.reject("cannot have affine map for unranked memref type", code=Code.INVALID_TYPE)
        elif space is not None:
            p.reject("expected memory space to be last in memref type", code=Code.INVALID_TYPE)
        else:
            layout = attribute

    if not p.accept(">"):
        p.expect(",", "expected ',' or '>' in memref type")
        if p.token == ">":
            p.missing("expected list element")
        p.until(">", layout_or_space)
    if fault := _memref_fault(shape, layout, space):
        p.reject(fault, p.since(start), Code.INVALID_TYPE)
    if isinstance(space, IntegerAttr) and space.value == 0:
        space = None
    if shape is None:
        return t.UnrankedMemRefType(element, space)
    return t.MemRefType(element, shape, None if isinstance(layout, AffineMap) and layout.is_identity else layout, space)


def _memref_fault(shape: tuple[int, ...] | None, layout: Attribute | None, space: Attribute | None) -> str | None:
    rank = len(shape or ())
    if isinstance(layout, AffineMap) and layout.dims != rank:
        return f"memref layout mismatch between rank and affine map: {rank} != {layout.dims}"
    if isinstance(layout, StridedLayoutAttr) and len(layout.strides) != rank:
        return "expected the number of strides to match the rank"
    if space and not isinstance(space, IntegerAttr | StringAttr | DictionaryAttr | DialectAttr | OpaqueAttr):
        return "unsupported memory space Attribute"
    return None


_PARSERS: dict[str, Callable[[Parser, Span], Type]] = {
    "complex": _complex,
    "memref": _memref,
    "tensor": _tensor,
    "tuple": _tuple,
    "vector": _vector,
}
