"""Reads what starts with `!` or `#`: an alias, or a dialect's type or attribute."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from ...base.diagnostics import Code
from ...base.spelling import closest, is_typo_of
from ...ir.attributes import type_of_attribute
from ...ir.base import Attribute, Type, Undecided, expect
from ...ir.dialect_values import LiteralType, OpaqueAttr, OpaqueType
from ...ods.predicates.undeclared import UndeclaredAttr, UndeclaredType
from ..tokens import LOOSE_STRING, OPENERS, RESULTS, likely_end, opening
from ..tree.complaints import Suggestion, UnknownMnemonic
from ..tree.parse_error import TOO_DEEP, ParseError
from ..tree.spans import ROW_SHIFT, Span
from ..tree.templates import Mark, Role
from .attr_or_type_formats import parse_body

if TYPE_CHECKING:
    from ...ods.model.definitions import Dialect
    from .parser import Parser

_find_in_body = re.compile(rf"{LOOSE_STRING}|->|[][<>(){{}}]|[#!@][A-Za-z_][\w$]*+(?![.<\-])|(?<=\s)//.*").finditer
_without_spaces = re.compile(rf"({LOOSE_STRING}|(?<=\w) (?=\w))|\s").sub
_DEEPEST_BODY, _DEEPEST_LINE = 500, 2000
"""In open brackets, at the end of a line and within one. A level of a type may take several."""


def parse_dialect_type(p: Parser) -> Type:
    return expect(_parse(p, None), Type)


def parse_bare_type(p: Parser, dialect: Dialect) -> Type | None:
    """One of the dialect's, by its mnemonic alone."""
    head = f"!{dialect.name}.{p.token}"
    if head not in dialect.attr_or_type_keys:
        return None
    return expect(_dialect_value(p, head, _Body(p) if p.text.startswith("<", p.end) else None, None), Type)


def parse_dialect_attribute(p: Parser, type: Type | None) -> Attribute:
    start, attribute = p.span, expect(_parse(p, type), Attribute)
    actual = type_of_attribute(attribute)
    if type and actual and not actual.vague and actual is not type:
        p.reject(f"attribute type different than expected: expected '{type}', but got '{actual}'", p.since(start))
    return attribute


def _parse(p: Parser, type: Type | None) -> Type | Attribute:
    has_body = p.text.startswith("<", p.end)
    if "." not in p.token and not has_body:
        return p.alias()

    def parse() -> Type | Attribute:
        return _dialect_value(p, p.token, _Body(p) if has_body else None, type)

    if p.token[0] == "#":
        return parse()
    return p.remembered(likely_end(p.text, p.end), lambda: expect(parse(), Type))


def _dialect_value(p: Parser, head: str, body: _Body | None, type: Type | None) -> Type | Attribute:
    start, first = p.span, p.snapshot()
    sigil, (dialect_name, dot, mnemonic) = head[0], head[1:].partition(".")
    spelling = mnemonic + (body.text if body else "") if dot else body.text[1:-1] if body else ""

    def skip() -> Type | None:
        """Go past it, and past an attribute's type."""
        p.rewind(first)
        p.jump(*((body.line, body.end) if body else (p.line, p.end)))
        return p.type() if sigil == "#" and p.accept(":") else type

    dialect = p.context.dialect(dialect_name)
    if dialect is not None:
        own_type = skip() if sigil == "#" else None
        p.rewind(first)
        p.advance()
        if not dot:
            p.advance()
            mnemonic = p.optional_keyword() or ""
        key = f"{sigil}{dialect_name}.{mnemonic}"
        definition = dialect.attr_or_type(key) or dialect.in_release(p.release).attr_or_type(key)
        if definition is None and (message := dialect.in_release(p.release).unknown_mnemonic_message(sigil, mnemonic)):
            meant = closest(key, [k for k in dialect.attr_or_type_keys if k[0] == sigil])
            is_typo = is_typo_of(key, dialect.attr_or_type_keys)
            if is_typo or dialect_name not in p.context.hooks.extended_dialects:
                suggestion = Suggestion(meant=(meant,) if meant else ())
                raise ParseError(
                    UnknownMnemonic(message, dialect_name, is_typo, suggestion=suggestion), start, Code.UNDEFINED
                )
        if definition and definition.is_literal and dot and body and not {"!", "#"} & {*body.text}:
            skip()
            return LiteralType(dialect_name, _without_spaces(lambda each: each[1] or "", spelling))
        if definition is not None:
            prefix, p.prefix = p.prefix, ""
            try:
                value = parse_body(p, definition, start, own_type)
            except Undecided:
                pass
            else:
                inner_marks = p.marks[first[-1] :]
                skip()
                p.marks += inner_marks
                return value
            finally:
                p.prefix = prefix
    own_type = skip()
    if dialect is None:
        p.marks.append(Mark(Role.FOREIGN, start, dialect_name))
    for name, span in body.names if body else ():
        p.mention(name, span)
    if dialect and _is_undeclared(dialect, f"{sigil}{dialect_name}.{mnemonic}"):
        return (
            UndeclaredType(dialect_name, spelling) if sigil == "!" else UndeclaredAttr(dialect_name, spelling, own_type)
        )
    return OpaqueType(dialect_name, spelling) if sigil == "!" else OpaqueAttr(dialect_name, spelling, own_type)


def _is_undeclared(dialect: Dialect, key: str) -> bool:
    return not (dialect.is_upstream or dialect.has_generated_parser(key[0]) or key in dialect.attr_or_type_keys)


class _Body:
    """The balanced `<...>` after the token at the cursor, which need not consist of tokens."""

    def __init__(self, p: Parser) -> None:
        self.names: list[tuple[str, Span]] = []
        self.line, self.end = p.line, p.end
        pieces: list[str] = []
        opened: list[str] = []
        while self._scan_line(p, opened, pieces):
            self.line, self.end = self.line + 1, 0
            p.reach = max(p.reach, self.line)
            if self.line == len(p.lines) or len(opened) > _DEEPEST_BODY or opening(p.lines[self.line]) == RESULTS:
                self._unbalanced(p, opened)
        self.text = " ".join(filter(None, pieces))

    def _scan_line(self, p: Parser, opened: list[str], pieces: list[str]) -> bool:
        """Whether the body goes on past this line."""
        text, start, base = p.lines[self.line], self.end, (self.line - p.origin) << ROW_SHIFT
        self.end = len(text)
        for match in _find_in_body(text, start):
            token = match[0]
            if token in ("<", "[", "(", "{"):
                opened.append(token)
                if len(opened) > _DEEPEST_LINE:
                    raise ParseError(TOO_DEEP, p.span, Code.LIMIT)
            elif token in OPENERS:
                if opened[-1] != OPENERS[token]:
                    self._unbalanced(p, opened)
                opened.pop()
                if not opened:
                    self.end = match.end()
                    break
            elif token[0] in "#!@":
                self.names.append((token, (base + match.start(), base + match.end())))
            elif token[0] == "/":
                self.end = match.start()
        pieces.append(text[start : self.end].strip())
        return bool(opened)

    @staticmethod
    def _unbalanced(p: Parser, opened: list[str]) -> None:
        raise ParseError(f"unbalanced '{opened[-1]}' character in pretty dialect name", p.span)
