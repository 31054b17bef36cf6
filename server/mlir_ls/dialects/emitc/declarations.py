"""What stands at the top of a file or a class, and the ops that name it."""

from __future__ import annotations

import re

from ...api import (
    UNIT,
    ElementsAttr,
    FloatAttr,
    IntegerAttr,
    Op,
    OpParser,
    Problems,
    RankedTensorType,
    StringAttr,
    SymbolRefAttr,
    Type,
    TypeAttr,
    directive,
    expect,
    invariant,
    syntax,
)
from ..shared.functions import braces_are_not_empty, function_type, parse_function, verify_call
from ..shared.types import parameter
from .types import content, is_array, is_lvalue, is_opaque, is_supported

# Text


@syntax("emitc.include", usage='"file" | <"file">')
def parse_include(op: OpParser) -> None:
    is_standard, name = op.accept("<"), op.optional_string()
    if name is None:
        op.fail("expected string attribute", op.name_span)
    if is_standard and not op.accept(">"):
        op.fail("expected trailing '>' for standard include", op.name_span)
    op.attributes["include"] = StringAttr(name)
    if is_standard:
        op.attributes["is_standard_include"] = UNIT


@invariant("emitc.verbatim")
def has_an_operand_for_each_placeholder(op: Op) -> Problems:
    # With no operands, braces mean nothing.
    if not op.operands:
        return
    followers = re.findall(r"\{(.?)", op.string("value"), re.S)
    for follower in followers:
        if follower not in ("{", "}"):
            yield op.error("expected '}' after unescaped '{'" + " at end of string" * (not follower))
    if followers.count("}") != len(op.operands):
        yield op.error("requires operands for each placeholder in the format string")


# Functions


syntax("emitc.func", usage="@name(%argument: type, …) (-> type)? (attributes {…})? {body}?")(parse_function)
invariant("emitc.func")(braces_are_not_empty)


@invariant("emitc.func")
def has_a_signature_that_c_allows(op: Op) -> Problems:
    type = function_type(op)
    if any(map(is_lvalue, type.inputs)):
        yield op.error("cannot have lvalue type as argument")
    if len(type.results) > 1:
        yield op.error(f"requires zero or exactly one result, but has {len(type.results)}")
    if any(map(is_array, type.results)):
        yield op.error("cannot return array type")


@invariant("emitc.return")
def matches_the_function(op: Op) -> Problems:
    function = expect(op.parent, Op)
    name, results, note = function.string("sym_name"), function_type(function).results, (function, "the function")
    if len(op.operands) != len(results):
        message = f"has {len(op.operands)} operands, but enclosing function (@{name}) returns {len(results)}"
        yield op.error(message, note=note)
    for operand, wanted in zip(op.operands, results):
        if operand.type != wanted:
            message = f"type of the return operand ('{operand.type}') doesn't match function result type ('{wanted}')"
            yield op.plain_error(f"{message} in function @{name}", operand, note)


@invariant("emitc.call", late=True)
def matches_the_callee(op: Op) -> Problems:
    return verify_call(op, "emitc.func")


@invariant("emitc.declare_func", late=True)
def names_a_function(op: Op) -> Problems:
    symbol = op.attribute("sym_name", SymbolRefAttr)
    if op.lookup_as(symbol, "emitc.func") is None:
        yield op.symbol_error(f"'{symbol.root}' does not reference a valid function", symbol)


# Globals and fields

_NOT_AN_INITIAL_VALUE = "initial value should be a integer, float, elements or opaque attribute"


def _initializer_type(type: Type) -> Type:
    """An array is initialized from a tensor."""
    return RankedTensorType(content(type), parameter(type, "shape")) if is_array(type) else type


@directive("emitc", "EmitCGlobalOpTypeAndInitialValue", "EmitCFieldOpTypeAndInitialValue")
def type_and_initial_value(op: OpParser, type_name: str, value_name: str) -> None:
    """`i32` or `i32 = 1`"""
    type = op.type()
    op.attributes[type_name] = TypeAttr(type)
    if not op.accept("="):
        return
    value = op.attributes[value_name] = op.attribute(_initializer_type(type))
    if not (isinstance(value, IntegerAttr | FloatAttr) or is_opaque(value) or op.is_instance(value, "ElementsAttr")):
        op.fail(_NOT_AN_INITIAL_VALUE, op.name_span)


@invariant("emitc.global", "emitc.field")
def has_a_type_that_c_can_spell(op: Op) -> Problems:
    if not is_supported(op.type_attribute("type", Type)):
        yield op.error("expected valid emitc type")


@invariant("emitc.global")
def initial_value_fits(op: Op) -> Problems:
    type, value = op.type_attribute("type", Type), op.attributes.get("initial_value")
    if isinstance(value, ElementsAttr) and not is_array(type):
        yield op.error(f"expected array type, but got '{type}'")
    if isinstance(value, ElementsAttr | IntegerAttr | FloatAttr):
        if value.type != _initializer_type(type):
            yield op.error(f"initial value expected to be of type '{type}', but was of type '{value.type}'")
    elif value and not is_opaque(value) and not value.vague:
        yield op.error(f"{_NOT_AN_INITIAL_VALUE}, but got {value}")
    if op.flag("static_specifier") and op.flag("extern_specifier"):
        yield op.error("cannot have both static and extern specifiers")


@invariant("emitc.get_global", late=True)
def has_the_type_of_the_global(op: Op) -> Problems:
    symbol, result = op.attribute("name", SymbolRefAttr), op.type("result")
    variable = op.lookup_as(symbol, "emitc.global")
    if variable is None:
        yield op.symbol_error(f"'{symbol.root}' does not reference a valid emitc.global", symbol)
        return
    type, note = variable.type_attribute("type", Type), (variable, "the global")
    wanted = f"to match type '{type}' of the global @{symbol.root}"
    if is_array(type):
        if result != type:
            yield op.error(f"on array type expects result type '{result}' {wanted}", note=note)
    elif not is_lvalue(result):
        message = f"on non-array type expects result type to be an lvalue type for the global @{symbol.root}"
        yield op.error(message, note=note)
    elif content(result) != type:
        yield op.error(f"on non-array type expects result inner type '{content(result)}' {wanted}", note=note)


@invariant("emitc.field")
def is_a_named_member_of_a_class(op: Op) -> Problems:
    if not expect(op.parent, Op).is_a("emitc.class"):
        yield op.error("field must be nested within an emitc.class operation")
    if not op.string("sym_name"):
        yield op.error("field must have a non-empty symbol name")


@invariant("emitc.get_field")
def has_the_type_of_the_field(op: Op) -> Problems:
    if op.enclosing("emitc.class") is None:
        yield op.error(" must be nested within an emitc.class operation")
    symbol, result = op.attribute("field_name", SymbolRefAttr), op.type("result")
    field = op.lookup_as(symbol, "emitc.field")
    if field is None:
        yield op.symbol_error(f"field '{symbol}' not found in the class", symbol)
    elif result != (type := field.type_attribute("type", Type)):
        message = f"result type '{result}' does not match field '{symbol}' type '{type}'"
        yield op.error(message, note=(field, "the field"))
