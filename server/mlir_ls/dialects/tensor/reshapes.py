"""The same elements under another type."""

from __future__ import annotations

import math

from ...api import (
    DYNAMIC,
    Op,
    Problems,
    RankedTensorType,
    TensorType,
    Type,
    bit_width,
    element_of,
    invariant,
    shapes_agree,
)
from ..shared.casts import cast_rule
from ..shared.reshapes import reassociation, verify_output_shape, verify_reshape_rank


@cast_rule("tensor.cast")
def may_be_the_same_tensor(source: Type, target: Type) -> bool:
    return element_of(source) == element_of(target) and shapes_agree(source, target)


@cast_rule("tensor.bitcast")
def keeps_the_width(source: Type, target: Type) -> bool:
    return bit_width(element_of(source)) == bit_width(element_of(target)) and shapes_agree(source, target)


@invariant("tensor.reshape")
def keeps_the_elements(op: Op) -> Problems:
    source, result = op.type_as("source", TensorType), op.type_as("result", TensorType)
    if source.element_type != result.element_type:
        yield op.error("element types of source and destination tensor types should be the same")
    counts = {type.num_elements if isinstance(type, RankedTensorType) else DYNAMIC for type in (source, result)}
    if len(counts - {DYNAMIC}) > 1:
        yield op.error("source and destination tensor should have the same number of elements")
    yield from verify_reshape_rank(op, "tensor")


@invariant("tensor.expand_shape")
def result_is_the_source_split(op: Op) -> Problems:
    result = op.type_as("result", RankedTensorType)
    yield from verify_output_shape(op, result, "dims")
    yield from _verify_groups(op, op.type_as("src", RankedTensorType), result)


@invariant("tensor.collapse_shape")
def result_is_the_source_merged(op: Op) -> Problems:
    if not all(reassociation(op)):
        yield op.error("reassociation indices must not be empty")
    yield from _verify_groups(op, op.type_as("result", RankedTensorType), op.type_as("src", RankedTensorType))


def _verify_groups(op: Op, collapsed: RankedTensorType, expanded: RankedTensorType) -> Problems:
    # The compiler keeps only the low 32 bits of each index.
    groups = [[dimension % 2**32 for dimension in group] for group in reassociation(op)]
    if expanded.rank < collapsed.rank:
        message = f"expected the expanded type, '{expanded}' to have a higher (or same) rank"
        yield op.error(f"{message} than the collapsed type, '{collapsed}'.")
    if len(groups) != collapsed.rank:
        message = f"expected collapsed rank ({collapsed.rank}) to equal the number of reassociation maps"
        yield op.error(f"{message} ({len(groups)}).")
    rank = 1 + max((dimension for group in groups for dimension in group), default=0)
    if groups and rank != expanded.rank:
        message = f"expected reassociation map #0 to have size equal to the expanded rank ({expanded.rank})"
        yield op.error(f"{message}, but it is  {rank % 2**32}.")
    count = 0
    for position, group in enumerate(groups):
        if group != list(range(count, count + len(group))):
            yield op.error(f"expected reassociation map #{position} to be valid and contiguous.")
        count += len(group)
    for position, (extent, group) in enumerate(zip(collapsed.shape, groups)):
        parts, start = [expanded.shape[dimension] for dimension in group], f"expected dimension {position} of"
        if DYNAMIC in parts and extent != DYNAMIC:
            reason = "one or more of the corresponding dimensions in the expanded type is dynamic"
            yield op.error(f"{start} collapsed type to be dynamic since {reason}")
        if DYNAMIC not in parts and extent != math.prod(parts):
            yield op.error(f"{start} collapsed type to be static value of {math.prod(parts)}")
    if collapsed.element_type != expanded.element_type:
        wanted = RankedTensorType(expanded.element_type, collapsed.shape)
        yield op.error(f"expected collapsed type to be '{wanted}', but got '{collapsed}'")
