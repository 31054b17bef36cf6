"""Integer and floating-point arithmetic."""

from __future__ import annotations

from ..api import (
    I1,
    INDEX,
    OPERATOR,
    Attribute,
    DenseElementsAttr,
    ElementsAttr,
    FloatAttr,
    FloatType,
    IntegerAttr,
    IntegerType,
    Op,
    OpParser,
    OpText,
    Problems,
    RankedTensorType,
    TensorType,
    Type,
    VectorType,
    bit_width,
    element_of,
    implements,
    invariant,
    shapes_agree,
    summaries,
    syntax,
)
from .shared.casts import cast_rule

summaries(
    "arith",
    {
        "addf": "Adds two floats.",
        "addi": "Adds two integers.",
        "addui_extended": "Adds two unsigned integers, and also gives the carry.",
        "andi": "The bitwise and of two integers.",
        "bitcast": "Reads the same bits as another type of the same width.",
        "ceildivsi": "Divides signed integers, rounding up.",
        "ceildivui": "Divides unsigned integers, rounding up.",
        "cmpf": "Compares two floats by an ordered or unordered predicate.",
        "cmpi": "Compares two integers by a signed or unsigned predicate.",
        "constant": "Makes a value of an integer, float or elements attribute.",
        "divf": "Divides two floats.",
        "divsi": "Divides signed integers, rounding towards zero.",
        "divui": "Divides unsigned integers, rounding down.",
        "extf": "Converts a float to a wider one.",
        "extsi": "Widens an integer, repeating its sign bit.",
        "extui": "Widens an integer with zeros.",
        "floordivsi": "Divides signed integers, rounding down.",
        "fptosi": "Converts a float to a signed integer, rounding towards zero.",
        "fptoui": "Converts a float to an unsigned integer, rounding towards zero.",
        "index_cast": "Converts between index and an integer, as signed.",
        "index_castui": "Converts between index and an integer, as unsigned.",
        "maximumf": "The greater of two floats; NaN if either is.",
        "maxnumf": "The greater of two floats; the other if one is NaN.",
        "maxsi": "The greater of two signed integers.",
        "maxui": "The greater of two unsigned integers.",
        "minimumf": "The lesser of two floats; NaN if either is.",
        "minnumf": "The lesser of two floats; the other if one is NaN.",
        "minsi": "The lesser of two signed integers.",
        "minui": "The lesser of two unsigned integers.",
        "mulf": "Multiplies two floats.",
        "muli": "Multiplies two integers.",
        "mulsi_extended": "Multiplies signed integers, giving the low and the high half.",
        "mului_extended": "Multiplies unsigned integers, giving the low and the high half.",
        "negf": "Negates a float.",
        "ori": "The bitwise or of two integers.",
        "remf": "The remainder of two floats, with the dividend's sign.",
        "remsi": "The remainder of two signed integers.",
        "remui": "The remainder of two unsigned integers.",
        "scaling_extf": "Widens a float and multiplies it by a scale.",
        "scaling_truncf": "Divides a float by a scale and narrows it.",
        "select": "The first value where the condition holds, and else the second.",
        "shli": "Shifts an integer left.",
        "shrsi": "Shifts an integer right, repeating its sign bit.",
        "shrui": "Shifts an integer right, filling with zeros.",
        "sitofp": "Converts a signed integer to a float.",
        "subf": "Subtracts the second float from the first.",
        "subi": "Subtracts the second integer from the first.",
        "truncf": "Converts a float to a narrower one.",
        "trunci": "Keeps the low bits of an integer.",
        "uitofp": "Converts an unsigned integer to a float.",
        "xori": "The bitwise exclusive or of two integers.",
    },
)


@invariant("arith.constant")
def holds_a_number_or_elements(op: Op) -> Problems:
    type, value = op.type("result"), op.attribute("value", Attribute)
    if isinstance(type, IntegerType) and type.sign:
        yield op.error("integer return type must be signless")
    if not isinstance(value, IntegerAttr | FloatAttr | ElementsAttr) and not value.vague:
        yield op.error("value must be an integer, float, or elements attribute")
    if isinstance(type, VectorType) and type.scalable and not (isinstance(value, DenseElementsAttr) and value.is_splat):
        yield op.error(
            "intializing scalable vectors with elements attribute is not supported unless it's a vector splat"
        )


