"""`affine.for`, `affine.if`, `affine.parallel`, and their terminator."""

from __future__ import annotations

from ...api import (
    I32,
    I64,
    INDEX,
    AffineExpr,
    AffineMap,
    ArrayAttr,
    Constant,
    DenseElementsAttr,
    FloatType,
    IntegerAttr,
    IntegerSet,
    IntegerType,
    Op,
    OpParser,
    Problems,
    RankedTensorType,
    StringAttr,
    Symbol,
    Type,
    Use,
    find_enum,
    invariant,
    joined,
    syntax,
)
from ..shared.control_flow import verify_edge
from ..shared.loops import parse_carried_values, parse_counters, verify_carried_values
from ..shared.parsing import nonempty_list
from .indices import parse_map_operands
from .validity import verify_map_operands

_SIDES = (("lower", "max"), ("upper", "min"))


@syntax("affine.for", usage="%i = max? lower to min? upper (step n)? (iter_args(%a = %init, …) -> types)? {body}")
def parse_for(op: OpParser) -> None:
    counter = op.argument()
    counter.type = INDEX
    op.expect("=")
    _parse_bound(op, *_SIDES[0])
    if not op.accept("to"):
        op.fail("expected 'to' between bounds")
    _parse_bound(op, *_SIDES[1])
    step = IntegerAttr(1, INDEX)
    if op.accept("step"):
        start, step = op.span, op.attribute_of(IntegerAttr, INDEX)
        if step.value < 0:
            op.fail("expected step to be representable as a positive signed integer", op.since(start))
    op.attributes["step"] = step
    carried = parse_carried_values(op, "inits", "mismatch between the number of loop-carried values and results")
    op.region([counter, *carried])
    op.optional_attributes()


def _parse_bound(op: OpParser, side: str, prefix: str) -> None:
    has_prefix, uses = op.accept(prefix), op.uses()
    if len(uses) > 1:
        op.fail("expected only one loop bound operand", op.name_span)
    start = op.span
    bound = AffineMap(0, 1, (Symbol(0),)) if uses else op.attribute(INDEX)
    if isinstance(bound, IntegerAttr):
        bound = AffineMap(0, 0, (Constant(bound.value),))
    elif not isinstance(bound, AffineMap):
        op.fail("expected valid affine map representation for loop bounds", op.name_span)
    elif not uses:
        uses = _parse_inputs(op, bound, "affine map")
        if len(bound.results) > 1 and not has_prefix:
            op.fail(f"{side} loop bound affine map with multiple results requires '{prefix}' prefix", start)
    op.attributes[f"{side}BoundMap"] = bound
    op.set_operands(f"{side}BoundOperands", uses)


def _parse_inputs(op: OpParser, structure: AffineMap | IntegerSet, noun: str) -> list[Use]:
    dims, symbols = parse_map_operands(op)
    for kind, uses, wanted in (("dim", dims, structure.dims), ("symbol", symbols, structure.symbols)):
        if len(uses) != wanted:
            op.fail(f"{kind} operand count and {noun} {kind} count must match", op.name_span)
    return dims + symbols


@invariant("affine.for", late=True)
def has_a_counter_and_carries_its_values(op: Op) -> Problems:
    if op.region().argument_types[:1] != [INDEX]:
        yield op.error("expected body to have a single index argument for the induction variable")
    terminator = op.region().terminator
    # A yield of the wrong types is reported at the yield.
    if terminator and terminator.operand_types == op.result_types:
        iterations = _trip_count(op)
        yield from verify_carried_values(op, op.types("inits"), goes_round=iterations == 2)
        if not iterations:
            yield from verify_edge(op, None, op.types("inits"), None, op.result_types)


def _trip_count(op: Op) -> int | None:
    """0, 1, or 2 for more; None unless the bounds are constants."""
    match [op.attribute(f"{side}BoundMap", AffineMap).results for side, _ in _SIDES]:
        case [[Constant(lower)], [Constant(upper)]] if op.integer("step") > 0:
            return len(range(lower, upper, op.integer("step"))[:2])
    return None


@invariant("affine.for", late=True)
def bounds_are_affine(op: Op) -> Problems:
    for side, _ in _SIDES:
        map = op.attribute(f"{side}BoundMap", AffineMap)
        if map.inputs:
            yield from verify_map_operands(op, op.values(f"{side}BoundOperands"), map.dims)
        if op.release >= 21 and not map.results:
            yield op.error(f"expected {side} bound map to have at least one result")


@syntax("affine.if", usage="#set(%dims…)[%symbols…]? (-> types)? {then} (else {else})?")
def parse_if(op: OpParser) -> None:
    op.attributes["condition"] = condition = op.attribute_of(IntegerSet)
    op.set_operands("operand0", _parse_inputs(op, condition, "integer set"), INDEX)
    op.results(op.optional_arrow_types())
    op.region()
    op.optional_region(after="else")
    op.optional_attributes()


@invariant("affine.if")
def condition_is_affine(op: Op) -> Problems:
    condition = op.attribute("condition", IntegerSet)
    if len(op.operands) != condition.inputs:
        yield op.error("operand count and condition integer set dimension and symbol count must match")
    yield from verify_map_operands(op, op.operands, condition.dims)


