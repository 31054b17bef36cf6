"""Whether two accesses touch one element, and how many iterations apart."""

from __future__ import annotations

from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from ...ir.affine import AffineExpr, Dim
from ...ir.types import BaseMemRefType, FloatType, IndexType, IntegerType, VectorType
from ...sema import Node, OpNode, RegionNode
from ..affine import exact
from ..affine.intervals import Interval
from ..affine.nest import Computed, Condition, Counter, Nest, Unknown, Variable
from .buffers import Origin, Value, is_inside, origin_of, surely_follows, value_of
from .touches import Touch

_MOST_OPS = 500
_PLAIN_TYPES = (IntegerType, FloatType, IndexType, VectorType)
_carried = lru_cache(maxsize=1024)(exact.carried)


class Dependence(NamedTuple):
    source: Touch
    target: Touch
    """The later one."""
    distance: tuple[Interval, ...]
    """For each counter around both, how much greater it is at the target."""
    obstacle: Node | None
    """What keeps it from being certain."""

    @property
    def kind(self) -> str:
        return " after ".join("write" if each.is_write else "read" for each in (self.target, self.source))


class Pair:
    """Two accesses as one nest, which has the iterations on which they meet.

    All that is outside the region is the same for both. Raises `Undecided` where the work runs out.
    """

    def __init__(self, source: Touch, target: Touch, region: RegionNode, is_one_run: bool = False) -> None:
        """With `is_one_run`, so is what the region itself defines, and only the loops within it count."""
        self.source, self.target = source, target
        self._is_one_run = is_one_run
        self.obstacle: Node | None = None
        self.buffer: object = None
        """That in which their indices are compared."""
        self._region = region
        self._variables: list[Variable] = []
        self._conditions: list[Condition] = []
        self._shared: dict[object, AffineExpr] = {}
        self._doubts: dict[int, Node] = {}
        first, second = self._take(source), self._take(target)
        common = [
            (first[one], second[other])
            for (loop, one), (same, other) in zip(source.scope.loops, target.scope.loops)
            if loop is same and self._varies(loop.bodies[0].entry)
        ]
        self.counters = common
        """Those in the region that are around both, as each of the two has them."""
        self.indices = self._meet(first, second)
        self.nest = Nest(tuple(self._variables), tuple(dict.fromkeys(self._conditions)))
        counters = [Dim(n) for n, each in enumerate(self._variables) if isinstance(each, Counter)]
        tested = [each for condition in self._conditions for each, _ in condition.constraints]
        doubts = (self._doubts.get(position) for position in sorted(self.nest.inputs_of(counters + tested)))
        self.obstacle = self.obstacle or next(filter(None, doubts), None)

    def dependences(self) -> list[Dependence | None]:
        """For each of the counters, that which its loop carries; and last, that within one iteration."""
        levels = _carried(self.nest, tuple(later - earlier for earlier, later in self.counters))
        found = [None if each is None else Dependence(self.source, self.target, each, self.obstacle) for each in levels]
        return found if self.source.op.precedes(self.target.op) else [*found[:-1], None]

    def _take(self, touch: Touch) -> list[AffineExpr]:
        """Gives what each variable of its own nest has become."""
        scope, terms = touch.scope, list[AffineExpr]()
        unknowns, loops = scope.unknowns, {position: loop for loop, position in scope.loops}

        def renamed(expressions: tuple[AffineExpr, ...]) -> tuple[AffineExpr, ...]:
            return tuple(each.substitute(terms) for each in expressions)

        for position, variable in enumerate(scope.nest.variables):
            key: object = None
            if isinstance(variable, Computed):
                key = variable = variable._replace(among=renamed(variable.among))
            elif isinstance(variable, Counter):
                variable = variable._replace(lower=renamed(variable.lower), upper=renamed(variable.upper))
                is_outer = position in loops and not self._varies(loops[position].bodies[0].entry)
                key = (loops[position], variable.name) if is_outer else None
            elif position in unknowns and not self._varies(unknowns[position][0]):
                key = unknowns[position]
            else:
                self._doubts[len(self._variables)] = _op_of(unknowns[position][0]) if position in unknowns else touch.op
            terms.append(self._term(variable, key))
        for constraints, holds in scope.nest.conditions:
            self._conditions.append(Condition(tuple((each.substitute(terms), eq) for each, eq in constraints), holds))
        guards = (each for each in scope.guards if self._varies(each.bodies[0].entry))
        self.obstacle = self.obstacle or next(guards, None) or (None if touch.is_exact else touch.op)
        return terms

    def _varies(self, node: Node) -> bool:
        return is_inside(node, self._region) and not (self._is_one_run and node.block.region is self._region)

    def _term(self, variable: Variable, key: object) -> AffineExpr:
        if isinstance(variable, Computed) and len(variable.among) == 1:
            return variable.among[0]
        if key is None or key not in self._shared:
            self._variables.append(variable._replace(is_varying=False) if isinstance(variable, Unknown) else variable)
            self._shared[key] = Dim(len(self._variables) - 1)
        return self._shared[key]

    def _meet(self, first: list[AffineExpr], second: list[AffineExpr]) -> list[AffineExpr]:
        """Gives the indices of both, if they can be compared."""
        source, target = self.source, self.target
        same = (key for key in source.indices if key in target.indices)
        buffer = next((key for key in same if not (isinstance(key, Value) and self._varies(key.definer))), None)
        if buffer is None or len(source.indices[buffer]) != len(target.indices[buffer]):
            self.obstacle = _confusing(source, target)
            return []
        self.buffer = buffer
        ours = [each.substitute(first) for each in source.indices[buffer]]
        theirs = [each.substitute(second) for each in target.indices[buffer]]
        if ours:
            self._conditions.append(Condition(tuple((one - other, True) for one, other in zip(ours, theirs)), True))
        return ours + theirs


