"""Reads the loops, conditions and chains of definitions around an op into a nest."""

from __future__ import annotations

from functools import lru_cache
from typing import Literal

from ...ir.affine import AffineExpr, AffineMap, AffineStructure, Constant, Dim, IntegerSet, combine
from ...ir.base import Undecided, expect
from ...ir.types import DYNAMIC, INDEX, RankedType
from ...sema import BlockNode, Node, OpNode, RegionNode, Use, resolve
from ...sema.entities import value_name
from ...sema.interfaces import EXTREME, FOLD, LOOP_BOUNDS, LOOP_STEPS, Index
from ...sema.views import view as view_of
from ..constants import constant_of, operator_of
from .applications import Application, applications, is_loop
from .intervals import INDICES, bounds, box_of
from .nest import Computed, Condition, Counter, Nest, Unknown, Variable

_MOST_DEFINITIONS = 100
"""A value that is further up the chains than this is unknown."""
ValueKey = tuple[Node, str, int]
_HEAVIEST_INDEX = 200
_AFFINE_OPERATORS = {"div": "floordiv", "rem": "mod"} | {
    each: each for each in ("+", "-", "*", "floordiv", "ceildiv", "min", "max", "cast")
}
_OUTSIDE = Nest()
_dim = lru_cache(maxsize=256)(Dim)


