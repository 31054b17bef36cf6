"""Ops with regions: `assuming`, `reduce`, and libraries of shape functions."""

from __future__ import annotations

from ...api import (
    INDEX,
    ArrayAttr,
    DictionaryAttr,
    Op,
    OpParser,
    Problems,
    StringAttr,
    SymbolRefAttr,
    attribute_invariant,
    expect,
    invariant,
    is_named,
    syntax,
)
from ..shared.control_flow import verify_yields_results
from ..shared.functions import FUNCTION_USAGE, braces_are_not_empty, declaration_is_not_public, parse_function


@syntax("shape.assuming", usage="%witness (-> types)? {region} {…}?")
def parse_assuming(op: OpParser) -> None:
    op.operand("witness")
    op.results(op.optional_arrow_types())
    op.region()
    op.optional_attributes()


@invariant("shape.assuming", late=True)
def yields_its_results(op: Op) -> Problems:
    return verify_yields_results(op, "shape.assuming_yield")


@syntax("shape.reduce", usage="(%shape, %init, …) : type -> types {body} {…}?")
def parse_reduce(op: OpParser) -> None:
    start, uses = op.span, op.uses("(")
    if not uses:
        op.fail("expected a shape to reduce", op.since(start))
    op.set_operands("shape", uses[:1], op.colon_type())
    results = op.optional_arrow_types()
    op.set_operands("initVals", uses[1:], results)
    op.results(results)
    op.region(terminator="")
    op.optional_attributes()


@invariant("shape.reduce")
def takes_an_index_an_extent_and_the_inits(op: Op) -> Problems:
    arguments, inits = op.region().argument_types, op.types("initVals")
    if len(arguments) != len(inits) + 2:
        yield op.error(f"ReduceOp body is expected to have {len(inits) + 2} arguments")
    position, extent, *carried = arguments
    if position != INDEX:
        yield op.error("argument 0 of ReduceOp body is expected to be of IndexType")
    rule = "argument 1 of ReduceOp body is expected to be of"
    if is_named(op.type("shape"), "shape.shape"):
        if not is_named(extent, "shape.size"):
            yield op.error(f"{rule} SizeType if the ReduceOp operates on a ShapeType")
    elif extent != INDEX:
        yield op.error(f"{rule} IndexType if the ReduceOp operates on an extent tensor")
    for number, (argument, init) in enumerate(zip(carried, inits)):
        if argument != init:
            yield op.error(f"type mismatch between argument {number + 2} of ReduceOp body and initial value {number}")


@invariant("shape.yield")
def yields_the_results_of_its_parent(op: Op) -> Problems:
    results = expect(op.parent, Op).result_types
    if len(op.operands) != len(results):
        yield op.error("number of operands does not match number of results of its parent")
    for operand, wanted in zip(op.operands, results):
        if operand.type != wanted:
            yield op.error("types mismatch between yield op and its parent", operand)


syntax("shape.func", usage=FUNCTION_USAGE)(parse_function)
invariant("shape.func")(braces_are_not_empty)
invariant("shape.func")(declaration_is_not_public)


@syntax("shape.function_library", usage="@name (attributes {…})? {functions} mapping {op.name = @function, …}")
def parse_function_library(op: OpParser) -> None:
    op.define_symbol()
    op.optional_attributes_with_keyword()
    op.region()
    op.expect("mapping")
    op.attributes["mapping"] = op.attribute_of(DictionaryAttr)


@attribute_invariant("shape.lib")
def names_libraries_that_do_not_overlap(op: Op) -> Problems:
    value = op.attributes["shape.lib"]
    if not op.has_trait("SymbolTable"):
        yield op.plain_error("shape.lib attribute may only be on op implementing SymbolTable")
    if isinstance(value, ArrayAttr):
        yield from _verify_libraries(op, value)
    elif not isinstance(value, SymbolRefAttr):
        yield op.plain_error("only SymbolRefAttr or array of SymbolRefAttrs allowed as shape.lib attribute")
    elif (library := op.lookup_inside(value)) is None:
        yield op.plain_error(f"shape function library {value} not found")
    elif not library.is_a("shape.function_library"):
        yield op.plain_error(f"{value} required to be shape function library")


def _verify_libraries(op: Op, symbols: ArrayAttr) -> Problems:
    mapped = set()
    for symbol in symbols.elements:
        if not isinstance(symbol, SymbolRefAttr):
            yield op.plain_error("only SymbolRefAttr allowed in shape.lib attribute array")
            return
        library = op.lookup_inside(symbol)
        if library is None or not library.is_a("shape.function_library"):
            yield op.plain_error(f"{symbol} does not refer to FunctionLibraryOp")
            return
        for name, _ in library.attribute("mapping", DictionaryAttr).entries:
            if name in mapped:
                yield op.plain_error(f"only one op to shape mapping allowed, found multiple for `{StringAttr(name)}`")
            mapped.add(name)
