"""Tensors that are spread over a grid of devices, and the collective ops between those devices."""

from __future__ import annotations

from collections.abc import Sequence

from ..api import (
    DYNAMIC,
    I16,
    I64,
    DenseArrayAttr,
    DialectAttr,
    Op,
    OpParser,
    Parser,
    Problems,
    RankedType,
    SymbolRefAttr,
    Undecided,
    directive,
    expect,
    integers_of,
    invariant,
    joined,
    parameter_syntax,
    summaries,
)
from .shared.shapes import element_count

summaries(
    "shard",
    {
        "all_gather": "Joins the tensors of a group of devices along an axis, and gives each device the whole.",
        "all_reduce": "Combines the tensors of a group of devices, and gives each device the outcome.",
        "all_slice": "Gives each device of a group its own slice of a tensor that they all hold.",
        "all_to_all": "Splits each device's tensor along one axis, swaps the pieces, and joins them along another.",
        "broadcast": "Sends the root device's tensor to the rest of its group.",
        "gather": "Joins the tensors of a group of devices along an axis, on the root device.",
        "grid": "Defines a grid of devices.",
        "grid_shape": "Gives the extents of a grid.",
        "neighbors_linear_indices": "Gives the linear indices of the devices before and after a device.",
        "process_linear_index": "Gives this device's position in the grid as one number.",
        "process_multi_index": "Gives this device's coordinates in the grid.",
        "recv": "Receives a tensor from a device of the group.",
        "reduce": "Combines the tensors of a group of devices, on the root device.",
        "reduce_scatter": "Combines the tensors of a group of devices, and gives each device a slice.",
        "scatter": "Gives each device of a group a slice of the root device's tensor.",
        "send": "Sends a tensor to a device of the group.",
        "shard": "Says how a tensor is spread over the devices.",
        "shard_shape": "Gives the shape of one device's part of a tensor.",
        "sharding": "Describes which axes of a grid split each dimension of a tensor.",
        "shift": "Passes each device's tensor some steps along an axis of the grid.",
        "update_halo": "Refreshes the borders of a shard from its neighbours.",
    },
)

_COLLECTIVES = [
    f"shard.{name}"
    for name in (
        *("all_gather", "all_reduce", "all_slice", "all_to_all", "broadcast", "gather"),
        *("recv", "reduce", "reduce_scatter", "scatter", "send", "shift"),
    )
]

# Syntax


@directive("shard", "DimensionList")
def dimension_list(op: OpParser, name: str) -> None:
    """`2x?x4`, or `[]`."""
    if op.accept("["):
        op.expect("]")
        extents = []
    elif not (extents := op.dimensions(trailing_x=False)):
        op.fail('Failed parsing dimension list. Did you mean an empty list? It must be denoted by "[]".')
    op.attributes[name] = DenseArrayAttr(I64, tuple(extents))


@parameter_syntax(("#shard.axisarray", "axes"), show=lambda lists: joined(list(each.elements) for each in lists))
def axis_lists(p: Parser) -> tuple[DenseArrayAttr, ...]:
    def axes() -> DenseArrayAttr:
        if p.token.startswith("#"):
            return p.attribute_of(DenseArrayAttr)
        return DenseArrayAttr(I16, tuple(p.delimited("[", lambda: p.integer(16))))

    return tuple(p.separated(axes))


# Grids


@invariant("shard.grid")
def has_a_shape(op: Op) -> Problems:
    if not op.integers("shape"):
        yield op.error("rank of grid is expected to be a positive integer")
    if any(extent < 0 and extent != DYNAMIC for extent in op.integers("shape")):
        yield op.error("dimension size of a grid is expected to be non-negative or dynamic")


def _grid_shape(op: Op) -> tuple[int, ...]:
    grid = op.lookup_as(op.attribute("grid", SymbolRefAttr), "shard.grid")
    return expect(grid, Op).integers("shape")


