"""The code actions that cut IR apart. Editors ask at each move of the cursor, so their edits are made on demand."""

from __future__ import annotations

import re
import textwrap
from collections.abc import Iterator, Sequence
from functools import partial

from ...analysis.unused import dead_with, is_unused
from ...base.positions import Position, Range
from ...documents.document import Document
from ...documents.fragment import Fragment
from ...documents.kinds import PlainIr
from ...ir.base import joined
from ...sema import Node, OpNode, Role, Semantics
from ...sema.entities import Entity
from ...sema.lexical import is_comment
from ...sema.occurrences import uses
from ...verify.checker import Checker
from ..edits import Action, Edit, applied, whole_lines
from .pieces import CannotExtract, Piece, Value, fresh, result_list, results_of, spelling, type_of
from .slices import slice_of

_find_brackets = re.compile(r'"(?:[^"\\]|\\.)*"|//.*|[()]').finditer


def deletions(document: Document, selection: Range) -> Iterator[Action]:
    sema = document.semantics_at(selection.start.line)
    op = _op_at(sema, selection.start)
    if op and type(document.kind) is PlainIr and is_unused(sema, op):
        dead = dead_with(sema, op)
        more = f" and the {len(dead) - 1} that only it uses" if len(dead) > 2 else " and the op that only it uses"
        yield Action(f"Delete the unused {op.names[0]}{more * (len(dead) > 1)}", _deleted(document, sema, dead))


def extractions(document: Document, selection: Range) -> Iterator[Action]:
    sema = document.semantics_at(selection.start.line)
    if selection.start != selection.end and (ops := _selected(sema, selection)) and (function := _function_of(ops[0])):
        yield Action("Extract to function", [], later=partial(_to_function, document, sema, ops, function))
    if (op := _op_at(sema, selection.start)) and op.block.region.depth:
        yield Action("Extract with all that it needs", [], new_file=partial(slice_of, document, sema, op))


def replacements(document: Document, selection: Range) -> Iterator[Action]:
    found = document.occurrence_at(selection.start)
    entity = found.entity if found and found.role in (Role.VALUE_USE, Role.VALUE_DEFINITION) else None
    if found and entity and isinstance(entity.definer, OpNode) and (function := _function_of(entity.definer)):
        value = entity, found.use.number if found.use else 0
        if not function.template.is_generic and function.bodies[0].first_block is function.bodies[0].entry:
            make = partial(_with_argument, document, found.sema, value, function)
            yield Action(f"Replace {spelling(value)} with an argument", [], later=make)


def _op_at(sema: Semantics, position: Position) -> OpNode | None:
    starting = (
        each for each in sema.nodes_on(range(position.line, position.line + 1)) if sema.line_of(each) == position.line
    )
    first, node = next(starting, None), sema.node_at(position)
    node = first if first and position < sema.position_of(first) else node
    return node if isinstance(node, OpNode) and any(position.line in run for run in sema.own_lines(node)) else None


def _function_of(op: Node) -> OpNode | None:
    owner = op.block.region.scope.owner
    return owner if op.block.region.scope.depth and owner.template.has_trait("FunctionOpInterface") else None


def _selected(sema: Semantics, selection: Range) -> list[OpNode]:
    """The whole ops that it touches in one block, but for the terminator."""
    start, end = selection
    touched = [
        node
        for node in sema.nodes_on(range(start.line, end.line + 1))
        if sema.line_of(node) >= start.line and sema.position_of(node) < end and start < sema.extent_of(node).end
    ]
    outermost = [node for node in touched if node.block.region.depth == touched[0].block.region.depth]
    if not touched or any(node.block.region.depth < touched[0].block.region.depth for node in touched):
        return []
    ops = [node for node in outermost if isinstance(node, OpNode) and node.block is touched[0].block]
    return (
        [op for op in ops if not op.template.is_terminator and not op.template.successors]
        if len(ops) == len(outermost)
        else []
    )


