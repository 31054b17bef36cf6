"""Floats as the compiler rounds and prints them. In a type's spelling, every digit matters."""

from __future__ import annotations

import math
import struct
from typing import NamedTuple

_SHORT_DIGITS = 6
_MOST_PADDING_ZEROS = 3


class Format(NamedTuple):
    """A binary format in the manner of IEEE 754."""

    width: int
    precision: int
    max_exponent: int

    @property
    def smallest(self) -> float:
        return math.ldexp(1, 2 - self.max_exponent - self.precision)

    @property
    def largest(self) -> float:
        return math.ldexp(2 - math.ldexp(1, 1 - self.precision), self.max_exponent)

    def round(self, value: float) -> float:
        if not abs(value) <= self.largest:
            return value
        step = max(math.ldexp(1, math.frexp(value)[1] - self.precision), self.smallest)
        return round(value / step) * step

    def bits(self, value: float) -> int:
        packing = "e" if self is FORMATS["f16"] else "d" if self is DOUBLE else "f"
        packed = struct.pack(f">{packing}", value)
        return int.from_bytes(packed) >> 8 * len(packed) - self.width


DOUBLE = Format(64, 53, 1023)
FORMATS = {
    "f16": Format(16, 11, 15),
    "bf16": Format(16, 8, 127),
    "tf32": Format(19, 11, 127),
    "f32": Format(32, 24, 127),
    "f64": DOUBLE,
}


def float_text(value: float, format: Format = DOUBLE) -> str:
    """Six digits if they give the value back; else all its digits; else, for a whole number, its bits."""
    if value == 0:
        return f"{value:e}"
    text = _decimal(abs(value), format) if math.isfinite(value) else ""
    return "-" * (value < 0) + text if "." in text else f"0x{format.bits(value):X}"


def _decimal(value: float, format: Format) -> str:
    digits, exponent = _digits(value, _SHORT_DIGITS)
    short = f"{digits[0]}.{digits[1:]:0<{_SHORT_DIGITS}}e{exponent:+03}"
    if format.round(float(short)) == value:
        return short
    most = 2 + format.precision * 59 // 196
    digits, exponent = _digits(value, most)
    padding = max(-exponent, exponent + 1 - len(digits))
    if padding > _MOST_PADDING_ZEROS or exponent >= most:
        return f"{digits[0]}.{digits[1:] or 0}E{exponent:+}"
    if exponent < 0:
        return f"0.{'0' * (-exponent - 1)}{digits}"
    return f"{digits[: exponent + 1]}.{digits[exponent + 1 :]}".rstrip(".")


def _digits(value: float, count: int) -> tuple[str, int]:
    """At most `count` leading digits, and the power of ten of the first.

    The compiler first cuts off what it judges by the bit length to be spare, so that at times it does not round.
    """
    numerator, denominator = value.as_integer_ratio()
    halvings = denominator.bit_length() - 1
    exact = numerator * 5**halvings
    spare = max(exact.bit_length() - (count * 196 + 58) // 59, 0) * 59 // 196
    kept = exact // 10**spare
    dropped = max(len(str(kept)) - count, 0)
    digits = str((kept + 10**dropped // 2) // 10**dropped)
    return digits.rstrip("0"), len(digits) - 1 + dropped + spare - halvings
