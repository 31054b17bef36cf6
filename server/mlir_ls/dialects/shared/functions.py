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
    Type,
    TypeAttr,
    Undecided,
    expect,
    invariant,
    verify_signature_attribute,
)


@dataclass
class Signature:
    arguments: list[Argument]
    results: list[Type]
    result_attributes: list[dict[str, Attribute]]
    is_variadic: bool

    @property
    def type(self) -> FunctionType:
        return FunctionType(tuple(argument.type for argument in self.arguments), tuple(self.results))

    def set_attributes(self, op: OpParser) -> None:
        """Give the op its `arg_attrs` and `res_attrs`."""
        lists = {"arg_attrs": [each.attributes for each in self.arguments], "res_attrs": self.result_attributes}
        for name, dictionaries in lists.items():
            if any(dictionaries):
                op.attributes[name] = ArrayAttr(tuple(map(DictionaryAttr.of, dictionaries)))


def parse_signature(op: OpParser, allow_variadic: bool = False) -> Signature:
    """`(%a: i32 {attributes}, ...) -> (f32 {attributes})`; the arguments all have names, or none has."""
    signature = Signature([], [], [], False)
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
    start, attributes = op.span, op.dictionary() if op.accept("attributes") else {}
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
    body = op.region()
    if op.has_trait("VerifiesOwnBody") or body.is_empty:
        return
    actual = body.argument_types
    if len(actual) != len(inputs):
        yield op.error(f"entry block must have {len(inputs)} arguments to match function signature")
    for position, (found, wanted) in enumerate(zip(actual, inputs)):
        if found != wanted:
            message = f"type of entry block argument #{position}('{found}') must match the type of the corresponding"
            yield op.error(f"{message} argument in function signature('{wanted}')")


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


def verify_call(op: Op, callee: Op, type: FunctionType) -> Problems:
    """The op's operands and results against the callee's type."""
    note = callee, "the callee"
    if len(op.operands) != len(type.inputs):
        yield op.error("incorrect number of operands for callee", note=note)
    yield from verify_call_operand_types(op, callee, type)
    if len(op.result_types) != len(type.results):
        yield op.error("incorrect number of results for callee", note=note)
    for position, (found, wanted) in enumerate(zip(op.result_types, type.results)):
        if found != wanted:
            yield op.error(f"result type mismatch at index {position}", note=note)


def verify_return(op: Op, function: Op, results: Sequence[Type]) -> Problems:
    name, note = function.string("sym_name"), (function, "the function")
    if len(op.operands) != len(results):
        message = f"has {len(op.operands)} operands, but enclosing function (@{name}) returns {len(results)}"
        yield op.error(message, note=note)
    for position, (operand, wanted) in enumerate(zip(op.operands, results)):
        if operand.type != wanted:
            message = f"type of return operand {position} ('{operand.type}') doesn't match function result type"
            yield op.plain_error(f"{message} ('{wanted}') in function @{name}", operand, note)
