"""Buffer accesses, and copies between global memory and a workgroup's local data share (LDS)."""

from __future__ import annotations

from collections.abc import Iterator

from ...api import (
    I16,
    I32,
    DialectType,
    MemRefType,
    Op,
    Problems,
    StridedLayoutAttr,
    Type,
    VectorType,
    bit_width,
    contiguous_strides,
    element_of,
    invariant,
    make_attribute,
    value_invariant,
)
from ..shared.gpu_memory import is_in_workgroup_memory, named_space, numbered_space
from ..shared.memory import ends_in_unit_stride
from ..shared.types import component_count

_BUFFER_ACCESSES = ("load", "store", "atomic_cmpswap", "atomic_fadd", "atomic_fmax", "atomic_smax", "atomic_umin")
_WHOLE_BYTES = (8, 16, 32, 64)
_TRANSPOSED_LENGTHS = {4: 16, 6: 16, 8: 8, 16: 4}
"""How many elements of each width one transposing load reads."""


def _is_global(type: MemRefType) -> bool:
    return numbered_space(type) in (0, 1) or named_space(type) == "global"


def _is_fat_raw_buffer(type: MemRefType) -> bool:
    return numbered_space(type) == 7 or named_space(type, "amdgpu.address_space") == "fat_raw_buffer"


@invariant(*(f"amdgpu.raw_buffer_{access}" for access in _BUFFER_ACCESSES))
def indexes_global_memory(op: Op) -> Problems:
    type = op.type_as("memref", MemRefType)
    if not _is_global(type):
        yield op.error("Buffer ops must operate on a memref in global memory", op.value("memref"))
    if len(op.types("indices")) != type.rank:
        yield op.error(f"Expected {type.rank} indices to memref")


@invariant("amdgpu.fat_raw_buffer_cast")
def changes_only_space_and_offset(op: Op) -> Problems:
    source, result = op.type_as("source", MemRefType), op.type("result")
    wanted = source.replace(memory_space=make_attribute("amdgpu.address_space", value="fat_raw_buffer"))
    # The compiler takes `strided<[1]>` for the identity, and so leaves it as it is.
    is_reset = op.flag("resetOffset") and source.layout not in (None, StridedLayoutAttr((1,)))
    if is_reset and isinstance(source.layout, StridedLayoutAttr):
        strides = source.layout.strides
        is_identity = (source.is_static or source.rank < 2) and strides == contiguous_strides(source.shape)
        wanted = wanted.replace(layout=None if is_identity else StridedLayoutAttr(strides))
    elif is_reset:
        yield op.error(f"source type '{source}' can't have its offset reset")
    if result != wanted:
        yield op.error(f"expected result type to be '{wanted}' but got '{result}'")


@invariant("amdgpu.gather_to_lds")
def gathers_from_global_memory(op: Op) -> Problems:
    source, target = op.type_as("src", MemRefType), op.type_as("dst", MemRefType)
    if target.shape[-1:] != (1,) and not ends_in_unit_stride(target):
        yield op.error("destination type inner most dim must be contiguous")
    if source.element_type != target.element_type:
        yield op.error("source and destination element types must match")
    moved = op.type_attribute("transferType", Type)
    if component_count(moved) * bit_width(element_of(moved)) not in (8, 16, 32, 96, 128):
        yield op.error("Transfering type size must be 8, 16, 32, 96 or 128 bits")
    if not _is_global(source) and not _is_fat_raw_buffer(source):
        yield op.error("source memory address space must be global or fat raw buffer")
    if not is_in_workgroup_memory(target):
        yield op.error("destination memory address space must be Workgroup")


@invariant("amdgpu.transpose_load")
def loads_a_whole_row_from_lds(op: Op) -> Problems:
    if not is_in_workgroup_memory(op.type_as("src", MemRefType)):
        yield op.error("source memory address space must be Workgroup")
    result = op.type_as("result", VectorType)
    width = bit_width(result.element_type)
    if width not in _TRANSPOSED_LENGTHS:
        yield op.error(f"Unsupported element type size for transpose load: {width} bits")
    if result.num_elements != _TRANSPOSED_LENGTHS[width]:
        yield op.error(f"Transferring type size mismatch: expected num of elements: {_TRANSPOSED_LENGTHS[width]}")


@value_invariant("!amdgpu.tdm_gather_base")
def has_supported_elements_and_indices(base: DialectType) -> Iterator[str]:
    element, index = base["elementType"], base["indexType"]
    if (width := bit_width(element)) not in _WHOLE_BYTES:
        yield f"element type must be 1, 2, 4, or 8 bytes wide but type '{element}' is {width // 8} bytes wide."
    if index not in (I16, I32):
        yield f"index type must be i16 or i32 but index type is '{index}'."


@invariant("amdgpu.make_dma_base", "amdgpu.make_gather_dma_base")
def pairs_global_memory_with_lds(op: Op) -> Problems:
    local = op.type_as("lds", MemRefType)
    if not is_in_workgroup_memory(local):
        yield op.error("lds memref must have workgroup address space attribute.", op.value("lds"))
    if not _is_global(op.type_as("global", MemRefType)):
        yield op.error("global memref must have global address space attribute.", op.value("global"))
    if (width := bit_width(local.element_type)) not in _WHOLE_BYTES:
        yield op.error(f"element type must be 1, 2, 4, or 8 bytes long but type was {width} bits long.")


@invariant("amdgpu.make_gather_dma_descriptor")
def gathers_rows(op: Op) -> Problems:
    if len(op.integers("global_static_sizes")) > 2:
        yield op.error("tensor and tile must be at most of rank two in gather mode.")
    if element_of(op.type("indices")) != op.type_as("base", DialectType)["indexType"]:
        yield op.error("indices' element type must match base's element type.", op.value("indices"))


@invariant("amdgpu.make_dma_descriptor", "amdgpu.make_gather_dma_descriptor")
def describes_a_tile_of_a_tensor(op: Op) -> Problems:
    strides, rank = op.integers("global_static_strides"), len(op.integers("global_static_sizes"))
    if not strides:
        yield op.error("strides must not be empty.")
    if strides[-1] != 1:
        yield op.error("strides for the innermost dimension must be 1.")
    if rank > 5:
        yield op.error("tensor and tile must be at most of rank 5.")
    if rank != len(strides):
        yield op.error("strides and sizes must have same rank.")
    if rank != len(op.integers("shared_static_sizes")):
        yield op.error("tensor must have same rank as tile.")
    if (width := bit_width(op.type_as("base", DialectType)["elementType"])) not in _WHOLE_BYTES:
        yield op.error(f"element type width must be 1, 2, 4 or 8 bytes, but was {width} bits long")
    barrier = op.optional_value("atomic_barrier_address")
    if barrier and not is_in_workgroup_memory(barrier.type_as(MemRefType)):
        yield op.error("atomic barrier address must be in LDS.", barrier)
    if op.types("early_timeout") and not op.types("workgroup_mask"):
        yield op.error("early timeout does not apply when workgroup_mask is not set.")
