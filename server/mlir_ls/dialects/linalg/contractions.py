"""Matrix products, whose maps may transpose and broadcast, and contractions in general."""

from __future__ import annotations

from collections.abc import Sequence

from ...api import AffineExpr, AffineMap, Dim, Op, Problems, RankedType, Region, ShapedType, Value, invariant
from ..shared.indexing_maps import maps_in
from .bodies import Body
from .named import NAMED
from .structured import nest_of

_BATCH, _ROW, _COLUMN, _DEPTH = range(4)
_BATCH_BROADCASTS = (
    ([_DEPTH], [_BATCH, _DEPTH], [_ROW, _DEPTH]),
    ([_DEPTH], [_BATCH, _DEPTH], [_DEPTH, _COLUMN]),
)
"""The loops that a broadcast left and right operand may keep."""
_PRODUCTS_AND_SUMS = {
    ("arith.mulf", "arith.addf"),
    ("arith.muli", "arith.addi"),
    ("arith.andi", "arith.ori"),
    ("complex.mul", "complex.add"),
}


def _loops_in(results: Sequence[AffineExpr]) -> set[int]:
    return {part.position for result in results for part in result.walk() if isinstance(part, Dim)}


def _follows(map: AffineMap, loops: Sequence[int]) -> bool:
    """Whether each result depends on the loop in its place."""
    return len(map.results) == len(loops) and all(loop in _loops_in([r]) for r, loop in zip(map.results, loops))


@invariant("linalg.matmul")
def only_transposes_or_broadcasts(op: Op) -> Problems:
    for map, usual in zip(nest_of(op).maps, NAMED[op.name].maps()[:2]):
        if not set(map.results) <= set(usual.results):
            yield op.error("Unexpected dim expression in map result.")
        if len(map.results) < len(usual.results) and not _follows(map, [2]):
            yield op.error("Invalid broadcast requested, should be (d2).")


@invariant("linalg.batch_matmul", "linalg.batch_reduce_matmul")
def keeps_the_batch_first(op: Op) -> Problems:
    maps, (*usual_inputs, usual_output) = nest_of(op).maps, NAMED[op.name].maps()
    if len(maps) != 3:
        yield op.error("Indexing_map attribute must have 3 affine maps.")
    for map, usual, broadcasts in zip(maps, usual_inputs, _BATCH_BROADCASTS):
        if not set(map.results) <= set(usual.results):
            yield op.error("Unexpected result dim expression (outside the set of default result dims).")
        if len(map.results) > 3:
            yield op.error("no. of result dim expressions exceeds 3.")
        if len(map.results) < 3 and not any(_follows(map, loops) for loops in broadcasts):
            yield op.error("Invalid broadcast requested.")
        if len(map.results) == 3 and map.results[0] is not Dim(_BATCH):
            yield op.error("Invalid batch dimension expression.")
    if len(maps[2].results) != len(usual_output.results):
        yield op.error(f"expects {len(usual_output.results)} dims, but got ({len(maps[2].results)}).")
    if not _follows(maps[2], sorted(_loops_in(usual_output.results))):
        yield op.error("Invalid output map result dimension.")


@invariant("linalg.contract")
def each_loop_is_parallel_or_contracted(op: Op) -> Problems:
    maps = maps_in(op)[: min(3, len(op.operand_types))]
    for map, operand in zip(maps, op.operands):
        if not map.is_projected_permutation():
            yield op.plain_error("provided affine_map is not a projected permutation")
        if isinstance(operand.type, ShapedType) and len(map.results) != operand.type_as(RankedType).rank:
            yield op.plain_error("ranks of shaped operand and results of corresponding affine_map differ", operand)
        if not isinstance(operand.type, ShapedType) and map.results:
            yield op.plain_error("affine_map specifies shaped access while operand has non-shaped type", operand)
        if map.dims != maps[0].dims:
            yield op.plain_error("iteration spaces of provided affine_maps differ")
    if not maps:
        return
    in_output = _loops_in(maps[2].results if len(maps) == 3 else ())
    summed = [loop for loop in range(maps[0].dims) if loop not in in_output]
    for loop in summed:
        input_count = sum(Dim(loop) in map.results for map in maps[:2])
        if input_count == 0:
            yield op.plain_error(f"iteration space dim at index {loop} not used to access any operand")
        if input_count == 1:
            message = "is neither a contracting dim nor of parallel iteration type"
            yield op.plain_error(f"iteration space dim at index {loop} {message}")
    if not summed:
        yield op.plain_error("'indexing_maps' do not specify a contracting dimension")


@invariant("ContractionOpInterface", late=True)
def sums_products(op: Op) -> Problems:
    if len(op.types("inputs")) != 2 or len(op.types("outputs")) != 1:
        yield op.plain_error("expected op with 2 inputs and 1 output")
    if not all(map.is_projected_permutation() for map in nest_of(op).maps):
        yield op.plain_error("expected indexing maps to be projected permutations")
    if _converts_to_complex(op) if op.region().is_implied else not _adds_a_product(op.region()):
        yield op.plain_error("expected add/mul op in the body")


def _converts_to_complex(op: Op) -> bool:
    """Of all the casts in an implied body, only that one takes an op with two operands."""
    return any(step.name == "complex.create" for step in Body(op.name, op.attributes, op.operand_types).steps)


def _adds_a_product(body: Region) -> bool:
    arguments, terminator = body.arguments, body.terminator
    if len(arguments) != 3 or terminator is None or len(terminator.operands) != 1:
        return False
    sum = _before_casts(terminator.operands[0]).defining_op
    if sum is None:
        return False
    terms = [_before_casts(operand) for operand in sum.operands]
    if len(terms) != 2 or arguments[2] not in terms:
        return False
    product = (terms[1] if terms[0] == arguments[2] else terms[0]).defining_op
    if product is None or (product.name, sum.name) not in _PRODUCTS_AND_SUMS:
        return False
    return set(map(_before_casts, product.operands)) == set(arguments[:2])


def _before_casts(value: Value) -> Value:
    """Any op with one operand and no effects counts as a cast."""
    seen = set()
    while value not in seen and (op := value.defining_op) and len(op.operands) == 1:
        if not op.has_trait("MemoryEffectOpInterface"):
            break
        seen.add(value)
        value = op.operands[0]
    return value
