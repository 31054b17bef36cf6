"""The ops with regions: solvers, their verdicts, and quantifiers."""

from __future__ import annotations

from ...api import ArrayAttr, Op, Problems, Region, Type, expect, invariant, make_type
from .types import is_plain_sort

_QUANTIFIERS = ("smt.forall", "smt.exists")


def _yielded(region: Region) -> list[Type]:
    return expect(region.terminator, Op).operand_types


@invariant("smt.solver", late=True)
def passes_values_in_and_out(op: Op) -> Problems:
    if _yielded(op.region()) != op.result_types:
        yield op.error("types of yielded values must match return values")
    if op.region().argument_types != op.operand_types:
        yield op.error("block argument types must match the types of the 'inputs'")


@invariant("smt.check", late=True)
def each_verdict_yields_the_results(op: Op) -> Problems:
    for verdict, region in zip(("sat", "unknown", "unsat"), op.regions):
        if _yielded(region) != op.result_types:
            yield op.error(f"types of yielded values in '{verdict}' region must match return values")


@invariant(*_QUANTIFIERS)
def does_not_forbid_its_patterns(op: Op) -> Problems:
    if len(op.regions) > 1 and op.flag("noPattern"):
        yield op.error("patterns and the no_pattern attribute must not be specified at the same time")


@invariant(*_QUANTIFIERS, late=True)
def binds_variables_in_a_formula(op: Op) -> Problems:
    body, names = op.region(), op.optional_attribute("boundVarNames", ArrayAttr)
    if names and len(names.elements) != len(body.arguments):
        yield op.error("number of bound variable names must match number of block arguments")
    if not all(map(is_plain_sort, body.argument_types)):
        yield op.error("bound variables must by any non-function SMT value")
    if len(_yielded(body)) != 1:
        yield op.error("must have exactly one yielded value")
    if _yielded(body) != [make_type("smt.bool")]:
        yield op.error("yielded value must be of '!smt.bool' type")


@invariant(*_QUANTIFIERS, late=True)
def patterns_are_terms_of_its_variables(op: Op) -> Problems:
    for position, pattern in enumerate(op.regions[1:]):
        name = f"'patterns' region #{position}"
        if pattern.argument_types != op.region().argument_types:
            yield op.error(f"block argument number and types of the 'body' and {name} must match")
        if not _yielded(pattern):
            yield op.error(f"{name} must have at least one yielded value")
        for child in pattern.ops:
            if not child.name.startswith("smt."):
                message = f"the {name} may only contain SMT dialect operations"
                yield op.error(message, note=(child, "first non-SMT operation here"))
            if child.is_a(*_QUANTIFIERS):
                message = f"the {name} must not contain any variable binding operations"
                yield op.error(message, note=(child, "first violating operation here"))
