"""How the dialect's types are spelt. Inside one of them, the others may go without `!llvm.`."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import nullcontext, suppress
from typing import Any

from ...api import (
    DialectType,
    OpaqueType,
    Parser,
    Span,
    Type,
    Undecided,
    define_value,
    joined,
    make_type,
    reject_unknown_values,
    string_literal,
    value_directive,
    value_invariant,
    value_syntax,
)
from ..shared.parsing import keyword_among
from .types import is_compatible, is_llvm, is_own

_WITH_PARAMETERS = ("array", "func", "ptr", "struct", "target")
_WITHOUT_RECORDS = ("void", "token", "label", "metadata")
_MNEMONICS = (*_WITH_PARAMETERS, *_WITHOUT_RECORDS, "ppc_fp128", "x86_amx")
_NEVER_ELEMENTS = (*_WITHOUT_RECORDS, "func")
_UNKNOWN_TYPE = "unknown LLVM type: {}"
_DIFFERENT_BODY = "identified type already used with a different body"


for _mnemonic in (*_WITHOUT_RECORDS, "ppc_fp128"):
    define_value(f"!llvm.{_mnemonic}", [])
# A literal struct has None for its identifier, and an opaque one has None for its body.
define_value("!llvm.struct", ["identifier", "body", "is_packed"])
reject_unknown_values("!llvm", _UNKNOWN_TYPE)


def show_nested(type: Type) -> str:
    with suppress(Undecided):
        if is_own(type) and not is_llvm(type, "ppc_fp128") and is_compatible(type):
            return str(type).removeprefix("!llvm.")
    return str(type)


@value_directive("llvm", "PrettyLLVMType", show_nested)
def parse_nested(p: Parser) -> Type:
    if p.at_type():
        return p.type()
    mnemonic = keyword_among(p, _MNEMONICS, _UNKNOWN_TYPE)
    if mnemonic == "struct" and (reference := _optional_self_reference(p)):
        return reference
    type: Type = p.stripped(f"!llvm.{mnemonic}") if mnemonic in _WITH_PARAMETERS else make_type(f"llvm.{mnemonic}")
    return type


def _optional_self_reference(p: Parser) -> Type | None:
    """`<"name">` inside that struct. A type cannot hold itself, so this one is known only by its spelling."""
    before = p.snapshot()
    name = p.optional_string() if p.accept("<") else None
    if name is not None and _key(name) in p.being_defined and p.accept(">"):
        return OpaqueType("llvm", f"struct<{string_literal(name)}>")
    p.rewind(before)
    return None


def _show_struct(struct: DialectType) -> str:
    name = "" if struct["identifier"] is None else f"{string_literal(struct['identifier'])}, "
    if struct["body"] is None:
        return f"<{name}opaque>"
    return f"<{name}{'packed ' * struct['is_packed']}({joined(map(show_nested, struct['body']))})>"


@value_syntax("!llvm.struct", _show_struct)
def parse_struct(p: Parser) -> dict[str, Any]:
    """`<(i32, f32)>`, `<"name", packed (i8)>` or `<"name", opaque>`"""
    if _optional_self_reference(p):
        raise Undecided
    p.expect("<")
    start, name = p.span, p.optional_string()
    if name is not None:
        if p.at(">"):
            p.fail("struct without a body only allowed in a recursive struct")
        p.expect(",")
    if p.at("opaque") and name is None:
        p.fail("only identified structs can be opaque")
    is_opaque = p.accept("opaque")
    is_packed = not is_opaque and p.accept("packed")
    body = None if is_opaque else _parse_members(p, name, start)
    p.expect(">")
    if name is not None:
        conflict = "redeclaring defined struct as opaque" if is_opaque else _DIFFERENT_BODY
        p.declare(_key(name), (_outline(body), is_packed), start, conflict)
    return {"identifier": name, "body": body, "is_packed": is_packed}


def _parse_members(p: Parser, name: str | None, start: Span) -> tuple[Type, ...]:
    if name is not None and _key(name) in p.being_defined:
        p.fail("identifier already used for an enclosing struct", start)
    with nullcontext() if name is None else p.defining(_key(name)):
        return tuple(p.delimited("(", lambda: parse_nested(p)))


def _key(name: str) -> str:
    return f"llvm.struct<{string_literal(name)}>"


def _outline(part: object) -> object:
    """What is the same in all spellings of a type. A named struct is spelt with its body only outside itself."""
    if isinstance(part, tuple):
        return tuple(map(_outline, part))
    if isinstance(part, OpaqueType):
        return f"{part.dialect}.{part.body}" if is_own(part) else part.name
    if not isinstance(part, DialectType):
        return None if isinstance(part, Type) and part.vague else part
    if is_llvm(part, "struct") and part["identifier"] is not None:
        return _key(part["identifier"])
    return part.name, _outline(part.parameters)


def _show_parameters(types: tuple[Type, ...], is_variadic: bool) -> str:
    return joined([*map(show_nested, types), *["..."] * is_variadic]) + ")"


@value_directive("llvm", "FunctionTypes", _show_parameters)
def parse_parameters(p: Parser) -> tuple[tuple[Type, ...], bool]:
    """`i32, f32, ...)`"""
    types, is_variadic = [], False
    has_next = not p.at(")")
    while has_next and not (is_variadic := p.accept("...")):
        types.append(parse_nested(p))
        has_next = p.accept(",")
    p.expect(")")
    return tuple(types), is_variadic


@value_directive("llvm", "ExtTypeParams", lambda types, numbers: joined([*types, *numbers]))
def parse_target_parameters(p: Parser) -> tuple[tuple[Type, ...], tuple[int, ...]]:
    """Types, and then integers."""
    types: list[Type] = []
    numbers: list[int] = []

    def parameter() -> None:
        number = p.optional_integer()
        if number is not None:
            numbers.append(number % 2**32)
        elif numbers:
            p.fail("failed to parse parameter list for target extension type")
        else:
            types.append(parse_nested(p))

    p.separated(parameter)
    return tuple(types), tuple(numbers)


@value_invariant("!llvm.struct")
def has_valid_members(struct: DialectType) -> Iterator[str]:
    for member in struct["body"] or ():
        if is_llvm(member, *_NEVER_ELEMENTS):
            yield f"invalid LLVM structure element type: '{member}'"


@value_invariant("!llvm.array")
def has_a_valid_element(array: DialectType) -> Iterator[str]:
    if is_llvm(array["elementType"], *_NEVER_ELEMENTS):
        yield f"invalid array element type: '{array['elementType']}'"


@value_invariant("!llvm.func")
def has_a_valid_signature(function: DialectType) -> Iterator[str]:
    if is_llvm(function["returnType"], "func", "metadata", "label"):
        yield f"invalid function result type: '{function['returnType']}'"
    for argument in function["params"]:
        if is_llvm(argument, "void", "func"):
            yield f"invalid function argument type: '{argument}'"
