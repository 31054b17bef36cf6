"""Declarative assembly formats, read into elements."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

_TOKEN = re.compile(r'`[^`]*`|"(?:[^"\\]|\\.)*"|\$[A-Za-z_]\w*|[A-Za-z_][\w-]*|\S', re.A)
_UNEXPECTED = {
    "`": "unexpected end of file in literal",
    '"': "unexpected end of file in string",
    "$": "expected variable name",
}
_WITH_ARGUMENTS = ("type", "functional-type", "qualified", "ref")
KEYWORDS = (
    *_WITH_ARGUMENTS, "attr-dict", "attr-dict-with-keyword", "prop-dict", "custom", "oilist", "operands", "results",
    "regions", "successors", "params", "struct",
)  # fmt: skip
OWN_TYPE = "<type>"
"""The directive that reads types, those of the op's own dialect also without `!dialect.`."""
NO_ELEMENT = "expected literal, variable, directive, or optional group"

Extent = tuple[int, int]
"""Offsets in a format's text."""


@dataclass(frozen=True)
class _Element:
    at: Extent = field(default=(0, 0), compare=False, repr=False, kw_only=True)
    """That of its first token."""


@dataclass(frozen=True)
class Literal(_Element):
    """A keyword or punctuation; or as a directive's argument, a string."""

    text: str
    is_string: bool = field(default=False, compare=False)


@dataclass(frozen=True)
class Space(_Element):
    """Only printing heeds it."""

    text: str


@dataclass(frozen=True)
class Variable(_Element):
    name: str
    qualified: bool = False


@dataclass(frozen=True)
class Directive(_Element):
    """Such as `attr-dict` or `type($x)`."""

    name: str
    arguments: tuple[Element, ...] = ()
    qualified: bool = False


@dataclass(frozen=True)
class Custom(_Element):
    name: str
    arguments: tuple[Element, ...]


@dataclass(frozen=True)
class Group(_Element):
    """`(then) : (otherwise)?`"""

    then: tuple[Element, ...]
    otherwise: tuple[Element, ...]
    anchor: Element | None


@dataclass(frozen=True)
class Clauses(_Element):
    """`oilist(...)`: each clause starts with a keyword, and they come in any order."""

    clauses: tuple[tuple[Element, ...], ...]


@dataclass(frozen=True)
class Broken(_Element):
    """Where the format cannot be read on. It is the last element of all those around it."""

    message: str


Element = Literal | Space | Variable | Directive | Custom | Group | Clauses | Broken


def read_format(text: str) -> tuple[Element, ...]:
    return _FormatReader(text).until("")


def format_tokens(text: str) -> Iterator[re.Match[str]]:
    return _TOKEN.finditer(text)


def children(element: Element) -> tuple[Element, ...]:
    match element:
        case Directive(_, arguments) | Custom(_, arguments):
            return arguments
        case Group(then, otherwise):
            return then + otherwise
        case Clauses(clauses):
            return sum(clauses, ())
    return ()


def descendants(*elements: Element) -> Iterator[Element]:
    """These and all within them, in order."""
    for element in elements:
        yield element
        yield from descendants(*children(element))


def variables(*elements: Element) -> list[str]:
    """The names that these elements mention, in order."""
    return [each.name for each in descendants(*elements) if isinstance(each, Variable)]


def expanded(elements: Sequence[Element], meanings: Mapping[str, str]) -> tuple[Element, ...]:
    """With what some `custom` directives read in their place: a type, an attribute, or a format of `$_0`, `$_1`…"""

    def expand(element: Element) -> tuple[Element, ...]:
        match element:
            case Custom(name, arguments) if meanings.get(name) in ("type", "attribute"):
                return tuple(map(_whole, arguments))
            case Custom(name, arguments) if name in meanings:
                return _replaced(read_format(meanings[name]), lambda each: _argument(each, arguments))
        return (element,)

    return _replaced(elements, expand)


def _whole(argument: Element) -> Element:
    if isinstance(argument, Variable):
        return replace(argument, qualified=True)
    return Custom(OWN_TYPE, (argument,)) if isinstance(argument, Directive) and argument.name == "type" else Space("")


def _argument(element: Element, arguments: Sequence[Element]) -> tuple[Element, ...]:
    return (arguments[int(element.name[1:])] if isinstance(element, Variable) else element,)


def _replaced(elements: Sequence[Element], change: Callable[[Element], tuple[Element, ...]]) -> tuple[Element, ...]:
    def one(element: Element) -> tuple[Element, ...]:
        match element:
            case Group(then, otherwise, anchor):
                heirs = (each for each in (change(anchor) if anchor else ()) if variables(each))
                return (Group(_replaced(then, change), _replaced(otherwise, change), next(heirs, anchor)),)
            case Clauses(clauses):
                return (Clauses(tuple(_replaced(each, change) for each in clauses)),)
            case Directive(_, arguments):
                return (replace(element, arguments=_replaced(arguments, change)),)
        return change(element)

    return tuple(each for element in elements for each in one(element))


