"""The sorts of SMT values, and bit-vector literals."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from ...api import (
    UNKNOWN,
    DialectAttr,
    DialectType,
    Parser,
    Type,
    Undecided,
    cpp_function,
    expect,
    is_named,
    value_invariant,
    value_syntax,
)
from ..shared.types import parameter


@cpp_function("smt::isAnyNonFuncSMTValueType")
def is_plain_sort(type: Type) -> bool:
    if type is UNKNOWN:
        raise Undecided
    return is_named(type, "smt.array", "smt.bool", "smt.bv", "smt.int", "smt.sort")


@cpp_function("smt::isAnySMTValueType")
def is_sort(type: Type) -> bool:
    return is_named(type, "smt.func") or is_plain_sort(type)


def width_of(type: Type | None) -> int:
    if not is_named(type, "smt.bv"):
        raise Undecided
    return expect(parameter(type, "width"), int)


@value_invariant("!smt.bv")
def has_bits(vector: DialectType) -> Iterable[str]:
    if vector["width"] < 1:
        yield "bit-vector must have at least a width of one"


@value_invariant("!smt.array")
def maps_sorts(array: DialectType) -> Iterable[str]:
    for side in ("domain", "range"):
        if not is_sort(array[f"{side}Type"]):
            yield f"{side} must be any SMT value type"


@value_invariant("!smt.func")
def is_first_order(function: DialectType) -> Iterable[str]:
    if not all(map(is_plain_sort, function["domainTypes"])):
        yield "domain types must be any non-function SMT type"
    if not is_plain_sort(function["rangeType"]):
        yield "range type must be any non-function SMT type"


@value_invariant("!smt.sort")
def has_plain_parameters(sort: DialectType) -> Iterable[str]:
    if not all(map(is_plain_sort, sort["sortParams"])):
        yield "sort parameter types must be any non-function SMT type"


def _show_bits(literal: DialectAttr) -> str:
    """The compiler prints the bits as a signed number."""
    value = literal["value"]
    width = width_of(literal.type) if is_named(literal.type, "smt.bv") else None
    return f"<{value - (1 << value.bit_length()) if value > 0 and value.bit_length() == width else value}>"


@value_syntax("#smt.bv", show=_show_bits)
def parse_bits(p: Parser) -> dict[str, Any]:
    p.expect("<")
    value = p.optional_integer()
    if value is None:
        p.fail("expected integer value")
    p.expect(">")
    return {"value": value}


@value_invariant("#smt.bv")
def fits_its_type(literal: DialectAttr) -> Iterable[str]:
    if not is_named(literal.type, "smt.bv"):
        yield "explicit bit-vector type required"
    value = literal["value"]
    if (value.bit_length() if value >= 0 else (~value).bit_length() + 1) > width_of(literal.type):
        yield f"integer value out of range for given bit-vector type '{literal.type}'"
