"""The three kinds of handle (to ops, to values, and parameters), and the ops that only rearrange them."""

from __future__ import annotations

from collections.abc import Iterable

from ...api import (
    I64,
    DialectType,
    IntegerType,
    Op,
    Problems,
    Type,
    any_holds,
    closed_classes,
    cpp_class,
    invariant,
    is_instance,
    is_named,
    value_invariant,
)
from ..shared.types import parameter

_OP_HANDLE = "transform::TransformHandleTypeInterface"
_KINDS = (_OP_HANDLE, "transform::TransformValueHandleTypeInterface", "transform::TransformParamTypeInterface")

closed_classes(*_KINDS[1:])


@cpp_class(_OP_HANDLE)
def is_borrowed_handle(type: Type) -> bool:
    """Besides the types whose definitions say so, PDL's handle to an op serves as one."""
    return is_named(type, "pdl.operation")


def is_op_handle(type: Type) -> bool:
    return is_instance(type, _OP_HANDLE)


def is_handle(type: Type) -> bool:
    return any_holds(lambda kind: is_instance(type, kind), _KINDS)


def are_same_kind(first: Type, second: Type) -> bool:
    return any_holds(lambda kind: is_instance(first, kind) and is_instance(second, kind), _KINDS)


@value_invariant("!transform.param")
def wraps_a_small_integer(param: DialectType) -> Iterable[str]:
    if not isinstance(param["type"], IntegerType) or param["type"].width > 64:
        yield "only supports integer types with width <=64"


@invariant("transform.num_associations")
def result_can_hold_a_count(op: Op) -> Problems:
    result = op.type("num")
    if is_named(result, "transform.affine_map"):
        yield op.plain_error("expected affine map attribute, got 0 : i64")
    if is_named(result, "transform.type"):
        yield op.plain_error("expected type attribute, got 0 : i64")
    if is_named(result, "transform.param") and (wrapped := parameter(result, "type")) != I64:
        message = "expected the type of the parameter attribute ('i64') to match the parameter type"
        yield op.plain_error(f"{message} ('{wrapped}')")


@invariant("transform.split_handle")
def splits_into_its_own_kind(op: Op) -> Problems:
    if op.has("overflow_result") and not 0 <= op.integer("overflow_result") < len(op.result_types):
        yield op.error("overflow_result is not a valid result index")
    if not all(are_same_kind(op.type("handle"), result) for result in op.result_types):
        yield op.error("expects result types to implement the same transform interface as the operand type")
