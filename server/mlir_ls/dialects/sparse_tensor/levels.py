"""The levels in which a tensor is stored, and the maps from its dimensions to them."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from ...api import DYNAMIC, AffineExpr, AffineMap, Binary, Constant, Dim, Undecided, expect, joined

FORMATS = ("dense", "batch", "compressed", "loose_compressed", "singleton", "structured")
PROPERTIES = ("nonunique", "nonordered", "soa")


class Level(NamedTuple):
    format: str
    properties: frozenset[str] = frozenset()
    structure: tuple[int, ...] = ()
    """For a structured level, how many elements are stored out of how many."""

    @property
    def has_positions(self) -> bool:
        return self.format in ("compressed", "loose_compressed")

    @property
    def has_coordinates(self) -> bool:
        return self.format not in ("dense", "batch")

    @property
    def shares_coordinates(self) -> bool:
        """Whether its coordinates are kept in the buffer of the level before it."""
        return self.format == "singleton" and "soa" not in self.properties

    def __str__(self) -> str:
        structure = f"[{joined(self.structure)}]" if self.structure else ""
        properties = joined(name for name in PROPERTIES if name in self.properties)
        return self.format + structure + (f"({properties})" if properties else "")


def shared_coordinates_start(levels: Sequence[Level]) -> int:
    """The first of the COO levels that keep their coordinates in one buffer; with none, the number of levels."""
    first = next((position for position, level in enumerate(levels) if level.format == "singleton"), None)
    return first - 1 if first is not None and levels[first].shares_coordinates else len(levels)


def block_sizes(map: AffineMap) -> list[int]:
    """For a map that splits dimensions into `d floordiv n` and a later `d mod n`, each `n`; for any other, none."""
    divisors: dict[AffineExpr, int] = {}
    sizes = []
    for result in map.results:
        match result:
            case Dim() if result not in divisors:
                divisors[result] = 0
            case Binary("floordiv", Dim() as dim, Constant(size)) if size > 0 and dim not in divisors:
                divisors[dim] = size
            case Binary("mod", Dim() as dim, Constant(size)) if size > 0 and divisors.get(dim) == size:
                sizes.append(size)
            case _:
                return []
    return sizes


def inverse(map: AffineMap) -> AffineMap | None:
    """The map from levels to dimensions, where the compiler can work it out."""
    rank = len(map.results)
    if map.is_permutation:
        return AffineMap(rank, 0, tuple(Dim(map.results.index(Dim(position))) for position in range(rank)))
    if map.symbols or not block_sizes(map):
        return None
    whole: list[AffineExpr] = []
    blocked: dict[int, AffineExpr] = {}
    for level, result in enumerate(map.results):
        match result:
            case Binary("floordiv", Dim(position), size):
                blocked[position] = Dim(level) * size
            case Binary("mod", Dim(position), _):
                blocked[position] += Dim(level)
            case _:
                whole.append(Dim(level))
    # The compiler puts the whole dimensions first, wherever they belong.
    return AffineMap(rank, 0, (*whole, *(blocked[position] for position in sorted(blocked))))


def level_sizes(map: AffineMap, shape: Sequence[int]) -> tuple[int, ...]:
    def size_of(result: AffineExpr) -> int:
        match result:
            case Binary("floordiv", Dim(position), Constant(size)) if size > 0:
                return DYNAMIC if shape[position] == DYNAMIC else (shape[position] - 1) // size + 1
            case Binary("mod", Dim(position), Constant(size)) if size > 0:
                return size if shape[position] == DYNAMIC else (shape[position] - 1) % size + 1
        return shape[expect(result, Dim).position]

    if map.dims != len(shape):
        raise Undecided
    return tuple(size_of(result) for result in map.results)
