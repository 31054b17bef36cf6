"""The transforms of Winograd's convolution F(m, r), which gives m outputs at a time for a filter of size r.

A height or a width of 1 is left untransformed.
"""

from __future__ import annotations

from collections.abc import Sequence

from ...api import DYNAMIC, Op, Problems, RankedType, extents_agree, invariant

_SIDES = ("height", "width")


def _sizes(op: Op) -> tuple[int, int, int]:
    """m, r, and the size of a tile of the input."""
    m, r = map(int, op.enum("fmr").split("_")[1:])
    return m, r, m + r - 1


def _shape(op: Op, name: str) -> tuple[int, ...]:
    return op.type_as(name, RankedType).shape


def _verify_output(op: Op, wanted: Sequence[int]) -> Problems:
    if not all(map(extents_agree, wanted, _shape(op, "output"))):
        yield op.error("the output shape is not expected", op.value("output"))


@invariant("linalg.winograd_filter_transform")
def widens_the_filter_to_a_tile(op: Op) -> Problems:
    (_, r, tile), (filters, *sides, channels) = _sizes(op), _shape(op, "filter")
    for name, side in zip(_SIDES, sides):
        if side not in (r, 1):
            yield op.error(f"expect filter {name} either equals to r or 1")
    if r not in sides:
        yield op.error("expect either filter height or width equals to r")
    yield from _verify_output(op, [*(tile if side == r else 1 for side in sides), channels, filters])


@invariant("linalg.winograd_input_transform")
def cuts_the_input_into_tiles(op: Op) -> Problems:
    (m, r, tile), (batch, *sides, channels) = _sizes(op), _shape(op, "input")
    tiles, counts = [], []
    for side, given_tile in zip(sides, _shape(op, "output")):
        is_untransformed = given_tile == 1 and side != DYNAMIC
        tiles.append(1 if is_untransformed else tile)
        counts.append(side if is_untransformed or side == DYNAMIC else int((side - r + 1) / m))
    yield from _verify_output(op, [*tiles, *counts, batch, channels])


@invariant("linalg.winograd_output_transform")
def joins_the_tiles(op: Op) -> Problems:
    (m, _, tile), shape = _sizes(op), _shape(op, "value")
    sides = []
    for name, given_tile, count in zip(_SIDES, shape, shape[2:]):
        if DYNAMIC in (given_tile, count):
            sides.append(DYNAMIC)
        elif given_tile in (tile, 1):
            sides.append(count if given_tile == 1 else count * m)
        else:
            yield op.error(f"expect input {name} equals to input tile size")
    yield from _verify_output(op, [shape[4], *sides, shape[5]])
