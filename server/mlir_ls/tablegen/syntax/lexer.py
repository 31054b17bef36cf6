"""From a file's text to runs of tokens, with the directives that stand between them."""

from __future__ import annotations

import re
from typing import NamedTuple

from .source import Kind, Source, Token

NAME = Kind("a name", contains_syntax=True)
PUNCTUATION = Kind("punctuation", contains_syntax=True)
INTEGER = Kind("an integer")
STRING = Kind("a string")
CODE = Kind("a code block")
VARIABLE = Kind("a '$' name")
OPERATOR = Kind("an operator")
INVALID = Kind("invalid text")
END = Kind("the end of the file")

Lexeme = tuple[Kind, str, int, Source]
"""A token in the layout that parso's parser takes."""

_TOKEN = re.compile(
    r"""(?:[\s\ufeff]+|//.*)*+(?:
      (?P<include>include(?:\s|//.*|/\*(?s:.*?)\*/)*+"(?P<file>[^"\n]*)")
    | (?P<directive>\#(?:(?:ifn?def|define)\b[ \t]*\w*|else\b|endif\b))
    | (?P<INTEGER>0x[0-9a-fA-F]+|0b[01]+|[-+]?[0-9]++(?![A-Za-z_]))
    | (?P<NAME>[A-Za-z_0-9]+)
    | (?P<code>\[\{)
    | (?P<STRING>"(?:[^"\\\n]++|\\[\\"'tn])*+")
    | (?P<PUNCTUATION>\.\.\.|\[(?!\{)|[-+\]{}()<>:;,.=?\#])
    | (?P<VARIABLE>\$[A-Za-z_][A-Za-z_0-9]*)
    | (?P<OPERATOR>![a-z]+)
    | (?P<comment>/\*)
    | (?P<INVALID>"(?:[^"\\\n]|\\.)*+"?|\S)
    | (?P<end>\Z))""",
    re.X,
)
_KINDS = {name: globals()[name] for name in _TOKEN.groupindex if name.isupper()}
_COMMENT_MARK = re.compile(r"/\*|\*/")


class Piece:
    """The tokens between two directives, or the ends of a source."""

    def __init__(self, tokens: list[Lexeme]) -> None:
        self.tokens = tokens
        self.may_end_statement = tokens[-1][1] in (";", "}")
        self.closes = self.opens = 0
        """The braces whose partners are before it, and after it."""
        for brace in [text for _, text, _, _ in tokens if text in "{}"]:
            if brace == "{":
                self.opens += 1
            elif self.opens:
                self.opens -= 1
            else:
                self.closes += 1


class Directive(NamedTuple):
    word: str
    argument: str
    token: Token


def lex(source: Source) -> list[Piece | Directive]:
    found: list[Piece | Directive] = []
    tokens: list[Lexeme] = []
    text, position = source.text, 0
    last_closer = text.rfind("}]")  # Or each unclosed code block would be searched to the end.
    while True:
        for match in _TOKEN.finditer(text, position):
            group = match.lastgroup or ""
            if not (kind := _KINDS.get(group)):
                break
            tokens.append((kind, match[group], match.start(group), source))
        start, position = match.span(group)
        if group == "code":
            is_closed = position <= last_closer
            position = text.index("}]", position) + 2 if is_closed else position
            tokens.append((CODE if is_closed else INVALID, text[start:position], start, source))
        elif group == "comment":
            position = _comment_end(text, start)
            if position < 0:
                tokens.append((INVALID, "/*", start, source))
                position = len(text)
        elif group == "directive" and not _starts_line(text, start):
            tokens.append((PUNCTUATION, "#", start, source))
            position = start + 1
        else:
            if tokens:
                found.append(Piece(tokens))
                tokens = []
            if group == "end":
                return found
            found.append(_directive(match, source))


def includes_of(text: str) -> list[str]:
    """The names that a text includes, under any condition, without reading the rest of it."""
    return re.findall(r'^[ \t\ufeff]*include\s*"([^"\n]+)"', text, re.M)


def complaint(text: str) -> str:
    """What is wrong with an invalid token."""
    if text.startswith('"'):
        is_closed = re.fullmatch(r'"(?:[^"\\]|\\.)*"', text)
        return "invalid escape in string literal" if is_closed else "end of line in string literal"
    return {"/*": "unterminated comment", "[{": "unterminated code block"}.get(text, f"unexpected character {text!r}")


def _directive(match: re.Match[str], source: Source) -> Directive:
    if match.lastgroup == "include":
        return Directive("include", match["file"], Token(STRING, f'"{match["file"]}"', source, match.start("file") - 1))
    word, *macro = match["directive"].split()
    return Directive(word, "".join(macro), Token(NAME, match["directive"], source, match.start("directive")))


def _starts_line(text: str, offset: int) -> bool:
    before = text[text.rfind("\n", 0, offset) + 1 : offset].strip(" \t\ufeff")
    return not before or before.endswith("*/")


def _comment_end(text: str, start: int) -> int:
    """Comments nest. -1 if this one is never closed."""
    depth = 0
    for mark in _COMMENT_MARK.finditer(text, start):
        depth += 1 if mark[0] == "/*" else -1
        if depth == 0:
            return mark.end()
    return -1
