"""An op with all that it needs, as a module."""

from __future__ import annotations

import re
import textwrap
from collections.abc import Sequence
from graphlib import CycleError, TopologicalSorter

from ...base.diagnostics import Code
from ...documents.document import Document
from ...documents.fragment import Fragment
from ...ir.attributes import DictionaryAttr
from ...sema import Node, OpNode, Outside, Role, Semantics
from ...sema.entities import regions_around
from ...sema.occurrences import occurrences
from ...verify.checker import Checker
from ...verify.releases import ReleasePolicy
from ..logs.features import earlier_definition
from .pieces import CannotExtract, Piece, Value, fresh, results_of, text_of, uses_in

_find_aliases = re.compile(r'"(?:[^"\\]|\\.)*"|//.*|(?<![\w$])([#!][A-Za-z_][\w$-]*+)(?![.<])').findall


def op_on(document: Document, line: int) -> tuple[Semantics, OpNode]:
    """The first that starts on the line; or else the one whose text is there."""
    if not 0 <= line < len(document.lines) or not document.is_mlir:
        raise CannotExtract(f"there is no IR on line {line + 1}")
    sema = document.semantics_at(line)
    ops = [node for node in sema.nodes_on(range(line, line + 1)) if isinstance(node, OpNode)]
    there = (op for op in reversed(ops) if any(line in run for run in sema.own_lines(op)))
    op = next((each for each in ops if sema.line_of(each) == line), None) or next(there, None)
    if op is None:
        raise CannotExtract(f"there is no op on line {line + 1}")
    return sema, op


def needed_by(sema: Semantics, op: OpNode, depth: int | None = None) -> dict[OpNode, int]:
    """It and the ops that make its values, and so on, each with its distance. Each follows those that it uses."""
    distances, pending = {op: 0}, [op]
    makers: dict[OpNode, list[OpNode]] = {}
    for user in pending:
        definers = (value[0].definer for _, value in uses_in(sema, user)) if distances[user] != depth else ()
        makers[user] = [each for each in dict.fromkeys(definers) if isinstance(each, OpNode) and _can_move(each)]
        for maker in makers[user]:
            if maker not in distances:
                distances[maker] = distances[user] + 1
                pending.append(maker)
    if all(maker.precedes(user) for user, own in makers.items() for maker in own):
        return {each: distances[each] for each in sorted(distances, key=lambda each: each.position)}
    try:  # Blocks need not stand in the order in which they run.
        return {each: distances[each] for each in TopologicalSorter(makers).static_order()}
    except CycleError:
        raise CannotExtract("the ops that it needs use each other") from None


def _can_move(op: OpNode) -> bool:
    """Into a function of its own."""
    template = op.template
    return not (template.is_terminator or template.successors or (template.definition and template.definition.parents))


def slice_of(document: Document, sema: Semantics, op: OpNode, depth: int | None = None) -> str:
    """An op that is valid only where it stands comes with the op around it."""
    first_refusal = None
    while True:
        for reach in dict.fromkeys([depth, 0]):
            try:
                text = _Slicer(document, sema).module(op, reach)
            except CannotExtract as refusal:
                if reach == depth and not first_refusal and not _is_whole(op):
                    raise
                first_refusal = first_refusal or refusal
                continue
            if not (fault := _new_fault(text, sema)):
                return text
            first_refusal = first_refusal or CannotExtract(f"it would not be valid by itself: {fault}")
        if not op.block.region.depth:
            raise first_refusal or CannotExtract
        op = op.block.region.owner


def _is_whole(op: OpNode) -> bool:
    """Whether it needs no function around it."""
    return not op.block.region.depth or (
        op.template.symbol is not None and not op.template.defines and not op.template.operands
    )


