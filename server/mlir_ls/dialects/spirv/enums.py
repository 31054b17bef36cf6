"""The three ways in which SPIR-V's syntax spells an enum's case."""

from __future__ import annotations

from ...api import NONE, Attribute, Enum, OpParser, Parser, StringAttr, find_enum, make_attribute
from ..shared.parsing import keyword_among


def case(p: Parser, enum_name: str, message: str) -> str:
    """A bare word. `message` has `{}` for a word that is no case."""
    return keyword_among(p, _enum(enum_name).cases, message)


def keyword_case(op: OpParser, mnemonic: str) -> Attribute:
    """`Logical`, as the attribute with this mnemonic."""
    word = case(op, _enum_name(mnemonic), f"invalid {mnemonic} attribute specification: {{}}")
    return enum_attribute(mnemonic, word)


def quoted_case(op: OpParser, mnemonic: str, name: str = "") -> Attribute:
    """`"Volatile|Aligned"`, as the attribute with this mnemonic. Messages call it `name`."""
    start, text, name = op.span, op.attribute(NONE), name or mnemonic
    if not isinstance(text, StringAttr):
        op.fail(f"expected {name} attribute specified as string", op.since(start))
    enum = _enum(_enum_name(mnemonic))
    words = [word.strip() for word in text.value.split("|")] if enum.separator else [text.value]
    if enum.number(words) is None or (enum.separator and "None" in words and text.value != "None"):
        op.fail(f"invalid {name} attribute specification: {StringAttr(text.value)}", start)
    return enum_attribute(mnemonic, *words)


def enum_attribute(mnemonic: str, *words: str) -> Attribute:
    enum = _enum(_enum_name(mnemonic))
    return make_attribute(f"spirv.{mnemonic}", value=enum.value(enum.number(words) or 0))


def _enum_name(mnemonic: str) -> str:
    return mnemonic.title().replace("_", "")


def _enum(name: str) -> Enum:
    return find_enum("spirv", f"spirv::{name}")
