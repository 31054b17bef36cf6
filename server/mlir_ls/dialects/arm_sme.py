"""Arm's scalable matrix extension, which works on square tiles."""

from __future__ import annotations

from ..api import (
    I32,
    IntegerAttr,
    Op,
    OpParser,
    Problems,
    Type,
    Undecided,
    VectorType,
    bit_width,
    element_of,
    inference,
    invariant,
    summaries,
)

_SIGNS = {"f": "floats", "s": "signed", "u": "unsigned", "su": "signed by unsigned", "us": "unsigned by signed"}
_WIDENING_PRODUCTS = {
    f"{sign}mop{action}_{ways}way": f"Sums {ways} widened outer products ({_SIGNS[sign]}), and {effect} a tile."
    for ways, signs in ((2, ("f", "s", "u")), (4, ("s", "u", "su", "us")))
    for sign in signs
    for action, effect in (("a", "adds them to"), ("s", "subtracts them from"))
}

summaries(
    "arm_sme",
    {
        **_WIDENING_PRODUCTS,
        "copy_tile": "Copies a tile.",
        "extract_tile_slice": "A row or a column of a tile.",
        "get_tile": "A tile whose contents are undefined.",
        "insert_tile_slice": "A tile with a row or a column replaced.",
        "load_tile_slice": "Reads a row or a column of a tile from a buffer.",
        "outerproduct": "Adds the outer product of two vectors to a tile, or subtracts it.",
        "store_tile_slice": "Writes a row or a column of a tile to a buffer.",
        "streaming_vl": "How many elements of a given size a vector holds in streaming mode.",
        "tile_load": "Reads a tile from a buffer.",
        "tile_store": "Writes a tile to a buffer.",
        "zero": "A tile of zeros.",
    },
)


def _square_of(row: Type) -> VectorType:
    if not isinstance(row, VectorType) or row.rank != 1:
        raise Undecided
    return VectorType(row.element_type, row.shape * 2, frozenset({0, 1}))


@inference("arm_sme.outerproduct")
def gives_a_square_tile(op: OpParser) -> None:
    for name in ("acc", "result"):
        op.set_types(name, _square_of(op.types_of("lhs")[0]))


@invariant("arm_sme.outerproduct")
def tiles_are_the_square_of_a_factor(op: Op) -> Problems:
    for name in ("result", "acc"):
        if any(type != _square_of(op.type("lhs")) for type in op.types(name)):
            yield op.error(f"failed to verify that {name}type is derived from `lhs` and `rhs`")


@invariant(*(f"arm_sme.{mnemonic}" for mnemonic in _WIDENING_PRODUCTS))
def widens_by_its_number_of_ways(op: Op) -> Problems:
    ways = 2 if op.name.endswith("2way") else 4
    if bit_width(element_of(op.type("result"))) != bit_width(element_of(op.type("lhs"))) * ways:
        yield op.error(f"failed to verify that tile element size equals input element size * {ways}")


@invariant("ArmSMETileOpInterface")
def has_a_32_bit_tile_id(op: Op) -> Problems:
    tile = op.attributes.get("tile_id")
    if isinstance(tile, IntegerAttr) and tile.type is not I32:
        yield op.error("tile ID should be a 32-bit signless integer")
