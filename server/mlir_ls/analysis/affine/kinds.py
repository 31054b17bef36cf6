"""What kind of map or set something is, in a few words."""

from __future__ import annotations

from ...ir.affine import AffineExpr, AffineMap, AffineStructure, Binary, Constant, Dim, IntegerSet, Symbol
from ...ir.base import joined
from .simplify import holds_everything, is_empty


def kind_of(structure: AffineStructure) -> str | None:
    """It goes by the spelling, so a map should be simplified first."""
    if isinstance(structure, IntegerSet):
        return "Empty" if is_empty(structure) else "Holds every point" if holds_everything(structure) else None
    assert isinstance(structure, AffineMap)
    results = structure.results
    dims = [result for result in results if isinstance(result, Dim)]
    if not results:
        return "A broadcast of a scalar" if structure.dims else "The empty map"
    if structure.is_identity:
        return "The identity"
    if all(isinstance(result, Constant) for result in results):
        return "A constant"
    if len(set(dims)) == len(results):
        if len(dims) == structure.dims:
            return "A permutation" + " (a transpose)" * (len(dims) == 2)
        is_in_order = dims == sorted(dims, key=lambda dim: dim.position)
        return f"A {'' if is_in_order else 'permuted '}projection (as an operand's map, a broadcast)"
    if len(set(dims)) + results.count(Constant(0)) == len(results):
        fixed = [position for position, result in enumerate(results) if result is Constant(0)]
        return f"A broadcast, with result{'s' * (len(fixed) > 1)} {joined(fixed)} always 0"
    tiles = [tile for result in results if (tile := _tile(result, results))]
    return f"A tiling of {' and '.join(tiles)}" if tiles else None


def unused_in(structure: AffineStructure) -> list[AffineExpr]:
    used = {part for expression in structure.expressions for part in expression.walk()}
    identifiers = (*map(Dim, range(structure.dims)), *map(Symbol, range(structure.symbols)))
    return [identifier for identifier in identifiers if identifier not in used]


def _tile(result: AffineExpr, results: tuple[AffineExpr, ...]) -> str | None:
    """If it numbers tiles, and another result is the place in one."""
    match result:
        case Binary("floordiv", whole, size) if Binary("mod", whole, size) in results:
            return f"`{whole}` by `{size}`"
    return None
