"""Signature help: the op or the call around the cursor, with the operand being written."""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import NamedTuple

from ...base.positions import Position
from ...documents.document import Document
from ...ir.types import FunctionType
from ...ods.model.definitions import OpDefinition
from ...ods.model.parts import Part
from ...syntax.tokens import indentation
from ...syntax.tree.templates import Role
from ..presentation.op_syntax import constraint_label, op_syntax
from .operands import Callee, callee_of, group_of
from .probe import Probe
from .reading import NOTHING, Reading, readings
from .site import Site, word_start

_ARITIES = {"": "", "?": "?", "*": "…", "**": "…"}
_find_uses = re.compile(r"%(\w+)\b…?(?! =| in |:)|\bsubscripts\b").finditer


class Parameter(NamedTuple):
    start: int
    end: int
    """Its place in the label."""
    documentation: str = ""


class Signature(NamedTuple):
    """All its text is plain."""

    label: str
    parameters: list[Parameter]
    active: int | None
    documentation: str = ""


def signature_help(document: Document, position: Position) -> Signature | None:
    start = word_start(document.lines[position.line], position.column)
    if start is None:
        return None
    site = Site(document, position.line, start, position.column)
    reading = next((each for each in readings(site) if each.is_whole), None)
    if reading is None:
        return _by_name(site)
    return None if _is_over(reading) else _signature(reading)


def _is_over(reading: Reading) -> bool:
    """Whether the op needs no more and has no more, or was left unfinished for a line that is indented no further."""
    site, first = reading.site, reading.start.position.line
    if first < site.position.line and indentation(site.head + "%") <= indentation(site.tree.lines[first]):
        return True
    probe = Probe(site, reading.start, site.word, is_spy=False)
    return not (probe.error or probe.is_lost or site.tail.partition("//")[0].strip("} \t"))


def _signature(reading: Reading) -> Signature | None:
    probe = reading.trial("%")
    mark, definition = probe.own_mark, probe.template.definition
    use = mark.subject if mark and mark.role is Role.VALUE_USE else None
    if callee := callee_of(reading.site, reading.trial(NOTHING)):
        return _call(callee, probe.list_index if use else None)
    if definition is None:
        return None
    return _op(definition, probe.template.is_generic, group_of(probe, use) if use else None)


def _by_name(site: Site) -> Signature | None:
    """An op that cannot be read as far as the cursor still shows its operands."""
    item = site.item
    definition = getattr(item.template, "definition", None) if item and item.line == site.position.line else None
    return _op(definition, False, None) if definition else None


def _call(callee: Callee, index: int | None) -> Signature:
    node, type = callee
    first = node.bodies[0].first_block if node.bodies else None
    names = [name for name in first.names if name[0] == "%"] if first else []
    texts = [f"{name}: {each}" for name, each in zip(names, type.inputs)] if len(names) == len(type.inputs) else []
    results = str(FunctionType((), type.results)).removeprefix("()") if type.results else ""
    label, parameters = _listed((node.template.symbol or "").lstrip("?"), texts or map(str, type.inputs))
    return Signature(label + results, parameters, index if index is not None and index < len(parameters) else None)


def _op(definition: OpDefinition, is_generic: bool, current: Part | None) -> Signature:
    """In the form that is being written: its syntax, or else a list of its operands."""
    parts = definition.operands
    if not is_generic and (label := op_syntax(definition)):
        places = _places(label, parts)
    else:
        name = f'"{definition.name}"' if is_generic else definition.name
        label, listed = _listed(name, (f"%{part.name}{_ARITIES[part.arity]}" for part in parts))
        places = dict(zip(parts, listed))
    parameters = [
        place._replace(documentation=f"{part.name}: {constraint_label(part)}") for part, place in places.items()
    ]
    return Signature(label, parameters, list(places).index(current) if current in places else None, definition.summary)


def _places(syntax: str, parts: list[Part]) -> dict[Part, Parameter]:
    """A hand-written syntax may have its own names for operands. If it has as many, they are taken to be in order."""
    uses = {use[1]: use for use in reversed(list(_find_uses(syntax)))}
    found = {part: uses.pop(part.name) for part in parts if part.name in uses}
    unnamed = [part for part in parts if part not in found]
    if len(unnamed) == len(uses):
        found |= zip(unnamed, sorted(uses.values(), key=re.Match.start))
    return {part: Parameter(*use.span()) for part, use in sorted(found.items(), key=lambda each: each[1].start())}


def _listed(name: str, texts: Iterable[str]) -> tuple[str, list[Parameter]]:
    label, parameters = f"{name}(", list[Parameter]()
    for text in texts:
        label += ", " * bool(parameters)
        parameters.append(Parameter(len(label), len(label) + len(text)))
        label += text
    return label + ")", parameters
