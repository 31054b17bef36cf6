"""How control passes into regions and out of them, and the weights of branches."""

from __future__ import annotations

from collections.abc import Sequence

from ...api import I64, DenseArrayAttr, Op, OpParser, Problems, Region, Type, directive, invariant


def terminators(region: Region) -> list[Op]:
    """That of each block which has one. Asking a region for its only terminator reads less than walking its blocks."""
    found = [region.terminator] if region.block_count < 2 else [block.terminator for block in region.blocks]
    return list(filter(None, found))


def verify_edge(
    op: Op, source: Op | None, given: Sequence[Type], region: int | None, wanted: Sequence[Type]
) -> Problems:
    """Control passes from a terminator, or from the op itself, to one of its regions, or back to the op."""
    start = f"Operation {source.name}" if source else "parent"
    edge = f"along control flow edge from {start} to {'parent' if region is None else f'Region #{region}'}:"
    note = (source, "region branch point") if source else None
    if len(given) != len(wanted):
        message = f"region branch point has {len(given)} operands, but region successor needs {len(wanted)} inputs"
        yield op.error(f"{edge} {message}", note=note)
    for position, (found, needed) in enumerate(zip(given, wanted)):
        if found != needed:
            message = f"successor operand type #{position} '{found}' should match successor input type #{position}"
            yield op.error(f"{edge} {message} '{needed}'", note=note)


def verify_yields_results(op: Op, *terminator_names: str) -> Problems:
    """Each block that ends in one of these terminators hands its operands to the op's results."""
    for region in op.regions:
        for terminator in terminators(region):
            if terminator.is_a(*terminator_names):
                yield from verify_edge(op, terminator, terminator.operand_types, None, op.result_types)


@directive("builtin", "SwitchCases")
def switch_cases(op: OpParser, cases: str, regions: str) -> None:
    """`case 1 {...} case 2 {...}`"""
    values = []
    while op.accept("case"):
        values.append(op.integer())
        op.region(name=regions, terminator="").always_has_block = False
    op.attributes[cases] = DenseArrayAttr(I64, tuple(values))


def verify_cases(op: Op) -> Problems:
    """A switch has a default region, and one more for each of its distinct `cases`."""
    cases, region_count = op.integers("cases"), len(op.regions) - 1
    if len(cases) != region_count:
        yield op.error(f"has {region_count} case regions but {len(cases)} case values")
    seen = set()
    for case in cases:
        if case in seen:
            yield op.error(f"has duplicate case value: {case}")
        seen.add(case)


@invariant("WeightedBranchOpInterface")
def has_a_weight_for_each_successor(op: Op) -> Problems:
    weights = op.integers("branch_weights") if op.has("branch_weights") else ()
    if weights and len(weights) != op.successor_count:
        message = f"expects number of branch weights to match number of successors: {len(weights)}"
        yield op.plain_error(f"{message} vs {op.successor_count}")
    if weights and not any(weights):
        yield op.plain_error("branch weights cannot all be zero")
