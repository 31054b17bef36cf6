"""Runs an op's checks in the compiler's order, as far as the first problem, and only those that its template needs."""

from __future__ import annotations

from dataclasses import replace

from ..base.diagnostics import Code
from ..ir.base import Type, Undecided, named_types
from ..ods.caches import per_context
from ..ods.model.definitions import OpDefinition
from ..ods.releases import CURRENT
from ..sema.places import definition_place
from ..sema.reads import Reads
from ..sema.views import Op, Problems, outline
from ..syntax.tree.complaints import RedefinedSymbol
from ..syntax.tree.nodes import OpNode
from ..syntax.tree.problems import Note, Problem
from . import constraints, traits
from .blocks import check_terminator
from .traits import Check

_MOST_OUTLINES = 64


def check_op(node: OpNode, reads: Reads) -> Problem | None:
    """Verdicts are kept by all that a check sees without a read: regions' outlines, and targets' templates."""
    template, bodies = node.template, node.bodies
    key: object = (outline(bodies[0]) if len(bodies) == 1 else tuple(map(outline, bodies))) if bodies else None
    if template.successors:
        labels, names = node.block.region.names, node.names
        for slot, _ in template.successors:
            label = labels.get(names[slot])
            key = key, label and label.template
    pending = template.pending.get(key)
    if pending == ():
        return None
    parent = node.block.region.owner
    key_with_parent = "in", key, parent.template
    if key_with_parent in template.pending:
        reads.record(parent)
        return None
    checks = pending or (_checks_for(template.definition) if template.definition else (_dialect_attributes,))
    if template.unread and not pending:
        checks = tuple(check for check in checks if check in _DECLARED and check is not constraints.check_counts)
    read_count = len(reads.keys)
    reads.parent_count = 0
    problem, still_pending = _run(Op(node, reads), checks)
    if len(template.pending) > _MOST_OUTLINES:
        template.pending.clear()
    if pending is None:
        template.pending[key] = still_pending
    if problem is None and 0 < reads.parent_count == len(reads.keys) - read_count:
        template.pending[key_with_parent] = ()
    return problem


def check_parent(node: OpNode, reads: Reads) -> list[Problem]:
    """What can be checked of an op whose syntax is unknown."""
    definition = node.template.definition
    if node.template.error or definition is None or not definition.parents:
        return []
    problem, _ = _run(Op(node, reads), (traits.has_parent,))
    return [problem] if problem else []


def check_symbol(node: OpNode, name: str, reads: Reads) -> Problem | None:
    """That no op above it in its symbol table has its name."""
    region = node.block.region
    reads.keys.extend((name, region.owner))
    first, table = region.names[name], region.owner.template.definition
    if first is node or table is None or "SymbolTable" not in table.traits:
        return None
    notes = (Note(definition_place(first, name), "see existing symbol definition here"),)
    return Problem(
        Code.REDEFINED, RedefinedSymbol(f"redefinition of symbol named '{name[1:]}'"), Op(node, reads).place, notes
    )


def _run(op: Op, checks: tuple[Check, ...]) -> tuple[Problem | None, tuple[Check, ...]]:
    """The first problem, and the checks that may say otherwise for another op of this template."""
    far: tuple[Check, ...] = ()
    reads = op.reads
    named: list[Type] = []
    token = named_types.set(named)
    try:
        for position, check in enumerate(checks):
            read_count = len(reads.keys)
            try:
                for problem in check(op):
                    if problem.code is Code.INVARIANT and check in _DECLARED:
                        problem.code = Code.CONSTRAINT
                    if named:
                        problem.complaint = replace(problem.complaint, types=(*dict.fromkeys(named),))
                    return problem, far + checks[position:]
            except Undecided:
                pass
            except constraints.Halt:
                break
            except (LookupError, ValueError):
                # It asked another op for a part that only the catalogue's version of that op has.
                if reads.context.is_stock and reads.context.release is op.release is CURRENT:
                    raise
            named.clear()
            if len(reads.keys) > read_count:
                far += (check,)
    finally:
        named_types.reset(token)
    return None, far


@per_context
def _checks_for(definition: OpDefinition) -> tuple[Check, ...]:
    names, hooks = definition.trait_order, definition.dialect.hooks
    checks: list[Check] = [constraints.check_counts]
    checks += [traits.has_parent] * bool(definition.parents)
    checks += [traits.STRUCTURAL[name] for name in names if name in traits.STRUCTURAL]
    checks += [constraints.check_attributes, constraints.check_types]
    checks += [constraints.check_relations] * bool(definition.relations)
    checks += [constraints.check_regions] * bool(definition.regions)
    checks.append(constraints.require_known_types)
    owners = [*names, *[definition.name] * (not definition.predates_verifier)]
    for name in owners:
        checks += [*filter(None, [traits.BY_NAME.get(name)]), *hooks.invariants.get(name, ())]
    if definition.regions:
        checks += [_terminators, traits.single_block_terminator] + [traits.symbol_table] * ("SymbolTable" in names)
    checks += [check for name in owners for check in hooks.late_invariants.get(name, ())]
    return (*(check for check in checks if hooks.fitting(check, definition.fit)), _dialect_attributes)


def _terminators(op: Op) -> Problems:
    """Each region's first block ends in a terminator, and one that is only implied passes its own checks."""
    assert isinstance(op.reads.subject, OpNode)
    for body in op.reads.subject.bodies:
        if first := body.first_block:
            yield from check_terminator(first)
    for region in op.regions:
        if not region.is_implied and (implied := region.implied_terminator) and not implied.definition.regions:
            problem, _ = _run(implied, _checks_for(implied.definition))
            yield from [problem] if problem else []


def _dialect_attributes(op: Op) -> Problems:
    context = op.reads.context
    hooks = context.hooks
    for name in op.attributes:
        prefix, dot, _ = name.partition(".")
        if dot and (dialect := context.dialect(prefix)):
            check = hooks.attribute_invariants.get(name) or hooks.attribute_invariants.get(f"{prefix}.*")
            yield from check(op) if check and hooks.fitting(check, dialect.fit) else ()


_DECLARED = {
    constraints.check_counts,
    constraints.check_attributes,
    constraints.check_types,
    constraints.check_relations,
    constraints.check_regions,
    traits.has_parent,
    traits.symbol_table,
    traits.single_block_terminator,
    *traits.STRUCTURAL.values(),
    *traits.BY_NAME.values(),
}
