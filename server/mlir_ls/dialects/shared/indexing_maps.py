"""Ops that run a nest of loops, with a map from the loops' indices to the indices of each operand."""

from __future__ import annotations

from collections.abc import Sequence

from ...api import DYNAMIC, AffineExpr, AffineMap, Constant, Dim, Op, Problems, expect
from .ops import elements_of

Shape = Sequence[int]


def maps_in(op: Op, name: str = "indexing_maps") -> list[AffineMap]:
    return elements_of(op, name, AffineMap)


def verify_indexing_maps(op: Op, maps: Sequence[AffineMap], shapes: Sequence[Shape]) -> Problems:
    """`IndexingMapOpInterface`, given each operand's shape. An op's own verifier chooses when to check it."""
    if len(maps) != len(shapes):
        message = f"expected the number of indexing_map ({len(maps)}) to be equal to the number of input/output"
        yield op.error(f"{message} operands ({len(shapes)})")
    for position, (operand, map, shape) in enumerate(zip(op.operands, maps, shapes)):
        if map.symbols:
            yield op.error(f"unexpected symbols in indexing_map #{position}")
        if len(map.results) != len(shape):
            message = f"expected operand #{position} rank ({len(shape)}) to match the result rank of indexing_map"
            yield op.error(f"{message} ({len(map.results)})", operand)
    whole = AffineMap(max((map.dims for map in maps), default=0), 0, tuple(r for map in maps for r in map.results))
    extents: dict[int, int] = {}
    for result, extent in zip(whole.results, (extent for shape in shapes for extent in shape)):
        if isinstance(result, Dim):
            extents.setdefault(result.position, extent)
    if len(extents) != whole.dims:
        yield op.error(f"invalid indexing maps are non-invertible: ({whole.body})")
    if DYNAMIC not in extents.values():
        yield from _verify_bounds(op, maps, shapes, [extents[loop] for loop in range(whole.dims)])


def _verify_bounds(op: Op, maps: Sequence[AffineMap], shapes: Sequence[Shape], loop_extents: Shape) -> Problems:
    """Like the compiler, look only at the first and the last iteration of the loops."""
    first, last = [Constant(0)] * len(loop_extents), [Constant(extent - 1) for extent in loop_extents]
    for position, (operand, map, shape) in enumerate(zip(op.operands, maps, shapes)):
        for axis, (result, extent) in enumerate(zip(map.results, shape)):
            if extent in (DYNAMIC, 0):
                continue
            lowest, highest = sorted((_value(result, first), _value(result, last)))
            if lowest < 0:
                yield op.error(f"unexpected result less than 0 at expression #{axis} in {map.body}")
            is_exact = isinstance(result, Dim)
            if highest >= extent or (is_exact and highest + 1 != extent):
                wanted = f"{highest + 1}" if is_exact else f"greater than or equal to {highest + 1}"
                message = f"inferred input/output operand #{position} has shape's dimension #{axis} to be {wanted}"
                yield op.error(f"{message}, but found {extent}", operand)


def _value(expression: AffineExpr, indices: Sequence[Constant]) -> int:
    return expect(expression.substitute(indices), Constant).value
