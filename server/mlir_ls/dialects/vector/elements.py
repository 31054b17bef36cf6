"""Ops that pick, place and reorder a vector's elements."""

from __future__ import annotations

from collections.abc import Sequence

from ...api import (
    DYNAMIC,
    Op,
    OpParser,
    Problems,
    Type,
    Undecided,
    VectorType,
    expect,
    inference,
    integers_of,
    invariant,
)
from ..shared.shapes import verify_inferred
from .extents import POISON, extents_of, row_length, vector_or_scalar

_MOST_ELEMENTS = 100_000


@invariant("vector.extract")
def extracts_from_within(op: Op) -> Problems:
    source, result, position = op.type_as("source", VectorType), op.type("result"), op.integers("static_position")
    if isinstance(result, VectorType) and result.rank == 0:
        yield op.plain_error("expected a scalar instead of a 0-d vector as the result type")
    if position.count(DYNAMIC) != len(op.types("dynamic_position")):
        message = "mismatch between dynamic and static positions (kDynamic marker but no corresponding dynamic"
        yield op.error(f"{message} position) -- this can only happen due to an incorrect fold/rewrite")
    if len(position) > source.rank:
        yield op.error("expected position attribute of rank no greater than vector rank")
    yield from _verify_position(op, source, "vector dimension or poison (-1)")
    inferred = vector_or_scalar(source.element_type, extents_of(source)[len(position) :])
    if _unwrapped(inferred) != _unwrapped(result) or isinstance(inferred, VectorType) == isinstance(result, VectorType):
        yield from verify_inferred(op, [inferred])


def _unwrapped(type: Type) -> Type:
    """A vector of one element and its scalar may stand for each other."""
    return type.element_type if isinstance(type, VectorType) and type.shape == (1,) else type


@invariant("vector.insert")
def inserts_within(op: Op) -> Problems:
    value, target = op.type("valueToStore"), op.type_as("dest", VectorType)
    depth = len(op.integers("static_position"))
    if op.release >= 21 and isinstance(value, VectorType) and value.rank == 0:
        yield op.plain_error("expected a scalar instead of a 0-d vector as the source operand")
    if depth > target.rank:
        yield op.error("expected position attribute of rank no greater than dest vector rank")
    if isinstance(value, VectorType) and depth + value.rank != target.rank:
        yield op.error("expected position attribute rank + source rank to match dest vector rank")
    if not isinstance(value, VectorType) and depth != target.rank:
        yield op.error("expected position attribute rank to match the dest vector rank")
    yield from _verify_position(op, target, "dest vector dimension")


def _verify_position(op: Op, type: VectorType, bound: str) -> Problems:
    for number, (index, size) in enumerate(zip(op.integers("static_position"), type.shape), 1):
        if index != DYNAMIC and not POISON <= index < size:
            message = f"expected position attribute #{number} to be a non-negative integer smaller than the"
            yield op.error(f"{message} corresponding {bound}")


def _scalars_of(op: OpParser, name: str) -> list[Type]:
    type = expect(op.types_of(name)[0], VectorType)
    if type.num_elements > _MOST_ELEMENTS:
        raise Undecided
    return [type.element_type] * type.num_elements


@inference("vector.from_elements")
def takes_each_scalar(op: OpParser) -> None:
    op.set_types("elements", _scalars_of(op, "dest"))


@inference("vector.to_elements")
def gives_each_scalar(op: OpParser) -> None:
    op.set_types("elements", _scalars_of(op, "source"))


def _shuffled(source: VectorType, mask: Sequence[int]) -> VectorType:
    return VectorType(source.element_type, (max(len(mask), 1), *source.shape[1:]))


@inference("vector.shuffle")
def has_a_row_for_each_index(op: OpParser) -> None:
    op.set_types("vector", _shuffled(expect(op.types_of("v1")[0], VectorType), integers_of(op.attributes["mask"])))


@invariant("vector.shuffle")
def picks_rows_that_exist(op: Op) -> Problems:
    first, second, result = (op.type_as(name, VectorType) for name in ("v1", "v2", "vector"))
    mask = op.integers("mask")
    if first.rank != second.rank or result.rank != max(first.rank, 1):
        yield op.error("rank mismatch")
    if not first.shape[1:] == second.shape[1:] == result.shape[1:]:
        yield op.error("dimension mismatch")
    if not mask:
        yield op.error("invalid mask length")
    if len(mask) != result.shape[0]:
        yield op.error("mask length mismatch")
    row_count = first.shape[0] + second.shape[0] if first.rank else 2
    for number, index in enumerate(mask, 1):
        if not POISON <= index < row_count:
            yield op.error(f"mask index #{number} out of range")
    yield from verify_inferred(op, [_shuffled(first, mask)])


def _with_row_length(type: VectorType, length: int) -> VectorType:
    return type.with_shape((*type.shape[:-1], length))


@invariant("vector.interleave")
def doubles_each_row(op: Op) -> Problems:
    source = op.type_as("lhs", VectorType)
    if op.type("result") != _with_row_length(source, row_length(source) * 2):
        yield op.error("failed to verify that type of 'result' is double the width of the inputs")


@invariant("vector.deinterleave")
def halves_each_row(op: Op) -> Problems:
    source, subject = op.type_as("source", VectorType), "failed to verify that the trailing dimension of the"
    if row_length(source) % 2:
        yield op.error(f"{subject} source vector has an even number of elements")
    if op.type("res1") != _with_row_length(source, row_length(source) // 2):
        yield op.error(f"{subject} results is half the width of source trailing dimension")
