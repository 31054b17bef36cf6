"""Runs the declarative format of a dialect's type or attribute."""

from __future__ import annotations

import re
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from ...base.diagnostics import Code
from ...ir.base import Type, Undecided
from ...ir.dialect_values import DialectAttr, DialectType
from ...ir.types import NONE
from ...ods.catalogue import Json
from ...ods.enums import Enum
from ...ods.fit import Fit
from ...ods.model.definitions import AttrOrTypeDefinition
from ...ods.model.formats import Broken, Custom, Directive, Element, Group, Literal, Space, Variable, variables
from ...ods.model.parts import Parameter
from ...ods.model.printing import struct_members
from ...ods.predicates.evaluation import is_known_class
from ...ods.releases import CURRENT
from ..tokens import BANG, HASH, INTEGER, STRING, WORD
from ..tree.complaints import with_echo
from ..tree.parse_error import ParseError
from ..tree.spans import Span

if TYPE_CHECKING:
    from .parser import Parser

_find_unsigned = re.compile(r"\b(?:unsigned|uint(32|64)_t)\b").search


def parse_body(
    p: Parser, definition: AttrOrTypeDefinition, start: Span, type: Type | None
) -> DialectType | DialectAttr:
    """What follows the mnemonic. `Undecided` where only C++ knows the syntax."""
    dialect, before = definition.dialect, p.snapshot()
    try:
        return _parse_body(p, definition, start, type)
    except LookupError:
        if definition.fit is Fit.EXACT and dialect.release is CURRENT:
            raise
        raise Undecided from None  # The format is malformed, as it is while being typed.
    except ParseError as error:
        # Only now, so that what both releases spell alike is one type.
        if (other := dialect.in_release(p.release).attr_or_type(definition.key)) and other is not definition:
            p.rewind(before)
            return parse_body(p, other, start, type)
        is_declared = dialect.has_generated_parser(definition.key[0]) or definition.spelling or definition.is_given
        if not (p.context.is_stock or is_declared or dialect.is_upstream or error.code is Code.UNDEFINED):
            raise Undecided from None
        error.definition = error.definition or definition
        raise


def _parse_body(
    p: Parser, definition: AttrOrTypeDefinition, start: Span, type: Type | None
) -> DialectType | DialectAttr:
    values: dict[str, Any] = {}
    if spelling := definition.spelling:
        values = spelling.parse(p)
        type = values.get(definition.own_type.name, type) if definition.own_type else type
    elif definition.is_hand_written or (definition.format is None and definition.parameters):
        raise Undecided
    else:
        # Main has brackets around an enum's case, as in `#gpu.dim<x>`.
        is_bare = [isinstance(each, Variable) for each in definition.format or ()] == [True] and p.release > CURRENT
        is_bracketed = is_bare and p.accept("<")
        _FormatRun(p, definition, values).sequence(definition.format or ())
        if is_bracketed:
            p.expect(">")
    for name, parameter in definition.parameters.items():
        with suppress(Undecided):
            if name in values and parameter.constraint and not parameter.constraint.admits(values[name]):
                p.fail(f"failed to verify '{name}': {parameter.constraint.label}", p.since(start), Code.CONSTRAINT)
    value = definition.make(values, type if type is not NONE else None)
    if (definition.fit is Fit.EXACT and not definition.predates_verifier) or definition.dialect.is_new:
        p.verify_attr_or_type(definition.key, value, p.since(start))
    return value


def parse_enum(p: Parser, enum: Enum, message: str | None = None) -> str | frozenset[str]:
    """A case, or for a bit enum a list of them."""

    def cases() -> list[str]:
        start, suggestion = p.span, p.suggestion(enum.cases)
        if p.kind not in (WORD, STRING):
            p.fail(f"expected keyword for {enum.label}" if message is None else "expected valid keyword or string")
        text = p.keyword_or_string()
        spellings = [each.strip() for each in text.split(separator)] if separator else [text]
        if enum.number(spellings) is None:
            offer = f"expected one of [{', '.join(enum.cases)}] for {enum.label or enum.cpp}, got: {text}"
            p.fail(with_echo(message, "failed to parse") if message else offer, start, suggestion=suggestion)
        return spellings

    separator = (enum.separator or "").strip()
    spellings = cases()
    while separator and p.accept(separator):
        spellings += cases()
    value = enum.value(enum.number(spellings) or 0)
    if value is None:
        raise Undecided
    return value


