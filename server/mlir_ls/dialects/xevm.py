"""The instructions of Intel's Xe GPUs, at the level of LLVM."""

from __future__ import annotations

from collections.abc import Sequence

from ..api import Op, Problems, VectorType, bit_width, define_op, invariant, joined, summaries

_INDICES = {
    "group_count": "The number of work-groups",
    "group_id": "The index of this work-group",
    "local_id": "The index of this work-item in its group",
    "local_size": "The size of a work-group",
}
summaries(
    "xevm",
    {
        **{f"{name}.{axis}": f"{meaning}, along {axis}." for name, meaning in _INDICES.items() for axis in "xyz"},
        "blockload": "Reads consecutive elements for a whole subgroup.",
        "blockload2d": "Reads tiles of a matrix for a whole subgroup, and may transpose or pack them.",
        "blockprefetch2d": "Brings tiles of a matrix into the cache.",
        "blockstore": "Writes consecutive elements for a whole subgroup.",
        "blockstore2d": "Writes a tile of a matrix for a whole subgroup.",
        "lane_id": "The index of this work-item in its subgroup.",
        "memfence": "Orders the accesses to an address space within a scope.",
        "mma": "Multiplies two matrices and adds a third, across a subgroup.",
        "prefetch": "Brings the memory at an address into the cache.",
        "subgroup_id": "The index of this subgroup in its work-group.",
        "subgroup_size": "The number of work-items in a subgroup.",
    },
)

for _mnemonic in ("blockload2d", "blockprefetch2d", "blockstore2d", "memfence", "prefetch"):
    define_op(f"xevm.{_mnemonic}", more_traits=["ParsesOwnProperties"])

_SUBGROUP_SIZE = 16
_ROW_BITS = 512
"""The most that one row of a block access can hold."""
_WORD_BITS = 32


def _choices(numbers: Sequence[int]) -> str:
    return f"{joined(numbers[:-1])}, or {numbers[-1]}" if len(numbers) > 2 else " or ".join(map(str, numbers))


def _verify_among(op: Op, name: str, *numbers: int) -> Problems:
    if op.integer(name) not in numbers:
        yield op.error(f"expecting {name} to be {_choices(numbers)}")


def _verify_between(op: Op, name: str, least: int, most: int) -> Problems:
    if not least <= op.integer(name) <= most:
        yield op.error(f"expecting {name} to be between {least} and {most}")


