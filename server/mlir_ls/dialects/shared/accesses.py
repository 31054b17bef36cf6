"""The accesses that memrefs and tensors have in common."""

from __future__ import annotations

from typing import Literal

from ...api import Access, OpText, indices_of


def element(op: OpText, kind: Literal["read", "write"], group: str) -> Access:
    return Access(kind, op.positions(group)[0], indices_of(op, "indices"))


def slice_of(op: OpText, kind: Literal["read", "write", "view"], group: str) -> Access:
    offsets, sizes, strides = (indices_of(op, name, f"static_{name}") for name in ("offsets", "sizes", "strides"))
    return Access(kind, op.positions(group)[0], offsets, sizes, strides)
