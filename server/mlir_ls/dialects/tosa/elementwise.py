"""Constants, and ops that work on each element by itself."""

from __future__ import annotations

import math

from ...api import (
    DYNAMIC,
    Attribute,
    ElementsAttr,
    FloatAttr,
    IntegerAttr,
    IntegerType,
    Op,
    Problems,
    TensorType,
    broadcast_shape,
    expect,
    invariant,
    shapes_agree,
)
from ..shared.float_formats import FORMATS, Format
from ..shared.integers import wrapped
from .tensors import (
    constant_scalar,
    element,
    is_uniform,
    shape_of,
    stored,
    verify_same_elements,
    verify_zero_point_type,
    zero_points_are_zero,
)


@invariant("tosa.const")
def has_the_type_of_its_values(op: Op) -> Problems:
    type = op.attribute("values", ElementsAttr).type
    if not isinstance(type, TensorType):
        yield op.error("expected tensors for attr/result type")
    elif op.release >= 22 and type.element_type not in (stored(op, "output"), element(op, "output")):
        yield op.error("expected same attr/result element types")


def _bound(attribute: Attribute) -> float:
    if isinstance(attribute, FloatAttr):
        return expect(FORMATS.get(str(attribute.type)), Format).round(attribute.value)
    number = expect(attribute, IntegerAttr)
    type = expect(number.type, IntegerType)
    return wrapped(number.value, type.width, is_signed=type.sign != "u" and type.width > 1)


@invariant("tosa.clamp")
def has_ordered_bounds_of_its_type(op: Op) -> Problems:
    type = element(op, "input")
    if not is_uniform(type) and type != stored(op, "input"):
        return
    low, high, type = op.attributes["min_val"], op.attributes["max_val"], stored(op, "input")
    if not all(isinstance(bound, IntegerAttr | FloatAttr) and bound.type == type for bound in (low, high)):
        yield op.error("min/max attributes types are incompatible with input/output element types.")
    if any(isinstance(bound, FloatAttr) and math.isnan(bound.value) for bound in (low, high)):
        yield op.error(f"min/max attributes should not be 'NaN', got min_val={low}, max_val={high}")
    if _bound(high) < _bound(low):
        yield op.error(f"expected min_val <= max_val, got min_val={low}, max_val={high}")


@invariant("tosa.mul")
def multiplies_like_elements(op: Op) -> Problems:
    left, right, result = (element(op, name) for name in ("input1", "input2", "output"))
    if not isinstance(result, IntegerType):
        if left != result or right != result:
            yield op.error("requires the same element type for all operands and results")
    elif not isinstance(left, IntegerType) or left != right:
        yield op.error("requires the same element type for all operands")
    elif left.width > result.width:
        yield op.error("invalid data type size for operands or result")


@invariant("tosa.mul")
def shifts_only_integers(op: Op) -> Problems:
    if not isinstance(element(op, "output"), IntegerType) and constant_scalar(op, "shift") != 0:
        yield op.error("require shift to be 0 for float type", op.value("shift"))


@invariant("tosa.mul")
def broadcasts_its_factors(op: Op) -> Problems:
    left, right, result = (shape_of(op, name) for name in ("input1", "input2", "output"))
    if left is not None and right is not None:
        if len(left) != len(right):
            yield op.error(f"a and b operands don't have matching ranks, got {len(left)} and {len(right)}")
        if broadcast_shape(left, right) is None:
            types = f"'{op.type('input1')}' and '{op.type('input2')}'"
            yield op.error(f"a and b operands don't have broadcast-compatible shapes, got {types}")
    for name, shape in (("a", left), ("b", right)):
        if result is not None and shape is not None and len(result) != len(shape):
            yield op.error(f"result type has different rank than {name}, got {len(result)} vs {len(shape)}")


@invariant("tosa.negate")
def keeps_its_type(op: Op) -> Problems:
    yield from verify_same_elements(op, "input1")
    if not shapes_agree(op.type("input1"), op.type("output")):
        yield op.error("requires the same shape for input1 and output")
    yield from verify_zero_point_type(op, "input1")
    yield from verify_zero_point_type(op, "output")


invariant("tosa.negate")(zero_points_are_zero)


@invariant("tosa.select")
def chooses_among_like_elements(op: Op) -> Problems:
    yield from verify_same_elements(op, "input2")
    yield from verify_same_elements(op, "input3")


@invariant("tosa.table")
def keeps_its_shape(op: Op) -> Problems:
    inputs, outputs = shape_of(op, "input1"), shape_of(op, "output")
    if inputs is None or outputs is None:
        return
    if len(inputs) != len(outputs):
        yield op.error("expected input tensor rank to equal result tensor rank")
    for axis, (input, output) in enumerate(zip(inputs, outputs)):
        if output not in (DYNAMIC, input):
            yield op.error(f"dim(result, {axis}) = {output} doesn't match dim(input, {axis}) = {input}")
