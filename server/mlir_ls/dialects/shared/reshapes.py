"""Rules on a change of shape, which memrefs and tensors share."""

from __future__ import annotations

from ...api import DYNAMIC, ArrayAttr, Op, Problems, RankedType, integers_of


def reassociation(op: Op) -> list[tuple[int, ...]]:
    return [integers_of(group) for group in op.attribute("reassociation", ArrayAttr).elements]


def verify_output_shape(op: Op, result: RankedType, noun: str) -> Problems:
    """`noun` is the dialect's word for the entries of `output_shape`."""
    constants, value_count = op.integers("static_output_shape"), len(op.types("output_shape"))
    if len(constants) != result.rank:
        message = f"expected number of static shape {noun} to be equal to the output rank ({result.rank})"
        yield op.error(f"{message} but found {len(constants)} inputs instead")
    if constants.count(DYNAMIC) != value_count:
        message = "mismatch in dynamic dims in output_shape and static_output_shape: static_output_shape has"
        yield op.error(f"{message} {constants.count(DYNAMIC)} dynamic dims while output_shape has {value_count} values")


def verify_reshape_rank(op: Op, noun: str) -> Problems:
    """The `shape` operand has an entry for each dimension of the result."""
    result, length = op.result_types[0], op.type_as("shape", RankedType).shape[0]
    if isinstance(result, RankedType) and length == DYNAMIC:
        yield op.error(f"cannot use shape operand with dynamic length to reshape to statically-ranked {noun} type")
    if isinstance(result, RankedType) and length != result.rank:
        yield op.error(f"length of shape operand differs from the result's {noun} rank")
