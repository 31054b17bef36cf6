"""Signature rules: an op's expected types, computed from some of its parts."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from ..base.diagnostics import Code
from ..ir.base import UNKNOWN, Attribute, Type, Undecided, is_vague, quoted
from ..ods.model.definitions import OpDefinition
from ..ods.model.parts import Part
from ..sema.views import Op, Problems
from ..syntax.parsing.op_parser import OpParser


class Signature(NamedTuple):
    """Each list has a type for every value, in order. `None` admits any type, or in place of a list any types."""

    operands: Sequence[Type | None] | None = None
    results: Sequence[Type | None] | None = None


class Mismatch(Exception):
    """Raised by a rule when no signature fits its parameters. The message follows the op's name."""


class Rule:
    def __init__(self, function: Callable[..., Signature]) -> None:
        self._function = function
        self._parameters = list(inspect.signature(function).parameters)

    def check(self, op: Op) -> Problems:
        try:
            signature = self._apply(op.definition, op.attributes, op.types)
            _require_count("operand", signature.operands, len(op.operands))
            _require_count("result", signature.results, len(op.results))
        except Mismatch as mismatch:
            yield op.error(str(mismatch))
        else:
            yield from _compare(op, "operand", op.definition.operands, signature.operands)
            yield from _compare(op, "result", op.definition.results, signature.results)

    def infer(self, op: OpParser) -> None:
        """Give the types that the custom form leaves out."""
        definition = op.definition
        if all(part.name in op.group_types for part in definition.operands + definition.results):
            return
        operand_counts = [len(op.operand_groups.get(part.name, ())) for part in definition.operands]
        try:
            signature = self._apply(definition, op.attributes, op.types_of)
            _require_count("operand", signature.operands, sum(operand_counts))
        except Mismatch as mismatch:
            op.reject(f"'{definition.name}' op {mismatch}", op.name_span, Code.INVARIANT)
        _fill(op, definition.operands, operand_counts, signature.operands)
        spare = len(signature.results or ()) - len(definition.results) + 1
        result_counts = [max(spare, 0) if part.arity else 1 for part in definition.results]
        _fill(op, definition.results, result_counts, signature.results)

    def _apply(
        self, definition: OpDefinition, attributes: dict[str, Attribute], types_of: Callable[[str], list[Type]]
    ) -> Signature:
        def argument(name: str) -> Any:
            part = definition.parts.get(name)
            if part is None:
                raise LookupError(f"'{definition.name}' has no operand, result or attribute named '{name}'")
            is_attribute = name in definition.attributes
            values = ([attributes[name]] if name in attributes else []) if is_attribute else types_of(name)
            # A rule sees only what is fully known and meets its constraint.
            if is_vague(tuple(values)) or any(map(part.constraint.rejects, values)) or not (values or part.arity):
                raise Undecided
            return list(values) if "*" in part.arity else next(iter(values), None)

        signature = self._function(*map(argument, self._parameters))
        if not isinstance(signature, Signature):
            raise TypeError(f"a rule must return a Signature, not {signature!r}")
        for type in (*(signature.operands or ()), *(signature.results or ())):
            if not isinstance(type, Type | None):
                raise TypeError(f"a Signature holds types, not {type!r}")
        return signature


def _require_count(noun: str, expected: Sequence[Type | None] | None, count: int) -> None:
    if expected is not None and len(expected) != count:
        types = f" ({quoted(expected)})" if expected and all(expected) else ""
        raise Mismatch(f"expected {len(expected)} {noun}{'s' * (len(expected) != 1)}{types}, but found {count}")


def _compare(op: Op, noun: str, parts: list[Part], expected: Sequence[Type | None] | None) -> Problems:
    found = [(part.name, value) for part in parts for value in op.values(part.name)]
    for position, ((name, value), type) in enumerate(zip(found, expected or ())):
        with suppress(Undecided):
            if type is not None and value.type != type:
                yield op.error(f"{noun} #{position} ('{name}') must be '{type}', but got '{value.type}'", value)


def _fill(op: OpParser, parts: list[Part], counts: list[int], expected: Sequence[Type | None] | None) -> None:
    """Where the groups cannot be told apart, the types stay unknown."""
    if expected is None or sum(counts) != len(expected):
        return
    types = iter(expected)
    for part, count in zip(parts, counts):
        group = [next(types) or UNKNOWN for _ in range(count)]
        op.group_types.setdefault(part.name, group)
