"""An op's syntax as a snippet: the parts that it cannot do without, with tab stops."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator

from ...ods.model.definitions import OpDefinition
from ...ods.model.formats import Clauses, Custom, Directive, Element, Group, Literal, Space, Variable, variables
from ...ods.model.parts import Part
from ..presentation.directive_usages import directive_usage
from .stops import Stops, ending_at_last_stop, escape
from .usage_snippets import usage_snippet

_is_applied = re.compile(r"^\0\(|\w\0[(<]|:[%@]\w+\}\0[(\[]").search
"""A bracket touches the keyword or the name before it, as in `ins(`, `@f(` and `%memref[`."""


def op_snippet(definition: OpDefinition, is_generic: bool) -> str:
    """What follows the name."""
    return ending_at_last_stop(_syntax(definition, is_generic))


def _syntax(definition: OpDefinition, is_generic: bool) -> str:
    if is_generic:
        return _generic(definition, Stops(definition))
    if _is_bare_terminator(definition):
        return ""
    if usage := definition.usage:
        text = usage_snippet(definition, usage, Stops(definition))
        return text and f" {text}"
    return _spaced(_Format(definition).pieces(definition.format or ()))


def has_custom_form(definition: OpDefinition) -> bool:
    return (
        definition.is_hand_written
        or definition.format_text is not None
        or definition.name in definition.dialect.hooks.op_syntax
    )


def _is_bare_terminator(definition: OpDefinition) -> bool:
    """Like `return`, it is often the whole line, and then Enter has to end it."""
    literals = (each for each in definition.format or () if isinstance(each, Literal))
    operands = (part for part in definition.operands if not part.arity)
    others = [*definition.successors, *definition.regions, *definition.results, *definition.required_attributes]
    return "IsTerminator" in definition.traits and not [*literals, *operands, *others]


def _generic(definition: OpDefinition, stops: Stops) -> str:
    def listed(names: Iterable[str]) -> str:
        return ", ".join(map(stops.stop, names))

    operands = listed(f"%{part.name}" for part in definition.operands)
    successors = f"[{listed(f'^{part.name}' for part in definition.successors)}]" * bool(definition.successors)
    entries = _entries(definition, (), stops)
    regions = ", ".join(stops.region() for _ in definition.regions)
    inputs = listed(f"{part.name}_type" for part in definition.operands)
    results = listed(f"{part.name}_type" for part in definition.results)
    middle = f" <{entries}>" * bool(entries) + f" ({regions})" * bool(regions)
    return f"({operands}){successors}{middle} : ({inputs}) -> {_result_list(results)}"


def _entries(definition: OpDefinition, spelt: Iterable[str], stops: Stops) -> str:
    """A dictionary of the required attributes that are not spelt elsewhere, if there are any."""
    implied = {*spelt, *(part.segments for part in definition.operands)}
    parts = [part for part in definition.attributes.values() if not (part.arity or part.has_default)]
    entries = ", ".join(
        f"{escape(part.name)} = {stops.whole_attribute(part)}" for part in parts if part.name not in implied
    )
    return entries and f"{{{entries}\\}}"


def _spaced(pieces: Iterable[str]) -> str:
    """Much as the compiler prints them."""
    text = ""
    for piece in filter(None, pieces):
        is_tight = text.endswith(("(", "[", "<", " ")) or piece[0] in ",)]> " or _is_applied(text + "\0" + piece)
        text += piece if is_tight else f" {piece}"
    return text.rstrip()


class _Format:
    def __init__(self, definition: OpDefinition) -> None:
        self._definition = definition
        self._stops = Stops(definition)
        self._spelt = variables(*definition.format or ())
        self._regions = [part.name for part in definition.regions]
        self._operands: set[str] = set()
        """Those written so far. An optional group that has their types is then needed."""
        self._left_out: set[str] = set()

    def pieces(self, elements: Iterable[Element]) -> Iterator[str]:
        stops = self._stops
        for element in elements:
            match element:
                case Literal(text) | Space(" " as text):
                    yield escape(text)
                case Variable():
                    yield self._variable(element)
                case Group(then, otherwise) if otherwise or self._operands.intersection(variables(*then)):
                    yield from self.pieces(then)
                case Group() | Clauses():
                    self._left_out.update(variables(element))
                case Custom():
                    yield self._custom(element)
                case Directive("type", (subject,)):
                    yield self._types(subject)
                case Directive("functional-type", (inputs, results)):
                    yield f"({self._types(inputs)}) -> {_result_list(self._types(results))}"
                case Directive("regions"):
                    yield ", ".join(stops.region() for _ in self._regions)
                case Directive("operands"):
                    yield ", ".join(stops.stop(f"%{name}") for name in _names(self._definition.operands))
                case Directive("successors"):
                    yield ", ".join(stops.stop(f"^{name}") for name in _names(self._definition.successors))
                case Directive("attr-dict" | "attr-dict-with-keyword" | "prop-dict" as name):
                    yield self._dictionary(name)

    def _variable(self, variable: Variable) -> str:
        name = variable.name
        if part := self._definition.attributes.get(name):
            is_flag = part.constraint.class_key == "UnitAttr" or part.constraint.form == "unit"
            is_whole = variable.qualified and (part.constraint.class_key or "").startswith("#")
            return "" if is_flag else self._stops.whole_attribute(part) if is_whole else self._stops.attribute(part)
        if name in self._regions:
            return self._stops.region()
        self._operands.add(name)
        return self._stops.stop(f"%{name}" if name in self._definition.parts else f"^{name}")

    def _types(self, subject: Element) -> str:
        parts = self._definition.operands if subject == Directive("operands") else self._definition.results
        names = variables(subject) or [part.name for part in parts if part.arity != "?" or part.name in self._operands]
        return ", ".join(self._stops.type(name) for name in names if name not in self._left_out)

    def _custom(self, directive: Custom) -> str:
        if (usage := directive_usage(self._definition, directive)) is not None:
            return usage_snippet(self._definition, usage, self._stops)
        names = variables(directive)
        if any(name in self._regions for name in names):
            return self._stops.region()
        return self._stops.stop(names[0] if names else directive.name)

    def _dictionary(self, kind: str) -> str:
        entries = _entries(self._definition, self._spelt, self._stops)
        self._spelt = list(self._definition.attributes)
        spellings = {"prop-dict": f" <{entries}>", "attr-dict-with-keyword": f"attributes {entries}"}
        return entries and spellings.get(kind, entries)


def _names(parts: list[Part]) -> list[str]:
    return [part.name for part in parts if part.arity != "?"]


def _result_list(types: str) -> str:
    return types if types and "," not in types else f"({types})"