def _new_fault(text: str, original: Semantics) -> str | None:
    """A reproducer may well have the error that it is to show."""
    fragment = Fragment(0, text.split("\n"), original.context, Outside.NOTHING)
    policy = ReleasePolicy(original.context)
    faults = policy.settle(fragment.sema, policy.sift(fragment.sema, fragment.problems))
    known = {each.message for own in original.follower(Checker).problems.values() for each in own} if faults else set()
    return next((each.message for each in faults if each.message not in known or each.code is Code.UNDEFINED), None)


class _Slicer:
    def __init__(self, document: Document, sema: Semantics) -> None:
        self._document, self._sema = document, sema
        self._symbols: dict[Node, Semantics] = {}

    def module(self, op: OpNode, depth: int | None) -> str:
        sema = self._sema
        if _is_whole(op) and not (op.template.defines or op.template.operands):
            self._add_symbol(sema, op)
            function = []
        else:
            ops = [*needed_by(sema, op, depth)]
            is_end = bool(op.template.is_terminator or op.template.successors) and not op.bodies
            returned: list[Value] = (
                [*dict.fromkeys(value for _, value in uses_in(sema, op))] if is_end else results_of(op)
            )
            piece = Piece(sema, ops[:-1] if is_end else ops, returned)
            for each in ops[:-1] if is_end else ops:
                self._add_symbols_in(sema, each)
            function = [piece.function(fresh("@slice", {name for each in self._symbols for name in each.bindings()}))]
        texts = [
            (own, text_of(own, each))
            for each, own in sorted(self._symbols.items(), key=lambda pair: pair[1].line_of(pair[0]))
        ]
        texts += [(sema, each) for each in function]
        aliases = _aliases([*texts, (sema, header := _header(op))])
        body = textwrap.indent("\n".join(text for _, text in texts), "  ")
        return "\n".join([*aliases, f"{header} {{", body, "}", ""])

    def _add_symbol(self, sema: Semantics, op: Node) -> None:
        if op not in self._symbols and not any(_holds(each, op) for each in self._symbols):
            self._symbols = {each: own for each, own in self._symbols.items() if not _holds(op, each)} | {op: sema}
            self._add_symbols_in(sema, op)

    def _add_symbols_in(self, sema: Semantics, op: Node) -> None:
        """Not those that it defines itself."""
        for node in op.walk():
            for use in occurrences(sema, node, Role.SYMBOL_USE) if node.template.mentions else ():
                if len(use.path) == 1 and (entity := use.entity):
                    if not _holds(op, entity.definer):
                        self._add_symbol(sema, entity.definer)
                elif len(use.path) == 1 and (earlier := earlier_definition(self._document, use)):
                    names = {name for each in self._symbols for name in each.bindings()}
                    if names.isdisjoint(earlier.node.bindings()):
                        self._add_symbol(earlier.sema, earlier.node)


def _holds(outer: Node, node: Node) -> bool:
    return any(region.depth and region.owner is outer for region in regions_around(node))


def _header(op: OpNode) -> str:
    """With the attributes of the nearest module, such as its data layout."""
    owners = (region.owner.template for region in regions_around(op) if region.depth)
    module = next((each for each in owners if each.name == "builtin.module"), None)
    attributes = {name: each for name, each in module.attributes.items() if "." in name} if module else {}
    return f"module attributes {DictionaryAttr.of(attributes)}" if attributes else "module"


def _aliases(texts: Sequence[tuple[Semantics, str]]) -> list[str]:
    """The definitions of all that the texts name, however indirectly."""
    found: dict[str, tuple[int, str]] = {}
    pending = [*texts]
    for sema, text in pending:
        for name in filter(None, _find_aliases(text)):
            if (alias := sema.alias(name)) and (definition := sema.text_of(sema.extent_of(alias))):
                if name not in found:
                    found[name] = sema.line_of(alias), definition
                    pending.append((sema, definition))
                elif found[name][1] != definition:
                    raise CannotExtract(f"'{name}' means different things in the dumps that it needs")
    return [text for _, text in sorted(found.values())]
