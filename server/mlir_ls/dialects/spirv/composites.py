"""Building vectors, arrays and structs, and taking them apart."""

from __future__ import annotations

from ...api import (
    ALL_OPERANDS,
    ArrayAttr,
    Attribute,
    FloatType,
    IntegerAttr,
    IntegerType,
    Op,
    OpParser,
    Problems,
    Type,
    VectorType,
    expect,
    invariant,
    syntax,
)
from ..shared.types import component_count, component_type
from .types import COOPERATIVE_MATRIX, is_a, is_composite, member_count, member_type

_UNDEFINED_COMPONENT = 0xFFFFFFFF


def _member_at(type: Type, indices: Attribute) -> Type | str:
    """The type that the indices lead to, or else what is wrong with them."""
    if not isinstance(indices, ArrayAttr):
        return "expected a 32-bit integer array attribute for 'indices'"
    if not indices.elements:
        return "expected at least one index for spirv.CompositeExtract"
    for index in indices.elements:
        if not isinstance(index, IntegerAttr):
            return f"expected an 32-bit integer for index, but found '{index}'"
    for position in (expect(index, IntegerAttr).value for index in indices.elements):
        if not is_composite(type):
            return f"cannot extract from non-composite type '{type}' with index {position}"
        count = member_count(type)
        if count is not None and not 0 <= position < count:
            return f"index {position} out of bounds for '{type}'"
        type = member_type(type, position)
    return type


@syntax("spirv.CompositeExtract", usage="%composite[index : i32, …] : composite type")
def parse_extract(op: OpParser) -> None:
    op.operand("composite")
    start, indices = op.span, op.attribute()
    at, type = op.since(start), op.colon_type()
    member = _member_at(type, indices)
    if isinstance(member, str):
        op.fail(member, at)
    op.attributes["indices"] = indices
    op.set_types("composite", type)
    op.results([member])


@syntax("spirv.CompositeInsert", usage="%object, %composite[index : i32, …] : type into composite type")
def parse_insert(op: OpParser) -> None:
    op.operands(ALL_OPERANDS, count=2)
    op.attributes["indices"] = op.attribute()
    member = op.colon_type()
    op.expect("into")
    composite = op.type()
    op.set_types(ALL_OPERANDS, [member, composite])
    op.results([composite])


@invariant("spirv.CompositeExtract")
def extracts_the_indexed_member(op: Op) -> Problems:
    member, result = _member_at(op.type("composite"), op.attribute("indices", Attribute)), op.type("component")
    if isinstance(member, str):
        yield op.plain_error(member)
    elif member != result:
        yield op.error(f"invalid result type: expected '{member}' but provided '{result}'")


@invariant("spirv.CompositeInsert")
def replaces_the_indexed_member(op: Op) -> Problems:
    composite, inserted, result = op.type("composite"), op.value("object"), op.type("result")
    member = _member_at(composite, op.attribute("indices", Attribute))
    if isinstance(member, str):
        yield op.plain_error(member)
    elif member != inserted.type:
        yield op.error(f"object operand type should be '{member}', but found '{inserted.type}'", inserted)
    if composite != result:
        yield op.error(f"result type should be the same as the composite type, but found '{composite}' vs '{result}'")


@invariant("spirv.CompositeConstruct")
def has_a_value_for_each_member(op: Op) -> Problems:
    type, operands = op.type("result"), op.operands
    is_filled = is_a(type, COOPERATIVE_MATRIX)
    count = 1 if is_filled else expect(member_count(type), int)
    if len(operands) == count:
        for position, operand in enumerate(operands):
            if operand.type != (wanted := member_type(type, position)):
                message = f"expected operand type '{wanted}', but provided '{operand.type}'"
                yield op.error(f"operand type mismatch: {message}", operand)
    elif is_filled:
        yield op.error(f"has incorrect number of operands: expected 1, but provided {len(operands)}")
    elif isinstance(type, VectorType):
        yield from _verify_concatenation(op, type)
    else:
        message = "expected to return a vector or cooperative matrix when the number of constituents is less than"
        yield op.error(f"{message} what the result needs")


def _verify_concatenation(op: Op, vector: VectorType) -> Problems:
    for operand in op.operands:
        if not isinstance(operand.type, VectorType | IntegerType | FloatType):
            message = f"expected operand to have a scalar or vector type, but provided '{operand.type}'"
            yield op.error(f"operand type mismatch: {message}", operand)
        if component_type(operand.type) != vector.element_type:
            message = f"expected to be '{vector.element_type}', but provided '{component_type(operand.type)}'"
            yield op.error(f"operand element type mismatch: {message}", operand)
    total = sum(map(component_count, op.operand_types))
    if total != vector.num_elements:
        yield op.error(f"has incorrect number of operands: expected {vector.num_elements}, but provided {total}")


@invariant("spirv.VectorShuffle")
def selects_existing_components(op: Op) -> Problems:
    selectors, count = op.integers("components"), component_count(op.type("result"))
    if len(selectors) != count:
        message = f"result type element count ({count}) mismatch with the number of component selectors"
        yield op.error(f"{message} ({len(selectors)})")
    total = sum(map(component_count, op.operand_types))
    for selector in (each % 2**32 for each in selectors):
        if selector >= total and selector != _UNDEFINED_COMPONENT:
            yield op.error(f"component selector {selector} out of range: expected to be in [0, {total}) or 0xffffffff")
