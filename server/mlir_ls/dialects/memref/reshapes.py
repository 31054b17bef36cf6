"""Views of a buffer with another shape."""

from __future__ import annotations

import math
from collections.abc import Sequence

from ...api import (
    DYNAMIC,
    BaseMemRefType,
    MemRefType,
    Op,
    Problems,
    StridedLayoutAttr,
    expect,
    extents_agree,
    invariant,
    times,
)
from ..shared.memory import strides_of
from ..shared.reshapes import reassociation, verify_output_shape, verify_reshape_rank

Groups = Sequence[Sequence[int]]


@invariant("memref.reshape")
def both_are_contiguous(op: Op) -> Problems:
    source, result = op.type_as("source", BaseMemRefType), op.type_as("result", BaseMemRefType)
    if source.element_type != result.element_type:
        yield op.error("element types of source and destination memref types should be the same")
    for noun, type in (("source", source), ("result", result)):
        if isinstance(type, MemRefType) and type.layout:
            yield op.error(f"{noun} memref type should have identity affine map")
    yield from verify_reshape_rank(op, "memref")


@invariant("memref.expand_shape")
def result_is_the_source_split(op: Op) -> Problems:
    source, result, groups = op.type_as("src", MemRefType), op.type_as("result", MemRefType), reassociation(op)
    if source.rank > result.rank:
        message = f"has source rank {source.rank} and result rank {result.rank}."
        yield op.error(f"{message} This is not an expansion ({source.rank} > {result.rank}).")
    yield from _verify_groups(op, source.shape, result.shape, groups)
    layout = source.layout and _expanded_layout(source, result.shape, groups)
    wanted = source.replace(shape=result.shape, layout=layout)
    if wanted != result:
        yield op.error(f"expected expanded type to be '{wanted}' but found '{result}'")
    yield from verify_output_shape(op, result, "bounds")
    for position, (given, extent) in enumerate(zip(op.integers("static_output_shape"), result.shape)):
        if extent not in (DYNAMIC, given):
            yield op.error(f"invalid output shape provided at pos {position}")


@invariant("memref.collapse_shape")
def result_is_the_source_merged(op: Op) -> Problems:
    source, result, groups = op.type_as("src", MemRefType), op.type_as("result", MemRefType), reassociation(op)
    if source.rank < result.rank:
        message = f"has source rank {source.rank} and result rank {result.rank}."
        yield op.error(f"{message} This is not a collapse ({source.rank} < {result.rank}).")
    yield from _verify_groups(op, result.shape, source.shape, groups)
    layout = source.layout and _collapsed_layout(source, groups)
    if source.layout and layout is None:
        yield op.error("invalid source layout map or collapsing non-contiguous dims")
    wanted = source.replace(shape=result.shape, layout=layout)
    if wanted != result:
        yield op.error(f"expected collapsed type to be '{wanted}' but found '{result}'")


def _verify_groups(op: Op, collapsed: Sequence[int], expanded: Sequence[int], groups: Groups) -> Problems:
    if len(groups) != len(collapsed):
        yield op.error(f"invalid number of reassociation groups: found {len(groups)}, expected {len(collapsed)}")
    count = 0
    for position, (extent, group) in enumerate(zip(collapsed, groups)):
        for dimension in group:
            if dimension != count:
                yield op.error("reassociation indices must be contiguous")
            if dimension >= len(expanded):
                yield op.error(f"reassociation index {dimension} is out of bounds")
            count += 1
        parts = [expanded[dimension] for dimension in group]
        if (extent == DYNAMIC) != (DYNAMIC in parts):
            yield op.error(f"collapsed dim ({position}) must be dynamic if and only if reassociation group is dynamic")
        if extent not in (DYNAMIC, math.prod(parts)):
            yield op.error(f"collapsed dim size ({extent}) must equal reassociation group size ({math.prod(parts)})")
    if not collapsed and any(extent != 1 for extent in expanded):
        yield op.error("rank 0 memrefs can only be extended/collapsed with/from ones")
    if collapsed and count != len(expanded):
        yield op.error(f"expanded rank ({len(expanded)}) inconsistent with number of reassociation indices ({count})")


def _expanded_layout(source: MemRefType, shape: Sequence[int], groups: Groups) -> StridedLayoutAttr:
    layout = expect(strides_of(source), StridedLayoutAttr)
    strides = [1] * len(shape)
    for group, stride in zip(groups, layout.strides):
        for dimension in reversed(group):
            strides[dimension], stride = stride, times(stride, shape[dimension])
    return StridedLayoutAttr(tuple(strides), layout.offset)


def _collapsed_layout(source: MemRefType, groups: Groups) -> StridedLayoutAttr | None:
    """None where some group's elements are certainly not evenly spaced."""
    layout, shape = strides_of(source), source.shape
    if layout is None or not all(groups):
        return None
    strides = []
    for group in groups:
        innermost = next((dimension for dimension in reversed(group) if shape[dimension] != 1), group[0])
        is_known = shape[innermost] != DYNAMIC or innermost == group[0]
        stride = layout.strides[innermost] if is_known else DYNAMIC
        strides.append(stride)
        for dimension in reversed(group[1:]):
            stride = times(stride, shape[dimension])
            if shape[dimension - 1] != 1 and not extents_agree(stride, layout.strides[dimension - 1]):
                return None
    return StridedLayoutAttr(tuple(strides), layout.offset)
