"""Functions and Arm's graphs, with their calls and returns."""

from __future__ import annotations

from collections.abc import Iterator

from ...api import (
    ArrayAttr,
    DialectAttr,
    DictionaryAttr,
    FunctionType,
    Op,
    OpParser,
    Problems,
    SymbolRefAttr,
    TypeAttr,
    cpp_class,
    cpp_function,
    define_op,
    expect,
    invariant,
    is_named,
    syntax,
)
from ..shared.functions import function_type, parse_signature, verify_call_operand_types, verify_entry_block
from .enums import quoted_case
from .types import ARRAY, POINTER, TENSOR, is_a, is_physical_pointer, member_type, pointee

# A graph's type is spelt as a function's is.
cpp_class("GraphType")(lambda type: isinstance(type, FunctionType))

define_op("spirv.func", more_traits=["VerifiesOwnBody"])
define_op("spirv.ARM.Graph", more_traits=["VerifiesOwnBody", "HasNoGenericForm"])


def _up_to_symbol_table(op: Op | None) -> Iterator[Op]:
    """The op and its ancestors."""
    while op and not op.has_trait("SymbolTable"):
        yield op
        op = op.parent


@cpp_function("spirv::isNestedInFunctionOpInterface")
def is_function_or_inside_one(op: Op | None) -> bool:
    return any(each.has_trait("FunctionOpInterface") for each in _up_to_symbol_table(op))


@cpp_function("spirv::isNestedInGraphARMOpInterface")
def is_graph_or_inside_one(op: Op | None) -> bool:
    return any(each.is_a("spirv.ARM.Graph") for each in _up_to_symbol_table(op))


@syntax("spirv.func", usage='@name(%argument: type, …) (-> type)? "control" (attributes {…})? {body}?')
@syntax("spirv.ARM.Graph", usage="@name(%argument: type, …) -> types (attributes {…})? {body}?")
def parse_function(op: OpParser) -> None:
    op.define_symbol()
    signature = parse_signature(op)
    op.attributes["function_type"] = TypeAttr(signature.type)
    if "function_control" in op.definition.attributes:
        op.attributes["function_control"] = quoted_case(op, "function_control")
    op.optional_attributes_with_keyword()
    signature.set_attributes(op)
    op.optional_region(signature.arguments)


def _decoration(function: Op, position: int) -> str | None:
    """That of one of its arguments."""
    dictionaries = function.optional_attribute("arg_attrs", ArrayAttr)
    if dictionaries is None:
        return None
    decoration = expect(dictionaries.elements[position], DictionaryAttr).get("spirv.decoration")
    return str(expect(decoration, DialectAttr)["value"]) if is_named(decoration, "spirv.decoration") else None


@invariant("spirv.func")
def has_a_spirv_signature(op: Op) -> Problems:
    type = function_type(op)
    if len(type.results) > 1:
        yield op.error("cannot have more than one result")
    for position, argument in enumerate(type.inputs):
        if not is_a(argument, POINTER):
            continue
        held, decoration = pointee(argument), _decoration(op, position)
        pointer = member_type(held) if is_a(held, ARRAY) else argument
        if is_a(held, POINTER):
            if is_physical_pointer(held) and decoration not in ("AliasedPointer", "RestrictPointer"):
                message = "with a pointer points to a physical buffer pointer must be decorated"
                yield op.error(f"{message} either 'AliasedPointer' or 'RestrictPointer'")
        elif decoration not in ("Aliased", "Restrict") and is_physical_pointer(pointer):
            yield op.error("with physical buffer pointer must be decorated either 'Aliased' or 'Restrict'")
    yield from verify_entry_block(op, type.inputs)


@invariant("spirv.Return")
def leaves_a_function_with_no_result(op: Op) -> Problems:
    function = op.enclosing("spirv.func")
    if function and function_type(function).results:
        yield op.error("cannot be used in functions returning value", note=(function, "the function"))


@invariant("spirv.ReturnValue")
def returns_the_result_of_the_function(op: Op) -> Problems:
    function = op.enclosing("spirv.func")
    if function is None:
        return
    results, value, note = function_type(function).results, op.value("value"), (function, "the function")
    if len(results) != 1:
        yield op.error(f"returns 1 value but enclosing function requires {len(results)} results", note=note)
    if value.type != results[0]:
        message = f" return value's type ('{value.type}') mismatch with function's result type ('{results[0]}')"
        yield op.error(message, value, note)


@invariant("spirv.FunctionCall", late=True)
def matches_the_callee(op: Op) -> Problems:
    operands, results = op.operands, op.result_types
    symbol = op.attribute("callee", SymbolRefAttr)
    callee = op.lookup_as(symbol, "spirv.func")
    if callee is None:
        yield op.symbol_error(f"callee function '{symbol.root}' not found in nearest symbol table", symbol)
        return
    type, note = function_type(callee), (callee, "the callee")
    if len(operands) != len(type.inputs):
        counts = f"expected {len(type.inputs)}, but provided {len(operands)}"
        yield op.error(f"has incorrect number of operands for callee: {counts}", note=note)
    yield from verify_call_operand_types(op, callee, type)
    if len(results) != len(type.results):
        counts = f"expected {len(type.results)}, but provided {len(results)}"
        yield op.error(f"has incorrect number of results has for callee: {counts}", note=note)
    if results and results[0] != type.results[0]:
        yield op.error(f"result type mismatch: expected '{type.results[0]}', but provided '{results[0]}'", note=note)


@invariant("spirv.ARM.Graph")
def maps_tensors_to_tensors(op: Op) -> Problems:
    if op.is_generic:
        # No text is read as a graph type, so only the custom form can give it one.
        yield op.error("attribute 'function_type' failed to satisfy constraint: type attribute of graph type")
    type = function_type(op)
    if not type.results:
        yield op.error("there should be at least one result")
    for noun, types in (("argument", type.inputs), ("result", type.results)):
        for position, each in enumerate(types):
            if not is_a(each, TENSOR):
                yield op.error(f"type of {noun} #{position} must be a TensorArmType, but got '{each}'")
    yield from verify_entry_block(op, type.inputs, "graph")


@invariant("spirv.ARM.GraphOutputs")
def gives_the_results_of_the_graph(op: Op) -> Problems:
    graph = expect(op.enclosing("spirv.ARM.Graph"), Op)
    results, note = function_type(graph).results, (graph, "the graph")
    if len(op.operands) != len(results):
        message = f"is returning {len(op.operands)} value(s) but enclosing spirv.ARM.Graph requires {len(results)}"
        yield op.error(f"{message} result(s)", note=note)
    for position, (operand, wanted) in enumerate(zip(op.operands, results)):
        if operand.type != wanted:
            message = f"type of return operand {position} ('{operand.type}') doesn't match graph result type"
            yield op.plain_error(f"{message} ('{wanted}')", operand, note)
