"""Ops in which each lane has an offset of its own, and moves a chunk of elements from there."""

from __future__ import annotations

from ...api import DialectType, IntegerType, MemRefType, Op, Problems, Type, VectorType, element_of, invariant
from .blocks import verify_memory_space
from .caches import verify_cache_hints
from .descriptors import encoded, is_scattered, list_text


def _shape(type: Type) -> tuple[int, ...]:
    return type.shape if isinstance(type, VectorType) else (1,)


def _per_lane(shape: tuple[int, ...], chunk: int) -> tuple[int, ...]:
    """The shape of the offsets or the mask for data of this shape."""
    return shape[:-1] if chunk > 1 else shape


def _verify_scattered(op: Op, descriptor: DialectType) -> Problems:
    if not is_scattered(descriptor):
        yield op.error("Expects a scattered TensorDesc.")


@invariant("xegpu.create_tdesc")
def has_a_chunk_for_each_offset(op: Op) -> Problems:
    descriptor = op.type_as("TensorDesc", DialectType)
    yield from _verify_scattered(op, descriptor)
    yield from verify_memory_space(op)
    chunk = encoded(descriptor, "chunk_size")
    wanted = _shape(op.type("offsets")) + (chunk,) * (chunk > 1)
    if descriptor["shape"] != wanted:
        yield op.error(f"Incorrect TensorDesc shape. Expected is {list_text(wanted)}")


@invariant("xegpu.update_offset")
def has_an_offset_for_each_chunk(op: Op) -> Problems:
    descriptor = op.type_as("TensorDesc", DialectType)
    yield from _verify_scattered(op, descriptor)
    if _shape(op.type("offsets")) != _per_lane(descriptor["shape"], encoded(descriptor, "chunk_size")):
        yield op.error("Offsets should match TensorDesc except the chunk size dim.")


def _memory(op: Op) -> Type:
    return op.type("dest" if op.is_a("xegpu.store") else "source")


@invariant("xegpu.load", "xegpu.store", "xegpu.prefetch")
def has_a_descriptor_or_offsets(op: Op) -> Problems:
    memory = _memory(op)
    if isinstance(memory, DialectType):
        if op.types("offsets"):
            yield op.error("offsets not allowed.")
        yield from _verify_scattered(op, memory)
    elif not op.types("offsets"):
        yield op.error("Expects offsets.")
    yield from verify_cache_hints(op)


@invariant("xegpu.prefetch")
def addresses_have_an_alignment(op: Op) -> Problems:
    is_address = isinstance(_memory(op), IntegerType)
    if is_address != op.has("offset_align_byte"):
        yield op.error(f"offset_align_byte {'is required' if is_address else 'only allowed'} with integer source.")


@invariant("xegpu.load", "xegpu.store")
def has_a_chunk_for_each_lane(op: Op) -> Problems:
    memory, value = _memory(op), op.type("value")
    if isinstance(memory, DialectType):
        yield from _verify_through_descriptor(op, memory, value, op.type("mask"))
        return
    if isinstance(memory, MemRefType) and memory.element_type != element_of(value):
        yield op.plain_error("Value should have the same element type as MemRef.")
    yield from _verify_with_offsets(op, op.integer("chunk_size") if op.has("chunk_size") else 1, value, op.type("mask"))


def _verify_through_descriptor(op: Op, descriptor: DialectType, value: Type, mask: Type) -> Problems:
    chunk = encoded(descriptor, "chunk_size")
    if not isinstance(value, VectorType):
        if chunk > 1:
            yield op.error("Expecting chunk size == 1 for scalar result")
        if isinstance(mask, VectorType):
            yield op.error("Expecting a vector type result.")
        return
    if value.element_type != descriptor["elementType"]:
        yield op.error("Value should have the same element type as TensorDesc.")
    if _shape(mask) != _per_lane(descriptor["shape"], chunk):
        yield op.error("Mask should match TensorDesc except the chunk size dim.")
    if value.shape == (chunk,):
        if descriptor["layout"]:
            yield op.error("TensorDesc doesn't need LayoutAttr for SIMT code")
    elif value.shape != descriptor["shape"]:
        message = f"Value shape {list_text(value.shape)} is neither a valid distribution for SIMT nor consistent"
        yield op.error(f"{message} with the tensor descriptor for SIMD '{descriptor}'")


def _verify_with_offsets(op: Op, chunk: int, value: Type, mask: Type) -> Problems:
    is_one_lane = not isinstance(mask, VectorType) and not isinstance(op.type("offsets"), VectorType)
    if not isinstance(value, VectorType):
        if chunk > 1:
            yield op.error("Expecting chunk size == 1 for scalar result")
        if not is_one_lane:
            yield op.error("Expecting scalar mask and offsets.")
        return
    if not is_one_lane and not isinstance(mask, VectorType):
        yield op.error("Expecting a vector type mask.")
    if (is_one_lane or (chunk > 1 and value.rank == 1)) and value.num_elements != chunk:
        yield op.error(f"value elements must match chunk size {chunk}")
    if isinstance(mask, VectorType):
        is_miscounted = chunk <= 1 and value.num_elements != mask.num_elements
        if is_miscounted or (mask.num_elements > 1 and mask.shape != _per_lane(value.shape, chunk)):
            yield op.error("Mask should match value except the chunk size dim.")
