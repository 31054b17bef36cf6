"""Sequential loops."""

from __future__ import annotations

from ...api import INDEX, UNIT, Op, OpParser, Problems, invariant, syntax
from ..shared.control_flow import verify_edge
from ..shared.loops import parse_carried_values, parse_input_and_result_types, verify_carried_values
from ..shared.parsing import give_types


@syntax("scf.for", usage="unsigned? %i = %lower to %upper step %step (iter_args(%a = %init, …) -> types)? {body}")
def parse_for(op: OpParser) -> None:
    if op.accept("unsigned"):
        op.attributes["unsignedCmp"] = UNIT
    counter = op.argument()
    for keyword, name in (("=", "lowerBound"), ("to", "upperBound"), ("step", "step")):
        op.expect(keyword)
        op.operand(name)
    carried = parse_carried_values(op, "initArgs", "mismatch in number of loop-carried values and defined values")
    counter.type = op.type() if op.accept(":") else INDEX
    op.set_types("lowerBound", counter.type)
    op.region([counter, *carried])
    op.optional_attributes()


@invariant("scf.for")
def has_a_result_for_each_init(op: Op) -> Problems:
    if len(op.types("initArgs")) != len(op.result_types):
        yield op.error("mismatch in number of loop-carried values and defined values")


@invariant("scf.for", late=True)
def carries_its_values_round(op: Op) -> Problems:
    arguments = op.region().argument_types
    if not arguments:
        return
    yield from verify_carried_values(op, op.types("initArgs"))
    if arguments[0] != op.type("lowerBound"):
        yield op.error("expected induction variable to be same type as bounds and step")


@syntax("scf.while", usage="(%a = %init, …)? : (types) -> types {before} do {after}")
def parse_while(op: OpParser) -> None:
    arguments, inits = op.assignments() if op.at("(") else ([], [])
    op.expect(":")
    give_types(arguments, parse_input_and_result_types(op, "inits", inits).inputs)
    op.region(arguments)
    op.expect("do")
    op.region()
    op.optional_attributes_with_keyword()


@invariant("scf.while")
def regions_end_in_condition_and_yield(op: Op) -> Problems:
    for name, wanted in (("before", "scf.condition"), ("after", "scf.yield")):
        terminator = op.region(name).terminator
        if terminator is None or not terminator.is_a(wanted):
            note = (terminator, "terminator here") if terminator else None
            yield op.error(f"expects the '{name}' region to terminate with '{wanted}'", note=note)


@invariant("scf.while", late=True)
def passes_its_values_round(op: Op) -> Problems:
    before, after = op.regions
    yield from verify_edge(op, None, op.operand_types, 0, before.argument_types)
    if condition := before.terminator:
        yield from verify_edge(op, condition, condition.types("args"), None, op.result_types)
        yield from verify_edge(op, condition, condition.types("args"), 1, after.argument_types)
    if back := after.terminator:
        yield from verify_edge(op, back, back.operand_types, 0, before.argument_types)
