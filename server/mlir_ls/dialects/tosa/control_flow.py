"""Conditionals and loops."""

from __future__ import annotations

from ...api import DYNAMIC, I1, Op, OpParser, Problems, RankedTensorType, Type, element_of, invariant, syntax
from ..shared.loops import parse_input_and_result_types
from ..shared.parsing import give_types
from ..shared.types import is_integer
from .tensors import verify_alike


@syntax("tosa.cond_if", usage="%condition (%a = %x, …)? : type ((types)? -> types)? {then} else {else} {…}?")
def parse_if(op: OpParser) -> None:
    op.operand("condition")
    # Only the regions' own block headers bind these names.
    inputs = op.assignments()[1] if op.at("(") else None
    is_typed = op.release >= 22
    op.set_types("condition", op.colon_type() if is_typed else RankedTensorType(I1, ()))
    if inputs is None:
        op.results(op.optional_arrow_types())
    else:
        parse_input_and_result_types(op, "input_list", inputs)
    op.region(terminator="")
    if op.accept("else"):
        op.region(terminator="")
    op.optional_attributes()


@syntax("tosa.while_loop", usage="(%a = %init, …)? : (types) -> types {condition} do {body} (attributes {…})?")
def parse_while(op: OpParser) -> None:
    arguments, inputs = op.assignments() if op.at("(") else ([], [])
    op.expect(":")
    give_types(arguments, parse_input_and_result_types(op, "input_list", inputs).inputs)
    op.region(arguments, terminator="")
    op.expect("do")
    op.region(terminator="")
    op.optional_attributes_with_keyword()


def _verify_arguments(op: Op, *regions: str) -> Problems:
    for name in regions:
        arguments = op.region(name).argument_types
        yield from verify_alike(op, f"'{name}' arguments", arguments, "'input_list'", op.types("input_list"))


def _yielded(op: Op, region: str) -> list[Type] | None:
    terminator = op.region(region).terminator
    return terminator.operand_types if terminator and terminator.is_a("tosa.yield") else None


def _verify_yields(op: Op, region: str, group: str) -> Problems:
    if (types := _yielded(op, region)) is not None:
        yield from verify_alike(op, f"'{region}' results", types, f"'{group}'", op.types(group))


def _verify_one_element(op: Op, noun: str, type: Type) -> Problems:
    if isinstance(type, RankedTensorType) and type.num_elements not in (1, DYNAMIC):
        yield op.error(f"{noun} must be a size 1 tensor, got '{type}'")


@invariant("tosa.cond_if")
def branches_take_the_inputs_and_yield_the_outputs(op: Op) -> Problems:
    yield from _verify_arguments(op, "then_graph", "else_graph")
    yield from _verify_yields(op, "then_graph", "output_list")
    yield from _verify_yields(op, "else_graph", "output_list")
    yield from _verify_one_element(op, "'condition'", op.type("condition"))


@invariant("tosa.while_loop")
def carries_its_values_round(op: Op) -> Problems:
    yield from verify_alike(op, "'input_list'", op.operand_types, "'output_list'", op.result_types)
    yield from _verify_arguments(op, "cond_graph", "body_graph")
    yield from _verify_yields(op, "body_graph", "input_list")
    tested = _yielded(op, "cond_graph")
    if tested is None:
        return
    if len(tested) != 1:
        yield op.error("require 'cond_graph' only have one result")
    yield from _verify_one_element(op, "'cond_graph' result", tested[0])
    if not is_integer(element_of(tested[0]), 1):
        yield op.error(f"'cond_graph' result must be a boolean tensor, got '{tested[0]}'")
