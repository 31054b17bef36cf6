"""Reads locations."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ...ir.attributes import LocationAttr
from ...ir.base import Attribute
from ...ir.dialect_values import DialectAttr, OpaqueAttr
from ..tokens import HASH, INTEGER, NAME, STRING, integer_value
from ..tree.templates import Role

if TYPE_CHECKING:
    from .parser import Parser


def parse_trailing_location(p: Parser) -> None:
    """`loc(...)` after an op or an argument, if it is there. Here an alias may be defined further down."""
    if not p.accept("loc"):
        return
    p.expect("(", "expected '(' in location")
    if p.kind == HASH and "." not in p.token:
        p.mark(Role.LOCATION_USE, ~len(p.locations))
        p.locations.append(p.take())
    else:
        if p.kind == STRING and (plain := NAME.match(p.text, p.start)):
            p.locations.append(plain[0])
        parse_location(p)
    p.expect(")", "expected ')' in location")


def parse_location(p: Parser) -> LocationAttr:
    if p.kind == HASH:
        start, attribute = p.span, p.attribute()
        if isinstance(attribute, OpaqueAttr | DialectAttr):
            return LocationAttr("unknown", (str(attribute),))
        if not isinstance(attribute, LocationAttr):
            p.reject(f"expected location attribute, but got{attribute}", p.since(start))
        return attribute
    if p.kind == STRING:
        return _named(p)
    if p.accept("callsite"):
        p.expect("(", "expected '(' in callsite location")
        callee = parse_location(p)
        p.expect("at", "expected 'at' in callsite location")
        caller = parse_location(p)
        p.expect(")", "expected ')' in callsite location")
        return LocationAttr("callsite", ("callsite(", callee, " at ", caller, ")"))
    if p.accept("fused"):
        return _fused(p)
    p.expect("unknown", "expected location instance")
    return LocationAttr("unknown", ("unknown",))


def _fused(p: Parser) -> LocationAttr:
    metadata: tuple[str | Attribute, ...] = ()
    if p.accept("<"):
        attribute = p.attribute()
        metadata = ("<", str(attribute) if isinstance(attribute, LocationAttr) else attribute, ">")
        p.expect(">", "expected '>' after fused location metadata")
    members = p.delimited("[", lambda: parse_location(p), " in fused location")
    parts = [part for member in members for part in (", ", member)]
    return LocationAttr("fused", ("fused", *metadata, "[", *parts[1:], "]"))


def _named(p: Parser) -> LocationAttr:
    def number(what: str) -> str:
        if p.kind != INTEGER or integer_value(p.token) >= 2**32:
            p.missing(f"expected integer {what} number in FileLineColRange")
        return p.take()

    if plain := NAME.match(p.text, p.start):
        p.jump(p.line, plain.end())
        return LocationAttr("file", (plain[0],))
    text = p.take()
    if p.accept(":"):
        text += f":{number('line')}"
        if p.accept(":"):
            text += f":{number('column')}"
            if p.accept("to"):
                text += f" to {number('line') if p.kind == INTEGER else ''}"
                p.expect(":", "expected either integer or `:` post `to` in FileLineColRange")
                text += f":{number('column')}"
        return LocationAttr("file", (text,))
    if not p.accept("("):
        return LocationAttr("name", (text,))
    child = parse_location(p)
    p.expect(")", "expected ')' after child location of NameLoc")
    return LocationAttr("name", (f"{text}(", child, ")"))
