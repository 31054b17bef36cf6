"""Ops on whole sparse tensors."""

from __future__ import annotations

from itertools import pairwise

from ...api import DYNAMIC, DialectAttr, Op, Problems, RankedTensorType, Type, element_of, expect, invariant, since
from .encoding import encoding_of, is_slice, levels_of, sparse_encoding
from .levels import level_sizes


@invariant("sparse_tensor.convert")
def keeps_the_shape(op: Op) -> Problems:
    source, result = op.type_as("source", RankedTensorType), op.type_as("dest", RankedTensorType)
    if source.rank != result.rank:
        yield op.plain_error("unexpected conversion mismatch in rank")
    if (encoding := sparse_encoding(result)) and is_slice(encoding):
        yield op.plain_error("cannot convert to a sparse tensor slice")
    for position, (before, after) in enumerate(zip(source.shape, result.shape)):
        if after not in (before, DYNAMIC):
            yield op.plain_error(f"unexpected conversion mismatch in dimension {position}")


def _widths(tensor: Type) -> tuple[int, int]:
    return encoding_of(tensor)["posWidth"], encoding_of(tensor)["crdWidth"]


def _level_sizes(tensor: Type) -> tuple[int, ...]:
    return level_sizes(encoding_of(tensor)["dimToLvl"], expect(tensor, RankedTensorType).shape)


@invariant("sparse_tensor.reinterpret_map")
def keeps_the_storage(op: Op) -> Problems:
    for noun, aspect in (
        ("Level rank", lambda tensor: len(levels_of(tensor))),
        ("Level type", levels_of),
        ("Crd/Pos width", _widths),
        ("Element type", element_of),
        ("Level size", _level_sizes),
    ):
        if aspect(op.type("source")) != aspect(op.type("dest")):
            yield op.plain_error(f"{noun} mismatch between source/dest tensors")


def _is_coo(tensor: Type) -> bool:
    first, *rest = levels = levels_of(tensor)
    is_unique = "nonunique" not in levels[-1].properties
    return is_unique and first.has_positions and all(level.format == "singleton" for level in rest)


@invariant("sparse_tensor.reorder_coo")
@since(20)
def changes_only_the_order(op: Op) -> Problems:
    source, result = op.type("input_coo"), op.type("result_coo")
    if not _is_coo(source) or not _is_coo(result):
        yield op.plain_error("Expected COO sparse tensors only")
    if encoding_of(source)["dimToLvl"] != encoding_of(result)["dimToLvl"]:
        yield op.plain_error("Unmatched dim2lvl map between input and result COO")
    if _widths(source) != _widths(result) or element_of(source) != element_of(result):
        yield op.plain_error("Unmatched storage format between input and result COO")


@invariant("sparse_tensor.concatenate")
def inputs_add_up_to_the_result(op: Op) -> Problems:
    result, along = op.type_as("result", RankedTensorType), op.integer("dimension") % 2**64
    inputs = [expect(type, RankedTensorType) for type in op.types("inputs")]
    if len(inputs) < 2:
        yield op.plain_error("Need at least two tensors to concatenate.")
    if along >= result.rank:
        yield op.plain_error(f"Concat-dimension is out of bounds for dimension-rank ({along} >= {result.rank})")
    for number, input in enumerate(inputs):
        if not input.is_static:
            yield op.plain_error(f"Input tensor ${number} has dynamic shape")
        if input.rank != result.rank:
            message = f"Input tensor ${number} has a different rank (rank={input.rank})"
            yield op.plain_error(f"{message} from the output tensor (rank={result.rank}).")
    for position, whole in enumerate(result.shape):
        parts = [input.shape[position] for input in inputs]
        if position == along and whole not in (DYNAMIC, sum(parts)):
            message = "The concatenation dimension of the output tensor should be the sum of all the concatenation"
            yield op.plain_error(f"{message} dimensions of the input tensors.")
        if position != along and any(one not in (DYNAMIC, other) for one, other in pairwise((whole, *parts))):
            yield op.plain_error("All dimensions (expect for the concatenating one) should be equal.")


@invariant("sparse_tensor.crd_translate")
def has_a_coordinate_for_each_dimension_and_level(op: Op) -> Problems:
    encoding = op.attribute("encoder", DialectAttr)
    ranks = [encoding["dimToLvl"].dims, len(encoding["lvlTypes"])]
    wanted = ranks if op.enum("direction") == "dim_to_lvl" else ranks[::-1]
    if [len(op.operand_types), len(op.result_types)] != wanted:
        yield op.plain_error("Coordinate rank mismatch with encoding")


@invariant("sparse_tensor.lvl")
@since(20)
def names_a_level_of_the_tensor(op: Op) -> Problems:
    level = op.value("index").constant_integer
    if level is not None and not 0 <= level < len(levels_of(op.type("source"))):
        yield op.plain_error("Level index exceeds the rank of the input sparse tensor", op.value("index"))


@invariant("sparse_tensor.slice.offset", "sparse_tensor.slice.stride")
def names_a_dimension_of_the_slice(op: Op) -> Problems:
    if not 0 <= op.integer("dim") < op.type_as("slice", RankedTensorType).rank:
        yield op.plain_error("requested dimension out of bound")


@invariant("sparse_tensor.compress")
def has_a_coordinate_for_each_outer_level(op: Op) -> Problems:
    if len(op.types("lvlCoords")) != len(levels_of(op.type("tensor"))) - 1:
        yield op.error("incorrect number of coordinates")
