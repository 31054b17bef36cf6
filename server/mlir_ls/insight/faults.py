"""What is certainly amiss with one node: an access outside its memref, a divisor of zero, code that never runs."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ..ir.affine import AffineExpr, AffineStructure, Binary, Constant
from ..ir.attributes import ArrayAttr
from ..ir.base import joined
from ..ir.types import DYNAMIC, MemRefType, VectorType
from ..syntax.problems import Code
from ..syntax.shapes import AliasShape, OpShape, Shape
from ..syntax.tree import Node, OpNode
from .applications import ACCESSES, LOOPS, Application, applications
from .intervals import INDICES, Interval
from .nest import Computed, Nest, Point, Unknown
from .questions import escape, never_runs
from .scope import Scope, Scopes


class Fault(NamedTuple):
    code: Code
    message: str


def may_have_faults(shape: Shape) -> bool:
    return bool(isinstance(shape, OpShape) and applications(shape)) or any(_spelt_zero_divisors(shape))


def find_faults(node: Node, scopes: Scopes) -> tuple[list[Fault], tuple[Node, ...]]:
    """Its faults, and the other nodes that decide them."""
    faults = list(_spelt_zero_divisors(node.shape))
    if not isinstance(node, OpNode) or not (found := applications(node.shape)):
        return faults, ()
    scope = scopes.at(node)
    faults += [fault for each in found if each.structure.symbols for fault in _given_zero_divisors(node, each, scope)]
    if node.shape.name in ACCESSES:
        faults += _escapes(node, found[0], scope)
    inner = [scopes.inside(body) for body in node.bodies]
    for number, body in enumerate(inner):
        # Only the outermost of what never runs is worth a hint.
        if never_runs(body.nest) and not never_runs(scope.nest):
            branch = f"the {'else' if number else 'then'} branch is never taken"
            message = "this loop never runs" if node.shape.name in LOOPS else branch
            faults.append(Fault(Code.NEVER_RUNS, message))
    return list(dict.fromkeys(faults)), sum((body.reads for body in inner), scope.reads)


def _spelt_zero_divisors(shape: Shape) -> Iterator[Fault]:
    """That of an alias is reported where the alias is defined."""
    values: Iterable[object] = ()
    if isinstance(shape, OpShape | AliasShape):
        values = shape.attributes.values() if isinstance(shape, OpShape) else [shape.value]
    for structure in _structures(values):
        for division in _divisions(structure):
            if division.right is Constant(0) and structure not in _structures(shape.aliases.values()):
                yield Fault(Code.DIVISION_BY_ZERO, f"the divisor of '{division.operator}' is zero")


def _given_zero_divisors(op: OpNode, application: Application, scope: Scope) -> Iterator[Fault]:
    divisions = [each for each in _divisions(application.structure) if not isinstance(each.right, Constant)]
    inputs = scope.inputs(op, application) if divisions else ([], [])
    for division in divisions:
        if division.right.substitute(*inputs) is Constant(0):
            divisor = application.spelt(division.right, op)
            yield Fault(Code.DIVISION_BY_ZERO, f"the divisor of '{division.operator}' is zero: {divisor} = 0")


def _structures(values: Iterable[object]) -> Iterator[AffineStructure]:
    for value in values:
        if isinstance(value, AffineStructure):
            yield value
        elif isinstance(value, ArrayAttr):
            yield from _structures(value.elements)


def _divisions(structure: AffineStructure) -> list[Binary]:
    return [division for expression in structure.expressions for division in expression.divisions()]


def _escapes(op: OpNode, application: Application, scope: Scope) -> Iterator[Fault]:
    shape, is_store = op.shape, op.shape.name.endswith("store")
    memref = shape.operands[is_store].type
    element = shape.operands[0].type if is_store else next(iter(shape.result_types), None)
    indices = scope.results(op, application)
    if not isinstance(memref, MemRefType) or memref.rank != len(indices):
        return
    # A vector lies along the last dimensions.
    lanes = element.shape if "vector" in shape.name and isinstance(element, VectorType) else ()
    widths = ((1,) * memref.rank + lanes)[len(lanes) :]
    for dimension, (index, size, width) in enumerate(zip(indices, memref.shape, widths)):
        point = escape(scope.nest, index, Interval(0, math.inf if size == DYNAMIC else size - width))
        if point is None or not all(map(INDICES.holds, (*point, start := index.evaluate(point)))):
            continue
        message = f"index {start if start < 0 else max(start, size)} is {_beyond(size)}"
        message += _witness(scope.nest, index, point)
        details = [f"dimension {dimension}"] * (memref.rank > 1)
        details += [f"the vector covers {start}..{start + width - 1}"] * (width > 1)
        yield Fault(Code.OUT_OF_BOUNDS, f"{message} ({'; '.join(details)})" if details else message)


def _beyond(size: int) -> str:
    return "negative" if size == DYNAMIC else f"outside 0..{size - 1}" if size else "outside an empty dimension"


def _witness(nest: Nest, index: AffineExpr, point: Point) -> str:
    inputs = [(nest.variables[position], point[position]) for position in sorted(nest.inputs_of([index]))]
    values = [f"{each.name} = {value}" for each, value in inputs if not isinstance(each, Computed) and each.name]
    unknowns = [each.name for each, _ in inputs if isinstance(each, Unknown) and each.name]
    if not values:
        return ""
    return f" when {joined(values)}" + f", and no other {joined(unknowns)} avoids that" * bool(unknowns)
