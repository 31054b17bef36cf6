"""Inlay hints: result types that an op does not spell, the operands of maps, and whether a loop is parallel."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cache
from typing import Literal, NamedTuple

from ...analysis.affine.applications import is_loop
from ...analysis.affine.scope import Scopes
from ...base.positions import Position
from ...documents.document import Document
from ...ir.affine import AffineStructure
from ...ir.base import UNKNOWN, joined
from ...sema import Identifier, Node, OpNode, OpTemplate, Role, Semantics
from ...sema.lexical import code_end
from ...sema.likely_types import likely_type, spelt_type
from ...sema.occurrences import Occurrence, maps_of, occurrences
from ...sema.spelt import spells_type
from ...sema.structures import applied_to

_LONGEST_LABEL = 48
_LONGEST_TAIL = 200
_MOST_LOOPS = 150
"""For one request, which some editors make for a whole file."""
_match_result = re.compile(r"(?:\s*:\s*\d+)?").match


class Hint(NamedTuple):
    position: Position
    label: str
    kind: Literal["type", "identifier", "operand", "verdict"]
    """An identifier stands before its operand, and an operand after its identifier."""


def inlay_hints(document: Document, first: int, stop: int) -> list[Hint]:
    hints = []
    for fragment, lines in document.fragments_on(range(first, stop)):
        finder = _Finder(fragment.sema)
        hints += [hint for node in fragment.sema.nodes_on(lines) for hint in finder.hints(node)]
    return sorted(hint for hint in hints if first <= hint.position.line < stop)


class _Plan(NamedTuple):
    """What to show for each op of one template, as found for the first."""

    types: list[tuple[Occurrence, str]]
    inline: list[tuple[Occurrence, Occurrence]]
    """Identifiers and their operands."""
    aliased: list[tuple[Identifier, Occurrence]]


class _Finder:
    def __init__(self, sema: Semantics) -> None:
        self._sema = sema
        self._plans: dict[OpTemplate, _Plan | None] = {}
        self._text = cache(str)
        self._scopes = Scopes()
        self._loops_left = _MOST_LOOPS

    def hints(self, node: Node) -> list[Hint]:
        if not isinstance(node, OpNode):
            return []
        if node.template not in self._plans:
            made = _Plan(list(self._unspelt_types(node)), list(self._inline_maps(node)), list(self._aliased_maps(node)))
            self._plans[node.template] = made if any(made) else None
        plan = self._plans[node.template]
        if node.template.is_tolerant and not node.template.error:
            plan = (plan or _Plan([], [], []))._replace(types=list(self._likely_types(node)))
        return [*(self._placed(node, plan) if plan else ()), *self._verdict(node)]

    def _verdict(self, op: OpNode) -> Iterator[Hint]:
        if op.bodies and is_loop(op) and not op.template.is_tolerant and self._loops_left:
            from ...analysis.memory.loops import Loop
            from ...analysis.memory.verdicts import verdict_on

            self._loops_left -= 1
            line = self._sema.lines_of(op.bodies[0]).start
            text = self._sema.line(line)
            if (kind := verdict_on(Loop(op, self._scopes)).kind) != "unknown" and op.bodies[0].opens_line:
                yield Hint(Position(line, len(text[: code_end(text)].rstrip())), kind, "verdict")

    def _likely_types(self, node: OpNode) -> Iterator[tuple[Occurrence, str]]:
        """These depend on the uses, so ops of one template may differ."""
        for result, types in zip(occurrences(self._sema, node, Role.VALUE_DEFINITION), node.template.defines):
            if (entity := result.entity) and len(types) == 1:
                likely = likely_type(self._sema, entity)
                if likely and likely is not spelt_type(self._sema, entity)[0]:
                    yield result, _label(self._text(likely))

    def _placed(self, node: OpNode, plan: _Plan) -> Iterator[Hint]:
        for result, label in plan.types:
            result = result.in_node(node)
            line, column = result.range.start
            count = _match_result(self._sema.line(line), column + len(result.name or ""))
            yield Hint(Position(line, count.end() if count else column), label, "type")
        for identifier, operand in plan.inline:
            yield Hint(identifier.in_node(node).range.end, f"= {operand.in_node(node).text}", "operand")
        for declared, operand in plan.aliased:
            operand = operand.in_node(node)
            if operand.name != f"%{declared.name}":
                yield Hint(operand.range.start, f"{declared.name}:", "identifier")

    def _unspelt_types(self, node: OpNode) -> Iterator[tuple[Occurrence, str]]:
        template = node.template
        if template.is_generic or template.is_tolerant or not template.defines:
            return
        line, column = self._sema.own_text(node)[-1].end
        tail = self._sema.line(line)[max(column - _LONGEST_TAIL, 0) : column]
        if all(tail.endswith((f" : {text}", f"-> {text}")) for text in map(self._text, template.result_types)):
            return
        is_spelt = spells_type(self._sema, node)
        for result, types in zip(occurrences(self._sema, node, Role.VALUE_DEFINITION), template.defines):
            if all(type is not UNKNOWN for type in types) and not all(map(is_spelt, types)):
                label = self._text(types[0]) if len(types) == 1 else f"({joined(map(self._text, types))})"
                yield result, _label(label)

    def _inline_maps(self, node: OpNode) -> Iterator[tuple[Occurrence, Occurrence]]:
        for identifiers in maps_of(self._sema, node):
            declared = [each for each in identifiers if each.is_definition]
            yield from zip(declared, applied_to(identifiers[-1], len(declared)))

    def _aliased_maps(self, node: OpNode) -> Iterator[tuple[Identifier, Occurrence]]:
        for use in occurrences(self._sema, node, Role.ALIAS_USE):
            alias = self._sema.alias(use.name or "")
            if alias and isinstance(alias.template.value, AffineStructure):
                declared = [o.identifier for o in occurrences(self._sema, alias) if o.identifier and o.is_definition]
                yield from zip(declared, applied_to(use, len(declared))) if declared else ()


def _label(type: str) -> str:
    return f": {type if len(type) <= _LONGEST_LABEL else type[: _LONGEST_LABEL - 1] + '…'}"
