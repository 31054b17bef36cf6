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
    summaries,
    syntax,
)
from .shared.functions import parse_function
from .shared.named_ops import may_infer_results
from .shared.parsing import parse_operands_and_types
from .shared.pdl_syntax import has_one_element_type, named_values, range_of, range_type

summaries(
    "pdl_interp",
    {
        "apply_constraint": "Branches on whether a native function accepts the arguments.",
        "apply_rewrite": "Calls a native function during a rewrite.",
        "are_equal": "Branches on whether two handles are equal.",
        "branch": "Goes to a block.",
        "check_attribute": "Branches on whether an attribute has the given value.",
        "check_operand_count": "Branches on an op's number of operands.",
        "check_operation_name": "Branches on whether an op has the given name.",
        "check_result_count": "Branches on an op's number of results.",
        "check_type": "Branches on whether a type is the given one.",
        "check_types": "Branches on whether a range of types is the given one.",
        "continue": "Goes on to the next element of the loop.",
        "create_attribute": "Makes a handle to a constant attribute.",
        "create_operation": "Creates an op.",
        "create_range": "Builds a range from single handles and other ranges.",
        "create_type": "Makes a handle to a constant type.",
        "create_types": "Makes a handle to a constant range of types.",
        "erase": "Erases an op.",
        "extract": "Gives one element of a range.",
        "finalize": "Ends a match or a rewrite.",
        "foreach": "Runs its body for each element of a range, then goes to a block.",
        "func": "Defines a matcher or a rewriter.",
        "get_attribute": "Gives an op's attribute by name.",
        "get_attribute_type": "Gives the type of an attribute.",
        "get_defining_op": "Gives the op that defines a value.",
        "get_operand": "Gives one operand of an op.",
        "get_operands": "Gives all of an op's operands, or one group of them.",
        "get_result": "Gives one result of an op.",
        "get_results": "Gives all of an op's results, or one group of them.",
        "get_users": "Gives the ops that use a value.",
        "get_value_type": "Gives the type of a value, or the types of a range of values.",
        "is_not_null": "Branches on whether a handle holds anything.",
        "record_match": "Notes that a pattern matched, with the rewriter to run and its inputs.",
        "replace": "Replaces an op with values.",
        "switch_attribute": "Goes to the block whose case equals the attribute.",
        "switch_operand_count": "Goes to the block whose case equals the op's number of operands.",
        "switch_operation_name": "Goes to the block whose case equals the op's name.",
        "switch_result_count": "Goes to the block whose case equals the op's number of results.",
        "switch_type": "Goes to the block whose case equals the type.",
        "switch_types": "Goes to the block whose case equals the range of types.",
    },
)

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
        parse_operands_and_types(op, values)


@invariant("pdl_interp.create_operation")
def can_infer_its_results(op: Op) -> Problems:
    if not op.flag("inferredResultTypes"):
        return
    if op.types("inputResultTypes"):
        yield op.error("with inferred results cannot also have explicit result types")
    if not may_infer_results(name := op.string("name")):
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
