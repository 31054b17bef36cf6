"""Ops on a contiguous part of a vector."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from operator import add

from ...api import Op, Problems, VectorType, expect, invariant
from .extents import extents_of


@invariant("vector.extract_strided_slice")
def extracts_a_slice_within(op: Op) -> Problems:
    source = op.type_as("source", VectorType)
    offsets, sizes, strides = map(op.integers, ("offsets", "sizes", "strides"))
    if not len(offsets) == len(sizes) == len(strides):
        yield op.error("expected offsets, sizes and strides attributes of same size")
    if len(offsets) > source.rank:
        yield op.error("expected offsets attribute of rank no greater than vector rank")
    yield from _verify_confined(op, "offsets", offsets, source.shape, first=0)
    yield from _verify_confined(op, "sizes", sizes, source.shape, first=1)
    yield from _verify_unit_strides(op)
    yield from _verify_confined(op, "sum(offsets, sizes)", map(add, offsets, sizes), source.shape, first=1)
    wanted = source.with_shape(sizes + source.shape[len(sizes) :])
    if op.result_types[0] != wanted:
        yield op.error(f"expected result type to be '{wanted}'")
    for position, (size, whole) in enumerate(zip(sizes, extents_of(source))):
        if whole.is_scalable:
            yield from _verify_whole(op, position, size, whole.size)


@invariant("vector.insert_strided_slice")
def inserts_a_slice_within(op: Op) -> Problems:
    part, target = op.type_as("valueToStore", VectorType), op.type_as("dest", VectorType)
    offsets, leading = op.integers("offsets"), target.rank - part.rank
    if len(offsets) != target.rank:
        yield op.error("expected offsets of same size as destination vector rank")
    if len(op.integers("strides")) != part.rank:
        yield op.error("expected strides of same size as source vector rank")
    if leading < 0:
        yield op.error("expected source rank to be no greater than destination rank")
    yield from _verify_confined(op, "offsets", offsets, target.shape, first=0)
    yield from _verify_unit_strides(op)
    ends = map(add, offsets, (1,) * leading + part.shape)
    yield from _verify_confined(op, "sum(offsets, source vector shape)", ends, target.shape, first=1)
    for position, (extent, whole) in enumerate(zip(extents_of(part), extents_of(target)[leading:])):
        if extent.is_scalable != whole.is_scalable:
            yield op.error(f"mismatching scalable flags (at source vector idx={position})")
        if whole.is_scalable:
            yield from _verify_whole(op, position, extent.size, whole.size)


def _verify_confined(op: Op, subject: str, values: Iterable[int], shape: Sequence[int], first: int) -> Problems:
    """Each value is one of its dimension's positions, counted from `first`."""
    for position, (value, size) in enumerate(zip(values, shape)):
        if not first <= value < first + size:
            yield op.error(f"expected {subject} dimension {position} to be confined to [{first}, {first + size})")


def _verify_unit_strides(op: Op) -> Problems:
    if any(stride != 1 for stride in op.integers("strides")):
        yield op.error("expected strides to be confined to [1, 2)")


def _verify_whole(op: Op, position: int, size: int, whole: int) -> Problems:
    """A scalable dimension cannot be cut."""
    if size != whole:
        message = f"expected size at idx={position} to match the corresponding base size from the input vector"
        yield op.error(f"{message} ({size} vs {whole})")


@invariant("vector.scalable.extract", "vector.scalable.insert")
def is_aligned_to_the_part(op: Op) -> Problems:
    is_extract = op.is_a("vector.scalable.extract")
    noun, part = ("result", op.result_types[0]) if is_extract else ("source", op.operand_types[0])
    if op.integer("pos") % 2**64 % expect(part, VectorType).num_elements:
        yield op.error(f"failed to verify that position is a multiple of the {noun} length.")
