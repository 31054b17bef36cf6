"""Copies to and from shared memory, by threads or by the tensor memory accelerator (TMA)."""

from __future__ import annotations

from ...api import DialectType, MemRefType, Op, Problems, VectorType, bit_width, expect, invariant
from ..shared.gpu_memory import is_in_workgroup_memory
from ..shared.memory import ends_in_unit_stride

_MUST_BE_SHARED = "must have a memory space attribute of IntegerAttr(3) or gpu::AddressSpaceAttr(Workgroup)"
_IS_NOT_SHARED = "has incorrect address space, it must be shared memory address space."
_SWIZZLED_BYTES = {"swizzle_32b": 32, "swizzle_64b": 64, "swizzle_128b": 128}
_HIGHEST_RANK, _LONGEST_EXTENT = 5, 256


@invariant("nvgpu.device_async_copy")
def copies_a_row_into_shared_memory(op: Op) -> Problems:
    source, target = op.type_as("src", MemRefType), op.type_as("dst", MemRefType)
    ends = ("source", source, "srcIndices"), ("destination", target, "dstIndices")
    for noun, type, _ in ends:
        if not ends_in_unit_stride(type):
            yield op.plain_error(f"{noun} memref most minor dim must have unit stride")
    if not is_in_workgroup_memory(target):
        yield op.plain_error(f"destination memref {_MUST_BE_SHARED}")
    if source.element_type != target.element_type:
        yield op.plain_error("source and destination must have the same element type")
    for noun, type, indices in ends:
        if len(op.types(indices)) != type.rank:
            yield op.error(f"expected {type.rank} {noun} indices, got {len(op.types(indices))}")
    yield from _verify_copy_size(op, target, op.integer("dstElements"))


def _verify_copy_size(op: Op, target: MemRefType, count: int) -> Problems:
    width = bit_width(target.element_type)
    size = width * count // 8
    if width and size not in (4, 8, 16):
        choices = ", ".join(str(bits // width) for bits in (32, 64, 128) if bits >= width)
        message = f"Requested copy elements is {count} with width {width}."
        yield op.plain_error(f"{message} But copy elements could be one of {choices}.")
    if width and size != 16 and op.flag("bypassL1"):
        message = f"bypassL1 does not satify alignment for '{target}' with destination element {count}."
        yield op.error(f"{message} Unset bypassL1, or set destination element to {128 // width}")


@invariant("nvgpu.ldmatrix")
def loads_a_register_for_each_tile(op: Op) -> Problems:
    if not is_in_workgroup_memory(op.type_as("srcMemref", MemRefType)):
        yield op.plain_error(f"expected nvgpu.ldmatrix srcMemref {_MUST_BE_SHARED}")
    result = op.type_as("res", VectorType)
    width = bit_width(result.element_type)
    if width > 32:
        yield op.plain_error("nvgpu.ldmatrix works for 32b or lower")
    if op.flag("transpose") and width != 16:
        yield op.plain_error("nvgpu.ldmatrix transpose works only at 16b granularity")
    if result.rank != 2:
        yield op.plain_error("results must be 2 dimensional vector")
    if width and result.shape[1] != 32 // width:
        yield op.plain_error(f"expected vector register shape[1] = {32 // width}")
    if result.shape[0] != op.integer("numTiles"):
        yield op.plain_error("expected vector register shape[0] and numTiles to match")


def _row_bytes(type: MemRefType) -> int:
    return type.shape[-1] * bit_width(type.element_type) // 8


def _verify_tensor_map(op: Op, tensor_map: DialectType) -> Problems:
    box = expect(tensor_map["tensor"], MemRefType)
    if tensor_map["interleave"] != "none":
        yield op.plain_error("Interleave options are not supported yet.")
    if not is_in_workgroup_memory(box):
        yield op.plain_error(f"the tensor map descriptor {_IS_NOT_SHARED}")
    if not box.is_static:
        yield op.plain_error("the tensor map descriptor must be static shaped")
    for extent in box.shape:
        if not 1 <= extent <= _LONGEST_EXTENT:
            message = f"the tensor map descriptor must have dimensions between 1 and {_LONGEST_EXTENT}"
            yield op.plain_error(f"{message} but it is {extent}")
    wanted = _SWIZZLED_BYTES.get(tensor_map["swizzle"])
    if box.rank > 1 and wanted and _row_bytes(box) != wanted:
        message = f"the tensormap descriptor must have last dimension of {wanted} bytes"
        yield op.plain_error(f"{message} but it is {_row_bytes(box)} bytes")


def _verify_buffer(op: Op, box: MemRefType, buffer: MemRefType) -> Problems:
    if box.element_type != buffer.element_type:
        yield op.plain_error("the element type of tensor map descriptor and memref must be same")
    if not is_in_workgroup_memory(buffer):
        yield op.plain_error(f"the destination memref {_IS_NOT_SHARED}")
    if not buffer.is_static:
        yield op.plain_error("the destination memref must be static shaped")
    if box.rank != buffer.rank:
        yield op.plain_error("the shape of tensor map descriptor and memref must have same rank")
    if box.shape != buffer.shape:
        yield op.plain_error(f"memref and tensor map shapes mismatch '{box}' != '{buffer}'")
    if op.release >= 22 and box.rank and _row_bytes(box) % 16:
        yield op.plain_error("the bytes in the last dimension of the tensor map must be a multiple of 16")


def _verify_rank_limit(op: Op, group: str) -> Problems:
    if len(op.types(group)) > _HIGHEST_RANK:
        yield op.plain_error(f"Maximum {_HIGHEST_RANK} coordinates are supported.")


@invariant("nvgpu.tma.async.load", "nvgpu.tma.async.store")
def moves_the_box_of_its_tensor_map(op: Op) -> Problems:
    tensor_map = op.type_as("tensorMapDescriptor", DialectType)
    box = expect(tensor_map["tensor"], MemRefType)
    yield from _verify_tensor_map(op, tensor_map)
    yield from _verify_buffer(op, box, op.type_as("dst" if op.is_a("nvgpu.tma.async.load") else "src", MemRefType))
    yield from _verify_rank_limit(op, "coordinates")
    if len(op.types("coordinates")) != box.rank:
        yield op.plain_error("number of coordinates do not match with the rank of tensor descriptor map.")


@invariant("nvgpu.tma.create.descriptor")
def makes_a_possible_tensor_map(op: Op) -> Problems:
    yield from _verify_rank_limit(op, "boxDimensions")
    yield from _verify_tensor_map(op, op.type_as("tensorMap", DialectType))


@invariant("nvgpu.warpgroup.generate.descriptor")
def has_the_widest_swizzle(op: Op) -> Problems:
    tensor_map = op.type_as("tensorMap", DialectType)
    yield from _verify_tensor_map(op, tensor_map)
    if tensor_map["swizzle"] != "swizzle_128b":
        yield op.plain_error("supports only swizzle_128b is supported for the time being")
