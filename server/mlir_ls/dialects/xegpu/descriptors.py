"""The types that describe a tile in memory: `!xegpu.tensor_desc` and `!xegpu.mem_desc`."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any

from ...api import (
    Attribute,
    DialectAttr,
    DialectType,
    DictionaryAttr,
    IntegerAttr,
    MemRefType,
    Parser,
    Type,
    Undecided,
    bit_width,
    cpp_function,
    expect,
    is_named,
    joined,
    make_attribute,
    value_invariant,
    value_syntax,
)
from ..shared.parsing import nonempty_list
from ..shared.types import shaped_text
from . import layouts

WORD_BITS = 32
"""Narrower elements are packed into words of this size."""
SHARED_MEMORY = 3


def list_text(numbers: Sequence[int]) -> str:
    return f"[{joined(numbers)}]"


def _show(type: DialectType, *attributes: Attribute | None) -> str:
    return f"<{joined([shaped_text(type['shape'], type['elementType']), *filter(None, attributes)])}>"


def _parse_shape(p: Parser, allow_dynamic: bool) -> dict[str, Any]:
    p.expect("<")
    return {"shape": tuple(p.dimensions(allow_dynamic)), "elementType": p.type()}


def _plain_block() -> Attribute:
    return make_attribute("xegpu.block_tdesc_attr")


def _show_tensor_desc(type: DialectType) -> str:
    return _show(type, None if type["encoding"] is _plain_block() else type["encoding"], type["layout"])


@value_syntax("!xegpu.tensor_desc", _show_tensor_desc)
def parse_tensor_desc(p: Parser) -> dict[str, Any]:
    """`<8x16xf32, #encoding, #layout>`"""
    parameters = _parse_shape(p, allow_dynamic=True) | {"encoding": _plain_block()}
    while p.accept(","):
        start, attribute = p.span, p.attribute()
        if is_named(attribute, "xegpu.layout"):
            parameters["layout"] = attribute
        elif is_named(attribute, "xegpu.block_tdesc_attr", "xegpu.scatter_tdesc_attr"):
            parameters["encoding"] = attribute
        else:
            p.fail("expected a layout, a block_tdesc_attr or a scatter_tdesc_attr", p.since(start))
    p.expect(">")
    return parameters


@value_syntax("!xegpu.mem_desc", lambda type: _show(type, type["mem_layout"]))
def parse_mem_desc(p: Parser) -> dict[str, Any]:
    """`<16x64xf16, #xegpu.mem_layout<...>>`"""
    parameters = _parse_shape(p, allow_dynamic=False)
    if p.accept(","):
        start, layout = p.span, p.attribute()
        if not is_named(layout, "xegpu.mem_layout"):
            p.fail("invalid kind of attribute specified", p.since(start))
        parameters["mem_layout"] = layout
    p.expect(">")
    return parameters


@value_syntax("#xegpu.mem_layout", lambda layout: f"<{joined(f'{k} = {v}' for k, v in layout['attrs'].entries)}>")
def parse_mem_layout(p: Parser) -> dict[str, Any]:
    """`<stride = [1, 16], block = [16, 16]>`"""
    entries: dict[str, Attribute] = {}

    def entry() -> None:
        key = p.keyword()
        if key in entries:
            p.fail(f"duplicate key '{key} in mem layout attribute")
        p.expect("=")
        entries[key] = p.attribute()

    nonempty_list(p, "<", entry)
    return {"attrs": DictionaryAttr.of(entries)}


def is_scattered(descriptor: DialectType) -> bool:
    return is_named(descriptor["encoding"], "xegpu.scatter_tdesc_attr")


def encoded(descriptor: DialectType, name: str) -> int:
    """Its `array_length` or its `chunk_size`."""
    return expect(expect(descriptor["encoding"], DialectAttr)[name], IntegerAttr).value


def memory_space(type: Type) -> int:
    """That of a descriptor, a memref, or an address."""
    space = type["encoding"]["memory_space"] if isinstance(type, DialectType) else getattr(type, "memory_space", None)
    if isinstance(space, IntegerAttr):
        return space.value
    is_shared = is_named(space, "xegpu.memory_space") and expect(space, DialectAttr)["value"] == "slm"
    return SHARED_MEMORY if is_shared else 0


@cpp_function("xegpu::isSharedMemory")
def is_shared_memory(type: MemRefType) -> bool:
    space = type.memory_space
    if is_named(space, "gpu.address_space", "xevm.addr_space"):
        return expect(space, DialectAttr)["value"] in ("workgroup", "shared")
    return memory_space(type) == SHARED_MEMORY


@value_invariant("#xegpu.scatter_tdesc_attr")
def chunks_are_not_empty(encoding: DialectAttr) -> Iterable[str]:
    if expect(encoding["chunk_size"], IntegerAttr).value <= 0:
        yield "invalid chunk size"


@value_invariant("!xegpu.tensor_desc")
def fits_its_encoding_and_layout(type: DialectType) -> Iterable[str]:
    shape, layout = type["shape"], type["layout"]
    if not shape:
        yield "expected non-zero rank tensor"
    if not is_scattered(type) and len(shape) > 1 and memory_space(type) == SHARED_MEMORY:
        yield "SLM is only supported for 1D block tensor"
    chunk, packing = encoded(type, "chunk_size") if is_scattered(type) else 1, 1
    if chunk > 1:
        packing = packing_factor(type["elementType"])
        if len(shape) == 1:
            yield "expected non-contiguous elements for 1D tensor"
        if shape[-1] != chunk:
            yield "expected last dim of tensor to match chunk size"
        if chunk % packing:
            yield f"expected last dim of tensor to be a multiple of {packing}"
    if layout:
        if layouts.rank(layout) != len(shape):
            yield "expected layout rank to match tensor rank"
        if any(extent % packing for extent in layouts.field(layout, "lane_data")[-1:]):
            yield f"expected last dim of lane_data to be a multiple of: {packing}"
        if not layouts.distributes_evenly(layout, shape):
            yield f"cannot distribute {list_text(shape)} using {layout}"


def packing_factor(element_type: Type) -> int:
    """How many such elements make a word."""
    if not bit_width(element_type):
        raise Undecided
    return max(WORD_BITS // bit_width(element_type), 1)
