"""Declarative assembly formats, read into elements."""

from __future__ import annotations

import re
from dataclasses import dataclass

_TOKEN = re.compile(r'`[^`]*`|"(?:[^"\\]|\\.)*"|\$?[\w-]+|\S')


@dataclass(frozen=True)
class Literal:
    """A keyword or punctuation."""

    text: str


@dataclass(frozen=True)
class Space:
    """Only printing heeds it."""

    text: str


@dataclass(frozen=True)
class Variable:
    name: str
    qualified: bool = False


@dataclass(frozen=True)
class Directive:
    """Such as `attr-dict` or `type($x)`."""

    name: str
    arguments: tuple[Element, ...] = ()
    qualified: bool = False


@dataclass(frozen=True)
class Custom:
    name: str
    arguments: tuple[Element, ...]


@dataclass(frozen=True)
class Group:
    """`(then) : (otherwise)?`"""

    then: tuple[Element, ...]
    otherwise: tuple[Element, ...]
    anchor: Element | None


@dataclass(frozen=True)
class Clauses:
    """`oilist(...)`: each clause starts with a keyword, and they come in any order."""

    clauses: tuple[tuple[Element, ...], ...]


Element = Literal | Space | Variable | Directive | Custom | Group | Clauses


def read_format(text: str) -> tuple[Element, ...]:
    return _FormatReader(text).sequence()


def variables(*elements: Element) -> list[str]:
    """The names that these elements mention, in order."""
    names = []
    for element in elements:
        match element:
            case Variable(name):
                names.append(name)
            case Directive(_, arguments) | Custom(_, arguments):
                names += variables(*arguments)
            case Group(then, otherwise):
                names += variables(*then, *otherwise)
            case Clauses(clauses):
                names += variables(*(each for clause in clauses for each in clause))
    return names


class _FormatReader:
    def __init__(self, text: str) -> None:
        self._tokens = ["", *reversed(_TOKEN.findall(text))]
        self._anchor: Element | None = None

    def sequence(self) -> tuple[Element, ...]:
        elements = []
        while self._tokens[-1] not in ("", ")", "|"):
            elements.append(self._element())
            if self._accept("^"):
                self._anchor = elements[-1]
            self._accept(",")
        return tuple(elements)

    def _accept(self, token: str) -> bool:
        return self._tokens[-1] == token and self._tokens.pop() == token

    def _rest_of_parentheses(self) -> tuple[Element, ...]:
        elements = self.sequence()
        self._accept(")")
        return elements

    def _element(self) -> Element:
        token = self._tokens.pop()
        if token[0] == "`":
            return Space(token[1:-1]) if token[1:-1] in ("", " ", "\\n") else Literal(token[1:-1])
        if token[0] == '"':
            return Literal(token[1:-1])
        if token[0] == "$":
            return Variable(token[1:])
        if token == "(":
            return self._group()
        if token == "oilist" and self._accept("("):
            clauses = [self.sequence()]
            while self._accept("|"):
                clauses.append(self.sequence())
            self._accept(")")
            return Clauses(tuple(clauses))
        if token == "custom" and self._accept("<"):
            name = ""
            while self._tokens[-1] not in ("(", ""):
                name += self._tokens.pop()
            self._accept("(")
            return Custom(name.removesuffix(">"), self._rest_of_parentheses())
        takes_arguments = token in ("type", "functional-type", "qualified", "ref", "struct")
        arguments = self._rest_of_parentheses() if takes_arguments and self._accept("(") else ()
        match token, arguments:
            case "qualified", [Variable(name)]:
                return Variable(name, qualified=True)
            case "qualified", [Directive(name, inner)]:
                return Directive(name, inner, qualified=True)
        return Directive(token, arguments)

    def _group(self) -> Group:
        outer, self._anchor = self._anchor, None
        then = self._rest_of_parentheses()
        otherwise = self._rest_of_parentheses() if self._accept(":") and self._accept("(") else ()
        self._accept("?")
        anchor, self._anchor = self._anchor, outer
        return Group(then, otherwise, anchor)
