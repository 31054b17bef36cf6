"""The fifth generation of tensor cores, and the memory that is theirs alone."""

from __future__ import annotations

from ...api import I64, Op, Problems, VectorType, invariant
from ..shared.types import component_count
from .common import is_given

_FEWEST_REGISTERS = {"shape_16x128b": 2, "shape_16x256b": 4}
_MASK_LENGTHS = {"cta_1": 4, "cta_2": 8}


@invariant("nvvm.tcgen05.cp")
def multicast_suits_the_shape(op: Op) -> Problems:
    shape, multicast = op.enum("shape"), op.enum("multicast")
    if shape == "shape_64x128b":
        if multicast not in ("warpx2_01_23", "warpx2_02_13"):
            yield op.plain_error("Shape 64x128b requires multicast warpx2_01_23 or warpx2_02_13 for tcgen05.cp Op")
    elif shape == "shape_32x128b":
        if multicast != "warpx4":
            yield op.plain_error("Shape 32x128b requires multicast warpx4 for tcgen05.cp Op")
    elif multicast != "none":
        yield op.plain_error("Invalid multicast type for tcgen05.cp Op")


@invariant("nvvm.tcgen05.ld", "nvvm.tcgen05.st")
def offset_and_length_suit_the_shape(op: Op) -> Problems:
    shape, is_load = op.enum("shape"), op.is_a("nvvm.tcgen05.ld")
    if shape == "shape_16x32bx2" and not is_given(op, "offset"):
        yield op.plain_error("shape 16x32bx2 requires offset argument")
    if op.release >= 22 and is_load and shape != "shape_16x32bx2" and is_given(op, "offset"):
        yield op.plain_error("offset argument is only supported for shape 16x32bx2")
    length = component_count(op.type("res" if is_load else "val"))
    if length < _FEWEST_REGISTERS.get(shape, 1):
        noun, mnemonic = "result type" if is_load else "input", op.name.removeprefix("nvvm.")
        yield op.plain_error(f"invalid {noun} length {length} for shape {shape} in {mnemonic} Op")


@invariant("nvvm.tcgen05.mma", "nvvm.tcgen05.mma.sp")
def mask_and_shift_are_possible(op: Op) -> Problems:
    if is_given(op, "disableOutputLane"):
        length = op.type_as("disableOutputLane", VectorType).num_elements
        if length != _MASK_LENGTHS[op.enum("ctaGroup")]:
            yield op.plain_error(f"Disable Output Lane of length {length} is incompatible with CtaGroupAttr")
    if op.flag("aShift") and op.type("matrixA") == I64:
        yield op.plain_error("A-shift can be applied only when matrix A is in tensor memory")
    if op.flag("aShift") and op.enum("collectorOp") in ("fill", "use"):
        yield op.plain_error("Cannot use collector buffer operation fill or use with ashift")


@invariant("nvvm.tcgen05.mma.block_scale", "nvvm.tcgen05.mma.sp.block_scale")
def block_suits_the_kind(op: Op) -> Problems:
    kind, block = op.enum("kind"), op.enum("blockScale")
    if kind == "mxf4nvf4" and block == "default":
        yield op.plain_error("mxf4nvf4 requires block scale attribute")
    if kind != "mxf4nvf4" and block == "block16":
        yield op.plain_error(f"{kind} kind does not support block16 attribute")
