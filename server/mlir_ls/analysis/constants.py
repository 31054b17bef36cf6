"""The values that follow from constants."""

from __future__ import annotations

import math
import operator
import struct
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from ..ir.attributes import FloatAttr, IntegerAttr
from ..ir.base import Type, Undecided
from ..ir.types import F32, F64, INDEX, IntegerType
from ..sema import Node, OpNode, resolve
from ..sema.interfaces import FOLD, OPERATOR
from ..sema.views import view

Number = int | float
_MOST_DEFINITIONS = 200


def _towards_zero(dividend: int, divisor: int) -> int:
    return abs(dividend) // abs(divisor) * (-1 if (dividend < 0) != (divisor < 0) else 1)


OPERATORS: dict[str, Callable[..., Any]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "negate": operator.neg,
    "div": _towards_zero,
    "rem": lambda dividend, divisor: dividend - divisor * _towards_zero(dividend, divisor),
    "floordiv": operator.floordiv,
    "ceildiv": lambda dividend, divisor: -(-dividend // divisor),
    "min": min,
    "max": max,
    "and": operator.and_,
    "or": operator.or_,
    "xor": operator.xor,
    "shl": operator.lshift,
    "shr": operator.rshift,
    "select": lambda condition, then, otherwise: then if condition else otherwise,
    "cast": lambda value: value,
    **{name: getattr(operator, name) for name in ("eq", "ne", "lt", "le", "gt", "ge")},
}
"""After `unsigned `, the operands are taken as unsigned."""


def operator_of(op: OpNode) -> str | None:
    with suppress(Undecided):
        return method(view(op)) if (method := OPERATOR.of(op.template.definition)) else None
    return None


def constant_of(definer: Node | None, known: dict[Node, Number | None] | None = None) -> Number | None:
    """Of an op's one result. An integer is signed."""
    known = {} if known is None else known
    if not isinstance(definer, OpNode) or len(definer.template.result_types) != 1 or len(known) > _MOST_DEFINITIONS:
        return None
    if definer not in known:
        known[definer] = None  # In a graph, it may be among its own operands.
        with suppress(Undecided, ArithmeticError, TypeError):
            known[definer] = _folded(definer, known)
    return known[definer]


def _folded(op: OpNode, known: dict[Node, Number | None]) -> Number | None:
    template, name, fold = op.template, operator_of(op), FOLD.of(op.template.definition)
    (type,) = template.result_types
    if template.has_trait("ConstantLike") and isinstance(
        value := template.attributes.get("value"), IntegerAttr | FloatAttr
    ):
        return _as(value.value, type)
    if name is None and fold is None:
        return None
    operands: list[Any] = [constant_of(resolve(op, op.names[use.slot])[0], known) for use in template.operands]
    if name is None or None in operands:
        return _as(fold(view(op), operands), type) if fold else None
    if name.startswith("unsigned "):
        operands = [each % (1 << _width(use.type)) for each, use in zip(operands, template.operands)]
    if name.endswith(("shl", "shr")) and not 0 <= operands[1] < _width(type):
        return None
    exact = OPERATORS[name.removeprefix("unsigned ")](*operands)
    result = _as(exact, type)
    # An overflow that the op rules out gives poison.
    is_poison = result != exact and any(
        flag in str(template.attributes.get("overflowFlags")) for flag in ("nsw", "nuw")
    )
    return None if is_poison or (name in ("div", "floordiv", "ceildiv") and result != exact) else result


def _as(value: Number | None, type: Type) -> Number | None:
    if value is None or (isinstance(value, float) and not math.isfinite(value)):
        return None
    if type is F32 or type is F64:
        return float(struct.unpack("f", struct.pack("f", value))[0] if type is F32 else value)
    half = 1 << _width(type) - 1
    return (int(value) + half) % (2 * half) - half


def _width(type: Type) -> int:
    if type is INDEX:
        return 64
    if isinstance(type, IntegerType) and type.width and str(type)[0] != "u":
        return type.width
    raise Undecided
