"""Which attributes make a constant of which type."""

from __future__ import annotations

from ...api import (
    INDEX,
    ArrayAttr,
    DenseElementsAttr,
    ElementsAttr,
    FloatAttr,
    FloatType,
    IntegerAttr,
    IntegerType,
    Op,
    Problems,
    RankedType,
    StringAttr,
    Type,
    Undecided,
    VectorType,
    expect,
    invariant,
    is_named,
)
from ..shared.types import is_integer
from .types import array_element, array_length, is_llvm, is_unsupported_target, struct_members

_NESTED_ATTRIBUTE = "must be a zero, or undef, or array attribute"


def byte_length(string: StringAttr) -> int:
    return len(string.value.encode("utf-8", "surrogateescape"))


def holds_string(type: Type, string: StringAttr) -> bool:
    if not is_llvm(type, "array"):
        return False
    return is_integer(array_element(type), 8) and array_length(type) == byte_length(string)


@invariant("llvm.mlir.zero")
def has_a_zero(op: Op) -> Problems:
    if is_unsupported_target(op.type("res")):
        yield op.error("target extension type does not support zero-initializer")


@invariant("llvm.mlir.constant")
def has_a_value_of_its_type(op: Op) -> Problems:
    value, type = op.attributes["value"], op.type("res")
    if isinstance(value, StringAttr):
        if not holds_string(type, value):
            yield op.error(f"expected array type of {byte_length(value)} i8 elements for the string constant")
    elif is_llvm(type, "struct"):
        yield from _verify_struct(op, struct_members(type))
    elif is_llvm(type, "target"):
        yield op.error("does not support target extension type.")
    elif isinstance(value, IntegerAttr):
        if not isinstance(type, IntegerType):
            yield op.error("expected integer type")
    elif isinstance(value, FloatAttr):
        yield from _verify_float(op, expect(value.type, FloatType), type)
    elif isinstance(value, ElementsAttr):
        yield from _verify_elements(op, value, type)
    elif isinstance(value, ArrayAttr):
        if op.release >= 20 and not is_llvm(type, "array"):
            yield op.error("expected array or struct type for array attribute")
        yield from _verify_array_of_structs(op, value, type, 0)
    elif not value.vague:
        yield op.error("only supports integer, float, string or elements attributes")


def _verify_struct(op: Op, members: tuple[Type, ...]) -> Problems:
    value = op.attributes["value"]
    if not isinstance(value, ArrayAttr):
        yield op.error("expected array attribute for struct type")
        return
    if len(value.elements) != len(members):
        yield op.error(f"expected array attribute of size {len(members)}")
    for position, (element, member) in enumerate(zip(value.elements, members)):
        if member.vague:
            raise Undecided
        if not (isinstance(member, IntegerType | FloatType) or member is INDEX or is_llvm(member, "ppc_fp128")):
            yield op.error("expected struct element types to be floating point type or integer type")
        if not isinstance(element, IntegerAttr | FloatAttr):
            yield op.error("expected element of array attribute to be floating point or integer")
        elif element.type != member:
            yield op.error(f"struct element at index {position} is of wrong type")


def _verify_float(op: Op, given: FloatType, type: Type) -> Problems:
    """A float that LLVM lacks is held in an integer of its width."""
    if op.release >= 22 and (isinstance(type, FloatType) or is_llvm(type, "ppc_fp128")) and type is not given:
        yield op.error("attribute and type have different float semantics")
    if isinstance(type, IntegerType) and type.width != given.width:
        yield op.error(f"expected integer type of width {given.width}")


def _flattened(type: Type) -> tuple[int, Type, bool]:
    """Of nested arrays and vectors: the number of scalars, their type, and whether that number is scalable."""
    count = 1
    while is_llvm(type, "array"):
        count, type = count * array_length(type), array_element(type)
    if isinstance(type, VectorType):
        return count * type.num_elements, type.element_type, bool(type.scalable)
    return count, type, False


def _verify_elements(op: Op, value: ElementsAttr, type: Type) -> Problems:
    count, scalar, is_scalable = _flattened(type)
    given = expect(value.type, RankedType)
    if is_scalable:
        if op.release >= 20 and not (isinstance(value, DenseElementsAttr) and value.is_splat):
            yield op.error("scalable vector type requires a splat attribute")
        return
    if scalar is type:
        yield op.error("expected vector or array type")
    if op.release >= 20 and count != given.num_elements:
        yield op.error(f"type and attribute have a different number of elements: {count} vs. {given.num_elements}")
    element = given.element_type
    if isinstance(element, FloatType):
        yield from _verify_float(op, element, scalar)
    elif (
        op.release >= 22
        and isinstance(element, IntegerType)
        and not isinstance(scalar, IntegerType)
        and not scalar.vague
    ):
        yield op.error("expected integer element type for integer elements attribute")


def _verify_array_of_structs(op: Op, value: ArrayAttr, type: Type, dimension: int) -> Problems:
    count, inner = len(value.elements), array_element(type)
    if op.release >= 20 and count != array_length(type):
        message = f"array attribute size does not match array type size in dimension {dimension}"
        yield op.error(f"{message}: {count} vs. {array_length(type)}")
    if op.release >= 21 and not is_llvm(inner, "array", "struct"):
        yield op.error("for array with an array attribute must have a struct element type")
    is_array = is_llvm(inner, "array")
    for index, element in enumerate(value.elements):
        if is_named(element, "llvm.zero", "llvm.undef"):
            continue
        if not isinstance(element, ArrayAttr):
            part = f"sub-array in dimension {dimension}" if is_array else "struct element"
            if op.release >= 21:
                yield op.error(f"nested attribute for {part} at index {index} {_NESTED_ATTRIBUTE}")
        elif is_array:
            yield from _verify_array_of_structs(op, element, inner, dimension + 1)
        elif op.release >= 21 and len(element.elements) != len(struct_members(inner)):
            message = f"nested array attribute size for struct element at index {index} must match struct size"
            yield op.error(f"{message}: {len(element.elements)} vs. {len(struct_members(inner))}")
