"""The instructions of the interpreter that PDL patterns compile to."""

from __future__ import annotations

from ..api import (
    UNIT,
    ArrayAttr,
    Attribute,
    ElementsAttr,
    Op,
    OpParser,
    Problems,
    RankedType,
    Type,
    cpp_function,
    directive,
    expect,
    invariant,
    is_named,
    make_type,
    syntax,
)
from .shared.functions import parse_function
from .shared.named_ops import may_infer_results
from .shared.pdl_syntax import has_one_element_type, named_values, range_of, range_type

syntax("pdl_interp.func", usage="@name(%argument: type, …) (attributes {…})? {body}")(parse_function)
directive("pdl_interp", "CreateOperationOpAttributes")(named_values)
directive("pdl_interp", "RangeType")(range_type)
invariant("pdl_interp.create_range")(has_one_element_type)


@cpp_function("pdl_interp::getGetValueTypeOpValueType")
def values_typed_by(type: Type) -> Type:
    value = make_type("pdl.value")
    return range_of(value) if is_named(type, "pdl.range") else value


@directive("pdl_interp", "CreateOperationOpResults")
def created_results(op: OpParser, values: str, _types: str, is_inferred: str) -> None:
    """`-> (%type : !pdl.type)`, `-> <inferred>`, or nothing."""
    if not op.accept("->"):
        return
    if op.accept("<"):
        op.expect("inferred")
        op.expect(">")
        op.attributes[is_inferred] = UNIT
    else:
        op.expect("(")
        op.operands(values)
        op.set_types(values, op.colon_types())
        op.expect(")")


@invariant("pdl_interp.create_operation")
def can_infer_its_results(op: Op) -> Problems:
    if not op.flag("inferredResultTypes"):
        return
    if op.types("inputResultTypes"):
        yield op.error("with inferred results cannot also have explicit result types")
    if not may_infer_results(op, name := op.string("name")):
        message = f"has inferred results, but the created operation '{name}' does not support result type inference"
        yield op.error(f"{message} (or is not registered)")


@syntax("pdl_interp.foreach", usage="%element : type in %range {body} {…}? -> ^successor")
def parse_foreach(op: OpParser) -> None:
    element = op.argument(has_type=True)
    if not op.accept("in"):
        op.fail("expected 'in' after loop variable")
    op.operand("values", range_of(element.type))
    op.region([element])
    op.optional_attributes()
    op.expect("->")
    op.successor()


@invariant("pdl_interp.foreach")
def binds_one_element(op: Op) -> Problems:
    arguments = op.region().argument_types
    if len(arguments) != 1:
        yield op.error("requires exactly one argument")
    if op.type("values") != range_of(arguments[0]):
        yield op.error("operand must be a range of loop variable type")


_SWITCHES = ("attribute", "operand_count", "operation_name", "result_count", "type", "types")


@invariant(*(f"pdl_interp.switch_{subject}" for subject in _SWITCHES))
def has_a_block_for_each_case(op: Op) -> Problems:
    values, blocks = op.attribute("caseValues", Attribute), op.successor_count - 1
    if isinstance(values, ArrayAttr):
        count = len(values.elements)
    else:
        count = expect(expect(values, ElementsAttr).type, RankedType).num_elements
    if blocks != count:
        yield op.error(
            f"expected number of cases to match the number of case values, got {blocks} but expected {count}"
        )