class _FormatRun:
    def __init__(self, p: Parser, definition: AttrOrTypeDefinition, values: dict[str, Any]) -> None:
        self._p = p
        self._definition = definition
        self._values = values

    def sequence(self, elements: tuple[Element, ...]) -> None:
        for element in elements:
            match element:
                case Literal(text):
                    self._p.expect(text)
                case Variable():
                    self._variable(element)
                case Custom():
                    self._custom(element)
                case Group(then, otherwise):
                    self._group(tuple(each for each in then if not isinstance(each, Space)), otherwise)
                case Broken():
                    raise Undecided
                case Directive("struct"):
                    self._struct(struct_members(self._definition, element))
                case Directive():
                    self._parameters(list(struct_members(self._definition, element).values()))

    def _group(self, then: tuple[Element, ...], otherwise: tuple[Element, ...]) -> None:
        before = self._p.span
        if isinstance(then[0], Literal):
            self._p.accept(then[0].text)
        else:
            self.sequence(then[:1])
        self.sequence(then[1:] if self._p.span != before else otherwise)

    def _parameters(self, members: list[Element]) -> None:
        for position, member in enumerate(members):
            rest = (self._definition.parameters[name] for name in variables(*members[position:]))
            if position and not self._p.at(",") and all(parameter.is_optional for parameter in rest):
                return
            if position:
                self._p.expect(",")
            self.sequence((member,))

    def _struct(self, members: dict[str, Element]) -> None:
        p, seen = self._p, set()
        required = [name for name in members if not self._definition.parameters[name].is_optional]
        if not required and p.kind != WORD:
            return
        while True:
            start, suggestion = p.span, p.suggestion(members)
            key = p.optional_keyword() or p.fail("expected a parameter name in struct")
            p.expect("=")
            if key in seen or key not in members:
                p.fail(f"duplicate or unknown struct parameter name: {key}", start, suggestion=suggestion)
            seen.add(key)
            self._member(members[key])
            if len(required) == len(members):
                if len(seen) == len(members):
                    return
                p.expect(",")
            elif not p.accept(","):
                break
        if absent := next((name for name in required if name not in seen), None):
            p.fail(f"struct is missing required parameter: {absent}")

    def _member(self, member: Element) -> None:
        """Once its key is there, a struct's member needs a value, unless its C++ type can be read from nothing."""
        if not isinstance(member, Variable):
            return self.sequence((member,))
        parameter = self._definition.parameters[member.name]
        self._variable(member, is_required=parameter.kind[0] != "array" and "optional" not in parameter.cpp)

    def _custom(self, custom: Custom) -> None:
        spelling = self._definition.directive_spelling(custom.name)
        if spelling is None:
            raise Undecided
        given = variables(*(each for each in custom.arguments if isinstance(each, Directive)))
        wanted = [name for name in variables(custom) if name not in given]
        parsed = spelling.parse(self._p, *(self._values.get(name) for name in given))
        self._values.update(zip(wanted, [parsed] if len(wanted) == 1 else parsed))

    def _variable(self, variable: Variable, is_required: bool = False) -> None:
        parameter = self._definition.parameters.get(variable.name)
        if parameter is None:
            raise Undecided
        if own := self._definition.parameter_spelling(variable.name):
            self._values[variable.name] = own.parse(self._p)
        elif parameter.kind == ["unknown"]:
            raise Undecided
        elif is_required or not parameter.is_optional or self._may_start(parameter.kind):
            self._values[variable.name] = self._known_value(parameter)

    def _known_value(self, parameter: Parameter) -> Any:
        """A project's own class may have a parser of its own, or be no type or attribute at all."""
        kind = parameter.kind[1] if parameter.kind[0] == "array" else parameter.kind
        is_known = self._definition.fit is Fit.EXACT or kind[0] not in ("type", "attribute") or is_known_class(kind[1])
        if not is_known and self._p.kind not in (BANG, HASH):
            raise Undecided
        return self._value(parameter, parameter.kind)

    def _may_start(self, kind: Json) -> bool:
        p = self._p
        if kind[0] == "array":
            return self._may_start(kind[1])
        if kind[0] == "integer":
            return p.kind == INTEGER or p.at("-", "true", "false")
        if kind[0] == "enum":
            return p.kind in (WORD, STRING)
        return not p.at(">", ",", ")", "]", "}", ":")

    def _value(self, parameter: Parameter, kind: Json) -> Any:
        p, dialect = self._p, self._definition.dialect
        match kind:
            case ["array", inner]:
                return tuple(p.separated(lambda: self._value(parameter, inner)))
            case ["enum", name]:
                enum = dialect.enum(name)
                message = f"expected {enum.cpp} to be one of: {', '.join(enum.cases)}"
                return parse_enum(p, enum, message if parameter.has_enum_parser else None)
            case ["bool"]:
                return bool(p.integer())
            case ["integer"] if unsigned := _find_unsigned(parameter.cpp):
                bits = int(unsigned[1] or 32)
                return p.integer(bits) % (1 << bits)
            case ["integer"]:
                return p.integer(bits=1 << 16 if "APInt" in parameter.cpp else 64)
            case ["float"]:
                return p.real()
            case ["string"]:
                return p.string()
            case ["map"]:
                return p.affine_map()
            case ["type", key]:
                return p.type_of_class(key, dialect)
        return p.attribute_of_class(kind[1], dialect)
