"""Globals, aliases, comdats, and the other ops that belong to a module."""

from __future__ import annotations

from ...api import (
    I8,
    UNIT,
    ArrayAttr,
    Attribute,
    DenseElementsAttr,
    ElementsAttr,
    FloatAttr,
    IntegerAttr,
    Op,
    OpParser,
    Problems,
    StringAttr,
    SymbolRefAttr,
    Type,
    TypeAttr,
    Undecided,
    all_hold,
    directive,
    invariant,
    is_named,
    syntax,
)
from ..shared.parsing import enclosed
from .attributes import parse_keywords
from .constants import byte_length, holds_string
from .types import array_type, is_compatible_outer, is_llvm, is_pointer, is_unsupported_target

_PREFIX = "linkage? visibility? thread_local? unnamed_addr?"
_DEFINING_LINKAGES = ("private", "internal", "linkonce", "weak", "linkonce_odr", "weak_odr")


def linkage(op: Op) -> str:
    return op.enum("linkage") if op.has("linkage") else "external"


@directive("llvm", "LLVMLinkage")
def parse_linkage(op: OpParser, name: str) -> None:
    parse_keywords(op, name)


def parse_comdat(op: OpParser) -> None:
    if op.accept("comdat"):
        op.attributes["comdat"] = enclosed(op, "(", lambda: op.attribute_of(SymbolRefAttr))


def _parse_prefix(op: OpParser) -> None:
    parse_keywords(op, "linkage", "visibility_")
    if op.accept("thread_local"):
        op.attributes["thread_local_"] = UNIT
    parse_keywords(op, "unnamed_addr")


def _parse_optional_type(op: OpParser) -> Type | None:
    op.optional_attributes()
    types = op.optional_colon_types()
    if len(types) > 1:
        op.fail("expected zero or one type", op.name_span)
    return types[0] if types else None


def _parse_initializer(op: OpParser) -> None:
    """Its `llvm.return` must be spelt, though the definition calls it implicit."""
    op.region(terminator="")


@syntax(
    "llvm.mlir.global",
    usage=f"{_PREFIX} constant? @name(value?) (comdat(@selector))? {{attributes}}? : type {{initializer}}?",
)
def parse_global(op: OpParser) -> None:
    _parse_prefix(op)
    if op.accept("constant"):
        op.attributes["constant"] = UNIT
    op.define_symbol()
    op.expect("(")
    value = None if op.at(")") else op.attribute()
    op.expect(")")
    if value:
        op.attributes["value"] = value
    parse_comdat(op)
    type = _parse_optional_type(op)
    if type is None:
        if not isinstance(value, StringAttr):
            op.fail("type can only be omitted for string globals", op.name_span)
        type = array_type(byte_length(value), I8)
    elif op.at("{"):
        _parse_initializer(op)
    op.attributes["global_type"] = TypeAttr(type)


@syntax("llvm.mlir.alias", usage=f"{_PREFIX} @name {{attributes}}? : type {{initializer}}")
def parse_alias(op: OpParser) -> None:
    _parse_prefix(op)
    op.define_symbol()
    if type := _parse_optional_type(op):
        op.attributes["alias_type"] = TypeAttr(type)
    _parse_initializer(op)


def _may_be_global(type: Type) -> bool:
    return is_compatible_outer(type) and not is_llvm(type, "void", "token", "metadata", "label")


@invariant("llvm.mlir.global")
def has_a_global_type(op: Op) -> Problems:
    if not _may_be_global(op.type_attribute("global_type", Type)):
        yield op.error("expects type to be a valid element type for an LLVM global")


@invariant("llvm.mlir.global", "llvm.linker_options", "llvm.module_flags")
def is_in_a_module(op: Op) -> Problems:
    parent = op.parent
    if parent and not (parent.has_trait("SymbolTable") and parent.has_trait("IsIsolatedFromAbove")):
        yield op.error("must appear at the module level")


@invariant("llvm.mlir.global")
def has_a_value_of_its_type(op: Op) -> Problems:
    type, value = op.type_attribute("global_type", Type), op.attributes.get("value")
    if isinstance(value, StringAttr) and not holds_string(type, value):
        yield op.error("requires an i8 array type of the length equal to that of the string attribute")
    if is_unsupported_target(type, "amdgcn.named.barrier"):
        yield op.error("this target extension type cannot be used in a global")
    if value and is_llvm(type, "target"):
        yield op.error("global with target extension type can only be initialized with zero-initializer")
    if linkage(op) == "appending" and not is_llvm(type, "array"):
        yield op.error("expected array type for 'appending' linkage")
    if linkage(op) == "common" and value and not _is_zero(value):
        yield op.error("expected zero value for 'common' linkage")


