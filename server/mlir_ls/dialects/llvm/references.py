"""Ops that name globals and functions."""

from __future__ import annotations

from ...api import ArrayAttr, Op, Problems, SymbolRefAttr, Type, Undecided, expect, invariant, is_named
from .globals import linkage, returned_type
from .types import address_space, is_pointer, signature_of

_FUNCTION, _GLOBAL, _ALIAS = "llvm.func", "llvm.mlir.global", "llvm.mlir.alias"


def _addressee(address: Op) -> Op | None:
    symbol = address.attribute("global_name", SymbolRefAttr)
    return address.lookup_as(symbol, _GLOBAL, _FUNCTION, _ALIAS, "llvm.mlir.ifunc")


@invariant("llvm.mlir.addressof", late=True)
def names_a_global(op: Op) -> Problems:
    target = _addressee(op)
    if target is None:
        message = (
            "must reference a global defined by 'llvm.mlir.global', 'llvm.mlir.alias' or 'llvm.func' or "
            "'llvm.mlir.ifunc'"
        )
        yield op.symbol_error(message, op.attribute("global_name", SymbolRefAttr))
    elif target.is_a(_GLOBAL, _ALIAS):
        is_global = target.is_a(_GLOBAL)
        space = target.integer("addr_space") if is_global else address_space(expect(returned_type(target), Type))
        if address_space(op.type("res")) != space:
            message = "pointer address space must match address space of the referenced global or alias"
            yield op.error(message, note=(target, f"it is in address space {space}"))


@invariant("llvm.dso_local_equivalent", late=True)
def names_a_function(op: Op) -> Problems:
    symbol = op.attribute("function_name", SymbolRefAttr)
    target = op.lookup_as(symbol, _FUNCTION, _ALIAS)
    if target is None:
        yield op.symbol_error("must reference a global defined by 'llvm.func' or 'llvm.mlir.alias'", symbol)
        return
    for inner in target.walk() if target.is_a(_ALIAS) else ():
        if inner.is_a("llvm.mlir.addressof") and (aliased := _addressee(inner)) and aliased.is_a(_GLOBAL):
            yield op.error("must reference an alias to a function")
    if linkage(target) == "extern_weak":
        yield op.error("target function with 'extern_weak' linkage not allowed")


def _through_aliases(target: Op | None) -> Op | None:
    seen: set[Op] = set()
    while target and target.is_a(_ALIAS):
        terminator = expect(target.region().terminator, Op)
        address = terminator.operands[0].defining_op if terminator.operands else None
        if target in seen or address is None or not address.is_a("llvm.mlir.addressof"):
            raise Undecided
        seen.add(target)
        target = _addressee(address)
    return target


@invariant("llvm.mlir.ifunc", late=True)
def has_a_resolver(op: Op) -> Problems:
    symbol, type = op.attribute("resolver", SymbolRefAttr), op.type_attribute("resolver_type", Type)
    resolver = _through_aliases(op.lookup(symbol))
    if resolver is None or not resolver.is_a(_FUNCTION):
        yield op.symbol_error("must have a function resolver", symbol)
        return
    if resolver.region().is_empty or linkage(resolver) == "available_externally":
        yield op.error("resolver must be a definition")
    if not any(map(is_pointer, signature_of(resolver.type_attribute("function_type", Type)).results)):
        yield op.error("resolver must return a pointer")
    if not is_pointer(type) or address_space(type) != op.integer("address_space"):
        yield op.error("resolver has incorrect type")


@invariant("llvm.mlir.global_ctors", "llvm.mlir.global_dtors")
def lists_defined_functions(op: Op) -> Problems:
    name = op.name.removeprefix("llvm.mlir.global_")
    functions, priorities, data = (op.attribute(each, ArrayAttr).elements for each in (name, "priorities", "data"))
    for element in data:
        if not is_named(element, "llvm.zero") and not (isinstance(element, SymbolRefAttr) and len(element.path) == 1):
            yield op.plain_error("data element must be symbol or #llvm.zero")
    if not len(functions) == len(priorities) == len(data):
        yield op.plain_error(f"{name}, priorities, and data must have the same number of elements")
    for symbol in (expect(each, SymbolRefAttr) for each in functions):
        function = op.lookup_as(symbol, _FUNCTION)
        if function is None:
            yield op.symbol_error(f"'{symbol.root}' does not reference a valid LLVM function", symbol)
        elif function.region().is_empty:
            yield op.error(f"'{symbol.root}' does not have a definition")
