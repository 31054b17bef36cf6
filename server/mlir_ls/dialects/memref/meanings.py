"""What the ops do with memory, for the analyses."""

from __future__ import annotations

from ...api import ACCESSES, BUFFER_SOURCE, Access, MemRefType, OpText, SymbolRefAttr, implements
from ..shared.accesses import element, slice_of


@implements(ACCESSES, "memref.load", "memref.store")
def one_element(op: OpText) -> list[Access]:
    return [element(op, "read" if op.is_a("memref.load") else "write", "memref")]


@implements(ACCESSES, "memref.subview")
def subview(op: OpText) -> list[Access]:
    return [slice_of(op, "view", "source")]


@implements(ACCESSES, "memref.cast", "memref.assume_alignment", "memref.memory_space_cast")
def same_elements(op: OpText) -> list[Access]:
    source = op.operand_types[0]
    return [Access("view", 0, [0] * source.rank if isinstance(source, MemRefType) else None, may_overhang=True)]


@implements(ACCESSES, "memref.copy")
def copy(op: OpText) -> list[Access]:
    type = op.type("target")
    whole = ([0] * type.rank, type.shape) if isinstance(type, MemRefType) and type.is_static else (None, None)
    return [Access("read", 0, *whole), Access("write", 1, *whole)]


@implements(ACCESSES, "memref.dealloc")
def dealloc(_: OpText) -> list[Access]:
    return [Access("free", 0)]


@implements(ACCESSES, "memref.prefetch")
def nothing(_: OpText) -> list[Access]:
    return []


@implements(BUFFER_SOURCE, "memref.alloc", "memref.alloca", "memref.get_global")
def source(op: OpText) -> str | None:
    return op.attribute("name", SymbolRefAttr).path[-1] if op.is_a("memref.get_global") else None
