"""What ops ask of SPIR-V's types."""

from __future__ import annotations

import math

from ...api import (
    DYNAMIC,
    I1,
    UNKNOWN,
    FloatType,
    Type,
    Undecided,
    VectorType,
    bit_width,
    cpp_function,
    expect,
    is_named,
    make_type,
)
from ..shared.types import component_count, component_type, is_integer, parameter

ARRAY, RUNTIME_ARRAY, STRUCT, POINTER = "spirv.array", "spirv.rtarray", "spirv.struct", "spirv.ptr"
MATRIX, COOPERATIVE_MATRIX, TENSOR = "spirv.matrix", "spirv.coopmatrix", "spirv.arm.tensor"
IMAGE, SAMPLED_IMAGE = "spirv.image", "spirv.sampled_image"

_POINTER_BITS = 64


def is_a(type: Type, *names: str) -> bool:
    if type is UNKNOWN:
        raise Undecided
    return is_named(type, *names)


def pointer_to(pointee: Type, storage_class: str) -> Type:
    return make_type(POINTER, pointeeType=pointee, storageClass=storage_class)


def pointee(pointer: Type) -> Type:
    return expect(parameter(pointer, "pointeeType"), Type)


def storage_class(pointer: Type) -> str:
    return expect(parameter(pointer, "storageClass"), str)


def is_physical_pointer(type: Type) -> bool:
    return is_a(type, POINTER) and storage_class(type) == "PhysicalStorageBuffer"


def is_scalar(type: Type) -> bool:
    if isinstance(type, FloatType):
        return type.width in (16, 32, 64)
    return is_integer(type, 1, 8, 16, 32, 64)


def is_composite(type: Type) -> bool:
    if isinstance(type, VectorType):
        return type.rank == 1 and type.num_elements in (2, 3, 4, 8, 16) and is_scalar(type.element_type)
    return is_a(type, ARRAY, RUNTIME_ARRAY, STRUCT, MATRIX, COOPERATIVE_MATRIX, TENSOR)


def member_count(composite: Type) -> int | None:
    """None where it is not known until run time."""
    if isinstance(composite, VectorType):
        return composite.num_elements
    if is_a(composite, STRUCT):
        return len(parameter(composite, "members"))
    if is_a(composite, ARRAY, MATRIX):
        return expect(parameter(composite, "length" if is_a(composite, ARRAY) else "columns"), int)
    shape = parameter(composite, "shape") if is_a(composite, TENSOR) else None
    return math.prod(shape) if shape and DYNAMIC not in shape else None


def member_type(composite: Type, index: int = 0) -> Type:
    if isinstance(composite, VectorType):
        return composite.element_type
    if is_a(composite, MATRIX):
        return VectorType(parameter(composite, "elementType"), (parameter(composite, "rows"),))
    if is_a(composite, STRUCT):
        members = parameter(composite, "members")
        return expect(members[index] if index < len(members) else None, Type)
    return expect(parameter(composite, "elementType"), Type)


def total_bits(type: Type) -> int:
    return _POINTER_BITS if is_a(type, POINTER) else component_count(type) * bit_width(component_type(type))


@cpp_function("spirv::getUnaryOpResultType")
def truth_type(operand: Type) -> Type:
    return VectorType(I1, (operand.num_elements,)) if isinstance(operand, VectorType) else I1
