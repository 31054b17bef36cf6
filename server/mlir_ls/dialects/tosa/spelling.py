"""Ops whose attribute dictionary takes an enum's case as a bare word, and variables."""

from __future__ import annotations

from functools import partial
from typing import NamedTuple

from ...api import (
    ALL_OPERANDS,
    DYNAMIC,
    Attribute,
    OpParser,
    RankedType,
    ShapedType,
    StringAttr,
    Type,
    TypeAttr,
    Undecided,
    directive,
    find_enum,
    is_foreign,
    is_named,
    make_attribute,
    syntax,
    type_of_attribute,
)
from ..shared.shapes import extents_attribute


class _BareEnum(NamedTuple):
    key: str
    attribute: str
    enum: str
    mnemonics: str


_BARE_ENUMS = (
    _BareEnum("rounding_mode", "rounding_mode", "RoundingMode", "apply_scale rescale"),
    _BareEnum("mode", "resize_mode", "ResizeMode", "resize"),
    _BareEnum(
        "nan_mode", "nan_mode", "NanPropagationMode", "argmax clamp max_pool2d maximum minimum reduce_max reduce_min"
    ),
    _BareEnum(
        "block_size", "block_size", "BlockSize", "cast_from_block_scaled cast_to_block_scaled matmul_t_block_scaled"
    ),
)


def _parse_case(op: OpParser, bare: _BareEnum) -> Attribute | None:
    cases = find_enum("tosa", f"tosa::{bare.enum}").cases
    suggestion, start, word = op.suggestion(cases), op.span, op.optional_keyword()
    if word and word not in cases:
        op.fail(f"invalid {bare.attribute.replace('resize_', 'resize ')} value: {word}{suggestion}", start)
    return make_attribute(f"tosa.{bare.attribute}", value=word) if word else None


def _parse_entry(op: OpParser, bare: _BareEnum) -> None:
    start, key = op.span, op.keyword()
    op.expect("=")
    value = (key == bare.key and _parse_case(op, bare)) or op.attribute()
    if key in op.attributes:
        op.fail(f"attribute '{key}' occurs more than once in the attribute list", start)
    op.attributes[key] = value


def _parse_with_bare_enum(bare: _BareEnum, op: OpParser) -> None:
    uses = op.separated(op.use)
    if op.accept("{"):
        if not op.at("}"):
            op.separated(lambda: _parse_entry(op, bare))
        op.expect("}")
    op.expect(":")
    type = op.function_type()
    op.set_operands(ALL_OPERANDS, uses, type.inputs)
    op.results(type.results)
    if bare.key == "nan_mode":
        op.attributes.setdefault(bare.key, make_attribute("tosa.nan_mode", value="PROPAGATE"))
    # The compiler drops a value of the wrong class, so that it counts as left out.
    if not is_named(op.attributes.get(bare.key), f"tosa.{bare.attribute}"):
        op.attributes.pop(bare.key, None)


for _bare in _BARE_ENUMS:
    _names = (f"tosa.{mnemonic}" for mnemonic in _bare.mnemonics.split())
    _usage = f"%operand, … {{{_bare.key} = CASE, …}} : (types) -> types"
    syntax(*_names, usage=_usage)(partial(_parse_with_bare_enum, _bare))


def _type_of_initial_value(op: OpParser, value: Attribute) -> Type:
    type = type_of_attribute(value)
    if type is None and (value.vague or isinstance(value, StringAttr)):
        raise Undecided
    return type or op.fail("expected Typed attr")


@directive("tosa", "VariableOpTypeOrInitialValue")
def type_or_initial_value(op: OpParser, shape: str, element_type: str, initial_value: str) -> None:
    """`= dense<0> : tensor<2xi32>` or `: tensor<2xi32>`"""
    if op.accept("="):
        op.attributes[initial_value] = op.attribute()
        type = _type_of_initial_value(op, op.attributes[initial_value])
    else:
        type = op.colon_type()
    if is_foreign(type):
        raise Undecided
    if not isinstance(type, RankedType):
        op.fail("expected ranked type" if isinstance(type, ShapedType) else "expected shaped type")
    op.attributes[shape] = extents_attribute([-1 if extent == DYNAMIC else extent for extent in type.shape])
    op.attributes[element_type] = TypeAttr(type.element_type)
