"""Choices that are left to a tuner, and constraints on them for a solver."""

from __future__ import annotations

from collections.abc import Sequence

from ...api import (
    INDEX,
    ArrayAttr,
    IntegerAttr,
    IntegerType,
    Op,
    OpParser,
    Problems,
    Type,
    any_holds,
    directive,
    expect,
    invariant,
    is_named,
)
from ..shared.types import parameter
from .bodies import verify_yield


@invariant("transform.tune.knob")
def selects_one_of_its_options(op: Op) -> Problems:
    options, selected = op.attributes["options"], op.attributes.get("selected")
    if selected and isinstance(options, ArrayAttr) and not any_holds(lambda each: each == selected, options.elements):
        yield op.error("provided `selected` attribute is not an element of `options` array of attributes")


@directive("transform", "AlternativesOpSelectedRegion")
def selected_region(op: OpParser, constant: str, parameter: str) -> None:
    if (number := op.optional_integer()) is not None:
        op.attributes[constant] = IntegerAttr(number, INDEX)
    elif op.at_value():
        op.operand(parameter)
    else:
        op.fail("expected either an integer attribute or a transform.param operand")


@invariant("transform.tune.alternatives")
def selects_a_region_that_yields_the_results(op: Op) -> Problems:
    for region in op.regions:
        terminator = region.terminator
        if terminator and terminator.is_a("transform.yield"):
            yield from verify_yield(terminator, op.result_types, terminator.error)
        else:
            yield op.error("expected 'transform.yield' as terminator")
    if op.has("selected_region_attr") and not 0 <= (number := op.integer("selected_region_attr")) < len(op.regions):
        message = f"'selected_region' attribute specifies region at index {number}"
        yield op.error(f"{message} while op has only {len(op.regions)} regions")


@invariant("transform.smt.constrain_params")
def models_its_parameters(op: Op) -> Problems:
    body = op.region()
    terminator = body.terminator
    if terminator is None or not terminator.is_a("smt.yield"):
        yield op.error("expected 'smt.yield' as terminator")
        return
    if len(op.operand_types) != len(body.arguments):
        yield op.error("must have the same number of block arguments as operands")
    yield from _verify_models(op, "block arg", body.argument_types, "operand", op.operand_types)
    if not all(child.name.startswith("smt.") for child in body.ops):
        yield op.error("ops contained in region should belong to SMT-dialect")
    if len(terminator.operand_types) != len(op.result_types):
        yield terminator.error("expected terminator to have as many operands as the parent op has results")
    yield from _verify_models(terminator, "terminator operand", terminator.operand_types, "result", op.result_types)


def _verify_models(op: Op, noun: str, sorts: Sequence[Type], param_noun: str, params: Sequence[Type]) -> Problems:
    """Each SMT sort can stand for the parameter in its position. An integer stands for any."""
    for position, (sort, param) in enumerate(zip(sorts, params)):
        subject = f"the type of {noun} #{position} is"
        if not sort.vague and not is_named(sort, "smt.bool", "smt.int", "smt.bv"):
            yield op.error(f"{subject} expected to be either a !smt.bool, a !smt.int, or a !smt.bv")
        if not is_named(param, "transform.param"):
            continue
        width = expect(parameter(param, "type"), IntegerType).width
        though = f"though the corresponding {param_noun} type ('{param}') is not wrapping"
        if is_named(sort, "smt.bool") and width != 1:
            yield op.error(f"{subject} !smt.bool {though} i1")
        if is_named(sort, "smt.bv") and width != parameter(sort, "width"):
            yield op.error(f"{subject} '{sort}' {though} an integer type of the same bitwidth")