class _FormatReader:
    def __init__(self, text: str) -> None:
        self._tokens = [("", (len(text), len(text))), *reversed([(m[0], m.span()) for m in format_tokens(text)])]
        self._is_broken = False

    @property
    def _token(self) -> str:
        return self._tokens[-1][0]

    def until(self, *closers: str) -> tuple[Element, ...]:
        elements = []
        while self._token not in closers and not self._is_broken:
            elements.append(self._element())
        return tuple(elements)

    def _accept(self, token: str) -> bool:
        return not self._is_broken and self._token == token and bool(self._tokens.pop())

    def _break(self, message: str) -> Broken:
        token, at = self._tokens[-1]
        self._is_broken = True
        if len(token) == 1 and not token.isalpha() and token not in "_^:,=<>?()*|":
            message = _UNEXPECTED.get(token, "unexpected character")
        return Broken(message, at=at)

    def _expect(self, token: str, message: str) -> tuple[Element, ...]:
        """Nothing, if all is well."""
        return () if self._is_broken or self._accept(token) else (self._break(message),)

    def _next(self) -> tuple[Element, ...]:
        return () if self._is_broken else (self._element(),)

    def _listed(self) -> tuple[Element, ...]:
        elements = self._next()
        while self._accept(","):
            elements += self._next()
        return elements

    def _element(self) -> Element:
        token, at = self._tokens[-1]
        if token not in (*KEYWORDS, "(") and (len(token) < 2 or token[0] not in '`"$'):
            return self._break(NO_ELEMENT)
        self._tokens.pop()
        match token[0]:
            case "`":
                return Space(token[1:-1], at=at) if token[1:-1] in ("", " ", "\\n") else Literal(token[1:-1], at=at)
            case '"':
                return Literal(token[1:-1], is_string=True, at=at)
            case "$":
                return Variable(token[1:], at=at)
            case "(":
                return self._group(at)
        return self._clauses(at) if token == "oilist" else self._directive(token, at)

    def _directive(self, name: str, at: Extent) -> Element:
        arguments: tuple[Element, ...] = ()
        if name == "custom":
            return self._custom(at)
        if name == "struct":
            arguments = self._expect("(", "expected '(' before `struct` argument list") + self._listed()
            arguments += self._expect(")", "expected ')' at the end of an argument list")
        elif name in _WITH_ARGUMENTS:
            arguments = self._expect("(", "expected '(' before argument list") + self._next()
            if name == "functional-type":
                arguments += self._expect(",", "expected ',' after inputs argument") + self._next()
            arguments += self._expect(")", "expected ')' after argument list")
        match name, arguments:
            case "qualified", [Variable() | Directive("type") as inner]:
                return replace(inner, qualified=True)
        return Directive(name, arguments, at=at)

    def _custom(self, at: Extent) -> Custom:
        arguments, name = self._expect("<", "expected '<' before custom directive name"), self._token
        is_name = name not in KEYWORDS and (name[:1].isalpha() or name[:1] == "_")
        arguments += self._expect(name if is_name else " ", "expected custom directive name identifier")
        arguments += self._expect(">", "expected '>' after custom directive name")
        arguments += self._expect("(", "expected '(' before custom directive parameters") + self._listed()
        return Custom(name, arguments + self._expect(")", "expected ')' after custom directive parameters"), at=at)

    def _clauses(self, at: Extent) -> Clauses:
        def clause() -> tuple[Element, ...]:
            if not self._token.startswith("`"):
                return (self._break(f"expected literal, but got '{self._token}'"),)
            return self.until("|", ")")

        clauses = [self._expect("(", "expected '(' before oilist argument list") or clause()]
        while self._accept("|"):
            clauses.append(clause())
        self._accept(")")
        return Clauses(tuple(clauses), at=at)

    def _group(self, at: Extent) -> Group:
        anchors: list[Element] = []

        def branch() -> tuple[Element, ...]:
            elements: tuple[Element, ...] = ()
            while not self._is_broken and not (elements and self._accept(")")):
                elements += self._next()
                if anchors and self._token == "^" and not self._is_broken:
                    elements += (self._break("only one element can be marked as the anchor of an optional group"),)
                elif self._accept("^"):
                    anchors.append(elements[-1])
            return elements

        then, otherwise = branch(), tuple[Element, ...]()
        if self._accept(":"):
            otherwise = self._expect("(", "expected '(' to start else branch of optional group") + branch()
        otherwise += self._expect("?", "expected '?' after optional group")
        return Group(then, otherwise, next(iter(anchors), None), at=at)
