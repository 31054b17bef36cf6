"""Completes an op that has been read: the types that it does not spell, and the order of its parts."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from contextlib import suppress
from itertools import accumulate

from ...base.diagnostics import Code
from ...ir.attributes import DenseArrayAttr, TypeAttr, type_of_attribute
from ...ir.base import UNKNOWN, Attribute, Type, Undecided
from ...ir.types import I32
from ...ods.caches import per_context
from ...ods.model.definitions import OpDefinition
from ...ods.model.formats import variables
from ...ods.model.parts import Part, Relation
from ...ods.predicates.evaluation import evaluate
from ..parsing.op_parser import ALL_OPERANDS, ALL_RESULTS, OpParser
from ..tree.templates import OpTemplate, RegionTemplate, Use


def untyped(part: str) -> str:
    """The key in `OpTemplate.unread` which says that this part's types were passed over."""
    return f"type({part})"


def complete(op: OpParser) -> None:
    template, definition = op.template, op.template.definition
    if definition and not template.is_generic:
        _infer_types(op, definition)
    template.operands = _operands(op)
    template.result_types = tuple(_results(op))
    if definition:
        segments = template.attributes.get("operandSegmentSizes"), template.attributes.get("resultSegmentSizes")
        template.groups = _value_groups(definition, len(template.operands), len(template.result_types), *segments)
    if definition and template.unread:
        template.groups = {**template.groups, **_spelt_groups(op, definition)}
    if template.bodies or (definition and definition.regions):
        template.regions = _regions(template, op.implied_regions)
    if definition and definition.format and not template.is_generic and len(definition.successors) > 1:
        _order_successors(template, definition)


@per_context
def _value_groups(
    definition: OpDefinition,
    operands: int,
    results: int,
    operand_sizes: Attribute | None,
    result_sizes: Attribute | None,
) -> Mapping[str, slice]:
    variable = sum(bool(part.arity) for part in definition.operands)
    if variable and "SameVariadicOperandSize" in definition.traits:
        operands -= (operands - len(definition.operands)) % variable  # The compiler leaves any remainder out.
    return _groups(definition.operands, operands, operand_sizes) | _groups(definition.results, results, result_sizes)


def _spelt_groups(op: OpParser, definition: OpDefinition) -> dict[str, slice]:
    sizes = [len(op.operand_groups.get(part.name, ())) for part in definition.operands]
    return {part.name: slice(end - size, end) for part, size, end in zip(definition.operands, sizes, accumulate(sizes))}


def _order_successors(template: OpTemplate, definition: OpDefinition) -> None:
    """From the order of the format to that of the definition."""
    spelt = variables(*definition.format or ())
    parts = sorted(definition.successors, key=lambda part: spelt.index(part.name) if part.name in spelt else 0)
    if groups := _groups(parts, len(template.successors), None):
        template.successors = [
            each for part in definition.successors for each in template.successors[groups[part.name]]
        ]


def _infer_types(op: OpParser, definition: OpDefinition) -> None:
    known = op.group_types
    for part in definition.values if op.template.unread else ():
        if untyped(part.name) in op.template.unread:
            known.pop(part.name, None)
            _offer(op, part.name, UNKNOWN)
    if ALL_OPERANDS in known or ALL_OPERANDS in op.operand_groups:
        _share_out(op, definition.operands, ALL_OPERANDS)
    else:
        for part in definition.operands:
            op.operand_groups.setdefault(part.name, [])
    if ALL_RESULTS in known:
        _share_out(op, definition.results, ALL_RESULTS)
    inference = definition.inference
    _propagate(op, definition)
    if inference and ALL_RESULTS not in known:
        with suppress(Undecided):
            inference(op)
        _propagate(op, definition)


def _share_out(op: OpParser, parts: list[Part], name: str) -> None:
    """File by their groups what was read all at once, where that can be told."""
    uses, types = op.operand_groups.get(name), op.group_types.get(name)
    if uses is None and name == ALL_OPERANDS and types is not None:
        uses = [use for part in parts for use in op.operand_groups.setdefault(part.name, [])]
        _give_types(op, uses, types)
        op.group_types |= {part.name: [use.type for use in op.operand_groups[part.name]] for part in parts}
        del op.group_types[name]
        return
    count = len(uses if uses is not None else types or ())
    if uses is not None and types is None and len(parts) > 1 and not any(part.arity for part in parts):
        _give_types(op, uses, [UNKNOWN] * len(parts))
    for part, where in _groups(parts, count, None).items():
        if uses is not None:
            op.operand_groups[part] = uses[where]
        if types is not None and len(types) == count:
            op.group_types[part] = types[where]


def _propagate(op: OpParser, definition: OpDefinition) -> None:
    known = op.group_types
    untyped_parts = [part for part in definition.values if part.name not in known]
    if not untyped_parts:
        return
    for part in untyped_parts:
        if part.constraint.type and (not part.arity or part.name in op.operand_groups):
            _offer(op, part.name, part.constraint.type)
    count = -1
    while count != len(known):
        count = len(known)
        for names, are_lists in _alike(definition):
            if all(map(known.__contains__, names)):
                continue
            if are_lists:
                spelt = next((known[name] for name in names if name in known), None)
                known |= {name: spelt for name in names if name not in known and spelt is not None}
            elif source := next(filter(None, (_single_type(op, name) for name in names)), None):
                for name in names:
                    _offer(op, name, source)
        for relation in definition.relations:
            if relation.source and relation.target not in known:
                _derive(op, relation, relation.source)


