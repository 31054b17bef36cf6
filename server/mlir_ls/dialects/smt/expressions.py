"""Comparisons, constants, and the ops that change a bit-vector's width."""

from __future__ import annotations

from ...api import (
    DialectAttr,
    IntegerAttr,
    IntegerType,
    Op,
    OpParser,
    Problems,
    Type,
    expect,
    inference,
    invariant,
    is_named,
    make_type,
    syntax,
)
from ..shared.shapes import verify_inferred
from .types import width_of

_WIDTH_BITS = 63
_UNSIGNED = 1 << 32
"""The compiler works out bit positions modulo this."""


@syntax("smt.eq", "smt.distinct", usage="%input, … {…}? : type")
def parse_comparison(op: OpParser) -> None:
    op.operands("inputs")
    op.optional_attributes()
    op.set_types("inputs", op.colon_type())
    op.results([make_type("smt.bool")])


@invariant("smt.eq", "smt.distinct")
def compares_several(op: Op) -> Problems:
    if len(op.operand_types) < 2:
        yield op.error(f"'inputs' must have at least size 2, but got {len(op.operand_types)}")


@syntax("smt.int.constant", usage="integer {…}?")
def parse_integer(op: OpParser) -> None:
    is_boolean, is_negative = op.at("true", "false"), op.accept("-")
    digits = op.token.removeprefix("0x").lstrip("0")
    magnitude = op.optional_integer()
    if magnitude is None:
        op.fail("expected integer value")
    # The compiler keeps the bits unsigned, four to a digit, with one more if the top one would pass for a sign.
    width = 1 if is_boolean else max(4 * len(digits), magnitude.bit_length() + 1) if digits else 64
    value = (-magnitude if is_negative else magnitude) % (1 << width)
    op.attributes["value"] = IntegerAttr(value, IntegerType(width, "u"))
    op.optional_attributes()
    op.results([make_type("smt.int")])


@invariant("smt.bv.constant", late=True)
def has_the_type_of_its_value(op: Op) -> Problems:
    return verify_inferred(op, [expect(op.attribute("value", DialectAttr).type, Type)])


def _concatenated(*parts: Type) -> Type:
    return make_type("smt.bv", width=sum(map(width_of, parts)))


@inference("smt.bv.concat")
def infer_concatenation(op: OpParser) -> None:
    op.results([_concatenated(*op.types_of("lhs"), *op.types_of("rhs"))])


@invariant("smt.bv.concat", late=True)
def adds_the_widths(op: Op) -> Problems:
    return verify_inferred(op, [_concatenated(*op.operand_types)])


@invariant("smt.bv.extract")
def stays_within_the_input(op: Op) -> Problems:
    start, length, width = op.integer("lowBit") % _UNSIGNED, width_of(op.type("result")), width_of(op.type("input"))
    if (end := (start + length) % _UNSIGNED) > width:
        message = f"range to be extracted is too big, expected range starting at index {start} of length {length}"
        yield op.error(f"{message} requires input width of at least {end}, but the input width is only {width}")


@syntax("smt.bv.repeat", usage="count times %input {…}? : type")
def parse_repeat(op: OpParser) -> None:
    start, count = op.span, op.optional_integer()
    if count is None:
        op.fail("expected integer value")
    op.expect("times")
    if count < 1:
        op.fail("integer must be positive", start)
    input = op.operand("input")
    op.optional_attributes()
    type = op.colon_type()
    op.set_types("input", type)
    if not is_named(type, "smt.bv"):
        op.fail("input must have bit-vector type", input.span)
    if count.bit_length() > _WIDTH_BITS:
        op.fail(f"integer must fit into {_WIDTH_BITS} bits", start)
    width = count * width_of(type)
    if width.bit_length() > _WIDTH_BITS:
        message = "result bit-width (provided integer times bit-width of the input type)"
        op.fail(f"{message} must fit into {_WIDTH_BITS} bits", start)
    op.results([make_type("smt.bv", width=width)])


@invariant("smt.bv.repeat")
def multiplies_the_width(op: Op) -> Problems:
    if width_of(op.type("result")) % width_of(op.type("input")):
        yield op.error("result bit-vector width must be a multiple of the input bit-vector width")
