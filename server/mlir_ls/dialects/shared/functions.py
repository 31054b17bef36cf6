"""Ops that are functions, and their calls and returns."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

from ...api import (
    Argument,
    ArrayAttr,
    Attribute,
    DictionaryAttr,
    FunctionType,
    Op,
    OpParser,
    Problems,
    StringAttr,
    SymbolRefAttr,
    Type,
    TypeAttr,
    Undecided,
    expect,
    invariant,
    verify_signature_attribute,
)

FUNCTION_USAGE = "visibility? @name(%argument: type, …) (-> types)? (attributes {…})? {body}?"


@dataclass
class ParsedSignature:
    arguments: list[Argument]
    results: list[Type]
    result_attributes: list[dict[str, Attribute]]
    is_variadic: bool

    @property
    def type(self) -> FunctionType:
        return FunctionType(tuple(argument.type for argument in self.arguments), tuple(self.results))

    def set_attributes(self, op: OpParser) -> None:
        """Give the op its `arg_attrs` and `res_attrs`."""
        set_dictionaries(op, "arg_attrs", [argument.attributes for argument in self.arguments])
        set_dictionaries(op, "res_attrs", self.result_attributes)


def set_dictionaries(op: OpParser, name: str, dictionaries: Sequence[dict[str, Attribute]]) -> None:
    """An array with the attributes of each argument or result. It is left out if none has any."""
    if any(dictionaries):
        op.attributes[name] = ArrayAttr(tuple(map(DictionaryAttr.of, dictionaries)))


def parse_signature(op: OpParser, allow_variadic: bool = False) -> ParsedSignature:
    """`(%a: i32 {attributes}, ...) -> (f32 {attributes})`; the arguments all have names, or none has."""
    signature = ParsedSignature([], [], [], False)
    arguments = signature.arguments

    def argument() -> None:
        if signature.is_variadic:
            op.fail("variadic arguments must be in the end of the argument list")
        if allow_variadic and op.accept("..."):
            signature.is_variadic = True
            return
        if arguments and op.at_value() != (arguments[-1].slot >= 0):
            op.fail("expected type instead of SSA identifier" if op.at_value() else "expected SSA identifier")
        arguments.append(op.argument(has_type=True, has_attributes=True) if op.at_value() else op.unnamed_argument())

    op.delimited("(", argument)
    if op.accept("->"):
        signature.results, signature.result_attributes = parse_results(op)
    return signature


def parse_results(op: OpParser) -> tuple[list[Type], list[dict[str, Attribute]]]:
    """One type, or types with their attributes in parentheses."""
    if not op.at("("):
        return [op.type()], [{}]
    results = op.delimited("(", lambda: (op.type(), op.optional_dictionary()))
    return [type for type, _ in results], [attributes for _, attributes in results]


def parse_visibility(op: OpParser) -> None:
    if visibility := op.optional_keyword("public", "private", "nested"):
        op.attributes["sym_visibility"] = StringAttr(visibility)


def parse_function(op: OpParser) -> None:
    """`private @name(%a: i32) -> f32 attributes {...} {...}`"""
    parse_visibility(op)
    op.define_symbol()
    signature = parse_signature(op)
    start = op.span
    attributes = op.dictionary() if op.accept("attributes") else {}
    for name in ("sym_visibility", "sym_name", "function_type"):
        if name in attributes:
            message = "is an inferred attribute and should not be specified in the explicit attribute dictionary"
            op.fail(f"'{name}' {message}", start)
    op.attributes.update(attributes, function_type=TypeAttr(signature.type))
    signature.set_attributes(op)
    op.optional_region(signature.arguments)


def function_type(function: Op) -> FunctionType:
    return function.type_attribute("function_type", FunctionType)


@invariant("FunctionOpInterface")
def matches_its_type(op: Op) -> Problems:
    type = function_type(op)
    yield from verify_function(op, type.inputs, type.results)


def verify_function(op: Op, inputs: Sequence[Type], results: Sequence[Type]) -> Problems:
    for name, noun, types in (("arg_attrs", "argument", inputs), ("res_attrs", "result", results)):
        array = op.optional_attribute(name, ArrayAttr)
        if array and len(array.elements) != len(types):
            message = f"expects {noun} attribute array to have the same number of elements as the number of function"
            yield op.error(f"{message} {noun}s, got {len(array.elements)}, but expected {len(types)}")
        for dictionary, type in zip(array.elements if array else (), types):
            for key, attribute in expect(dictionary, DictionaryAttr).entries:
                if "." not in key:
                    yield op.error(f"{noun}s may only have dialect attributes")
                with suppress(Undecided):
                    yield from verify_signature_attribute(op, key, attribute, type, noun == "result")
    if not op.has_trait("VerifiesOwnBody"):
        yield from verify_entry_block(op, inputs)


def verify_entry_block(op: Op, inputs: Sequence[Type], noun: str = "function") -> Problems:
    if op.region().is_empty:
        return
    actual = op.region().argument_types
    if len(actual) != len(inputs):
        yield op.error(f"entry block must have {len(inputs)} arguments to match {noun} signature")
    for position, (found, wanted) in enumerate(zip(actual, inputs)):
        if found != wanted:
            message = f"type of entry block argument #{position}('{found}') must match the type of the corresponding"
            yield op.error(f"{message} argument in {noun} signature('{wanted}')")


def braces_are_not_empty(op: Op) -> Problems:
    if op.region().is_spelt and op.region().is_empty and not op.is_generic:
        yield op.plain_error(f"custom op '{op.name}' expected non-empty function body")


def declaration_is_not_public(op: Op) -> Problems:
    if op.region().is_empty and (not op.has("sym_visibility") or op.string("sym_visibility") == "public"):
        yield op.error("symbol declaration cannot have public visibility")


def verify_call_operand_types(op: Op, callee: Op, type: FunctionType) -> Problems:
    for position, (operand, wanted) in enumerate(zip(op.operands, type.inputs)):
        if operand.type != wanted:
            message = f"operand type mismatch: expected operand type '{wanted}', but provided '{operand.type}'"
            yield op.error(f"{message} for operand number {position}", operand, (callee, "the callee"))


def verify_call(op: Op, function_op: str, noun: str = "function") -> Problems:
    """The op's `callee` is an op of this name, whose type its operands and results match."""
    symbol = op.attribute("callee", SymbolRefAttr)
    callee = op.lookup_as(symbol, function_op)
    if callee is None:
        yield op.symbol_error(f"'{symbol.root}' does not reference a valid {noun}", symbol)
        return
    type, note = function_type(callee), (callee, "the callee")
    if len(op.operands) != len(type.inputs):
        yield op.error("incorrect number of operands for callee", note=note)
    yield from verify_call_operand_types(op, callee, type)
    if len(op.result_types) != len(type.results):
        yield op.error("incorrect number of results for callee", note=note)
    for position, (found, wanted) in enumerate(zip(op.result_types, type.results)):
        if found != wanted:
            yield op.error(f"result type mismatch at index {position}", note=note)


def verify_return(op: Op, verb: str = "return", noun: str = "function") -> Problems:
    """The op's operands are the results of the function that it is directly in."""
    function = expect(op.parent, Op)
    name, results, note = function.string("sym_name"), function_type(function).results, (function, f"the {noun}")
    if len(op.operands) != len(results):
        message = f"has {len(op.operands)} operands, but enclosing function (@{name}) {verb}s {len(results)}"
        yield op.error(message, note=note)
    for position, (operand, wanted) in enumerate(zip(op.operands, results)):
        if operand.type != wanted:
            message = f"type of {verb} operand {position} ('{operand.type}') doesn't match function result type"
            yield op.plain_error(f"{message} ('{wanted}') in function @{name}", operand, note)