def _verify_row_width(op: Op) -> Problems:
    yield from _verify_among(op, "elem_size_in_bits", 8, 16, 32, 64)
    bits = op.integer("elem_size_in_bits")
    yield from _verify_between(op, "tile_width", max(_WORD_BITS // bits, 1), _ROW_BITS // bits)


def _verify_blocks_fit_a_row(op: Op) -> Problems:
    bits = op.integer("elem_size_in_bits")
    if op.integer("tile_width") * op.integer("v_blocks") * bits > _ROW_BITS:
        message = f"tile_width * v_blocks should be less than or equal to {_ROW_BITS // bits}"
        yield op.error(f"{message} for {bits} bit elements")


def _verify_plain_load(op: Op, bits: int) -> Problems:
    yield from _verify_between(op, "tile_height", 1, 32)
    yield from _verify_row_width(op)
    yield from _verify_among(op, "v_blocks", *(count for count in (1, 2, 4) if count * bits <= 64))
    yield from _verify_blocks_fit_a_row(op)


def _verify_transposed_load(op: Op, bits: int) -> Problems:
    yield from _verify_among(op, "v_blocks", 1)
    if bits == 32:
        yield from _verify_between(op, "tile_height", 1, 32)
        yield from _verify_between(op, "tile_width", 1, 8)
    elif bits == 64:
        if op.integer("tile_height") != 8:
            yield op.error("expecting tile_height to be 8 for 64 bit elements")
        yield from _verify_among(op, "tile_width", 1, 2, 4)
    else:
        yield op.error("transpose is only supported for 32 and 64 bit elements")


def _verify_packed_load(op: Op, bits: int) -> Problems:
    yield from _verify_among(op, "v_blocks", 1, 2, 4)
    if bits not in (8, 16):
        yield op.error("pack_register is only supported for 8 and 16 bit elements")
    yield from _verify_between(op, "tile_height", _WORD_BITS // bits, 32)
    yield from _verify_between(op, "tile_width", _WORD_BITS // bits, 16)
    yield from _verify_blocks_fit_a_row(op)


@invariant("xevm.blockload2d")
def hardware_can_load_the_tiles(op: Op) -> Problems:
    result, bits = op.type_as("res", VectorType), op.integer("elem_size_in_bits")
    size = result.num_elements * bit_width(result.element_type)
    total = bits * op.integer("tile_height") * op.integer("tile_width") * op.integer("v_blocks")
    wanted = total % 2**32 // _SUBGROUP_SIZE
    if size != wanted:
        yield op.error(f"result size of {size} bits does not match the expected size of {wanted} bits")
    if op.flag("transpose") and op.flag("pack_register"):
        yield op.error("transpose and pack_register are mutually exclusive")
    if op.flag("transpose"):
        yield from _verify_transposed_load(op, bits)
    elif op.flag("pack_register"):
        yield from _verify_packed_load(op, bits)
    else:
        yield from _verify_plain_load(op, bits)


@invariant("xevm.blockstore2d")
def hardware_can_store_the_tile(op: Op) -> Problems:
    yield from _verify_between(op, "tile_height", 1, 8)
    yield from _verify_row_width(op)


@invariant("xevm.blockload2d", "xevm.blockstore2d", "xevm.blockprefetch2d")
def rows_do_not_overlap(op: Op) -> Problems:
    width, pitch = op.value("base_width").constant_integer, op.value("base_pitch").constant_integer
    if width is not None and pitch is not None and pitch < width:
        yield op.error("4th operand (base pitch) should be >= 2nd operand (base width)", op.value("base_pitch"))


@invariant("xevm.blockload2d", "xevm.blockstore2d", "xevm.blockprefetch2d")
def sizes_are_powers_of_two(op: Op) -> Problems:
    if op.integer("elem_size_in_bits") not in (8, 16, 32):
        yield op.error("expecting 'elem_size_in_bits' to be 8, 16, or 32")
    yield from _verify_among(op, "tile_height", 1, 2, 4, 8, 16, 32)
    if not op.is_a("xevm.blockstore2d"):
        yield from _verify_among(op, "v_blocks", 1, 2, 4, 8)


@invariant("xevm.blockload2d")
def words_are_loaded_as_words(op: Op) -> Problems:
    holds_words = op.integer("elem_size_in_bits") == _WORD_BITS or op.flag("pack_register")
    if holds_words and bit_width(op.type_as("res", VectorType).element_type) != _WORD_BITS:
        yield op.error("expecting result element type to be 32 bits")
    if op.flag("pack_register") and op.integer("tile_width") != _SUBGROUP_SIZE:
        yield op.error("tile_width when pack_register is true should be equal to subgroup size (16 elements)")


@invariant("xevm.blockstore2d", "xevm.blockprefetch2d")
def tile_is_as_wide_as_a_subgroup(op: Op) -> Problems:
    bits = op.integer("elem_size_in_bits")
    widths = (16, 32) if bits == 8 else (8, 16) if bits == 32 and op.is_a("xevm.blockprefetch2d") else (16,)
    if op.integer("tile_width") not in widths:
        yield op.error(f"tile_width for {bits} bit elements should be equal to {_choices(widths)}")


@invariant("xevm.blockload", "xevm.blockstore")
def vector_has_a_supported_size(op: Op) -> Problems:
    type = op.type("res" if op.is_a("xevm.blockload") else "val")
    if not isinstance(type, VectorType):
        return
    if bit_width(type.element_type) == 8:
        if type.num_elements not in (2, 4, 8, 16):
            yield op.error("vector size must be 2, 4, 8 or 16 for 8-bit element type")
    elif type.num_elements not in (2, 4, 8):
        yield op.error("vector size must be 2, 4 or 8 for element type > 8 bits")


@invariant("xevm.mma")
def accumulates_in_its_result_type(op: Op) -> Problems:
    if op.types("c") not in ([], op.result_types):
        yield op.error("type of C operand must match result type", op.value("c"))
