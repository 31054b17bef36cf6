"""What the dialect's ops share: address spaces, registers and shapes."""

from __future__ import annotations

from collections.abc import Sequence
from enum import IntEnum

from ...api import F16, DialectAttr, DialectType, Op, Type, VectorType, is_named

F16_PAIR = VectorType(F16, (2,))


class Space(IntEnum):
    GENERIC = 0
    GLOBAL = 1
    SHARED = 3
    CONSTANT = 4
    LOCAL = 5
    SHARED_CLUSTER = 7


def space_of(op: Op, pointer: str) -> int:
    return int(op.type_as(pointer, DialectType)["addressSpace"])


def is_given(op: Op, group: str) -> bool:
    return bool(op.types(group))


def shape_of(op: Op) -> tuple[int, ...]:
    return op.attribute("shape", DialectAttr).parameters


def members_of(type: Type) -> Sequence[Type] | None:
    """None unless it is a struct."""
    return (type["body"] or ()) if isinstance(type, DialectType) and is_named(type, "llvm.struct") else None
