"""Moving values between lanes, and packing narrow floats into one."""

from __future__ import annotations

from ...api import UNIT, ArrayAttr, IntegerAttr, Op, Problems, bit_width, element_of, invariant


@invariant("amdgpu.dpp")
def argument_suits_the_permutation(op: Op) -> Problems:
    if bit_width(op.type("src")) > 64:
        yield op.error("integer and floating point types larger than 64 bits are not supported")
    kind, argument = op.enum("kind"), op.attributes.get("permArgument")
    if kind == "quad_perm":
        if not isinstance(argument, ArrayAttr) or len(argument.elements) != 4:
            yield op.error("quad_perm attribute must have exactly 4 elements")
        if not all(0 <= lane <= 3 for lane in op.integers("permArgument")):
            yield op.error("Each element of quad_perm must be in the range [0, 3]")
    elif kind in ("row_shl", "row_shr", "row_ror"):
        if argument is None:
            yield op.error(f"Attribute '{kind}' value not specified")
        if isinstance(argument, IntegerAttr) and not 1 <= argument.value <= 15:
            yield op.error("Attribute value must be between 1 and 15")
    elif argument is not None and argument is not UNIT:
        yield op.error("Expected unit attribute for permArgument, but found non-trivial argument")


@invariant("amdgpu.permlane_swap")
def swaps_whole_rows(op: Op) -> Problems:
    if op.integer("row_length") not in (16, 32):
        yield op.error("row_length attribute must either be 16 or 32.")


@invariant("amdgpu.packed_scaled_trunc", "amdgpu.packed_stoch_round_fp8", "amdgpu.packed_trunc_2xfp8")
def updates_a_value_of_its_type(op: Op) -> Problems:
    existing = op.optional_value("existing")
    if existing and existing.type != op.type("res"):
        yield op.error("existing values must have same type as result", existing)


@invariant("amdgpu.scaled_ext_packed_matrix")
def first_scale_suits_the_block(op: Op) -> Problems:
    block, lane, byte = op.integer("blockSize"), op.integer("firstScaleLane"), op.integer("firstScaleByte")
    if bit_width(element_of(op.type("source"))) < 8:
        if byte not in (0, block // 16):
            yield op.error(f"blockSize of {block} can only have firstScaleByte be 0 or {block // 16} for f4 and f6.")
    elif block == 16 and (lane, byte) not in ((0, 0), (16, 2)):
        yield op.error("blockSize of 16 can only have (firstScaleLane, firstScaleByte) be (0, 0) or (16, 2) for f8.")
