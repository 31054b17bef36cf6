"""Ops that make masks, and the op that applies one."""

from __future__ import annotations

from ...api import I1, Op, OpParser, Problems, Undecided, VectorType, define_op, expect, invariant, syntax
from .contractions import contraction_mask
from .extents import extents_of
from .transfers import transfer_mask

_MASKED_PARTS = {
    "vector.gather": "indices",
    "vector.multi_reduction": "source",
    "vector.outerproduct": "result0",
    "vector.reduction": "vector",
}
"""The operand or result whose shape an op's mask has."""


@invariant("vector.constant_mask")
def has_a_size_within_each_dimension(op: Op) -> Problems:
    result, sizes = expect(op.result_types[0], VectorType), op.integers("mask_dim_sizes")
    if result.rank == 0:
        if len(sizes) != 1:
            yield op.plain_error("array attr must have length 1 for 0-D vectors")
        if sizes[0] not in (0, 1):
            yield op.plain_error("mask dim size must be either 0 or 1 for 0-D vectors")
        return
    if len(sizes) != result.rank:
        yield op.error("must specify array attr of size equal vector result rank")
    for size, extent in zip(sizes, extents_of(result)):
        if not 0 <= size <= extent.size:
            yield op.error("array attr of size out of bounds of vector result dimension size")
        if extent.is_scalable and size not in (0, extent.size):
            yield op.error("only supports 'none set' or 'all set' scalable dimensions")
    if any(sizes) and not all(sizes):
        yield op.error("expected all mask dim sizes to be zeros, as a result of conjunction with zero mask dim")


@invariant("vector.create_mask")
def has_a_bound_for_each_dimension(op: Op) -> Problems:
    rank, count = expect(op.result_types[0], VectorType).rank, len(op.operand_types)
    if rank == 0 and count != 1:
        yield op.error("must specify exactly one operand for 0-D create_mask")
    if rank and count != rank:
        yield op.error("must specify an operand for each result vector dimension")


define_op("vector.mask", more_traits=["YieldsLastResults"])


@syntax("vector.mask", usage="%mask (, %passthru)? {op} : mask type (-> types)?")
def parse_mask(op: OpParser) -> None:
    op.operand("mask")
    has_passthru = op.accept(",")
    if has_passthru:
        op.operand("passthru")
    op.region()
    op.optional_attributes()
    op.set_types("mask", op.colon_type())
    results = op.optional_arrow_types()
    op.results(results)
    if has_passthru and not results:
        op.fail("expects a result if passthru operand is provided", op.name_span)
    if has_passthru:
        op.set_types("passthru", results[0])


@invariant("vector.mask")
def yields_the_results_of_one_op(op: Op) -> Problems:
    body = op.region()
    ops, terminator = body.ops, body.terminator
    if len(ops) > 2:
        yield op.error("expects only one operation to mask")
    if terminator is None or not terminator.is_a("vector.yield"):
        yield op.error("expects a terminator within the mask region")
        return
    masked = ops[0] if len(ops) == 2 else None
    # A terminator that is left out yields whatever the masked op gives.
    yielded = masked.results if masked and body.implied_terminator else terminator.operands
    if len(yielded) != len(op.result_types):
        yield op.error("expects number of results to match mask region yielded values")
    if masked is None:
        return
    if op.release >= 20 and not masked.has_trait("MaskableOpInterface"):
        yield op.error("expects a MaskableOpInterface within the mask region")
    if len(masked.result_types) != len(op.result_types):
        yield op.error("expects number of results to match maskable operation number of results")
    if op.release >= 21 and masked.results != yielded:
        message = "expects all the results from the MaskableOpInterface"
        yield op.error(f"{message} to match all the values returned by the terminator")
    if masked.result_types != op.result_types:
        yield op.error("expects result type to match maskable operation result type")
    if sum(isinstance(type, VectorType) for type in op.result_types) > 1:
        yield op.error("multiple vector results not supported")
    yield from _verify_operands(op, masked)


def _verify_operands(op: Op, masked: Op) -> Problems:
    wanted = _mask_for(masked)
    if op.type("mask") != wanted:
        yield op.error(f"expects a '{wanted}' mask for the maskable operation", op.value("mask"))
    if passthru := op.optional_value("passthru"):
        if not masked.is_a("vector.transfer_read"):
            yield op.error("doesn't expect a passthru argument for this maskable operation", passthru)
        if len(op.result_types) != 1:
            yield op.error("expects result when passthru argument is provided", passthru)
        if passthru.type != op.result_types[0]:
            yield op.error("expects passthru type to match result type", passthru)


def _mask_for(op: Op) -> VectorType:
    if op.is_a("vector.contract"):
        return contraction_mask(op)
    if op.is_a("vector.transfer_read", "vector.transfer_write"):
        return transfer_mask(op)
    if op.name not in _MASKED_PARTS:
        raise Undecided
    return op.type_as(_MASKED_PARTS[op.name], VectorType).with_element(I1)
