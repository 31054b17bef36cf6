"""Conversions between numbers and between pointers."""

from __future__ import annotations

from ...api import (
    IntegerType,
    Op,
    Problems,
    Type,
    VectorType,
    bit_width,
    element_of,
    expect,
    invariant,
    is_signless,
    since,
)
from ..shared.types import parameter
from .types import COOPERATIVE_MATRIX, POINTER, is_a, pointee, storage_class, total_bits

_RESIZES = ("spirv.FConvert", "spirv.SConvert", "spirv.UConvert")
_SPECIFIC_CLASSES = ("Workgroup", "CrossWorkgroup", "Function")
_SPECIFIC_RULE = "must point to the Workgroup, CrossWorkgroup, or Function Storage Class"


def _shape(type: Type) -> object:
    if is_a(type, COOPERATIVE_MATRIX):
        return parameter(type, "shape")
    return type.shape if isinstance(type, VectorType) else None


@invariant("spirv.ConvertFToS", "spirv.ConvertFToU", "spirv.ConvertSToF", "spirv.ConvertUToF", *_RESIZES)
@since(21)
def keeps_its_shape(op: Op) -> Problems:
    """The core's trait leaves cooperative matrices undecided."""
    if _shape(op.type("operand")) != _shape(op.type("result")):
        yield op.error("requires the same shape for all operands and results")


@invariant(*_RESIZES)
def changes_the_width(op: Op) -> Problems:
    before, after = element_of(op.type("operand")), element_of(op.type("result"))
    if bit_width(before) == bit_width(after):
        message = "expected the different bit widths for operand type and result type"
        yield op.error(f"{message}, but provided '{before}' and '{after}'")


@invariant("spirv.Bitcast")
def keeps_the_bits(op: Op) -> Problems:
    operand, result = op.type("operand"), op.type("result")
    if operand == result:
        yield op.plain_error("result type must be different from operand type")
    source, target = ("pointer" if is_a(type, POINTER) else "non-pointer" for type in (operand, result))
    if source != target:
        yield op.plain_error(f"unhandled bit cast conversion from {source} type to {target} type")
    before, after = total_bits(operand), total_bits(result)
    if before != after:
        yield op.error(f"mismatch in result type bitwidth {after} and operand type bitwidth {before}")


@invariant("spirv.ConvertPtrToU", "spirv.ConvertUToPtr")
def converts_a_physical_address(op: Op) -> Problems:
    is_from_pointer = op.is_a("spirv.ConvertPtrToU")
    types = op.operand_types + op.result_types
    pointer, number = types if is_from_pointer else reversed(types)
    if not is_signless(expect(number, IntegerType)):
        yield op.plain_error("result must be a scalar type of unsigned integer")
    module = op.enclosing("spirv.module")
    model = module.enum("addressing_model") if module else None
    if model == "Logical" or (model == "PhysicalStorageBuffer64" and storage_class(pointer) != "PhysicalStorageBuffer"):
        yield op.plain_error(f"{'operand' if is_from_pointer else 'result'} must be a physical pointer")


@invariant("spirv.PtrCastToGeneric")
def casts_to_generic(op: Op) -> Problems:
    if storage_class(op.type("pointer")) not in _SPECIFIC_CLASSES:
        yield op.plain_error(f"pointer {_SPECIFIC_RULE}")
    if storage_class(op.type("result")) != "Generic":
        yield op.plain_error("result type must be of storage class Generic")
    yield from _verify_same_pointee(op)


@invariant("spirv.GenericCastToPtr", "spirv.GenericCastToPtrExplicit")
def casts_from_generic(op: Op) -> Problems:
    if storage_class(op.type("pointer")) != "Generic":
        yield op.plain_error("pointer type must be of storage class Generic")
    if storage_class(op.type("result")) not in _SPECIFIC_CLASSES:
        yield op.plain_error(f"result {_SPECIFIC_RULE}")
    yield from _verify_same_pointee(op)


def _verify_same_pointee(op: Op) -> Problems:
    before, after = pointee(op.type("pointer")), pointee(op.type("result"))
    if before != after:
        message = "pointer operand's pointee type must have the same as the op result type"
        yield op.error(f"{message}, but found '{before}' vs '{after}'")
