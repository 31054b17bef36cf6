"""The values that pass along branches, and into and out of regions."""

from __future__ import annotations

from collections.abc import Sequence

from ...api import Op, Problems, Type, Value, invariant


def verify_successors(op: Op, *operand_lists: Sequence[Value]) -> Problems:
    """A list of operands for each successor, in order."""
    for number, (block, operands) in enumerate(zip(op.successors, operand_lists)):
        if block.argument_types == [operand.type for operand in operands]:
            continue
        arguments = block.arguments
        if len(operands) != len(arguments):
            message = f"branch has {len(operands)} operands for successor #{number}"
            yield op.plain_error(f"{message}, but target block has {len(arguments)}")
        for position, (operand, argument) in enumerate(zip(operands, arguments)):
            if operand.type != argument.type:
                message = f"type mismatch for bb argument #{position} of successor #{number}"
                yield op.plain_error(message, operand, (argument, "the argument"))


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
        single = region.block_count < 2
        for terminator in [region.terminator] if single else [block.terminator for block in region.blocks]:
            if terminator and terminator.is_a(*terminator_names):
                yield from verify_edge(op, terminator, terminator.operand_types, None, op.result_types)


@invariant("WeightedBranchOpInterface")
def has_a_weight_for_each_successor(op: Op) -> Problems:
    weights = op.integers("branch_weights") if op.has("branch_weights") else ()
    if weights and len(weights) != op.successor_count:
        message = f"expects number of branch weights to match number of successors: {len(weights)}"
        yield op.plain_error(f"{message} vs {op.successor_count}")
    if weights and not any(weights):
        yield op.plain_error("branch weights cannot all be zero")
