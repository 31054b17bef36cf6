"""Ops on rectangular tiles: their descriptors, loads, stores and layouts."""

from __future__ import annotations

import math

from ...api import (
    DialectAttr,
    DialectType,
    MemRefType,
    Op,
    OpParser,
    Problems,
    Undecided,
    VectorType,
    directive,
    integers_of,
    invariant,
)
from ..shared.index_lists import dynamic_index_list
from . import layouts
from .caches import verify_cache_hints
from .descriptors import encoded, is_scattered, list_text, memory_space


@directive("xegpu", "OptionalDynamicIndexList")
def optional_offsets(op: OpParser, values: str, constants: str) -> None:
    start = op.span
    if op.at("["):
        dynamic_index_list(op, values, constants)
        if not integers_of(op.attributes[constants]):
            op.fail("expected integer value", op.since(start))


def _length(op: Op, name: str, default: int = 0) -> int:
    """That of a list which mixes constants and values."""
    return len(op.integers(f"const_{name}")) if op.has(f"const_{name}") else default


def _verify_not_scattered(op: Op) -> Problems:
    if is_scattered(op.type_as("TensorDesc", DialectType)):
        yield op.error("Expects a non-scattered TensorDesc.")


def verify_memory_space(op: Op) -> Problems:
    source, descriptor = memory_space(op.type("source")), memory_space(op.type("TensorDesc"))
    if source != descriptor:
        yield op.error(f"Memory space mismatch. Source: {source}, TensorDesc: {descriptor}")


@invariant("xegpu.create_nd_tdesc")
def describes_a_part_of_its_source(op: Op) -> Problems:
    yield from verify_memory_space(op)
    source, descriptor = op.type("source"), op.type_as("TensorDesc", DialectType)
    source_rank = source.rank if isinstance(source, MemRefType) else 0
    rank, stride_count = _length(op, "shape", source_rank), _length(op, "strides", source_rank)
    if not isinstance(source, MemRefType) and not (rank and stride_count):
        yield op.error("expecting strides and shape to be present for integer source.")
    if stride_count != rank or _length(op, "offsets") not in (0, rank):
        message = "Expecting the rank of shape, strides, offsets, and source (if source is a memref)"
        yield op.error(f"{message} should match with each other.")
    if len(descriptor["shape"]) > rank:
        message = "Expecting the TensorDesc rank is not greater than the ranks of shape, strides, offsets"
        yield op.error(f"{message} or the memref source.")
    if isinstance(source, MemRefType) and source.element_type != descriptor["elementType"]:
        yield op.error("TensorDesc should have the same element type with the source if it is a memref.")
    yield from _verify_not_scattered(op)


@invariant("xegpu.update_nd_offset")
def moves_in_each_dimension(op: Op) -> Problems:
    yield from _verify_not_scattered(op)
    if _length(op, "offsets") != len(op.type_as("TensorDesc", DialectType)["shape"]):
        yield op.error("Invalid number of offsets.")


def _verify_offsets(op: Op) -> Problems:
    if _length(op, "offsets") not in (0, len(op.type_as("TensorDesc", DialectType)["shape"])):
        yield op.error("Mismatched ranks between offsets and tensor descriptor")


@invariant("xegpu.prefetch_nd")
def prefetches_a_tile(op: Op) -> Problems:
    yield from _verify_not_scattered(op)
    yield from verify_cache_hints(op)
    yield from _verify_offsets(op)


@invariant("xegpu.load_nd", "xegpu.store_nd")
def moves_a_tile_or_one_lanes_share(op: Op) -> Problems:
    yield from _verify_not_scattered(op)
    descriptor, value = op.type_as("TensorDesc", DialectType), op.type_as("value", VectorType)
    is_load = op.is_a("xegpu.load_nd")
    if len(descriptor["shape"]) > 2:
        yield op.error("Expects a 1D or 2D TensorDesc.")
    yield from verify_cache_hints(op)
    tile_count = encoded(descriptor, "array_length")
    if op.release >= 21 and tile_count > 1 and not is_load:
        yield op.error("array length is not supported by store_nd.")
    if any(extent < 0 for extent in descriptor["shape"]):
        raise Undecided
    subject = f"{'Result' if is_load else 'Value'} shape {list_text(value.shape)}"
    size = math.prod(descriptor["shape"]) * tile_count
    if value.rank == 1 and value.num_elements < size:
        if descriptor["layout"]:
            yield op.error("TensorDesc doesn't need LayoutAttr for SIMT code")
        if size % value.num_elements:
            yield op.error(f"{subject} is not a valid distribution for tensor descriptor '{descriptor}'")
        return
    if value.shape != (_loaded_shape(op, descriptor, value) if is_load else descriptor["shape"]):
        yield op.error(f"{subject} is not consistent with tensor descriptor '{descriptor}'")
    yield from _verify_offsets(op)


def _loaded_shape(op: Op, descriptor: DialectType, value: VectorType) -> tuple[int, ...]:
    """The compiler ignores, with a warning, a transposition or a packing that does not fit the tile's rank."""
    shape: tuple[int, ...] = descriptor["shape"]
    if op.has("transpose") and all(0 <= axis < len(shape) for axis in op.integers("transpose")):
        if len(op.integers("transpose")) != len(shape):
            raise Undecided
        shape = tuple(shape[axis] for axis in op.integers("transpose"))
    if op.has("packed") and len(shape) == 2 and value.shape:
        shape = (shape[0] // value.shape[-1], shape[1], value.shape[-1])
    tile_count = encoded(descriptor, "array_length")
    return (tile_count, *shape) if tile_count > 1 else shape


@invariant("xegpu.convert_layout")
def both_layouts_fit_the_value(op: Op) -> Problems:
    both = {name: op.attribute(f"{name}_layout", DialectAttr) for name in ("input", "target")}
    if len(set(map(layouts.is_for_workgroup, both.values()))) > 1:
        yield op.error("expected input layout and target layout be WgLayout or SgLayout at the same time.")
    for name, layout in both.items():
        if not layouts.distributes_evenly(layout, op.type_as("source", VectorType).shape):
            yield op.error(f"invalid {name} layout, data cannot be evenly distributed.")
