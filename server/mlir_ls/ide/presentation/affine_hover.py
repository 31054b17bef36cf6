"""What hover adds about maps, sets, index values and `linalg` ops, as paragraphs of Markdown."""

from __future__ import annotations

import math
from collections.abc import Iterator
from contextlib import suppress

from ...analysis.affine.applications import applications, is_loop, with_names
from ...analysis.affine.kinds import kind_of, unused_in
from ...analysis.affine.nest import Counter, Nest
from ...analysis.affine.pictures import picture
from ...analysis.affine.questions import Extent, extent
from ...analysis.affine.scope import Scopes
from ...analysis.affine.simplify import simplified
from ...ir.affine import AffineExpr, AffineMap, Constant, Dim, IntegerSet
from ...ir.base import HEAVIEST, Undecided, joined
from ...sema import BlockNode, OpNode, Place
from ...sema.entities import Entity
from ...sema.interfaces import EXTREME
from ...sema.structures import Site
from .markdown import code_block

_LONGEST_EXPLAINED = 2000


def explain_structure(site: Site | None) -> Iterator[str]:
    """Identifiers go by the names that the compiler prints: `d0`, `s0`."""
    if site is None or site.structure.weight > HEAVIEST or len(str(site.structure)) > _LONGEST_EXPLAINED:
        return
    simpler = simplified(site.structure)
    if simpler is not site.structure:
        yield f"Simplified:\n{code_block(str(simpler))}"
    kind = kind_of(simpler) or kind_of(site.structure)
    is_trivial = kind is not None and isinstance(simpler, IntegerSet)
    unused = [] if is_trivial else unused_in(simpler)
    facts = [f"{kind}."] * bool(kind) + [f"Does not use {joined(f'`{each}`' for each in unused)}."] * bool(unused)
    if facts:
        yield " ".join(facts)
    if applied := _applied(site):
        yield f"Here: `{applied}`"
    is_identity = isinstance(simpler, AffineMap) and simpler.is_identity
    if not is_trivial and not is_identity and (drawn := picture(site.structure)):
        yield code_block(drawn, "text")


def explain_value(entity: Entity) -> Iterator[str]:
    """The range of an induction variable, or of what an affine op computes."""
    definer, name = entity
    if isinstance(definer, BlockNode) and is_loop(definer.region.owner):
        scope = Scopes().inside(definer.region).fork()
    elif isinstance(definer, OpNode) and EXTREME.of(definer.template.definition):
        scope = Scopes().at(definer)
    else:
        return
    value = scope.value(definer, name)
    variable = scope.nest.variables[value.position] if isinstance(value, Dim) else None
    if isinstance(definer, BlockNode) and not isinstance(variable, Counter):
        return
    found = extent(scope.nest, value)
    if found is None:
        yield "Range: empty, since this never runs."
    elif isinstance(variable, Counter):
        step = f", in steps of {variable.step}" * (variable.step > 1)
        yield f"Range: {_range(found)}{step}{_bounds(variable, scope.nest)}."
    else:
        yield f"Range: {_range(found)}."


def explain_op(node: OpNode) -> Iterator[str]:
    if not node.template.has_trait("LinalgOp"):
        return
    from ...analysis.affine.structured import structure_of  # Only here, since it loads the dialect.

    with suppress(Undecided):
        loops, inputs, outputs = structure_of(node)
        lines = [f"for {name} in 0..{'?' if size is None else size - 1}" for name, _, size in loops]
        width = max(map(len, lines), default=0)
        lines = [f"{line:{width}}  {loop.kind}" for line, loop in zip(lines, loops)]
        lines += [f"{role:4} {joined(accesses)}" for role, accesses in (("ins", inputs), ("outs", outputs)) if accesses]
        yield code_block("\n".join(lines), "text")


def _range(found: Extent) -> str:
    (low, high), is_exact = found
    if math.isinf(low) and math.isinf(high):
        return "unknown"
    if math.isinf(low) or math.isinf(high):
        return f"at most {high}" if math.isinf(low) else f"at least {low}"
    return f"always {low}" if low == high else f"{'' if is_exact else 'within '}{low}..{high}"


def _bounds(counter: Counter, nest: Nest) -> str:
    """Where they say more than the range does."""
    names, bounds = [variable.name or "?" for variable in nest.variables], counter.lower + counter.upper
    if all(isinstance(bound, Constant) for bound in bounds):
        return ""

    def spelt(choice: str, side: tuple[AffineExpr, ...]) -> str:
        listed = joined(with_names(bound, names) for bound in side)
        return f"{choice}({listed})" if len(side) > 1 else listed

    return f", with `{spelt('max', counter.lower)} <= {counter.name} < {spelt('min', counter.upper)}`"


def _applied(site: Site) -> str | None:
    """Its results or constraints with the operands put in. A loop may use one map twice: its operands follow it."""
    node, structure = site.node, site.structure
    found = applications(node.template) if isinstance(node, OpNode) else []
    found = [each for each in found if each.structure is structure and each.operands]
    after = [each for each in found if site.sema.range_of(Place(node, each.operands[0].span)).start >= site.range.end]
    if not after and len(found) != 1:
        return None
    spelt = [(after or found)[0].spelt(each, node) for each in structure.expressions]
    if isinstance(structure, IntegerSet):
        spelt = [f"{each} {'==' if equal else '>='} 0" for each, (_, equal) in zip(spelt, structure.constraints)]
    return f"({joined(spelt)})"
