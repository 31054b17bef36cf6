"""Making tensors."""

from __future__ import annotations

from ...api import DYNAMIC, INDEX, Op, Problems, RankedTensorType, expect, extents_agree, invariant
from ..shared.shapes import total_extent, verify_dynamic_sizes


@invariant("tensor.empty", "tensor.splat", "tensor.generate")
def has_an_operand_for_each_unknown_extent(op: Op) -> Problems:
    group = "dynamicExtents" if op.is_a("tensor.generate") else "dynamicSizes"
    return verify_dynamic_sizes(op, expect(op.result_types[0], RankedTensorType), group)


@invariant("tensor.generate", late=True)
def body_maps_indices_to_an_element(op: Op) -> Problems:
    result, body = op.type_as("result", RankedTensorType), op.region()
    if any(type != INDEX for type in body.argument_types):
        yield op.plain_error("all body arguments must be index")
    if len(body.arguments) != result.rank:
        yield op.plain_error("must have one body argument per input dimension")
    if body.terminator and body.terminator.operand_types != [result.element_type]:
        yield op.error("body must be terminated with a `yield` operation of the tensor element type")


@invariant("tensor.pad")
def result_is_the_padded_source(op: Op) -> Problems:
    source, result = op.type_as("source", RankedTensorType), op.type_as("result", RankedTensorType)
    low, high = op.integers("static_low"), op.integers("static_high")
    if not len(low) == len(high) == source.rank:
        message = f"failed to infer expectedType from sourceType '{source}', specified resultType is '{result}'"
        yield op.plain_error(message)
    shape = tuple(map(total_extent, zip(source.shape, low, high)))
    if result.rank != source.rank or any(wanted not in (DYNAMIC, found) for wanted, found in zip(shape, result.shape)):
        inferred = RankedTensorType(source.element_type, shape)
        yield op.plain_error(f"specified type '{result}' does not match the inferred type '{inferred}'")


@invariant("tensor.pad", late=True)
def body_maps_indices_to_the_padding(op: Op) -> Problems:
    result, body = op.type_as("result", RankedTensorType), op.region()
    if len(body.arguments) != result.rank:
        yield op.plain_error(f"expected the block to have {result.rank} arguments")
    for number, type in enumerate(body.argument_types, 1):
        if type != INDEX:
            yield op.error(f"expected block argument {number} to be an index")
    if body.terminator and body.terminator.operand_types != [result.element_type]:
        yield op.error("expected yield type to match shape element type")


@invariant("tensor.concat")
def result_is_the_inputs_joined(op: Op) -> Problems:
    inputs = [expect(type, RankedTensorType) for type in op.operand_types]
    result, along = op.type_as("result", RankedTensorType), op.integer("dim")
    if not inputs:
        yield op.error("requires at least one input")
    if any(type.rank != result.rank for type in inputs):
        yield op.error("rank of concatenated inputs must match result rank")
    if any(type.element_type != result.element_type for type in inputs):
        yield op.error("inputs and result element type must match")
    if not 0 <= along < result.rank:
        yield op.error("concatenation dim must be less than the tensor rank")
    shape = []
    for position, extents in enumerate(zip(*(type.shape for type in inputs))):
        known = set(extents) - {DYNAMIC}
        if position == along:
            shape.append(total_extent(extents))
        elif len(known) > 1:
            yield op.error(f"static concatenation size mismatch along non-concatenated dimension {position}")
        else:
            shape.append(known.pop() if known else DYNAMIC)
    if not all(map(extents_agree, shape, result.shape)):
        inferred = RankedTensorType(result.element_type, tuple(shape))
        yield op.error(f"result type '{result}'does not match inferred shape '{inferred}' static sizes")
