"""The builtin attributes."""

from __future__ import annotations

import math
import re
import struct

from .base import Attribute, Type, Undecided, expect, joined
from .types import F64, I1, I64, FloatType, RankedType, extent_text

_BARE_NAME = re.compile(r"[A-Za-z_][\w$.]*", re.ASCII)
_PACKINGS = {"f16": "<e", "f32": "<f", "f64": "<d"}


class UnitAttr(Attribute):
    def __str__(self) -> str:
        return "unit"


class IntegerAttr(Attribute):
    value: int
    type: Type = I64

    def brief(self) -> str:
        return str(self.value) if self.type is I64 else str(self)

    def __str__(self) -> str:
        if self.type is I1:
            return "true" if self.value else "false"
        return f"{self.value} : {self.type}"


class FloatAttr(Attribute):
    literal: str
    """From `float_literal`, or the hexadecimal bits."""
    type: Type = F64

    @property
    def value(self) -> float:
        return float_value(self.literal, self.type)

    def brief(self) -> str:
        return self.literal if self.type is F64 and "x" not in self.literal else str(self)

    def __str__(self) -> str:
        return f"{self.literal} : {self.type}"


class StringAttr(Attribute):
    value: str
    type: Type | None = None

    def __str__(self) -> str:
        return string_literal(self.value) + (f" : {self.type}" if self.type else "")


class TypeAttr(Attribute):
    value: Type

    def __str__(self) -> str:
        return str(self.value)


class ArrayAttr(Attribute):
    elements: tuple[Attribute, ...]

    def __str__(self) -> str:
        return f"[{joined(element.brief() for element in self.elements)}]"


class DictionaryAttr(Attribute):
    entries: tuple[tuple[str, Attribute], ...]

    @staticmethod
    def of(entries: dict[str, Attribute]) -> DictionaryAttr:
        return DictionaryAttr(tuple((key, entries[key]) for key in sorted(entries)))

    def get(self, key: str) -> Attribute | None:
        return next((value for name, value in self.entries if name == key), None)

    def __str__(self) -> str:
        entries = (bare_or_quoted(key) + ("" if value is UNIT else f" = {value}") for key, value in self.entries)
        return f"{{{joined(entries)}}}"


class SymbolRefAttr(Attribute):
    path: tuple[str, ...]

    @property
    def root(self) -> str:
        return self.path[0]

    def __str__(self) -> str:
        return "::".join(f"@{bare_or_quoted(name)}" for name in self.path)


class DenseArrayAttr(Attribute):
    element_type: Type
    elements: tuple[int | float, ...]

    def __str__(self) -> str:
        if self.element_type is I1:
            elements = joined("true" if element else "false" for element in self.elements)
        else:
            elements = joined(float_literal(e) if isinstance(e, float) else e for e in self.elements)
        return f"array<{self.element_type}: {elements}>" if elements else f"array<{self.element_type}>"


class ElementsAttr(Attribute):
    """The payload stays text until a check asks for it."""

    type: Type
    payload: str


class DenseElementsAttr(ElementsAttr):
    @property
    def is_splat(self) -> bool:
        return len(set(self._literals())) == 1

    @property
    def elements(self) -> tuple[int | float, ...]:
        """All the numbers, in row-major order."""
        type, literals = expect(self.type, RankedType), self._literals()
        if type.num_elements > 1_000_000:
            raise Undecided
        numbers = tuple(_number(literal, type.element_type) for literal in literals)
        return numbers * type.num_elements if len(numbers) == 1 else numbers

    def _literals(self) -> list[str]:
        if '"' in self.payload or "(" in self.payload:
            raise Undecided
        return re.findall(r"[^][,\s]+", self.payload)

    def __str__(self) -> str:
        return f"dense<{self.payload}> : {self.type}"


class DenseResourceAttr(ElementsAttr):
    def __str__(self) -> str:
        return f"dense_resource<{self.payload}> : {self.type}"


class SparseElementsAttr(ElementsAttr):
    def __str__(self) -> str:
        return f"sparse<{self.payload}> : {self.type}"


class StridedLayoutAttr(Attribute):
    strides: tuple[int, ...]
    offset: int = 0

    def __str__(self) -> str:
        offset = f", offset: {extent_text(self.offset)}" if self.offset else ""
        return f"strided<[{joined(map(extent_text, self.strides))}]{offset}>"


class LocationAttr(Attribute):
    kind: str
    """One of `unknown`, `file`, `name`, `callsite` and `fused`."""
    parts: tuple[str | Attribute, ...]
    """Its text, in pieces, so that a location that others repeat is held once."""

    @property
    def body(self) -> str:
        return "".join(part.body if isinstance(part, LocationAttr) else str(part) for part in self.parts)

    def __str__(self) -> str:
        return f"loc({self.body})"


class DistinctAttr(Attribute):
    number: int
    value: Attribute

    def __str__(self) -> str:
        return f"distinct[{self.number}]<{'' if self.value is UNIT else self.value}>"


UNIT = UnitAttr()
TRUE, FALSE = IntegerAttr(1, I1), IntegerAttr(0, I1)


def integers_of(attribute: Attribute) -> tuple[int, ...]:
    """The numbers in any of the attributes that hold a list of integers."""
    if isinstance(attribute, ArrayAttr):
        return tuple(expect(element, IntegerAttr).value for element in attribute.elements)
    if isinstance(attribute, DenseArrayAttr | DenseElementsAttr):
        return tuple(expect(element, int) for element in attribute.elements)
    raise Undecided


def type_of_attribute(attribute: Attribute) -> Type | None:
    type = getattr(attribute, "type", None)
    return type if isinstance(type, Type) else None


def string_literal(text: str) -> str:
    raw = text.encode("utf-8", "surrogateescape" if not re.search("[\ud800-\udc7f]", text) else "replace")
    return '"' + re.sub(rb'[^ -~]|["\\]', _escape, raw).decode() + '"'


def _escape(match: re.Match[bytes]) -> bytes:
    return b"\\\\" if match[0] == b"\\" else b"\\%02X" % match[0][0]


def bare_or_quoted(name: str) -> str:
    return name if _BARE_NAME.fullmatch(name) else string_literal(name)


def float_literal(value: float) -> str:
    """One spelling for each value."""
    if math.isinf(value):
        return f"{'-' * (value < 0)}1.0e+999"
    short = f"{value:.6e}"
    return short if float(short) == value else re.sub(r"^(-?\d+)(?=e)", r"\1.0", repr(value))


def float_value(literal: str, type: Type) -> float:
    if "x" not in literal:
        return float(literal)
    packing = _PACKINGS.get(str(type))
    if packing is None:
        raise Undecided
    return float(struct.unpack(packing, int(literal, 16).to_bytes(struct.calcsize(packing), "little"))[0])


def _number(literal: str, type: Type) -> int | float:
    if isinstance(type, FloatType):
        return float_value(literal, type)
    if literal in ("true", "false"):
        return int(literal == "true")
    return int(literal, 16 if "x" in literal else 10)
