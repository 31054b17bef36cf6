"""An op's syntax, written for people."""

from __future__ import annotations

import re
from collections.abc import Iterable

from ...ods.model.definitions import OpDefinition
from ...ods.model.formats import Clauses, Custom, Directive, Element, Group, Literal, Variable, variables
from ...ods.model.parts import Part
from .directive_usages import directive_usage

_DIRECTIVES = {"attr-dict": "{…}?", "attr-dict-with-keyword": "(attributes {…})?", "prop-dict": "<{…}>?"}


def op_syntax(definition: OpDefinition) -> str | None:
    """From its format; for a hand-written syntax, from what its parser declares."""
    if usage := definition.usage:
        return f"{definition.name} {usage}"
    if definition.format is not None:
        text = f"{definition.name} {_sequence(definition, definition.format)}"
        return tightened(text.strip())
    return None if definition.is_hand_written else f'"{definition.name}"(operands) {{…}}? : (types) -> types'


def tightened(syntax: str) -> str:
    """With no space inside a bracket or before a comma."""
    return re.sub(r"(?<=[(\[<]) | (?=[,)\]>])", "", syntax)


def constraint_label(part: Part) -> str:
    """On one line."""
    return " ".join(part.constraint.label.split())


def _sequence(definition: OpDefinition, elements: Iterable[Element]) -> str:
    return " ".join(filter(None, (_element(definition, element) for element in elements)))


def _element(definition: OpDefinition, element: Element) -> str:
    match element:
        case Literal(text):
            return text
        case Variable(name):
            return _variable(definition, name)
        case Group(then, otherwise):
            alternative = f" | {_sequence(definition, otherwise)})" if otherwise else ")?"
            return f"({_sequence(definition, then)}{alternative}"
        case Clauses(clauses):
            return " ".join(f"({_sequence(definition, clause)})?" for clause in clauses)
        case Custom(name):
            usage = directive_usage(definition, element)
            return f"<{name}: {', '.join(dict.fromkeys(variables(element)))}>" if usage is None else usage
        case Directive("functional-type", (inputs, results)):
            return f"(type({_name(inputs)})) -> type({_name(results)})"
        case Directive("type", (subject,)):
            return f"type({_name(subject)})"
        case Directive(name):
            return _DIRECTIVES.get(name, name)
    return ""


def _variable(definition: OpDefinition, name: str) -> str:
    if part := definition.attributes.get(name):
        is_implied = part.constraint.class_key == "UnitAttr" or part.constraint.form == "unit"
        return "" if is_implied else f"@{name}" if part.constraint.form == "symbol" else f"${name}"
    if part := definition.parts.get(name):
        return f"%{name}…" if "*" in part.arity else f"%{name}"
    return f"^{name}" if any(each.name == name for each in definition.successors) else f"{{{name}}}"


def _name(element: Element) -> str:
    return element.name if isinstance(element, Variable | Directive) else ""