def _extents(op: Op, axes: Sequence[int]) -> list[int]:
    shape = _grid_shape(op)
    if not all(0 <= axis < len(shape) for axis in axes):
        raise Undecided
    return [shape[axis] for axis in axes]


def _device_count(op: Op, axes: Sequence[int]) -> int:
    return element_count(_extents(op, axes))


@invariant(
    *_COLLECTIVES,
    "shard.grid_shape",
    "shard.neighbors_linear_indices",
    "shard.process_linear_index",
    "shard.process_multi_index",
    "shard.sharding",
    "shard.update_halo",
    late=True,
)
def names_axes_of_a_grid(op: Op) -> Problems:
    symbol = op.attribute("grid", SymbolRefAttr)
    if op.lookup_as(symbol, "shard.grid") is None:
        yield op.symbol_error(f'Undefined required grid symbol "{symbol.root}".', symbol)
    name = next((name for name in ("grid_axes", "axes") if name in op.definition.attributes), None)
    axes, rank = op.integers(name) if name else (), len(_grid_shape(op))
    if len(set(axes)) != len(axes):
        yield op.plain_error("Grid axes contains duplicate elements.")
    for axis in axes:
        if not 0 <= axis < rank:
            message = f'The referenced grid "{symbol.root}" is of rank {rank}.'
            yield op.plain_error(f"0-based grid axis index {axis} is out of bounds. {message}")


@invariant("shard.grid_shape", "shard.process_multi_index", late=True)
def has_a_result_for_each_axis(op: Op) -> Problems:
    wanted = len(op.integers("axes") or _grid_shape(op))
    if len(op.result_types) != wanted:
        yield op.plain_error(f"Unexpected number of results {len(op.result_types)}. Expected {wanted}.")


# Shardings


def _split_axes(op: Op) -> list[tuple[int, ...]]:
    return [integers_of(axes) for axes in op.attribute("split_axes", DialectAttr)["axes"]]


@invariant("shard.sharding")
def splits_by_each_axis_once(op: Op) -> Problems:
    lists, halos = _split_axes(op), op.integers("static_halo_sizes")
    axes = [axis for each in lists for axis in each]
    for position, axis in enumerate(axes):
        if axis < 0:
            yield op.plain_error("grid axis is expected to be non-negative")
        if axis in axes[:position]:
            yield op.plain_error("grid axis duplicated")
    if halos and op.integers("static_sharded_dims_offsets"):
        yield op.error("halo sizes and shard offsets are mutually exclusive")
    if halos and len(halos) != 2 * sum(map(bool, lists)):
        yield op.plain_error("halo sizes must be specified for all split axes.")


@invariant("shard.sharding", late=True)
def offsets_bound_each_shard(op: Op) -> Problems:
    offsets = op.integers("static_sharded_dims_offsets")
    if not offsets:
        return
    if DYNAMIC in _grid_shape(op):
        yield op.plain_error("sharded dims offsets are not allowed for device grids with dynamic shape.")
    for axes in filter(None, _split_axes(op)):
        # The compiler counts the shards of several axes by their sum.
        count, highest = sum(_extents(op, axes)) + 1, 0
        for offset in offsets[:count]:
            if offset != DYNAMIC and offset < highest:
                yield op.plain_error("sharded dims offsets must be non-decreasing.")
            highest = max(highest, offset)
        if len(offsets) < count:
            yield op.plain_error("sharded dims offsets has wrong size.")
        offsets = offsets[count:]


# Collective ops


