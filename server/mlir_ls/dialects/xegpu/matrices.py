"""Matrix products, and matrices in shared local memory."""

from __future__ import annotations

import math

from ...api import DialectAttr, DialectType, Op, Problems, VectorType, expect, integers_of, invariant
from . import layouts
from .descriptors import packing_factor


@invariant("xegpu.dpas")
def shapes_make_a_matrix_product(op: Op) -> Problems:
    left, right, result = (op.type_as(name, VectorType) for name in ("lhs", "rhs", "result"))
    if op.release >= 21 and op.types("acc") not in ([], [result]):
        yield op.error("Expecting the acc type to be the same as result.")
    if left.rank == right.rank == result.rank == 1:
        if right.num_elements % packing_factor(right.element_type):
            yield op.error("Expecting B operand to be a multiple of 32 bits.")
        return
    if left.rank != 2 or result.rank != 2 or right.rank not in (2, 3):
        yield op.error("expecting lhs and result to be a 2D vector, and rhs to be either 2D or 3D (packed) vector.")
    depth, width, *packed = right.shape
    for name, first, second in (
        ("K", left.shape[1], depth * math.prod(packed)),
        ("M", left.shape[0], result.shape[0]),
        ("N", width, result.shape[1]),
    ):
        if first != second:
            yield op.error(f"{name}-dimension mismatch.")


@invariant("xegpu.load_matrix", "xegpu.store_matrix")
def data_fits_the_matrix(op: Op) -> Problems:
    data, matrix = op.type("res" if op.is_a("xegpu.load_matrix") else "data"), op.type_as("mem_desc", DialectType)
    is_block_access = op.has("subgroup_block_io")
    if not isinstance(data, VectorType):
        if is_block_access:
            yield op.plain_error("subgroup_block_io are only allowed when result is a VectorType.")
        return
    shape = matrix["shape"]
    if len(shape) != 2:
        yield op.plain_error("mem_desc must be 2D.")
    strides = _memory_layout(matrix, "stride") or (shape[1], 1)
    if is_block_access and op.has("layout"):
        yield from _verify_lanes_are_coalesced(op, _memory_layout(matrix, "block") or shape, strides)
    if data.rank == 2 and any(extent > limit for extent, limit in zip(data.shape, shape)):
        yield op.plain_error("data shape must not exceed mem_desc shape.")
    if data.rank != 2 and is_block_access and strides[0] == 1:
        yield op.plain_error("mem_desc should be row major when subgroup_block_io is set.")


def _memory_layout(matrix: DialectType, key: str) -> tuple[int, ...]:
    array = matrix["mem_layout"] and expect(matrix["mem_layout"], DialectAttr)["attrs"].get(key)
    return integers_of(array) if array else ()


def _verify_lanes_are_coalesced(op: Op, block: tuple[int, ...], strides: tuple[int, ...]) -> Problems:
    layout = op.attribute("layout", DialectAttr)
    lane_data = layouts.field(layout, "lane_data")
    if any(extent != 1 for extent in lane_data[:-1]):
        yield op.plain_error("With subgroup_block_io, accessed data must be contiguous and coalesced.")
    for _, lanes, extent, stride in zip(lane_data, layouts.field(layout, "lane_layout"), block, strides):
        if lanes != extent:
            yield op.plain_error("With subgroup_block_io, the block shape must match the lane layout.")
        if lanes != 1 and stride != 1:
            yield op.plain_error("With subgroup_block_io, the distributed dimensions must be contiguous.")
