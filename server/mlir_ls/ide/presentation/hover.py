"""Hover: what the thing under the cursor is, in Markdown."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from ...base.positions import Position, Range
from ...documents.document import Document
from ...ir.attributes import bare_or_quoted
from ...ir.base import UNKNOWN, Type, joined
from ...ods.context import Context
from ...sema import AliasNode, BlockNode, Identifier, OpNode, Role, Semantics
from ...sema.entities import Entity
from ...sema.likely_types import likely_type
from ...sema.occurrences import Occurrence, uses
from ...sema.signatures import symbol_type
from ...sema.spelt import spelt_in
from ...sema.structures import site_at
from ..navigation.definitions import defined_name_at
from .affine_hover import explain_structure, explain_value
from .loop_hover import explain_memory
from .markdown import code, code_block, description, escaped
from .op_hover import describe_op
from .op_syntax import op_syntax
from .signatures import function_signature
from .sizes import explain_constant, explain_shape


class Hover(NamedTuple):
    markdown: str
    range: Range


def hover(document: Document, position: Position) -> Hover | None:
    found, site = document.occurrence_at(position), site_at(document.semantics_at(position.line), position)
    if found and (paragraphs := [*_in_log(document, found), *_describe(found, document), *explain_structure(site)]):
        return Hover("\n\n".join(paragraphs), found.range)
    if site:
        return Hover("\n\n".join([code_block(str(site.structure)), *explain_structure(site)]), site.range)
    named = defined_name_at(document, position)
    if named and (paragraphs := _documentation(document.context, named.key)):
        return Hover("\n\n".join([f"**{code(named.key)}**", *paragraphs]), named.range)
    return _shaped_type(document.semantics_at(position.line), position)


def _shaped_type(sema: Semantics, position: Position) -> Hover | None:
    node = sema.node_at(position)
    around = [each for each in spelt_in(sema, node) if each.range.start <= position < each.range.end] if node else []
    for each in reversed(around):
        if facts := [*explain_shape(each.value)]:
            return Hover("\n\n".join([code_block(str(each.value)), *facts]), each.range)
    return None


def _in_log(document: Document, found: Occurrence) -> Iterator[str]:
    if document.is_log:
        from ..logs.features import earlier_definition
        from .log_hover import describe_origin

        if found.role is Role.OP_NAME:
            yield from filter(None, [describe_origin(document.log, found.sema.line_of(found.node))])
        elif not found.entity and (earlier := earlier_definition(document, found)):
            yield from _describe(earlier, document)


def _describe(found: Occurrence, document: Document) -> Iterator[str]:
    if found.role is Role.OP_NAME and isinstance(found.node, OpNode):
        yield from describe_op(found.node, document.context, explain_memory(document, found.sema, found.node))
    elif found.identifier:
        yield _identifier(found.identifier)
    elif entity := found.entity:
        describe = {"%": _value, "^": _block, "@": _symbol}.get(entity.name[0], _alias)
        yield from describe(entity, found)


def _value(entity: Entity, found: Occurrence) -> Iterator[str]:
    definer, name = entity
    use = found.use
    index = definer.names.index(name)
    if isinstance(definer, BlockNode):
        number = index - (not definer.is_entry)
        types: tuple[Type, ...] = (definer.template.arguments[number].type,)
        owner = f"block {code(definer.label)}" if definer.label else code(definer.region.owner.template.name or "an op")
        origin = f"Argument {number} of {owner}"
    else:
        assert isinstance(definer, OpNode)
        types = definer.types_of(name)
        number = sum(map(len, definer.template.defines[:index])) + (use.number if use else 0)
        is_single = sum(map(len, definer.template.defines)) == 1 or (use is None and len(types) > 1)
        origin = f"Result{'' if is_single else f' {number}'} of {code(definer.template.name or 'an op')}"
    if use and len(types) > 1:
        name, types = f"{name}#{use.number}", types[use.number : use.number + 1]
    is_guessed = all(type is UNKNOWN for type in types)
    if is_guessed:
        numbers = [use.number] if use else range(len(types))
        types = tuple(likely_type(found.sema, entity, each) or UNKNOWN for each in numbers)
    yield code_block(name if all(type is UNKNOWN for type in types) else f"{name} : {joined(types)}")
    yield f"{origin}, on line {_line_number(found)}."
    if is_guessed and any(type is not UNKNOWN for type in types):
        yield "That op's syntax is unknown, so this is the type that its text or the uses suggest."
    yield from explain_shape(types[0] if len(types) == 1 else None)
    yield from [*explain_constant(definer)] or explain_value(entity)


def _block(entity: Entity, found: Occurrence) -> Iterator[str]:
    block = entity.definer
    assert isinstance(block, BlockNode)
    arguments = joined(f"{name}: {each.type}" for name, each in zip(block.names[1:], block.template.arguments))
    yield code_block(f"{entity.name}({arguments})" if arguments else entity.name)
    sources = [*dict.fromkeys(use.node.block for use in uses(found.sema, entity))]
    reached = f" Reached from {joined(code(each.label) if each.label else 'the entry' for each in sources[:20])}."
    yield f"A block of {code(block.region.owner.template.name or 'an op')}.{reached if sources else ''}"


def _symbol(entity: Entity, found: Occurrence) -> Iterator[str]:
    assert isinstance(entity.definer, OpNode)
    line = _line_number(found)
    if text := function_signature(entity.definer):
        yield code_block(text)
        yield f"A function, defined on line {line}."
        return
    type = symbol_type(entity.definer)
    yield code_block(
        f"{entity.definer.template.name} @{bare_or_quoted(entity.name[1:])}" + (f" : {type}" if type else "")
    )
    yield f"A symbol, defined on line {line}."


def _line_number(found: Occurrence) -> int:
    """Of its definition, as people count."""
    return (found.definition or found.range).start.line + 1


def _alias(entity: Entity, _: Occurrence) -> Iterator[str]:
    assert isinstance(entity.definer, AliasNode)
    value = entity.definer.template.value
    yield code_block(f"{entity.name} = {value}" if value else entity.name)
    yield from explain_shape(value)


def _identifier(identifier: Identifier) -> str:
    kind, letter = ("Symbol", "s") if identifier.is_symbol else ("Dimension", "d")
    canonical = f"{letter}{identifier.position}"
    printed = "" if canonical == identifier.name else f", printed as {code(canonical)}"
    return f"{code_block(identifier.name)}\n\n{kind} {identifier.position}{printed}."


def _documentation(context: Context, key: str) -> list[str]:
    if key.startswith("--"):
        options = joined(map(code, sorted(context.passes.get(key[2:], ()))))
        return (_prose(context, key) or ["An option." if "=" in key else "A pass."]) + [f"Options: {options}"] * bool(
            options
        )
    if op := context.op(key):
        return [
            *(_prose(context, key) or filter(None, [escaped(op.summary)])),
            *map(code_block, filter(None, [op_syntax(op)])),
        ]
    definition = context.attr_or_type(key)
    names = joined(map(code, definition.parameters)) if definition else ""
    return _prose(context, key) + [f"Parameters: {names}"] * bool(names)


def _prose(context: Context, key: str) -> list[str]:
    documentation = context.documentation.get(key)
    if documentation is None:
        return []
    return [*filter(None, [escaped(documentation.summary), description(documentation.description)])]
