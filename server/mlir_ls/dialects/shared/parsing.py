"""Small pieces of syntax that recur in many dialects."""

from __future__ import annotations

from collections.abc import Callable, Collection, Sequence
from typing import TypeVar

from ...api import Argument, OpParser, Parser, Span, Type, Use

T = TypeVar("T")
TypedUse = tuple[Use, Type]
_CLOSERS = {"(": ")", "[": "]", "{": "}", "<": ">"}


def enclosed(p: Parser, opener: str, contents: Callable[[], T]) -> T:
    """One thing in brackets."""
    p.expect(opener)
    found = contents()
    p.expect(_CLOSERS[opener])
    return found


def nonempty_list(p: Parser, opener: str, item: Callable[[], T]) -> list[T]:
    """One or more in brackets, with commas between."""
    return enclosed(p, opener, lambda: p.separated(item))


def keyword_among(p: Parser, choices: Collection[str], complaint: str) -> str:
    """`complaint` has `{}` for a word that is none of the choices."""
    if p.at_one_of(choices):
        return p.keyword()
    start, suggestion = p.span, p.suggestion(choices)
    p.fail(complaint.format(p.keyword()), start, suggestion=suggestion)


def typed_use(op: OpParser) -> TypedUse:
    """`%a : i32`"""
    return op.use(), op.colon_type()


def set_typed_operands(op: OpParser, name: str, pairs: Sequence[TypedUse]) -> None:
    op.set_operands(name, [use for use, _ in pairs], [type for _, type in pairs])


def parse_enclosed_operand(op: OpParser, name: str, type: Type | None = None) -> None:
    """`(%a)`"""
    enclosed(op, "(", lambda: op.operand(name, type))


def parse_operands_and_types(op: OpParser, name: str) -> None:
    """`(%a, %b : i32, f32)`"""
    op.expect("(")
    op.operands(name)
    op.set_types(name, op.colon_types())
    op.expect(")")


def require_a_type_each(op: OpParser, uses: Sequence[Use], types: Sequence[object], at: Span) -> None:
    if len(uses) != len(types):
        op.fail(f"number of operands and types do not match: got {len(uses)} operands and {len(types)} types", at)


def give_types(arguments: Sequence[Argument], types: Sequence[Type]) -> None:
    """For names whose types are spelt further on."""
    for argument, type in zip(arguments, types):
        argument.type = type
