"""`!quant.uniform`, `!quant.any` and `!quant.calibrated`."""

from __future__ import annotations

import math
import re
from collections.abc import Iterable
from typing import Any, NamedTuple

from ...api import (
    DialectType,
    FloatType,
    IntegerType,
    Parser,
    Span,
    closed_classes,
    define_value,
    joined,
    reject_unknown_values,
    value_invariant,
    value_syntax,
)
from ..shared.float_formats import DOUBLE, FORMATS, Format, float_text
from ..shared.integers import integer_range, wrapped

_POSITIVE_RANGES = {name: (format.smallest, format.largest) for name, format in FORMATS.items()} | {
    "f4E2M1FN": (2**-1, 6),
    "f6E2M3FN": (2**-3, 7.5),
    "f6E3M2FN": (2**-4, 28),
    "f8E3M4": (2**-6, 15.5),
    "f8E4M3": (2**-9, 240),
    "f8E4M3FN": (2**-9, 448),
    "f8E4M3FNUZ": (2**-10, 240),
    "f8E4M3B11FNUZ": (2**-13, 30),
    "f8E5M2": (2**-16, 57344),
    "f8E5M2FNUZ": (2**-17, 57344),
    "f8E8M0FNU": (2**-127, 2**127),
}
_WIDEST_STORAGE = 32
_QUANTIZED = "quant::QuantizedType"
_STORAGE = ["storageType", "storageTypeIntegralWidth", "isSigned", "storageMin", "storageMax"]

# A uniform type has one scale; or an `axis`, and a scale for each index on it; or `blocks`, pairs of an axis and a
# block size, and a tensor of scales.
_SCALING = ["axis", "blocks", "scaleShape", "scales"]
define_value("!quant.uniform", [*_STORAGE, "expressedType", *_SCALING], more_classes=[_QUANTIZED])
define_value("!quant.any", [*_STORAGE, "expressedType"], more_classes=[_QUANTIZED])
define_value("!quant.calibrated", ["expressedType", "min", "max"], more_classes=[_QUANTIZED])
closed_classes(_QUANTIZED)
reject_unknown_values("!quant", "unknown quantized type {}")
reject_unknown_values("#quant", "dialect 'quant' provides no attribute parsing hook")


class Scale(NamedTuple):
    factor: float
    zero_point: int


# What stores the values, and what they express


def _parse_storage_type(p: Parser) -> tuple[IntegerType, bool]:
    """`i8` or `u8`, and whether it is signed."""
    start = p.span
    if p.at_type():
        type = p.type()
        is_signed = isinstance(type, IntegerType) and type.sign != "u"
    else:
        word = p.keyword()
        if word[0] != "u":
            p.fail("illegal storage type prefix", start)
        width = re.fullmatch("u0*([0-9]{1,10})", word)
        if width is None or int(width[1]) >= 2**32:
            p.fail("expected storage type width", start)
        type, is_signed = IntegerType(int(width[1])), False
    if not isinstance(type, IntegerType):
        p.fail(f"illegal storage type size: '{type}' is not an integer type", start)
    if not 0 < type.width <= _WIDEST_STORAGE:
        p.fail(f"illegal storage type size: {type.width}", start)
    return type, is_signed


def _parse_storage(p: Parser) -> dict[str, Any]:
    """`i8` or `i8<-127:127>`"""
    type, is_signed = _parse_storage_type(p)
    lowest, highest = low, high = integer_range(type.width, is_signed)
    if p.accept("<"):
        low_span, low = p.span, p.integer()
        p.expect(":")
        high_span, high = p.span, p.integer()
        p.expect(">")
        if low < lowest:
            p.fail(f"illegal storage type minimum: {low}", low_span)
        if high > highest:
            p.fail(f"illegal storage type maximum: {high}", high_span)
    return dict(zip(_STORAGE, (type, type.width, is_signed, low, high)))


def _show_storage(type: DialectType) -> str:
    width, is_signed, bounds = type["storageType"].width, type["isSigned"], (type["storageMin"], type["storageMax"])
    text = f"{'i' if is_signed else 'u'}{width}"
    text += "<{}:{}>".format(*bounds) * (bounds != integer_range(width, is_signed))
    return f"{text}:{type['expressedType']}" if type["expressedType"] else text


@value_invariant("!quant.uniform", "!quant.any")
def has_room_for_two_values(type: DialectType) -> Iterable[str]:
    if type["storageMin"] >= type["storageMax"]:
        yield f"illegal storage min and storage max: ({type['storageMin']}:{type['storageMax']})"


def _parse_expressed_type(p: Parser) -> FloatType:
    return p.type_of(FloatType)


@value_syntax("!quant.any", show=lambda type: f"<{_show_storage(type)}>")
def parse_any(p: Parser) -> dict[str, Any]:
    """`<i8<-8:7>:f32>`"""
    p.expect("<")
    storage = _parse_storage(p)
    expressed = _parse_expressed_type(p) if p.accept(":") else None
    p.expect(">")
    return storage | {"expressedType": expressed}


