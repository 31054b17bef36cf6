"""Matrix products, of whose operands each lane of a wave holds a share."""

from __future__ import annotations

from ...api import (
    F64,
    FLOATS,
    I8,
    I16,
    I32,
    I64,
    FloatType,
    IntegerAttr,
    Op,
    OpParser,
    Problems,
    Type,
    VectorType,
    bit_width,
    directive,
    element_of,
    invariant,
)
from ..shared.types import component_count

_WAVE_SIZE = 64
_EXPONENT_SCALE = FLOATS["f8E8M0FNU"]


@directive("amdgpu", "MNKDimensionList")
def parse_extents(op: OpParser, *names: str) -> None:
    """`16x16x4`"""
    extents = op.dimensions(allow_dynamic=False, trailing_x=False)
    if len(extents) != len(names):
        op.fail("expected 3 dimensions in MNK dimension list")
    op.attributes.update((name, IntegerAttr(extent, I32)) for name, extent in zip(names, extents))


def _float_width(type: Type) -> int | None:
    element = element_of(type)
    return element.width if isinstance(element, FloatType) else None


def _verify_shares(op: Op, source_length: int, blocks: int = 1) -> Problems:
    shares = ("source", "k", source_length), ("result", "n", component_count(op.type("destC")))
    for noun, columns, found in shares:
        wanted = op.integer("m") * op.integer(columns) * blocks // _WAVE_SIZE
        if found != wanted:
            yield op.error(f"expected {wanted} {noun} values for this operation but got {found}")


@invariant("amdgpu.mfma")
def operands_fill_the_wave(op: Op) -> Problems:
    a, b = op.type("sourceA"), op.type("sourceB")
    if _float_width(a) not in (4, 6, 8):
        if a != b:
            yield op.error("expected both non-small-float source operand types to match exactly")
    elif _float_width(b) not in (4, 6, 8):
        yield op.error("expected both source operands to have small-float elements if one does")
    elif component_count(a) != component_count(b):
        yield op.error("expected both small-float source vectors to have the same length")
    packed_bytes = bit_width(a) // 8 if a in (I32, I64) else component_count(a)
    yield from _verify_shares(op, packed_bytes, op.integer("blocks"))


@invariant("amdgpu.mfma")
def options_suit_the_precision(op: Op) -> Problems:
    is_double, broadcast = element_of(op.type("destC")) == F64, op.integer("cbsz")
    if is_double and op.enum("blgp") != "none":
        yield op.error("double-precision ops do not support permuting lanes of B")
    if is_double and broadcast:
        yield op.error("double-precision ops do not support permuting lanes of A")
    if op.integer("abid") % 2**32 >= 2 ** (broadcast % 32):
        yield op.error("block ID for permuting A (abid) must be below 2 ** cbsz")
    if not is_double and any(op.flag(f"negate{matrix}") for matrix in "ABC"):
        yield op.error("negation flags only available for double-precision operations")


@invariant("amdgpu.sparse_mfma")
def multiplies_sparse_by_dense(op: Op) -> Problems:
    sparse, dense = op.type("sourceA"), op.type("sourceB")
    if component_count(dense) != 2 * component_count(sparse):
        message = "expected dense source operand to have exactly double the number of elements"
        yield op.error(f"{message} of the sparse source operand")
    if element_of(sparse) != element_of(dense) and not _float_width(sparse) == _float_width(dense) == 8:
        yield op.error("expected source operands to have the same element type")
    width = bit_width(element_of(sparse))
    if not op.integer("cbsz") and not 0 <= op.integer("abid") < width // 4:
        yield op.error(f"ABID must be {'0 or 1' if width == 8 else 'between 0 and 3'} for {width}-bit source data")
    found, wanted = op.type_as("sparseIdx", VectorType), VectorType(I16, (2,)) if width == 8 else VectorType(I8, (4,))
    if found.element_type != wanted.element_type:
        yield op.error(f"expected {wanted} sparse indices for {width}-bit source data, but got '{found}'")
    yield from _verify_shares(op, component_count(dense))


@invariant("amdgpu.wmma")
def multiplies_like_vectors(op: Op) -> Problems:
    a, b = op.type("sourceA"), op.type("sourceB")
    if component_count(a) != component_count(b):
        yield op.error(f"source vectors have different lengths: '{a}' vs. '{b}'")
    is_float, gives_float = bool(_float_width(a)), bool(_float_width(op.type("destC")))
    if is_float != gives_float:
        kind = "float" if gives_float else "int"
        yield op.error(f"expected {kind} sources with {kind} destination")
    if _float_width(a) != 8 and element_of(a) != element_of(b):
        yield op.error(f"source element types must match (except for fp8/bf8) but have '{a}' and '{b}'")
    if is_float and op.flag("clamp"):
        yield op.error("clamp flag is not supported for float types")
    if is_float and (op.flag("unsignedA") or op.flag("unsignedB")):
        yield op.error("unsigned flags are not supported for float types")


@invariant("amdgpu.scaled_wmma")
def lengths_suit_the_shape(op: Op) -> Problems:
    rows, found = op.integer("m"), component_count(op.type("destC"))
    if found != rows // 2:
        yield op.error(f"expected output vector of length {rows // 2} but got {found}")
    if rows == 32 and 4 not in (_float_width(op.type("sourceA")), _float_width(op.type("sourceB"))):
        yield op.error("32x16x128 only supports fp4 element types")
    for name, wanted in (("sourceA", 4 * rows), ("sourceB", 64)):
        if (length := component_count(op.type(name))) != wanted:
            yield op.error(f"for {rows}x16x128, {name} must have {wanted} elements but got {length}")
    if rows == 32 and op.integer("a_first_scale_lane"):
        yield op.error("for 32x16x128, a_first_scale_lane must be 0")


@invariant("amdgpu.scaled_wmma")
def scales_suit_the_elements(op: Op) -> Problems:
    """Only four-bit elements may have a scale with a mantissa, and two such matrices have scales of one type."""
    elements = {name: element_of(op.type(name)) for name in ("sourceA", "scaleA", "sourceB", "scaleB")}
    has_mantissa = [elements[f"scale{side}"] != _EXPONENT_SCALE for side in "AB"]
    if any(has_mantissa) and has_mantissa != [_float_width(elements[f"source{side}"]) == 4 for side in "AB"]:
        listed = ", ".join(f"{name}='{element}'" for name, element in elements.items())
        yield op.error(f"invalid combination of matrix and scale types: {listed}")
