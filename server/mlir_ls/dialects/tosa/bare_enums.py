"""Ops whose attribute dictionary takes an enum's case as a bare word."""

from __future__ import annotations

from functools import partial
from typing import NamedTuple

from ...api import ALL_OPERANDS, Attribute, OpParser, find_enum, is_named, make_attribute, syntax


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
        op.fail(f"invalid {bare.attribute.replace('resize_', 'resize ')} value: {word}", start, suggestion=suggestion)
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
