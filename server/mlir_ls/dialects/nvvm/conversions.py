"""Conversions to and from narrow floats."""

from __future__ import annotations

from ...api import FLOATS, Op, Problems, Type, invariant
from .common import is_given

_F8, _F6, _F4, _EXPONENT = ("f8E4M3FN", "f8E5M2"), ("f6E2M3FN", "f6E3M2FN"), ("f4E2M1FN",), ("f8E8M0FNU",)
_NARROW_TYPES = {
    "nvvm.convert.f32x2.to.f6x2": _F6,
    "nvvm.convert.f32x2.to.f4x2": _F4,
    "nvvm.convert.f16x2.to.f8x2": _F8,
    "nvvm.convert.bf16x2.to.f8x2": _EXPONENT,
    "nvvm.convert.f8x2.to.f16x2": _F8,
    "nvvm.convert.f8x2.to.bf16x2": _EXPONENT,
    "nvvm.convert.f6x2.to.f16x2": _F6,
    "nvvm.convert.f4x2.to.f16x2": _F4,
    "nvvm.convert.f32x4.to.f8x4": _F8,
    "nvvm.convert.f32x4.to.f6x4": _F6,
    "nvvm.convert.f32x4.to.f4x4": _F4,
}


def _conversions(op: Op) -> str:
    source, _, target = op.name.split(".")[2:]
    return f"conversions from {source} to {target}"


def _narrow_type_is(op: Op, names: tuple[str, ...]) -> bool:
    return op.type_attribute("dstTy" if op.has("dstTy") else "srcType", Type) in [FLOATS[name] for name in names]


def _either(names: tuple[str, ...]) -> str:
    return " and ".join(f"'{name}'" for name in names)


@invariant(*_NARROW_TYPES)
def has_a_supported_narrow_type(op: Op) -> Problems:
    names = _NARROW_TYPES[op.name]
    if not _narrow_type_is(op, names):
        noun = "type is" if len(names) == 1 else "types are"
        yield op.error(f"Only {_either(names)} {noun} supported for {_conversions(op)}.")


@invariant("nvvm.convert.bf16x2.to.f8x2")
def rounds_to_zero_or_up(op: Op) -> Problems:
    if op.enum("rnd") not in ("rz", "rp"):
        yield op.error(f"Only RZ and RP rounding modes are supported for {_conversions(op)}.")


@invariant("nvvm.convert.f32x2.to.f8x2")
def modes_suit_the_type(op: Op) -> Problems:
    if _narrow_type_is(op, _F8):
        conversions = f"conversions from f32x2 to {_either(_F8)} types"
        if op.enum("rnd") != "rn":
            yield op.error(f"Only RN rounding mode is supported for {conversions}")
        if op.enum("sat") != "satfinite":
            yield op.error(f"Only SATFINITE saturation mode is supported for {conversions}")
    elif _narrow_type_is(op, _EXPONENT):
        if op.enum("rnd") not in ("rz", "rp"):
            yield op.error("Only RZ and RP rounding modes are supported for conversions from f32x2 to 'f8E8M0FNU' type")
        if op.flag("relu"):
            yield op.error("relu not supported for conversions to 'f8E8M0FNU' type")
    else:
        yield op.error(f"Only 'f8E4M3FN', 'f8E5M2', and 'f8E8M0FNU' types are supported for {_conversions(op)}")


@invariant("nvvm.convert.f32x2.to.f16x2", "nvvm.convert.f32x2.to.bf16x2")
def random_bits_go_with_stochastic_rounding(op: Op) -> Problems:
    rounding = op.enum("rnd")
    if rounding not in ("rn", "rz", "rs"):
        yield op.error(f"Only RN, RZ, and RS rounding modes are supported for {_conversions(op)}.")
    if rounding == "rs" and not is_given(op, "random_bits"):
        yield op.error("random_bits is required for RS rounding mode.")
    if rounding != "rs" and is_given(op, "random_bits"):
        yield op.error("random_bits not supported for RN and RZ rounding modes.")


@invariant("nvvm.convert.float.to.tf32")
def rounds_to_nearest_or_zero(op: Op) -> Problems:
    if op.enum("rnd") == "rna" and op.flag("relu"):
        yield op.plain_error("Relu not supported with rna rounding mode.")
    if op.enum("rnd") not in ("rn", "rz", "rna"):
        yield op.plain_error("Only {rn,rz,rna} rounding modes supported for ConvertFloatToTF32Op.")
