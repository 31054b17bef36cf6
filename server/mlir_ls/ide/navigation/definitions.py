"""Go to definition, and find references."""

from __future__ import annotations

from ...base.positions import Position, Range
from ...documents.document import Document
from ...sema import OpNode, Role
from ...sema.lexical import dialect_names
from ..lit.comments import Named, named_at


def defined_name_at(document: Document, position: Position) -> Named | None:
    """An op, a pass, or a dialect's type or attribute."""
    if named := named_at(document, position):
        return named
    found = document.occurrence_at(position)
    if found and found.role is Role.OP_NAME and isinstance(found.node, OpNode):
        return Named(found.node.template.name, found.range, found.node.template.name.partition(".")[0])
    line, column = position
    for key, (start, end) in dialect_names(document.lines[line]):
        if start <= column <= end:
            return Named(key, Range(Position(line, start), Position(line, end)), key[1:].partition(".")[0])
    return None


def definition(document: Document, position: Position) -> Range | None:
    found = document.occurrence_at(position)
    if found and document.is_log and not found.definition:
        from ..logs.features import earlier_definition

        found = earlier_definition(document, found)
    return found.definition if found else None


def references(document: Document, position: Position, include_definition: bool) -> list[Range]:
    found = document.occurrence_at(position)
    if found is None:
        return []
    return sorted({each.range for each in found.fellows()} - ({None} if include_definition else {found.definition}))


def related_accesses(document: Document, position: Position) -> list[Range] | None:
    """On the name of an op that accesses memory: those that it depends on, and those that depend on it."""
    found = document.occurrence_at(position)
    if not found or found.role is not Role.OP_NAME or not isinstance(op := found.node, OpNode):
        return None
    from ...analysis.memory.buffers import effects_of
    from ...analysis.memory.related import dependences_of

    if not effects_of(op):
        return None
    others = {touch.op for each in dependences_of(found.sema, op) for touch in (each.source, each.target)}
    return sorted(map(found.sema.name_of, others | {op}))
