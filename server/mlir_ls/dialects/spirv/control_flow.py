"""Branches, and the structured loops and selections that hold them."""

from __future__ import annotations

from ...api import (
    I1,
    I32,
    ArrayAttr,
    Block,
    DenseElementsAttr,
    IntegerAttr,
    Op,
    OpParser,
    Problems,
    RankedType,
    directive,
    expect,
    invariant,
    syntax,
)
from ..shared.branches import branch_matches_its_block, parse_default_and_cases, verify_successors
from ..shared.parsing import enclosed
from .enums import enum_attribute, keyword_case

invariant("spirv.Branch")(branch_matches_its_block)


@syntax("spirv.BranchConditional", usage="%condition ([weight, weight])?, ^then(%a : type)?, ^else(%b : type)?")
def parse_conditional_branch(op: OpParser) -> None:
    op.operand("condition", I1)
    if op.accept("["):
        first = op.attribute_of(IntegerAttr, I32)
        op.expect(",")
        op.attributes["branch_weights"] = ArrayAttr((first, op.attribute_of(IntegerAttr, I32)))
        op.expect("]")
    for name in ("trueTargetOperands", "falseTargetOperands"):
        op.expect(",")
        op.set_operands(name, *op.successor_with_operands())


@invariant("spirv.BranchConditional")
def branches_match_their_blocks(op: Op) -> Problems:
    yield from verify_successors(op, op.values("trueTargetOperands"), op.values("falseTargetOperands"))
    if op.has("branch_weights"):
        if len(op.integers("branch_weights")) != 2:
            yield op.error("must have exactly two branch weights")
        if not any(op.integers("branch_weights")):
            yield op.error("branch weights cannot both be zero")


directive("spirv", "SwitchOpCases")(parse_default_and_cases)


@invariant("spirv.Switch")
def has_a_block_for_each_literal(op: Op) -> Problems:
    yield from verify_successors(op, op.values("defaultOperands"), *op.value_lists("targetOperands"))
    literals = op.optional_attribute("literals", DenseElementsAttr)
    if literals is None:
        return
    type, selector, count = expect(literals.type, RankedType), op.type("selector"), op.successor_count - 1
    if type.element_type != selector:
        yield op.error(f"'selector' type ('{selector}') should match literals type ('{type.element_type}')")
    if type.num_elements != count:
        yield op.error(f"number of literals ({type.num_elements}) should match number of targets ({count})")


@invariant("spirv.Unreachable")
def is_not_in_an_entry_block(op: Op) -> Problems:
    if op.block.is_first:
        yield op.error("cannot be used in reachable block")


# Loops and selections


@syntax("spirv.mlir.loop", "spirv.mlir.selection", usage="(control(hint))? (-> types)? {blocks}")
def parse_construct(op: OpParser) -> None:
    (name,) = op.definition.attributes
    op.attributes[name] = enum_attribute(name, "None")
    if op.accept("control"):
        op.attributes[name] = enclosed(op, "(", lambda: keyword_case(op, name))
    op.results(op.types() if op.accept("->") else [])
    op.region()


def _only_op(block: Block, name: str) -> Op | None:
    ops = block.ops
    return ops[0] if len(ops) == 1 and ops[0].is_a(name) else None


def _successors(block: Block) -> list[Block]:
    return expect(block.terminator, Op).successors


@invariant("spirv.mlir.loop", "spirv.mlir.selection", late=True)
def ends_in_its_merge_block(op: Op) -> Problems:
    blocks = op.region().blocks
    # A block that lacks a terminator has an error of its own.
    endings = [expect(block.terminator, Op) for block in blocks]
    if blocks and not _only_op(blocks[-1], "spirv.mlir.merge"):
        yield op.error("last block must be the merge block with only one 'spirv.mlir.merge' op")
    if any(ending.is_a("spirv.mlir.merge") for ending in endings[:-1]):
        yield op.error("should not have 'spirv.mlir.merge' op outside the merge block")
    if blocks and op.is_a("spirv.mlir.loop"):
        yield from _verify_loop(op, blocks[:-1])
    elif len(blocks) == 1:
        yield op.error("must have a selection header block")


def _verify_loop(op: Op, blocks: list[Block]) -> Problems:
    """Before the merge block come the entry, the header, any body, and the block that goes back to the header."""
    if not blocks:
        yield op.error("must have an entry block branching to the loop header block")
    if len(blocks) == 1:
        yield op.error("must have a loop header block branched from the entry block")
    entry, header, *rest = blocks
    if not _only_op(entry, "spirv.Branch") or _successors(entry) != [header]:
        yield op.error("entry block must only have one 'spirv.Branch' op to the second block")
    if not rest:
        yield op.error("requires a loop continue block branching to the loop header block")
    if header not in _successors(rest[-1]):
        yield op.error("second to last block must be the loop continue block that branches to the loop header block")
    if any(header in _successors(block) for block in rest[:-1]):
        yield op.error("can only have the entry and loop continue block branching to the loop header block")
