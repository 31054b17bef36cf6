"""Loads, stores, prefetches and copies at affine subscripts."""

from __future__ import annotations

from collections.abc import Sequence

from ...api import (
    INDEX,
    AffineMap,
    MemRefType,
    Op,
    OpParser,
    Problems,
    Use,
    Value,
    VectorType,
    define_op,
    invariant,
    syntax,
)
from ..shared.memory import parse_prefetch_hints
from .validity import Rules, verify_map_operands

_ACCESSES = ("affine.load", "affine.store", "affine.vector_load", "affine.vector_store")
_DMA_PARTS = {"src": "source", "dst": "destination", "tag": "tag"}


def _parse_element(op: OpParser) -> None:
    op.operand("memref")
    op.attributes["map"], uses = op.subscripts()
    op.set_operands("indices", uses)


@syntax("affine.load", usage="%memref[subscripts] {…}? : type(memref)")
@syntax("affine.store", usage="%value, %memref[subscripts] {…}? : type(memref)")
@syntax("affine.vector_load", usage="%memref[subscripts] {…}? : type(memref), type(result)")
@syntax("affine.vector_store", usage="%value, %memref[subscripts] {…}? : type(memref), type(value)")
def parse_access(op: OpParser) -> None:
    is_store = op.definition.name.endswith("store")
    if is_store:
        op.operand("value")
        op.expect(",")
    _parse_element(op)
    op.optional_attributes()
    memref = op.colon_type_of(MemRefType)
    op.set_types("memref", memref)
    type = memref.element_type
    if "vector" in op.definition.name:
        op.expect(",")
        type = op.type_of(VectorType)
    op.set_types("value" if is_store else "result", type)


@invariant(*_ACCESSES)
def fits_the_memref(op: Op) -> Problems:
    memref, map = op.type_as("memref", MemRefType), op.attribute("map", AffineMap)
    if op.is_a("affine.load") and op.type("result") != memref.element_type:
        yield op.error("result type must match element type of memref")
    if op.is_a("affine.store") and op.type("value") != memref.element_type:
        yield op.error("value to store must have the same type as memref element type")
    if len(map.results) != memref.rank:
        yield op.error("affine map num results must equal memref rank")
    if map.inputs != len(op.types("indices")):
        yield op.error("expects as many subscripts as affine map inputs")
    if "vector" in op.name:
        vector = op.type_as("result" if op.result_types else "value", VectorType)
        if vector.element_type != memref.element_type:
            yield op.error("requires memref and vector types of the same elemental type")


@invariant(*_ACCESSES)
def subscripts_are_affine(op: Op) -> Problems:
    return verify_map_operands(op, op.values("indices"), op.attribute("map", AffineMap).dims)


@syntax("affine.prefetch", usage="%memref[subscripts], (read | write), locality<n>, (data | instr) : type(memref)")
def parse_prefetch(op: OpParser) -> None:
    _parse_element(op)
    parse_prefetch_hints(op)


@invariant("affine.prefetch")
def names_an_element(op: Op) -> Problems:
    map, indices = op.attribute("map", AffineMap), op.values("indices")
    if len(map.results) != op.type_as("memref", MemRefType).rank:
        yield op.error("affine.prefetch affine map num results must equal memref rank")
    if map.inputs != len(indices):
        yield op.error("too few operands")
    yield from _verify_indices(op, indices, "")


def _verify_indices(op: Op, indices: Sequence[Value], part: str) -> Problems:
    for index in indices:
        if index.type != INDEX:
            yield op.error(f"{part}index to {op.name.removeprefix('affine.')} must have 'index' type", index)
        if not Rules(op).is_dim(index):
            yield op.error(f"{part}index must be a valid dimension or symbol identifier", index)


for _name in ("affine.dma_start", "affine.dma_wait"):
    define_op(_name, operands=[{"name": "operands", "arity": "*"}], hand_written=True, verifier=True)


@syntax("affine.dma_start", usage="%source[…], %destination[…], %tag[…], %count (, %stride, %per_stride)? : types")
@syntax("affine.dma_wait", usage="%tag[subscripts], %count : type(tag)")
def parse_dma(op: OpParser) -> None:
    is_start = op.definition.name == "affine.dma_start"
    parts = list(_DMA_PARTS) if is_start else ["tag"]
    elements: list[tuple[Use, list[Use]]] = []
    for part in parts:
        memref = op.use()
        op.attributes[f"{part}_map"], indices = op.subscripts()
        elements.append((memref, indices))
        op.expect(",")
    counts = [op.use(), *(op.uses() if is_start and op.accept(",") else ())]
    if len(counts) not in (1, 3):
        op.fail("expected two stride related operands", op.name_span)
    types = op.colon_types()
    if len(types) != len(parts):
        op.fail("expected three types", op.name_span)
    if not is_start and not isinstance(types[0], MemRefType):
        op.fail("expected tag to be of memref type", op.name_span)
    memref_types = {memref: type for (memref, _), type in zip(elements, types)}
    uses = [use for memref, indices in elements for use in (memref, *indices)] + counts
    op.set_operands("operands", uses, [memref_types.get(use, INDEX) for use in uses])


@invariant("affine.dma_start", "affine.dma_wait")
def copies_between_memrefs(op: Op) -> Problems:
    rest, is_start = op.operands, op.is_a("affine.dma_start")
    elements = {}
    for part in _DMA_PARTS if is_start else ["tag"]:
        count = 1 + op.attribute(f"{part}_map", AffineMap).inputs
        if not rest or not isinstance(rest[0].type, MemRefType):
            yield op.error(f"expected DMA {_DMA_PARTS[part]} to be of memref type")
        elements[part], rest = rest[1:count], rest[count:]
    if is_start and len(rest) not in (1, 3):
        yield op.error("incorrect number of operands")
    for part, indices in elements.items():
        yield from _verify_indices(op, indices, f"{part} " * is_start)
