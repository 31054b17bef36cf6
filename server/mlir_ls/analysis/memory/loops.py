"""What one loop carries from iteration to iteration, and how much memory it touches."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from itertools import combinations, islice, product
from typing import NamedTuple

from ...ir.affine import AffineExpr, Constant, Dim, combine
from ...ir.base import Undecided, expect
from ...sema import OpNode, Use
from ..affine import exact
from ..affine.applications import is_loop
from ..affine.nest import Computed, Condition, Counter, Nest
from ..affine.questions import Extent, extent
from ..affine.scope import Scopes
from .buffers import Origin, effects_of, is_inside, value_of
from .dependences import Dependence, Pair, may_overlap
from .touches import Touch, touches_of

_MOST_OPS = 2000
_MOST_PAIRS = 300


class Carried(NamedTuple):
    """A value that each iteration hands to the next."""

    name: str
    combiner: OpNode | None
    """For a reduction."""


class Loop:
    """Its properties raise `Undecided` where the work runs out."""

    def __init__(self, op: OpNode, scopes: Scopes) -> None:
        self.op = op
        self.body = op.bodies[0]
        self._scopes = scopes
        self.scope = scopes.inside(self.body)
        self._positions = [position for loop, position in self.scope.loops if loop is op]
        self.counters = [expect(self.scope.nest.variables[position], Counter) for position in self._positions]
        """None at all if a step is unknown."""

    @cached_property
    def ops(self) -> list[OpNode]:
        found = [node for node in islice(self.body.walk(), _MOST_OPS + 1) if isinstance(node, OpNode)]
        if len(found) > _MOST_OPS:
            raise Undecided
        return found

    @cached_property
    def trips(self) -> list[Extent | None]:
        """For each counter. None if the loop is never reached."""
        variables = self.scope.nest.variables[: self._positions[0]] if self.counters else ()
        outside, found = self.scope.nest._replace(variables=variables), []
        for counter in self.counters:
            spans = (Computed("", "max", counter.lower), Computed("", "min", counter.upper))
            steps = combine("ceildiv", Dim(len(variables) + 1) - Dim(len(variables)), Constant(counter.step))
            nest = outside._replace(variables=(*variables, *spans, Computed("", "max", (steps, Constant(0)))))
            found.append(extent(nest, Dim(len(variables) + 2)))
        return found

    @property
    def runs_once_at_most(self) -> bool:
        return bool(self.trips) and all(each is None or each.interval.high <= 1 for each in self.trips)

    @cached_property
    def obstacle(self) -> OpNode | None:
        """The first op whose effects are unknown."""
        return next((op for op in self.ops if effects_of(op) is None and not _only_hands_on(op)), None)

    @cached_property
    def touches(self) -> list[Touch]:
        """Not those of what each iteration allocates for itself."""
        found = (each for op in self.ops for each in touches_of(op, self._scopes))
        return [
            each
            for each in found
            if not (each.origin.kind == "fresh" and is_inside(each.origin.value.definer, self.body))
        ]

    @cached_property
    def pairs(self) -> list[Pair]:
        """Those that may meet, one of them writing."""
        candidates = (each for each in product(self.touches, repeat=2) if each[0].is_write or each[1].is_write)
        found = [*islice((each for each in candidates if may_overlap(*each)), _MOST_PAIRS + 1)]
        if len(found) > _MOST_PAIRS:
            raise Undecided
        return [Pair(source, target, self.body) for source, target in found]

    @cached_property
    def dependences(self) -> list[Dependence]:
        """Those that it carries, the certain ones first."""
        if not self.counters:
            raise Undecided
        doubtful = (pair for pair in self.pairs if not _keeps_to_its_iteration(pair, len(self.counters)))
        found = [each for pair in doubtful for each in pair.dependences()[: len(self.counters)] if each]
        return sorted(found, key=lambda each: (each.obstacle is not None, each.kind != "read after write"))

    @cached_property
    def carried(self) -> list[Carried]:
        """Not a value that is never used, nor one that stays the same."""
        first = self.body.first_block
        if first is None or not first.last or not self.counters or not first.last.template.is_terminator:
            return []
        names, yielded = first.names[not first.is_entry :][len(self.counters) :], first.last.template.operands
        used = {name for op in self.ops for name in op.names}
        changing = [
            (name, use) for name, use in zip(names, yielded) if name in used and first.last.names[use.slot] != name
        ]
        return [Carried(name, self._combiner(name, first.last, use)) for name, use in changing]

    def _combiner(self, name: str, end: OpNode, yielded: Use) -> OpNode | None:
        """The one op that takes the value and gives the next, perhaps in an inner loop."""
        users, made = self._users(name), value_of(end, yielded)
        if len(users) != 1 or made is None or made.definer is not users[0]:
            return None
        if len(self._users(made.name, made.number)) != 1:
            return None
        if is_loop(users[0]) and users[0].bodies:
            inner = Loop(users[0], self._scopes).carried
            return inner[0].combiner if len(inner) == len(users[0].template.result_types) == 1 else None
        return users[0] if users[0].template.has_trait("IsCommutative") else None

    def _users(self, name: str, number: int = 0) -> list[OpNode]:
        return [
            op for op in self.ops for use in op.template.operands if (op.names[use.slot], use.number) == (name, number)
        ]

    def reduction_in_memory(self, dependence: Dependence) -> OpNode | None:
        """The op that combines an element with something else, if it is only loaded for that and stored back."""
        same = [each for each in self.touches if may_overlap(each, dependence.source)]
        if [each.is_write for each in same] != [False, True] or same[0].op.block is not same[1].op.block:
            return None
        load, store = same
        users = self._users(load.op.names[0]) if load.op.template.defines else []
        users = [each for each in users if each.block is load.op.block]
        stored = value_of(store.op, store.op.template.operands[0])
        if not _is_same_element(load, store) or len(users) != 1 or stored is None or stored.definer is not users[0]:
            return None
        return users[0] if users[0].template.has_trait("IsCommutative") and len(self._users(stored.name)) == 1 else None

    @cached_property
    def band(self) -> list[Loop]:
        """It, and each loop that is all the work of the one around it."""
        ops = [op for op in self.body.items if isinstance(op, OpNode) and (op.bodies or effects_of(op) != [])]
        inner = Loop(ops[0], self._scopes) if len(ops) == 1 and is_loop(ops[0]) and ops[0].bodies else None
        return [self, *(inner.band if inner and inner.counters else ())]

    def against_reordering(self) -> Dependence | None:
        """One that runs backwards in a loop of the band, so that they may not be interchanged or tiled."""
        depth = sum(len(each.counters) for each in self.band)
        if self.obstacle or any(each.carried for each in self.band):
            raise Undecided
        pairs = (pair for pair in self.pairs if not _keeps_to_its_iteration(pair, depth))
        found = [each for pair in pairs for each in pair.dependences()[:depth] if each]
        backwards = [each for each in found if any(low < 0 for low, _ in each.distance[:depth])]
        if backwards and all(each.obstacle for each in backwards):
            raise Undecided
        return next((each for each in backwards if not each.obstacle), None)

    def footprints(self) -> Iterator[tuple[Touch, int]]:
        """For each buffer where it is known, how many elements the loop touches when it first runs."""
        by_buffer: dict[object, list[Touch]] = {}
        for touch in self.touches if not self.obstacle and self.counters else ():
            by_buffer.setdefault(touch.origin.key, []).append(touch)
        for key, touches in by_buffer.items():
            with suppress(Undecided):
                yield touches[0], exact.count([self._first_run(each, key) for each in touches])

    def _first_run(self, touch: Touch, key: object) -> tuple[Nest, tuple[AffineExpr, ...]]:
        nest, indices = touch.scope.nest, expect(touch.indices.get(key), tuple)
        is_guarded = len(touch.scope.guards) > len(self.scope.guards)
        if is_guarded or not touch.is_exact or any(nest.unknowns_behind(each) for each in (*indices, Constant(0))):
            raise Undecided
        outer = self.scope.nest._replace(variables=nest.variables[: self._positions[0]])
        first = next(outer.corners(0), None)
        pins = [
            (Dim(n) - value, True)
            for n, value in enumerate(expect(first, tuple))
            if isinstance(outer.variables[n], Counter)
        ]
        return nest._replace(conditions=(*nest.conditions, *[Condition(tuple(pins), True)] * bool(pins))), indices

    @property
    def taken_apart(self) -> list[Origin]:
        """The buffers that may come from anywhere, and are taken not to overlap."""
        found: dict[object, Origin] = {}
        origins = {
            (each.origin.key, each.is_write): each.origin for each in self.touches if each.origin.kind != "fresh"
        }
        for ((_, writes), one), ((_, also), other) in combinations(origins.items(), 2):
            if (writes or also) and one.key != other.key and "outside" in (one.kind, other.kind):
                found |= {one.key: one, other.key: other}
        return [*found.values()]


def _is_same_element(first: Touch, second: Touch) -> bool:
    return first.scope.nest == second.scope.nest and first.indices == second.indices


def _only_hands_on(op: OpNode) -> bool:
    return bool(op.template.is_terminator) and not op.bodies


def _keeps_to_its_iteration(pair: Pair, depth: int) -> bool:
    """The commonest case needs no solver: each counter is by itself one of the indices of both."""
    half = len(pair.indices) // 2
    indices = {*zip(pair.indices[:half], pair.indices[half:])}
    return indices.issuperset(pair.counters[:depth])
