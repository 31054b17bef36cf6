"""The parts of tensors that the ops take and replace, for the analyses."""

from __future__ import annotations

from ...api import ACCESSES, Access, OpText, implements
from ..shared.accesses import element, slice_of


@implements(ACCESSES, "tensor.extract", "tensor.insert")
def one_element(op: OpText) -> list[Access]:
    return [element(op, "read", "tensor") if op.is_a("tensor.extract") else element(op, "write", "dest")]


@implements(ACCESSES, "tensor.extract_slice", "tensor.insert_slice", "tensor.parallel_insert_slice")
def one_slice(op: OpText) -> list[Access]:
    return [slice_of(op, "read", "source") if op.is_a("tensor.extract_slice") else slice_of(op, "write", "dest")]
