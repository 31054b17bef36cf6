"""Iteration spaces, and the loops over them."""

from __future__ import annotations

from collections.abc import Sequence

from ...api import (
    INDEX,
    Argument,
    ArrayAttr,
    DialectType,
    IntegerAttr,
    Op,
    OpParser,
    Problems,
    Region,
    Type,
    Use,
    directive,
    expect,
    invariant,
    is_named,
    make_type,
    syntax,
)
from ..shared.loops import verify_carried_values
from ..shared.parsing import give_types
from ..shared.shapes import verify_inferred
from ..shared.types import parameter
from .encoding import encoding_of, levels_of
from .encoding_syntax import parse_level_range

_MOST_LEVELS = 64


@directive("sparse_tensor", "LevelRange")
def level_range(op: OpParser, *names: str) -> None:
    for name, level in zip(names, parse_level_range(op)):
        op.attributes[name] = IntegerAttr(level, INDEX)


@invariant("sparse_tensor.extract_iteration_space")
def goes_on_from_its_parent(op: Op) -> Problems:
    low, high, parent = op.integer("loLvl"), op.integer("hiLvl"), op.optional_value("parentIter")
    space = op.type_as("extractedSpace", DialectType)
    if low % 2**64 >= high % 2**64:
        yield op.error("expected smaller level low than level high")
    if (parent is None) != (low == 0):
        yield op.error("parent iterator should be specified iff level lower bound equals 0")
    if parent and parent.type_as(DialectType)["encoding"] != space["encoding"]:
        yield op.error("mismatch in parent iterator encoding and iteration space encoding.", parent)
    if parent and parent.type_as(DialectType)["hiLvl"] != space["loLvl"]:
        yield op.error("parent iterator should be used to extract an iteration space from a consecutive level.", parent)
    encoding = encoding_of(op.type("tensor"))
    yield from verify_inferred(op, [make_type("sparse_tensor.iter_space", encoding=encoding, loLvl=low, hiLvl=high)])


@invariant("sparse_tensor.extract_value")
def reads_through_the_last_level(op: Op) -> Problems:
    tensor, iterator = op.type("tensor"), op.type_as("iterator", DialectType)
    if encoding_of(tensor) != iterator["encoding"]:
        yield op.error("mismatch in tensor encoding and iterator encoding.", op.value("iterator"))
    if iterator["hiLvl"] != len(levels_of(tensor)):
        yield op.error("must use last-level iterator to extract values. ", op.value("iterator"))


def _iterator_over(space: Type) -> Type:
    levels = {name: parameter(space, name) for name in ("encoding", "loLvl", "hiLvl")}
    return make_type("sparse_tensor.iterator", **levels)


def _parse_slots(op: OpParser, most: int, opener: str = "") -> dict[int, Argument]:
    """`%a, _, %c`: the names that are given, by their positions."""
    start = op.span

    def slot() -> Argument | None:
        return None if op.accept("_") else op.argument()

    slots = op.delimited(opener, slot) if opener else op.separated(slot)
    if len(slots) > most:
        op.fail("parsed more value than expected.", op.since(start))
    return {position: argument for position, argument in enumerate(slots) if argument}


def _bit_set(slots: dict[int, Argument]) -> IntegerAttr:
    return IntegerAttr(sum(1 << position for position in slots))


def _parse_header(op: OpParser, spaces: Sequence[Use], opener: str = "") -> tuple[list[Argument], list[Type]]:
    """`at(%i, _) iter_args(%a = %x) : spaces -> types`: the arguments that these bind, and the spaces' types."""
    coordinates = _parse_slots(op, _MOST_LEVELS, "(") if op.accept("at") else {}
    op.attributes["crdUsedLvls"] = _bit_set(coordinates)
    has_carried = op.accept("iter_args")
    carried, inits = op.assignments() if has_carried else ([], [])
    op.expect(":")
    types = op.delimited(opener, op.type) if opener else op.types()
    if len(types) != len(spaces):
        op.fail("mismatch in number of iteration space operands and iteration space types", op.name_span)
    if not all(is_named(type, "sparse_tensor.iter_space") for type in types):
        op.fail("expected sparse_tensor.iter_space type for iteration space operands", op.name_span)
    results = op.arrow_types() if has_carried else []
    if len(results) != len(carried):
        op.fail("mismatch in number of iteration arguments and return values", op.name_span)
    op.set_operands("initArgs", inits, results)
    op.results(results)
    arguments = [*carried, *coordinates.values()]
    give_types(arguments, results + [INDEX] * len(coordinates))
    return arguments, types


