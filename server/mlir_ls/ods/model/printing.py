"""Prints a dialect's type or attribute by its declarative format, with the compiler's spacing."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, Protocol

from ...ir.affine import AffineMap
from ...ir.attributes import DenseArrayAttr, bare_or_quoted, float_literal, string_literal
from ...ir.base import Interned
from ...ir.dialect_values import DialectValue
from ..catalogue import Json
from ..hooks import Spelling
from ..predicates.evaluation import Namespace
from .formats import Custom, Directive, Element, Group, Literal, Space, Variable, variables
from .parts import Parameter


class Formatted(Protocol):
    """The definition of a type or an attribute."""

    format: tuple[Element, ...] | None

    @property
    def dialect(self) -> Namespace: ...

    @property
    def parameters(self) -> Mapping[str, Parameter]: ...

    def directive_spelling(self, name: str) -> Spelling | None: ...

    def parameter_spelling(self, name: str) -> Spelling | None: ...


def show_body(definition: Formatted, value: DialectValue) -> str:
    printer = _Printer(definition, dict(zip(definition.parameters, value.parameters)))
    printer.sequence(definition.format or ())
    return printer.text


def struct_members(definition: Formatted, directive: Directive) -> dict[str, Element]:
    """The elements that `params` or `struct(...)` stands for, by parameter name."""
    if directive.arguments in ((), (Directive("params"),)):
        return {name: Variable(name) for name in definition.parameters}
    return {variables(argument)[0]: argument for argument in directive.arguments}


class _Printer:
    def __init__(self, definition: Formatted, values: dict[str, Any]) -> None:
        self._definition = definition
        self._values = values
        self.text = ""
        self._wants_space, self._after_punctuation = True, False

    def sequence(self, elements: tuple[Element, ...]) -> None:
        for element in elements:
            match element:
                case Literal(text):
                    self._literal(text)
                case Space(text):
                    self.text += " " * len(text[:1])
                    self._wants_space, self._after_punctuation = False, self._after_punctuation or not text
                case Group(then, otherwise, anchor):
                    is_given = anchor is not None and self._is_given(anchor)
                    self.sequence(then if is_given != (anchor in otherwise) else otherwise)
                case Directive(name):
                    members = struct_members(self._definition, element).items()
                    given = [(key, self._text(member)) for key, member in members if self._is_given(member)]
                    self._word(", ".join(f"{key} = {text}" if name == "struct" else text for key, text in given))
                case Custom():
                    self._word(self._text(element))
                case _ if self._is_given(element):
                    self._word(self._text(element))

    def _literal(self, text: str) -> None:
        tight = ">)}]," if self._after_punctuation else "<>(){}[],"
        self.text += " " * (self._wants_space and not (len(text) == 1 and text in tight)) + text
        self._wants_space = text not in ("<", "(", "{", "[")
        self._after_punctuation = not (text[0].isalpha() or text[0] == "_")

    def _word(self, text: str) -> None:
        self.text += " " * (self._wants_space or not self._after_punctuation) + text
        self._wants_space, self._after_punctuation = True, False

    def _is_given(self, element: Element) -> bool:
        parameters = self._definition.parameters
        own = [each for each in element.arguments if isinstance(each, Variable)] if isinstance(element, Custom) else []
        names = variables(*own) or variables(element) or parameters
        return any(
            not parameters[name].is_optional or not _is_same(self._values[name], parameters[name].default)
            for name in names
            if name in parameters
        )

    def _text(self, element: Element) -> str:
        definition = self._definition
        if isinstance(element, Custom):
            spelling = definition.directive_spelling(element.name)
            return spelling.show(*(self._values[name] for name in variables(element))) if spelling else "…"
        assert isinstance(element, Variable)
        value = self._values[element.name]
        if own := definition.parameter_spelling(element.name):
            return own.show(value)
        parameter = definition.parameters[element.name]
        text = self._spell(parameter.kind, value, element.qualified)
        return bare_or_quoted(text) if isinstance(value, frozenset) and not parameter.has_enum_parser else text

    def _spell(self, kind: Json, value: Any, qualified: bool) -> str:
        match kind, value:
            case ["array", inner], _:
                return ", ".join(self._spell(inner, each, qualified) for each in value)
            case ["enum", name], _:
                text = self._definition.dialect.enum(name).show(value)
                return bare_or_quoted(text) if isinstance(value, str) else text
            case ["bool"], _:
                return str(value).lower()
            case ["string"], _:
                return string_literal(value)
            case ["float"], _:
                return float_literal(value)
            case ["map"], AffineMap():
                return value.body
            case [_, str(key)], DialectValue() if key[0] in "!#" and not qualified:
                return value.definition.show(value) or str(value)
            case [_, str(key)], DenseArrayAttr() if key != "DenseArrayAttr" and not qualified:
                return f"[{str(value).partition(': ')[2].removesuffix('>')}]"
        return str(value)


def _is_same(first: object, second: object) -> bool:
    """Equality that is never undecided."""
    return first is second or (not isinstance(first, Interned) and not isinstance(second, Interned) and first == second)
