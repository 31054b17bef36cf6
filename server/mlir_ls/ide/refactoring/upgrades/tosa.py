"""The rules for TOSA 1.0, which made operands of many attributes."""

from __future__ import annotations

import re
from collections.abc import Callable

from .old_op import VALUE, Functional, NoUpgrade, OldOp, items
from .rules import rule

_Change = Callable[[OldOp, Functional], None]
_ENUMS = {"nan_mode": "nan_mode", "mode": "resize_mode", "rounding_mode": "rounding_mode"}
_SHAPES = {
    "reshape": ("new_shape",),
    "slice": ("start", "size"),
    "tile": ("multiples",),
    "resize": ("scale", "offset", "border"),
}
_ZERO_POINTS = {
    "avg_pool2d": ("input_zp", "output_zp"),
    "negate": ("input_zp", "output_zp"),
    "matmul": ("a_zp", "b_zp"),
    **dict.fromkeys(("conv2d", "conv3d", "depthwise_conv2d", "transpose_conv2d"), ("input_zp", "weight_zp")),
}


@rule("tosa")
def _upgrade(op: OldOp) -> None:
    mnemonic = op.name.removeprefix("tosa.")
    if mnemonic == "cond_if":
        condition = op.match(rf"\s*({VALUE})")[1]
        op.new = f" {condition} : {op.type_of(condition)}"
    elif not mnemonic.startswith("variable"):
        parts = op.functional()
        _CHANGES.get(mnemonic, _with_operands)(op, parts)
        for key in filter(parts.has, _ENUMS):
            case = parts.take(key)
            parts.properties[key] = f"#tosa.{_ENUMS[key]}<{case[1:-1]}>" if op.is_generic else case.strip('"')
        op.new = parts.spelt(op.is_generic)


def _with_operands(op: OldOp, parts: Functional) -> None:
    mnemonic = op.name.removeprefix("tosa.")
    for key in filter(parts.has, _SHAPES.get(mnemonic, ())):
        _add_shape(op, parts, key, _numbers(parts.take(key)))
    if mnemonic in _ZERO_POINTS and len(parts.operands) <= (3 if "conv" in mnemonic else 1 + (mnemonic == "matmul")):
        given = dict(re.findall(r"(\w+) = (-?\d+)", parts.take("quantization_info", "")))
        types = [*parts.inputs, parts.results]
        for key, type in zip(_ZERO_POINTS[mnemonic], types):
            old_key = "input1_zp" if parts.has("input1_zp") else key
            _add_scalar(op, parts, key, parts.take(old_key, given.get(key, "0")), op.element(type))
        if "conv" in mnemonic:
            parts.take("out_shape", "")
            result = op.element(parts.results)
            parts.properties["acc_type"] = parts.take("acc_type", "f32" if result == "bf16" else result)


def _constant(_: OldOp, parts: Functional) -> None:
    parts.properties["values"] = parts.take("value")


def _mul(op: OldOp, parts: Functional) -> None:
    if len(parts.operands) == 2:
        _add_scalar(op, parts, "shift", parts.take("shift", "0"), "i8")


def _clamp(op: OldOp, parts: Functional) -> None:
    element = op.element(parts.results)
    for end in ("min", "max"):
        if not parts.has(f"{end}_val"):
            floating, integer = (parts.take(f"{end}_{kind}").partition(":")[0].strip() for kind in ("fp", "int"))
            is_float = "f" in element
            if is_float and floating.startswith("0x") and element != "f32":  # Those are the bits of an f32.
                raise NoUpgrade
            parts.properties[f"{end}_val"] = f"{floating if is_float else integer} : {element}"


def _transpose(op: OldOp, parts: Functional) -> None:
    parts.properties["perms"] = f"array<i32: {', '.join(_constant_operand(op, parts, 1))}>"
    del parts.operands[1], parts.inputs[1]


def _pad(op: OldOp, parts: Functional) -> None:
    padding = _constant_operand(op, parts, 1)
    if len(parts.operands) > 2 or parts.has("quantization_info") or parts.has("input_zp"):
        raise NoUpgrade
    del parts.operands[1], parts.inputs[1]
    _add_shape(op, parts, "padding", padding)
    _add_scalar(op, parts, "zero", "0", op.element(parts.results))


def _constant_operand(op: OldOp, parts: Functional, position: int) -> list[str]:
    text = op.definition_of(parts.operands[position]) if position < len(parts.operands) else ""
    if not (found := re.search(r"\.const(?:ant|_shape)?\b.*?dense<\s*(\[[-\d\s,\[\]]*)>", text)):
        raise NoUpgrade
    return re.findall(r"-?\d+", found[1])


def _numbers(array: str) -> list[str]:
    return items(array.strip("[]>").rpartition(":")[2]) if array != "array<i64>" else []


def _add_shape(op: OldOp, parts: Functional, stem: str, numbers: list[str]) -> None:
    type, values = f"!tosa.shape<{len(numbers)}>", f"[{', '.join(numbers)}]" * bool(numbers)
    parts.add(
        op.define(stem, f"tosa.const_shape {{values = dense<{values}> : tensor<{len(numbers)}xindex>}} : () -> {type}"),
        type,
    )


def _add_scalar(op: OldOp, parts: Functional, stem: str, number: str, element: str) -> None:
    type, number = f"tensor<1x{element}>", number.partition(":")[0].strip() + ".0" * ("f" in element)
    parts.add(op.define(stem, f'"tosa.const"() <{{values = dense<{number}> : {type}}}> : () -> {type}'), type)


_CHANGES: dict[str, _Change] = {
    "const": _constant, "const_shape": _constant, "mul": _mul, "clamp": _clamp, "transpose": _transpose, "pad": _pad,
}  # fmt: skip
