"""Ops whose regions say what to compute for each stored element."""

from __future__ import annotations

from collections.abc import Sequence

from ...api import I1, INDEX, AffineMap, Op, Problems, RankedTensorType, Region, Type, invariant
from .encoding import levels_of


def _verify_formula(op: Op, region: Region, name: str, inputs: Sequence[Type], output: Type) -> Problems:
    """A region that is not empty takes the inputs and yields the output."""
    if region.is_empty:
        return
    arguments = region.argument_types
    if len(arguments) != len(inputs):
        yield op.plain_error(f"{name} region must have exactly {len(inputs)} arguments")
    for number, (found, wanted) in enumerate(zip(arguments, inputs), 1):
        if found != wanted:
            yield op.plain_error(f"{name} region argument {number} type mismatch")
    terminator = region.terminator
    if terminator is None or not terminator.is_a("sparse_tensor.yield"):
        yield op.plain_error(f"{name} region must end with sparse_tensor.yield")
    elif terminator.operand_types != [output]:
        yield op.plain_error(f"{name} region yield type mismatch", note=(terminator, "the yield"))


@invariant("sparse_tensor.binary")
def has_a_formula_for_each_side(op: Op) -> Problems:
    left, right, output = op.type("x"), op.type("y"), op.type("output")
    yield from _verify_formula(op, op.region("overlapRegion"), "overlap", [left, right], output)
    for side, ordinal, type in (("left", "first", left), ("right", "second", right)):
        region = op.region(f"{side}Region")
        yield from _verify_formula(op, region, side, [type], output)
        if region.is_empty and op.flag(f"{side}_identity") and type != output:
            yield op.plain_error(f"{side}=identity requires {ordinal} argument to have the same type as the output")


@invariant("sparse_tensor.unary")
def has_formulas_for_present_and_absent(op: Op) -> Problems:
    yield from _verify_formula(op, op.region("presentRegion"), "present", [op.type("x")], op.type("output"))
    yield from _verify_formula(op, op.region("absentRegion"), "absent", [], op.type("output"))


@invariant("sparse_tensor.unary")
def absent_value_is_the_same_everywhere(op: Op) -> Problems:
    terminator = op.region("absentRegion").terminator
    for value in terminator.operands if terminator else ():
        source = value.defining_op
        if source is None and value.block == op.block:
            yield op.plain_error("absent region cannot yield linalg argument")
        if source and terminator and not source.is_a("arith.constant") and value.block in (op.block, terminator.block):
            yield op.plain_error("absent region cannot yield locally computed value")


@invariant("sparse_tensor.reduce")
def combines_two_values(op: Op) -> Problems:
    yield from _verify_formula(op, op.region(), "reduce", [op.type("x")] * 2, op.type("x"))


@invariant("sparse_tensor.select")
def tests_one_value(op: Op) -> Problems:
    yield from _verify_formula(op, op.region(), "select", [op.type("x")], I1)


@invariant("sparse_tensor.foreach")
def takes_coordinates_an_element_and_carried_values(op: Op) -> Problems:
    tensor, inits, body = op.type_as("tensor", RankedTensorType), op.types("initArgs"), op.region()
    arguments, order = body.argument_types, op.optional_attribute("order", AffineMap)
    if order and order.dims != len(levels_of(tensor)):
        yield op.plain_error("Level traverse order does not match tensor's level rank")
    if len(arguments) != tensor.rank + 1 + len(inits):
        yield op.plain_error("Unmatched number of arguments in the block")
    if len(inits) != len(op.result_types):
        yield op.plain_error("Mismatch in number of init arguments and results")
    if inits != op.result_types:
        yield op.plain_error("Mismatch in types of init arguments and results")
    if body.terminator and body.terminator.operand_types != op.result_types:
        yield op.plain_error("Mismatch in types of yield values and results")
    for position, type in enumerate(arguments[: tensor.rank]):
        if op.release >= 20 and type != INDEX:
            yield op.plain_error(f"Expecting Index type for argument at index {position}")
    if op.release >= 20 and arguments[tensor.rank] != tensor.element_type:
        message = "Unmatched element type between input tensor and block argument"
        yield op.plain_error(f"{message}, expected:{tensor.element_type}, got: {arguments[tensor.rank]}")
