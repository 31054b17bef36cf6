"""Loop nests, and the wrappers around them that say how their iterations are shared out."""

from __future__ import annotations

from ...api import I64, UNIT, DenseArrayAttr, IntegerAttr, Op, OpParser, Problems, invariant, syntax
from ..shared.parsing import nonempty_list

COMPOSITE = "omp.composite"
_WRAPPER = "LoopWrapperInterface"
_UNMARKED = "'omp.composite' attribute missing from composite wrapper"
_MARKED = "'omp.composite' attribute present in non-composite wrapper"


@syntax(
    "omp.loop_nest",
    usage="(%i, …) : type = (%from, …) to (%to, …) inclusive? step (%by, …) collapse(n)? tiles(n, …)? {body} {…}?",
)
def parse_loop_nest(op: OpParser) -> None:
    variables, type = op.arguments(), op.colon_type()
    for variable in variables:
        variable.type = type
    for separator, name in (("=", "loop_lower_bounds"), ("to", "loop_upper_bounds"), ("step", "loop_steps")):
        if separator == "step" and op.accept("inclusive"):
            op.attributes["loop_inclusive"] = UNIT
        op.expect(separator)
        op.operands(name, "(", len(variables))
        op.set_types(name, type)
    if op.accept("collapse"):
        op.expect("(")
        if (depth := op.integer()) > 1:
            op.attributes["collapse_num_loops"] = IntegerAttr(depth)
        op.expect(")")
    if op.accept("tiles"):
        op.attributes["tile_sizes"] = DenseArrayAttr(I64, tuple(nonempty_list(op, "(", op.integer)))
    op.region(variables)
    op.optional_attributes()


@invariant("omp.loop_nest")
def has_a_variable_for_each_loop(op: Op) -> Problems:
    bounds, variables = op.types("loop_lower_bounds"), op.region().argument_types
    if not bounds:
        yield op.error("must represent at least one loop")
    if len(bounds) != len(variables):
        yield op.error("number of range arguments and IVs do not match")
    if bounds != variables:
        yield op.error("range argument type does not match corresponding IV type")
    if op.integer("collapse_num_loops") > len(variables):
        yield op.error("collapse value is larger than the number of loops")
    if op.has("tile_sizes") and len(op.integers("tile_sizes")) > len(variables):
        yield op.error("too few canonical loops for tile dimensions")


def _is_wrapper(op: Op | None) -> bool:
    return op is not None and op.name.startswith("omp.") and op.has_trait(_WRAPPER)


def _nested_wrapper(op: Op) -> Op | None:
    return next(filter(_is_wrapper, op.region().ops[:1]), None)


@invariant("omp.loop_nest")
def is_wrapped(op: Op) -> Problems:
    if not (op.parent and op.parent.has_trait(_WRAPPER)):
        yield op.error("expects parent op to be a loop wrapper")


@invariant(_WRAPPER, late=True)
def wraps_one_loop(op: Op) -> Problems:
    ops = op.region().ops
    if len(ops) != 1:
        yield op.error("loop wrapper does not contain exactly one nested op")
    if not ops[0].is_a("omp.loop_nest") and not ops[0].has_trait(_WRAPPER):
        yield op.error("nested in loop wrapper is not another loop wrapper or `omp.loop_nest`")


@invariant("omp.loop", "omp.workshare.loop_wrapper", late=True)
def stands_alone(op: Op) -> Problems:
    if _is_wrapper(op.parent) or _nested_wrapper(op):
        yield op.error("expected to be a standalone loop wrapper")


@invariant("omp.workshare.loop_wrapper")
def is_in_a_workshare(op: Op) -> Problems:
    if not op.enclosing("omp.workshare"):
        yield op.error("must be nested in an omp.workshare")


def _verify_marked_if(op: Op, is_composite: bool) -> Problems:
    if op.has(COMPOSITE) != is_composite:
        yield op.plain_error(_UNMARKED if is_composite else _MARKED)


@invariant("omp.simd")
def simdlen_is_safe(op: Op) -> Problems:
    if op.has("simdlen") and op.has("safelen") and op.integer("simdlen") > op.integer("safelen"):
        message = "simdlen clause and safelen clause are both present"
        yield op.error(f"{message}, but the simdlen value is not less than or equal to safelen value")


