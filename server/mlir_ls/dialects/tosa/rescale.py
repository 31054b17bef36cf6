"""`tosa.rescale`, which takes quantized integers to another scale and zero point."""

from __future__ import annotations

from contextlib import suppress

from ...api import DYNAMIC, IntegerType, Op, Problems, Undecided, expect, invariant
from ..shared.integers import wrapped
from ..shared.types import is_integer
from .tensors import constant_scalar, element, shape_of, stored

_UNSIGNED_16_BIT_MIDDLE = 32768


@invariant("tosa.rescale")
def rescales_integers(op: Op) -> Problems:
    for name in ("input", "output"):
        if not isinstance(type := stored(op, name), IntegerType):
            yield op.error(f"expect {name} to have integer element type, got '{type}'")
    for name in ("input", "output"):
        type, zero = stored(op, name), stored(op, f"{name}_zp")
        if not is_integer(zero, expect(type, IntegerType).width):
            message = f"expected {name} and {name}_zp to both be integer of the same bitwidth"
            yield op.error(f"{message}, but got '{type}' vs. '{zero}'", op.value(f"{name}_zp"))


@invariant("tosa.rescale")
def has_possible_zero_points(op: Op) -> Problems:
    for name in ("input", "output"):
        with suppress(Undecided):
            width, is_unsigned = expect(element(op, f"{name}_zp"), IntegerType).width, op.flag(f"{name}_unsigned")
            zero = 0 if width == 8 else wrapped(int(constant_scalar(op, f"{name}_zp")), width, not is_unsigned)
            if zero and not (width == 16 and is_unsigned):
                yield op.error(f"expect {name}_zp of 0, got {zero}", op.value(f"{name}_zp"))
            if zero not in (0, _UNSIGNED_16_BIT_MIDDLE):
                message = f"expect {name}_zp of 0 or {_UNSIGNED_16_BIT_MIDDLE} for unsigned int16 {name}, got {zero}"
                yield op.error(message, op.value(f"{name}_zp"))


@invariant("tosa.rescale")
def has_a_scale_for_each_channel(op: Op) -> Problems:
    multiplier, input = element(op, "multiplier"), shape_of(op, "input")
    width, flag = (32, "true") if op.flag("scale32") else (16, "false")
    if not is_integer(multiplier, width):
        message = f"expect i{width} element type for multiplier for scale32={flag}, got '{multiplier}'"
        yield op.error(message, op.value("multiplier"))
    if input is None:
        return
    if op.flag("per_channel") and not input:
        yield op.error("requires input to be at least rank 1 when per_channel is true, but got rank 0")
    channels = input[-1] if op.flag("per_channel") else 1
    for name in ("multiplier", "shift"):
        shape = shape_of(op, name)
        if shape and shape[0] not in (DYNAMIC, channels):
            yield op.error(f"expect shape of {{ {channels} }} for {name} input, got {{ {shape[0]} }}", op.value(name))
