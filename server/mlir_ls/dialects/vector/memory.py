"""Loads and stores: plain, masked, packed and indexed."""

from __future__ import annotations

from ...api import MemRefType, Op, Problems, RankedType, Type, VectorType, invariant
from ..shared.memory import ends_in_unit_stride, verify_index_count


def _accessed(op: Op) -> tuple[str, VectorType]:
    """The name and the type of the vector that is read or written."""
    name = "valueToStore" if "valueToStore" in op.definition.parts else "result"
    return name, op.type_as(name, VectorType)


@invariant("vector.load", "vector.store")
def accesses_contiguous_elements(op: Op) -> Problems:
    base, (name, vector) = op.type_as("base", MemRefType), _accessed(op)
    is_load = name == "result"
    if (vector.scalable or vector.num_elements > 1) and not ends_in_unit_stride(base):
        yield op.error("most minor memref dim must have unit stride")
    if op.release >= 21 and base.rank < vector.rank:
        buffer, value = ("destination", "result vector") if is_load else ("source", "vector to store")
        yield op.error(f"{buffer} memref has lower rank than the {value}")
    element: Type = base.element_type
    if isinstance(element, VectorType):
        if element != vector:
            yield op.error(f"base memref and {name} vector types should match")
    elif element != vector.element_type:
        yield op.error(f"base and {name} element {'types' if is_load else 'type'} should match")
    yield from verify_index_count(op)


@invariant("vector.maskedload", "vector.maskedstore")
def has_a_mask_of_its_shape(op: Op) -> Problems:
    name, vector = _accessed(op)
    yield from _verify_base(op, "indices")
    if vector.shape != op.type_as("mask", VectorType).shape:
        yield op.error(f"expected {name} shape to match mask shape", op.value("mask"))


@invariant("vector.expandload", "vector.compressstore")
def has_a_mask_of_its_length(op: Op) -> Problems:
    name, vector = _accessed(op)
    yield from _verify_base(op, "indices")
    if vector.shape[0] != op.type_as("mask", VectorType).shape[0]:
        yield op.error(f"expected {name} dim to match mask dim", op.value("mask"))


@invariant("vector.gather", "vector.scatter")
def has_indices_and_a_mask_of_its_shape(op: Op) -> Problems:
    name, vector = _accessed(op)
    if not isinstance(op.type("base"), RankedType):
        yield op.error("requires base to be a memref or ranked tensor type", op.value("base"))
    yield from _verify_base(op, "offsets")
    for other in ("indices", "mask"):
        if vector.shape != op.type_as(other, VectorType).shape:
            yield op.error(f"expected {name} dim to match {other} dim", op.value(other))


@invariant("vector.maskedload", "vector.expandload", "vector.gather")
def passes_through_its_own_type(op: Op) -> Problems:
    if op.type("pass_thru") != op.type("result"):
        yield op.error("expected pass_thru of same type as result type", op.value("pass_thru"))


def _verify_base(op: Op, subscripts: str) -> Problems:
    name, vector = _accessed(op)
    if vector.element_type != op.type_as("base", RankedType).element_type:
        yield op.error(f"base and {name} element type should match")
    yield from verify_index_count(op, subscripts)
