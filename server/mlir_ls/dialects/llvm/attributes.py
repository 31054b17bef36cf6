"""The dialect's attributes, other than those for debug information."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from ...api import (
    ArrayAttr,
    DialectAttr,
    DistinctAttr,
    IntegerAttr,
    IntegerType,
    OpParser,
    Parser,
    StringAttr,
    cpp_class,
    define_value,
    find_enum,
    is_named,
    joined,
    make_attribute,
    parameter_syntax,
    value_invariant,
    value_syntax,
)
from ..shared.integers import wrapped
from ..shared.parsing import nonempty_list

_KEYWORD_ATTRIBUTES = {
    "linkage": ("llvm.linkage", "linkage", "LLVM::linkage::Linkage"),
    "CConv": ("llvm.cconv", "CallingConv", "LLVM::cconv::CConv"),
    "TailCallKind": ("llvm.tailcallkind", "tailCallKind", "LLVM::tailcallkind::TailCallKind"),
}
"""By the name that ops give it: the attribute, its parameter and that parameter's enum."""
_KEYWORD_INTEGERS = {"visibility_": "LLVM::Visibility", "unnamed_addr": "LLVM::UnnamedAddr"}


def parse_keywords(op: OpParser, *names: str) -> None:
    """Enum attributes that are each spelt as an optional keyword. One that is left out takes its first case."""
    for name in names:
        if name in _KEYWORD_INTEGERS:
            enum = find_enum("llvm", _KEYWORD_INTEGERS[name])
            op.attributes[name] = enum.attribute(op.optional_keyword(*enum.cases) or 0)
        else:
            attribute, parameter, enum_name = _KEYWORD_ATTRIBUTES[name]
            cases = list(find_enum("llvm", enum_name).cases)
            op.attributes[name] = make_attribute(attribute, **{parameter: op.optional_keyword(*cases) or cases[0]})


@parameter_syntax(("#llvm.cconv", "CallingConv"))
def parse_calling_convention(p: Parser) -> object:
    return p.enum(find_enum("llvm", "LLVM::cconv::CConv"))


@parameter_syntax(("#llvm.tailcallkind", "tailCallKind"))
def parse_tail_call_kind(p: Parser) -> object:
    return p.enum(find_enum("llvm", "LLVM::tailcallkind::TailCallKind"))


@parameter_syntax(("#llvm.tbaa_type_desc", "members"), show=lambda all: f"{{{joined(each.stripped for each in all)}}}")
def parse_tbaa_members(p: Parser) -> tuple[DialectAttr, ...]:
    return tuple(nonempty_list(p, "{", lambda: p.stripped("#llvm.tbaa_member")))


@cpp_class("TBAANodeAttr")
def is_tbaa_node(value: object) -> bool:
    return is_named(value, "llvm.tbaa_root", "llvm.tbaa_type_desc")


define_value("#llvm.constant_range", ["width", "lower", "upper"])


@value_syntax("#llvm.constant_range", lambda range: f"<i{range['width']}, {range['lower']}, {range['upper']}>")
def parse_constant_range(p: Parser) -> dict[str, Any]:
    """`<i32, 0, 12>`"""
    p.expect("<")
    width = p.type_of(IntegerType).width

    def bound() -> int:
        p.expect(",")
        return wrapped(p.integer(bits=1 << 16), max(width, 1))

    parameters = {"width": width, "lower": bound(), "upper": bound()}
    p.expect(">")
    return parameters


@value_invariant("#llvm.alias_scope")
def has_a_valid_id(scope: DialectAttr) -> Iterator[str]:
    if not isinstance(scope["id"], StringAttr | DistinctAttr):
        yield "id of an alias scope must be a StringAttr or a DistrinctAttr"


@value_invariant("#llvm.target_features")
def has_signed_features(features: DialectAttr) -> Iterator[str]:
    for feature in features["features"]:
        if not feature.value:
            yield "target features can not be null or empty"
        if not feature.value.startswith(("+", "-")):
            yield "target features must start with '+' or '-'"
        if "," in feature.value:
            yield "target features can not contain ','"


@value_invariant("#llvm.mlir.module_flag")
def has_a_value_for_its_key(flag: DialectAttr) -> Iterator[str]:
    key, value = flag["key"].value, flag["value"]
    if key == "CG Profile":
        if not (isinstance(value, ArrayAttr) and all(is_named(e, "llvm.cgprofile_entry") for e in value.elements)):
            yield "'CG Profile' key expects an array of '#llvm.cgprofile_entry'"
    elif key == "ProfileSummary":
        if not is_named(value, "llvm.profile_summary"):
            yield "'ProfileSummary' key expects a '#llvm.profile_summary' attribute"
    elif not isinstance(value, IntegerAttr | StringAttr):
        yield f"only integer and string values are currently supported for unknown key '{flag['key']}'"