@syntax("sparse_tensor.iterate", usage="%it in %space at(%i, _)? iter_args(%a = %init, …)? : type (-> types)? {body}")
def parse_iterate(op: OpParser) -> None:
    iterators = op.separated(op.argument) if op.at_value() else []
    op.expect("in")
    spaces = op.uses()
    if len(iterators) != len(spaces):
        op.fail("mismatch in number of sparse iterators and sparse spaces", op.name_span)
    arguments, types = _parse_header(op, spaces)
    if len(spaces) != 1:
        op.fail("expected only one iterator/iteration space", op.name_span)
    op.set_operands("iterSpace", spaces, types)
    iterators[0].type = _iterator_over(types[0])
    op.region(arguments + iterators)
    op.optional_attributes()


@syntax(
    "sparse_tensor.coiterate",
    usage="(%space, …) at(%i, _)? iter_args(%a = %init, …)? : (types) (-> types)? (case %it, _ {body})*",
)
def parse_coiterate(op: OpParser) -> None:
    spaces = op.uses("(")
    arguments, types = _parse_header(op, spaces, "(")
    op.set_operands("iterSpaces", spaces, types)
    cases = []
    while op.accept("case"):
        iterators = _parse_slots(op, len(spaces))
        for position, iterator in iterators.items():
            iterator.type = _iterator_over(types[position])
        cases.append(_bit_set(iterators))
        op.region([*arguments, *iterators.values()])
    op.attributes["cases"] = ArrayAttr(tuple(cases))
    op.optional_attributes()


@invariant("sparse_tensor.iterate", "sparse_tensor.coiterate")
def binds_only_its_own_levels(op: Op) -> Problems:
    space = expect(next(iter(op.operand_types), None), DialectType)
    if len(op.types("initArgs")) != len(op.result_types):
        yield op.error("mismatch in number of loop-carried values and defined values")
    if op.integer("crdUsedLvls").bit_length() > space["hiLvl"] - space["loLvl"]:
        yield op.error("required out-of-bound coordinates")


@invariant("sparse_tensor.iterate", late=True)
def carries_its_values_round(op: Op) -> Problems:
    arguments, terminator = op.region().argument_types, op.region().terminator
    count = len(arguments) - op.integer("crdUsedLvls").bit_count() - 1
    if count < 0:
        return
    if op.result_types and terminator and not terminator.operand_types:
        yield op.error("number mismatch between iter args and results.")
    yield from verify_carried_values(op, op.types("initArgs"), carried=slice(count))
    if arguments[-1] != _iterator_over(op.type("iterSpace")):
        yield op.error("mismatch in iterator and iteration space type")


@invariant("sparse_tensor.coiterate", late=True)
def each_case_is_new_and_carries_the_values(op: Op) -> Problems:
    for number, region in enumerate(op.regions):
        yield from _verify_case(op, region, f"on {number}th region")
    cases = op.integers("cases")
    if len(set(cases)) != len(cases):
        yield op.error("contains duplicated cases.")


def _verify_case(op: Op, region: Region, where: str) -> Problems:
    inits, results = op.types("initArgs"), op.result_types
    if region.terminator is None:
        return
    yielded = region.terminator.operand_types
    if len(yielded) != len(results):
        yield op.error(f"number mismatch between iter args and results {where}")
    for position, (result, *types) in enumerate(zip(results, inits, region.argument_types, yielded)):
        for noun, type in zip(("iter operand", "iter region arg", "yield value"), types):
            if type != result:
                yield op.error(f"types mismatch between {position}th {noun} and defined value {where}")