def _show_calibrated(type: DialectType) -> str:
    return f"<{type['expressedType']}<{float_text(type['min'])}:{float_text(type['max'])}>>"


@value_syntax("!quant.calibrated", show=_show_calibrated)
def parse_calibrated(p: Parser) -> dict[str, Any]:
    """`<f32<-1.0:1.0>>`"""
    p.expect("<")
    expressed = _parse_expressed_type(p)
    p.expect("<", "expected '<': calibrated values must be present")
    low = p.real()
    p.expect(":")
    high = p.real()
    p.expect(">")
    p.expect(">")
    return {"expressedType": expressed, "min": low, "max": high}


@value_invariant("!quant.calibrated")
def has_a_range(type: DialectType) -> Iterable[str]:
    if type["max"] <= type["min"]:
        yield f"illegal min and max: ({type['min']:e}:{type['max']:e})"


# Uniform types


def _parse_scale(p: Parser, expressed: FloatType) -> Scale:
    """`0.5` or `0.5:127`"""
    start, factor = p.span, p.real()
    _check_factor(p, factor, expressed, p.since(start))
    return Scale(factor, p.integer() if p.accept(":") else 0)


def _check_factor(p: Parser, factor: float, expressed: FloatType, span: Span) -> None:
    smallest, largest = _POSITIVE_RANGES.get(expressed.name, (0, math.inf))
    if p.release >= 20 and (factor < smallest or factor > largest):
        p.fail(f"scale {factor:e} out of expressed type range [{smallest:e}, {largest:e}]".replace("inf", "INF"), span)


def _parse_scales(p: Parser, expressed: FloatType, scales: list[Scale]) -> tuple[int, ...]:
    """Add a list in braces, which may nest, to `scales`, and give its shape."""
    shapes: list[tuple[int, ...]] = []
    p.expect("{")
    while not shapes or p.accept(","):
        if p.at("{"):
            shapes.append(_parse_scales(p, expressed, scales))
        else:
            scales.append(_parse_scale(p, expressed))
            shapes.append(())
        if shapes[-1] != shapes[0]:
            p.fail("tensor literal is invalid; ranks are not consistent between elements")
    p.expect("}")
    return (len(shapes), *shapes[0])


def _parse_block(p: Parser) -> tuple[int, int]:
    axis = p.integer(32)
    p.expect(":")
    return axis, p.integer()


def _block_format(expressed: FloatType) -> Format:
    return FORMATS.get(expressed.name, DOUBLE)


def _as_stored(scale: Scale, expressed: FloatType, width: int) -> Scale:
    """Block scales are held in tensors of the expressed and the storage type."""
    return Scale(_block_format(expressed).round(scale.factor), wrapped(scale.zero_point, width))


def _show_scales(texts: list[str], shape: tuple[int, ...]) -> str:
    if not shape:
        return texts[0]
    size = math.prod(shape[1:])
    return "{" + joined(_show_scales(texts[at : at + size], shape[1:]) for at in range(0, len(texts), size)) + "}"


def _show_uniform(type: DialectType) -> str:
    axis, blocks, storage = type["axis"], type["blocks"], _show_storage(type)
    format = DOUBLE if blocks is None else _block_format(type["expressedType"])
    texts = [float_text(factor, format) + f":{zero}" * bool(zero) for factor, zero in type["scales"]]
    if axis is not None:
        return f"<{storage}:{axis}, {{{','.join(texts)}}}>"
    if blocks is not None:
        storage += ":{" + joined(f"{axis}:{size}" for axis, size in blocks) + "}"
    return f"<{storage}, {_show_scales(texts, type['scaleShape'])}>"


@value_syntax("!quant.uniform", show=_show_uniform)
def parse_uniform(p: Parser) -> dict[str, Any]:
    """`<i8:f32, 0.5:3>`, `<i8:f32:1, {0.5, 0.25:3}>` or `<i8:f32:{0:1, 1:2}, {{0.5, 0.25}}>`"""
    p.expect("<")
    storage = _parse_storage(p)
    p.expect(":")
    expressed = _parse_expressed_type(p)
    axis = blocks = None
    if p.accept(":"):
        if p.at("{"):
            blocks = tuple(p.delimited("{", lambda: _parse_block(p)))
        else:
            axis = p.integer(32)
    p.expect(",")
    scales: list[Scale] = []
    shape: tuple[int, ...] = ()
    if blocks is not None:
        shape = _parse_scales(p, expressed, scales)
        scales = [_as_stored(scale, expressed, storage["storageTypeIntegralWidth"]) for scale in scales]
    elif axis is not None:
        _parse_scales(p, expressed, scales)
    else:
        scales.append(_parse_scale(p, expressed))
    p.expect(">")
    return storage | {"expressedType": expressed} | dict(zip(_SCALING, (axis, blocks, shape, tuple(scales))))


@value_invariant("!quant.uniform")
def has_possible_axes(type: DialectType) -> Iterable[str]:
    for axis, size in type["blocks"] or [(type["axis"] or 0, 1)]:
        if axis < 0:
            yield f"illegal quantized dimension: {axis}"
        if size <= 0:
            yield f"illegal block size: {size}"