@invariant("affine.if", late=True)
def results_need_else(op: Op) -> Problems:
    if op.result_types and op.region("elseRegion").is_empty:
        yield from verify_edge(op, None, [], None, op.result_types)


@syntax("affine.parallel", usage="(%i, …) = (lower, …) to (upper, …) (step (…))? (reduce (…) -> types)? {body}")
def parse_parallel(op: OpParser) -> None:
    counters = parse_counters(op)
    op.expect("=")
    uses = _parse_bounds(op, *_SIDES[0])
    op.expect("to")
    op.set_operands("mapOperands", uses + _parse_bounds(op, *_SIDES[1]))
    steps = _parse_steps(op) if op.accept("step") else [1] * len(counters)
    op.attributes["steps"] = ArrayAttr(tuple(IntegerAttr(step, I64) for step in steps))
    reductions: list[IntegerAttr] = []
    if op.accept("reduce"):
        reductions = nonempty_list(op, "(", lambda: _parse_reduction(op))
    op.attributes["reductions"] = ArrayAttr(tuple(reductions))
    op.results(op.optional_arrow_types())
    op.region(counters)
    op.optional_attributes()


def _parse_bounds(op: OpParser, side: str, prefix: str) -> list[Use]:
    """`(0, max(%i, 4))`: one map for all the loops, and how many of its results each loop takes."""
    inline = op.inline_map()

    def group() -> list[AffineExpr]:
        return op.delimited("(", inline.expression, " in affine map") if op.accept(prefix) else [inline.expression()]

    groups = op.delimited("(", group)
    op.attributes[f"{side}BoundsMap"] = inline.map_of([result for results in groups for result in results])
    sizes = f"[{joined(map(len, groups))}]" if groups else ""
    op.attributes[f"{side}BoundsGroups"] = DenseElementsAttr(RankedTensorType(I32, (len(groups),)), sizes)
    return inline.dims + inline.symbols


def _parse_steps(op: OpParser) -> list[int]:
    steps = op.delimited("(", op.inline_map().expression, " in affine map")
    constants = [step.value for step in steps if isinstance(step, Constant)]
    if len(constants) != len(steps):
        op.fail("steps must be constant integers", op.name_span)
    return constants


def _parse_reduction(op: OpParser) -> IntegerAttr:
    kinds = find_enum("affine", "arith::AtomicRMWKind")
    start, name = op.span, op.attribute_of(StringAttr).value
    if name not in kinds.cases:
        op.fail(f'invalid reduction value: "{name}"', start)
    return kinds.attribute(name)


@invariant("affine.parallel")
def has_bounds_and_a_step_for_each_counter(op: Op) -> Problems:
    counters, steps = len(op.region().arguments), len(op.integers("steps"))
    lower, upper = (op.integers(f"{side}BoundsGroups") for side, _ in _SIDES)
    if not counters == len(lower) == len(upper) == steps:
        yield op.error(
            f"the number of region arguments ({counters}) and the number of map groups for lower ({len(lower)}) "
            f"and upper bound ({len(upper)}), and the number of steps ({steps}) must all match"
        )
    for (side, _), groups in zip(_SIDES, (lower, upper)):
        wanted = sum(groups) % 2**32
        if op.release >= 21 and 0 in groups:
            yield op.error(f"expected {side} bound map to have at least one result")
        if wanted != len(op.attribute(f"{side}BoundsMap", AffineMap).results):
            yield op.error(f"expected {side} bounds map to have {wanted} results")
    reductions, kinds = op.integers("reductions"), find_enum("affine", "arith::AtomicRMWKind")
    if len(reductions) != len(op.result_types):
        yield op.error("a reduction must be specified for each output")
    for reduction, type in zip(reductions, op.result_types):
        if not type.vague and not _can_reduce(str(kinds.value(reduction)), type):
            yield op.error("result type cannot match reduction attribute")


def _can_reduce(kind: str, type: Type) -> bool:
    if kind == "assign":
        return True
    if kind.endswith("f"):
        return isinstance(type, FloatType)
    return isinstance(type, IntegerType) and (kind[:3] not in ("max", "min") or type.sign == kind[-1])


@invariant("affine.parallel")
def all_bounds_are_affine(op: Op) -> Problems:
    lower, upper = (op.attribute(f"{side}BoundsMap", AffineMap) for side, _ in _SIDES)
    yield from verify_map_operands(op, op.operands[: lower.inputs], lower.dims)
    yield from verify_map_operands(op, op.operands[lower.inputs :], upper.dims)


@invariant("affine.yield")
def matches_its_parent(op: Op) -> Problems:
    parent = op.parent
    if parent is None or parent.definition.name not in ("affine.for", "affine.if", "affine.parallel"):
        yield op.error("only terminates affine.if/for/parallel regions")
    elif len(op.operand_types) != len(parent.result_types):
        yield op.error("parent of yield must have same number of results as the yield operands")
    elif op.operand_types != parent.result_types:
        yield op.error("types mismatch between yield op and its parent")
