"""Ops that move elements about without changing them."""

from __future__ import annotations

import math

from ...api import DYNAMIC, Op, Problems, RankedTensorType, element_of, extents_agree, invariant
from ..shared.ops import is_defined_by
from ..shared.shapes import element_count, is_permutation, total_extent
from .shapes import length
from .tensors import (
    Shape,
    constant_integers,
    element,
    extents,
    first_known,
    shape_of,
    verify_axis,
    verify_output,
    verify_same_elements,
)

_INFERRED = -1
"""In a constant shape, an extent that is left to be worked out."""


@invariant("tosa.concat", "tosa.pad", "tosa.reshape", "tosa.reverse", "tosa.slice", "tosa.tile")
def keeps_its_element_type(op: Op) -> Problems:
    return verify_same_elements(op, "input1")


def _count(shape: Shape | None) -> int:
    return DYNAMIC if shape is None else element_count(shape)


@invariant("tosa.concat")
def joins_along_its_axis(op: Op) -> Problems:
    axis, inputs, output = op.integer("axis"), op.operand_types, shape_of(op, "output")
    shapes = [type.shape for type in inputs if isinstance(type, RankedTensorType)]
    if not inputs:
        yield op.error("expect at least one input")
    if shapes and not 0 <= axis < len(shapes[0]):
        yield op.error(f"expect axis to be within range 0 < axis < rank(input1[firstRankedTensorIdx]), got {axis}")
    total = DYNAMIC
    if len(shapes) == len(inputs):
        yield from _verify_alike_but_for_axis(op, shapes, axis)
        if output and len(output) != len(shapes[0]):
            yield op.error(f"expect output rank to match inputs rank, got {len(output)} vs {len(shapes[0])}")
        total = total_extent([shape[axis] for shape in shapes])
        if output and not extents_agree(total, output[axis]):
            message = "requires sum of axis dimensions of input1 equal to output axis dimension"
            yield op.error(f"{message}, got {total} and {output[axis]}")
    if len(set(map(len, shapes))) > 1:
        return
    columns = list(zip(*shapes))
    for position, column in enumerate(columns):
        if position != axis and len(set(column) - {DYNAMIC}) > 1:
            yield op.plain_error(f"Cannot concat tensors with different sizes on the non-axis dimension {position}")
    joined = tuple(total if position == axis else first_known(*column) for position, column in enumerate(columns))
    yield from verify_output(op, element_of(inputs[0]), joined or None)


def _verify_alike_but_for_axis(op: Op, shapes: list[Shape], axis: int) -> Problems:
    for number, (shape, operand) in enumerate(zip(shapes, op.operands)):
        where = f"on operands 0 and {number}"
        if len(shape) != len(shapes[0]):
            message = f"expect all operands to have the same rank, but got {len(shapes[0])} vs {len(shape)}"
            yield op.error(f"{message} {where}", operand)
        for position, (extent, first) in enumerate(zip(shape, shapes[0])):
            if position != axis and not extents_agree(extent, first):
                message = "expect all operand shapes to have the same sizes on non-axis dimensions"
                yield op.error(f"{message}, but got {extent} vs {first} at index {position} {where}", operand)


@invariant("tosa.pad")
def grows_by_its_padding(op: Op) -> Problems:
    yield from verify_same_elements(op, "pad_const")
    inputs, outputs = shape_of(op, "input1"), shape_of(op, "output")
    if not inputs or not outputs:
        return
    rank = len(inputs)
    if rank != len(outputs):
        message = "expect same input and output tensor rank, but got"
        yield op.error(f"{message} inputRank: {rank}, outputRank: {len(outputs)}")
    pads, operand = constant_integers(op, "padding"), op.value("padding")
    if len(pads) != 2 * rank:
        yield op.error(f"padding tensor must have {rank} * 2 = {2 * rank} elements, but got {len(pads)}", operand)
    for axis, (input, before, after, output) in enumerate(zip(inputs, pads[::2], pads[1::2], outputs)):
        if min(before, after) < _INFERRED:
            message = f"invalid padding values at dimension {axis}: values must be non-negative or -1"
            yield op.error(f"{message} for dynamic padding, got [{before}, {after}]", operand)
        if input != DYNAMIC and not extents_agree(total := input + before + after, output):
            message = f"mismatch in output shape at dimension {axis}: expected {input} + {before} + {after}"
            yield op.error(f"{message} = {total}, but got {output}")


@invariant("tosa.reshape")
def keeps_its_element_count(op: Op) -> Problems:
    new, output, count = constant_integers(op, "shape"), shape_of(op, "output"), _count(shape_of(op, "input1"))
    if new.count(_INFERRED) > 1:
        yield op.error("expected at most one target dimension to be -1", op.value("shape"))
    if output is None:
        return
    if len(new) != len(output):
        yield op.error("new shape does not match result rank", op.value("shape"))
    for wanted, found in zip(new, output):
        if wanted != _INFERRED and not extents_agree(wanted, found):
            yield op.error("new shape is inconsistent with result shape", op.value("shape"))
        if DYNAMIC < wanted < _INFERRED:
            yield op.error(f"new shape has invalid tensor dimension size {wanted}", op.value("shape"))
    if not extents_agree(count, _count(output)):
        yield op.error(f"cannot reshape {count} elements into {_count(output)}")
    given = math.prod(extent for extent in new if extent > 0)
    if count != DYNAMIC and (given != count if all(extent > 0 for extent in new) else given > count):
        yield op.error(f"cannot reshape {count} elements into {given}")


