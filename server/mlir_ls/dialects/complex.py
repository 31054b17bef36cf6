"""Complex numbers."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from ..api import (
    ArrayAttr,
    ComplexType,
    DialectAttr,
    FloatAttr,
    FloatType,
    IntegerAttr,
    IntegerType,
    Op,
    Parser,
    Problems,
    Type,
    bit_width,
    expect,
    float_literal,
    invariant,
    is_foreign,
    is_instance,
    summaries,
    type_of_attribute,
    value_invariant,
    value_syntax,
)

summaries(
    "complex",
    {
        "abs": "The magnitude of a complex number.",
        "add": "Adds two complex numbers.",
        "angle": "The angle from the positive real axis to a complex number.",
        "atan2": "The arc tangent of the quotient of two complex numbers.",
        "bitcast": "Reads a complex number's bits as an integer or a float, or the reverse.",
        "conj": "A complex number with its imaginary part negated.",
        "constant": "A complex constant, given by its real and imaginary parts.",
        "cos": "The cosine of a complex number.",
        "create": "Makes a complex number from its real and imaginary parts.",
        "div": "Divides one complex number by another.",
        "eq": "Whether two complex numbers are equal.",
        "exp": "e raised to a complex number.",
        "expm1": "e raised to a complex number, less one.",
        "im": "The imaginary part of a complex number.",
        "log": "The natural logarithm of a complex number.",
        "log1p": "The natural logarithm of one plus a complex number.",
        "mul": "Multiplies two complex numbers.",
        "neg": "Negates a complex number.",
        "neq": "Whether two complex numbers differ.",
        "pow": "Raises a complex number to a complex power.",
        "powi": "Raises a complex number to an integer power.",
        "re": "The real part of a complex number.",
        "rsqrt": "One over the square root of a complex number.",
        "sign": "A complex number divided by its magnitude.",
        "sin": "The sine of a complex number.",
        "sqrt": "The square root of a complex number.",
        "sub": "Subtracts one complex number from another.",
        "tan": "The tangent of a complex number.",
        "tanh": "The hyperbolic tangent of a complex number.",
    },
)


def _show_number(number: DialectAttr) -> str:
    element = expect(number.type, ComplexType).element_type
    return f"<:{element} {float_literal(number['real'])}, {float_literal(number['imag'])}>"


@value_syntax("#complex.number", _show_number)
def parse_number(p: Parser) -> dict[str, Any]:
    """`<:f32 1.0, 0.0>`"""
    p.expect("<")
    element, real = p.colon_type(), p.real()
    p.expect(",")
    imaginary = p.real()
    p.expect(">")
    return {"real": real, "imag": imaginary, "type": ComplexType(element)}


@value_invariant("#complex.number")
def has_float_parts(number: DialectAttr) -> Iterable[str]:
    if not is_instance(expect(number.type, ComplexType).element_type, "FloatType"):
        yield "element type of the complex attribute must be float like type."


@invariant("complex.constant")
def holds_two_numbers(op: Op) -> Problems:
    parts, element = op.attribute("value", ArrayAttr).elements, op.type_as("complex", ComplexType).element_type
    if len(parts) != 2:
        yield op.error("requires 'value' to be a complex constant, represented as array of two values")
    if not all(isinstance(part, FloatAttr | IntegerAttr) for part in parts):
        yield op.error("requires attribute's elements to be float or integer attributes")
    real, imaginary = map(type_of_attribute, parts)
    if real != element or imaginary != element:
        message = f"requires attribute's element types ('{real}', '{imaginary}') to match the element type"
        yield op.error(f"{message} of the op's return type ('{element}')")


@invariant("complex.bitcast")
def casts_to_or_from_complex(op: Op) -> Problems:
    source, result = op.type("operand"), op.type("result")
    if source == result or is_foreign(source) or is_foreign(result):
        return
    for noun, type in (("operand", source), ("result", result)):
        if not isinstance(type, IntegerType | FloatType | ComplexType):
            yield op.error(f"{noun} must be int/float/complex")
    if isinstance(source, ComplexType) == isinstance(result, ComplexType):
        yield op.error("requires that either input or output has a complex type")
    if _width(source) != _width(result):
        yield op.error("casting bitwidths do not match")


def _width(type: Type) -> int:
    return 2 * bit_width(type.element_type) if isinstance(type, ComplexType) else bit_width(type)
