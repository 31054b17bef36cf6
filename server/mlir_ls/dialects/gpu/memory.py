"""Buffers on the device, and the matrices that a subgroup reads from them."""

from __future__ import annotations

from ...api import DialectType, MemRefType, Op, Problems, invariant, shapes_agree
from ..shared.gpu_memory import named_space
from ..shared.memory import ends_in_unit_stride, symbol_count
from ..shared.shapes import verify_dynamic_sizes


@invariant("gpu.alloc")
def is_given_all_that_is_dynamic(op: Op) -> Problems:
    type = op.type_as("memref", MemRefType)
    yield from verify_dynamic_sizes(op, type, "dynamicSizes")
    if len(op.types("symbolOperands")) != symbol_count(type):
        yield op.error("symbol operand count does not equal memref symbol count")


@invariant("gpu.memcpy")
def copies_between_like_buffers(op: Op) -> Problems:
    source, target = op.type_as("src", MemRefType), op.type_as("dst", MemRefType)
    if source.element_type != target.element_type:
        yield op.error("arguments have incompatible element type")
    if not shapes_agree(source, target):
        yield op.error("arguments have incompatible shape")


@invariant("gpu.dynamic_shared_memory")
def gives_workgroup_bytes(op: Op) -> Problems:
    type = op.type_as("resultMemref", MemRefType)
    if named_space(type) != "workgroup":
        yield op.error("address space must be address_space<workgroup>")
    if type.is_static:
        yield op.error("result memref type must be memref<?xi8, #gpu.address_space<workgroup>>")


@invariant("gpu.subgroup_mma_load_matrix")
def loads_contiguous_rows(op: Op) -> Problems:
    if not ends_in_unit_stride(op.type_as("srcMemref", MemRefType)):
        yield op.plain_error("expected source memref most minor dim must have unit stride", op.value("srcMemref"))


@invariant("gpu.subgroup_mma_store_matrix")
def stores_contiguous_rows_of_a_result(op: Op) -> Problems:
    if not ends_in_unit_stride(op.type_as("dstMemref", MemRefType)):
        yield op.plain_error("expected destination memref most minor dim must have unit stride", op.value("dstMemref"))
    if op.type_as("src", DialectType)["operand"] != "COp":
        yield op.plain_error("expected the operand matrix being stored to have 'COp' operand type", op.value("src"))


@invariant("gpu.subgroup_mma_compute")
def is_a_matrix_product(op: Op) -> Problems:
    matrices = [op.type_as(name, DialectType) for name in ("opA", "opB", "opC")]
    if [matrix["operand"] for matrix in matrices] != ["AOp", "BOp", "COp"]:
        yield op.plain_error("operands must be in the order AOp, BOp, COp")
    (rows, inner), (other_inner, columns), result = (matrix["shape"] for matrix in matrices)
    if inner != other_inner or result != (rows, columns):
        yield op.plain_error("operand shapes do not satisfy matmul constraints")