@invariant("omp.simd")
def is_marked_if_wrapped(op: Op) -> Problems:
    return _verify_marked_if(op, _is_wrapper(op.parent))


@invariant("omp.simd", late=True)
def is_innermost(op: Op) -> Problems:
    if _nested_wrapper(op):
        yield op.error("must wrap an 'omp.loop_nest' directly")


@invariant("omp.wsloop", "omp.taskloop", late=True)
def composes_only_with_simd(op: Op) -> Problems:
    nested = _nested_wrapper(op)
    yield from _verify_marked_if(op, nested is not None or (op.is_a("omp.wsloop") and _is_wrapper(op.parent)))
    if nested and not nested.is_a("omp.simd"):
        yield op.plain_error("only supported nested wrapper is 'omp.simd'")


@invariant("omp.distribute")
def chunks_need_a_static_schedule(op: Op) -> Problems:
    if op.types("dist_schedule_chunk_size") and not op.has("dist_schedule_static"):
        yield op.error("chunk size set without dist_schedule_static being present")


@invariant("omp.distribute", late=True)
def composes_with_simd_or_a_parallel_loop(op: Op) -> Problems:
    nested, parent = _nested_wrapper(op), op.parent
    yield from _verify_marked_if(op, nested is not None)
    if nested and not nested.is_a("omp.simd", "omp.wsloop"):
        yield op.plain_error("only supported nested wrappers are 'omp.simd' and 'omp.wsloop'")
    if nested and nested.is_a("omp.wsloop") and not (parent and parent.is_a("omp.parallel") and parent.has(COMPOSITE)):
        message = "an 'omp.wsloop' nested wrapper is only allowed when a composite 'omp.parallel' is the direct parent"
        yield op.plain_error(message)


@invariant("omp.taskloop")
def clauses_are_compatible(op: Op) -> Problems:
    reduced = op.values("reduction_vars")
    if reduced and op.has("nogroup"):
        message = "if a reduction clause is present on the taskloop directive, the nogroup clause must not be specified"
        yield op.plain_error(message)
    if any(variable in reduced for variable in op.values("in_reduction_vars")):
        yield op.plain_error("the same list item cannot appear in both a reduction and an in_reduction clause")
    if op.types("grainsize") and op.types("num_tasks"):
        message = "the grainsize clause and num_tasks clause are mutually exclusive"
        yield op.plain_error(f"{message} and may not appear on the same taskloop directive")


@invariant("omp.ordered", "omp.ordered.region")
def is_in_an_ordered_loop(op: Op) -> Problems:
    nest, is_standalone = op.enclosing("omp.loop_nest"), op.is_a("omp.ordered")
    wrapper = nest.parent if nest else None
    if wrapper is None:
        if is_standalone:
            yield op.error("must be nested inside of a loop")
    elif wrapper.is_a("omp.wsloop"):
        if not wrapper.has("ordered"):
            yield op.error("the enclosing worksharing-loop region must have an ordered clause")
        if bool(wrapper.integer("ordered")) != is_standalone:
            must = "must" if is_standalone else "must not"
            yield op.error(f"the enclosing loop's ordered clause {must} have a parameter present")
    elif not wrapper.is_a("omp.simd"):
        yield op.error("must be nested inside of a worksharing, simd or worksharing simd loop")


def _depth(op: Op, name: str) -> int:
    return op.integer(name) if op.has(name) else 0


@invariant("omp.ordered")
def depends_on_each_ordered_loop(op: Op) -> Problems:
    loop = op.enclosing("omp.wsloop")
    if loop is None or _depth(loop, "ordered") != _depth(op, "doacross_num_loops"):
        message = "number of variables in depend clause does not match number of iteration variables"
        yield op.error(f"{message} in the doacross loop")


@invariant("omp.scan")
def is_in_a_scanning_loop(op: Op) -> Problems:
    if bool(op.types("inclusive_vars")) == bool(op.types("exclusive_vars")):
        yield op.plain_error("Exactly one of EXCLUSIVE or INCLUSIVE clause is expected")
    loops = filter(None, map(op.enclosing, ("omp.wsloop", "omp.simd")))
    if not any(loop.has("reduction_mod") and loop.enum("reduction_mod") == "inscan" for loop in loops):
        message = "SCAN directive needs to be enclosed within a parent worksharing loop construct or SIMD construct"
        yield op.plain_error(f"{message} with INSCAN reduction modifier")
