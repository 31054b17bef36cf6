"""Branches between blocks, and the tags by which a block has an address."""

from __future__ import annotations

from ...api import DenseElementsAttr, DialectAttr, Op, OpParser, Problems, RankedType, directive, expect, invariant
from ..shared.branches import (
    branch_matches_its_block,
    branches_match_their_blocks,
    parse_branch_cases,
    parse_destination,
    verify_successors,
)

invariant("llvm.br")(branch_matches_its_block)
invariant("llvm.cond_br")(branches_match_their_blocks)


@directive("llvm", "SwitchOpCases")
def switch_cases(op: OpParser, flag: str, values: str, _blocks: str, operands: str, _types: str) -> None:
    """`[0: ^a, 1: ^b(%x : i32)]`"""
    op.expect("[")
    parse_branch_cases(op, flag, values, operands, has_any=not op.at("]"))
    op.expect("]")


@invariant("llvm.switch")
def has_a_block_for_each_case(op: Op) -> Problems:
    yield from verify_successors(op, op.values("defaultOperands"), *op.value_lists("caseOperands"))
    values = op.optional_attribute("case_values", DenseElementsAttr)
    type = expect(values.type, RankedType) if values else None
    if (type.num_elements if type else 0) != op.successor_count - 1:
        yield op.error("expects number of case values to match number of case destinations")
    if type and type.element_type != op.type("value"):
        yield op.plain_error("expects case value type to match condition value type")


@directive("llvm", "IndirectBrOpSucessors")
def possible_destinations(op: OpParser, _address_type: str, _blocks: str, operands: str, _types: str) -> None:
    """`[^a, ^b(%x : i32)]`"""
    destinations = op.delimited("[", lambda: parse_destination(op), "successor blocks")
    types = [type for _, types in destinations for type in types]
    op.set_operand_lists(operands, [uses for uses, _ in destinations], types)


@invariant("llvm.indirectbr")
def destinations_match_their_blocks(op: Op) -> Problems:
    return verify_successors(op, *op.value_lists("succOperands"))


def _first_with_tag(function: Op, tag: object) -> Op | None:
    return next((op for op in function.walk() if op.is_a("llvm.blocktag") and op.attributes.get("tag") is tag), None)


@invariant("llvm.blocktag")
def has_a_tag_of_its_own(op: Op) -> Problems:
    function, tag = op.enclosing("llvm.func"), op.attribute("tag", DialectAttr)
    first = function and _first_with_tag(function, tag)
    if first and first != op:
        yield op.plain_error(f"duplicate block tag '{tag['id']}' in the same function: ", note=(first, "the first"))


@invariant("llvm.blockaddress")
def names_a_tagged_block(op: Op) -> Problems:
    address = op.attribute("block_addr", DialectAttr)
    function = op.lookup_as(address["function"], "llvm.func")
    message = "expects an existing block label target in the referenced function"
    if function is None:
        yield op.symbol_error(f"{message}, which must be an 'llvm.func'", address["function"])
    elif not _first_with_tag(function, address["tag"]):
        yield op.error(message)
