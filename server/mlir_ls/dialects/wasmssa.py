"""WebAssembly, with values in place of its stack."""

from __future__ import annotations

from itertools import takewhile

from ..api import (
    UNIT,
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
    summaries,
    syntax,
)
from .shared.functions import braces_are_not_empty, parse_signature, parse_visibility, verify_function
from .shared.shapes import verify_inferred
from .shared.types import parameter

_COMPARISONS = {"lt": "less than", "le": "at most", "gt": "greater than", "ge": "at least"}
_KINDS = {"": "float", "_si": "signed integer", "_ui": "unsigned integer"}
summaries(
    "wasmssa",
    {
        **{
            name + suffix: f"Whether the first {kind} is {relation} the second."
            for name, relation in _COMPARISONS.items()
            for suffix, kind in _KINDS.items()
        },
        **{f"div{suffix}": f"Divides one {kind} by another." for suffix, kind in _KINDS.items()},
        "abs": "The magnitude of a float.",
        "add": "Adds two numbers.",
        "and": "The bitwise and of two integers.",
        "block": "A level of nesting; a branch to it goes on after it.",
        "block_return": "Leaves the innermost level with the given values.",
        "branch_if": "Branches to an enclosing level if the condition is not zero.",
        "call": "Calls the function with the given name.",
        "ceil": "Rounds a float up.",
        "clz": "Counts an integer's leading zeros.",
        "const": "A constant number.",
        "convert_s": "Converts a signed integer to a float.",
        "convert_u": "Converts an unsigned integer to a float.",
        "copysign": "The first float with the sign of the second.",
        "ctz": "Counts an integer's trailing zeros.",
        "demote": "Narrows an f64 to an f32.",
        "eq": "Whether two numbers are equal.",
        "eqz": "Whether an integer is zero.",
        "extend": "Extends the sign of an integer's low bits over the rest.",
        "extend_i32_s": "Widens a signed i32 to an i64.",
        "extend_i32_u": "Widens an unsigned i32 to an i64.",
        "floor": "Rounds a float down.",
        "func": "Defines a function, whose arguments are its first locals.",
        "global": "Defines a global, with the constant expression that starts it.",
        "global_get": "Reads a global.",
        "if": "Runs the first region if the condition is not zero, and else the second.",
        "import_func": "Takes a function from another module.",
        "import_global": "Takes a global from another module.",
        "import_mem": "Takes a memory from another module.",
        "import_table": "Takes a table from another module.",
        "local": "Declares a local variable.",
        "local_get": "Reads a local.",
        "local_set": "Writes a local.",
        "local_tee": "Writes a local, and gives the value too.",
        "loop": "A level of nesting; a branch to it goes back to its start.",
        "max": "The greater of two floats.",
        "memory": "Defines a linear memory, with limits on its pages.",
        "min": "The lesser of two floats.",
        "mul": "Multiplies two numbers.",
        "ne": "Whether two numbers differ.",
        "neg": "Negates a float.",
        "or": "The bitwise or of two integers.",
        "popcnt": "Counts an integer's set bits.",
        "promote": "Widens an f32 to an f64.",
        "reinterpret": "The same bits as another type.",
        "rem_si": "The remainder of dividing signed integers.",
        "rem_ui": "The remainder of dividing unsigned integers.",
        "return": "Leaves a function or an initializer with the given values.",
        "rotl": "Rotates an integer's bits to the left.",
        "rotr": "Rotates an integer's bits to the right.",
        "shl": "Shifts an integer to the left.",
        "shr_s": "Shifts an integer to the right, keeping its sign.",
        "shr_u": "Shifts an integer to the right, filling with zeros.",
        "sqrt": "The square root of a float.",
        "sub": "Subtracts one number from another.",
        "table": "Defines a table of references.",
        "trunc": "Rounds a float towards zero.",
        "wrap": "Narrows an i64 to an i32.",
        "xor": "The bitwise exclusive or of two integers.",
    },
)

_LOCAL = "wasmssa.local"


def _held_by(local: Type) -> Type:
    return expect(parameter(local, "elementType"), Type)


def _parse_exported(op: OpParser) -> None:
    start, word = op.span, op.optional_string() or op.optional_keyword()
    if word not in (None, "exported"):
        op.fail(f"expecting either `exported` or symbol name. got {word}", start)
    if word:
        op.attributes["exported"] = UNIT


def _parse_mutability(op: OpParser) -> None:
    """The compiler takes any other word to mean that the global is constant."""
    if (op.optional_string() or op.optional_keyword()) == "mutable":
        op.attributes["isMutable"] = UNIT


def _expect_word(op: OpParser, word: str) -> None:
    """It may be in quotes."""
    start = op.span
    if op.keyword_or_string() != word:
        op.fail(f"expected '{word}'", start)


# Functions and globals


@syntax("wasmssa.func", usage="exported? @name(%argument: !wasmssa<local ref to type>, …) (-> types)? {body}?")
def parse_wasm_function(op: OpParser) -> None:
    """Its type holds the values that its arguments refer to."""
    _parse_exported(op)
    parse_visibility(op)
    op.define_symbol()
    signature = parse_signature(op)
    for argument in signature.type.inputs:
        if not is_named(argument, _LOCAL):
            op.fail(f"invalid type for wasm.func argument. Expecting !wasm<local T>, got '{argument}'")
    inputs = tuple(map(_held_by, signature.type.inputs))
    op.attributes["functionType"] = TypeAttr(FunctionType(inputs, signature.type.results))
    op.optional_attributes_with_keyword()
    signature.set_attributes(op)
    op.optional_region(signature.arguments)


invariant("wasmssa.func")(braces_are_not_empty)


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
    _parse_exported(op)
    op.define_symbol()
    op.attributes["type"] = TypeAttr(op.type())
    _parse_mutability(op)
    op.expect(":")
    op.region()


@syntax("wasmssa.import_global", usage='"name" from "module" as @name mutable? : type')
def parse_import_global(op: OpParser) -> None:
    op.attributes["importName"] = StringAttr(op.string())
    _expect_word(op, "from")
    op.attributes["moduleName"] = StringAttr(op.string())
    _expect_word(op, "as")
    op.define_symbol()
    _parse_mutability(op)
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


@invariant("LabelBranchingOpInterface")
def leaves_a_level_that_exists(op: Op) -> Problems:
    """The compiler rejects this without a message."""
    level = op.integer("exitLevel") if op.is_a("wasmssa.branch_if") else 0
    depth = len(list(takewhile(lambda outer: outer.has_trait("LabelLevelOpInterface"), op.ancestors())))
    if level >= depth:
        yield op.error(f"leaves level {level}, but is inside only {depth} block, loop or if ops")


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
    return verify_inferred(op, [wanted])


@invariant("wasmssa.extend")
def takes_fewer_bits_than_there_are(op: Op) -> Problems:
    bits, type = op.integer("bitsToTake") % 2**64, op.type("input")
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
