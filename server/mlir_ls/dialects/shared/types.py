"""Questions that many dialects ask of a type."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from ...api import DialectType, IntegerType, Type, VectorType, expect, extent_text


def component_type(type: Type) -> Type:
    """A vector's element type; any other type is its own."""
    return type.element_type if isinstance(type, VectorType) else type


def component_count(type: Type) -> int:
    return type.num_elements if isinstance(type, VectorType) else 1


def is_integer(type: Type, *widths: int) -> bool:
    """Whether it has one of these widths, with any sign."""
    return isinstance(type, IntegerType) and type.width in widths


def parameter(type: Type | None, name: str) -> Any:
    """That of a type which has a definition."""
    return expect(type, DialectType)[name]


def shaped_text(shape: Sequence[int], element: Type) -> str:
    """`2x?xf32`"""
    return "x".join([*map(extent_text, shape), str(element)])
