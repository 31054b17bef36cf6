"""Checks of an op against its definition: how many parts it has, their constraints, and their relations."""

from __future__ import annotations

from contextlib import suppress
from typing import Any

from ..ir.attributes import DenseArrayAttr, IntegerAttr, TypeAttr, type_of_attribute
from ..ir.base import UNKNOWN, Type, Undecided, all_hold
from ..ods.caches import per_context
from ..ods.model.definitions import OpDefinition
from ..ods.model.parts import Relation
from ..ods.predicates.evaluation import evaluate
from ..ods.predicates.vocabulary import OpTypes
from ..sema.views import Op, Problems
from ..syntax.items.inference import untyped
from ..syntax.tree.complaints import MissingAttribute, RefusedType

_EXACT = {
    "region": ("requires zero regions", "requires one region", "expected {wanted} regions"),
    "result": ("requires zero results", "requires one result", "expected {wanted} results"),
    "successor": (
        "requires 0 successors but found {found}",
        "requires 1 successor but found {found}",
        "requires {wanted} successors but found {found}",
    ),
    "operand": ("requires zero operands", "requires a single operand", "expected {wanted} operands, but found {found}"),
}
_AT_LEAST = {
    "region": "expected {wanted} or more regions",
    "result": "expected {wanted} or more results",
    "successor": "requires at least {wanted} successors but found {found}",
    "operand": "expected {wanted} or more operands, but found {found}",
}


class Halt(Exception):
    """Nothing is wrong so far, but too little is known for the remaining checks."""


def check_counts(op: Op) -> Problems:
    definition = op.definition
    counts = op.region_count, len(op.result_types), op.successor_count, len(op.operand_types)
    for (noun, wanted, is_exact), found in zip(_wanted_counts(definition), counts):
        if is_exact and found != wanted:
            yield op.error(_EXACT[noun][min(wanted, 2)].format(wanted=wanted, found=found))
        elif found < wanted:
            yield op.error(_AT_LEAST[noun].format(wanted=wanted, found=found))
    if "AttrSizedOperandSegments" in definition.traits:
        yield from _check_segments(op, "operandSegmentSizes", "operand", len(op.operand_types))
    if "AttrSizedResultSegments" in definition.traits:
        yield from _check_segments(op, "resultSegmentSizes", "result", len(op.result_types))


@per_context
def _wanted_counts(definition: OpDefinition) -> list[tuple[str, int, bool]]:
    groups = definition.regions, definition.results, definition.successors, definition.operands
    counts = [sum(not part.arity for part in parts) for parts in groups]
    return [(noun, count, count == len(parts)) for noun, count, parts in zip(_EXACT, counts, groups)]


def _check_segments(op: Op, name: str, noun: str, count: int) -> Problems:
    attribute = op.attributes.get(name)
    sizes = attribute.elements if isinstance(attribute, DenseArrayAttr) else ()
    if any(size < 0 for size in sizes):
        yield op.error(f"'{name}' attribute cannot have negative elements")
    elif sum(sizes) != count:
        message = f"{noun} count ({count}) does not match with the total size ({sum(sizes)})"
        yield op.error(f"{message} specified in attribute '{name}'")


def check_attributes(op: Op) -> Problems:
    definition, attributes = op.definition, op.attributes
    for name in definition.required_attributes:
        if name not in attributes and name not in op.unread:
            yield op.error(MissingAttribute(name))
    for name in filter(attributes.__contains__, definition.attributes):
        constraint, value = definition.attributes[name].constraint, attributes[name]
        if constraint.rejects(value):
            yield op.error(f"attribute '{name}' failed to satisfy constraint: {constraint.label}")
        enum = constraint.enum if constraint.form == "enum" else None
        if enum and isinstance(value, IntegerAttr) and not enum.admits(value.value):
            yield op.error(f"property '{name}' failed to satisfy constraint: {constraint.label}")


def check_types(op: Op) -> Problems:
    definition = op.definition
    for noun, parts in (("operand", definition.operands), ("result", definition.results)):
        position = 0
        for part in parts:
            types = op.types(part.name)
            if part.arity == "?" and len(types) > 1 and part.name not in op.unread:
                yield op.error(f"{noun} group starting at #{position} requires 0 or 1 element, but found {len(types)}")
            if part.segments and op.has(part.segments):
                yield from _check_segments(op, part.segments, part.name, len(types))
            for index, type in enumerate(types):
                if part.constraint.rejects(type):
                    refusal = RefusedType(noun, position + index, part.constraint.label, type, types=(type,))
                    yield op.error(refusal, op.values(part.name)[index])
            position += len(types)


def check_relations(op: Op) -> Problems:
    for relation in op.definition.relations:
        with suppress(Undecided):
            if not _holds(op, relation):
                yield op.error(f"failed to verify that {relation.label}")


def check_regions(op: Op) -> Problems:
    parts = op.definition.regions
    for position, region in enumerate(op.regions):
        part = parts[min(position, len(parts) - 1)]
        if not region.is_implied and part.constraint.rejects(region.block_count):
            name = "" if part.name == f"region{position}" else f"('{part.name}') "
            yield op.error(f"region #{position} {name}failed to verify constraint: {part.constraint.label}")


def require_known_types(op: Op) -> Problems:
    """Hand-written checks rely on the constraints, so they do not run where one is undecided for lack of a type."""
    try:
        for part in op.definition.values:
            for type in op.types(part.name):
                if type is UNKNOWN:
                    raise Halt
                if type.vague:
                    part.constraint.admits(type)
    except Undecided:
        raise Halt from None
    return ()


def _types_of(op: Op, name: str) -> list[Type]:
    if name not in op.definition.parts or untyped(name) in op.unread:
        raise Undecided
    if name not in op.definition.attributes:
        return op.types(name)
    attribute = op.attributes.get(name)
    type = attribute.value if isinstance(attribute, TypeAttr) else type_of_attribute(attribute) if attribute else None
    if type is None:
        raise Undecided
    return [type]


def _holds(op: Op, relation: Relation) -> bool:
    definition = op.definition
    if relation.same:
        groups = [_types_of(op, name) for name in relation.same]
        if any(definition.parts[name].arity == "*" for name in relation.same):
            if not all(definition.parts[name].arity == "*" for name in relation.same):
                raise Undecided
            return all_hold(lambda group: group == groups[0], groups)
        types = [type for group in groups for type in group]
        return len(set(types)) < 2 or all_hold(lambda type: type == types[0], types)
    if relation.source is None:
        return bool(evaluate(relation.test, definition.dialect, _variables(op)))
    sources, targets = _types_of(op, relation.source), _types_of(op, relation.target)
    if len(sources) != 1:
        raise Undecided
    derived = evaluate(relation.test, definition.dialect, {"self": sources[0]})
    if isinstance(derived, tuple):
        return list(derived) == targets
    return all_hold(lambda type: type == derived, targets)


def _variables(op: Op) -> dict[str, Any]:
    if op.unread:
        raise Undecided
    variables: dict[str, Any] = {"op": OpTypes(tuple(op.operand_types), tuple(op.result_types), lambda: op.parent)}
    for name, part in op.definition.parts.items():
        if name in op.definition.attributes:
            variables[f"${name}"] = op.attributes.get(name)
        else:
            types = op.types(name)
            variables[f"${name}"] = tuple(types) if "*" in part.arity else next(iter(types), None)
    # An attribute that is not there has a default, which only its getter knows.
    return {
        key: value
        for key, value in variables.items()
        if value is not None or not op.definition.parts[key[1:]].has_default
    }
