"""What the ops do with memory, for the analyses."""

from __future__ import annotations

from ...api import ACCESSES, Access, AffineMap, Dim, OpText, RankedType, VectorType, implements
from ..shared.accesses import element


@implements(ACCESSES, "vector.load", "vector.store", "vector.transfer_read", "vector.transfer_write")
def lanes(op: OpText) -> list[Access]:
    is_read = op.is_a("vector.load", "vector.transfer_read")
    base = "source" if "source" in op.definition.parts else "base"  # As it was called until MLIR 21.
    access = element(op, "read" if is_read else "write", base)._replace(may_overhang=True)
    whole, vector = op.type_as(base, RankedType), (op.result_types if is_read else op.operand_types)[0]
    is_masked = "mask" in op.definition.parts and bool(op.types("mask"))
    if not isinstance(vector, VectorType) or vector.element_type is not whole.element_type or is_masked:
        return [access._replace(offsets=None)]
    order = op.optional_attribute("permutation_map", AffineMap)
    along = order.results if order else map(Dim, range(whole.rank - vector.rank, whole.rank))
    widths = dict(zip(along, vector.shape))
    sizes = [widths.get(Dim(dimension), 1) for dimension in range(whole.rank)]
    return [access._replace(offsets=None) if any(vector.scalable) else access._replace(sizes=sizes)]
