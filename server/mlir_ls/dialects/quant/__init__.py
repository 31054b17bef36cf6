"""Quantized types, and casts to and from them."""

from ...api import summaries
from . import casts, types

__all__ = ["casts", "types"]

summaries(
    "quant",
    {
        "dcast": "Dequantizes: gives the floats that quantized values stand for.",
        "qcast": "Quantizes: rounds floats to the nearest values of a quantized type.",
        "scast": "Reads quantized values as the integers that store them, or the reverse, changing no bits.",
    },
)
