"""Other views of a buffer: a part of it, its transpose, its bytes, its metadata."""

from __future__ import annotations

from functools import reduce
from itertools import count
from operator import add

from ...api import (
    DYNAMIC,
    INDEX,
    AffineMap,
    BaseMemRefType,
    Constant,
    Dim,
    MemRefType,
    Op,
    OpParser,
    Problems,
    StridedLayoutAttr,
    Symbol,
    Type,
    contiguous_strides,
    expect,
    invariant,
    plus,
    syntax,
    times,
)
from ..shared.index_lists import dropped_dimensions, slice_of, verify_in_bounds, verify_slice
from ..shared.memory import strides_of
from ..shared.shapes import verify_dynamic_sizes, verify_inferred


def verify_same_space(op: Op, one: BaseMemRefType, noun: str, other: BaseMemRefType, other_noun: str) -> Problems:
    if one.space != other.space:
        message = f"different memory spaces specified for {noun} type '{one}' and {other_noun} type '{other}'"
        yield op.plain_error(message)


@invariant("memref.subview")
def result_is_the_slice(op: Op) -> Problems:
    source, result = op.type_as("source", MemRefType), op.type_as("result", MemRefType)
    yield from verify_slice(op, source.rank)
    yield from verify_same_space(op, source, "base memref", result, "subview memref")
    base = strides_of(source)
    if base is None:
        yield op.plain_error(f"base type '{source}' is not strided")
        return
    offsets, sizes, steps = slice_of(op)
    offset = base.offset
    for start, stride in zip(offsets, base.strides):
        offset = plus(offset, times(start, stride))
    layout = StridedLayoutAttr(tuple(map(times, base.strides, steps)), offset)
    full = source.replace(shape=sizes, layout=layout)
    or_reduced = f"expected result type to be '{full}' or a rank-reduced version."
    if result.rank > full.rank:
        yield op.plain_error(f"expected result rank to be smaller or equal to the source rank, but got '{result}'")
    if dropped_dimensions(sizes, result.shape) is None:
        yield op.plain_error(f"{or_reduced} (mismatch of result sizes), but got '{result}'")
    if result.element_type != source.element_type:
        yield op.plain_error(f"expected result element type to be '{source.element_type}', but got '{result}'")
    shown = strides_of(result)
    if shown is None or shown.offset != offset or not _keeps_strides(full, layout, shown):
        yield op.plain_error(f"{or_reduced} (mismatch of result layout), but got '{result}'")
    yield from verify_in_bounds(op, source.shape)


def _keeps_strides(full: MemRefType, layout: StridedLayoutAttr, shown: StridedLayoutAttr) -> bool:
    """Whether leaving out dimensions of extent one can turn the strides into those shown."""
    matched = {0}
    for extent, stride in zip(full.shape, layout.strides):
        kept = {n + 1 for n in matched if shown.strides[n : n + 1] == (stride,)}
        matched = kept | matched if extent == 1 else kept
    return len(shown.strides) in matched


@invariant("memref.view")
def both_are_contiguous(op: Op) -> Problems:
    source, result = op.type_as("source", MemRefType), expect(op.result_types[0], MemRefType)
    for noun, type in (("base", source), ("result", result)):
        if type.layout and type.layout is not StridedLayoutAttr((1,)):
            yield op.plain_error(f"unsupported map for {noun} memref type '{type}'")
    yield from verify_same_space(op, source, "base memref", result, "view memref")
    yield from verify_dynamic_sizes(op, result, "sizes")


@syntax("memref.transpose", usage="%in (dims) -> (dims) {…}? : type(in) to type(result)")
def parse_transpose(op: OpParser) -> None:
    op.operand("in")
    op.attributes["permutation"] = op.affine_map()
    op.optional_attributes()
    op.set_types("in", op.colon_type_of(MemRefType))
    op.expect("to")
    op.results([op.type()])


@invariant("memref.transpose")
def result_is_permuted(op: Op) -> Problems:
    source, result = op.type_as("in", MemRefType), expect(op.result_types[0], MemRefType)
    permutation = op.attribute("permutation", AffineMap)
    if not permutation.is_permutation:
        yield op.error("expected a permutation map")
    if permutation.dims != source.rank:
        yield op.error("expected a permutation map of same rank as the input")
    order = [expect(each, Dim).position for each in permutation.results]
    layout = expect(strides_of(source), StridedLayoutAttr)
    permuted = StridedLayoutAttr(tuple(layout.strides[position] for position in order), layout.offset)
    wanted = _canonical(source.replace(shape=tuple(source.shape[position] for position in order), layout=permuted))
    if _canonical(result) != wanted:
        yield op.error(f"result type '{result}' is not equivalent to the canonical transposed input type '{wanted}'")


def _canonical(type: MemRefType) -> MemRefType:
    """With no layout if it is known to be contiguous, and else with a map. The compiler leaves the simplest alone."""
    layout = expect(strides_of(type), StridedLayoutAttr)
    if type.layout is None:
        return type
    if layout is StridedLayoutAttr((1,)) or (not type.rank and layout.offset):
        return type.replace(layout=layout)
    if DYNAMIC not in layout.strides and layout is StridedLayoutAttr(contiguous_strides(type.shape)):
        return type.replace(layout=None)
    symbols = count()
    offset, *strides = (
        Symbol(next(symbols)) if each == DYNAMIC else Constant(each) for each in (layout.offset, *layout.strides)
    )
    terms = [Dim(position) * stride for position, stride in enumerate(strides)]
    place = reduce(add, [offset, *terms] if DYNAMIC in layout.strides else [*terms, offset])
    return type.replace(layout=AffineMap(type.rank, next(symbols), (place,)))


@invariant("memref.extract_strided_metadata")
def gives_a_size_and_a_stride_for_each_dimension(op: Op) -> Problems:
    source = op.type_as("source", MemRefType)
    wanted: list[Type] = [source.replace(shape=(), layout=None), *[INDEX] * (1 + 2 * source.rank)]
    return verify_inferred(op, wanted)
