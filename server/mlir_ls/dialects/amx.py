"""Intel's matrix extensions, which work on two-dimensional tiles."""

from __future__ import annotations

from typing import Any

from ..api import (
    DialectType,
    MemRefType,
    Op,
    Parser,
    Problems,
    Undecided,
    bit_width,
    invariant,
    summaries,
    value_syntax,
)
from .shared.memory import ends_in_unit_stride, verify_index_count

_MOST_ROWS = 16
_WIDEST_ROW = 512
_WORD = 32
"""Rows hold whole words of this many bits, and products pack their factors into them."""

summaries(
    "amx",
    {
        "tile_load": "Reads a tile from a buffer.",
        "tile_mulf": "Multiplies two tiles of floats as matrices, and adds a third.",
        "tile_muli": "Multiplies two tiles of integers as matrices, and adds a third.",
        "tile_store": "Writes a tile to a buffer.",
        "tile_zero": "A tile of zeros.",
    },
)


def _show_tile(tile: DialectType) -> str:
    return f"<{'x'.join(map(str, tile['shape']))}x{tile['elementType']}>"


@value_syntax("!amx.tile", _show_tile)
def parse_tile(p: Parser) -> dict[str, Any]:
    p.expect("<")
    shape, element = p.dimensions(allow_dynamic=False), p.type()
    p.expect(">")
    return {"shape": tuple(shape), "elementType": element}


def _rows_and_bits(tile: DialectType) -> tuple[int, int]:
    if len(tile["shape"]) != 2:
        raise Undecided
    rows, columns = tile["shape"]
    return rows, columns * bit_width(tile["elementType"])


@invariant("amx.tile_load", "amx.tile_store")
def has_an_index_for_each_dimension(op: Op) -> Problems:
    return verify_index_count(op)


@invariant("amx.tile_load", "amx.tile_store", "amx.tile_zero", "amx.tile_mulf", "amx.tile_muli")
def tiles_fit_the_registers(op: Op) -> Problems:
    for type in op.operand_types + op.result_types:
        if isinstance(type, DialectType):
            rows, bits = _rows_and_bits(type)
            if rows > _MOST_ROWS:
                yield op.error(f"bad row height: {rows}")
            if bits > _WIDEST_ROW or bits % _WORD:
                yield op.error(f"bad column width: {bits // 8}")


@invariant("amx.tile_load", "amx.tile_store")
def finds_its_row_stride(op: Op) -> Problems:
    base = op.type_as("base", MemRefType)
    if op.types("stride"):
        return
    if base.rank < 2:
        yield op.error("requires at least 2D memref")
    if not ends_in_unit_stride(base):
        yield op.error("requires memref with unit innermost stride")


@invariant("amx.tile_mulf", "amx.tile_muli")
def multiplies_as_matrices(op: Op) -> Problems:
    lhs, rhs, accumulator = (op.type_as(name, DialectType) for name in ("lhs", "rhs", "acc"))
    (lhs_rows, lhs_bits), (rhs_rows, rhs_bits), (rows, bits) = map(_rows_and_bits, (lhs, rhs, accumulator))
    depth = lhs_bits // _WORD
    if (lhs_rows, rhs_rows, rhs_bits) != (rows, depth, bits):
        yield op.error(f"bad mult shape: {rows} x {bits // _WORD} x {depth}")
    if lhs["elementType"] != rhs["elementType"]:
        yield op.error("unsupported type combination")
