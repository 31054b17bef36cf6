"""EmitC's types, and which of the builtin ones C can spell."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from ...api import (
    BF16,
    F16,
    F32,
    F64,
    INDEX,
    UNKNOWN,
    DialectType,
    IntegerType,
    Parser,
    RankedTensorType,
    TupleType,
    Type,
    Undecided,
    all_hold,
    cpp_function,
    expect,
    is_named,
    release,
    value_invariant,
    value_syntax,
)
from ..shared.types import shaped_text

_INTEGER_WIDTHS = (1, 8, 16, 32, 64)
_CONTENTS = {"emitc.array": "elementType", "emitc.lvalue": "valueType", "emitc.ptr": "pointee"}


def is_array(type: Type) -> bool:
    return is_named(type, "emitc.array")


def is_lvalue(type: Type) -> bool:
    return is_named(type, "emitc.lvalue")


def is_opaque(value: object) -> bool:
    """For a type or an attribute."""
    return is_named(value, "emitc.opaque")


def is_pointer(type: Type) -> bool:
    return is_named(type, "emitc.ptr")


def is_pointer_wide(type: Type) -> bool:
    return is_named(type, "emitc.size_t", "emitc.ssize_t", "emitc.ptrdiff_t")


def content(type: Type) -> Type:
    """What an array or an lvalue holds, or a pointer points to."""
    holder = expect(type, DialectType)
    return expect(holder[_CONTENTS[holder.name]], Type)


@cpp_function("emitc::isSupportedFloatType")
def is_float(type: Type) -> bool:
    return type in (F32, F64) or (release() >= 20 and type in (F16, BF16))


@cpp_function("emitc::isIntegerIndexOrOpaqueType")
def is_integer_like(type: Type) -> bool:
    if isinstance(type, IntegerType):
        return type.width in _INTEGER_WIDTHS
    return type is INDEX or is_opaque(type) or is_pointer_wide(type)


def is_scalar(type: Type) -> bool:
    return is_float(type) or is_integer_like(type) or is_pointer(type)


@cpp_function("emitc::isSupportedEmitCType")
def is_supported(type: Type) -> bool:
    if type is UNKNOWN:
        raise Undecided
    if is_pointer(type) or is_array(type):
        return is_supported(content(type))
    if isinstance(type, RankedTensorType):
        return type.is_static and _is_supported_member(type.element_type)
    if isinstance(type, TupleType):
        return all_hold(_is_supported_member, type.types)
    return is_scalar(type)


def _is_supported_member(type: Type) -> bool:
    return not is_array(type) and is_supported(type)


@value_syntax("!emitc.array", show=lambda type: f"<{shaped_text(type['shape'], type['elementType'])}>")
def parse_array(p: Parser) -> dict[str, Any]:
    """`<2x3xf32>`"""
    p.expect("<")
    shape = tuple(p.dimensions(allow_dynamic=False))
    start, element = p.span, p.type()
    if not is_scalar(element):
        p.fail(f"invalid array element type ''{element}''", p.since(start))
    p.expect(">")
    return {"shape": shape, "elementType": element}


@value_invariant("!emitc.array")
def has_a_dimension(type: DialectType) -> Iterable[str]:
    if not type["shape"]:
        yield "shape must not be empty"


@value_invariant("!emitc.lvalue")
def holds_something_assignable(type: DialectType) -> Iterable[str]:
    if not is_supported(content(type)):
        yield f"!emitc.lvalue must wrap supported emitc type, but got '{content(type)}'"
    if is_array(content(type)):
        yield "!emitc.lvalue cannot wrap !emitc.array type"


@value_invariant("!emitc.opaque")
def names_a_type_that_is_no_pointer(type: DialectType) -> Iterable[str]:
    if not type["value"]:
        yield "expected non empty string in !emitc.opaque type"
    if type["value"].endswith("*"):
        yield "pointer not allowed as outer type with !emitc.opaque, use !emitc.ptr instead"


@value_invariant("!emitc.ptr")
def points_to_no_lvalue(type: DialectType) -> Iterable[str]:
    if is_lvalue(content(type)):
        yield "pointers to lvalues are not allowed"
