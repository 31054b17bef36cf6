"""The types of values that come from ops with no known syntax. They are for people, and never a ground for an error."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

from ..base.positions import Range
from ..ir.attributes import TypeAttr, type_of_attribute
from ..ir.base import UNKNOWN, Attribute, Type, Undecided
from ..ir.types import FunctionType
from ..syntax.tree.nodes import Node, OpNode
from .entities import Entity
from .occurrences import Occurrence, uses
from .semantics import Semantics
from .spelt import spelt_in

_MOST_USES = 20
_ARROWS = ("->", "-> (", "->(", "to", "into")


class _Signature(NamedTuple):
    inputs: Sequence[Type] = ()
    results: Sequence[Type] = ()
    is_plain: bool = False
    """Whether an arrow marks the results. A type after a colon may as well be an operand's."""


def likely_type(sema: Semantics, entity: Entity, number: int = 0) -> Type | None:
    """Of one value of a group."""
    spelt, is_plain = spelt_type(sema, entity, number)
    if spelt and (is_plain or not entity.definer.template.operands):
        return spelt
    alike = (each for each in uses(sema, entity) if each.use and each.use.number == number)
    used = [type for type in map(type_at, islice(alike, _MOST_USES)) if type is not UNKNOWN]
    is_agreed = used and all(type is used[0] for type in used)
    return used[0] if is_agreed and not _is_ruled_out(entity, used[0], spelt) else spelt


def _is_ruled_out(entity: Entity, type: Type, spelt: Type | None) -> bool:
    """A use may be mistaken. So the op's definition comes first, and where that is unsure, the op's own text."""
    op = entity.definer
    results = op.template.definition.results if isinstance(op, OpNode) and op.template.definition else []
    try:
        return bool(results) and not any(part.constraint.admits(type) for part in results)
    except Undecided:
        return spelt is not None


def spelt_type(sema: Semantics, entity: Entity, number: int = 0) -> tuple[Type | None, bool]:
    """As its op's text has it, and whether that leaves no doubt."""
    op = entity.definer
    if not isinstance(op, OpNode):
        return None, False
    signature, counts = _signature(sema, op), [*map(len, op.template.defines)]
    results = signature.results if signature.is_plain or sum(counts) > 1 else signature.results[-1:]
    position = sum(counts[: op.names.index(entity.name)]) + number
    return results[position] if len(results) == sum(counts) > position else None, signature.is_plain


def type_at(use: Occurrence) -> Type:
    assert use.use
    operands = use.node.template.operands
    if use.use.type is not UNKNOWN or use.use not in operands or use.node.bodies:
        return use.use.type
    inputs = _signature(use.sema, use.node).inputs
    return inputs[operands.index(use.use)] if len(inputs) == len(operands) else UNKNOWN


def _signature(sema: Semantics, op: Node) -> _Signature:
    """The last list of types that a colon or an arrow leads, outside brackets."""
    found, types, is_plain = _Signature(), list[Type](), False
    end = sema.position_of(op)
    for each in spelt_in(sema, op):
        if each.is_nested or each.range.start < end:
            continue
        gap = sema.text_of(Range(max(end, each.range.start._replace(column=0)), each.range.start))
        end = each.range.end
        if not isinstance(each.value, Type):  # As in `dense<0> : tensor<i32>`.
            if (type := _type_of(each.value)) and not found.results and not gap.rstrip().endswith("="):
                found = _Signature(results=[type])
        elif isinstance(each.value, FunctionType) and gap.endswith((": ", ":")):
            found, types = _Signature(each.value.inputs, each.value.results, True), []
        elif types and gap.strip() == ",":
            types.append(each.value)
        elif (is_plain := gap.rstrip().endswith(_ARROWS)) or _ends_in_colon(gap):
            inputs = found.results if is_plain else ()
            found = _Signature(inputs, types := [each.value], is_plain)
        else:
            types = []
    return found


def _ends_in_colon(gap: str) -> bool:
    """One that follows a name closely gives that name its type."""
    return gap.rstrip().endswith(":") and "%" not in gap.split()[-1]


def _type_of(attribute: Attribute) -> Type | None:
    type = attribute.value if isinstance(attribute, TypeAttr) else type_of_attribute(attribute)
    return None if type is UNKNOWN else type
