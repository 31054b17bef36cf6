"""What a probe has learnt of an op's operands: which one is at the cursor, and what type it should have."""

from __future__ import annotations

from contextlib import suppress
from typing import NamedTuple

from ...ir.base import UNKNOWN, Type, Undecided
from ...ir.types import FunctionType
from ...ods.model.parts import Part
from ...sema.signatures import signature_of
from ...syntax.items.inference import complete
from ...syntax.parsing.op_parser import ALL_OPERANDS
from ...syntax.tree.nodes import BlockNode, OpNode
from ...syntax.tree.parse_error import ParseError
from ...syntax.tree.templates import Role, Use
from .probe import Probe
from .scope import symbol
from .site import Site


class Callee(NamedTuple):
    node: OpNode
    type: FunctionType


def uses_of(probe: Probe) -> list[Use]:
    return [mark.subject for mark in probe.marks if mark.role is Role.VALUE_USE]


def actual_type(site: Site, probe: Probe, use: Use) -> Type:
    return site.type_of(probe.names[use.slot], use.number)


def group_of(probe: Probe, use: Use) -> Part | None:
    """A hand-written or generic syntax files its operands late; until then they are taken to come in order."""
    definition = probe.template.definition
    if definition is None:
        return None
    groups = {name: uses for name, uses in probe.operand_groups.items() if name != ALL_OPERANDS and uses}
    if name := next((name for name, uses in groups.items() if use in uses), None):
        return definition.parts.get(name)
    unfiled = [each for each in uses_of(probe) if not any(each in uses for uses in groups.values())]
    parts = [part for part in definition.operands if part.name not in probe.operand_groups]
    if definition.format and not probe.template.is_generic:  # A format files an optional operand as it reads it.
        parts = [part for part in parts if part.arity != "?"]
    position = unfiled.index(use)
    return next((part for number, part in enumerate(parts) if number == position or "*" in part.arity), None)


def infer(probe: Probe) -> None:
    """Work out the types that follow from those read so far, however unfinished the op is."""
    for name in [name for name, types in probe.group_types.items() if not types]:
        del probe.group_types[name]
    if probe.template.definition:
        with suppress(ParseError, Undecided, LookupError):
            complete(probe)


def infer_from_values(site: Site, probe: Probe) -> None:
    """The same, taking each group whose types are not spelt yet to have those of its values."""
    for name, uses in probe.operand_groups.items():
        types = [actual_type(site, probe, use) for use in uses]
        if not probe.group_types.get(name) and all(type is not UNKNOWN for type in types):
            probe.group_types[name] = types
    infer(probe)


def callee_of(site: Site, probe: Probe) -> Callee | None:
    """The function that the op names, if it names one."""
    paths = [mark.subject for mark in probe.marks if mark.role is Role.SYMBOL_USE]
    definition = probe.template.definition
    if not paths or (definition and "CallOpInterface" not in definition.traits):
        return None
    node = symbol(site, max(paths, key=len))
    type = signature_of(node) if node else None
    return Callee(node, type) if node and type else None


def wanted_type(site: Site, probe: Probe, use: Use) -> Type:
    """From the op's own types; else from the other operands, or from whatever receives the value."""
    if use.type is UNKNOWN and (receivers := _receivers(site, probe, use)):
        return receivers[probe.list_index] if probe.list_index < len(receivers) else UNKNOWN
    if use.type is UNKNOWN:
        infer_from_values(site, probe)
    for name, uses in probe.operand_groups.items():
        types = probe.group_types.get(name, [])
        if use.type is UNKNOWN and use in uses[: len(types)]:
            return types[uses.index(use)]
    return use.type


def _receivers(site: Site, probe: Probe, use: Use) -> tuple[Type, ...]:
    if callee := callee_of(site, probe):
        return callee.type.inputs
    if earlier := [slot for slot, _ in probe.template.successors if slot < use.slot]:
        block = site.region.names.get(probe.names[earlier[-1]])
        return tuple(each.type for each in block.template.arguments) if isinstance(block, BlockNode) else ()
    definition, owner = probe.template.definition, site.region.owner
    if definition and "ReturnLike" in definition.traits:
        function = signature_of(owner)
        return function.results if function else owner.template.result_types
    return ()
