"""Branches between blocks, and landing pads."""

from __future__ import annotations

from ...api import (
    UNIT,
    DenseElementsAttr,
    DialectAttr,
    Op,
    OpParser,
    Problems,
    RankedType,
    directive,
    expect,
    invariant,
    syntax,
)
from ..shared.branches import (
    branch_matches_its_block,
    branches_match_their_blocks,
    parse_branch_cases,
    parse_destination,
    verify_successors,
)
from ..shared.ops import is_defined_by
from ..shared.parsing import set_typed_operands, typed_use
from .types import is_llvm

invariant("llvm.br")(branch_matches_its_block)
invariant("llvm.cond_br")(branches_match_their_blocks)


@directive("llvm", "SwitchOpCases")
def switch_cases(op: OpParser, flag: str, values: str, _: str, operands: str, __: str) -> None:
    """`[0: ^a, 1: ^b(%x : i32)]`"""
    op.expect("[")
    first = op.span
    parse_branch_cases(op, flag, values, operands, lambda: not op.at("]") if op.span == first else op.accept(","))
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
def possible_destinations(op: OpParser, _: str, __: str, operands: str, ___: str) -> None:
    """`[^a, ^b(%x : i32)]`"""
    destinations = op.delimited("[", lambda: parse_destination(op), "successor blocks")
    types = [type for _, types in destinations for type in types]
    op.set_operand_lists(operands, [uses for uses, _ in destinations], types)


@invariant("llvm.indirectbr")
def destinations_match_their_blocks(op: Op) -> Problems:
    return verify_successors(op, *op.value_lists("succOperands"))


@syntax("llvm.landingpad", usage="cleanup? ((catch | filter) %clause : type)… : type")
def parse_landingpad(op: OpParser) -> None:
    if op.accept("cleanup"):
        op.attributes["cleanup"] = UNIT
    clauses = []
    while op.accept("(") and op.optional_keyword("filter", "catch"):
        clauses.append(typed_use(op))
        op.expect(")")
    set_typed_operands(op, op.definition.operands[0].name, clauses)
    op.results([op.colon_type()])


@invariant("llvm.landingpad")
def catches_constants(op: Op) -> Problems:
    function = op.enclosing("llvm.func")
    if function and not function.has("personality"):
        yield op.plain_error("llvm.landingpad needs to be in a function with a personality")
    if not op.has("cleanup") and not op.operands:
        yield op.plain_error("landingpad instruction expects at least one clause or cleanup attribute")
    for number, clause in enumerate(op.operands):
        if is_llvm(clause.type, "array"):  # A filter, which may be any value.
            continue
        source = clause.defining_op
        if source and source.is_a("llvm.bitcast"):
            if not is_defined_by(source.value("arg"), "llvm.mlir.addressof"):
                note = source, "global addresses expected as operand to bitcast used in clauses for landingpad"
                yield op.plain_error("constant clauses expected", clause, note)
        elif not is_defined_by(clause, "llvm.mlir.zero", "llvm.mlir.addressof"):
            yield op.plain_error(f"clause #{number} is not a known constant - null, addressof, bitcast", clause)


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
