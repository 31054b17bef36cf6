"""Ops on narrow values that share one scale for each block of their last dimension."""

from __future__ import annotations

from ...api import DYNAMIC, Op, Problems, extent_text, extents_agree, find_enum, invariant, joined, shapes_agree
from ..shared.shapes import all_agree
from .tensors import extents, first_known, shape_of, verify_same_elements


def _block_size(op: Op) -> int:
    return find_enum("tosa", "tosa::BlockSize").cases[op.enum("block_size")]


def _both(op: Op, first: str, second: str) -> str:
    return f"{first} ('{op.type(first)}') and {second} ('{op.type(second)}')"


@invariant("tosa.cast_from_block_scaled", "tosa.cast_to_block_scaled")
def has_a_scale_for_each_block(op: Op) -> Problems:
    if not shapes_agree(op.type("input_data"), op.type("output_data")):
        yield op.error(f"require compatible shapes for {_both(op, 'input_data', 'output_data')}")
    size, input = _block_size(op), shape_of(op, "input_data")
    if input and input[-1] != DYNAMIC and input[-1] % size:
        yield op.error(f"expect last dimension of input_data ({input[-1]}) to be divisible by block_size ({size})")
    side = "input" if op.is_a("tosa.cast_from_block_scaled") else "output"
    data, scales = shape_of(op, f"{side}_data"), shape_of(op, f"{side}_scale")
    if not data or not scales:
        return
    if not all_agree(data[:-1], scales[:-1]):
        types = _both(op, f"{side}_data", f"{side}_scale")
        yield op.error(f"require compatible shapes for {types} except for the last dimension")
    if data[-1] != DYNAMIC and not extents_agree(data[-1] // size, scales[-1]):
        message = f"expect last dimension of {side}_scale ({scales[-1]}) to be equal to last dimension of"
        yield op.error(f"{message} {side}_data / block_size ({data[-1] // size})")


_MATRIX_DIMENSIONS = {
    "a_data": ("N", "H", "C"),
    "a_scale": ("N", "H", "blocks"),
    "b_data": ("D", "W", "C"),
    "b_scale": ("D", "W", "blocks"),
}
_NOUNS = {"N": "batch", "D": "batch", "H": "height", "W": "width", "C": "channels", "blocks": "C/block_size"}


@invariant("tosa.matmul_t_block_scaled")
def multiplies_matching_matrices(op: Op) -> Problems:
    yield from verify_same_elements(op, "a_data", "b_data", "A_data and B_data")
    known = dict.fromkeys(_NOUNS, DYNAMIC)
    for name, dimensions in _MATRIX_DIMENSIONS.items():
        for dimension, extent in zip(dimensions, extents(op, name, 3)):
            if not extents_agree(known[dimension], extent):
                message = f"expected {_NOUNS[dimension]} of {name} to match size {known[dimension]}, got {extent}"
                yield op.error(message, op.value(name))
            known[dimension] = first_known(known[dimension], extent)
    batch, other_batch, height, width, channels, blocks = known.values()
    if other_batch != 1 and not extents_agree(batch, other_batch):
        message = "expect B matrix batch size to be broadcast compatible with A"
        yield op.error(f"{message}, got D={other_batch} vs N={batch}")
    size = _block_size(op)
    if channels != DYNAMIC and channels % size:
        yield op.error(f"expect C to be a multiple of block size, got C={channels}, block_size={size}")
    if channels != DYNAMIC and not extents_agree(channels // size, blocks):
        yield op.error(f"expect scale operands dimension 2 to equal C/block_size ({channels}/{size}), got {blocks}")
    shapes = extents(op, "output_data", 3), (first_known(batch, other_batch), height, width)
    if not all_agree(*shapes):
        found, wanted = (joined(map(extent_text, shape)) for shape in shapes)
        yield op.error(f"expected output shape {found} to be compatible with expected output shape {wanted}")
