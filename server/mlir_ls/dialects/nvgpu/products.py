"""Matrix products by a warp, or by a group of warps."""

from __future__ import annotations

from ...api import (
    BF16,
    F16,
    F32,
    F64,
    FLOATS,
    DialectType,
    MemRefType,
    Op,
    Problems,
    RankedType,
    Type,
    VectorType,
    bit_width,
    expect,
    invariant,
)
from ..shared.gpu_products import is_warpgroup_width
from ..shared.types import is_integer

_WARP_SIZE, _TILE_EXTENT, _WARPGROUP_ROWS = 32, 8, 64
_TF32, _EIGHT_BIT_FLOATS = FLOATS["tf32"], (FLOATS["f8E5M2"], FLOATS["f8E4M3FN"])


@invariant("nvgpu.mma.sp.sync")
def selects_one_of_two(op: Op) -> Problems:
    if op.integer("sparsitySelector") not in (0, 1):
        yield op.error("sparsity selector should be 0 or 1")


@invariant("nvgpu.mma.sync", "nvgpu.mma.sp.sync")
def holds_a_share_of_each_matrix(op: Op) -> Problems:
    vectors = {matrix: op.type_as(f"matrix{matrix}", VectorType) for matrix in "ABC"}
    element, is_sparse = vectors["A"].element_type, op.is_a("nvgpu.mma.sp.sync")
    if is_sparse and element == F64:
        yield op.plain_error("f64 is not supported for sparse mode")
    if element not in (F64, F32, BF16, F16) and not is_integer(element, 4, 8):
        yield op.plain_error(f"expected input data type (i4,i8,f16,bf16,tf32,f64) supported by {op.name}")
    for matrix, vector in vectors.items():
        if vector.rank != 2:
            yield op.plain_error(f"matrix{matrix} must be 2 dimensional vector")
    yield from _verify_shares(op, vectors, is_sparse)


def _verify_shares(op: Op, vectors: dict[str, VectorType], is_sparse: bool) -> Problems:
    """A thread has a row for each of a matrix's tiles. Only half of a sparse A is held."""
    (m, n, k), element = (*op.integers("mmaShape"), 0, 0, 0)[:3], vectors["A"].element_type
    divisors = {"A": 2 if is_sparse else 1, "B": 1, "C": 1}
    for matrix, count in zip("ABC", (m * k, k * n, m * n)):
        if vectors[matrix].num_elements * _WARP_SIZE != count // divisors[matrix]:
            yield op.error(f"expected {count} warp-wide matrix {matrix} elements")
    if op.flag("tf32Enabled") and element != F32:
        yield op.error("expected tf32 tensor cores only for F32 operands")
    per_register = max(32 // bit_width(element), 1)
    down, across, deep = m // _TILE_EXTENT, n // _TILE_EXTENT, k // (4 * per_register)
    shapes = {"A": (down * deep, per_register), "B": (deep * across, per_register), "C": (down * across, 2)}
    for matrix, (tiles, length) in shapes.items():
        if vectors[matrix].shape != (tiles // divisors[matrix], length):
            yield op.error(f"expected matrix {matrix} to be shaped ({tiles} x {length})")


def _matrix(op: Op, name: str) -> RankedType:
    """What a descriptor or an accumulator stands for."""
    return expect(op.type_as(name, DialectType).parameters[0], RankedType)


def _is_supported_product(a: Type, b: Type, total: Type) -> bool:
    if a in (F16, BF16):
        return a == b and total in (F32, F16)
    if a in _EIGHT_BIT_FLOATS:
        return b in _EIGHT_BIT_FLOATS and total in (F32, F16)
    if a == _TF32:
        return a == b and total == F32
    return is_integer(total, 32) and any(is_integer(a, width) and is_integer(b, width) for width in (1, 16))


def _is_supported_width(columns: int, element: Type) -> bool:
    if element in (BF16, F16, F32, _TF32, *_EIGHT_BIT_FLOATS):
        return is_warpgroup_width(columns, is_integer=False)
    return is_integer(element, 1, 8) and is_warpgroup_width(columns, is_integer=True)


@invariant("nvgpu.warpgroup.mma")
def is_a_supported_product(op: Op) -> Problems:
    a, b, c = _matrix(op, "descriptorA"), _matrix(op, "descriptorB"), _matrix(op, "matrixC")
    if op.flag("transposeA") and not op.flag("transposeB"):
        yield op.error("supports non-transpose A (Row Major) and transpose B (Column Major) for the time being ")
    if c != _matrix(op, "matrixD"):
        yield op.error("type of matrix C and matrix D must be the same")
    if not a.rank == b.rank == c.rank == 2:
        yield op.error("has matrices A, B, C and D, they must be 2 dimensional")
    if a.shape[1] != b.shape[0]:
        yield op.error(f"2nd dim matrix-A ({a.shape[1]})!= 1st dim matrix-B ({b.shape[0]} )")
    if a.shape[0] != c.shape[0]:
        yield op.error(f"1st dim matrix-A ( {a.shape[0]} )!= 1st dim matrix-C ( {c.shape[0]} )")
    if b.shape[1] != c.shape[1]:
        yield op.error(f"2nd dim matrix-B ( {b.shape[1]} ) != 2nd dim matrix-C ( {c.shape[1]} )")
    product = f"'{c.element_type}' += '{a.element_type}' * '{b.element_type}'"
    if not _is_supported_product(a.element_type, b.element_type, c.element_type):
        yield op.error(f"{product}, it is not supported.")
    if not _is_supported_width(b.shape[1], a.element_type):
        yield op.error(f"has input type '{b}' n is set to {b.shape[1]}, it is not supported")
    if c.element_type != F32 and a.element_type not in (F16, BF16):
        yield op.error(f"hit a limitation: {product}, it is not supported yet")


@invariant("nvgpu.warpgroup.mma.store")
def fills_the_buffer(op: Op) -> Problems:
    result, buffer = _matrix(op, "matrixD"), op.type_as("dstMemref", MemRefType)
    if result.element_type != F32:
        yield op.error("hit a limitation: only f32 results for the time being")
    if result.rank >= 2 and result.shape[:2] != buffer.shape[:2]:
        message = f"results ['{result}'][{result.shape[1]}] values. However, destination"
        extents = "".join(f"[{extent}]" for extent in buffer.shape[:2])
        yield op.error(f"{message} memref{extents}  does not have same size as results")


@invariant("nvgpu.warpgroup.mma.init.accumulator")
def fits_the_instruction(op: Op) -> Problems:
    sums = _matrix(op, "matrixC")
    if sums.rank >= 2 and (
        sums.shape[0] % _WARPGROUP_ROWS or not _is_supported_width(sums.shape[1], sums.element_type)
    ):
        instruction = "warp-group level (wgmma) matrix multiplication instruction"
        yield op.error(f"has type '{sums}'. It does not fit into {instruction} (or not supported yet)")
