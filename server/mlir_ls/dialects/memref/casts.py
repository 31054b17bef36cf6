"""Casts between types of buffer."""

from __future__ import annotations

from ...api import (
    DYNAMIC,
    BaseMemRefType,
    MemRefType,
    Op,
    Problems,
    StridedLayoutAttr,
    Type,
    expect,
    extent_text,
    extents_agree,
    invariant,
    shapes_agree,
)
from ..shared.casts import cast_rule
from ..shared.index_lists import slice_of, verify_slice
from ..shared.memory import strides_of
from .views import verify_same_space


@cast_rule("memref.cast")
def may_be_the_same_buffer(source: Type, target: Type) -> bool:
    one, other = expect(source, BaseMemRefType), expect(target, BaseMemRefType)
    if one.element_type != other.element_type or one.space != other.space or not shapes_agree(one, other):
        return False
    if not isinstance(one, MemRefType) or not isinstance(other, MemRefType):
        return isinstance(one, MemRefType) or isinstance(other, MemRefType)
    if one.layout == other.layout:
        return True
    first, second = strides_of(one), strides_of(other)
    if first is None or second is None or not extents_agree(first.offset, second.offset):
        return False
    pairs = zip(first.strides, second.strides, one.shape, other.shape)
    return all(extents_agree(a, b) or 1 in extents for a, b, *extents in pairs)


@cast_rule("memref.memory_space_cast")
def differs_only_in_space(source: Type, target: Type) -> bool:
    return type(source) is type(target) and source.replace(memory_space=None) == target.replace(memory_space=None)


@invariant("memref.reinterpret_cast")
def result_shows_the_new_layout(op: Op) -> Problems:
    source, result = op.type_as("source", BaseMemRefType), op.type_as("result", MemRefType)
    yield from verify_slice(op, result.rank, offset_count=1)
    yield from verify_same_space(op, source, "source", result, "result memref")
    if source.element_type != result.element_type:
        message = f"different element types specified for source type '{source}' and result memref type '{result}'"
        yield op.plain_error(message)
    offsets, sizes, strides = slice_of(op)
    yield from _verify_shown(op, "size", sizes, result.shape)
    layout = expect(strides_of(result), StridedLayoutAttr)
    yield from _verify_shown(op, "offset", offsets, (layout.offset,))
    yield from _verify_shown(op, "stride", strides, layout.strides)


def _verify_shown(op: Op, noun: str, given: tuple[int, ...], shown: tuple[int, ...]) -> Problems:
    for position, (wanted, found) in enumerate(zip(given, shown)):
        if found not in (DYNAMIC, wanted):
            where = "" if noun == "offset" else f" in dim = {position}"
            wanted_text = extent_text(wanted).replace("?", "dynamic")
            yield op.plain_error(f"expected result type with {noun} = {wanted_text} instead of {found}{where}")
