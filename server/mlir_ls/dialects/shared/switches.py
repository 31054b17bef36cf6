"""Ops that choose among regions or blocks by an integer."""

from __future__ import annotations

from collections.abc import Callable

from ...api import (
    I64,
    DenseArrayAttr,
    DenseElementsAttr,
    OpParser,
    Type,
    Use,
    VectorType,
    directive,
    joined,
)


@directive("builtin", "SwitchCases")
def switch_cases(op: OpParser, cases: str, regions: str) -> None:
    """`case 1 {...} case 2 {...}`"""
    values = []
    while op.accept("case"):
        values.append(op.integer())
        op.region(name=regions, terminator="").always_has_block = False
    op.attributes[cases] = DenseArrayAttr(I64, tuple(values))


def parse_branch_cases(op: OpParser, flag: str, values: str, operands: str, has_next: Callable[[], bool]) -> None:
    """`1: ^bb(%a : i32)`, for as long as `has_next` says so."""
    numbers: list[int] = []
    lists: list[list[Use]] = []
    types: list[Type] = []
    while has_next():
        numbers.append(op.integer())
        op.expect(":")
        uses, use_types = parse_destination(op)
        lists.append(uses)
        types += use_types
    op.set_operand_lists(operands, lists, types)
    if numbers:
        type = VectorType(op.types_of(flag)[0], (len(numbers),))
        op.attributes[values] = DenseElementsAttr(type, f"[{joined(numbers)}]")


def parse_destination(op: OpParser) -> tuple[list[Use], list[Type]]:
    """`^bb` or `^bb(%a, %b : i32, i32)`"""
    op.successor()
    if not op.accept("("):
        return [], []
    start, uses, types = op.span, op.uses(), op.colon_types()
    op.expect(")")
    if len(uses) != len(types):
        op.fail(f"number of operands and types do not match: got {len(uses)} operands and {len(types)} types", start)
    return uses, types


def parse_default_and_cases(op: OpParser, flag: str, _: str, defaults: str, __: str, values: str, *cases: str) -> None:
    op.expect("default")
    op.expect(":")
    op.set_operands(defaults, *parse_destination(op))
    parse_branch_cases(op, flag, values, cases[1], lambda: op.accept(","))
