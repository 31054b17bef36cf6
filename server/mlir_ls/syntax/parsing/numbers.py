"""Reads numeric literals, and says whether they fit their types."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

from ...base.diagnostics import Code
from ...ir.attributes import FloatAttr, IntegerAttr, float_literal
from ...ir.base import Attribute, Type, Undecided
from ...ir.types import F64, I1, I64, INDEX, FloatType, IntegerType, ShapedType
from ..tokens import FLOAT, INTEGER, integer_value
from ..tree.complaints import Complaint, advised
from ..tree.parse_error import ParseError

if TYPE_CHECKING:
    from .parser import Parser


def parse_number(p: Parser, type: Type | None) -> Attribute:
    start, sign = p.span, "-" * p.accept("-")
    kind = p.kind
    if kind not in (INTEGER, FLOAT):
        p.missing("expected constant integer or floating point value")
    literal, span = sign + p.take(), p.since(start)
    if type is None:
        type = p.type() if p.accept(":") else I64 if kind == INTEGER else F64
    if isinstance(type, FloatType):
        if fault := float_fault(literal, type):
            p.reject(fault, span, Code.INVALID_ATTRIBUTE)
        return FloatAttr(f"0x{integer_value(literal):X}" if kind == INTEGER else float_literal(float(literal)), type)
    if kind == FLOAT:
        if p.is_instance(type, "FloatType"):
            raise Undecided
        # The compiler reports this at the next token, and users' expectations name that line.
        at = p.span if p.starts_line else span
        message = "floating point value not valid for specified type"
        raise ParseError(message, at, Code.INVALID_ATTRIBUTE, (p.since(start), f"'{type}' is not a float type"))
    if type is not INDEX and not isinstance(type, IntegerType):
        if type.vague and not isinstance(type, ShapedType):
            raise Undecided
        p.reject("integer literal not valid for specified type", span, Code.INVALID_ATTRIBUTE)
    if sign and isinstance(type, IntegerType) and type.sign == "u":
        p.reject("negative integer literal not valid for unsigned integer type", span, Code.INVALID_ATTRIBUTE)
    value = fitted(literal, type)
    if value is None:
        p.reject("integer constant out of range for attribute", span, Code.INVALID_ATTRIBUTE)
    return IntegerAttr(value, type)


def fitted(literal: str, type: Type) -> int | None:
    """The literal's value in an integer or index type, or None if it does not fit."""
    width, sign = (type.width, type.sign) if isinstance(type, IntegerType) else (64, "s")
    magnitude = integer_value(literal.lstrip("-"))
    if literal[0] == "-":
        if not magnitude or (magnitude - 1).bit_length() >= width:
            return None
        return 1 if type is I1 else -magnitude
    if magnitude.bit_length() < width or not magnitude:
        return magnitude
    if magnitude.bit_length() > width or sign == "s":
        return None
    return magnitude if sign == "u" or type is I1 else magnitude - (1 << width)


def float_fault(literal: str, type: FloatType) -> str | Complaint | None:
    if "." in literal:
        return None
    if "x" not in literal:
        words = "unexpected decimal integer literal for a floating point value"
        return replace(
            advised(words, "add a trailing dot to make it a float"), echoes=(("note", "add a trailing dot"),)
        )
    if literal[0] == "-":
        return "hexadecimal float literal should not have a leading minus"
    return "hexadecimal float constant out of range for type" if int(literal, 16).bit_length() > type.width else None
