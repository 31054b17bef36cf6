"""Signature help: the op or the call around the cursor, with the operand being written."""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import NamedTuple

from ..ir.types import FunctionType
from ..ods.definitions import OpDefinition
from ..ods.parts import Part
from ..syntax.shapes import Role
from ..text.positions import Position
from ..workspace.document import Document
from .completion.operands import Callee, callee_of, group_of
from .completion.reading import NOTHING, Reading, readings
from .completion.site import Site, word_start
from .op_syntax import constraint_label, op_syntax

_ARITIES = {"": "", "?": "?", "*": "…", "**": "…"}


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
    return _signature(reading) if reading else _by_name(site)


def _signature(reading: Reading) -> Signature | None:
    probe = reading.trial("%")
    mark, definition = probe.own_mark, probe.shape.definition
    use = mark.subject if mark and mark.role is Role.VALUE_USE else None
    if callee := callee_of(reading.site, reading.trial(NOTHING)):
        return _call(callee, probe.list_index if use else None)
    if definition is None:
        return None
    return _op(definition, probe.shape.is_generic, group_of(probe, use) if use else None)


def _by_name(site: Site) -> Signature | None:
    """An op that cannot be read as far as the cursor still shows its operands."""
    item = site.item
    definition = getattr(item.shape, "definition", None) if item and item.line == site.position.line else None
    return _op(definition, False, None) if definition else None


def _call(callee: Callee, index: int | None) -> Signature:
    node, type = callee
    first = node.bodies[0].first_block if node.bodies else None
    names = [name for name in first.names if name[0] == "%"] if first else []
    texts = [f"{name}: {each}" for name, each in zip(names, type.inputs)] if len(names) == len(type.inputs) else []
    results = str(FunctionType((), type.results)).removeprefix("()") if type.results else ""
    label, parameters = _listed((node.shape.symbol or "").lstrip("?"), texts or map(str, type.inputs))
    return Signature(label + results, parameters, index if index is not None and index < len(parameters) else None)


def _op(definition: OpDefinition, is_generic: bool, current: Part | None) -> Signature:
    """Its syntax, where that names every operand; else a list of them."""
    syntax, parts = op_syntax(definition) or "", definition.operands
    places = [re.search(rf"%{re.escape(part.name)}\b…?", syntax) for part in parts]
    notes = [definition.summary]
    if syntax and not is_generic and all(places):
        label, parameters = syntax, [Parameter(*place.span()) for place in places if place]
    else:
        label, parameters = _listed(definition.name, (f"%{part.name}{_ARITIES[part.arity]}" for part in parts))
        notes.append("" if is_generic else syntax)
    described = [
        each._replace(documentation=f"{part.name}: {constraint_label(part)}") for each, part in zip(parameters, parts)
    ]
    return Signature(
        label, described, parts.index(current) if current in parts else None, "\n".join(filter(None, notes))
    )


def _listed(name: str, texts: Iterable[str]) -> tuple[str, list[Parameter]]:
    label, parameters = f"{name}(", list[Parameter]()
    for text in texts:
        label += ", " * bool(parameters)
        parameters.append(Parameter(len(label), len(label) + len(text)))
        label += text
    return label + ")", parameters
