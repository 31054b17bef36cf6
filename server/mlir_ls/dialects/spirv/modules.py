"""Modules, and their entry points."""

from __future__ import annotations

from ...api import (
    I32,
    ArrayAttr,
    DialectAttr,
    IntegerAttr,
    Op,
    OpParser,
    Problems,
    SymbolRefAttr,
    cpp_function,
    expect,
    invariant,
    syntax,
)
from ..shared.ops import has_parent
from .attributes import parse_flat_symbol, parse_named
from .enums import keyword_case, quoted_case


@cpp_function("spirv::isDirectInModuleLikeOp")
def is_module_like(op: Op) -> bool:
    return op.has_trait("SymbolTable")


@syntax("spirv.module", usage="@name? addressing memory (requires #spirv.vce<…>)? (attributes {…})? {body}")
def parse_module(op: OpParser) -> None:
    if op.token.startswith("@"):
        op.define_symbol()
    for name in ("addressing_model", "memory_model"):
        op.attributes[name] = keyword_case(op, name)
    if op.accept("requires"):
        op.attributes["vce_triple"] = parse_named(op, "spirv.vce")
    op.optional_attributes_with_keyword()
    op.region().always_has_block = True


@invariant("spirv.module", late=True)
def holds_only_spirv(op: Op) -> Problems:
    entry_points = set()
    for member in op.region().ops:
        if not member.name.startswith("spirv."):
            yield member.plain_error("'spirv.module' can only contain spirv.* ops")
        if member.is_a("spirv.EntryPoint"):
            key = member.attribute("fn", SymbolRefAttr), member.enum("execution_model")
            if key in entry_points:
                yield member.plain_error("duplicate of a previous EntryPointOp")
            entry_points.add(key)


@invariant("spirv.func", late=True)
def is_fit_for_a_module(op: Op) -> Problems:
    if not has_parent(op, "spirv.module"):
        return
    linkage = op.optional_attribute("linkage_attributes", DialectAttr)
    if op.region().is_empty and not (linkage and linkage["linkage_type"]["value"] == "Import"):
        message = "'spirv.module' cannot contain external functions without 'Import' linkage_attributes"
        yield op.plain_error(f"{message} (LinkageAttributes)")
    for member in op.region().ops:
        if not member.name.startswith("spirv."):
            yield member.plain_error("functions in 'spirv.module' can only contain spirv.* ops")


# Entry points


@syntax("spirv.ARM.GraphEntryPoint", usage="@graph, @variable, …")
def parse_interface(op: OpParser) -> None:
    op.attributes["fn"] = parse_flat_symbol(op)
    variables = op.separated(lambda: parse_flat_symbol(op)) if op.accept(",") else []
    op.attributes["interface"] = ArrayAttr(tuple(variables))


@syntax("spirv.EntryPoint", usage='"execution model" @function, @variable, …')
def parse_entry_point(op: OpParser) -> None:
    op.attributes["execution_model"] = quoted_case(op, "execution_model")
    parse_interface(op)


@invariant("spirv.EntryPoint", late=True)
def names_a_function_and_variables(op: Op) -> Problems:
    if not has_parent(op, "spirv.module"):
        return
    function = op.attribute("fn", SymbolRefAttr)
    if op.lookup_as(function, "spirv.func") is None:
        yield op.symbol_error(f"function '{function.root}' not found in 'spirv.module'", function)
    for symbol in (expect(each, SymbolRefAttr) for each in op.attribute("interface", ArrayAttr).elements):
        if len(symbol.path) > 1:
            yield op.plain_error(f"expected symbol reference for interface specification instead of '{symbol}")
        if op.lookup_as(symbol, "spirv.GlobalVariable") is None:
            yield op.symbol_error(f"expected spirv.GlobalVariable symbol reference instead of'{symbol}'", symbol)


@syntax("spirv.ExecutionMode", usage='@function "mode", value, …')
def parse_execution_mode(op: OpParser) -> None:
    op.attributes["fn"] = op.attribute()
    op.attributes["execution_mode"] = quoted_case(op, "execution_mode")
    values = op.separated(lambda: op.attribute_of(IntegerAttr, I32)) if op.accept(",") else []
    op.attributes["values"] = ArrayAttr(tuple(IntegerAttr(each.value, I32) for each in values))
