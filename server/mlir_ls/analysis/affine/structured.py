"""A `linalg` op as loops, and its operands in index notation."""

from __future__ import annotations

from typing import NamedTuple

from ...dialects.linalg.structured import nest_of, shape_of
from ...dialects.shared.destinations import destinations
from ...ir.affine import AffineMap, Dim
from ...ir.attributes import ArrayAttr
from ...ir.base import Undecided, joined
from ...ir.types import DYNAMIC
from ...sema import OpNode
from ...sema.entities import operand_name
from ...sema.views import Op, view
from .applications import with_names

_LETTERS = "ijklmnopqrstuvw"


class Loop(NamedTuple):
    name: str
    kind: str
    extent: int | None


class Structure(NamedTuple):
    loops: list[Loop]
    inputs: list[str]
    outputs: list[str]


def structure_of(node: OpNode) -> Structure:
    op = view(node)
    if not op.has_trait("LinalgOp"):
        raise Undecided
    count, maps = nest_of(op)
    shapes, written = [shape_of(type) for type in op.operand_types], destinations(op)
    maps = maps or [AffineMap.identity(count)] * len(shapes)
    if [(each.dims, each.symbols, len(each.results)) for each in maps] != [(count, 0, len(each)) for each in shapes]:
        raise Undecided
    if any(isinstance(result, Dim) and not 0 <= result.position < count for each in maps for result in each.results):
        raise Undecided
    names = _LETTERS[:count] if count <= len(_LETTERS) else [f"i{n}" for n in range(count)]
    sizes = [pair for each, shape in zip(maps, shapes) for pair in zip(each.results, shape) if pair[1] != DYNAMIC]
    extents = dict(reversed(sizes))
    kinds = _kinds(op, count, [maps[position] for position in written])
    accesses = [
        operand_name(node, use) + (f"[{joined(with_names(r, names) for r in each.results)}]" if each.results else "")
        for use, each in zip(node.template.operands, maps)
    ]
    return Structure(
        [Loop(name, kind, extents.get(Dim(n))) for n, (name, kind) in enumerate(zip(names, kinds))],
        [access for position, access in enumerate(accesses) if position not in written],
        [accesses[position] for position in written],
    )


def _kinds(op: Op, count: int, output_maps: list[AffineMap]) -> list[str]:
    """A named op reduces along the loops that its output does not have."""
    if op.has("iterator_types"):
        reduces = ["reduction" in str(kind) for kind in op.attribute("iterator_types", ArrayAttr).elements]
    else:
        kept = {part for each in output_maps for result in each.results for part in result.walk()}
        reduces = [Dim(n) not in kept for n in range(count)]
    return ["reduction" if each else "parallel" for each in reduces]
