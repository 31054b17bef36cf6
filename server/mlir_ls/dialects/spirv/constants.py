"""Constants."""

from __future__ import annotations

from ...api import (
    NONE,
    ArrayAttr,
    Attribute,
    DenseElementsAttr,
    FloatAttr,
    FloatType,
    IntegerAttr,
    IntegerType,
    Op,
    OpParser,
    Problems,
    RankedType,
    SparseElementsAttr,
    StringAttr,
    TensorType,
    Type,
    Undecided,
    Value,
    element_of,
    expect,
    invariant,
    make_type,
    syntax,
    type_of_attribute,
)
from ..shared.integers import wrapped
from .types import ARRAY, COOPERATIVE_MATRIX, TENSOR, is_a, is_composite, member_count, member_type


def integer_constant(value: Value) -> int | None:
    """The number that a `spirv.Constant` gives it, as a 32-bit integer."""
    source = value.defining_op
    constant = source.attribute("value", Attribute) if source and source.is_a("spirv.Constant") else None
    return wrapped(constant.value, 32) if isinstance(constant, IntegerAttr) else None


def value_type(attribute: Attribute) -> Type | None:
    """None for an attribute of a kind that has no type."""
    if attribute.vague:
        raise Undecided
    return type_of_attribute(attribute) or (NONE if isinstance(attribute, StringAttr) else None)


@syntax("spirv.Constant", usage="value (: type)?")
def parse_constant(op: OpParser) -> None:
    value = op.attributes["value"] = op.attribute()
    type = type_of_attribute(value) or NONE
    if type is NONE or isinstance(type, TensorType):
        type = op.colon_type()
    if is_a(type, TENSOR) and op.accept(":"):
        type = op.type()
    op.results([type])


@invariant("spirv.Constant")
def has_the_type_of_its_value(op: Op) -> Problems:
    return _verify_constant(op, op.attribute("value", Attribute), op.result_types[0])


def _verify_constant(op: Op, value: Attribute, type: Type) -> Problems:
    own_type = value_type(value)
    if is_a(type, COOPERATIVE_MATRIX) and not (isinstance(value, DenseElementsAttr) and value.is_splat):
        found = value if isinstance(value, DenseElementsAttr) else "<<NULL ATTRIBUTE>>"
        yield op.error(f"expected a splat dense attribute for cooperative matrix constant, but found {found}")
    if isinstance(value, IntegerAttr | FloatAttr):
        if own_type != type:
            yield op.error(f"result type ('{type}') does not match value type ('{own_type}')")
    elif isinstance(value, DenseElementsAttr | SparseElementsAttr):
        if value.type != type:
            yield from _verify_flattened(op, value.type, type)
    elif isinstance(value, ArrayAttr):
        if not is_a(type, ARRAY):
            yield op.error("must have spirv.array result type for array value")
        for element in value.elements:
            yield from _verify_constant(op, element, member_type(type))
    else:
        yield op.error(f"cannot have attribute: {value}")


def _verify_flattened(op: Op, shaped: Type, array: Type) -> Problems:
    """Dense elements may fill nested arrays of scalars."""
    if not is_a(array, ARRAY):
        message = f"result or element type ('{array}') does not match value type ('{shaped}')"
        yield op.error(f"{message}, must be the same or spirv.array")
    element, count = array, 1
    while is_a(element, ARRAY):
        element, count = member_type(element), count * (member_count(element) or 0)
    if not isinstance(element, IntegerType | FloatType):
        yield op.error("only support nested array result type")
    if element != element_of(shaped):
        yield op.error(f"result element type ('{element}') does not match value element type ('{element_of(shaped)}')")
    given = shaped.num_elements if isinstance(shaped, RankedType) else expect(member_count(shaped), int)
    if count != given:
        yield op.error(f"result number of elements ({count}) does not match value number of elements ({given})")


@invariant("spirv.EXT.ConstantCompositeReplicate")
def replicates_a_member(op: Op) -> Problems:
    found, type = _replicated_type(op.attribute("value", Attribute)), op.result_types[0]
    if found is None:
        yield op.plain_error("unknown value attribute type")
    if not is_composite(type):
        yield op.plain_error("result type is not a composite type")
    members = []
    while is_composite(type):
        type = member_type(type)
        members.append(type)
    if found not in members:
        choices = " or ".join(f"'{member}'" for member in members)
        yield op.plain_error(f"expected value attribute type {choices}, but got: '{found}'")


def _replicated_type(value: Attribute) -> Type | None:
    if not isinstance(value, ArrayAttr):
        return value_type(value)
    element = expect(_replicated_type(value.elements[0]) if value.elements else None, Type)
    return make_type(ARRAY, length=len(value.elements), elementType=element, stride=0)