@per_context
def _alike(definition: OpDefinition) -> list[tuple[list[str], bool]]:
    """The sets of parts that have one type, or if so marked, one list of types."""
    lists = {name for name, part in definition.parts.items() if part.arity == "*"}
    alike = [(relation.same, lists.issuperset(relation.same)) for relation in definition.relations if relation.same]
    if "SameOperandsAndResultType" in definition.traits:
        alike.append(([part.name for part in definition.values], False))
    elif "SameTypeOperands" in definition.traits:
        alike.append(([part.name for part in definition.operands], False))
    if "FirstAttrDerivedResultType" in definition.traits:
        alike.append(([*list(definition.attributes)[:1], *(part.name for part in definition.results)], False))
    return alike


def _single_type(op: OpParser, name: str) -> Type | None:
    attribute = op.attributes.get(name) if name in op.definition.attributes else None
    if attribute is not None:
        return attribute.value if isinstance(attribute, TypeAttr) else type_of_attribute(attribute)
    return next(iter(op.group_types.get(name, ())), None)


def _offer(op: OpParser, name: str, type: Type) -> None:
    part = op.definition.parts.get(name)
    if part and name not in op.group_types and name not in op.definition.attributes:
        is_counted = name in op.operand_groups or not part.arity
        op.set_types(name, type if is_counted else [type] * _spare_results(op))


def _derive(op: OpParser, relation: Relation, source_name: str) -> None:
    part, source = op.definition.parts.get(source_name), _single_type(op, source_name)
    if part is None or source is None:
        return
    with suppress(Undecided):
        if source_name not in op.definition.attributes and not part.constraint.admits(source):
            message = f"'{source_name}' must be {part.constraint.label}, but got '{source}'"
            op.fail(message, op.template.name_span, Code.CONSTRAINT)
        derived = evaluate(relation.test, op.definition.dialect, {"self": source})
        if isinstance(derived, tuple):
            op.set_types(relation.target, derived)
        elif isinstance(derived, Type):
            _offer(op, relation.target, derived)


def _spare_results(op: OpParser) -> int:
    """How many of the named results are left for a group whose size nothing gives."""
    return max(op.result_count - sum(not part.arity for part in op.definition.results), 0)


def _give_types(op: OpParser, uses: list[Use], types: Sequence[Type]) -> None:
    if len(uses) != len(types):
        message = f"number of operands and types do not match: got {len(uses)} operands and {len(types)} types"
        op.fail(message, (uses[0].span[0], uses[-1].span[1]) if uses else op.template.name_span)
    for use, type in zip(uses, types):
        use.type = type


def _operands(op: OpParser) -> list[Use]:
    if ALL_OPERANDS in op.group_types:
        _give_types(op, op.operand_groups[ALL_OPERANDS], op.group_types[ALL_OPERANDS])
        return op.operand_groups[ALL_OPERANDS]
    if ALL_OPERANDS in op.operand_groups and not any(part.name in op.operand_groups for part in op.definition.operands):
        return op.operand_groups[ALL_OPERANDS]  # Their number is wrong, which the checks report.
    operands, sizes = [], []
    for part in op.definition.operands:
        uses = op.operand_groups.get(part.name, [])
        if part.name in op.group_types and (uses or part.arity != "?"):
            _give_types(op, uses, op.group_types[part.name])
        operands += uses
        sizes.append(len(uses))
    if ALL_OPERANDS in op.operand_groups:
        return op.operand_groups[ALL_OPERANDS]
    if "AttrSizedOperandSegments" in op.definition.traits:
        op.attributes["operandSegmentSizes"] = DenseArrayAttr(I32, tuple(sizes))
    for part in op.definition.operands:
        if part.segments:
            op.attributes.setdefault(part.segments, DenseArrayAttr(I32, ()))
    return operands


def _results(op: OpParser) -> list[Type]:
    if ALL_RESULTS in op.group_types:
        return op.group_types[ALL_RESULTS]
    definition, results, sizes = op.definition, [], []
    takes_spare = not definition.parser
    for part in definition.results:
        types = op.group_types.get(part.name)
        if types is None:
            types = [UNKNOWN] * (_spare_results(op) * takes_spare if part.arity else 1)
        takes_spare &= not part.arity
        results += types
        sizes.append(len(types))
    if "AttrSizedResultSegments" in definition.traits:
        op.attributes["resultSegmentSizes"] = DenseArrayAttr(I32, tuple(sizes))
    return results


def _groups(parts: list[Part], count: int, segments: Attribute | None) -> dict[str, slice]:
    """Nothing, where the count does not fit."""
    variable = sum(bool(part.arity) for part in parts)
    if isinstance(segments, DenseArrayAttr) and len(segments.elements) == len(parts):
        sizes = [int(size) for size in segments.elements]
    else:
        each = (count - len(parts) + variable) // variable if variable else 0
        sizes = [each if part.arity else 1 for part in parts]
    if sum(sizes) != count or any(size < 0 for size in sizes):
        return {}
    groups, start = {}, 0
    for part, size in zip(parts, sizes):
        groups[part.name] = slice(start, start + size)
        start += size
    return groups


def _regions(template: OpTemplate, implied: list[RegionTemplate]) -> list[RegionTemplate]:
    if template.is_generic or template.definition is None:
        return template.bodies
    spelt = template.bodies + implied
    unnamed = [form for form in spelt if not form.part]
    regions = []
    for part in template.definition.regions:
        forms = [form for form in spelt if form.part == part.name]
        if not forms:
            forms, unnamed = (unnamed, []) if part.arity else (unnamed[:1] or [RegionTemplate()], unnamed[1:])
        regions += forms
    return regions + unnamed
