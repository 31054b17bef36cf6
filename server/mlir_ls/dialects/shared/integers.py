"""Integers of a fixed width, as the compiler holds them."""

from __future__ import annotations


def integer_range(width: int, is_signed: bool) -> tuple[int, int]:
    """The lowest and the highest."""
    lowest = -((1 << width) // 2) if is_signed else 0
    return lowest, lowest + (1 << width) - 1


def wrapped(number: int, width: int, is_signed: bool = True) -> int:
    """Its low bits, read with a sign or without."""
    lowest, highest = integer_range(width, is_signed)
    return (number - lowest) % (highest - lowest + 1) + lowest
