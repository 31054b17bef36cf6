"""The matrix product that a group of four warps computes."""

from __future__ import annotations

from typing import NamedTuple

from ...api import Op, Problems, invariant
from ..shared.gpu_products import is_warpgroup_width
from .common import members_of, shape_of


class _Factor(NamedTuple):
    partners: tuple[str, ...]
    sums: tuple[str, ...]
    depth: int


_FACTORS = {
    "f16": _Factor(("f16",), ("f32", "f16"), 16),
    "bf16": _Factor(("bf16",), ("f32", "f16"), 16),
    "tf32": _Factor(("tf32",), ("f32",), 8),
    "b1": _Factor(("b1",), ("s32",), 256),
    **dict.fromkeys(("s8", "u8"), _Factor(("s8", "u8"), ("s32",), 32)),
    **dict.fromkeys(("e4m3", "e5m2"), _Factor(("e4m3", "e5m2"), ("f32", "f16"), 32)),
}


@invariant("nvvm.wgmma.mma_async")
def multiplies_supported_types(op: Op) -> Problems:
    a, b, d = op.enum("typeA"), op.enum("typeB"), op.enum("typeD")
    members = members_of(op.type("results")) or ()
    for member in members:
        if member != members[0]:
            yield op.error(f"all elements in struct must be same type but there is '{member}'")
    if d not in ("f32", "f16", "s32"):
        yield op.error(f"does not support the given output type {d}")
    if d == "s32" and "neg" in (op.enum("scaleA"), op.enum("scaleB")):
        yield op.error("has s32 output, scaleA and scaleB cannot be neg")
    if a not in _FACTORS or b not in _FACTORS[a].partners or d not in _FACTORS[a].sums:
        yield op.error(f"{d} += {a} * {b}, it is not supported.")
    yield from _verify_shape(op, a, b, d)
    wanted = shape_of(op)[1] // (4 if d == "f16" else 2)
    if len(members) != wanted:
        yield op.error(f"results {wanted}, however output struct has {len(members)} elements")
    if d != "s32" and op.has("satfinite") and op.enum("satfinite") == "satfinite":
        yield op.error(f" `satfinite` can be only used with s32 accumulator, however the current accumulator is {d}")


def _verify_shape(op: Op, a: str, b: str, d: str) -> Problems:
    (m, n, k), layout_a, layout_b = shape_of(op), op.enum("layoutA"), op.enum("layoutB")
    if m != 64:
        yield op.error("shape 'm' must be 64")
    if k != _FACTORS[a].depth:
        yield op.error(f"shape 'k' must be {_FACTORS[a].depth} for input type {a}")
    if not is_warpgroup_width(n, is_integer=d == "s32"):
        yield op.error(f"has input type {a} n is set to {n}, it is not supported.")
    if a not in ("f16", "bf16") and (layout_a, layout_b) != ("row", "col"):
        message = f"given layouts layout_a = {layout_a} and layout_b = {layout_b} for input types {a} and {b}"
        yield op.error(f"{message} requires transpose. However, this is only supported for: f16 and bf16")
