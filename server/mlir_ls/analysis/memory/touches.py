"""One access to memory, with the elements that it touches in the buffer and in those that it is a view of."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from functools import reduce
from typing import NamedTuple

from ...ir.affine import AffineExpr, Constant, combine
from ...ir.attributes import ArrayAttr, StridedLayoutAttr, integers_of
from ...ir.base import Type
from ...ir.types import DYNAMIC, MemRefType
from ...sema import OpNode
from ..affine.parts import Part, parts_of
from ..affine.scope import Scope, Scopes
from .buffers import Origin, Value, effects_of, origin_of, value_of, views_up_from


class Touch(NamedTuple):
    op: OpNode
    is_write: bool
    origin: Origin
    scope: Scope
    indices: dict[object, tuple[AffineExpr, ...]]
    """In each buffer for which they are known, the nearest first."""
    is_exact: bool
    """Whether it touches all those elements, and not only some of them."""
    element: Type | None


def touches_of(op: OpNode, scopes: Scopes) -> Iterator[Touch]:
    """Freeing counts as writing."""
    for access in effects_of(op) or ():
        scope, use = scopes.at(op), op.template.operands[access.operand]
        if (value := value_of(op, use)) is None:
            continue
        part = next((each for each in parts_of(op, scope) if each.access == access), Part(access, None))
        origin, indices = origin_of(value), dict[object, tuple[AffineExpr, ...]]()
        at, type = _elements(part, use.type, scope), use.type
        for buffer in views_up_from(value):
            if at is None:
                break
            if not _has_repeats(type):
                indices[origin.key if buffer == origin.value else buffer] = at
            if buffer != origin.value:
                at, type = _in_source(buffer, at, scope)
        element = type.element_type if isinstance(type, MemRefType) else None
        yield Touch(op, access.kind != "read", origin, scope, indices, part.offsets is not None, element)


def _elements(part: Part, type: Type, scope: Scope) -> tuple[AffineExpr, ...] | None:
    if part.offsets is not None:
        return tuple(offset + scope.lane(size) for offset, size in zip(part.offsets, part.sizes))
    shape = type.shape if isinstance(type, MemRefType) else None
    return None if shape is None else tuple(scope.lane(None if each == DYNAMIC else Constant(each)) for each in shape)


def _in_source(view: Value, at: tuple[AffineExpr, ...], scope: Scope) -> tuple[tuple[AffineExpr, ...] | None, Type]:
    op = view.definer
    assert isinstance(op, OpNode)
    part, source, result = (
        next(iter(parts_of(op, scope)), None),
        op.template.operands[0].type,
        op.template.result_types[0],
    )
    groups = op.template.attributes.get("reassociation")
    if isinstance(groups, ArrayAttr) and isinstance(source, MemRefType) and isinstance(result, MemRefType):
        return _regrouped(at, [*map(integers_of, groups.elements)], source.shape, result.shape), source
    if part is None or part.offsets is None or not isinstance(result, MemRefType):
        return None, source
    if part.access.sizes is None:
        return at, source
    kept = _kept_dimensions(part.access.sizes, result.shape)
    if kept is None or not all(isinstance(stride, Constant) for stride in part.strides):
        return None, source
    inner = dict(zip(kept, at))
    for dimension, index in inner.items():
        if not isinstance(part.sizes[dimension], Constant):
            scope.assume(part.sizes[dimension] - index - 1)
    steps = enumerate(zip(part.offsets, part.strides))
    return tuple(offset + inner.get(n, Constant(0)) * stride for n, (offset, stride) in steps), source


def _regrouped(
    at: Sequence[AffineExpr], groups: Sequence[Sequence[int]], source: Sequence[int], result: Sequence[int]
) -> tuple[AffineExpr, ...] | None:
    """Each group has the dimensions of the longer shape that are one dimension of the shorter."""
    longer, indices = max(source, result, key=len), list[AffineExpr]()
    if not groups or any(longer[dimension] in (DYNAMIC, 0) for group in groups for dimension in group[1:]):
        return None
    for position, group in enumerate(groups):
        strides = [math.prod(longer[each] for each in group[n + 1 :]) for n in range(len(group))]
        if longer is result:
            indices.append(reduce(AffineExpr.__add__, (at[each] * stride for each, stride in zip(group, strides))))
            continue
        for dimension, stride in zip(group, strides):
            index = combine("floordiv", at[position], Constant(stride))
            indices.append(index if dimension == group[0] else combine("mod", index, Constant(longer[dimension])))
    return tuple(indices)


def _kept_dimensions(sizes: Sequence[object], shape: Sequence[int]) -> list[int] | None:
    """A view may drop dimensions of size 1. An index in any of those is 0, so it matters not which are taken."""
    kept: list[int] = []
    for dimension, size in enumerate(sizes):
        if len(kept) < len(shape) and (size != 1 or shape[len(kept)] == 1):
            kept.append(dimension)
    return kept if len(kept) == len(shape) else None


def _has_repeats(type: Type) -> bool:
    """Whether two indices may give one element."""
    if not isinstance(type, MemRefType) or not isinstance(type.layout, StridedLayoutAttr):
        return False
    known = [(abs(stride), size) for stride, size in zip(type.layout.strides, type.shape) if stride != DYNAMIC]
    reach = 0
    for stride, size in sorted(each for each in known if each[1] != 1):
        if stride <= reach:
            return True
        reach += stride * (max(size, 2) - 1)
    return False
