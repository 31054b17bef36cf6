"""What the rules of many ops ask of their tensors: element types, extents, constant values and zero points."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress

from ...api import (
    DYNAMIC,
    DenseElementsAttr,
    DialectType,
    FloatType,
    IntegerType,
    Op,
    Problems,
    RankedTensorType,
    TensorType,
    Type,
    Undecided,
    UnrankedTensorType,
    Value,
    element_of,
    expect,
    is_named,
    shapes_agree,
)
from ..shared.shapes import verify_inferred
from ..shared.types import is_integer

Shape = tuple[int, ...]


def element(op: Op, name: str) -> Type:
    return element_of(op.type(name))


def stored(op: Op, name: str) -> Type:
    """The element type, or for a quantized one the integer type that holds it."""
    type = element(op, name)
    if not is_named(type, "quant.uniform", "quant.any", "quant.calibrated"):
        return type
    quantized = expect(type, DialectType)
    storage = expect(quantized["storageType"], IntegerType)
    return storage if quantized["isSigned"] else IntegerType(storage.width, "u")


def is_uniform(type: Type) -> bool:
    """Whether it is quantized with one scale for the whole tensor."""
    return isinstance(type, DialectType) and type.name == "quant.uniform" and type["axis"] is type["blocks"] is None


def shape_of(op: Op, name: str) -> Shape | None:
    """None for an unranked tensor."""
    type = op.type(name)
    return type.shape if isinstance(type, RankedTensorType) else None


def extents(op: Op, name: str, rank: int) -> Shape:
    """For a tensor whose constraint allows only one rank: an unranked one has as many unknown extents."""
    shape = shape_of(op, name)
    if shape is not None and len(shape) != rank:
        raise Undecided
    return shape or (DYNAMIC,) * rank


def first_known(*extents: int) -> int:
    return next((extent for extent in extents if extent != DYNAMIC), DYNAMIC)


def verify_same_elements(op: Op, first: str, second: str = "output", nouns: str = "input and output") -> Problems:
    for type in op.types(first):
        pair = one, other = element_of(type), element(op, second)
        if all(isinstance(each, IntegerType | FloatType) or is_uniform(each) for each in pair) and one != other:
            yield op.error(f"expect {nouns} to have same element type, got '{one}' and '{other}'")


def verify_alike(op: Op, name: str, types: Sequence[Type], other_name: str, others: Sequence[Type]) -> Problems:
    if len(types) != len(others):
        yield op.error(f"require same number of values in {name} ({len(types)}) and {other_name} ({len(others)})")
    for type, other in zip(types, others):
        if element_of(type) != element_of(other):
            elements = f"{name} ('{element_of(type)}') and {other_name} ('{element_of(other)}')"
            yield op.error(f"require same element type for {elements}")
        if not shapes_agree(type, other):
            yield op.error(f"require same shapes for {name} ('{type}') and {other_name} ('{other}')")


def verify_axis(op: Op, verb: str, input: Shape | None, output: Shape | None) -> Problems:
    """The input and the output have one rank, and the op's `axis` is within it."""
    axis = op.integer("axis")
    if input and axis >= len(input):
        yield op.error(f"expect input tensor rank ({len(input)}) to be larger than {verb} axis ({axis})")
    if input and output and len(input) != len(output):
        yield op.error("expect output tensor rank to be equal to input tensor rank")
    if output and axis >= len(output):
        yield op.error(f"expect output tensor rank ({len(output)}) to be larger than {verb} axis ({axis})")


def verify_output(op: Op, element_type: Type, shape: Shape | None) -> Problems:
    """The result may be more or less precise in shape than what follows from the operands."""
    inferred = UnrankedTensorType(element_type) if shape is None else RankedTensorType(element_type, shape)
    result = op.type_as("output", TensorType)
    if result.element_type != element_type or not shapes_agree(inferred, result):
        yield from verify_inferred(op, [inferred])


def constant_numbers(value: Value) -> tuple[int | float, ...]:
    """The elements of a constant. Of any other value nothing is known, which ends the check."""
    op = expect(value.defining_op, Op)
    constant = op.attributes.get("values") if op.is_a("tosa.const", "tosa.const_shape") else value.constant
    return expect(constant, DenseElementsAttr).elements


def constant_integers(op: Op, name: str) -> Shape:
    return tuple(expect(number, int) for number in constant_numbers(op.value(name)))


def constant_scalar(op: Op, name: str) -> int | float:
    numbers = constant_numbers(op.value(name))
    if not numbers:
        raise Undecided
    return numbers[0]


def verify_zero_point_type(op: Op, name: str) -> Problems:
    tensor, zero = stored(op, name), stored(op, f"{name}_zp")
    if tensor != zero:
        message = f"expect both {name} and its zero point are the same element type, got '{tensor}' and '{zero}'"
        yield op.error(message, op.value(f"{name}_zp"))


def zero_points_are_zero(op: Op) -> Problems:
    """Only 8-bit integers may be offset."""
    for part in op.definition.operands:
        name = part.name
        with suppress(Undecided):
            if name.endswith("_zp") and not is_integer(element(op, name), 8) and constant_scalar(op, name) != 0:
                message = f"{name.removesuffix('_zp')} zero point must be zero for non-int8 integer types"
                yield op.error(message, op.value(name))
