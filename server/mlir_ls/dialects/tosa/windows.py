"""Ops that move a window over an image: convolutions, pooling and resizing."""

from __future__ import annotations

from typing import NamedTuple

from ...api import DYNAMIC, FloatType, IntegerType, Op, Problems, Type, extents_agree, invariant, joined
from .tensors import (
    constant_integers,
    element,
    extents,
    shape_of,
    stored,
    verify_same_elements,
    verify_zero_point_type,
    zero_points_are_zero,
)


class _Axis(NamedTuple):
    """The words that messages use for a spatial dimension."""

    extent: str
    letter: str
    before: str
    after: str


_DEPTH = _Axis("depth", "d", "front", "back")
_PLANE = (_Axis("height", "y", "top", "bottom"), _Axis("width", "x", "left", "right"))
_CONVOLUTIONS = ("tosa.conv2d", "tosa.conv3d", "tosa.depthwise_conv2d")
_EIGHT_BIT_FLOATS = {"f8E5M2", "f8E4M3FN"}

_FLOAT_ACCUMULATORS = {"f16": ("f16", "f16/f32"), "bf16": ("bf16", "f32"), "f32": ("f32", "f32")}
_CONVOLUTION_ACCUMULATORS = _FLOAT_ACCUMULATORS | {
    "i8": ("i8", "i32"),
    "i16": ("i16", "i48"),
    "f8E5M2": ("f8", "f16"),
    "f8E4M3": ("f8", "f16"),
}
"""By the input's element type: what messages call it, and the types that may accumulate it."""


def _verify_accumulator(op: Op, rule: tuple[str, str] | None) -> Problems:
    if rule and str(op.type_attribute("acc_type", Type)) not in rule[1].split("/"):
        yield op.error(f"accumulator type for {rule[0]} tensor is not {rule[1]}")


def _verify_at_least(op: Op, name: str, least: int, noun: str = "") -> Problems:
    values = op.integers(name)
    if min(values) < least:
        yield op.error(f"expect all {noun or name} values to be >= {least}, got {joined(values)}")


