"""WebAssembly, with values in place of its stack."""

from __future__ import annotations

from ..api import (
    UNIT,
    DialectType,
    FunctionType,
    Op,
    OpParser,
    Problems,
    StringAttr,
    SymbolRefAttr,
    Type,
    TypeAttr,
    bit_width,
    directive,
    expect,
    inference,
    invariant,
    is_named,
    make_type,
    syntax,
)
from .shared.functions import parse_function, verify_function

_LOCAL = "wasmssa.local"


def _held_by(local: Type) -> Type:
    return expect(expect(local, DialectType)["elementType"], Type)


def _optional_flag(op: OpParser, keyword: str, name: str) -> None:
    if op.accept(keyword):
        op.attributes[name] = UNIT


# Functions and globals


@syntax("wasmssa.func", usage="exported? @name(%argument: !wasmssa<local ref to type>, …) (-> types)? {body}?")
def parse_wasm_function(op: OpParser) -> None:
    """Its type holds the values that its arguments refer to."""
    start = op.span
    word = op.optional_string() or op.optional_keyword()
    if word not in (None, "exported"):
        op.fail(f"expecting either `exported` or symbol name. got {word}", start)
    parse_function(op)
    type = expect(expect(op.attributes.pop("function_type"), TypeAttr).value, FunctionType)
    for argument in type.inputs:
        if not is_named(argument, _LOCAL):
            op.reject(f"invalid type for wasm.func argument. Expecting !wasm<local T>, got '{argument}'", start)
    op.attributes["functionType"] = TypeAttr(FunctionType(tuple(map(_held_by, type.inputs)), type.results))
    if word:
        op.attributes["exported"] = UNIT


@invariant("wasmssa.func")
def arguments_are_locals(op: Op) -> Problems:
    type, body = op.type_attribute("functionType", FunctionType), op.region()
    arguments = body.argument_types
    if not body.is_empty and len(arguments) != len(type.inputs):
        message = "entry block should have same number of arguments as function type."
        yield op.plain_error(f"{message} Function type has {len(type.inputs)}, entry block has {len(arguments)}")
    for position, (argument, wanted) in enumerate(zip(arguments, type.inputs)):
        if not is_named(argument, _LOCAL):
            message = f"entry block argument type should be LocalRefType, got '{argument}'"
            yield op.plain_error(f"{message} for block argument {position}")
        if _held_by(argument) != wanted:
            message = f"func argument type #{position}('{wanted}') doesn't match entry block referenced type"
            yield op.plain_error(f"{message} ('{_held_by(argument)}')")
    yield from verify_function(op, arguments or type.inputs, type.results)


@syntax("wasmssa.global", usage="exported? @name type mutable? : {initializer}")
def parse_global(op: OpParser) -> None:
    _optional_flag(op, "exported", "exported")
    op.define_symbol()
    op.attributes["type"] = TypeAttr(op.type())
    _optional_flag(op, "mutable", "isMutable")
    op.expect(":")
    op.region()


@syntax("wasmssa.import_global", usage='"name" from "module" as @name mutable? : type')
def parse_import_global(op: OpParser) -> None:
    op.attributes["importName"] = StringAttr(op.string())
    op.expect("from")
    op.attributes["moduleName"] = StringAttr(op.string())
    op.expect("as")
    op.define_symbol()
    _optional_flag(op, "mutable", "isMutable")
    op.attributes["type"] = TypeAttr(op.colon_type())


@invariant("ConstantExpressionInitializerOpTrait")
def is_initialized_by_constants(op: Op) -> Problems:
    for inner in op.walk():
        if not inner.is_a("wasmssa.return") and not inner.has_trait("ConstantExprOpTrait"):
            yield op.plain_error(
                f"expected a constant initializer for this operator, got '{inner.name}'", note=(inner, "it is here")
            )


@invariant("wasmssa.global_get", late=True)
def is_constant_in_an_initializer(op: Op) -> Problems:
    if not op.enclosing("wasmssa.global"):
        return
    symbol = op.attribute("global", SymbolRefAttr)
    variable = op.lookup(symbol)
    if variable is None:
        yield op.symbol_error(f"symbol @{symbol.root} is undefined", symbol)
    elif not variable.is_a("wasmssa.import_global") or variable.has("isMutable"):
        message = "global.get op is considered constant if it's referring to a import.global symbol marked non-mutable"
        yield op.plain_error(message, note=(variable, "the global"))


# Control flow


@directive("wasmssa", "ElseRegion")
def else_region(op: OpParser, name: str) -> None:
    op.optional_region(name=name, after="else")


# Locals and conversions


@inference("wasmssa.local")
def refers_to_its_type(op: OpParser) -> None:
    op.set_types("result", make_type(_LOCAL, elementType=expect(op.attributes.get("type"), TypeAttr).value))


@inference("wasmssa.local_get", "wasmssa.local_tee")
def gives_what_the_local_holds(op: OpParser) -> None:
    op.set_types("result", [_held_by(local) for local in op.types_of("localVar")])


@invariant("wasmssa.local_set", "wasmssa.local_tee")
def stores_what_the_local_holds(op: Op) -> Problems:
    if op.type("value") != _held_by(op.type("localVar")):
        if op.is_a("wasmssa.local_set"):
            yield op.plain_error("input type and result type of local.set do not match", op.value("value"))
        yield op.plain_error("input type and output type of local.tee do not match", op.value("value"))


@invariant("wasmssa.local", "wasmssa.local_get", "wasmssa.local_tee")
def has_the_inferred_type(op: Op) -> Problems:
    if op.is_a(_LOCAL):
        wanted: Type = make_type(_LOCAL, elementType=op.type_attribute("type", Type))
    else:
        wanted = _held_by(op.type("localVar"))
    if op.type("result") != wanted:
        message = f"inferred type(s) '{wanted}' are incompatible with return type(s) of operation"
        yield op.error(f"{message} '{op.type('result')}'")


@invariant("wasmssa.extend")
def takes_fewer_bits_than_there_are(op: Op) -> Problems:
    bits, type = op.integer("bitsToTake"), op.type("input")
    if bits not in (8, 16, 32):
        yield op.plain_error(f"extend op can only take 8, 16 or 32 bits. Got {bits}")
    if bits >= bit_width(type):
        yield op.plain_error(f"trying to extend the {bits} low bits from a '{type}' value is illegal")


@invariant("wasmssa.reinterpret")
def keeps_the_bits_and_changes_the_type(op: Op) -> Problems:
    source, result = op.type("input"), op.type("result")
    if source == result:
        yield op.plain_error("reinterpret input and output type should be distinct")
    if bit_width(source) != bit_width(result):
        yield op.plain_error(f"input type ('{source}') and output type ('{result}') have incompatible bit widths")