def _is_zero(value: Attribute) -> bool:
    if isinstance(value, IntegerAttr | FloatAttr):
        return not value.value
    if isinstance(value, DenseElementsAttr):
        return not any(value.elements)
    if isinstance(value, ArrayAttr):
        return all_hold(_is_zero, value.elements)
    if isinstance(value, ElementsAttr) or value.vague:
        raise Undecided
    return False


@invariant("llvm.mlir.global")
def names_a_comdat(op: Op) -> Problems:
    symbol = op.optional_attribute("comdat", SymbolRefAttr)
    if symbol and not op.lookup_as(symbol, "llvm.comdat_selector"):
        yield op.plain_error("expected comdat symbol")


@invariant("llvm.mlir.global")
def is_aligned_to_a_power_of_two(op: Op) -> Problems:
    if op.has("alignment") and (op.integer("alignment") % 2**64).bit_count() != 1:
        yield op.plain_error("alignment attribute is not a power of 2")


def returned_type(op: Op) -> Type | None:
    """What the initializer of a global or an alias gives."""
    terminator = op.region().terminator
    if terminator is None or not terminator.is_a("llvm.return"):
        raise Undecided
    return next(iter(terminator.operand_types), None)


def _ops_with_effects(op: Op) -> list[Op]:
    """Those of its initializer that surely have effects on memory."""
    return [
        inner
        for inner in op.region().ops
        if not inner.has_trait("MemoryEffectOpInterface")
        or inner.has_trait("HasMemoryEffects")
        or inner.is_a("llvm.load", "llvm.store")
    ]


@invariant("llvm.mlir.global", late=True)
def has_a_pure_initializer(op: Op) -> Problems:
    if op.region().is_empty:
        return
    returned, type = returned_type(op), op.type_attribute("global_type", Type)
    if returned is None:
        yield op.error("initializer region cannot return void")
    elif returned != type:
        yield op.error(f"initializer region type '{returned}' does not match global type '{type}'")
    for inner in _ops_with_effects(op):
        yield inner.plain_error("ops with side effects not allowed in global initializers")
    if op.has("value"):
        yield op.error("cannot have both initializer value and region")


@invariant("llvm.mlir.alias")
def can_be_an_alias(op: Op) -> Problems:
    if not _may_be_global(op.type_attribute("alias_type", Type)):
        yield op.error("expects type to be a valid element type for an LLVM global alias")
    if linkage(op) not in (*_DEFINING_LINKAGES, "external", "available_externally"):
        options = f"{', '.join(_DEFINING_LINKAGES)}, external or available_externally"
        yield op.error(f"'{linkage(op)}' linkage not supported in aliases, available options: {options}")


@invariant("llvm.mlir.alias", late=True)
def gives_a_pointer(op: Op) -> Problems:
    returned = returned_type(op)
    if returned is None or not is_pointer(returned):
        yield op.error("initializer region must always return a pointer")
    for inner in _ops_with_effects(op):
        yield inner.plain_error("ops with side effects are not allowed in alias initializers")


@invariant("llvm.mlir.ifunc")
def can_be_an_ifunc(op: Op) -> Problems:
    if linkage(op) not in (*_DEFINING_LINKAGES, "external"):
        options = f"{', '.join(_DEFINING_LINKAGES)}, or external linkage"
        yield op.error(f"'{linkage(op)}' linkage not supported in ifuncs, available options: {options}")


@invariant("llvm.comdat", late=True)
def holds_only_selectors(op: Op) -> Problems:
    for inner in op.region().ops:
        if not inner.is_a("llvm.comdat_selector"):
            yield inner.plain_error("only comdat selector symbols can appear in a comdat region")


@invariant("llvm.module_flags")
def holds_only_flags(op: Op) -> Problems:
    if not all(is_named(flag, "llvm.mlir.module_flag") for flag in op.attribute("flags", ArrayAttr).elements):
        yield op.error("expected a module flag attribute")