@invariant(*(f"shard.{name}" for name in ("broadcast", "gather", "recv", "reduce", "scatter", "send")), late=True)
def names_a_device_of_the_group(op: Op) -> Problems:
    name = {"shard.recv": "source", "shard.send": "destination"}.get(op.name, "root")
    if not op.has(name):
        return
    device, extents = op.integers(name), _extents(op, op.integers("grid_axes"))
    if len(device) != len(extents):
        message = f"has unexpected multi-index size {len(device)}. Expected {len(extents)}."
        yield op.plain_error(f'In-group device "{name}" {message}')
    for position, (coordinate, extent) in enumerate(zip(device, extents)):
        if DYNAMIC not in (coordinate, extent) and coordinate >= extent:
            message = f"Got {coordinate}, but expected value in the range [0, {extent - 1}]."
            yield op.plain_error(f'Out of bounds coordinate {position} for in-group device "{name}". {message}')


def _shapes(op: Op) -> tuple[tuple[int, ...], tuple[int, ...]]:
    input, result = op.type_as("input", RankedType), op.type_as("result", RankedType)
    if input.rank != result.rank:
        raise Undecided
    return input.shape, result.shape


def _verify_extent(op: Op, axis: int, wanted: int, found: int) -> Problems:
    if found not in (DYNAMIC, wanted):
        expected = "dynamic" if wanted == DYNAMIC else wanted
        yield op.plain_error(f"Dimension size mismatch for result axis {axis}. Expected {expected}, but got {found}.")


def _verify_other_extents(op: Op, *axes: int) -> Problems:
    for axis, (wanted, found) in enumerate(zip(*_shapes(op))):
        if axis not in axes:
            yield from _verify_extent(op, axis, wanted, found)


def _extents_at(op: Op, axis: int) -> tuple[int, int]:
    """The input's and the result's."""
    input, result = _shapes(op)
    if not 0 <= axis < len(input):
        raise Undecided
    return input[axis], result[axis]


@invariant("shard.all_gather", "shard.gather", late=True)
def grows_along_the_axis(op: Op) -> Problems:
    (input, result), gathered = _shapes(op), op.integer("gather_axis")
    if not 0 <= gathered < len(result):
        yield op.plain_error(f"Gather axis {gathered} is out of bounds [0, {len(result)}).")
    count = _device_count(op, op.integers("grid_axes"))
    for axis, (extent, found) in enumerate(zip(input, result)):
        yield from _verify_extent(op, axis, element_count([extent, count]) if axis == gathered else extent, found)


@invariant("shard.all_slice", "shard.reduce_scatter", "shard.scatter", late=True)
def shrinks_along_the_axis(op: Op) -> Problems:
    axis = op.integer("slice_axis" if op.is_a("shard.all_slice") else "scatter_axis")
    yield from _verify_other_extents(op, axis)
    (extent, found), count = _extents_at(op, axis), _device_count(op, op.integers("grid_axes"))
    if count == 0:
        return
    is_static = DYNAMIC not in (extent, count)
    if is_static and extent % count:
        message = f"Operand dimension size {extent} is not divisible by collective device group size {count}"
        yield op.plain_error(f"{message} for tensor axis {axis}.")
    yield from _verify_extent(op, axis, extent // count if is_static else DYNAMIC, found)


@invariant("shard.all_to_all", late=True)
def trades_one_axis_for_another(op: Op) -> Problems:
    split, concat = op.integer("split_axis"), op.integer("concat_axis")
    if split == concat:
        yield from _verify_other_extents(op)
        return
    yield from _verify_other_extents(op, split, concat)
    (extent, found), count = _extents_at(op, concat), _device_count(op, op.integers("grid_axes"))
    yield from _verify_extent(op, concat, element_count([extent, count]), found)
    extent, found = _extents_at(op, split)
    is_even = DYNAMIC not in (extent, count) and count and extent % count == 0
    yield from _verify_extent(op, split, extent // count if is_even else DYNAMIC, found)


@invariant("shard.shift", late=True)
def shifts_within_the_group(op: Op) -> Problems:
    axis = op.integer("shift_axis")
    if axis not in op.integers("grid_axes"):
        yield op.plain_error(f"Invalid shift axis {axis}. It must be one of the grouping grid axes.")
