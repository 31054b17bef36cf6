"""Ops on sizes and shapes. The dialect's own types can hold an error; indices and tensors of them cannot."""

from __future__ import annotations

from ...api import (
    DYNAMIC,
    INDEX,
    ArrayAttr,
    ElementsAttr,
    IntegerAttr,
    Op,
    OpParser,
    Problems,
    RankedTensorType,
    RankedType,
    Type,
    Undecided,
    expect,
    invariant,
    is_foreign,
    is_named,
    make_type,
    shapes_agree,
    syntax,
)
from ..shared.shapes import extents_attribute, verify_inferred


def _extent_tensor(length: int) -> RankedTensorType:
    return RankedTensorType(INDEX, (length,))


def _holds_errors(type: Type) -> bool:
    return is_named(type, "shape.shape", "shape.size", "shape.value_shape")


def _is_size(type: Type) -> bool:
    return type is INDEX or is_named(type, "shape.size")


@invariant("shape.add", "shape.div", "shape.get_extent", "shape.mul", "shape.num_elements", "shape.rank")
@invariant("shape.broadcast", "shape.shape_of")
def passes_errors_on(op: Op) -> Problems:
    result = op.result_types[0]
    if any(map(_holds_errors, op.operand_types)) and not _holds_errors(result):
        message = "if at least one of the operands can hold error values then the result must be of type"
        yield op.error(f"{message} `{'size' if _is_size(result) else 'shape'}` to propagate them")


@syntax("shape.const_shape", usage="{…}? [extent, …] : type")
def parse_const_shape(op: OpParser) -> None:
    op.optional_attributes()
    start, elements = op.span, op.attribute_of(ArrayAttr).elements
    extents = [element.value for element in elements if isinstance(element, IntegerAttr)]
    if len(extents) != len(elements):
        op.fail("expected a list of integers", op.since(start))
    op.attributes["shape"] = extents_attribute(extents)
    op.results([op.colon_type()])


@invariant("shape.const_shape")
def has_room_for_its_extents(op: Op) -> Problems:
    if not _holds_errors(op.type("result")):
        extents = expect(op.attribute("shape", ElementsAttr).type, RankedType)
        yield from verify_inferred(op, [_extent_tensor(extents.num_elements)])


@invariant("shape.shape_of")
def has_an_extent_for_each_dimension(op: Op) -> Problems:
    source, result = op.type("arg"), op.type("result")
    if is_foreign(source):
        raise Undecided
    inferred = _extent_tensor(source.rank if isinstance(source, RankedType) else DYNAMIC)
    if not _holds_errors(result) and not shapes_agree(inferred, result):
        yield from verify_inferred(op, [inferred])


@invariant("shape.max", "shape.min")
def has_the_type_of_its_operands(op: Op) -> Problems:
    left, right = op.operand_types
    return verify_inferred(op, [left if left == right else make_type("shape.size")])


@invariant("shape.meet")
def meets_sizes_or_shapes(op: Op) -> Problems:
    (left, right), result = op.operand_types, op.type("result")
    if left is INDEX and right is _extent_tensor(DYNAMIC):
        # In this order, the compiler never looks at the index.
        left = right
    if _is_size(left) != _is_size(right):
        yield op.plain_error("requires all sizes or shapes")
    if not _holds_errors(left) and not _holds_errors(right) and not shapes_agree(left, right):
        yield op.plain_error("unequal shape cardinality")
    vaguest = (type for type in (left, right) if _holds_errors(type))
    dynamic = (type for type in (left, right) if isinstance(type, RankedType) and not type.is_static)
    inferred = next(vaguest, None) or next(dynamic, left)
    is_exact = not _holds_errors(inferred) and not _holds_errors(result)
    if _is_size(inferred) != _is_size(result) or (is_exact and not shapes_agree(inferred, result)):
        yield from verify_inferred(op, [inferred])


@invariant("shape.assuming_all")
def has_a_witness(op: Op) -> Problems:
    if not op.operands:
        yield op.error("no operands specified")


@invariant("shape.cstr_broadcastable")
def has_two_shapes(op: Op) -> Problems:
    if len(op.operands) < 2:
        yield op.error("required at least 2 input shapes")
