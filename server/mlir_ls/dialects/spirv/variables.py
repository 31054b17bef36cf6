"""Variables, local to a function or global."""

from __future__ import annotations

from ...api import I32, Op, OpParser, Problems, StringAttr, SymbolRefAttr, Type, TypeAttr, invariant, syntax
from ..shared.ops import is_defined_by
from ..shared.parsing import enclosed, parse_enclosed_operand
from .attributes import parse_flat_symbol
from .enums import enum_attribute
from .types import ARRAY, POINTER, is_a, is_physical_pointer, member_type, pointee, storage_class


def _parse_tail(op: OpParser) -> Type:
    """`bind(0, 1) {attributes} : !spirv.ptr<...>`"""
    if op.accept("bind"):
        op.expect("(")
        op.attributes["descriptor_set"] = op.attribute(I32)
        op.expect(",")
        op.attributes["binding"] = op.attribute(I32)
        op.expect(")")
    elif op.accept("built_in"):
        op.attributes["built_in"] = enclosed(op, "(", lambda: op.attribute_of(StringAttr))
    op.optional_attributes()
    op.expect(":")
    start, type = op.span, op.type()
    if not is_a(type, POINTER):
        op.fail("expected spirv.ptr type", op.since(start))
    return type


@syntax("spirv.Variable", usage="(init(%value))? : pointer type")
def parse_variable(op: OpParser) -> None:
    if has_initializer := op.accept("init"):
        parse_enclosed_operand(op, "initializer")
    type = _parse_tail(op)
    if has_initializer:
        op.set_types("initializer", pointee(type))
    op.attributes["storage_class"] = enum_attribute("storage_class", storage_class(type))
    op.results([type])


@invariant("spirv.Variable")
def is_local_to_its_function(op: Op) -> Problems:
    type = op.type("pointer")
    if op.enum("storage_class") != "Function":
        message = "can only be used to model function-level variables."
        yield op.error(f"{message} Use spirv.GlobalVariable for module-level variables.")
    if storage_class(type) != "Function":
        yield op.error("storage class must match result pointer's storage class")
    initializer = op.optional_value("initializer")
    if initializer and not is_defined_by(
        initializer, "spirv.Constant", "spirv.mlir.referenceof", "spirv.mlir.addressof"
    ):
        yield op.error("initializer must be the result of a constant or spirv.GlobalVariable op", initializer)
    for name in filter(op.has, ("descriptor_set", "binding", "built_in")):
        yield op.error(f"cannot have '{name}' attribute (only allowed in spirv.GlobalVariable)")
    held = pointee(type)
    if is_physical_pointer(member_type(held) if is_a(held, ARRAY) else held):
        count = op.has("aliased_pointer") + op.has("restrict_pointer")
        if count == 0:
            yield op.error(
                " with physical buffer pointer must be decorated either 'AliasedPointer' or 'RestrictPointer'"
            )
        if count == 2:
            yield op.error(" with physical buffer pointer must have exactly one aliasing decoration")


@syntax("spirv.GlobalVariable", usage='@name (initializer(@constant))? (bind(set, binding) | built_in("…"))? : type')
def parse_global_variable(op: OpParser) -> None:
    op.define_symbol()
    if op.accept("initializer"):
        op.attributes["initializer"] = enclosed(op, "(", lambda: parse_flat_symbol(op))
    op.attributes["type"] = TypeAttr(_parse_tail(op))


@invariant("spirv.GlobalVariable")
def outlives_functions(op: Op) -> Problems:
    type = op.type_attribute("type", Type)
    if not is_a(type, POINTER):
        yield op.error("result must be of a !spv.ptr type")
    if storage_class(type) in ("Generic", "Function"):
        yield op.error(f"storage class cannot be '{storage_class(type)}'")
    symbol = op.optional_attribute("initializer", SymbolRefAttr)
    if symbol and op.lookup_as(symbol, "spirv.SpecConstant", "spirv.SpecConstantComposite") is None:
        message = "initializer must be result of a spirv.SpecConstant or spirv.SpecConstantCompositeOp op"
        yield op.symbol_error(message, symbol)


@invariant("spirv.mlir.addressof")
def names_a_global_variable(op: Op) -> Problems:
    symbol = op.attribute("variable", SymbolRefAttr)
    variable = op.lookup_as(symbol, "spirv.GlobalVariable")
    if variable is None:
        yield op.symbol_error("expected spirv.GlobalVariable symbol", symbol)
    elif variable.type_attribute("type", Type) != op.result_types[0]:
        message = "result type mismatch with the referenced global variable's type"
        yield op.error(message, note=(variable, "the variable"))