@syntax("arith.select", usage="%condition, %true_value, %false_value {…}? : (type(condition),)? type(result)")
def parse_select(op: OpParser) -> None:
    start, uses = op.span, op.uses()
    if len(uses) != 3:
        op.fail("expected 3 operands", start)
    op.optional_attributes()
    type = op.colon_type()
    condition, type = (type, op.type()) if op.accept(",") else (I1, type)
    for name, use, use_type in zip(("condition", "true_value", "false_value"), uses, (condition, type, type)):
        op.set_operands(name, [use], use_type)
    op.results([type])


@invariant("arith.select")
def condition_is_a_bit_or_a_mask(op: Op) -> Problems:
    condition, type = op.type("condition"), op.type("result")
    if condition is I1:
        return
    if not isinstance(type, TensorType | VectorType):
        yield op.error(f"expected condition to be a signless i1, but got '{condition}'")
    elif condition != type.with_element(I1):
        message = "expected condition type to have the same shape as the result type"
        yield op.error(f"{message}, expected '{type.with_element(I1)}', but got '{condition}'")


def _width(type: Type) -> int:
    return bit_width(element_of(type))


@cast_rule("arith.fptosi", "arith.fptoui", "arith.sitofp", "arith.uitofp")
def keeps_the_layout(source: Type, target: Type) -> bool:
    """No cast changes the shape, or a tensor's encoding."""
    if isinstance(source, RankedTensorType) and isinstance(target, RankedTensorType):
        return shapes_agree(source, target) and source.encoding == target.encoding
    return shapes_agree(source, target)


@cast_rule("arith.extf", "arith.extsi", "arith.extui", "arith.scaling_extf")
def widens(source: Type, target: Type) -> bool:
    return _width(source) < _width(target) and keeps_the_layout(source, target)


@cast_rule("arith.truncf", "arith.trunci", "arith.scaling_truncf")
def narrows(source: Type, target: Type) -> bool:
    return _width(source) > _width(target) and keeps_the_layout(source, target)


@cast_rule("arith.index_cast", "arith.index_castui")
def has_index_on_one_side(source: Type, target: Type) -> bool:
    return (element_of(source) is INDEX) != (element_of(target) is INDEX) and keeps_the_layout(source, target)


@cast_rule("arith.bitcast")
def keeps_the_width(source: Type, target: Type) -> bool:
    is_numeric = all(isinstance(element_of(type), IntegerType | FloatType) for type in (source, target))
    return is_numeric and _width(source) == _width(target) and keeps_the_layout(source, target)


_OPERATORS = {
    "addi": "+", "subi": "-", "muli": "*", "addf": "+", "subf": "-", "mulf": "*", "divf": "/", "negf": "negate",
    "divsi": "div", "divui": "unsigned div", "remsi": "rem", "remui": "unsigned rem", "floordivsi": "floordiv",
    "ceildivsi": "ceildiv", "minsi": "min", "maxsi": "max", "minui": "unsigned min", "maxui": "unsigned max",
    "andi": "and", "ori": "or", "xori": "xor", "shli": "shl", "shrsi": "shr", "shrui": "unsigned shr",
    "select": "select", "index_cast": "cast", "extsi": "cast", "trunci": "cast", "sitofp": "cast",
    "extui": "unsigned cast", "index_castui": "unsigned cast",
}  # fmt: skip


@implements(OPERATOR, "arith.cmpi", *(f"arith.{mnemonic}" for mnemonic in _OPERATORS))
def operator(op: OpText) -> str:
    if not op.is_a("arith.cmpi"):
        return _OPERATORS[op.name.removeprefix("arith.")]
    predicate = op.enum("predicate")
    return f"unsigned {predicate[1:]}" if predicate[0] == "u" else predicate.removeprefix("s")
