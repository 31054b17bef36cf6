"""Specialization constants, whose values a client may override."""

from __future__ import annotations

from ...api import (
    ArrayAttr,
    Attribute,
    Code,
    FloatAttr,
    FunctionType,
    IntegerAttr,
    Op,
    OpParser,
    Problems,
    SymbolRefAttr,
    Type,
    TypeAttr,
    define_op,
    expect,
    invariant,
    syntax,
)
from ..shared.ops import is_defined_by
from ..shared.parsing import enclosed, nonempty_list
from .attributes import parse_flat_symbol
from .constants import value_type
from .types import COOPERATIVE_MATRIX, is_a, is_composite, is_scalar, member_count, member_type


@syntax("spirv.SpecConstant", usage="@name (spec_id(number))? = value")
def parse_spec_constant(op: OpParser) -> None:
    op.define_symbol()
    if op.accept("spec_id"):
        op.attributes["spec_id"] = enclosed(op, "(", lambda: op.attribute_of(IntegerAttr))
    op.expect("=")
    op.attributes["default_value"] = op.attribute()


@invariant("spirv.SpecConstant")
def defaults_to_a_scalar(op: Op) -> Problems:
    number, value = op.attributes.get("spec_id"), op.attribute("default_value", Attribute)
    if isinstance(number, IntegerAttr) and number.value < 0:
        yield op.error("SpecId cannot be negative")
    if not isinstance(value, IntegerAttr | FloatAttr):
        yield op.error("default value can only be a bool, integer, or float scalar")
    elif not is_scalar(value.type):
        yield op.error("default value bitwidth disallowed")


@syntax("spirv.SpecConstantComposite", usage="@name (@constituent, …) : type")
def parse_spec_composite(op: OpParser) -> None:
    op.define_symbol()
    op.attributes["constituents"] = ArrayAttr(tuple(nonempty_list(op, "(", lambda: parse_flat_symbol(op))))
    op.attributes["type"] = TypeAttr(op.colon_type())


@syntax("spirv.EXT.SpecConstantCompositeReplicate", usage="@name (@constituent) : type")
def parse_spec_replicate(op: OpParser) -> None:
    op.define_symbol()
    op.attributes["constituent"] = enclosed(op, "(", lambda: parse_flat_symbol(op))
    op.attributes["type"] = TypeAttr(op.colon_type())


def _spec_constant_type(constant: Op) -> Type:
    if constant.is_a("spirv.SpecConstant"):
        return expect(value_type(constant.attribute("default_value", Attribute)), Type)
    return constant.type_attribute("type", Type)


@invariant("spirv.SpecConstantComposite", "spirv.EXT.SpecConstantCompositeReplicate")
def is_a_composite(op: Op) -> Problems:
    type = op.type_attribute("type", Type)
    if not is_composite(type):
        yield op.plain_error(f"result type must be a composite type, but provided '{type}'")


@invariant("spirv.SpecConstantComposite")
def has_a_constituent_for_each_member(op: Op) -> Problems:
    type, symbols = op.type_attribute("type", Type), op.attribute("constituents", ArrayAttr).elements
    if is_a(type, COOPERATIVE_MATRIX):
        yield op.plain_error(f"unsupported composite type  '{type}'")
    count = expect(member_count(type), int)
    if len(symbols) != count:
        yield op.plain_error(f"has incorrect number of operands: expected {count}, but provided {len(symbols)}")
    for position, symbol in enumerate(expect(each, SymbolRefAttr) for each in symbols):
        constituent = op.lookup(symbol)
        if constituent is None:
            yield op.symbol_error(f"constituent {symbol} is not defined", symbol)
        elif (found := _spec_constant_type(constituent)) != (wanted := member_type(type, position)):
            message = f"has incorrect types of operands: expected '{wanted}', but provided '{found}'"
            yield op.plain_error(message, note=(constituent, "the constituent"))


@invariant("spirv.EXT.SpecConstantCompositeReplicate")
def replicates_a_spec_constant(op: Op) -> Problems:
    symbol, wanted = op.attribute("constituent", SymbolRefAttr), member_type(op.type_attribute("type", Type))
    constituent = op.lookup(symbol)
    if constituent is None:
        yield op.symbol_error("splat spec constant reference defining constituent not found", symbol)
    elif not constituent.is_a("spirv.SpecConstant"):
        yield op.plain_error("constituent is not a spec constant")
    elif (found := _spec_constant_type(constituent)) != wanted:
        yield op.plain_error(f"constituent has incorrect type: expected '{wanted}', but provided '{found}'")


@invariant("spirv.mlir.referenceof")
def names_a_spec_constant(op: Op) -> Problems:
    symbol = op.attribute("spec_const", SymbolRefAttr)
    constant = op.lookup_as(symbol, "spirv.SpecConstant", "spirv.SpecConstantComposite")
    if constant is None:
        yield op.symbol_error("expected spirv.SpecConstant or spirv.SpecConstantComposite symbol", symbol)
    elif _spec_constant_type(constant) != op.result_types[0]:
        message = "result type mismatch with the referenced specialization constant's type"
        yield op.error(message, note=(constant, "the constant"))


# The op that it wraps is written with no braces, so that op's operands are filed as its own.
define_op("spirv.SpecConstantOperation", operands=[{"name": "wrapped", "arity": "*"}])


@syntax("spirv.SpecConstantOperation", usage='wraps "spirv.Op"(%operand, …) : (types) -> type')
def parse_spec_operation(op: OpParser) -> None:
    op.expect("wraps")
    start, name = op.span, op.optional_string()
    if not name:
        op.reject("empty operation name is invalid: expected one in quotes", start)
    op.expect("(", "expected '(' to start operand list")
    op.operands("wrapped")
    op.expect(")", "expected ')' to end operand list")
    if op.accept("<"):
        op.attribute()
        op.expect(">", "expected '>' to close properties")
    op.optional_dictionary()
    op.expect(":", "expected ':' followed by operation type")
    type = op.type_of(FunctionType)
    op.optional_attributes()
    definition = op.context.op(name)
    if definition is None or "UsableInSpecConstantOp" not in definition.traits:
        op.reject("'spirv.SpecConstantOperation' op invalid enclosed op", start, Code.INVARIANT)
    op.set_types("wrapped", type.inputs)
    op.results(type.results[:1])
    op.implied_region("body")


@invariant("spirv.SpecConstantOperation", late=True)
def computes_from_constants(op: Op) -> Problems:
    operands = op.operands
    if op.is_generic:
        body = op.region().ops
        if len(body) != 2:
            yield op.error("expected exactly 2 nested ops")
        if not body[0].has_trait("UsableInSpecConstantOp"):
            yield op.error("invalid enclosed op")
        operands = body[0].operands
    for operand in operands:
        if not is_defined_by(operand, "spirv.Constant", "spirv.mlir.referenceof", "spirv.SpecConstantOperation"):
            yield op.error("invalid operand, must be defined by a constant operation", operand)
