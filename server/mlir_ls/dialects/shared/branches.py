"""Branches between blocks, and the switches that choose among them by an integer."""

from __future__ import annotations

from collections.abc import Sequence

from ...api import DenseElementsAttr, Op, OpParser, Problems, Type, Use, Value, VectorType, joined
from .parsing import require_a_type_each


def parse_destination(op: OpParser) -> tuple[list[Use], list[Type]]:
    """`^bb` or `^bb(%a, %b : i32, i32)`"""
    op.successor()
    if not op.accept("("):
        return [], []
    start, uses, types = op.span, op.uses(), op.colon_types()
    op.expect(")")
    require_a_type_each(op, uses, types, start)
    return uses, types


def parse_branch_cases(op: OpParser, flag: str, values: str, operands: str, has_any: bool) -> None:
    """`1: ^a(%x : i32), 2: ^b`"""
    numbers: list[int] = []
    lists: list[list[Use]] = []
    types: list[Type] = []
    has_next = has_any
    while has_next:
        numbers.append(op.integer())
        op.expect(":")
        uses, use_types = parse_destination(op)
        lists.append(uses)
        types += use_types
        has_next = op.accept(",")
    op.set_operand_lists(operands, lists, types)
    if numbers:
        type = VectorType(op.types_of(flag)[0], (len(numbers),))
        op.attributes[values] = DenseElementsAttr(type, f"[{joined(numbers)}]")


def parse_default_and_cases(op: OpParser, *names: str) -> None:
    """`default: ^a, 1: ^b(%x : i32)`"""
    flag, _default_block, defaults, _default_types, values, _blocks, operands, _types = names
    op.expect("default")
    op.expect(":")
    op.set_operands(defaults, *parse_destination(op))
    parse_branch_cases(op, flag, values, operands, has_any=op.accept(","))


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


def branch_matches_its_block(op: Op) -> Problems:
    return verify_successors(op, op.operands)


def branches_match_their_blocks(op: Op) -> Problems:
    return verify_successors(op, op.values("trueDestOperands"), op.values("falseDestOperands"))
