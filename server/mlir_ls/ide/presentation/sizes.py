"""How big a shaped type is, and the value of a constant, for hover."""

from __future__ import annotations

import math
from collections.abc import Iterator
from contextlib import suppress
from ctypes import c_float

from ...analysis.constants import constant_of
from ...ir.base import Type, Undecided, joined
from ...ir.layout import strided_layout
from ...ir.types import (
    F32,
    I1,
    INDEX,
    ComplexType,
    MemRefType,
    RankedTensorType,
    RankedType,
    VectorType,
    bit_width,
    extent_text,
)
from ...sema import Node, OpNode
from .markdown import code, shortened

_UNITS = ("KiB", "MiB", "GiB", "TiB")
_LONGEST_CONSTANT = 120


def explain_shape(type: object) -> Iterator[str]:
    if not isinstance(type, RankedType):
        return
    facts = []
    if type.is_static:
        is_scalable = isinstance(type, VectorType) and any(type.scalable)
        count = f"{type.num_elements:,} element{'s' * (type.num_elements != 1)}"
        is_dense = not is_scalable and not (isinstance(type, RankedTensorType) and type.encoding)
        size = bytes_of(type.element_type, type.num_elements) if is_dense else None
        facts.append(
            f"A multiple of {count}." if is_scalable else f"{count}." if size is None else f"{count}, {in_bytes(size)}."
        )
    with suppress(Undecided):
        if isinstance(type, MemRefType) and type.rank and (layout := strided_layout(type)):
            offset = f", offset {extent_text(layout.offset)}" * bool(layout.offset)
            facts.append(f"Strides {code('[' + joined(map(extent_text, layout.strides)) + ']')}{offset}.")
    yield from [" ".join(facts)] * bool(facts)


def bytes_of(element: Type | None, count: int) -> int | None:
    """As the default data layout stores them: each number in whole bytes, and an index in 8."""
    if isinstance(element, ComplexType):
        return bytes_of(element.element_type, 2 * count)
    if isinstance(element, VectorType):
        return None if any(element.scalable) else bytes_of(element.element_type, element.num_elements * count)
    with suppress(Undecided):
        return None if element is None else count * (8 if element is INDEX else math.ceil(bit_width(element) / 8))
    return None


def in_bytes(size: int) -> str:
    power = min((size.bit_length() - 1) // 10, len(_UNITS))
    rounded = f" ({size / 1024**power:.4g} {_UNITS[power - 1]})" if power > 0 and size < 2**60 else ""
    return f"{size:,} byte{'s' * (size != 1)}{rounded}"


def explain_constant(definer: Node) -> Iterator[str]:
    if not isinstance(definer, OpNode):
        return
    value, template = constant_of(definer), definer.template
    if value is not None:
        yield f"Value: {code(_number(value, template.result_types[0]))}."
    elif template.has_trait("ConstantLike") and "value" in template.attributes:
        yield f"Value: {code(shortened(str(template.attributes['value']), _LONGEST_CONSTANT))}."


def _number(value: float, type: Type) -> str:
    """An `f32` with the fewest digits that give it back."""
    if type is F32:
        texts = (f"{value:.{digits}g}" for digits in range(1, 10))
        return repr(next((float(each) for each in texts if c_float(float(each)).value == value), value))
    return str(bool(value)).lower() if type is I1 else str(value)
