"""Reads the builtin attributes."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from ...ir import attributes as a
from ...ir.affine import AffineMap, IntegerSet
from ...ir.base import Attribute, Type
from ...ir.types import DYNAMIC
from .. import tokens
from ..tokens import FLOAT, HASH, INTEGER, STRING, SYMBOL
from ..tree.templates import Mark, Role
from . import elements
from .affine import parse_map_or_set
from .dialect_syntax import parse_dialect_attribute
from .locations import parse_location
from .numbers import parse_number
from .types import at_type

if TYPE_CHECKING:
    from .parser import Parser

_CONSTANTS: dict[str, Attribute] = {"true": a.TRUE, "false": a.FALSE, "unit": a.UNIT}


def parse_optional_attribute(p: Parser, type: Type | None) -> Attribute | None:
    """`type` is the type of the value, where the context gives it."""
    kind, token = p.kind, p.token
    if kind in (INTEGER, FLOAT) or token == "-":
        return parse_number(p, type)
    if kind == STRING:
        text = p.string()
        return a.StringAttr(text, p.type() if type is None and p.accept(":") else None)
    if kind == HASH:
        return parse_dialect_attribute(p, type)
    if kind == SYMBOL:
        return _symbol_reference(p)
    if token == "{":
        return a.DictionaryAttr.of(parse_dictionary(p))
    if token in _CONSTANTS:
        return _CONSTANTS[p.take()]
    if token in _PARSERS:
        p.advance()
        return _PARSERS[token](p, type)
    return a.TypeAttr(p.type()) if at_type(p) else None


def attribute_keywords() -> list[str]:
    return [*_CONSTANTS, *_PARSERS]


def parse_dictionary(p: Parser) -> dict[str, Attribute]:
    entries: dict[str, Attribute] = {}

    def entry() -> None:
        key = p.entry_name(entries)
        if not p.accept("="):
            entries[key] = a.UNIT
            return
        if key == "sym_name" and p.kind == STRING:
            p.mark(Role.SYMBOL_DEFINITION, (tokens.string_value(p.token),))
        entries[key] = p.attribute()

    p.delimited("{", entry, " in attribute dictionary")
    return entries


def _symbol_reference(p: Parser) -> Attribute:
    path = [p.symbol_name()]
    while p.token == ":" and p.text[p.end :].lstrip().startswith(":"):
        p.advance()
        p.advance()
        if p.kind != SYMBOL:
            p.reject("expected nested symbol reference identifier")
        path.append(tokens.symbol_value(p.token))
        p.marks.append(Mark(Role.SYMBOL_USE, p.span, tuple(path)))
        p.advance()
    return a.SymbolRefAttr(tuple(path))


def _array(p: Parser, _: Type | None) -> Attribute:
    return a.ArrayAttr(tuple(p.until("]", p.attribute)))


def _affine(kind: type[Attribute], noun: str, mismatch: str) -> Callable[[Parser, Type | None], Attribute]:
    def parse(p: Parser, _: Type | None) -> Attribute:
        p.expect("<", f"expected '<' in {noun}")
        start, structure = p.span, parse_map_or_set(p)
        if not isinstance(structure, kind):
            p.reject(mismatch, p.since(start))
        p.expect(">", f"expected '>' in {noun}")
        return structure

    return parse


def _strided(p: Parser, _: Type | None) -> Attribute:
    def number() -> int:
        if p.accept("?"):
            return DYNAMIC
        start, sign = p.span, -1 if p.accept("-") else 1
        if p.kind != INTEGER or tokens.integer_value(p.token) >= 2**63:
            p.reject("expected a 64-bit signed integer or '?'", start)
        return sign * tokens.integer_value(p.take())

    p.expect("<", "expected '<' after 'strided'")
    strides, offset = p.delimited("[", number), 0
    if p.token != ">":
        p.expect(",")
        p.expect("offset", "expected 'offset' after comma")
        p.expect(":", "expected ':' after 'offset'")
        offset = number()
    p.expect(">")
    return a.StridedLayoutAttr(tuple(strides), offset)


def _distinct(p: Parser, type: Type | None) -> Attribute:
    p.expect("[", "expected '[' after 'distinct'")
    if p.kind != INTEGER:
        p.missing("expected distinct ID")
    start, number = p.span, p.integer()
    p.expect("]", "expected ']' to close distinct ID")
    p.expect("<", "expected '<' after distinct ID")
    value = a.UNIT if p.token == ">" else p.attribute(type)
    p.expect(">", "expected '>' to close distinct attribute")
    p.declare(f"distinct {number}", value, start, "referenced attribute does not match previous definition")
    return a.DistinctAttr(number, value)


def _location(p: Parser, _: Type | None) -> Attribute:
    p.expect("(", "expected '(' in inline location")
    location = parse_location(p)
    p.expect(")", "expected ')' in inline location")
    return location


_PARSERS: dict[str, Callable[[Parser, Type | None], Attribute]] = {
    "[": _array,
    "affine_map": _affine(AffineMap, "affine map", "expected AffineMap, but got IntegerSet"),
    "affine_set": _affine(IntegerSet, "integer set", "expected IntegerSet, but got AffineMap"),
    "array": elements.parse_dense_array,
    "dense": elements.parse_dense,
    "dense_resource": elements.parse_dense_resource,
    "distinct": _distinct,
    "loc": _location,
    "sparse": elements.parse_sparse,
    "strided": _strided,
}
