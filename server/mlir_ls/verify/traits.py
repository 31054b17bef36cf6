"""The traits of MLIR's core, by the names that definitions give them."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from ..ir.base import UNKNOWN, Type, Undecided, joined, quoted
from ..ir.types import (
    DYNAMIC,
    FloatType,
    RankedTensorType,
    RankedType,
    TensorType,
    VectorType,
    element_of,
    extent_text,
    extents_agree,
    is_foreign,
    shapes_agree,
)
from ..ods.fit import Fit
from ..ods.model.definitions import UNKNOWN_TERMINATOR
from ..sema.views import Op, Problems

Check = Callable[[Op], Problems]


def has_parent(op: Op) -> Problems:
    parents, parent = op.definition.parents, op.parent
    # An op with no definition may be a newer or a project's own member of the list.
    if parent is None or not (parent.definition.name in parents or _may_imply(parent, parents)):
        choice = "to be one of " if len(parents) > 1 else ""
        yield op.error(f"expects parent op {choice}'{joined(parents)}'")


def _may_imply(parent: Op, wanted: list[str]) -> bool:
    """A parser that we cannot see may put an op of its own between itself and the ops that it spells."""
    definition = parent.definition
    if parent.is_generic or definition.fit is Fit.EXACT or not definition.is_hand_written:
        return False
    inner = filter(None, map(definition.dialect.context.op, wanted))
    return any(not (each.is_hand_written or each.format) for each in inner)


def single_block(op: Op) -> Problems:
    for position, region in enumerate(op.regions):
        if not region.is_implied and region.block_count > 1:
            yield op.error(f"expects region #{position} to have 0 or 1 blocks")
        needs_op = not (op.has_trait("NoTerminator") or region.is_implied or region.implied_terminator)
        if needs_op and region.block_count == 1 and region.terminator is None and not region.ops:
            yield op.error("expects a non-empty block")


def single_block_terminator(op: Op) -> Problems:
    wanted = op.definition.terminator
    for region in op.regions:
        terminator = None if region.is_implied else region.terminator
        if wanted not in (None, "", UNKNOWN_TERMINATOR) and terminator and terminator.name != wanted:
            yield op.error(
                f"expects regions to end with '{wanted}', found '{terminator.name}'", note=(terminator, "here")
            )


def symbol_table(op: Op) -> Problems:
    if len(op.regions) != 1:
        yield op.error("Operations with a 'SymbolTable' must have exactly one region")
    if op.region().block_count != 1:
        yield op.error("Operations with a 'SymbolTable' must have exactly one block")


def no_region_arguments(op: Op) -> Problems:
    for position, region in enumerate(op.regions):
        if region.arguments:
            yield op.error(f"region {f'#{position} ' * (len(op.regions) > 1)}should have no arguments")


def symbol(op: Op) -> Problems:
    if not op.has("sym_name"):
        return
    visibility = op.attributes.get("sym_visibility")
    if visibility and str(visibility) not in ('"public"', '"private"', '"nested"'):
        yield op.error(f'visibility expected to be one of ["public", "private", "nested"], but got {visibility}')
    parent = op.parent
    if parent and not parent.has_trait("SymbolTable"):
        yield op.error("symbol's parent must have the SymbolTable trait")


def _types(op: Op) -> list[Type]:
    types = op.operand_types + op.result_types
    if op.unread or any(type is UNKNOWN for type in types):
        raise Undecided
    return types


def _shapes_agree(types: Sequence[Type]) -> bool:
    if any(map(is_foreign, types)):
        raise Undecided
    ranked = [type for type in types if isinstance(type, RankedType)]
    if len({bool(type.scalable) if isinstance(type, VectorType) else False for type in ranked}) > 1:
        return False
    return all(shapes_agree(first, second) for i, first in enumerate(types) for second in types[:i])


def same_type_operands(op: Op) -> Problems:
    if any(type != op.operand_types[0] for type in op.operand_types):
        yield op.error("requires all operands to have the same type")


def same_operands_and_result_type(op: Op) -> Problems:
    types = _types(op)
    for type in types if len(set(types)) > 1 else ():
        if element_of(type) != element_of(types[-1]) or not _shapes_agree([type, types[-1]]):
            yield op.error("requires the same type for all operands and results")
        encoding = types[-1].encoding if isinstance(types[-1], RankedTensorType) else None
        if encoding and isinstance(type, RankedTensorType) and type.encoding != encoding:
            yield op.error("requires the same encoding for all operands and results")


def same_operands_and_result_shape(op: Op) -> Problems:
    if not _shapes_agree(_types(op)):
        yield op.error("requires the same shape for all operands and results")


def same_operands_shape(op: Op) -> Problems:
    if not _shapes_agree(op.operand_types):
        yield op.error("requires the same shape for all operands")


def same_operands_and_result_element_type(op: Op) -> Problems:
    elements = list(map(element_of, _types(op)))
    if any(element != elements[0] for element in elements):
        yield op.error("requires the same element type for all operands and results")


def same_operands_element_type(op: Op) -> Problems:
    elements = list(map(element_of, op.operand_types))
    if any(element != elements[0] for element in elements):
        yield op.error("requires the same element type for all operands")


def same_operands_and_result_rank(op: Op) -> Problems:
    operands, results = (
        [t.rank for t in ts if isinstance(t, RankedType)] for ts in (op.operand_types, op.result_types)
    )
    if len(set(operands)) > 1:
        yield op.error("operands don't have matching ranks")
    if len({*operands, *results}) > 1:
        yield op.error("result type has different rank than operands")


def elementwise(op: Op) -> Problems:
    if any(map(is_foreign, _types(op))):
        raise Undecided
    operands, results = (
        [type for type in types if isinstance(type, VectorType | TensorType)]
        for types in (op.operand_types, op.result_types)
    )
    if results and not operands:
        yield op.error("if a result is non-scalar, then at least one operand must be non-scalar")
    if operands and not results:
        yield op.error("if an operand is non-scalar, then there must be at least one non-scalar result")
    if operands and len(results) != len(op.result_types):
        yield op.error("if an operand is non-scalar, then all results must be non-scalar")
    if len({each.__class__ for each in operands + results}) > 1 or not _shapes_agree(operands + results):
        yield op.error("all non-scalar operands/results must have the same shape and base type")


def results_are_float_like(op: Op) -> Problems:
    for type in op.result_types:
        if not type.vague and not isinstance(element_of(type), FloatType):
            yield op.error("requires a floating point type")


def broadcast_shape(first: Sequence[int], second: Sequence[int]) -> tuple[int, ...] | None:
    """The shape that two broadcast to, as NumPy's do."""
    longer, shorter = (first, second) if len(first) >= len(second) else (second, first)
    shape = list(longer[: len(longer) - len(shorter)])
    for one, other in zip(longer[len(shape) :], shorter):
        if not extents_agree(one, other) and 1 not in (one, other):
            return None
        shape.append(other if one == 1 or (one == DYNAMIC and other != 1) else one)
    return tuple(shape)


