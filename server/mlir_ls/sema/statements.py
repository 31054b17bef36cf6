"""A text as statements, read by its tokens alone. It needs no dialect, and is the same for every way to print names."""

from __future__ import annotations

import hashlib
import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from ..syntax.tokens import LOOSE_STRING, SIGIL_NAME
from .lexical import code_end

_ALIAS = r"[#!][A-Za-z_$-][\w$-]*+(?![.<])"
_split = re.compile(rf"({LOOSE_STRING}|{SIGIL_NAME}|{_ALIAS})", re.A).split
find_aliases = re.compile(_ALIAS, re.A).findall
_without_blanks = re.compile(r"(?<![\w\"])\s+|\s+(?![\w\"])").sub
_find_locations = re.compile(rf"{LOOSE_STRING}|(?<![=,\[<(\s])\s+loc\(|(?<=\))loc\(").finditer
_find_parentheses = re.compile(rf"{LOOSE_STRING}|[()]").finditer
_match_alias = re.compile(rf"\s*({_ALIAS})\s*=\s*", re.A).match
_match_results = re.compile(r"%(?::\d+)?(?:,%(?::\d+)?)*=").match
_match_op = re.compile(r'(?:%[%:\d,]*=)?"?([A-Za-z_][\w$.]*)').match
_starts_statement = re.compile(
    r'%[\w$.:, %-]+=(?!\s*%)|[}^]|"[\w$.]+"\s*\(|[a-z_]\w*\.[A-Za-z_]|[#!][\w$-]+\s*=|\{-#|#-\}'
).match
_match_header = re.compile(
    rf"(?:[\w$]+\.)+(?!call|launch)[\w$]+(?: \w+)* (?P<symbol>@(?:[\w$.-]+|{LOOSE_STRING})) ?\((?=\)|%[\w$.-]+:|[^%])"
).match
_LONGEST_EXPANSION = 100_000


class Aliases:
    def __init__(self, lines: Iterable[str]) -> None:
        self.texts = {
            found[1]: line[found.end() : code_end(line)].rstrip() for line in lines if (found := _match_alias(line))
        }
        self._expansions: dict[str, str] = {}

    def expansion(self, name: str) -> str:
        """A few lines can expand to terabytes, so a long one stands as its hash."""
        if name not in self.texts:
            return name
        if name not in self._expansions:
            self._expansions[name] = name
            text = self.expanded(self.texts[name])
            if len(text) > _LONGEST_EXPANSION:
                text = f"{name[0]}long.{hashlib.sha256(text.encode(errors='replace')).hexdigest()}"
            self._expansions[name] = text
        return self._expansions[name]

    def redefined_by(self, other: Aliases) -> set[str]:
        """The names that both have, with other meanings."""
        shared = self.texts.keys() & other.texts.keys() if self.texts != other.texts else ()
        return {name for name in shared if self.expansion(name) != other.expansion(name)}

    def expanded(self, text: str) -> str:
        if not self.texts or ("#" not in text and "!" not in text):
            return text
        pieces = _split(text)
        pieces[1::2] = [self.expansion(each) if each[0] in "#!" else each for each in pieces[1::2]]
        return "".join(pieces)


class Form(NamedTuple):
    """What is left of a statement without its names, aliases, locations and layout."""

    text: str
    closes: int
    opens: int
    """How many braces it closes that it has not opened, and the reverse."""

    @property
    def op(self) -> str:
        return found[1] if (found := _match_op(self.text)) else ""

    @property
    def result_count(self) -> int:
        return found[0].count("%") if (found := _match_results(self.text)) else 0


class Statement(NamedTuple):
    line: int
    code: str
    """As it is written, on one line, with no comment or location."""
    form: Form
    names: tuple[str, ...]
    """Of values and blocks."""
    aliases: Aliases
    location: str

    def respelt(self, names: Sequence[str], other: Aliases) -> str:
        """With other names, and only the aliases that mean the same in another text."""
        pieces, new = _split(self.code), iter(names)
        for index in range(1, len(pieces), 2):
            if (piece := pieces[index])[0] in "%^":
                pieces[index] = next(new)
            elif piece[0] in "#!" and self.aliases.expansion(piece) != other.expansion(piece):
                pieces[index] = self.aliases.expansion(piece)
        return "".join(pieces)


def statements(lines: Sequence[str], numbers: Iterable[int], aliases: Aliases) -> Iterator[Statement]:
    """Without the definitions of aliases."""
    for line, text in joined_lines(lines, numbers):
        if not _match_alias(text):
            yield statement(line, text, aliases)


def statement(line: int, text: str, aliases: Aliases) -> Statement:
    code, location = _without_locations(text) if "loc(" in text else (text, "")
    pieces = _split(aliases.expanded(code))
    names = tuple([each for each in pieces[1::2] if each[0] in "%^"])
    pieces[1::2] = [each[0] if each[0] in "%^" else each for each in pieces[1::2]]
    return Statement(line, code, _form((*pieces,)), names, aliases, location)


def joined_lines(lines: Sequence[str], numbers: Iterable[int]) -> Iterator[tuple[int, str]]:
    """Each statement's first line, and its code."""
    first, margin, pieces = 0, 0, list[str]()
    for number in numbers:
        line = lines[number]
        if not (text := (line[: code_end(line)] if "//" in line else line).strip().removeprefix("\ufeff")):
            continue
        indentation = line.find(text[0])
        is_indented = indentation > margin or not text[0].isalpha()
        if pieces and is_indented and pieces[-1][-1] != "{" and pieces[0][0] != "^" and not _starts_statement(text):
            pieces.append(text)
            continue
        if pieces:
            yield first, " ".join(pieces)
        first, margin, pieces = number, indentation, [text]
    if pieces:
        yield first, " ".join(pieces)


@lru_cache(maxsize=20_000)
def _form(pieces: tuple[str, ...]) -> Form:
    """Every second piece is a string, or what stands for a name."""
    depth = closes = 0
    for brace in re.findall("[{}]", "".join(pieces[::2])):
        depth += 1 if brace == "{" else -1
        closes = max(closes, -depth)
    text = "".join(
        piece if odd % 2 else " ".join(_without_blanks("", piece).split()) for odd, piece in enumerate(pieces)
    )
    return Form(text, closes, depth + closes)


def _without_locations(text: str) -> tuple[str, str]:
    """And the last of them. One that is an attribute's value stays."""
    kept, done, location = [], 0, ""
    for found in _find_locations(text):
        if found[0][0] != '"' and found.start() >= done and (end := _end_of_parentheses(text, found.end())):
            kept.append(text[done : found.start()])
            done, location = end, text[found.end() : end - 1]
    return "".join([*kept, text[done:]]), location


def _end_of_parentheses(text: str, start: int) -> int | None:
    depth = 1
    for found in _find_parentheses(text, start):
        depth += (found[0] == "(") - (found[0] == ")")
        if not depth:
            return found.end()
    return None


def pieces_of(code: str) -> list[str]:
    """Every second one is a string, an alias, or the name of a value or a block."""
    return _split(code)


def function_header(code: str) -> re.Match[str] | None:
    """Up to the bracket after its `symbol`. Any op that starts so is taken for a function."""
    return _match_header(code)
