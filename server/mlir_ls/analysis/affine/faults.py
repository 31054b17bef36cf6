"""What is certainly amiss with one node: an access outside its memref, a divisor of zero, code that never runs."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from ...base.diagnostics import Code
from ...ir.affine import AffineExpr, AffineStructure, Binary, Constant
from ...ir.attributes import ArrayAttr
from ...ir.base import expect, joined
from ...ir.types import DYNAMIC, RankedType
from ...sema import AliasTemplate, Node, OpNode, OpTemplate, Template
from ..finding import Finding
from .applications import Application, applications, is_access, is_loop
from .intervals import INDICES, Interval
from .nest import Computed, Nest, Point, Unknown
from .parts import Span, has_offsets, parts_of
from .questions import escape, never_runs
from .scope import Scope, Scopes


class _Suspect(NamedTuple):
    """What the template of a node says by itself."""

    faults: tuple[Finding, ...]
    divisions: list[tuple[Application, Binary]]
    """Those whose divisors are given as operands."""
    is_access: bool
    has_conditional_bodies: bool


class IndexFaults:
    def __init__(self, scopes: Scopes) -> None:
        self._scopes = scopes
        self._suspect = cache(_suspect)
        self._escapes = cache(_escapes)

    def concerns(self, template: Template) -> bool:
        return self._suspect(template) is not None

    def examine(self, node: Node) -> tuple[list[Finding], tuple[object, ...]]:
        suspect = expect(self._suspect(node.template), _Suspect)
        faults = list(suspect.faults)
        if not isinstance(node, OpNode):
            return faults, ()
        scope = self._scopes.at(node)
        if suspect.divisions:
            faults += _given_zero_divisors(node, suspect.divisions, scope)
        for part in parts_of(node, scope) if suspect.is_access else ():
            type = node.template.operands[part.access.operand].type
            if part.offsets is not None and isinstance(type, RankedType) and not part.access.may_overhang:
                spans = tuple(part.spans(scope.nest))
                faults += self._escapes(type.shape, scope.nest, spans, is_access(node.template))
        reads = scope.reads
        for number, body in enumerate(node.bodies if suspect.has_conditional_bodies else ()):
            inner = self._scopes.inside(body)
            reads += inner.reads
            # Only the outermost of what never runs is worth a hint.
            if never_runs(inner.nest) and not never_runs(scope.nest):
                branch = f"the {'else' if number else 'then'} branch is never taken"
                faults.append(Finding(Code.NEVER_RUNS, "this loop never runs" if is_loop(node) else branch))
        return faults and list(dict.fromkeys(faults)), reads


def _suspect(template: Template) -> _Suspect | None:
    """None if no node of this template can have a fault."""
    faults = _spelt_zero_divisors(template)
    if not isinstance(template, OpTemplate):
        return _Suspect(faults, [], False, False) if faults else None
    found = applications(template)
    divisions = [
        (each, division)
        for each in found
        if each.structure.symbols
        for division in _divisions(each.structure)
        if not isinstance(division.right, Constant)
    ]
    suspect = _Suspect(faults, divisions, has_offsets(template), bool(found and template.bodies))
    return suspect if any(suspect) else None


def _spelt_zero_divisors(template: Template) -> tuple[Finding, ...]:
    """That of an alias is reported where the alias is defined."""
    if not isinstance(template, OpTemplate | AliasTemplate):
        return ()
    values, aliased = (
        template.attributes.values() if isinstance(template, OpTemplate) else [template.value],
        template.aliases.values(),
    )
    zeros = [
        (structure, division.operator)
        for structure in _structures(values, excluded=aliased)
        for division in _divisions(structure)
        if division.right is Constant(0)
    ]
    if not zeros:
        return ()
    reported = set(_structures(aliased))
    operators = dict.fromkeys(operator for structure, operator in zeros if structure not in reported)
    return tuple(Finding(Code.DIVISION_BY_ZERO, f"the divisor of '{operator}' is zero") for operator in operators)


def _given_zero_divisors(op: OpNode, divisions: list[tuple[Application, Binary]], scope: Scope) -> Iterator[Finding]:
    for application, group in groupby(divisions, key=itemgetter(0)):
        inputs = scope.inputs(op, application)
        for _, division in group:
            if division.right.substitute(*inputs) is Constant(0):
                divisor = application.spelt(division.right, op)
                yield Finding(Code.DIVISION_BY_ZERO, f"the divisor of '{division.operator}' is zero: {divisor} = 0")


def _structures(values: Iterable[object], excluded: Iterable[object] = ()) -> Iterator[AffineStructure]:
    """Each array is entered once, since aliases can double one at each step."""
    pending, seen = list(values)[::-1], set(map(id, excluded))
    while pending:
        if id(value := pending.pop()) not in seen:
            seen.add(id(value))
            if isinstance(value, AffineStructure):
                yield value
            elif isinstance(value, ArrayAttr):
                pending += reversed(value.elements)


def _divisions(structure: AffineStructure) -> list[Binary]:
    return [division for expression in structure.expressions for division in expression.divisions()]


def _escapes(shape: tuple[int, ...], nest: Nest, spans: tuple[Span, ...], is_vector: bool) -> list[Finding]:
    faults = []
    for dimension, ((first, last), size) in enumerate(zip(spans, shape) if len(spans) == len(shape) else ()):
        allowed = Interval(0, math.inf if size == DYNAMIC else size - 1)
        width = last - first if last else None
        # Where the width is known, no value of an unknown has to fit both ends at once.
        ends = (
            [(first, Interval(0, allowed.high - width.value))]
            if isinstance(width, Constant) and width.value >= 0
            else [(first, allowed), (last, allowed)] * bool(last)
        )
        point = next(
            (found for index, within in ends if index and (found := escape(nest, index, within)) is not None), None
        )
        if point is None or not last or not all(map(INDICES.holds, (*point, start := first.evaluate(point)))):
            continue
        end = last.evaluate(point)
        outside = start if not allowed.holds(start) else size if is_vector else end
        message = f"index {outside} is {_beyond(size)}{_witness(nest, [first, last], point)}"
        details = [f"dimension {dimension}"] * (len(shape) > 1)
        details += [f"the {'vector' if is_vector else 'slice'} covers {start}..{end}"] * (start != end)
        faults.append(Finding(Code.OUT_OF_BOUNDS, f"{message} ({'; '.join(details)})" if details else message))
    return faults


def _beyond(size: int) -> str:
    return "negative" if size == DYNAMIC else f"outside 0..{size - 1}" if size else "outside an empty dimension"


def _witness(nest: Nest, indices: list[AffineExpr], point: Point) -> str:
    inputs = [(nest.variables[position], point[position]) for position in sorted(nest.inputs_of(indices))]
    values = [f"{each.name} = {value}" for each, value in inputs if not isinstance(each, Computed) and each.name]
    unknowns = [each.name for each, _ in inputs if isinstance(each, Unknown) and each.name]
    if not values:
        return ""
    return f" when {joined(values)}" + f", and no other {joined(unknowns)} avoids that" * bool(unknowns)
