"""Ops that cut a tensor into tiles, and that put it together again."""

from __future__ import annotations

from collections.abc import Sequence

from ...api import DYNAMIC, Op, Problems, RankedTensorType, Undecided, invariant, shapes_agree


def _are_distinct_dimensions(positions: Sequence[int], rank: int) -> bool:
    return len(set(positions)) == len(positions) and all(0 <= position < rank for position in positions)


def _known_tiles(op: Op) -> list[int]:
    """The tile sizes, with those that constants give."""
    tiles, values = op.integers("static_inner_tiles"), op.values("inner_tiles")
    if tiles.count(DYNAMIC) > len(values):
        raise Undecided
    known = (values.pop(0).constant_integer if tile == DYNAMIC else tile for tile in tiles)
    return [DYNAMIC if tile is None else tile for tile in known]


@invariant("linalg.pack", "linalg.unpack")
def tiles_are_not_empty(op: Op) -> Problems:
    if 0 in _known_tiles(op):
        yield op.plain_error("invalid zero tile factor")


@invariant("linalg.pack", "linalg.unpack")
def packed_shape_follows_from_the_tiles(op: Op) -> Problems:
    names = ("source", "dest") if op.is_a("linalg.pack") else ("dest", "source")
    plain, packed = (op.type_as(name, RankedTensorType) for name in names)
    tiles, tiled, order = map(op.integers, ("static_inner_tiles", "inner_dims_pos", "outer_dims_perm"))
    if not _are_distinct_dimensions(tiled, plain.rank):
        yield op.plain_error("invalid inner_dims_pos vector")
    if not _are_distinct_dimensions(order, plain.rank):
        yield op.plain_error("invalid outer_dims_perm vector")
    if order and len(order) != plain.rank:
        yield op.plain_error("outer_dims_perm must be a permutation or empty")
    if len(tiles) > plain.rank:
        message = "tiling factors must be less than or equal to the input rank for pack or output rank for unpack"
        yield op.plain_error(message)
    if len(tiles) != len(tiled):
        yield op.plain_error("tiling factors must equal the number of dimensions to tile")
    if packed.rank != plain.rank + len(tiles):
        message = "packed rank != (unpacked rank + num tiling factors), got"
        yield op.plain_error(f"{message} {packed.rank} != {plain.rank + len(tiles)}")
    if packed.shape[plain.rank :] != tiles:
        yield op.plain_error("mismatch in inner tile sizes specified and shaped of tiled dimension in the packed type")
    outer = list(plain.shape)
    for position, tile in zip(tiled, tiles):
        outer[position] = DYNAMIC if DYNAMIC in (outer[position], tile) or not tile else -(-outer[position] // tile)
    wanted = RankedTensorType(plain.element_type, (*([outer[position] for position in order] or outer), *tiles))
    if op.release >= 22 and not shapes_agree(wanted, packed):
        yield op.plain_error(f"expected '{wanted}' for the packed domain value, got '{packed}'", op.value(names[1]))


@invariant("linalg.pack")
def pads_partial_tiles(op: Op) -> Problems:
    source, packed = op.type_as("source", RankedTensorType), op.type_as("dest", RankedTensorType)
    if padding := op.optional_value("padding_value"):
        if padding.type != source.element_type:
            yield op.error(f"expected padding_value has '{source.element_type}' but got: '{padding.type}'", padding)
        return
    tile_counts = dict(zip(op.integers("outer_dims_perm") or range(source.rank), packed.shape))
    for position, tile in zip(op.integers("inner_dims_pos"), _known_tiles(op)):
        extent, divisor = source.shape[position], tile_counts[position] if tile == DYNAMIC else tile
        if DYNAMIC not in (extent, divisor) and divisor and extent % divisor:
            message = "Only full tiles are supported when padding_value is not set"
            yield op.error(f"invalid tile factor or output size provided. {message}")
