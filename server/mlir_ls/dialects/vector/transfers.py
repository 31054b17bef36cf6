"""Reads and writes that permute, broadcast and pad."""

from __future__ import annotations

from ...api import (
    FALSE,
    I1,
    AffineMap,
    ArrayAttr,
    Constant,
    Dim,
    MemRefType,
    Op,
    OpParser,
    Problems,
    RankedTensorType,
    RankedType,
    Span,
    Type,
    Undecided,
    VectorType,
    expect,
    invariant,
    is_instance,
    syntax,
)
from ..shared.memory import verify_index_count
from .extents import Extent, element_widths, extents_of, row_length, vector_of

_NO_MASK_ON_VECTORS = "does not support masks with vector element type"


@syntax("vector.transfer_read", usage="%base[%indices], %padding (, %mask)? : type, vector type")
def parse_transfer_read(op: OpParser) -> None:
    op.operand("base")
    op.operands("indices", "[")
    op.expect(",")
    op.operand("padding")
    start, (first, second) = _parse_mask_and_types(op)
    base, vector = _base_type(op, first, start), _vector_type(op, second, start)
    op.set_types("padding", base.element_type)
    _complete(op, base, vector, start)
    op.results([vector])


@syntax("vector.transfer_write", usage="%vector, %base[%indices] (, %mask)? : vector type, type")
def parse_transfer_write(op: OpParser) -> None:
    op.operand("valueToStore")
    op.expect(",")
    op.operand("base")
    op.operands("indices", "[")
    start, (first, second) = _parse_mask_and_types(op)
    vector, base = _vector_type(op, first, start), _base_type(op, second, start)
    op.set_types("valueToStore", vector)
    _complete(op, base, vector, start)
    op.results([base] if isinstance(base, RankedTensorType) else [])


def _parse_mask_and_types(op: OpParser) -> tuple[Span, list[Type]]:
    if op.accept(","):
        op.operand("mask")
    op.optional_attributes()
    start, types = op.span, op.colon_types()
    if len(types) != 2:
        op.fail("requires two types", start)
    return start, types


def _base_type(op: OpParser, type: Type, at: Span) -> RankedType:
    if not isinstance(type, MemRefType | RankedTensorType):
        op.fail("requires memref or ranked tensor type", at)
    return type


def _vector_type(op: OpParser, type: Type, at: Span) -> VectorType:
    return type if isinstance(type, VectorType) else op.fail("requires vector type", at)


def _complete(op: OpParser, base: RankedType, vector: VectorType, at: Span) -> None:
    """Supply the attributes that were left out, and the type of the mask."""
    op.set_types("base", base)
    if "permutation_map" not in op.attributes:
        rank = _transfer_rank(base, vector)
        if op.release >= 21 and rank > base.rank:
            op.fail("expected a custom permutation_map when rank(source) != rank(destination)", at)
        op.attributes["permutation_map"] = AffineMap(base.rank, 0, tuple(map(Dim, range(base.rank - rank, base.rank))))
    permutation = expect(op.attributes["permutation_map"], AffineMap)
    op.attributes.setdefault("in_bounds", ArrayAttr((FALSE,) * len(permutation.results)))
    if masks := op.operand_groups.get("mask"):
        if isinstance(base.element_type, VectorType):
            op.fail(_NO_MASK_ON_VECTORS, masks[0].span)
        if vector.rank != len(permutation.results):
            op.fail("expected the same rank for the vector and the results of the permutation map", at)
        op.set_types("mask", _mask_type(vector, permutation))


def _transfer_rank(base: RankedType, vector: VectorType) -> int:
    """How many of the vector's dimensions run along the base, and not within its elements."""
    return vector.rank - (base.element_type.rank if isinstance(base.element_type, VectorType) else 0)


def _mask_type(vector: VectorType, permutation: AffineMap) -> VectorType:
    """A mask follows the base's order of dimensions, and has none that are broadcast."""
    extents: dict[int, Extent] = {}
    for result, extent in zip(permutation.results, extents_of(vector)):
        if isinstance(result, Dim):
            extents.setdefault(result.position, extent)
    used = {term.position for result in permutation.results for term in result.walk() if isinstance(term, Dim)}
    if used != extents.keys():
        raise Undecided
    return vector_of(I1, [extents[position] for position in sorted(extents)] or [Extent(1)])