def _to_function(document: Document, sema: Semantics, ops: list[OpNode], function: OpNode) -> list[Edit]:
    inner = {node for op in ops for node in op.walk()}
    outside = {
        value: [use for use in uses(sema, value[0]) if use.node not in inner and use.use and use.use.number == value[1]]
        for op in ops
        for value in results_of(op)
    }
    piece = Piece(sema, ops, [value for value, own in outside.items() if own])
    name = fresh("@extracted", {each.lstrip("?") for each in function.block.region.names})
    taken = {each for node in function.walk() for each in node.names}
    names: dict[Value, str] = {}
    for value in piece.returned:
        names[value] = fresh(value[0].name, taken) if "#" in spelling(value) else value[0].name
        taken.add(names[value])
    signature = f"({joined(piece.types(piece.arguments))}) -> {result_list(piece.types(piece.returned))}"
    results = f"{joined(names.values())} = " * bool(names)
    call = f"{results}func.call {name}({joined(map(spelling, piece.arguments))}) : {signature}"
    line, column = sema.position_of(function)
    while line - 1 > sema.lines.start and is_comment(sema.line(line - 1)) and "RUN:" not in sema.line(line - 1):
        line -= 1
    top = Position(line, 0) if not sema.line(sema.line_of(function))[:column].strip() else sema.position_of(function)
    text = textwrap.indent(piece.function(name, "private "), " " * column) + "\n\n"
    edits = [
        Edit(Range(top, top), text.replace("\n", document.newline)),
        Edit(sema.extent_of(ops[-1]), call),
        *_deleted(document, sema, ops[:-1]),
        *(
            Edit(use.range, names[value])
            for value in piece.returned
            if "#" in spelling(value)
            for use in outside[value]
        ),
    ]
    return _checked(document, sema, edits)


def _with_argument(document: Document, sema: Semantics, value: Value, function: OpNode) -> list[Edit]:
    (definer, name), number = value
    if function.template.symbol and uses(sema, Entity(function, function.template.symbol)):
        raise CannotExtract(f"{function.template.symbol} has callers, which would lack the argument")
    body, is_alone = function.bodies[0], len(results_of(definer)) == 1
    bound = [each for node in body.walk() for own in (node, *(b.entry for b in node.bodies)) for each in own.bindings()]
    dead = dead_with(sema, definer) if is_alone else []
    new = name if is_alone and bound.count(name) == 1 else fresh(name, {*bound, *body.entry.names})
    renamed = [use for use in uses(sema, value[0]) if use.use and use.use.number == number and new != name]
    closer = _closing_bracket(sema, sema.range_of(Entity(function, function.template.symbol or "").place).end)
    if closer is None:
        raise CannotExtract("the function's list of arguments was not found")
    argument = Edit(Range(closer, closer), f"{', ' * bool(body.entry.names)}{new}: {type_of(sema, value)}")
    return _checked(
        document, sema, [argument, *_deleted(document, sema, dead), *(Edit(use.range, new) for use in renamed)]
    )


def _closing_bracket(sema: Semantics, start: Position) -> Position | None:
    """Of the first `(` from there."""
    depth = 0
    for line in range(start.line, sema.lines.stop):
        for token in _find_brackets(sema.line(line), start.column if line == start.line else 0):
            depth += (token[0] == "(") - (token[0] == ")")
            if token[0] == ")" and not depth:
                return Position(line, token.start())
    return None


def _deleted(document: Document, sema: Semantics, ops: Sequence[Node]) -> list[Edit]:
    return [Edit(whole_lines(document.lines, sema.extent_of(op)), "") for op in ops]


def _checked(document: Document, sema: Semantics, edits: list[Edit]) -> list[Edit]:
    """They must bring no new error."""
    edits = sorted(edits)
    fragment = document.fragment_at(sema.lines.start)
    local = [Edit(Range(*map(sema.map.inner, where)), text) for where, text in edits]
    after = Fragment(0, applied(fragment.lines, local)[0], sema.context, sema.outside)
    known = {each.message for own in sema.follower(Checker).problems.values() for each in own}
    if fault := next((each for own in after.problems.values() for each in own if each.message not in known), None):
        raise CannotExtract(f"the result would not be valid: {fault.message}")
    return edits