@invariant("tosa.reshape")
def has_the_new_shape(op: Op) -> Problems:
    count = _count(shape_of(op, "input1"))
    shape = (DYNAMIC,) * length(op.type("shape"))
    if is_defined_by(op.value("shape"), "tosa.const_shape"):
        new = constant_integers(op, "shape")
        given = math.prod(extent for extent in new if extent not in (_INFERRED, DYNAMIC))
        rest = DYNAMIC if count == DYNAMIC or given <= 0 else count // given
        shape = tuple(rest if extent in (_INFERRED, DYNAMIC) else extent for extent in new)
    return verify_output(op, element(op, "input1"), shape)


@invariant("tosa.reverse")
def has_its_axis(op: Op) -> Problems:
    if op.integer("axis") < 0:
        yield op.error("expected non-negative reverse axis")
    yield from verify_axis(op, "reverse", shape_of(op, "input1"), shape_of(op, "output"))


@invariant("tosa.slice")
def slices_each_dimension(op: Op) -> Problems:
    input, output = shape_of(op, "input1"), shape_of(op, "output")
    if input and output and len(input) != len(output):
        yield op.error(f"expect input1 and output to have the same ranks, got {len(input)} and {len(output)}")
    for name in ("start", "size"):
        if input and length(op.type(name)) != len(input):
            yield op.error(f"length of {name} is not equal to rank of input shape", op.value(name))


@invariant("tosa.tile")
def repeats_each_dimension(op: Op) -> Problems:
    input, output, multiples = shape_of(op, "input1"), shape_of(op, "output"), op.value("multiples")
    count = length(multiples.type)
    if input and len(input) != count:
        yield op.error(f"expect 'multiples' to have rank {len(input)} but got {count}.", multiples)
    if input and output and len(input) != len(output):
        yield op.error("expect same input and output tensor rank.")
    if output and len(output) != count:
        yield op.error(f"expect 'multiples' array to have length {len(output)} but got {count}.", multiples)
    if any(multiple <= 0 and multiple != _INFERRED for multiple in constant_integers(op, "multiples")):
        yield op.error("expect element of 'multiples' to be positive integer or -1.", multiples)


@invariant("tosa.transpose")
def permutes_its_dimensions(op: Op) -> Problems:
    order, input, output = op.integers("perms"), shape_of(op, "input1"), shape_of(op, "output")
    if input and len(order) != len(input):
        yield op.error(f"expected perms attribute to have size {len(input)} (input rank) but got size {len(order)}")
    if input and output and len(input) != len(output):
        yield op.error("expected input tensor rank to equal result tensor rank")
    if output and len(order) != len(output):
        yield op.error(f"expected perms attribute to have size {len(output)} (output rank) but got size {len(order)}")
    if not is_permutation(order):
        yield op.error("expected valid permutation indices")
    if not input or not output:
        return
    if not extents_agree(_count(input), _count(output)):
        message = "expected input1 and output to have same numbers of elements"
        yield op.error(f"{message}, got {_count(input)} and {_count(output)}")
    for target, source in enumerate(order):
        if not extents_agree(input[source], output[target]):
            message = f"expected output tensor dim {target} to match input dim {source}"
            yield op.error(f"{message} with value of {input[source]}")


def _verify_dimensions(op: Op, known: dict[str, int], **dimensions: str) -> Problems:
    """Each tensor has a letter for each dimension. A letter stands for one extent, which `known` learns."""
    for name, letters in dimensions.items():
        for axis, (letter, extent) in enumerate(zip(letters, extents(op, name, len(letters)))):
            wanted = known[letter] = first_known(known.get(letter, DYNAMIC), extent)
            if not extents_agree(wanted, extent):
                message = f"requires {name} dimension {axis} to have size {wanted}, got {extent}"
                yield op.error(message, op.value(name))


@invariant("tosa.gather")
def has_a_row_for_each_index(op: Op) -> Problems:
    yield from verify_same_elements(op, "values")
    yield from _verify_dimensions(op, {}, values="NKC", indices="NW", output="NWC")


@invariant("tosa.scatter")
def has_a_place_for_each_row(op: Op) -> Problems:
    yield from verify_same_elements(op, "values_in", "values_out")
    yield from verify_same_elements(op, "input", "values_out")
    known: dict[str, int] = {}
    yield from _verify_dimensions(op, known, values_in="NKC", indices="NW", input="NWC", values_out="NKC")
    if DYNAMIC < known["K"] < known["W"]:
        yield op.error(f"requires dimensions K >= W, got K={known['K']} and W={known['W']}")
