"""`!tosa.shape`, a list of integers that is known when compiling, and the ops that compute one."""

from __future__ import annotations

from collections.abc import Iterable
from contextlib import suppress

from ...api import (
    DialectType,
    ElementsAttr,
    Op,
    Problems,
    RankedType,
    Type,
    Undecided,
    cpp_function,
    expect,
    invariant,
    is_named,
    value_invariant,
)
from ..shared.types import parameter
from .tensors import constant_scalar, shape_of


@cpp_function("tosa::isa_tosa_shape_type")
def is_shape(type: Type) -> bool:
    return is_named(type, "tosa.shape")


_LONGEST_SHAPE = 100_000


def length(type: Type) -> int:
    """How many integers a shape holds."""
    rank = expect(parameter(type, "rank"), int)
    if rank > _LONGEST_SHAPE:
        raise Undecided
    return rank


@value_invariant("!tosa.shape")
def has_a_possible_rank(type: DialectType) -> Iterable[str]:
    if length(type) < 0:
        yield f"invalid rank (must be >= 0): {length(type)}"


@invariant("TosaResolvableShapeOperands")
def takes_shapes_from_shape_ops(op: Op) -> Problems:
    for operand in op.operands:
        if is_shape(operand.type) and not ((source := operand.defining_op) and source.has_trait("TosaShapeOperator")):
            yield op.error("shape operand is not compile time resolvable", operand)


@invariant("TosaShapeOperatorWithSameRanks")
def keeps_its_length(op: Op) -> Problems:
    lengths = set(map(length, op.operand_types))
    if len(lengths) > 1:
        yield op.error("operands don't have matching ranks")
    if length(op.type("output")) not in lengths:
        yield op.error("result shape has different rank than operands")


@invariant("tosa.const_shape")
def has_a_value_for_each_extent(op: Op) -> Problems:
    values, wanted = expect(op.attribute("values", ElementsAttr).type, RankedType), length(op.type("output"))
    if values.rank != 1:
        yield op.error("expect elements in attribute values with rank 1")
    count = values.num_elements
    if count != wanted and (count, wanted) != (1, 0):
        message = f"expect number of elements in attribute values ({count}) to be equal to the rank ({wanted})"
        yield op.error(f"{message} for the result shape type")


@invariant("tosa.dim")
def gives_one_extent(op: Op) -> Problems:
    axis, input, output = op.integer("axis"), shape_of(op, "input1"), op.type("output")
    if length(output) != 1:
        yield op.error(f"expect output shape type to contain one element, got '{output}'")
    if input and not 0 <= axis < len(input):
        yield op.error(f"expect axis to be in the range [0, {len(input)}), got {axis}")


@invariant("tosa.concat_shape")
def is_as_long_as_its_parts(op: Op) -> Problems:
    total, found = sum(map(length, op.operand_types)), length(op.type("output"))
    if total != found:
        message = f"requires output shape rank to be equal to the sum of the input shape ranks ({total})"
        yield op.error(f"{message}, got {found}")


@invariant("tosa.slice_shape")
def stays_within_its_input(op: Op) -> Problems:
    with suppress(Undecided):
        if (start := constant_scalar(op, "start")) < 0:
            yield op.error(f"expected non-negative start index, got {start}", op.value("start"))
    size, available, found = constant_scalar(op, "size"), length(op.type("input")), length(op.type("output"))
    if size <= 0:
        yield op.error(f"expected positive size, got {size}", op.value("size"))
    if size != found:
        yield op.error(f"expected output type size to be equal to size attribute, got {found} vs {size}")
    if (end := constant_scalar(op, "start") + size) > available:
        yield op.error(f"expected start + size to be less than or equal to input shape rank ({available}), got {end}")
