"""Makes a function of pasted ops, with an argument for each name that they do not define."""

from __future__ import annotations

import textwrap
from collections.abc import Iterator
from functools import partial

from ...base.positions import Position, Range
from ...documents.document import Document
from ...documents.fragment import Fragment
from ...ir.base import UNKNOWN, Type, joined
from ...ir.types import FunctionType
from ...sema import AliasNode, OpNode, Outside, Role, Semantics
from ...sema.likely_types import type_at
from ...sema.occurrences import Occurrence, occurrences
from ..edits import Action, Edit
from .pieces import CannotExtract, fresh, result_list


def wrappings(document: Document, selection: Range) -> Iterator[Action]:
    fragment = document.fragment_at(selection.start.line)
    loose = (
        node
        for node in fragment.problems
        if isinstance(node, OpNode) and not node.block.region.depth and not _is_declaration(node)
        for each in occurrences(fragment.sema, node)
        if _is_free(each)
    )
    if next(loose, None):
        ops = [each for each in fragment.sema.root.items if isinstance(each, OpNode) and not _is_declaration(each)]
        start, end = fragment.sema.position_of(ops[0]), fragment.sema.extent_of(ops[-1]).end
        if start.line <= selection.end.line and selection.start.line <= end.line:
            yield Action("Wrap in a function", [], later=partial(_wrapped, document, fragment.sema, Range(start, end)))


def _is_free(name: Occurrence) -> bool:
    """A broken op's operand may be taken for an argument of its region."""
    return bool(name.use) and (not name.entity or name.entity.definer.block.region.owner is name.node)


def _is_declaration(op: OpNode) -> bool:
    return (op.template.symbol or "?")[0] == "@" or op.template.name == "builtin.module"


def _wrapped(document: Document, sema: Semantics, where: Range) -> list[Edit]:
    """It is read again inside a function, where `call` and `return` are known."""
    items = sema.root.items
    if any(
        where.holds(sema.position_of(each)) and (not isinstance(each, OpNode) or _is_declaration(each))
        for each in items
    ):
        raise CannotExtract("there are aliases or functions among the ops")
    indent = sema.line(where.start.line)[: where.start.column]
    where = where if indent.strip() else Range(Position(where.start.line, 0), where.end)
    body = textwrap.dedent(sema.text_of(where)).split("\n")
    aliases = [sema.text_of(sema.extent_of(each)) for each in items if isinstance(each, AliasNode)]
    lost = {
        each.text for node in sema.root.walk() for each in occurrences(sema, node, Role.ALIAS_USE) if not each.entity
    }
    head = "\n".join(
        [*aliases, *(f"{name} = affine_map<() -> ()>" for name in sorted(lost) if name[0] == "#"), "func.func @f() {"]
    ).split("\n")
    trial = Fragment(-len(head), [*head, *body, "}"], sema.context, Outside.NOTHING).sema
    region = trial.root.items[-1].bodies[0]
    last, returned = region.items[-1], list[Type]()
    if isinstance(last, OpNode) and last.template.is_terminator and not last.template.successors and not last.bodies:
        returned = [use.type for use in last.template.operands]
        operands = joined(each.text for each in occurrences(trial, last, Role.VALUE_USE))
        line, column = trial.position_of(last)
        body[line:] = [body[line][:column] + (f"return {operands} : {joined(returned)}" if returned else "return")]
    else:
        body.append("return")
    arguments, callees = _undefined(trial, {name.lstrip("?") for name in sema.root.names})
    listed = joined(f"{name}: {type}" for name, type in arguments.items())
    header = f"func.func {fresh('@wrapped', sema.root.names)}({listed})"
    header += f" -> {result_list(returned)}" * bool(returned)
    lines = [*(f"func.func private {name}{type}" for name, type in callees.items()), f"{header} {{"]
    lines += [*textwrap.indent("\n".join(body), "  ").split("\n"), "}"]
    return [Edit(where, document.newline.join(lines))]


def _undefined(sema: Semantics, symbols: set[str]) -> tuple[dict[str, Type], dict[str, FunctionType]]:
    """The values and the callees, with the types that their uses give them."""
    values: dict[str, Type] = {}
    callees: dict[str, FunctionType] = {}
    for node in sema.root.walk():
        for each in occurrences(sema, node):
            if each.use and _is_free(each):
                if each.use.number:
                    raise CannotExtract(f"'{each.text}' is one of a group, which an argument cannot be")
                if values.get(name := each.name or "", UNKNOWN) is UNKNOWN:
                    values[name] = type_at(each)
            elif each.role is Role.SYMBOL_USE and isinstance(node, OpNode) and node.template.name == "func.call":
                type = FunctionType(tuple(use.type for use in node.template.operands), node.template.result_types)
                callees |= {} if each.text in symbols or node.template.is_tolerant else {each.text: type}
    if unknown := next((name for name, type in values.items() if type is UNKNOWN), None):
        raise CannotExtract(f"the type of '{unknown}' is not known")
    return values, callees
