"""Inlay hints: result types that an op does not spell, and the operand that each map identifier stands for."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache
from itertools import pairwise
from typing import Literal, NamedTuple

from ...base.positions import Position
from ...documents.document import Document
from ...documents.fragment import Fragment
from ...ir.affine import AffineStructure
from ...ir.base import UNKNOWN, Type, Undecided, joined
from ...ir.types import INDEX
from ...syntax.parsing.parser import Parser
from ...syntax.tokens import END
from ...syntax.tree.nodes import AliasNode, Node, OpNode
from ...syntax.tree.parse_error import ParseError
from ...syntax.tree.spans import COLUMN_MASK
from ...syntax.tree.templates import Identifier, Mark, OpTemplate, Role, Use
from ..cursor import fragments_between, maps_of, nodes_between, text_between
from ..rereading import PartSource

_LONGEST_LABEL = 48
_LONGEST_TAIL = 200
_OPERANDS_FOLLOW = r"\s*\((?:\s*\)\s*\[)?\s*"
_follows_alias = re.compile(_OPERANDS_FOLLOW).fullmatch
_follows_map = re.compile(rf"(?:[^>]|->|>=)*>{_OPERANDS_FOLLOW}").fullmatch
_match_count = re.compile(r"\s*:\s*\d+").match


class Hint(NamedTuple):
    position: Position
    label: str
    kind: Literal["type", "identifier", "operand"]
    """An identifier stands before its operand, and an operand after its identifier."""


def inlay_hints(document: Document, first: int, stop: int) -> list[Hint]:
    hints = []
    for part, low, high in fragments_between(document, first, stop):
        finder = _Finder(document, part)
        hints += [hint for node in nodes_between(part.tree.root, low, high) for hint in finder.hints(node)]
    return sorted(hint for hint in hints if first <= hint.position.line < stop)


class _Plan(NamedTuple):
    """What to show for each op of one template."""

    types: list[tuple[Mark, str]]
    inline: list[tuple[Identifier, Use]]
    aliased: list[tuple[str, list[Use]]]


class _Finder:
    def __init__(self, document: Document, part: Fragment) -> None:
        self._part = part
        self._source = PartSource(document, part)
        self._plans: dict[OpTemplate, _Plan | None] = {}
        self._identifiers: dict[str, list[Identifier]] = {}
        self._text = cache(str)

    def hints(self, node: Node) -> list[Hint]:
        if not isinstance(node, OpNode):
            return []
        if node.template not in self._plans:
            made = _Plan(list(self._unspelt_types(node)), list(self._inline_maps(node)), list(self._aliased_maps(node)))
            self._plans[node.template] = made if any(made) else None
        plan = self._plans[node.template]
        return list(self._placed(node, plan)) if plan else []

    def _placed(self, node: OpNode, plan: _Plan) -> Iterator[Hint]:
        tree, top = self._part.tree, self._part.first_line
        for mark, label in plan.types:
            line, column = tree.position_of(node, mark.span[0]) if mark.subject else node.position
            column += len(node.names[mark.subject])
            count = _match_count(tree.lines[line], column)
            yield Hint(Position(top + line, count.end() if count else column), label, "type")
        for identifier, use in plan.inline:
            line, column = tree.position_of(node, identifier.declaration[1])
            yield Hint(Position(top + line, column), f"= {text_between(self._part, node, *use.span)}", "operand")
        for name, uses in plan.aliased:
            for identifier, use in zip(self._identifiers_of(name), uses):
                line, column = tree.position_of(node, use.span[0])
                if node.names[use.slot][1:] != identifier.name:
                    yield Hint(Position(top + line, column), f"{identifier.name}:", "identifier")

    def _unspelt_types(self, node: OpNode) -> Iterator[tuple[Mark, str]]:
        template = node.template
        if template.is_generic or template.is_tolerant or not template.defines:
            return
        tail = text_between(
            self._part, node, template.end - min(template.end & COLUMN_MASK, _LONGEST_TAIL), template.end
        )
        if all(tail.endswith((f" : {text}", f"-> {text}")) for text in map(self._text, template.result_types)):
            return
        spelt = self._spelt_types(node)
        for mark in template.marks:
            if mark.role is Role.VALUE_DEFINITION and mark.subject < len(template.defines):
                types = template.defines[mark.subject]
                is_known = all(type is not UNKNOWN for type in types)
                if is_known and not all(self._is_among(type, spelt) for type in types):
                    label = self._text(types[0]) if len(types) == 1 else f"({joined(map(self._text, types))})"
                    yield mark, f": {label if len(label) <= _LONGEST_LABEL else label[: _LONGEST_LABEL - 1] + '…'}"

    def _spelt_types(self, node: OpNode) -> set[Type | str]:
        """The whole types in an op's own text, and each `<…>` that may be a type without its mnemonic."""
        tree, spelt = self._part.tree, set[Type | str]()
        starts = [tree.position_of(node, node.template.name_span[1]), *(body.position for body in node.bodies)]
        ends = [body.items[0].position if body.items else body.position for body in node.bodies]
        for start, end in zip(starts, [*ends, tree.position_of(node, node.template.end)]):
            p = Parser(self._source, *start)
            while p.kind != END and (here := (p.line, p.start)) < end:
                with suppress(ParseError, Undecided):
                    if p.token == "<":
                        spelt.add("".join(p.text[p.start :].split()))
                    elif p.token == "{" and p.text[p.end :].strip():
                        p.dictionary()
                    elif p.token != "(" and p.at_type():
                        spelt.add(p.type())
                if (p.line, p.start) == here:
                    p.advance()
        return spelt

    def _is_among(self, type: Type, spelt: set[Type | str]) -> bool:
        if any(each is type for each in spelt):
            return True
        _, bracket, rest = self._text(type).replace(" ", "").partition("<")
        return bool(bracket) and any(isinstance(each, str) and each.startswith(bracket + rest) for each in spelt)

    def _inline_maps(self, node: OpNode) -> Iterator[tuple[Identifier, Use]]:
        for marks in maps_of(self._part, node):
            identifiers = _declared(marks)
            uses = self._operands_after(node, marks[-1], len(identifiers), _follows_map)
            yield from zip(identifiers, uses or _generic_operands(node.template, len(identifiers)))

    def _aliased_maps(self, node: OpNode) -> Iterator[tuple[str, list[Use]]]:
        for mark in node.template.marks:
            if mark.role is Role.ALIAS_USE and (count := len(self._identifiers_of(mark.subject))):
                uses = self._operands_after(node, mark, count, _follows_alias) or _generic_operands(
                    node.template, count
                )
                if uses:
                    yield mark.subject, uses

    def _identifiers_of(self, name: str) -> list[Identifier]:
        """Those of the map or set that an alias names."""
        if name not in self._identifiers:
            node = self._part.tree.root.names.get(name)
            is_map = isinstance(node, AliasNode) and isinstance(node.template.value, AffineStructure)
            self._identifiers[name] = _declared(node.template.marks) if node and is_map else []
        return self._identifiers[name]

    def _operands_after(self, node: OpNode, last: Mark, count: int, follows: Callable[[str], object]) -> list[Use]:
        """The `(%dims)[%symbols]` that a map is applied to, in any dialect."""
        marks = node.template.marks
        after = marks[marks.index(last) + 1 :][:count]
        uses = [mark.subject for mark in after if mark.role is Role.VALUE_USE]
        if len(uses) < count or not follows(text_between(self._part, node, last.span[1], uses[0].span[0])):
            return []
        gaps = (text_between(self._part, node, one.span[1], other.span[0]) for one, other in pairwise(uses))
        return uses if all("".join(gap.split()) in (",", ")[") for gap in gaps) else []


def _declared(marks: list[Mark]) -> list[Identifier]:
    return [mark.subject for mark in marks if mark.role is Role.IDENTIFIER and mark.span == mark.subject.declaration]


def _generic_operands(template: OpTemplate, count: int) -> list[Use]:
    """In generic form, an op that has one map and just an index for each of its inputs."""
    maps = [value for value in template.attributes.values() if isinstance(value, AffineStructure)]
    is_applied = template.is_generic and template.definition and [each.inputs for each in maps] == [count]
    indices = [use for use in template.operands if use.type is INDEX]
    return indices if is_applied and len(indices) == len(template.operands) == count else []
