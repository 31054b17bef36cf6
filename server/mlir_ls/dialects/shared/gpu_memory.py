"""The memory spaces of GPUs, which a memref gives by name or by number."""

from __future__ import annotations

from ...api import BaseMemRefType, DialectAttr, IntegerAttr, is_named


def named_space(type: BaseMemRefType, attribute: str = "gpu.address_space") -> str | None:
    """The case of that attribute, if it is what gives the memory space."""
    space = type.space
    return str(space["value"]) if isinstance(space, DialectAttr) and is_named(space, attribute) else None


def numbered_space(type: BaseMemRefType) -> int | None:
    space = type.space
    return 0 if space is None else space.value if isinstance(space, IntegerAttr) else None


def is_in_workgroup_memory(type: BaseMemRefType) -> bool:
    """NVIDIA and AMD both give it the number 3."""
    return numbered_space(type) == 3 or named_space(type) == "workgroup"
