"""Taking parts out of tensors, and putting them in."""

from __future__ import annotations

from ...api import Op, Problems, RankedTensorType, invariant
from ..shared.index_lists import dropped_dimensions, slice_of, verify_in_bounds, verify_slice


@invariant("tensor.extract")
def reads_one_element(op: Op) -> Problems:
    if op.type_as("tensor", RankedTensorType).rank != len(op.types("indices")):
        yield op.error("incorrect number of indices for extract_element")


@invariant("tensor.insert")
def writes_one_element(op: Op) -> Problems:
    if op.type_as("dest", RankedTensorType).rank != len(op.types("indices")):
        yield op.error("incorrect number of indices")


@invariant("tensor.parallel_insert_slice")
def is_in_a_parallel_terminator(op: Op) -> Problems:
    interface = "InParallelOpInterface" if op.release >= 22 else "ParallelCombiningOpInterface"
    if (parent := op.parent) and not parent.has_trait(interface):
        yield op.plain_error(f"expected {interface} parent, got:'{parent.name}'")


@invariant("tensor.extract_slice", "tensor.insert_slice", "tensor.parallel_insert_slice")
def part_is_the_slice(op: Op) -> Problems:
    names = ("source", "result") if op.is_a("tensor.extract_slice") else ("dest", "source")
    whole, part = (op.type_as(name, RankedTensorType) for name in names)
    yield from verify_slice(op, whole.rank)
    full = whole.with_shape(slice_of(op).sizes)
    if part.rank > full.rank:
        yield op.plain_error("expected rank to be smaller or equal to the other rank. ")
    if dropped_dimensions(full.shape, part.shape) is None:
        yield op.plain_error(f"expected type to be '{full}' or a rank-reduced version. (size mismatch) ")
    if part.element_type != whole.element_type:
        yield op.plain_error(f"expected element type to be '{whole.element_type}'")
    yield from verify_in_bounds(op, whole.shape)


@invariant("tensor.gather")
def result_is_what_is_gathered(op: Op) -> Problems:
    return _verify_coordinates(op, "gather", "source", "result")


@invariant("tensor.scatter")
def source_is_what_is_scattered(op: Op) -> Problems:
    return _verify_coordinates(op, "scatter", "dest", "source")


def _verify_coordinates(op: Op, verb: str, whole_name: str, part_name: str) -> Problems:
    whole, part, indices = (op.type_as(name, RankedTensorType) for name in (whole_name, part_name, "indices"))
    dims = op.integers(f"{verb}_dims")
    if not dims:
        yield op.error(f"{verb}_dims must be non-empty")
    if len(dims) > whole.rank:
        yield op.error(f"{verb}_dims overflow {whole_name} rank")
    if op.release >= 20 and indices.shape[-1:] != (len(dims),):
        yield op.error(f"{verb}_dims length must match the size of last dimension of indices")
    for dim in dims:
        if dim < 0:
            yield op.error(f"{verb}_dims value must be non-negative")
        if dim >= whole.rank:
            yield op.error(f"{verb}_dims value must be smaller than {whole_name} rank")
    if list(dims) != sorted(set(dims)):
        yield op.error(f"{verb}_dims values must be strictly increasing")
    if verb == "scatter" and not op.has("unique"):
        yield op.error("requires 'unique' attribute to be set")
    batch = indices.shape[:-1]
    full = whole.with_shape([*batch, *(1 if n in dims else extent for n, extent in enumerate(whole.shape))])
    reduced = whole.with_shape([*batch, *(extent for n, extent in enumerate(whole.shape) if n not in dims)])
    if part not in (full, reduced):
        message = f"{part_name} type mismatch: expected '{full}' or its rank-reduced variant '{reduced}'"
        yield op.error(f"{message} (got: '{part}')")
