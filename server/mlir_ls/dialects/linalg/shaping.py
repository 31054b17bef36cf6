"""Ops whose loops follow from their operands' shapes: map, reduce, transpose, broadcast and softmax."""

from __future__ import annotations

from itertools import pairwise

from ...api import Op, Problems, ShapedType, element_of, invariant, joined
from ..shared.shapes import all_agree, is_permutation
from .structured import shape_of, verify_yield


@invariant("linalg.map")
def maps_elements_of_one_shape(op: Op) -> Problems:
    body, inputs = op.region(), op.values("inputs")
    if not body.is_implied:
        wanted_count = len(inputs) + (op.release >= 22)
        if len(body.arguments) != wanted_count:
            message = "expects number of operands to match the arity of mapper, but got:"
            yield op.error(f"{message} {wanted_count} and {len(body.arguments)}")
        for input, type in zip(inputs, body.argument_types):
            if element_of(input.type) != type:
                message = f"expected element type of input '{element_of(input.type)}' to match bbArg type '{type}'"
                yield op.error(message, input)
    wanted = shape_of(op.type("init"))
    for input in inputs:
        if shape_of(input.type) != wanted:
            message = f"expected shape of input ({joined(shape_of(input.type))}) to match shape of output"
            yield op.error(f"{message} ({joined(wanted)})", input)


@invariant("linalg.reduce")
def drops_the_dimensions(op: Op) -> Problems:
    # The compiler halves the operands, whichever clause they are in. An odd one counts as both.
    operands, dimensions = op.operands, op.integers("dimensions")
    inputs, inits = operands[: (len(operands) + 1) // 2], operands[len(operands) // 2 :]
    if any(first >= second for first, second in pairwise(dimensions)):
        label = "i64 dense array attribute should be in increasing order"
        yield op.error(f"attribute 'dimensions' failed to satisfy constraint: {label}")
    if not inputs:
        return
    for noun, values in (("input", inputs), ("output", inits)):
        for position, value in enumerate(values):
            if shape_of(value.type) != shape_of(values[0].type):
                message = f"expects all {noun}s to have the same shapes. Shape at {noun}-index {position}"
                yield op.error(f"{message} is not equal to the shape at {noun}-index 0.", value)
    whole, reduced = shape_of(inputs[0].type), shape_of(inits[0].type)
    if not all(0 <= dimension < len(whole) for dimension in dimensions):
        yield op.error(f"dimensions for reduction should be in the range [0, {len(whole) - 1}].")
    kept = tuple(extent for position, extent in enumerate(whole) if position not in dimensions)
    if len(kept) != len(reduced):
        message = f"number of dimensions after reduction {len(kept)} doesn't match the init rank {len(reduced)}"
        yield op.error(message, inits[0])
    if kept != reduced:
        message = f"init dimensions [{joined(reduced)}] doesn't match input dimensions after reduction"
        yield op.error(f"{message} [{joined(kept)}]", inits[0])


@invariant("linalg.reduce")
def combines_elements(op: Op) -> Problems:
    body, operands = op.region(), op.operands
    if body.is_implied:
        yield from verify_yield(op, [element_of(each.type) for each in operands[-1:]], op)
        return
    if len(body.arguments) != len(operands):
        yield op.error("mismatching number of operands and block arguments")
    for position, (operand, type) in enumerate(zip(operands, body.argument_types)):
        if element_of(operand.type) != type:
            noun = "input" if position < len(op.types("inputs")) else "output"
            message = f"{noun} element type '{element_of(operand.type)}' does not match corresponding block argument"
            yield op.error(f"{message} type '{type}'", operand)


@invariant("linalg.transpose")
def permutes_the_shape(op: Op) -> Problems:
    order, source, target = op.integers("permutation"), shape_of(op.type("input")), shape_of(op.type("init"))
    if not is_permutation(order):
        yield op.error("permutation is not valid")
    if len(source) != len(target):
        yield op.error(f"input rank {len(source)} does not match init rank {len(target)}")
    if len(order) != len(source):
        yield op.error(f"size of permutation {len(order)} does not match the argument rank {len(source)}")
    for position, (extent, origin) in enumerate(zip(target, order)):
        if extent != source[origin]:
            message = f"dim(result, {position}) = {extent} doesn't match dim(input, permutation[{position}])"
            yield op.error(f"{message} = {source[origin]}", op.value("init"))


@invariant("linalg.broadcast")
def adds_the_dimensions(op: Op) -> Problems:
    added, source, target = op.integers("dimensions"), shape_of(op.type("input")), shape_of(op.type("init"))
    if len(source) + len(added) != len(target):
        counts = f"input rank: {len(source)}, dimensions size: {len(added)}, init rank: {len(target)}"
        yield op.error(f"input rank plus added dimensions does not match init rank. {counts}")
    for position, dimension in enumerate(added):
        if not 0 <= dimension < len(target):
            message = f"dimension {position} is out of range. expected range: [0, {len(target) - 1}]"
            yield op.error(f"{message}, got: {dimension}")
    kept = (position for position in range(len(target)) if position not in added)
    for position, (extent, place) in enumerate(zip(source, kept)):
        if extent != target[place]:
            message = f"input dim {position} should match init dim {place}. input: {extent}, init: {target[place]}"
            yield op.error(message, op.value("init"))


@invariant("linalg.transpose", "linalg.broadcast")
def implied_body_copies(op: Op) -> Problems:
    if op.region().is_implied:
        yield from verify_yield(op, [element_of(op.type("input"))], op)


@invariant("linalg.softmax")
def normalizes_one_dimension(op: Op) -> Problems:
    input, output = (getattr(op.type_as(name, ShapedType), "shape", ()) for name in ("input", "output"))
    if not all_agree(input, output):
        yield op.error("incompatible output shape", op.value("output"))
    if not 0 <= op.integer("dimension") < len(input):
        yield op.error("incorrect dimension specified")
