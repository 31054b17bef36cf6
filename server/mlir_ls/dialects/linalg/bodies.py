"""The body that each named op builds, with the casts and the arithmetic that its element types call for."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import partial

from ...api import (
    F64,
    I32,
    I64,
    INDEX,
    Attribute,
    ComplexType,
    DialectAttr,
    FloatAttr,
    FloatType,
    IntegerAttr,
    IntegerType,
    Type,
    Undecided,
    expect,
    float_literal,
    is_foreign,
)
from ..shared.types import is_integer
from .implied import ImpliedBlock, Scalar, scalar_of
from .named import NAMED, UNARY

_OPERAND_COUNTS = {"copy": 2, "fill": 2, "select": 4, "random": 4, "quantized_product": 5} | dict.fromkeys(UNARY, 2)
_WITH_CAST = {f"linalg.{name}" for name in ("copy", "contract", "matmul", "batch_matmul", "batch_reduce_matmul")}
_UNSIGNED = ("div_unsigned", "max_unsigned", "min_unsigned")
_BINARY = {
    "add": ("arith.addi", "arith.addf", "complex.add"),
    "sub": ("arith.subi", "arith.subf", "complex.sub"),
    "mul": ("arith.muli", "arith.mulf", "complex.mul"),
    "div": ("arith.divsi", "arith.divf", "complex.div"),
    "max_signed": ("arith.maxsi", "arith.maximumf", "arith.maxsi"),
    "min_signed": ("arith.minsi", "arith.minimumf", "arith.minsi"),
    "powf": ("math.powf",) * 3,
} | {function: (f"arith.{function[:3]}ui",) * 3 for function in _UNSIGNED}
"""The op for integers, for floats and for complex numbers."""


class Unbuildable(Undecided):
    """There is no op for a step of the computation. The parser reports it, so a check need not."""


def function_of(op_name: str, attributes: Mapping[str, Attribute]) -> str:
    if op_name == "linalg.elementwise":
        return expect(expect(attributes.get("kind"), DialectAttr).parameters[0], str)
    return "product" if op_name == "linalg.contract" else NAMED[op_name].function


def operand_count(function: str) -> int:
    return _OPERAND_COUNTS.get(function, 3)


class Body(ImpliedBlock):
    def __init__(self, op_name: str, attributes: Mapping[str, Attribute], operand_types: Sequence[Type]) -> None:
        """Raises `Unbuildable`."""
        function, cast = function_of(op_name, attributes), attributes.get("cast")
        if len(operand_types) != operand_count(function) or any(is_foreign(scalar_of(each)) for each in operand_types):
            raise Undecided
        super().__init__(operand_types)
        asks_for_unsigned = isinstance(cast, DialectAttr) and cast.parameters == ("cast_unsigned",)
        self._is_unsigned = function.endswith("_unsigned") or (asks_for_unsigned and op_name in _WITH_CAST)
        self.result = self._compute(function)

    def _compute(self, function: str) -> Scalar:
        inputs, output, cast = self.inputs, self.output, partial(self._cast, target=self.output.type)
        match function:
            case "fill":
                return inputs[0]
            case "copy":
                return cast(inputs[0])
            case "select":
                return self.add("arith.select", inputs, inputs[1].type)
            case "product":
                return self._binary("add", output, self._binary("mul", *map(cast, inputs)))
            case "quantized_product":
                factors = (self._binary("sub", *map(cast, inputs[first::2])) for first in (0, 1))
                return self._binary("add", output, self._binary("mul", *factors))
            case "random":
                return cast(self._random(*inputs))
        if function.startswith("pool_"):
            return self._binary(function.removeprefix("pool_"), output, cast(inputs[0]))
        return self._unary(function, *inputs) if function in UNARY else self._binary(function, *inputs)

    def _random(self, lowest: Scalar, highest: Scalar, seed: Scalar) -> Scalar:
        """A linear congruential generator takes a step for the row and a step for the column."""
        half_range, state = self._integer(2**31 - 1, F64), seed
        column, row = (
            self._cast(self.add("linalg.index", [], INDEX, {"dim": IntegerAttr(loop)}), I32) for loop in (1, 0)
        )
        for index in (row, column):
            state = self._binary("mul", self._binary("add", index, state), self._integer(1103515245, I32))
            state = self._binary("add", state, self._integer(12345, I32))
        number = self._binary("add", half_range, self._cast(state, F64))
        scale = self._binary("mul", self._binary("sub", highest, lowest), self._real(2.3283064e-10, F64))
        return self._binary("add", self._binary("mul", number, scale), lowest)

    def _integer(self, value: int, type: Type) -> Scalar:
        return self._cast(self.add("arith.constant", [], I64, {"value": IntegerAttr(value)}), type)

    def _real(self, value: float, type: Type) -> Scalar:
        return self.add("arith.constant", [], type, {"value": FloatAttr(float_literal(value), type)})

    def _unary(self, function: str, value: Scalar) -> Scalar:
        if not isinstance(value.type, FloatType):
            raise Unbuildable("unsupported non numeric type")
        if function == "reciprocal":
            return self._binary("div", self._real(1.0, value.type), value)
        if function == "square":
            return self._binary("mul", value, value)
        return self.add(
            {"abs": "math.absf", "negf": "arith.negf"}.get(function, f"math.{function}"), [value], value.type
        )

    def _binary(self, function: str, left: Scalar, right: Scalar) -> Scalar:
        kinds, kind = (IntegerType, FloatType, ComplexType), type(left.type)
        if kind is not type(right.type) or kind not in kinds:
            message = "Cannot build binary Linalg operation: expects allComplex, allFloatingPoint, or allInteger"
            raise Unbuildable(f"{message}, got '{left.type}' and '{right.type}'")
        are_bools = is_integer(left.type, 1) and is_integer(right.type, 1)
        if are_bools and function in ("sub", "div"):
            raise Unbuildable(f"unsupported operation: {function} with bools")
        if function in _UNSIGNED and (are_bools or kind is not IntegerType):
            raise Unbuildable(f"unsupported operation: unsigned {function[:3]} not on uint")
        name = _BINARY[function][kinds.index(kind)]
        if are_bools:
            name = {"add": "arith.ori", "mul": "arith.andi"}.get(function, name)
        return self.add(name, [left, right], left.type)

    def _cast(self, value: Scalar, target: Type) -> Scalar:
        """Where there is no cast, the compiler only warns, and goes on with the value as it is."""
        source, sign = value.type, "u" if self._is_unsigned else "s"
        match source, target:
            case IntegerType(), IntegerType() if source.width != target.width:
                name = f"ext{sign}i" if source.width < target.width else "trunci"
            case FloatType(), FloatType() if source.width != target.width:
                name = "extf" if source.width < target.width else "truncf"
            case FloatType(), IntegerType():
                name = f"fpto{sign}i"
            case IntegerType(), FloatType():
                name = f"{sign}itofp"
            case _, IntegerType() if source is INDEX:
                name = "index_cast"
            case _, ComplexType(FloatType() as part) if source is not target:
                return self.add("complex.create", self._complex_parts(value, part), target)
            case _:
                return value
        return self.add(f"arith.{name}", [value], target)

    def _complex_parts(self, value: Scalar, type: Type) -> list[Scalar]:
        if isinstance(value.type, ComplexType):
            parts = [self.add(name, [value], value.type.element_type) for name in ("complex.re", "complex.im")]
            parts = [self._cast(part, type) for part in parts]
        else:
            parts = [self._cast(value, type), self._real(0.0, type)]
        if parts[0].type is not type:
            raise Undecided
        return parts
