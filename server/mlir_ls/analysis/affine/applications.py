"""The maps and sets that an affine op applies, each with its operands."""

from __future__ import annotations

import re
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from ...ir.affine import AffineExpr, AffineStructure
from ...ir.base import Undecided
from ...sema import Node, OpNode, OpTemplate, Use
from ...sema.entities import operand_name
from ...sema.interfaces import APPLIED_MAPS, LOOP_BOUNDS, LOOP_STEPS
from ...sema.views import text_view


class Application(NamedTuple):
    structure: AffineStructure
    operands: Sequence[Use]

    def spelt(self, expression: AffineExpr, op: Node) -> str:
        """With the names of the op's operands put in."""
        names = [operand_name(op, use) for use in self.operands]
        return with_names(expression, names[: self.structure.dims], names[self.structure.dims :])


def with_names(expression: AffineExpr | AffineStructure, dims: Sequence[str], symbols: Sequence[str] = ()) -> str:
    return re.sub(
        r"\b([ds])(\d+)", lambda found: (dims if found[1] == "d" else symbols)[int(found[2])], str(expression)
    )


def applications(template: OpTemplate) -> Sequence[Application]:
    """None at all for an op that is broken."""
    definition = template.definition
    return definition.caches[_applications](template) if definition and APPLIED_MAPS.of(definition) else ()


def is_loop(op: OpNode) -> bool:
    return bool(LOOP_BOUNDS.of(op.template.definition) or LOOP_STEPS.of(op.template.definition))


def is_access(template: OpTemplate) -> bool:
    return template.has_trait("AffineReadOpInterface") or template.has_trait("AffineWriteOpInterface")


def _applications(template: OpTemplate) -> Sequence[Application]:
    with suppress(Undecided):
        applied = method(text_view(template)) if (method := APPLIED_MAPS.of(template.definition)) else []
        if all(start + structure.inputs <= len(template.operands) for structure, start in applied):
            return [Application(each, template.operands[start : start + each.inputs]) for each, start in applied]
    return ()