def _transferred(op: Op) -> VectorType:
    return op.type_as("vector" if op.is_a("vector.transfer_read") else "valueToStore", VectorType)


def transfer_mask(op: Op) -> VectorType:
    return _mask_type(_transferred(op), op.attribute("permutation_map", AffineMap))


@invariant("vector.transfer_read")
def reads_and_pads_with_elements(op: Op) -> Problems:
    yield from verify_index_count(op)
    yield from _verify_transfer(op)
    element, padding = op.type_as("base", RankedType).element_type, op.value("padding")
    if isinstance(element, VectorType):
        if padding.type != element:
            yield op.error("requires source element type and padding type to match.", padding)
    elif not is_instance(padding.type, "VectorElementTypeInterface"):
        yield op.error("requires valid padding vector elemental type", padding)
    elif padding.type != element:
        yield op.error("requires formal padding and source of the same elemental type", padding)


@invariant("vector.transfer_write")
def writes_each_element_once(op: Op) -> Problems:
    yield from verify_index_count(op)
    if Constant(0) in op.attribute("permutation_map", AffineMap).results:
        yield op.error("should not have broadcast dimensions")
    yield from _verify_transfer(op)


@invariant("vector.transfer_read", "vector.transfer_write")
def map_only_permutes_and_broadcasts(op: Op) -> Problems:
    results = [result for result in op.attribute("permutation_map", AffineMap).results if result is not Constant(0)]
    for position, result in enumerate(results):
        if not isinstance(result, Dim):
            message = "requires a projected permutation_map"
            yield op.error(f"{message} (at most one dim or the zero constant can appear in each result)")
        if result in results[:position]:
            yield op.error("requires a permutation_map that is a permutation (found one dim used more than once)")


def _verify_transfer(op: Op) -> Problems:
    base, vector, mask = op.type_as("base", RankedType), _transferred(op), op.optional_value("mask")
    permutation, element = op.attribute("permutation_map", AffineMap), base.element_type
    if op.has("masked"):
        yield op.error("masked attribute has been removed. Use in_bounds instead.")
    if not isinstance(base, MemRefType | RankedTensorType):
        yield op.error("requires source to be a memref or ranked tensor type")
    if _splits_an_element(op, vector, element):
        unit = "minor 1-D vector of the source" if isinstance(element, VectorType) else "source element type"
        message = "requires the bitwidth of the minor 1-D vector to be an integral multiple of the bitwidth of the"
        yield op.error(f"{message} {unit}")
    if _transfer_rank(base, vector) < 0:
        yield op.error("requires source vector element and vector result ranks to match.")
    if len(permutation.results) != _transfer_rank(base, vector):
        yield op.error("requires a permutation_map with result dims of the same rank as the vector type")
    if mask and isinstance(element, VectorType):
        yield op.error(_NO_MASK_ON_VECTORS, mask)
    if permutation.symbols:
        yield op.error("requires permutation_map without symbols")
    if permutation.dims != base.rank:
        yield op.error("requires a permutation_map with input dims of the same rank as the source type")
    if mask and mask.type != (wanted := transfer_mask(op)):
        yield op.error(f"inferred mask type ('{wanted}') and mask operand type ('{mask.type}') don't match", mask)
    flag_count = len(op.attribute("in_bounds", ArrayAttr).elements)
    if flag_count != len(permutation.results):
        message = f"expects the in_bounds attr of same rank as permutation_map results: {permutation}"
        yield op.error(f"{message} vs inBounds of size: {flag_count}")


def _splits_an_element(op: Op, vector: VectorType, element: Type) -> bool:
    """Whether a row of the vector would end in the middle of one of the base's elements."""
    scalar, count = (element.element_type, row_length(element)) if isinstance(element, VectorType) else (element, 1)
    width, unit = element_widths(op, vector.element_type, scalar)
    return unit > 0 and width * row_length(vector) % (unit * count) != 0