def may_overlap(first: Touch, second: Touch) -> bool:
    one, other = first.origin, second.origin
    if one.key == other.key:
        return True
    if "unknown" not in (one.kind, other.kind) or _is_newer(one, other) or _is_newer(other, one):
        return False
    unknown, known = (one, other) if one.kind == "unknown" else (other, one)
    return known.kind != "outside" or _may_come_from(unknown, known, set())


def _may_come_from(unknown: Origin, source: Origin, seen: set[Node]) -> bool:
    """An op can give back only a buffer that it takes, or that its regions name or make."""
    definer = unknown.value.definer
    maker = _op_of(definer)
    nodes = [*islice(maker.walk(), _MOST_OPS)]
    is_branch_argument = maker is not definer and definer is not definer.block.region.first_block
    if is_branch_argument or len(nodes) == _MOST_OPS or source.value.definer in nodes:
        return True
    seen.add(maker)
    for op in (each for each in nodes if isinstance(each, OpNode)):
        for use in (each for each in op.template.operands if not isinstance(each.type, _PLAIN_TYPES)):
            origin = origin_of(value) if (value := value_of(op, use)) else None
            if origin is None or origin.key == source.key or not isinstance(use.type, BaseMemRefType):
                return True
            if (
                origin.kind == "unknown"
                and _op_of(origin.value.definer) not in seen
                and _may_come_from(origin, source, seen)
            ):
                return True
    return False


def _is_newer(fresh: Origin, other: Origin) -> bool:
    """What was there before an allocation is no part of it."""
    old, allocation = other.value.definer, fresh.value.definer
    is_own_block = old is allocation.block or (
        old is old.block.region.entry and is_inside(allocation, old.block.region)
    )
    return fresh.kind == "fresh" and (is_own_block or surely_follows(allocation, old))


def _confusing(source: Touch, target: Touch) -> Node:
    """The op that makes a buffer whose elements we cannot match with the other's."""
    for touch in sorted((source, target), key=lambda each: each.origin.kind != "unknown"):
        if touch.origin.kind == "unknown":
            return _op_of(touch.origin.value.definer)
        last = next(reversed(touch.indices), None)
        if touch.origin.key not in touch.indices:
            return _op_of(last.definer) if isinstance(last, Value) else touch.op
    return _op_of(source.origin.value.definer)


def _op_of(node: Node) -> Node:
    return node if isinstance(node, OpNode) else node.block.region.owner
