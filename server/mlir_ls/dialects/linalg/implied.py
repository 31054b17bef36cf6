"""A block that an op builds for itself, so that the text does not have it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ...api import Attribute, DictionaryAttr, MemRefType, Op, OpParser, RankedTensorType, Type, joined


def scalar_of(type: Type) -> Type:
    """What a body sees of an operand. A vector is one element."""
    return type.element_type if isinstance(type, MemRefType | RankedTensorType) else type


class Scalar(NamedTuple):
    name: str
    type: Type


class Step(NamedTuple):
    """An op in the block."""

    name: str
    operands: Sequence[Scalar]
    result: Scalar
    attributes: dict[str, Attribute]

    def __str__(self) -> str:
        names, types = (joined(operand.name for operand in self.operands), joined(each.type for each in self.operands))
        attributes = f" {DictionaryAttr.of(self.attributes)}" if self.attributes else ""
        return f'{self.result.name} = "{self.name}"({names}){attributes} : ({types}) -> {self.result.type}'

    def flaws(self, owner: Op | OpParser) -> Iterator[str]:
        """Where it does not meet its definition."""
        definition, dialect = owner.definition.dialect.context.op(self.name), self.name.partition(".")[0]
        if definition is None and dialect in ("arith", "complex", "math"):
            message = f"unregistered operation '{self.name}' found in dialect ('{dialect}')"
            yield f"{message} that does not allow unknown operations"
        if definition is None or len(definition.results) != 1:
            return
        if any(part.arity for part in definition.operands + definition.results):
            return
        operands, result = [operand.type for operand in self.operands], self.result.type
        prefix, wanted, found = f"'{self.name}' op", len(definition.operands), len(operands)
        if found != wanted:
            counts = ("requires zero operands", "requires a single operand")
            yield f"{prefix} {counts[wanted] if wanted < 2 else f'expected {wanted} operands, but found {found}'}"
        for name, part in sorted(definition.attributes.items()):
            value = self.attributes.get(name)
            if not part.arity and (value is None or part.constraint.is_wrong_class(value)):
                yield f"{prefix} requires attribute '{name}'"
        for noun, parts, types in (
            ("operand", definition.operands, operands),
            ("result", definition.results, [result]),
        ):
            for position, (part, type) in enumerate(zip(parts, types)):
                if not part.constraint.admits(type):
                    yield f"{prefix} {noun} #{position} must be {part.constraint.label}, but got '{type}'"
        if "SameOperandsAndResultType" in definition.traits and any(type != result for type in operands):
            yield f"{prefix} requires the same type for all operands and results"
        if self.name == "arith.select" and any(type != result for type in operands[1:]):
            yield f"{prefix} failed to verify that all of {{true_value, false_value, result}} have same type"


class ImpliedBlock:
    """It takes an element of each operand. Its names start with `_`, to stay clear of those around the op."""

    def __init__(self, operand_types: Sequence[Type]) -> None:
        *inputs, output = map(scalar_of, operand_types)
        self.inputs = [Scalar(f"%_in{number}", type) for number, type in enumerate(inputs)]
        self.output = Scalar("%_out", output)
        self.steps: list[Step] = []
        self.result = (*self.inputs, self.output)[0]
        """What it yields; at first, its first argument."""

    def add(
        self, name: str, operands: Sequence[Scalar], type: Type, attributes: dict[str, Attribute] | None = None
    ) -> Scalar:
        self.steps.append(Step(name, operands, Scalar(f"%_{len(self.steps)}", type), attributes or {}))
        return self.steps[-1].result

    def flaws(self, owner: Op | OpParser) -> Iterator[str]:
        return (flaw for step in self.steps for flaw in step.flaws(owner))

    def text(self) -> str:
        arguments = joined(f"{name}: {type}" for name, type in (*self.inputs, self.output))
        ops = [*self.steps, f'"linalg.yield"({self.result.name}) : ({self.result.type}) -> ()']
        return "\n".join(["{", f"^bb0({arguments}):", *(f"  {op}" for op in ops), "}"])
