"""`if`, `switch`, `for` and `do`."""

from __future__ import annotations

from ...api import I1, INDEX, Op, OpParser, Problems, invariant, syntax
from ..shared.control_flow import verify_cases


@syntax("emitc.if", usage="%condition {then} (else {else})? {…}?")
def parse_if(op: OpParser) -> None:
    op.operand("condition")
    op.region()
    op.optional_region(after="else")
    op.optional_attributes()


@syntax("emitc.for", usage="%i = %lower to %upper step %step (: type)? {body} {…}?")
def parse_for(op: OpParser) -> None:
    counter = op.argument()
    for keyword, name in (("=", "lowerBound"), ("to", "upperBound"), ("step", "step")):
        op.expect(keyword)
        op.operand(name)
    counter.type = op.type() if op.accept(":") else INDEX
    op.set_types("lowerBound", counter.type)
    op.region([counter])
    op.optional_attributes()


@invariant("emitc.for", late=True)
def counts_in_the_type_of_its_bounds(op: Op) -> Problems:
    arguments = op.region().argument_types
    if len(arguments) != 1:
        yield op.error("expected body to have a single block argument for the induction variable")
    if arguments[0] != op.type("lowerBound"):
        yield op.error("expected induction variable to be same type as bounds and step")


@syntax("emitc.do", usage="{body} while {condition} (attributes {…})?")
def parse_do(op: OpParser) -> None:
    op.region().always_has_block = True
    op.expect("while")
    op.region()
    op.optional_attributes_with_keyword()


@invariant("emitc.do")
def tests_one_expression(op: Op) -> Problems:
    ops = op.region("conditionRegion").ops
    if len(ops) != 2:
        message = "condition region must contain exactly two operations: 'emitc.expression' followed by 'emitc.yield'"
        yield op.error(f"{message}, but found {len(ops)} operations")
    test, last = ops
    if not test.is_a("emitc.expression"):
        yield op.error(f"expected first op in condition region to be 'emitc.expression', but got {test.name}")
    if (type := test.type("result")) != I1:
        yield op.error(f"emitc.expression in condition region must return 'i1', but returns '{type}'")
    if not last.is_a("emitc.yield"):
        yield op.error(f"expected last op in condition region to be 'emitc.yield', but got {last.name}")
    if len(last.operands) != 1:
        yield op.error(f"expected condition region to return 1 value, but it returns {len(last.operands)} values")
    if last.operands[0].defining_op != test:
        yield op.error("'emitc.yield' must return result of 'emitc.expression' from this condition region")


@invariant("emitc.do")
def body_has_no_terminator(op: Op) -> Problems:
    if terminator := op.region().terminator:
        yield op.error("body region must not contain terminator", note=(terminator, "the terminator"))


@invariant("emitc.switch")
def has_a_region_for_each_case(op: Op) -> Problems:
    yield from verify_cases(op)
    for position, region in enumerate(op.regions):
        name, terminator = f"case region #{position - 1}" if position else "default region", region.terminator
        last = terminator or next(reversed(region.ops), None)
        if last and not last.is_a("emitc.yield"):
            yield op.error(f"expected region to end with emitc.yield, but got {last.name}")
        if terminator and terminator.operands:
            message = f"expected each region to return 0 values, but {name} returns {len(terminator.operands)}"
            yield op.error(message, note=(terminator, "see yield operation here"))


@invariant("emitc.yield")
def yields_only_what_its_parent_returns(op: Op) -> Problems:
    parent = op.parent
    if parent is None or parent.is_a("emitc.do", "emitc.switch"):  # These check what is yielded to them.
        return
    if op.operands and not parent.results:
        yield op.error("yields a value not returned by parent", op.operands[0])