def results_broadcastable_shape(op: Op) -> Problems:
    types = _types(op)
    if any(isinstance(type, TensorType) for type in types) and any(isinstance(type, VectorType) for type in types):
        yield op.plain_error("cannot broadcast vector with tensor")
    shapes = [type.shape for type in op.operand_types if isinstance(type, RankedType)]
    shape: tuple[int, ...] | None = shapes[0] if shapes else None
    for other in shapes[1:]:
        shape = broadcast_shape(shape or (), other)
        if shape is None:
            yield op.error("operands don't have broadcast-compatible shapes")
            return
    for type in op.result_types:
        if shape is not None and isinstance(type, RankedType):
            tail = type.shape[max(type.rank - len(shape), 0) :]
            if len(tail) != len(shape) or not all(map(extents_agree, tail, shape)):
                result, operands = ("x".join(map(extent_text, each)) for each in (type.shape, shape))
                message = f"result type {quoted([result])} not broadcast compatible with broadcasted operands's shapes"
                yield op.error(f"{message} {quoted([operands])}")


STRUCTURAL: dict[str, Check] = {"SingleBlock": single_block, "NoRegionArguments": no_region_arguments}
"""These come before the definition's constraints."""

BY_NAME: dict[str, Check] = {
    "SymbolOpInterface": symbol,
    "SameTypeOperands": same_type_operands,
    "SameOperandsAndResultType": same_operands_and_result_type,
    "SameOperandsAndResultShape": same_operands_and_result_shape,
    "SameOperandsShape": same_operands_shape,
    "SameOperandsAndResultElementType": same_operands_and_result_element_type,
    "SameOperandsElementType": same_operands_element_type,
    "SameOperandsAndResultRank": same_operands_and_result_rank,
    "Elementwise": elementwise,
    "ResultsAreFloatLike": results_are_float_like,
    "ResultsBroadcastableShape": results_broadcastable_shape,
}
