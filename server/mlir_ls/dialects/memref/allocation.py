"""Making buffers: on the heap, on the stack, and as globals."""

from __future__ import annotations

from ...api import (
    UNIT,
    ElementsAttr,
    MemRefType,
    Op,
    OpParser,
    Problems,
    RankedTensorType,
    RankedType,
    SymbolRefAttr,
    TypeAttr,
    Undecided,
    directive,
    expect,
    inference,
    invariant,
    joined,
    syntax,
)
from ..shared.control_flow import verify_yields_results
from ..shared.memory import symbol_count
from ..shared.shapes import verify_dynamic_sizes
from .views import verify_same_space


@invariant("memref.alloca")
def is_in_an_allocation_scope(op: Op) -> Problems:
    if op.enclosing("AutomaticAllocationScope") is None:
        yield op.error("requires an ancestor op with AutomaticAllocationScope trait")


@invariant("memref.alloc", "memref.alloca")
def has_an_operand_for_each_unknown(op: Op) -> Problems:
    type = op.type_as("memref", MemRefType)
    yield from verify_dynamic_sizes(op, type, "dynamicSizes")
    wanted, found = symbol_count(type), len(op.types("symbolOperands"))
    if found != wanted:
        yield op.error(f"symbol operand count does not equal memref symbol count: expected {wanted}, got {found}")


@invariant("memref.realloc")
def keeps_all_but_the_size(op: Op) -> Problems:
    source, result = op.type_as("source", MemRefType), expect(op.result_types[0], MemRefType)
    for noun, type in (("source", source), ("result", result)):
        if type.layout:
            yield op.plain_error(f"unsupported layout for {noun} memref type '{type}'")
    yield from verify_same_space(op, source, "source memref", result, "result memref")
    if source.element_type != result.element_type:
        message = f"different element types specified for source memref type '{source}'"
        yield op.plain_error(f"{message} and result memref type '{result}'")
    if result.is_static == bool(op.types("dynamicResultSize")):
        fault = "unnecessary" if result.is_static else "missing"
        yield op.plain_error(f"{fault} dimension operand for result type '{result}'")


@syntax("memref.alloca_scope", usage="(-> types)? {body} {…}?")
def parse_alloca_scope(op: OpParser) -> None:
    op.results(op.optional_arrow_types())
    op.region()
    op.optional_attributes()


@invariant("memref.alloca_scope", late=True)
def returns_its_results(op: Op) -> Problems:
    return verify_yields_results(op, "memref.alloca_scope.return")


@directive("memref", "GlobalMemrefOpTypeAndInitialValue")
def type_and_initial_value(op: OpParser, type_name: str, value_name: str) -> None:
    type = op.type()
    if not isinstance(type, MemRefType) or not type.is_static:
        op.fail(f"type should be static shaped memref, but got '{type}'", op.name_span)
    op.attributes[type_name] = TypeAttr(type)
    if not op.accept("="):
        return
    value = UNIT if op.accept("uninitialized") else op.attribute(RankedTensorType(type.element_type, type.shape))
    if value is not UNIT and not op.is_instance(value, "ElementsAttr"):
        op.fail("initial value should be a unit or elements attribute", op.name_span)
    op.attributes[value_name] = value


@invariant("memref.global")
def initial_value_fits(op: Op) -> Problems:
    type, value = op.type_attribute("type", MemRefType), op.attributes.get("initial_value", UNIT)
    if not type.is_static:
        yield op.error(f"type should be static shaped memref, but got '{type}'")
    if value.vague and not isinstance(value, ElementsAttr):
        raise Undecided
    if isinstance(value, ElementsAttr):
        given = expect(value.type, RankedType)
        if given.element_type != type.element_type:
            message = f"initial value element expected to be of type '{type.element_type}'"
            yield op.error(f"{message}, but was of type '{given.element_type}'")
        if given.shape != type.shape:
            yield op.error(f"initial value shape expected to be {joined(type.shape)} but was {joined(given.shape)}")
    elif value is not UNIT:
        yield op.error(f"initial value should be a unit or elements attribute, but got {value}")


@invariant("memref.get_global", late=True)
def names_a_global_of_its_type(op: Op) -> Problems:
    symbol = op.attribute("name", SymbolRefAttr)
    found = op.lookup_as(symbol, "memref.global")
    if found is None:
        yield op.symbol_error(f"'{symbol.root}' does not reference a valid global memref", symbol)
    elif (type := found.type_attribute("type", MemRefType)) != op.type("result"):
        message = f"result type '{op.type('result')}' does not match type '{type}' of the global memref @{symbol.root}"
        yield op.error(message, note=(found, "the global"))


@invariant("memref.assume_alignment")
def alignment_is_a_power_of_two(op: Op) -> Problems:
    if op.integer("alignment").bit_count() != 1:
        yield op.error("alignment must be power of 2")


@inference("memref.distinct_objects")
def gives_its_operands_back(op: OpParser) -> None:
    op.results(op.types_of("operands"))


@invariant("memref.distinct_objects")
def results_match_operands(op: Op) -> Problems:
    if op.operand_types != op.result_types:
        yield op.error("operand types and result types must match")
    if not op.operand_types:
        yield op.error("expected at least one operand")
