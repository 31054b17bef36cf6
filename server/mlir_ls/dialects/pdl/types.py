"""The types of handles to attributes, ops, types and values, and of ranges of them."""

from __future__ import annotations

from typing import Any

from ...api import DialectType, OpaqueType, Parser, Undecided, cpp_class, make_type, value_syntax

_ELEMENTS = ("attribute", "operation", "type", "value")


@cpp_class("pdl::PDLType")
def is_pdl_type(type: object) -> bool:
    if isinstance(type, OpaqueType) and type.dialect == "pdl":
        raise Undecided
    return isinstance(type, DialectType) and type.name.startswith("pdl.")


@value_syntax("!pdl.range", show=lambda range: f"<{str(range['elementType']).removeprefix('!pdl.')}>")
def parse_range(p: Parser) -> dict[str, Any]:
    p.expect("<")
    start, suggestion, mnemonic = p.span, p.suggestion(_ELEMENTS), p.keyword()
    if mnemonic == "range":
        inner = make_type("pdl.range", **parse_range(p))
        p.fail(f"element of pdl.range cannot be another range, but got'{inner}'", p.since(start))
    if mnemonic not in _ELEMENTS:
        p.fail(f"invalid 'pdl' type: `{mnemonic}'", start, suggestion=suggestion)
    p.expect(">")
    return {"elementType": make_type(f"pdl.{mnemonic}")}
