"""Ops that run a region at most once."""

from __future__ import annotations

from ...api import UNIT, Op, OpParser, Problems, invariant, syntax
from ..shared.control_flow import verify_cases, verify_edge, verify_yields_results


@syntax("scf.if", usage="%condition (-> types)? {then} (else {else})? {…}?")
def parse_if(op: OpParser) -> None:
    op.operand("condition")
    op.results(op.optional_arrow_types())
    op.region()
    op.optional_region(after="else")
    op.optional_attributes()


@invariant("scf.if")
def results_need_else(op: Op) -> Problems:
    if op.result_types and op.region("elseRegion").is_empty:
        yield op.error("must have an else block if defining values")


@syntax("scf.execute_region", usage="(-> types)? no_inline? {region} {…}?")
def parse_execute_region(op: OpParser) -> None:
    op.results(op.optional_arrow_types())
    if op.accept("no_inline"):
        op.attributes["no_inline"] = UNIT
    op.region()
    op.optional_attributes()


@invariant("scf.execute_region")
def has_blocks_and_no_arguments(op: Op) -> Problems:
    if op.region().is_empty:
        yield op.error("region needs to have at least one block")
    if op.region().arguments:
        yield op.error("region cannot have any arguments")


@invariant("scf.if", "scf.execute_region", late=True)
def yields_its_results(op: Op) -> Problems:
    return verify_yields_results(op, "scf.yield")


@invariant("scf.index_switch")
def each_case_yields_the_results(op: Op) -> Problems:
    yield from verify_cases(op)
    results = op.result_types
    for position, region in enumerate(op.regions):
        name, terminator = f"case region #{position - 1}" if position else "default region", region.terminator
        if terminator is None:
            continue
        if not terminator.is_a("scf.yield"):
            yield op.error(f"expected region to end with scf.yield, but got {terminator.name}")
        yielded, note = terminator.operand_types, (terminator, "see yield operation here")
        if len(yielded) != len(results):
            message = f"expected each region to return {len(results)} values, but {name} returns {len(yielded)}"
            yield op.error(message, note=note)
        for number, (found, wanted) in enumerate(zip(yielded, results)):
            if found != wanted:
                yield op.error(f"expected result #{number} of each region to be '{wanted}'", note=note)
        yield from verify_edge(op, None, [], position, region.argument_types)