def _verify_steps(op: Op, axis: _Axis, room: int, stride: int, output: int, formula: str, numbers: str) -> Problems:
    """The window crosses the room that it has in whole strides, and each stop gives one output."""
    if room % stride:
        yield op.error(f"expected {formula}, got ({numbers}) / {stride}")
    if not extents_agree(stops := room // stride + 1, output):
        yield op.error(f"calculated output {axis.extent} did not match expected: calculated={stops}, expected={output}")


# Convolutions


@invariant(*_CONVOLUTIONS, "tosa.transpose_conv2d")
def convolves_like_elements(op: Op) -> Problems:
    input, weight, bias, output = stored(op, "input"), stored(op, "weight"), element(op, "bias"), element(op, "output")
    if isinstance(bias, FloatType) and isinstance(output, FloatType) and bias != output:
        yield op.error(f"expect both bias and result to have same element type, got '{bias}' and '{output}'")
    if {str(input), str(weight)} & _EIGHT_BIT_FLOATS and input != weight:
        yield op.error(f"expect both input and weight to have same element type, got '{input}' and '{weight}'")
    if isinstance(input, FloatType) != isinstance(weight, FloatType):
        yield op.error(f"expect both input and weight to be float or not together, got '{input}' and '{weight}'")
    yield from verify_zero_point_type(op, "input")
    yield from verify_zero_point_type(op, "weight")


invariant(*_CONVOLUTIONS, "tosa.transpose_conv2d")(zero_points_are_zero)


@invariant(*_CONVOLUTIONS, "tosa.transpose_conv2d")
def accumulates_wide_enough(op: Op) -> Problems:
    input = stored(op, "input")
    name = f"i{input.width}" if isinstance(input, IntegerType) else str(input)
    return _verify_accumulator(op, _CONVOLUTION_ACCUMULATORS.get(name))


@invariant(*_CONVOLUTIONS)
def has_an_output_for_each_position(op: Op) -> Problems:
    yield from _verify_at_least(op, "pad", 0, "padding")
    yield from _verify_at_least(op, "stride", 1)
    yield from _verify_at_least(op, "dilation", 1)
    if shape_of(op, "output") is None:
        return
    axes = (_DEPTH, *_PLANE) if op.is_a("tosa.conv3d") else _PLANE
    inputs, weights, outputs = (extents(op, name, len(axes) + 2) for name in ("input", "weight", "output"))
    kernels, pads = weights if op.is_a("tosa.depthwise_conv2d") else weights[1:], op.integers("pad")
    rows = zip(axes, inputs[1:], kernels, outputs[1:], pads[::2], pads[1::2], *map(op.integers, ("stride", "dilation")))
    for axis, input, kernel, output, before, after, stride, dilation in rows:
        if DYNAMIC not in (input, kernel):
            formula = (
                f"input_{axis.extent} - 1 + pad_{axis.before} + pad_{axis.after} - (kernel_{axis.extent} - 1)"
                f" * dilation_{axis.letter} to be wholly divisible by stride_{axis.letter}"
            )
            numbers = f"{input} - 1 + {before} + {after} - ({kernel} - 1) * {dilation}"
            room = input - 1 + before + after - (kernel - 1) * dilation
            yield from _verify_steps(op, axis, room, stride, output, formula, numbers)


@invariant("tosa.transpose_conv2d")
def spreads_each_input_over_a_kernel(op: Op) -> Problems:
    strides, pads = op.integers("stride"), op.integers("out_pad")
    if min(strides) < 1:
        yield op.error(f"expect all stride values to be >= 1, got [{joined(strides)}]")
    inputs, kernels, outputs = (extents(op, name, 4)[1:3] for name in ("input", "weight", "output"))
    sides = [("top", "KH"), ("bottom", "KH"), ("left", "KW"), ("right", "KW")]
    for position, ((side, name), pad) in enumerate(zip(sides, pads)):
        if (kernel := kernels[position // 2]) != DYNAMIC and pad <= -kernel:
            yield op.error(f"expected out_pad_{side} > -{name}, but got: out_pad_{side}={pad} and {name}={kernel}")
    if shape_of(op, "weight") is None:
        return
    # The compiler does not excuse a dynamic kernel extent here.
    rows = zip(_PLANE, "HW", inputs, kernels, outputs, pads[::2], pads[1::2], strides)
    for axis, x, input, kernel, output, before, after, stride in rows:
        if DYNAMIC not in (input, output) and output != (input - 1) * stride + before + after + kernel:
            formula = f"O{x} == (I{x} - 1) * stride_{axis.letter} + out_pad_{axis.before} + out_pad_{axis.after} + K{x}"
            numbers = f"{output} != ({input} - 1) * {stride} + {before} + {after} + {kernel}"
            yield op.error(f"dimension mismatch: expected {formula}, but got {numbers}")


@invariant(*_CONVOLUTIONS, "tosa.transpose_conv2d")
def has_a_bias_for_each_channel(op: Op) -> Problems:
    (biases,), output = extents(op, "bias", 1), shape_of(op, "output")
    if output and biases != 1 and not extents_agree(biases, output[-1]):
        message = f"bias channels expected to be equal to output channels ({output[-1]}) or 1, got {biases}"
        yield op.error(message, op.value("bias"))


# Pooling


@invariant("tosa.max_pool2d")
def keeps_its_element_type(op: Op) -> Problems:
    return verify_same_elements(op, "input")


@invariant("tosa.avg_pool2d", "tosa.max_pool2d")
def has_an_output_for_each_window(op: Op) -> Problems:
    yield from _verify_at_least(op, "kernel", 1)
    yield from _verify_at_least(op, "stride", 1)
    yield from _verify_at_least(op, "pad", 0, "padding")
    pads = op.integers("pad")
    windows = list(zip(_PLANE, op.integers("kernel"), op.integers("stride"), pads[::2], pads[1::2]))
    for axis, kernel, _, before, after in reversed(windows):
        if max(before, after) >= kernel:
            message = f"expected {axis.before}/{axis.after} padding to be less than the {axis.extent} of the kernel"
            numbers = f"pad_{axis.before}={before}, pad_{axis.after}={after}, kernel_{axis.letter}={kernel}"
            yield op.error(f"{message}, got {numbers}")
    inputs, outputs = shape_of(op, "input"), shape_of(op, "output")
    if not inputs or not outputs:
        return
    for (axis, kernel, stride, before, after), input, output in zip(windows, inputs[1:], outputs[1:]):
        if input != DYNAMIC:
            formula = (
                f"input_{axis.extent} + pad_{axis.before} + pad_{axis.after} - kernel_{axis.letter}"
                f" to be wholly divisible by stride_{axis.letter}"
            )
            numbers = f"{input} + {before} + {after} - {kernel}"
            yield from _verify_steps(op, axis, input + before + after - kernel, stride, output, formula, numbers)


@invariant("tosa.avg_pool2d")
def averages_in_a_wide_enough_type(op: Op) -> Problems:
    input = stored(op, "input")
    rule = ("integer", "i32") if isinstance(input, IntegerType) else _FLOAT_ACCUMULATORS.get(str(input))
    yield from _verify_accumulator(op, rule)
    yield from verify_zero_point_type(op, "input")
    yield from verify_zero_point_type(op, "output")


invariant("tosa.avg_pool2d")(zero_points_are_zero)


@invariant("tosa.resize")
def scales_to_the_output(op: Op) -> Problems:
    scales = constant_integers(op, "scale")
    if any(scale <= 0 for scale in scales):
        yield op.error(f"expect all scale values to be > 0, got {joined(scales)}", op.value("scale"))
    offsets, borders = constant_integers(op, "offset"), constant_integers(op, "border")
    inputs, outputs = shape_of(op, "input"), shape_of(op, "output")
    if not inputs or not outputs:
        return
    rows = zip(_PLANE, inputs[1:], outputs[1:], scales[::2], scales[1::2], offsets, borders)
    for axis, input, output, numerator, denominator, offset, border in rows:
        # An extent of one is broadcast, whatever the scale.
        if input not in (DYNAMIC, 1):
            formula = (
                f"(input_{axis.extent} - 1) * scale_{axis.letter}_n - offset_{axis.letter} + border_{axis.letter}"
                f" to be wholly divisible by scale_{axis.letter}_d"
            )
            room = (input - 1) * numerator - offset + border
            numbers = f"({input} - 1) * {numerator} - {offset} + {border}"
            yield from _verify_steps(op, axis, room, denominator, output, formula, numbers)