class Scope:
    """A nest, and what the values named so far are in it. Naming another may add variables."""

    def __init__(self) -> None:
        self.nest = _OUTSIDE
        self.reads: tuple[Node, ...] = ()
        """It holds until one of these is removed, or one of the names that it uses gets another definition."""
        self.guards: tuple[OpNode, ...] = ()
        """The ops around it that we cannot read, any of which may skip it."""
        self.loops: tuple[tuple[OpNode, int], ...] = ()
        """For each counter, its op and its position in the nest."""
        self._values: dict[ValueKey, AffineExpr] = {}
        self._followed = 0
        self._loop_depth: int | None = None
        """The depth of the outermost loop's body."""

    def fork(self) -> Scope:
        other = Scope()
        other.nest, other.reads, other._values = self.nest, self.reads, self._values.copy()
        other._followed, other._loop_depth = self._followed, self._loop_depth
        other.guards, other.loops = self.guards, self.loops
        return other

    @property
    def unknowns(self) -> dict[int, ValueKey]:
        """The values that the nest's unknowns stand for, by position."""
        named = ((each.position, key) for key, each in reversed(self._values.items()) if isinstance(each, Dim))
        return {position: key for position, key in named if isinstance(self.nest.variables[position], Unknown)}

    def inside(self, body: RegionNode) -> Scope:
        """The scope at the start of a region whose op is in this one."""
        op, first = body.owner, body.first_block
        is_function = body.form.is_isolated and op.template.definition and not op.template.is_tolerant
        scope = Scope() if is_function else self.fork()
        scope.reads += (op, first) if first else (op,)
        try:
            if is_loop(op):
                scope._enter_loops(op, expect(first, BlockNode))
            elif any(isinstance(each.structure, IntegerSet) for each in applications(op.template)):
                scope._enter_branch(op, is_then=body is op.bodies[0])
            elif not is_function:
                raise Undecided
        except Undecided:
            scope.guard(op)
        return scope

    def guard(self, op: OpNode) -> None:
        self.guards += (op,)
        self.nest = self.nest._replace(is_guarded=True)

    def inputs(self, op: OpNode, application: Application) -> tuple[list[AffineExpr], list[AffineExpr]]:
        """Its dimensions and its symbols, in terms of the nest's variables."""
        structure, operands = application
        inputs = [self._operand(op, use) for use in operands]
        return inputs[: structure.dims], inputs[structure.dims :]

    def results(self, op: OpNode, application: Application) -> tuple[AffineExpr, ...]:
        """Its expressions in those terms, with an unknown for each that is not purely affine."""
        structure, operands = application
        found = _substituted(structure, *[self._operand(op, use) for use in operands])
        return tuple([each or self._add(Unknown("", is_varying=True)) for each in found])

    def value(self, definer: Node, name: str, number: int = 0) -> AffineExpr:
        key = definer, name, number
        if key not in self._values:
            self.reads += (definer,)
            known = self._follow(definer, name) if isinstance(definer, OpNode) else None
            is_in_loop = self._loop_depth is not None and definer.block.region.depth >= self._loop_depth
            self._values[key] = known or self._add(Unknown(value_name(definer, name, number), is_in_loop))
        return self._values[key]

    def index(self, op: OpNode, index: Index) -> AffineExpr:
        return Constant(index) if isinstance(index, int) else self._operand(op, op.template.operands[index.position])

    def lane(self, count: AffineExpr | None) -> AffineExpr:
        """A new counter from 0, which is not a loop's. With no count, it is any number from 0."""
        if count is Constant(1):
            return Constant(0)
        return self._add(Counter("", (Constant(0),), (count or Constant(2**62),), 1))

    def assume(self, expression: AffineExpr) -> None:
        """That it is not negative."""
        self.nest = self.nest._replace(conditions=(*self.nest.conditions, Condition(((expression, False),), True)))

    def _operand(self, op: OpNode, use: Use) -> AffineExpr:
        name = op.names[use.slot]
        definer, _ = resolve(op, name)
        return self.value(definer, name, use.number) if definer else self._add(Unknown(name, is_varying=True))

    def _follow(self, op: OpNode, name: str) -> AffineExpr | None:
        template = op.template
        if template.is_tolerant or not template.definition or len(template.result_types) != 1:
            return None
        if "ConstantLike" in template.definition.traits:
            return Constant(value) if isinstance(value := constant_of(op), int) else None
        if (operator := operator_of(op)) and self._followed < _MOST_DEFINITIONS:
            self._followed += 1
            return self._calculated(op, name, operator)
        extreme, fold = EXTREME.of(template.definition), FOLD.of(template.definition)
        if not (extreme or fold or template.has_trait("ShapedDimOpInterface")) or self._followed == _MOST_DEFINITIONS:
            return None
        self._followed += 1
        if extreme:
            return self._computed(op, name, extreme(view_of(op)))
        known = fold(view_of(op), [self._constant(op, use) for use in template.operands]) if fold else self._extent(op)
        return Constant(known) if known is not None and INDICES.holds(known) else None

    def _calculated(self, op: OpNode, name: str, operator: str) -> AffineExpr | None:
        """A narrower integer than an index may well wrap around."""
        if op.template.result_types[0] is not INDEX or operator.removeprefix("unsigned ") not in _AFFINE_OPERATORS:
            return None
        operands = [self._operand(op, use) for use in op.template.operands]
        if operator.startswith("unsigned ") or operator in ("div", "rem"):
            box = box_of(self.nest)
            if box is None or any(bounds(each, box).low < 0 for each in operands):
                return None
        match _AFFINE_OPERATORS[operator.removeprefix("unsigned ")], operands:
            case "cast", [Constant() | Dim() as value]:
                return value
            case "min" | "max" as extreme, [_, _]:
                return self._extreme(name, "min" if extreme == "min" else "max", tuple(operands))
            case "-", [left, right]:
                found = left - right
            case symbol, [left, right]:
                found = combine(symbol, left, right)
            case _:
                return None
        if found.weight > _HEAVIEST_INDEX or not found.is_pure:
            return None
        return found if all(INDICES.holds(each.value) for each in found.walk() if isinstance(each, Constant)) else None

    def _constant(self, op: OpNode, use: Use) -> int | None:
        value = self._operand(op, use)
        return value.value if isinstance(value, Constant) else None

    def _extent(self, op: OpNode) -> int | None:
        match op.template.operands:
            case [Use(type=RankedType(shape=shape)), index]:
                dimension = self._constant(op, index)
                if dimension is not None and 0 <= dimension < len(shape) and shape[dimension] != DYNAMIC:
                    return shape[dimension]
        return None

    def _computed(self, op: OpNode, name: str, extreme: Literal["min", "max"]) -> AffineExpr | None:
        found = applications(op.template)
        if not found or not (among := self.results(op, found[0])):
            return None
        return self._extreme(name, extreme, among)

    def _extreme(self, name: str, extreme: Literal["min", "max"], among: tuple[AffineExpr, ...]) -> AffineExpr:
        constants = [each.value for each in among if isinstance(each, Constant)]
        if len(constants) == len(among):
            return Constant(max(constants) if extreme == "max" else min(constants))
        return self._add(Computed(name, extreme, among))

    def _enter_loops(self, op: OpNode, block: BlockNode) -> None:
        loops, names = self._loops_of(op), block.names[not block.is_entry :]
        counters = [Counter(name, *each) for name, each in zip(names, loops)]
        if len(names) < len(loops) or not all(each.lower and each.upper and each.step > 0 for each in counters):
            raise Undecided
        self._loop_depth = self._loop_depth or block.region.depth
        for counter in counters:
            self.loops += ((op, len(self.nest.variables)),)
            self._values[block, counter.name, 0] = self._add(counter)

    def _loops_of(self, op: OpNode) -> list[tuple[tuple[AffineExpr, ...], tuple[AffineExpr, ...], int]]:
        if steps := LOOP_STEPS.of(op.template.definition):
            ends = [[self.index(op, index) for index in each] for each in steps(view_of(op))]
            return [((lower,), (upper,), expect(step, Constant).value) for lower, upper, step in ends]
        found, groups = applications(op.template), LOOP_BOUNDS.of(op.template.definition)
        if not groups or not found or not all(isinstance(each.structure, AffineMap) for each in found):
            raise Undecided
        lowers, uppers = (self.results(op, each) for each in found)
        return [(lowers[each.lower], uppers[each.upper], each.step) for each in groups(view_of(op))]

    def _enter_branch(self, op: OpNode, is_then: bool) -> None:
        found = expect(next(iter(applications(op.template)), None), Application)
        equalities = [is_equality for _, is_equality in expect(found.structure, IntegerSet).constraints]
        condition = Condition(tuple(zip(self.results(op, found), equalities)), is_then)
        self.nest = self.nest._replace(conditions=(*self.nest.conditions, condition))

    def _add(self, variable: Variable) -> Dim:
        variables, conditions, is_guarded = self.nest
        self.nest = Nest((*variables, variable), conditions, is_guarded)
        return _dim(len(variables))


class Scopes:
    """Shares the work on the regions of a tree, until that is edited."""

    def __init__(self) -> None:
        self._inside: dict[RegionNode, Scope] = {}

    def at(self, node: Node) -> Scope:
        """A scope of the caller's own."""
        return self._of_block(node.block).fork()

    def inside(self, body: RegionNode) -> Scope:
        """A shared scope, not to be added to."""
        if body not in self._inside:
            self._inside[body] = self._of_block(body.owner.block).inside(body) if body.depth else Scope()
        return self._inside[body]

    def _of_block(self, block: BlockNode) -> Scope:
        scope = self.inside(block.region)
        if block is not block.region.first_block:
            scope = scope.fork()
            scope.guard(block.region.owner)
        return scope


@lru_cache(maxsize=4096)
def _substituted(structure: AffineStructure, *inputs: AffineExpr) -> list[AffineExpr | None]:
    """None stands for an expression that is not purely affine."""
    dims, symbols = inputs[: structure.dims], inputs[structure.dims :]
    found = (each.substitute(dims, symbols) for each in structure.expressions)
    return [each if each.is_pure else None for each in found]
