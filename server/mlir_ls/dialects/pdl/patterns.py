"""A pattern as a whole, its rewrite, and its calls to native code."""

from __future__ import annotations

from collections import defaultdict

from ...api import Op, Problems, Value, invariant, is_named
from ..shared.ops import reached_from

_MATCHED = ("pdl.operand", "pdl.operands", "pdl.result", "pdl.results", "pdl.operation")


@invariant("pdl.pattern", late=True)
def matches_connected_ops_and_rewrites(op: Op) -> Problems:
    *matchers, rewrite = op.region().ops or [op]
    if not rewrite.is_a("pdl.rewrite"):
        yield op.error("expected body to terminate with `pdl.rewrite`", note=(rewrite, "see terminator defined here"))
    for nested in op.walk():
        if not nested.name.startswith("pdl."):
            note = nested, "see non-`pdl` operation defined here"
            yield op.error("expected only `pdl` operations within the pattern body", note=note)
    if not any(each.is_a("pdl.operation") for each in matchers):
        yield op.error("the pattern must contain at least one `pdl.operation`")
    rewritten = {operand.defining_op for user in (rewrite, *rewrite.region().ops) for operand in user.operands}
    roots = [each for each in matchers if each.is_a(*_MATCHED) and each in rewritten]
    connected = _connected_to(roots[0], matchers) if roots else set()
    for root in roots:
        if root not in connected:
            note = root, "see a disconnected value / operation here"
            yield op.error("the operations must form a connected component", note=note)


def _connected_to(start: Op, matchers: list[Op]) -> set[Op]:
    """A match goes from any handle to its users, from an op to its operands, and from a result to its op."""
    neighbours: dict[Op, list[Op]] = defaultdict(list)
    for op in matchers:
        for source in _sources(op.operands):
            neighbours[source].append(op)
        if op.is_a("pdl.operation", "pdl.result", "pdl.results"):
            neighbours[op] += _sources(op.values("operandValues" if op.is_a("pdl.operation") else "parent"))
    return {start, *reached_from(start, neighbours)}


def _sources(values: list[Value]) -> list[Op]:
    return [source for value in values if (source := value.defining_op)]


@invariant("pdl.rewrite", late=True)
def is_external_or_inline(op: Op) -> Problems:
    if op.has("name"):
        if not op.region().is_empty:
            yield op.error("expected rewrite region to be empty when rewrite is external")
    elif op.region().is_empty:
        yield op.error("expected rewrite region to be non-empty if external name is not specified")
    elif op.types("externalArgs"):
        yield op.error("expected no external arguments when the rewrite is specified inline")


@invariant("pdl.replace")
def has_one_replacement(op: Op) -> Problems:
    if op.types("replOperation") and op.types("replValues"):
        yield op.error("expected no replacement values to be provided when the replacement operation is present")


@invariant("pdl.apply_native_constraint")
def constrains_something(op: Op) -> Problems:
    if not op.operand_types:
        yield op.error("expected at least one argument")
    if any(is_named(type, "pdl.operation") for type in op.result_types):
        yield op.error("returning an operation from a constraint is not supported")


@invariant("pdl.apply_native_rewrite")
def takes_or_gives_something(op: Op) -> Problems:
    if not op.operand_types and not op.result_types:
        yield op.error("expected at least one argument or result")
