"""Ops that pick out parts of the payload by position, and those that test a structured op."""

from __future__ import annotations

from itertools import pairwise

from ...api import I64, UNIT, ArrayAttr, DenseArrayAttr, Op, OpParser, Problems, directive, invariant, joined
from ..shared.parsing import nonempty_list
from .bodies import verify_children
from .handles import is_op_handle

_STRUCTURED = "transform.match.structured"


@directive("transform", "SemiFunctionType")
def semi_function_type(op: OpParser, operand: str, result: str, is_optional: str = "true") -> None:
    """`(type) -> type`; where the op may have no result, also the operand's type alone."""
    if is_optional != "false" and not op.at("("):
        op.set_types(operand, [op.type()])
        return
    op.expect("(")
    op.set_types(operand, [op.type()])
    op.expect(")")
    op.expect("->")
    if op.definition.parts[result].arity == "*" and op.accept("("):
        op.set_types(result, op.types())
        op.expect(")")
    else:
        op.set_types(result, [op.type()])


@directive("transform", "TransformMatchDims")
def positions(op: OpParser, listed: str, is_inverted: str, is_all: str) -> None:
    """`all`, `0, -1` or `except(0, -1)`"""
    numbers: list[int] = []
    if op.accept("all"):
        op.attributes[is_all] = UNIT
    elif op.accept("except"):
        op.attributes[is_inverted] = UNIT
        numbers = nonempty_list(op, "(", op.integer)
    else:
        numbers = op.separated(op.integer)
    op.attributes[listed] = DenseArrayAttr(I64, tuple(numbers))


@invariant("transform.get_operand", "transform.get_result")
def lists_positions(op: Op, name: str = "raw_position_list") -> Problems:
    listed = op.integers(name)
    if op.flag("is_all") and op.flag("is_inverted"):
        yield op.error("cannot request both 'all' and 'inverted' values in the list")
    if op.flag("is_all") and listed:
        yield op.error("cannot both request 'all' and specific values in the list")
    if not op.flag("is_all") and not listed:
        yield op.error("must request specific values in the list if 'all' is not specified")
    # The compiler only sees repeats that are adjacent.
    if any(first == second for first, second in pairwise(listed)):
        yield op.error("expected the listed values to be unique")


@invariant(_STRUCTURED)
def binds_one_handle_for_matchers(op: Op) -> Problems:
    arguments = op.region().argument_types
    if len(arguments) != 1:
        yield op.error("expected one body argument")
    if not is_op_handle(arguments[0]):
        yield op.error("expected body argument to implement TransformHandleTypeInterface")
    yield from verify_children(op, op.region().ops[:-1], "MatchOpInterface", "expects nested operations")


@invariant("StructuredOpPredicateOpTrait")
def tests_the_surrounding_op(op: Op) -> Problems:
    parent = op.parent
    if parent is None or parent.definition.name != _STRUCTURED:
        yield op.error(f"expects parent op to be '{_STRUCTURED}'")
        return
    arguments, handle = parent.region().arguments, op.value("operand_handle")
    if arguments and handle != arguments[0]:
        yield op.error("expected predicate to apply to the surrounding structured op", handle)


@invariant(f"{_STRUCTURED}.body")
def asks_one_thing(op: Op) -> Problems:
    choices = ("reduction_position", "passthrough", "elementwise", "contraction")
    if sum(map(op.has, choices)) > 1:
        names = joined(f'"{name}"' for name in choices)
        yield op.error(f"only one of {{{names}}} is allowed")
    if op.has("contraction") and len(op.attribute("contraction", ArrayAttr).elements) != 2:
        yield op.error('expects "contraction" to contain two elements')


@invariant(f"{_STRUCTURED}.dim")
def asks_for_one_iterator_kind(op: Op) -> Problems:
    if op.flag("parallel") and op.flag("reduction"):
        yield op.error("cannot request the same dimension to be both parallel and reduction")
    yield from lists_positions(op, "raw_dim_list")


@invariant(f"{_STRUCTURED}.input", f"{_STRUCTURED}.init")
def binds_one_operand(op: Op) -> Problems:
    if op.flag("permutation") and op.flag("projected_permutation"):
        yield op.error('"permutation" and "projected_permutation" are mutually exclusive')
    if len(op.integers("raw_position_list")) > 1 and op.result_types:
        yield op.error("cannot bind multiple inputs/inits to the same value")
    yield from lists_positions(op)


@invariant(f"{_STRUCTURED}.result")
def gives_users_or_the_value(op: Op) -> Problems:
    if (op.flag("any") or op.flag("single")) != is_op_handle(op.type("result")):
        yield op.error("expects either the any/single keyword or the type value handle result type")
    if op.flag("any") and op.flag("single"):
        yield op.error("'any' and 'single' are mutually exclusive")
