"""Ops with `CastOpInterface`, for each of which a rule says what it can convert."""

from __future__ import annotations

from collections.abc import Callable

from ...api import Method, Op, Problems, Type, implements, invariant, is_foreign, quoted

CastRule = Callable[[Type, Type], bool]
_CAN_CAST: Method[CastRule] = Method()


def cast_rule(*op_names: str) -> Callable[[CastRule], CastRule]:
    """`(source, target) -> bool` says whether these ops, which have `CastOpInterface`, can make the one the other."""
    return implements(_CAN_CAST, *op_names)


@invariant("CastOpInterface", "builtin.unrealized_conversion_cast")
def has_a_result(op: Op) -> Problems:
    if not op.result_types:
        yield op.error("expected at least one result for cast operation")


@invariant("CastOpInterface")
def is_a_possible_cast(op: Op) -> Problems:
    inputs, result, rule = op.operand_types, op.result_types[0], _CAN_CAST.of(op.definition)
    if rule is None or is_foreign(inputs[0]) or is_foreign(result):
        return
    if not rule(inputs[0], result):
        plural = "s" * (len(inputs) > 1)
        yield op.error(f"operand type{plural} {quoted(inputs)} and result type '{result}' are cast incompatible")
