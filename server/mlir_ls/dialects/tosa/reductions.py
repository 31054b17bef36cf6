"""Ops that combine the elements along an axis."""

from __future__ import annotations

from ...api import IntegerType, Op, Problems, invariant, joined
from ..shared.shapes import all_agree
from ..shared.types import parameter
from .tensors import element, is_uniform, shape_of, stored, verify_axis, verify_output, zero_points_are_zero

_REDUCTIONS = [f"tosa.reduce_{kind}" for kind in ("all", "any", "max", "min", "product", "sum")]


@invariant(*_REDUCTIONS)
def shrinks_its_axis_to_one(op: Op) -> Problems:
    axis, input, output = op.integer("axis"), shape_of(op, "input"), shape_of(op, "output")
    if axis < 0:
        yield op.error("reduce axis must not be negative")
    yield from verify_axis(op, "reduce", input, output)
    if output and output[axis] > 1:
        yield op.error(f"expect reduced dimension size to be 1, got {output[axis]}")
    yield from verify_output(op, element(op, "input"), input and (*input[:axis], 1, *input[axis + 1 :]))


@invariant("tosa.argmax")
def drops_its_axis(op: Op) -> Problems:
    axis, input, output = op.integer("axis"), shape_of(op, "input"), shape_of(op, "output")
    if not isinstance(element(op, "output"), IntegerType):
        yield op.error("result tensor is not of integer type")
    if input is None:
        return
    if not 0 <= axis < len(input):
        yield op.error("specified axis is outside the rank of the tensor")
    expected = input[:axis] + input[axis + 1 :]
    if op.release >= 21 and output is not None and not all_agree(expected, output):
        yield op.error(f"expected output shape '{joined(expected)}', got '{joined(output)}'")


@invariant("tosa.matmul")
def multiplies_like_matrices(op: Op) -> Problems:
    left, right = element(op, "a"), element(op, "b")
    if is_uniform(left) != is_uniform(right):
        yield op.error(f"expect operands to be both quantized or both not quantized, got '{left}' and '{right}'")
    if is_uniform(left):
        one, other = (parameter(type, "storageTypeIntegralWidth") for type in (left, right))
        if one != other:
            yield op.error(f"expect quantized operands to have same widths, got {one} and {other}")
    for name in ("a", "b"):
        type, zero = stored(op, name), stored(op, f"{name}_zp")
        if type != zero:
            message = f"expect input {name} and {name}_zp have the same element type, got '{type}' and '{zero}'"
            yield op.error(message, op.value(f"{name}_zp"))


invariant("tosa.matmul")(zero_points_are_zero)
