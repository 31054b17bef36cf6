"""Target constructs, and the maps that bring variables to the device."""

from __future__ import annotations

from itertools import takewhile

from ...api import I64, INDEX, Op, OpParser, Problems, SymbolRefAttr, TypeAttr, Value, invariant, since, syntax
from ..shared.ops import is_defined_by
from ..shared.parsing import parse_operands_and_types

_FORBIDDEN_FLAGS = {
    "omp.target": ({"del"}, "to, from, tofrom and alloc map types are permitted"),
    "omp.target_data": ({"del"}, "to, from, tofrom and alloc map types are permitted"),
    "omp.target_enter_data": ({"from", "del"}, "to and alloc map types are permitted"),
    "omp.target_exit_data": ({"to"}, "from, release and delete map types are permitted"),
}
_MAPPED_CLAUSES = {
    "omp.map.info": ("members",),
    "omp.target": ("has_device_addr_vars",),
    "omp.target_data": ("use_device_ptr_vars", "use_device_addr_vars"),
}
# Kinds of kernel, by the constructs around their loop, innermost first.
_SPMD = ("wsloop parallel", "wsloop distribute parallel teams")
_COUNTED_ON_THE_HOST = ("distribute teams", "loop teams", "wsloop distribute parallel teams")


@syntax("omp.target_allocmem", usage="%device : type, type (%parameter, … : types)? (, %extent, …)? {…}?")
def parse_target_allocmem(op: OpParser) -> None:
    op.operand("device")
    op.set_types("device", op.colon_type())
    op.expect(",")
    op.attributes["in_type"] = TypeAttr(op.type())
    if op.at("("):
        parse_operands_and_types(op, "typeparams")
    if op.accept(","):
        op.set_operands("shape", op.uses(), INDEX)
    op.optional_attributes()
    op.results([I64])


@invariant("omp.map.info")
def names_a_mapper(op: Op) -> Problems:
    mapper = op.optional_attribute("mapper_id", SymbolRefAttr)
    if mapper and not op.lookup_as(mapper, "omp.declare_mapper"):
        yield op.plain_error("invalid mapper id")


@invariant("omp.declare_mapper", late=True)
def ends_with_its_maps(op: Op) -> Problems:
    terminator = op.region().terminator
    if terminator is None or not terminator.is_a("omp.declare_mapper.info"):
        yield op.error("expected terminator to be a DeclareMapperInfoOp")


@invariant("omp.target_data")
def has_variables(op: Op) -> Problems:
    if not any(op.types(f"{clause}_vars") for clause in ("map", "use_device_ptr", "use_device_addr")):
        message = "At least one of map, use_device_ptr_vars, or use_device_addr_vars operand must be present"
        yield op.plain_error(message)


@invariant(*_MAPPED_CLAUSES)
@since(21)
def clause_operands_are_maps(op: Op) -> Problems:
    for group in _MAPPED_CLAUSES[op.name]:
        for operand in op.values(group):
            if not is_defined_by(operand, "omp.map.info"):
                clause = group.removesuffix("_vars")
                yield op.error(f"'{clause}' arguments must be defined by 'omp.map.info' ops", operand)


@invariant(*_FORBIDDEN_FLAGS, "omp.target_update", "omp.declare_mapper.info")
def maps_suit_the_directive(op: Op) -> Problems:
    directions: dict[Value, frozenset[str]] = {}
    for operand in op.values("map_vars"):
        entry = operand.defining_op
        if entry is None:
            yield op.plain_error("missing map operation", operand)
        elif op.is_a("omp.declare_mapper.info"):
            continue
        elif not entry.is_a("omp.map.info"):
            if op.release >= 21:
                yield op.plain_error("map argument is not a map entry operation", operand)
        elif op.is_a("omp.target_update"):
            yield from _verify_update(op, operand, entry, directions)
        elif entry.bits("map_type") & _FORBIDDEN_FLAGS[op.name][0]:
            yield op.plain_error(_FORBIDDEN_FLAGS[op.name][1], operand)


def _verify_update(op: Op, operand: Value, entry: Op, directions: dict[Value, frozenset[str]]) -> Problems:
    """`directions` holds the way in which each variable so far is copied."""
    flags = entry.bits("map_type")
    direction = flags & {"to", "from"}
    if "del" in flags or not direction:
        message = "at least one of to or from map types must be specified, other map types are not permitted"
        yield op.plain_error(message, operand)
    if len(direction | directions.setdefault(entry.value("var_ptr"), direction)) > 1:
        yield op.plain_error("either to or from map types can be specified, not both", operand)
    if flags & {"always", "close", "implicit"}:
        yield op.plain_error("present, mapper and iterator map type modifiers are permitted", operand)


@invariant("omp.target")
@since(20)
def each_private_variable_has_a_map_index(op: Op) -> Problems:
    if op.has("private_maps") and len(op.integers("private_maps")) != len(op.types("private_vars")):
        yield op.plain_error("sizes of `private` operand range and `private_maps` attribute mismatch")


@invariant("omp.target", late=True)
def has_one_league_of_teams(op: Op) -> Problems:
    if sum(child.is_a("omp.teams") for child in op.region().ops) > 1:
        yield op.plain_error("target containing multiple 'omp.teams' nested ops")


@invariant("omp.target", late=True)
def host_values_only_configure_the_launch(op: Op) -> Problems:
    start = len(op.types("has_device_addr_vars"))
    for argument in op.region().arguments[start : start + len(op.types("host_eval_vars"))]:
        for user in argument.users:
            if fault := _host_value_fault(op, argument, user):
                yield op.error(f"host_eval argument {fault}", note=(user, "the use"))


def _host_value_fault(target: Op, argument: Value, user: Op) -> str | None:
    if user.is_a("omp.teams"):
        if not any(argument in user.values(name) for name in ("num_teams_lower", "num_teams_upper", "thread_limit")):
            return "only legal as 'num_teams' and 'thread_limit' in 'omp.teams'"
    elif user.is_a("omp.parallel"):
        nests = (each for each in user.walk() if each.is_a("omp.loop_nest"))
        if argument not in user.values("num_threads") or not any(_path(nest, target) in _SPMD for nest in nests):
            return "only legal as 'num_threads' in 'omp.parallel' when representing target SPMD"
    elif user.is_a("omp.loop_nest"):
        if _path(user, target) not in _COUNTED_ON_THE_HOST:
            return (
                "only legal as loop bounds and steps in 'omp.loop_nest' when trip count must be evaluated in the host"
            )
    else:
        return f"illegal use in '{user.name}' operation"
    return None


def _path(nest: Op, target: Op) -> str:
    """The constructs from a loop out to the target. A simd makes no difference to the kind of kernel."""
    constructs = takewhile(lambda construct: construct != target, nest.ancestors())
    return " ".join(each.name.removeprefix("omp.") for each in constructs if not each.is_a("omp.simd"))
