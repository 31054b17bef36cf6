"""Fourier transforms."""

from __future__ import annotations

from ...api import DYNAMIC, Op, Problems, extents_agree, invariant, quoted, shapes_agree
from ..shared.shapes import all_agree
from .tensors import extents


def _verify_powers_of_two(op: Op, sizes: list[int]) -> Problems:
    for noun, size in zip(("height", "width"), sizes):
        if size != DYNAMIC and size.bit_count() != 1:
            yield op.error(f"expected {noun} to be a power of two, got {size}")


@invariant("tosa.fft2d")
def transforms_powers_of_two(op: Op) -> Problems:
    # An extent that either part leaves unknown goes unchecked.
    parts = zip(extents(op, "input_real", 3)[1:], extents(op, "input_imag", 3)[1:])
    return _verify_powers_of_two(op, [DYNAMIC if DYNAMIC in pair else pair[0] for pair in parts])


@invariant("tosa.rfft2d")
def gives_half_the_spectrum(op: Op) -> Problems:
    if not shapes_agree(*op.result_types):
        yield op.error(f"expected output shapes to match, got {quoted(op.result_types)}")
    input, output = extents(op, "input_real", 3), extents(op, "output_real", 3)
    yield from _verify_powers_of_two(op, list(input[1:]))
    if not all_agree(input[:2], output[:2]):
        types = f"input='{op.type('input_real')}' output='{op.type('output_real')}'"
        yield op.error(f"expected batch and height dimensions of input/output to match, got {types}")
    if input[2] != DYNAMIC and not extents_agree(input[2] // 2 + 1, output[2]):
        yield op.error(f"expected output width to be equal to input_width / 2 + 1, got {output[2]}")
