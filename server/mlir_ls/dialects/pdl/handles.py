"""Ops that stand for a part of the IR: matched in a pattern's body, and created in its rewrite."""

from __future__ import annotations

from ...api import ArrayAttr, Op, OpParser, Problems, Value, directive, expect, find_op, invariant, is_named, make_type
from ..shared.named_ops import is_dialect_used, may_infer_results
from ..shared.ops import has_parent
from ..shared.pdl_syntax import has_one_element_type, named_values, range_of, range_type

directive("pdl", "OperationOpAttributes")(named_values)
directive("pdl", "RangeType")(range_type)
invariant("pdl.range")(has_one_element_type)


def _has_binding_user(op: Op) -> bool:
    users = (user for result in op.results for user in result.users)
    return any(not user.is_a("pdl.result", "pdl.results") or _has_binding_user(user) for user in users)


@invariant("pdl.operand", "pdl.operands")
def is_bound(op: Op) -> Problems:
    if has_parent(op, "pdl.pattern") and not _has_binding_user(op):
        yield op.error("expected a bindable user when defined in the matcher body of a `pdl.pattern`")


def _is_constant_type(op: Op) -> bool:
    return op.has("constantType" if op.is_a("pdl.type") else "constantTypes")


@invariant("pdl.type", "pdl.types")
def is_constant_or_bound(op: Op) -> Problems:
    return () if _is_constant_type(op) else is_bound(op)


@invariant("pdl.attribute")
def has_a_value_or_is_bound(op: Op) -> Problems:
    if op.has("value"):
        if op.operand_types:
            yield op.error("expected only one of [`type`, `value`] to be set")
    elif has_parent(op, "pdl.rewrite"):
        yield op.error("expected constant value when specified within a `pdl.rewrite`")
    else:
        yield from is_bound(op)


@invariant("pdl.operation")
def can_be_matched_or_created(op: Op) -> Problems:
    is_created = has_parent(op, "pdl.rewrite")
    if is_created and not op.has("opName"):
        yield op.error("must have an operation name when nested within a `pdl.rewrite`")
    names, values = len(op.attribute("attributeValueNames", ArrayAttr).elements), len(op.types("attributeValues"))
    if names != values:
        message = "expected the same number of attribute values and attribute names"
        yield op.error(f"{message}, got {names} names and {values} values")
    if is_created and _lacks_result_types(op, op.string("opName")):
        yield op.error("must have inferable or constrained result types when nested within `pdl.rewrite`")
    yield from is_bound(op)


def _lacks_result_types(op: Op, name: str) -> bool:
    created = find_op(name)
    if created is None or may_infer_results(name) or _replaces_an_earlier_op(op):
        return False
    if types := op.values("typeValues"):
        is_lacking = not all(_is_constrained(type, op) for type in types)
    else:
        is_lacking = any(not result.arity for result in created.results)
    # The compiler knows nothing of an op whose dialect it has not loaded, and so lets it pass.
    return is_lacking and is_dialect_used(op, name.partition(".")[0])


def _replaces_an_earlier_op(op: Op) -> bool:
    result = op.value("op")
    for user in result.users:
        if user.is_a("pdl.replace") and result in user.operands[1:]:
            replaced = expect(user.operands[0].defining_op, Op)
            if replaced.block != op.block or replaced.precedes(op):
                return True
    return False


def _is_constrained(type: Value, created: Op) -> bool:
    source = expect(type.defining_op, Op)
    if not source.is_a("pdl.type", "pdl.types"):
        return source.is_a("pdl.apply_native_rewrite")
    return _is_constant_type(source) or any(
        user.block != created.block and user.is_a("pdl.operand", "pdl.operands", "pdl.operation") for user in type.users
    )


@directive("pdl", "ResultsValueType")
def results_type(op: OpParser, index: str, result: str) -> None:
    """All the results are a range; the type of one group of them is spelt."""
    if index in op.attributes:
        op.expect("->")
        op.set_types(result, [op.type()])
    else:
        op.set_types(result, [range_of(make_type("pdl.value"))])


@invariant("pdl.results")
def all_results_are_a_range(op: Op) -> Problems:
    if not op.has("index") and is_named(op.type("val"), "pdl.value"):
        message = "expected `pdl.range<value>` result type when no index is specified"
        yield op.error(f"{message}, but got: '{op.type('val')}'")
