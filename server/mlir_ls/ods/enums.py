"""Enums, whose cases a type, an attribute or a property may hold."""

from __future__ import annotations

from collections.abc import Iterable

from ..ir.attributes import IntegerAttr
from ..ir.types import IntegerType
from .catalogue import Json


class Enum:
    """A value is its case's spelling; for a bit enum, the set of its one-bit cases."""

    def __init__(self, entry: Json) -> None:
        self.label: str = entry.get("label", "")
        self.cpp: str = entry["cpp"]
        self.width: int = entry.get("width", 32)
        self.cases: dict[str, int] = entry["cases"]
        self.separator: str | None = entry.get("separator")

    def number(self, spellings: Iterable[str]) -> int | None:
        number = 0
        for spelling in spellings:
            if spelling not in self.cases:
                return None
            number |= self.cases[spelling]
        return number

    def value(self, number: int) -> str | frozenset[str] | None:
        """None where no case has this number."""
        if self.separator is None:
            mask = 2**self.width - 1
            return next((case for case, each in self.cases.items() if each & mask == number & mask), None)
        bits = frozenset(case for case, each in self.cases.items() if each.bit_count() == 1 and each & number)
        return bits if self.number(bits) == number else None

    def admits(self, number: int) -> bool:
        """A case of a bit enum may have bits that no case has alone."""
        return self.value(number) is not None or (bool(self.separator) and not number & ~(self.number(self.cases) or 0))

    def attribute(self, value: int | str | frozenset[str]) -> IntegerAttr:
        """The integer that stands for a value."""
        number = value if isinstance(value, int) else self.number([value] if isinstance(value, str) else value)
        return IntegerAttr(number or 0, IntegerType(self.width))

    def show(self, value: str | frozenset[str]) -> str:
        if isinstance(value, str):
            return value
        number = self.number(value)
        whole = next((case for case, each in self.cases.items() if each == number), None)
        return whole or (self.separator or "").join(case for case in self.cases if case in value)
