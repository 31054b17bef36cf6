"""Checks on names: each is defined once, and each use sees a definition of its type that dominates it."""

from __future__ import annotations

from collections.abc import Iterator
from types import NoneType

from ..base.diagnostics import Code
from ..ir.attributes import LocationAttr
from ..ir.base import Type, Undecided
from ..ir.dialect_values import DialectAttr, OpaqueAttr
from ..sema.dominance import dominators_of
from ..sema.places import definition_place, on_name_line
from ..syntax.tree.complaints import TypeMismatch
from ..syntax.tree.nodes import AliasNode, BlockNode, Node, OpNode, RegionNode, resolve
from ..syntax.tree.problems import Note, Place, Problem
from ..syntax.tree.templates import Use
from .later_definitions import LaterDefinitions


def check_uses(op: OpNode, later: LaterDefinitions) -> Iterator[Problem]:
    has_mismatch = False
    for position, use in enumerate(op.template.operands):
        problem = _check_use(op, position, use, later)
        if problem and not (has_mismatch and problem.code is Code.TYPE_MISMATCH):
            has_mismatch |= problem.code is Code.TYPE_MISMATCH
            yield problem


def _check_use(op: OpNode, position: int, use: Use, later: LaterDefinitions) -> Problem | None:
    name, here = op.names[use.slot], Place(op, use.span)
    definer, inner = resolve(op, name)
    if definer is None:
        return _check_unseen(op, position, use, later)
    if _is_guess(definer):
        return None
    is_above = definer is not inner and definer.precedes(inner)
    if problem := _check_type(here, use, definer, name, is_above):
        return problem
    if not _fence(op.block.region, definer.block.region) and _dominates(definer, inner, is_above):
        return None
    return _out_of_reach(op, position, use, definer)


def _check_unseen(op: OpNode, position: int, use: Use, later: LaterDefinitions) -> Problem | None:
    """To the compiler, the next definition of an undefined name is its definition, wherever that is."""
    name, here = op.names[use.slot], Place(op, use.span)
    definer = later.next_after(op, name)
    if definer is None or _is_guess(definer):
        cause = name, op.block.region.scope
        return Problem(Code.UNDEFINED, "use of undeclared SSA value name", here, misspelt=name, cause=cause)
    if isinstance(definer, BlockNode) and definer.is_entry:
        notes = (Note(here, "previously referenced here"),)
        message = _redefinition_message(definer, name)
        return Problem(Code.REDEFINED, message, definition_place(definer, name), notes, cause=(name, definer))
    return _check_type(here, use, definer, name, is_above=False) or _out_of_reach(op, position, use, definer)


def _check_type(here: Place, use: Use, definer: Node, name: str, is_above: bool) -> Problem | None:
    types = definer.types_of(name)
    if definer.template.error or (use.number < len(types) and not _differ(use.type, types[use.number])):
        return None
    there = definition_place(definer, name)
    if use.number >= len(types):
        return Problem(Code.UNDEFINED, "reference to invalid result number", here, (Note(there, "defined here"),))
    actual, cause = types[use.number], (name, definer, use.number, use.type)
    mismatch = TypeMismatch(name, use.number, use.type, actual, is_use_first=not is_above)
    if is_above:
        return Problem(Code.TYPE_MISMATCH, mismatch, here, (Note(there, "defined here"),), cause=cause)
    notes = (Note(here, f"previously used here with type '{use.type}'"),)
    return Problem(Code.TYPE_MISMATCH, mismatch, there, notes, cause=(cause, "ahead"))


def _out_of_reach(op: OpNode, position: int, use: Use, definer: Node) -> Problem | None:
    at = Place(op, on_name_line(op, use.span))
    defined = Note(definition_place(definer, op.names[use.slot]), "defined here")
    if fence := _fence(op.block.region, definer.block.region):
        required = Note(Place(fence.owner, fence.owner.template.name_span), "required by region isolation constraints")
        message = f"'{op.template.name}' op using value defined outside the region"
        return Problem(Code.ISOLATION, message, at, (defined, required))
    if _is_dead(op.block):
        return None
    return Problem(Code.DOMINANCE, f"operand #{position} does not dominate this use", at, (defined,))


def _differ(first: Type, second: Type) -> bool:
    try:
        return first != second
    except Undecided:
        return False


def _fence(region: RegionNode, home: RegionNode) -> RegionNode | None:
    """The isolated region that lies between a use in one region and a definition in the other."""
    around_home = set()
    outer: RegionNode | None = home
    while outer:
        around_home.add(outer)
        outer = outer.outer
    while region not in around_home:
        if region.form.is_isolated:
            return region
        region = region.owner.block.region
    return None


def _is_dead(block: BlockNode) -> bool:
    """The compiler does not check dominance in a block that is never reached."""
    return bool(block.region.labels) and not dominators_of(block.region).reaches(block)


def _dominates(definer: Node, inner: Node, is_above: bool) -> bool:
    region = inner.block.region
    if region.form.may_be_graph and (region.owner.template.definition is None or len(region.blocks) < 2):
        return True
    if definer.block is inner.block:
        return is_above
    return dominators_of(region).dominates(definer.block, inner.block)


def earlier_definition(node: Node, name: str) -> Node | None:
    """The definition that makes this node's a redefinition."""
    region = node.block.region
    first = region.names[name]
    if first is not node:
        return None if _is_guess(first) else first
    if region.repeated and (name, node) in region.repeated:
        return node
    while region.depth and not region.form.may_shadow and name[0] == "%":
        inner = region.owner
        region = inner.block.region
        if (outer := region.names.get(name)) is not None:
            return outer if outer.precedes(inner) and not _is_guess(outer) else None
    return None


def _is_guess(node: Node) -> bool:
    return isinstance(node, BlockNode) and node.template.is_guess


def check_definitions(node: Node) -> Iterator[Problem]:
    for name in dict.fromkeys(node.names[: len(node.template.defines)]):
        if not _is_guess(node) and (earlier := earlier_definition(node, name)):
            notes = (Note(definition_place(earlier, name), "previously defined here"),)
            yield Problem(Code.REDEFINED, _redefinition_message(node, name), definition_place(node, name), notes)


def _redefinition_message(node: Node, name: str) -> str:
    if isinstance(node, BlockNode) and node.is_entry:
        return f"region entry argument '{name}' is already in use"
    if isinstance(node, AliasNode):
        return f"redefinition of {'attribute' if name[0] == '#' else 'type'} alias id '{name[1:]}'"
    return f"redefinition of {'block' if name[0] == '^' else 'SSA value'} '{name}'"


def check_locations(node: Node, root: RegionNode) -> Iterator[Problem]:
    for _, span, slot in node.template.locations:
        name = node.names[slot]
        alias = root.names.get(name)
        if not isinstance(alias, AliasNode):
            yield Problem(
                Code.UNDEFINED, "operation location alias was never defined", Place(node, span), misspelt=name
            )
        elif not may_be_location(alias):
            message = f"expected location, but found '{alias.template.value}'"
            yield Problem(Code.INVALID_ATTRIBUTE, message, Place(node, span))


def may_be_location(alias: AliasNode) -> bool:
    return isinstance(alias.template.value, (LocationAttr, OpaqueAttr, DialectAttr, NoneType))
