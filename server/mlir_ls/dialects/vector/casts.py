"""The same elements, or the same bits, in another shape."""

from __future__ import annotations

from ...api import (
    MemRefType,
    Op,
    Problems,
    StridedLayoutAttr,
    Undecided,
    VectorType,
    contiguous_strides,
    element_of,
    invariant,
    is_foreign,
)
from ..shared.memory import strides_of
from .extents import Extent, element_widths, extents_of, row_length


@invariant("vector.broadcast")
def stretches_only_unit_dimensions(op: Op) -> Problems:
    source, result = op.type("source"), op.type_as("vector", VectorType)
    if not isinstance(source, VectorType):
        if not is_foreign(source) and source != result.element_type:
            yield op.error("source type is not a vector")
        return
    if source.rank > result.rank:
        yield op.error("source rank higher than destination rank")
    for found, wanted in zip(extents_of(source), extents_of(result)[result.rank - source.rank :]):
        if op.release >= 20 and found not in (wanted, Extent(1)):
            yield op.error(f"dimension mismatch ({found} vs. {wanted})")


@invariant("vector.shape_cast")
def keeps_its_elements(op: Op) -> Problems:
    source, result = op.type_as("source", VectorType), op.type_as("result", VectorType)
    if source.element_type != result.element_type:
        yield op.error("has different source and result element types")
    for noun, before, after in (
        ("elements", source.num_elements, result.num_elements),
        ("scalable dims", len(source.scalable), len(result.scalable)),
    ):
        if op.release >= 20 and before != after:
            yield op.error(f"has different number of {noun} at source ({before}) and result ({after})")


@invariant("vector.bitcast")
def keeps_the_bits_of_each_row(op: Op) -> Problems:
    source, result = op.type_as("source", VectorType), op.type_as("result", VectorType)
    for position, (before, after) in enumerate(zip(source.shape[:-1], result.shape)):
        if before != after:
            yield op.error(f"dimension size mismatch at: {position}")
    source_width, result_width = element_widths(op, source.element_type, result.element_type)
    if source_width * row_length(source) != result_width * row_length(result):
        rows = "minor 1-D vectors" if source.rank else "0-D vector element types"
        yield op.error(f"source/result bitwidth of the {rows} must be equal")


@invariant("vector.transpose")
def permutes_the_dimensions(op: Op) -> Problems:
    source, result = op.type_as("vector", VectorType), op.type_as("result", VectorType)
    permutation = op.integers("permutation")
    if source.rank != result.rank:
        yield op.error(f"vector result rank mismatch: {result.rank}")
    if len(permutation) != result.rank:
        yield op.error(f"transposition length mismatch: {len(permutation)}")
    for position, origin in enumerate(permutation):
        if not 0 <= origin < result.rank:
            yield op.error(f"transposition index out of range: {origin}")
        if origin in permutation[:position]:
            yield op.error(f"duplicate position index: {origin}")
        if source.shape[origin] != result.shape[position]:
            yield op.error(f"dimension size mismatch at: {origin}")


@invariant("vector.type_cast")
def views_the_same_scalars(op: Op) -> Problems:
    source, result = op.type_as("memref", MemRefType), op.type_as("result", MemRefType)
    if not _is_contiguous(source):
        yield op.error("expects operand to be a memref with identity layout")
    if result.layout not in (None, StridedLayoutAttr((1,))):
        yield op.error("expects result to be a memref with identity layout")
    if source.space != result.space:
        yield op.error("expects result in same memory space")
    if element_of(source.element_type) != element_of(result.element_type):
        yield op.error(f"expects result and operand with same underlying scalar type: '{result}'")
    if _shape_in_scalars(source) != _shape_in_scalars(result):
        yield op.error(f"expects concatenated result and operand shapes to be equal: '{result}'")


def _is_contiguous(type: MemRefType) -> bool:
    layout = strides_of(type)
    if layout and 0 in type.shape:
        raise Undecided  # The compiler simplifies the map first.
    return layout is StridedLayoutAttr(contiguous_strides(type.shape))


def _shape_in_scalars(type: MemRefType) -> tuple[int, ...]:
    return type.shape + (type.element_type.shape if isinstance(type.element_type, VectorType) else ())
