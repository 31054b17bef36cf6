"""The parts of memrefs and tensors that an op reads, writes or selects, in terms of a nest."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from ...ir.affine import AffineExpr, Constant
from ...ir.base import Undecided
from ...ir.types import MemRefType, VectorType
from ...sema import OpNode, OpTemplate
from ...sema.interfaces import ACCESSES, Access
from ...sema.views import text_view
from .applications import applications, is_access
from .intervals import bounds, box_of
from .nest import Nest
from .scope import Scope

_ONE = Constant(1)


class Span(NamedTuple):
    """The indices in one dimension."""

    first: AffineExpr
    last: AffineExpr | None
    """None if that is unknown, or there may be none."""


class Part(NamedTuple):
    access: Access
    offsets: Sequence[AffineExpr] | None
    sizes: Sequence[AffineExpr] = ()
    strides: Sequence[AffineExpr] = ()

    def spans(self, nest: Nest) -> Iterator[Span]:
        for offset, size, stride in zip(self.offsets or (), self.sizes, self.strides):
            if size is _ONE:
                yield Span(offset, offset)
            elif isinstance(stride, Constant) and (box := box_of(nest)) is not None and bounds(size, box).low > 0:
                yield Span(offset, offset + (size - 1) * stride)
            else:
                yield Span(offset, None)


def accesses_of(template: OpTemplate) -> Sequence[Access] | None:
    """None if its dialect does not say."""
    definition = template.definition
    return (
        definition.caches[_accesses](template)
        if definition and (is_access(template) or ACCESSES.of(definition))
        else None
    )


def has_offsets(template: OpTemplate) -> bool:
    return any(each.offsets for each in accesses_of(template) or ())


def parts_of(op: OpNode, scope: Scope) -> list[Part]:
    parts = []
    for access in accesses_of(op.template) or ():
        if access.offsets is None:
            parts.append(Part(access, None))
            continue
        offsets: Sequence[AffineExpr] = (
            scope.results(op, applications(op.template)[0])
            if is_access(op.template)
            else [scope.index(op, each) for each in access.offsets]
        )
        ones = [1] * len(offsets)
        sizes, strides = ([scope.index(op, each) for each in given or ones] for given in (access.sizes, access.strides))
        parts.append(Part(access, offsets, sizes, strides))
    return parts


def _accesses(template: OpTemplate) -> Sequence[Access] | None:
    with suppress(Undecided, LookupError):
        found = method(text_view(template)) if (method := ACCESSES.of(template.definition)) else [_affine(template)]
        if not template.is_tolerant and all(each.operand < len(template.operands) for each in found):
            return found
    return None


def _affine(template: OpTemplate) -> Access:
    """Its offsets stand for the results of its map."""
    is_store, applied = template.has_trait("AffineWriteOpInterface"), applications(template)
    memref = template.operands[is_store].type
    element = template.operands[0].type if is_store else template.result_types[0]
    if not isinstance(memref, MemRefType) or memref.rank != len(applied[0].structure.expressions):
        raise Undecided
    # A vector lies along the last dimensions.
    lanes = element.shape if isinstance(element, VectorType) and element is not memref.element_type else ()
    sizes = ((1,) * memref.rank + lanes)[len(lanes) :]
    return Access("write" if is_store else "read", is_store, [0] * memref.rank, sizes)
