"""Loops that carry values from one iteration to the next."""

from __future__ import annotations

from collections.abc import Sequence

from ...api import INDEX, Argument, FunctionType, Op, OpParser, Problems, Type, Use
from .control_flow import verify_edge
from .parsing import give_types


def parse_counters(op: OpParser) -> list[Argument]:
    """`(%i, %j)`"""
    counters = op.arguments()
    for counter in counters:
        counter.type = INDEX
    return counters


def parse_input_and_result_types(op: OpParser, name: str, inits: Sequence[Use]) -> FunctionType:
    """`(types) -> types`, which gives those of the inits and of the results."""
    start, type = op.span, op.function_type()
    if len(type.inputs) != len(inits):
        op.fail(f"expected as many input types as operands (expected {len(inits)} got {len(type.inputs)})", start)
    op.set_operands(name, inits, type.inputs)
    op.results(type.results)
    return type


def parse_carried_values(op: OpParser, inits: str, mismatch: str) -> list[Argument]:
    """`iter_args(%a = %x) -> (f32)`, if it is there."""
    if not op.accept("iter_args"):
        return []
    arguments, uses = op.assignments()
    types = op.arrow_types()
    if len(types) != len(arguments):
        op.fail(mismatch, op.name_span)
    give_types(arguments, types)
    op.set_operands(inits, uses, types)
    op.results(types)
    return arguments


def verify_carried_values(
    op: Op, inits: Sequence[Type], carried: slice = slice(1, None), goes_round: bool = True
) -> Problems:
    """The inits, the body's `carried` arguments, the yielded values and the results all agree."""
    body, results = op.region(), op.result_types
    arguments, terminator = body.argument_types[carried], body.terminator
    yielded = terminator.operand_types if terminator else []
    if len(inits) != len(arguments):
        yield op.error(f"different number of inits and region iter_args: {len(inits)} != {len(arguments)}")
    if yielded and len(yielded) != len(arguments):
        yield op.error(f"different number of region iter_args and yielded values: {len(arguments)} != {len(yielded)}")
    for n, (init, argument) in enumerate(zip(inits, arguments)):
        if init != argument:
            yield op.error(f"{n}-th init and {n}-th region iter_arg have different type: '{init}' != '{argument}'")
        if yielded and argument != yielded[n]:
            message = f"{n}-th region iter_arg and {n}-th yielded value have different type"
            yield op.error(f"{message}: '{argument}' != '{yielded[n]}'")
    for n, (result, argument) in enumerate(zip(results, arguments)):
        if result != argument:
            message = f"{n}-th region iter_arg and {n}-th loop result have different type"
            yield op.error(f"{message}: '{argument}' != '{result}'")
    if terminator and goes_round:
        yield from verify_edge(op, terminator, yielded, 0, arguments)
