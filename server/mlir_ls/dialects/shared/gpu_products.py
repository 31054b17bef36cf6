"""The sizes of the matrix products that NVIDIA's hardware has."""

from __future__ import annotations


def is_warpgroup_width(columns: int, is_integer: bool) -> bool:
    """Whether a group of warps can compute a product with so many columns."""
    return 8 <= columns <= 256 and columns % (16 if is_integer and columns > 32 else 8) == 0
