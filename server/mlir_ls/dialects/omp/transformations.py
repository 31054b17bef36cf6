"""Canonical loops, and the transformations that refer to them by handles, which OpenMP calls CLIs."""

from __future__ import annotations

from ...api import Op, OpParser, Problems, Value, directive, invariant, syntax
from ..shared.parsing import parse_enclosed_operand

_GENERATED = {"omp.canonical_loop": "cli", "omp.tile": "generatees"}
_CONSUMED = {"omp.unroll_heuristic": "applyee", "omp.tile": "applyees"}


@syntax("omp.canonical_loop", usage="(%cli)? %i : type in range(%count) {body} {…}?")
def parse_canonical_loop(op: OpParser) -> None:
    if op.at("("):
        parse_enclosed_operand(op, "cli")
    variable = op.argument(has_type=True)
    op.expect("in")
    op.expect("range")
    parse_enclosed_operand(op, "tripCount", variable.type)
    op.region([variable])
    op.optional_attributes()


@syntax("omp.unroll_heuristic", usage="(%cli) {…}?")
def parse_unroll_heuristic(op: OpParser) -> None:
    parse_enclosed_operand(op, "applyee")
    if op.accept("->"):
        op.expect("(")
        op.expect(")")
    op.optional_attributes()


@directive("omp", "LoopTransformClis")
def generated_and_consumed_loops(op: OpParser, generated: str, consumed: str) -> None:
    """`(%grid, %tile) <- (%loop)`"""
    if not op.at("<"):
        op.operands(generated, "(")
    op.expect("<")
    op.expect("-")
    op.operands(consumed, "(")


@invariant("omp.canonical_loop")
def counts_in_the_type_of_its_trip_count(op: Op) -> Problems:
    if not op.region().is_empty:
        if len(op.region().arguments) != 1:
            yield op.error("Canonical loop region must have exactly one argument")
        if op.region().argument_types[0] != op.type("tripCount"):
            yield op.error("Region argument must be the same type as the trip count")


def _users(handle: Value, groups: dict[str, str]) -> list[Op]:
    """An op for each use of the handle in one of these groups of operands."""
    users = [user for user in dict.fromkeys(handle.users) if user.name in groups]
    return [user for user in users for operand in user.values(groups[user.name]) if operand == handle]


@invariant("omp.new_cli")
def is_generated_and_consumed_once(op: Op) -> Problems:
    generators, consumers = _users(op.value("result"), _GENERATED), _users(op.value("result"), _CONSUMED)
    for role, users in (("generator", generators), ("consumer", consumers)):
        if len(users) > 1:
            yield op.error(f"CLI must have at most one {role}", note=(users[1], f"second {role} here"))
    if consumers and not generators:
        yield op.error("CLI has no generator", note=(consumers[0], "see consumer here"))


@invariant("omp.tile")
def has_a_size_for_each_loop(op: Op) -> Problems:
    count = len(op.types("applyees"))
    if not count:
        yield op.error("must apply to at least one loop")
    if len(op.types("sizes")) != count:
        yield op.error("there must be one tile size for each applyee")
    if len(op.types("generatees")) not in (0, 2 * count):
        yield op.error("expecting two times the number of generatees than applyees")


@invariant("omp.tile")
def tiles_a_perfect_nest(op: Op) -> Problems:
    handles = op.values("applyees")
    loops: list[Op] = []
    for handle in handles if len(handles) > 1 else ():
        generators = _users(handle, _GENERATED)
        if not generators:
            yield op.error("applyee CLI has no generator", handle)
        loop = generators[0]
        if not loop.is_a("omp.canonical_loop"):
            yield op.error("currently only supports omp.canonical_loop as applyee", handle)
        if loops:
            body = loops[-1].region().ops
            if len(body) != 2 or body[0] != loop or not body[1].is_a("omp.terminator"):
                yield op.error("tiled loop nest must be perfectly nested")
            if loop.value("tripCount").argument_of in loops:
                yield op.error("tiled loop nest must be rectangular")
        loops.append(loop)
