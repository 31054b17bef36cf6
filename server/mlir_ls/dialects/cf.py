"""Branches between blocks."""

from __future__ import annotations

from ..api import DenseElementsAttr, Op, Problems, RankedType, directive, expect, invariant, summaries
from .shared.branches import (
    branch_matches_its_block,
    branches_match_their_blocks,
    parse_default_and_cases,
    verify_successors,
)

summaries(
    "cf",
    {
        "assert": "Stops the program with a message unless the condition holds.",
        "br": "Jumps to a block.",
        "cond_br": "Jumps to the first block if the condition holds, and else to the second.",
        "switch": "Jumps to the block whose case equals the flag, and else to the default.",
    },
)


directive("cf", "SwitchOpCases")(parse_default_and_cases)
invariant("cf.br")(branch_matches_its_block)
invariant("cf.cond_br")(branches_match_their_blocks)


@invariant("cf.switch")
def has_a_block_for_each_case(op: Op) -> Problems:
    yield from verify_successors(op, op.values("defaultOperands"), *op.value_lists("caseOperands"))
    values = op.optional_attribute("case_values", DenseElementsAttr)
    if values is None:
        return
    type, flag, count = expect(values.type, RankedType), op.type("flag"), op.successor_count - 1
    if type.element_type != flag:
        yield op.error(f"'flag' type ('{flag}') should match case value type ('{type.element_type}')")
    if type.num_elements != count:
        yield op.error(
            f"number of case values ({type.num_elements}) should match number of case destinations ({count})"
        )
