"""The maps and sets that an affine op applies, each with its operands."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import NamedTuple

from ...ir.affine import AffineExpr, AffineStructure
from ...syntax.tree.nodes import Node, OpNode, resolve
from ...syntax.tree.templates import OpTemplate, Use

ACCESSES = ("affine.load", "affine.store", "affine.vector_load", "affine.vector_store")
COMPUTATIONS = ("affine.apply", "affine.min", "affine.max")
LOOPS = ("affine.for", "affine.parallel")

_LAYOUTS: dict[str, tuple[str | None, ...]] = {
    **dict.fromkeys(COMPUTATIONS, ("map",)),
    **dict.fromkeys(("affine.load", "affine.vector_load", "affine.prefetch"), (None, "map")),
    **dict.fromkeys(("affine.store", "affine.vector_store"), (None, None, "map")),
    "affine.for": ("lowerBoundMap", "upperBoundMap"),
    "affine.parallel": ("lowerBoundsMap", "upperBoundsMap"),
    "affine.if": ("condition",),
    "affine.dma_start": (None, "src_map", None, "dst_map", None, "tag_map"),
    "affine.dma_wait": (None, "tag_map"),
}
"""How an op's operands start: the inputs of the named attribute, or with None one other operand."""


class Application(NamedTuple):
    structure: AffineStructure
    operands: Sequence[Use]

    def spelt(self, expression: AffineExpr, op: Node) -> str:
        """With the names of the op's operands put in."""
        names = [name_of(op, use) for use in self.operands]
        return with_names(expression, names[: self.structure.dims], names[self.structure.dims :])


def name_of(op: Node, use: Use) -> str:
    name = op.names[use.slot]
    return value_name(resolve(op, name)[0], name, use.number)


def value_name(definer: Node | None, name: str, number: int) -> str:
    """As the compiler prints it: every result of a group has its number, the first too."""
    is_in_group = isinstance(definer, OpNode) and len(definer.types_of(name)) > 1
    return f"{name}#{number}" if number or is_in_group else name


def with_names(expression: AffineExpr | AffineStructure, dims: Sequence[str], symbols: Sequence[str] = ()) -> str:
    return re.sub(
        r"\b([ds])(\d+)", lambda found: (dims if found[1] == "d" else symbols)[int(found[2])], str(expression)
    )


def applications(template: OpTemplate) -> Sequence[Application]:
    """None at all for an op that is broken."""
    return (
        template.definition.caches[_applications](template)
        if template.name in _LAYOUTS and template.definition and not template.is_tolerant
        else ()
    )


def _applications(template: OpTemplate) -> Sequence[Application]:
    found, start = [], 0
    for name in _LAYOUTS[template.name]:
        if name is None:
            start += 1
            continue
        structure = template.attributes.get(name)
        if not isinstance(structure, AffineStructure) or start + structure.inputs > len(template.operands):
            return ()
        found.append(Application(structure, template.operands[start : start + structure.inputs]))
        start += structure.inputs
    return found
