"""The bodies that ops build for themselves. They are traced by type alone, to find what the compiler would."""

from __future__ import annotations

from collections.abc import Container, Iterator, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from ...api import (
    F64,
    I32,
    INDEX,
    Attribute,
    ComplexType,
    DialectAttr,
    FloatType,
    IntegerType,
    MemRefType,
    Op,
    OpParser,
    RankedTensorType,
    Type,
    Undecided,
    expect,
    is_foreign,
)
from .named import NAMED, UNARY

_OPERAND_COUNTS = {"copy": 2, "fill": 2, "select": 4, "random": 4, "quantized_product": 5} | dict.fromkeys(UNARY, 2)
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


class Step(NamedTuple):
    """An op in a body."""

    name: str
    operands: Sequence[Type]
    result: Type
    attribute_names: Container[str] = ()

    def flaws(self, owner: Op | OpParser) -> Iterator[str]:
        """Where it does not meet its definition."""
        definition, dialect = owner.definition.dialect.registry.op(self.name), self.name.partition(".")[0]
        if definition is None and dialect in ("arith", "complex", "math"):
            message = f"unregistered operation '{self.name}' found in dialect ('{dialect}')"
            yield f"{message} that does not allow unknown operations"
        if definition is None or len(definition.results) != 1:
            return
        if any(part.arity for part in definition.operands + definition.results):
            return
        prefix, wanted, found = f"'{self.name}' op", len(definition.operands), len(self.operands)
        if found != wanted:
            counts = ("requires zero operands", "requires a single operand")
            yield f"{prefix} {counts[wanted] if wanted < 2 else f'expected {wanted} operands, but found {found}'}"
        for name, part in sorted(definition.attributes.items()):
            if not part.arity and name not in self.attribute_names:
                yield f"{prefix} requires attribute '{name}'"
        for noun, parts, types in (
            ("operand", definition.operands, self.operands),
            ("result", definition.results, [self.result]),
        ):
            for position, (part, type) in enumerate(zip(parts, types)):
                if not part.constraint.admits(type):
                    yield f"{prefix} {noun} #{position} must be {part.constraint.label}, but got '{type}'"
        if "SameOperandsAndResultType" in definition.traits and any(type != self.result for type in self.operands):
            yield f"{prefix} requires the same type for all operands and results"
        if self.name == "arith.select" and any(type != self.result for type in self.operands[1:]):
            yield f"{prefix} failed to verify that all of {{true_value, false_value, result}} have same type"


def scalar_of(type: Type) -> Type:
    """What a body sees of an operand. A vector is one element."""
    return type.element_type if isinstance(type, MemRefType | RankedTensorType) else type


def function_of(op_name: str, attributes: Mapping[str, Attribute]) -> str:
    if op_name == "linalg.elementwise":
        return expect(expect(attributes.get("kind"), DialectAttr).parameters[0], str)
    return "product" if op_name == "linalg.contract" else NAMED[op_name].function


def operand_count(function: str) -> int:
    return _OPERAND_COUNTS.get(function, 3)


class Body:
    def __init__(self, op_name: str, attributes: Mapping[str, Attribute], operand_types: Sequence[Type]) -> None:
        """Raises `Unbuildable`."""
        function, scalars = function_of(op_name, attributes), [scalar_of(type) for type in operand_types]
        if len(scalars) != operand_count(function) or any(map(is_foreign, scalars)):
            raise Undecided
        cast = attributes.get("cast")
        self._is_unsigned = function in (f"pool_{name}" for name in _UNSIGNED) or (
            isinstance(cast, DialectAttr) and cast.parameters == ("cast_unsigned",)
        )
        self.steps: list[Step] = []
        self.result = self._compute(function, scalars[:-1], scalars[-1])

    def _compute(self, function: str, inputs: Sequence[Type], output: Type) -> Type:
        cast = partial(self._cast, target=output)
        match function:
            case "fill":
                return inputs[0]
            case "copy":
                return cast(inputs[0])
            case "select":
                return self._step("arith.select", inputs, inputs[1])
            case "product":
                return self._binary("add", output, self._binary("mul", *map(cast, inputs)))
            case "quantized_product":
                factors = (self._binary("sub", *map(cast, inputs[first::2])) for first in (0, 1))
                return self._binary("add", output, self._binary("mul", *factors))
            case "random":
                lowest, highest, seed = inputs
                self._binary("add", I32, seed)
                return cast(self._binary("mul", self._binary("sub", highest, lowest), F64))
        if function.startswith("pool_"):
            return self._binary(function.removeprefix("pool_"), output, cast(inputs[0]))
        if function not in UNARY:
            return self._binary(function, *inputs)
        if not isinstance(inputs[0], FloatType):
            raise Unbuildable("unsupported non numeric type")
        return inputs[0]

    def _binary(self, function: str, left: Type, right: Type) -> Type:
        kinds = (IntegerType, FloatType, ComplexType)
        if type(left) is not type(right) or type(left) not in kinds:
            message = "Cannot build binary Linalg operation: expects allComplex, allFloatingPoint, or allInteger"
            raise Unbuildable(f"{message}, got '{left}' and '{right}'")
        are_bools = all(isinstance(each, IntegerType) and each.width == 1 for each in (left, right))
        if are_bools and function in ("sub", "div"):
            raise Unbuildable(f"unsupported operation: {function} with bools")
        if function in _UNSIGNED and (are_bools or not isinstance(left, IntegerType)):
            raise Unbuildable(f"unsupported operation: unsigned {function[:3]} not on uint")
        name = _BINARY[function][kinds.index(type(left))]
        if are_bools:
            name = {"add": "arith.ori", "mul": "arith.andi"}.get(function, name)
        return self._step(name, [left, right], left)

    def _cast(self, source: Type, target: Type) -> Type:
        """Where there is no cast, the compiler only warns, and goes on with the value as it is."""
        sign = "u" if self._is_unsigned else "s"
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
                converted = self._cast(source.element_type if isinstance(source, ComplexType) else source, part)
                if converted is not part:
                    raise Undecided
                return self._step("complex.create", [part, part], target)
            case _:
                return source
        return self._step(f"arith.{name}", [source], target)

    def _step(self, name: str, operands: Sequence[Type], result: Type) -> Type:
        self.steps.append(Step(name, operands, result))
        return result
