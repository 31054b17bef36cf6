"""Two iterations of a parallel loop that certainly meet."""

from __future__ import annotations

from contextlib import suppress

from ...base.diagnostics import Code
from ...ir.affine import AffineExpr, Constant, Dim
from ...ir.base import Undecided, joined
from ...sema import Node, OpNode, OpTemplate, Template
from ...sema.interfaces import IS_CONCURRENT
from ...sema.views import view
from ..affine import exact
from ..affine.intervals import EVERYTHING
from ..affine.nest import Condition, Counter, Nest, Point, Unknown
from ..affine.scope import Scopes
from ..finding import Finding
from .buffers import Value
from .dependences import Pair
from .loops import Loop


class Races:
    def __init__(self, scopes: Scopes) -> None:
        self._scopes = scopes

    def concerns(self, template: Template) -> bool:
        return isinstance(template, OpTemplate) and bool(template.bodies and IS_CONCURRENT.of(template.definition))

    def examine(self, node: Node) -> tuple[list[Finding], tuple[object, ...]]:
        assert isinstance(node, OpNode)
        loop, found = Loop(node, self._scopes), list[Finding]()
        reads: list[object] = [loop.body, *loop.scope.reads]
        with suppress(Undecided):
            reads += [each for op in loop.ops for each in (op, *op.bodies)]
            reads += [each for touch in loop.touches for each in (*touch.scope.reads, touch.origin.value.definer)]
            is_concurrent = (method := IS_CONCURRENT.of(node.template.definition)) and method(view(node))
            # An op whose effects are unknown may be a lock.
            certain = (
                [each for each in loop.dependences if not each.obstacle] if is_concurrent and not loop.obstacle else []
            )
            for dependence in certain:
                if race := _race(Pair(dependence.source, dependence.target, loop.body), len(loop.counters)):
                    found = [race]
                    break
        return found, tuple(dict.fromkeys(reads))


def _race(pair: Pair, depth: int) -> Finding | None:
    nest = _whatever_is_unknown(pair)
    for level in range(depth) if nest else ():
        distances = [later - earlier for earlier, later in pair.counters[: level + 1]]
        apart = Condition((*((each, True) for each in distances[:-1]), (distances[-1] - 1, False)), True)
        if (
            nest
            and (point := exact.some_pass(nest._replace(conditions=(*nest.conditions, apart)), Constant(0), EVERYTHING))
            is not None
        ):
            return _finding(pair, depth, point)
    return None


def _whatever_is_unknown(pair: Pair) -> Nest | None:
    """An unknown may only end a loop. The race must then come in that loop's first two iterations."""
    nest = pair.nest
    early: list[tuple[AffineExpr, bool]] = []

    def is_open(expressions: tuple[AffineExpr, ...]) -> bool:
        """Whether an unknown decides one of them, other than through a counter."""
        used = (nest.variables[part.position] for each in expressions for part in each.walk() if isinstance(part, Dim))
        return any(
            isinstance(each, Unknown) or (not isinstance(each, Counter) and is_open(each.among)) for each in used
        )

    if is_open(tuple(each for condition in nest.conditions for each, _ in condition.constraints)):
        return None
    for position, variable in enumerate(nest.variables):
        if isinstance(variable, Counter) and is_open(variable.lower):
            return None
        if isinstance(variable, Counter) and is_open(variable.upper):
            early.append((variable.lower[0] + variable.step - Dim(position), False))
    return nest._replace(conditions=(*nest.conditions, *[Condition(tuple(early), True)] * bool(early)))


def _finding(pair: Pair, depth: int, point: Point) -> Finding:
    def iteration(side: int) -> str:
        counters = [each[side] for each in pair.counters[:depth]]
        names = [pair.nest.variables[each.position].name for each in counters if isinstance(each, Dim)]
        values = [each.evaluate(point) for each in counters]
        return f"{names[0]} = {values[0]}" if depth == 1 else f"({joined(names)}) = ({joined(values)})"

    source, target = pair.source, pair.target
    verbs = ["writes" if each.is_write else "reads" for each in (source, target)]
    buffer = pair.buffer if isinstance(pair.buffer, Value) else f"@{pair.buffer}"
    element = f"{buffer}[{joined(each.evaluate(point) for each in pair.indices[: len(pair.indices) // 2])}]"
    message = f"race: the iteration {iteration(0)} {verbs[0]} {element}, which {iteration(1)} {verbs[1]}"
    notes = dict.fromkeys([(source.op, f"this {verbs[0]} it"), (target.op, f"this {verbs[1]} it")])
    return Finding(Code.RACE, message + " too" * (verbs[0] == verbs[1]), notes=tuple(notes))
