"""A lit test's `RUN:` lines, as lit reads them: with continuations, substitutions and pipes."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import PurePosixPath
from typing import NamedTuple

from ..base.positions import Position, Range

CLUES = ("RUN:", "DEFINE:", "XFAIL:", "END.")
DEFAULT_MARKER = "// -----"
_find_keyword = re.compile(r"(?<![\w-])(RUN:|(?:RE)?DEFINE:|XFAIL:|END\.(?=\s*$))").search
_match_definition = re.compile(r"\s*(%\{[\w:-]+\})\s*=").match
_find_tokens = re.compile(
    r"""(?P<operator>\|\||&&|[|;&()])|(?P<redirection>\d?[<>]+&?)|(?:[^\s|;&<>()"'\\]|\\.|"(?:[^"\\]|\\.)*"?|'[^']*'?)+"""
).finditer
_find_quoting = re.compile(
    r"""\\(?P<escaped>[\s"'])|"(?P<double>(?:[^"\\]|\\.)*)"?|'(?P<single>[^']*)'?|(?P<plain>.)"""
).finditer
_CONDITIONS = re.compile(r"%if [^%]*%\{|%else\s*%\{|%\}")
_is_unknown = re.compile(r"%(?![/:]?[sStTp](?![A-Za-z])|%|\{(?:fs-|path|/?[sStTp]:)|basename_t)[{A-Za-z]").search
_WRAPPERS = ("not", "!", "env", "--crash", "timeout")
_REWRITERS = ("sed", "awk", "grep", "split-file", "cpp", "m4", "tr", "head", "tail", "cut", "python", "python3")
_MOST_SUBSTITUTIONS = 200
_Text = list[tuple[str, Position]]
"""Each character with where it is written."""


class Word(NamedTuple):
    text: str
    """Without its quotes."""
    places: tuple[Position, ...]

    def range_of(self, start: int, stop: int) -> Range | None:
        """None where that part is not written in one piece."""
        first, last = self.places[start], self.places[stop - 1]
        is_whole = (first.line, first.column + stop - 1 - start) == last
        return Range(first, Position(last.line, last.column + 1)) if is_whole else None


@dataclass(frozen=True)
class Command:
    words: tuple[Word, ...]
    """The program and its arguments."""
    is_negated: bool
    redirected_input: str

    @cached_property
    def program(self) -> str:
        return PurePosixPath(self.words[0].text).name

    @cached_property
    def arguments(self) -> list[str]:
        return [word.text for word in self.words[1:]]

    @property
    def is_filecheck(self) -> bool:
        return "filecheck" in self.program.lower()

    @property
    def is_opt(self) -> bool:
        return bool(re.search(r"(?:^|[-_])opt(?:-\d+)?(?:\.exe)?$", self.program))

    @property
    def reads_the_test(self) -> bool:
        return not self.is_filecheck and "%s" in (self.redirected_input, *self.arguments)

    @property
    def has_unknown_substitution(self) -> bool:
        """The project's lit configuration may make anything of it."""
        return any(_is_unknown(word.text) for word in self.words)

    def has(self, flag: str) -> bool:
        return any(value not in ("false", "0") for value in self.values(flag))

    def values(self, flag: str, may_follow: bool = False) -> list[str]:
        """One for each time that it is given, with one dash or two."""
        found = []
        for argument, following in zip(self.arguments, [*self.arguments[1:], ""]):
            name, equals, value = argument.partition("=")
            if name[:1] == "-" and name.lstrip("-") == flag:
                found.append(value if equals or not may_follow else following)
        return found


class Pipeline(NamedTuple):
    line: int
    commands: tuple[Command, ...]


class Script:
    def __init__(self, lines: Iterable[tuple[int, str]]) -> None:
        """Of the numbered lines that hold a clue."""
        self.pipelines: list[Pipeline] = []
        self.is_expected_to_fail = False
        substitutions: dict[str, _Text] = {}
        for keyword, text in _directives(lines):
            if keyword == "RUN:":
                self.pipelines += _pipelines(_substituted(text, substitutions))
            elif keyword == "XFAIL:":
                self.is_expected_to_fail = True
            elif name := _match_definition(_string(text)):
                substitutions[name[1]] = _stripped(text[name.end() :])
        self.commands = [command for each in self.pipelines for command in each.commands]

    @property
    def is_open(self) -> bool:
        """Whether it may do more than it shows."""
        return any(each.has_unknown_substitution for each in self.commands)

    @property
    def markers(self) -> tuple[str, ...]:
        """The lines at which some command splits the test."""
        given = [value for each in self.commands for value in each.values("split-input-file")]
        is_hidden = any(
            each.has_unknown_substitution and not each.is_filecheck and "%s" in " ".join(each.arguments)
            for each in self.commands
        )
        return (*sorted({each.strip() or DEFAULT_MARKER for each in given + [""] * is_hidden}),)

    @property
    def is_split_into_files(self) -> bool:
        return any(each.program == "split-file" and each.reads_the_test for each in self.commands)

    @property
    def excuse(self) -> str | None:
        """Why the test may pass although its IR is wrong."""
        if self.is_expected_to_fail:
            return "the test is expected to fail"
        readers = [_reader(each) for each in self.pipelines]
        if not (found := [each for each in readers if each]) or any(_is_compiled(each) for each in found):
            return None
        return (
            "the compiler is expected to fail" if found[0].is_negated else "the test is rewritten before it is compiled"
        )


def _reader(pipeline: Pipeline) -> Command | None:
    """The command that gets the test's own text."""
    for command, following in zip(pipeline.commands, [*pipeline.commands[1:], None]):
        if command.reads_the_test and command.program not in ("cp", "diff", "echo"):
            return following if command.program == "cat" and following else command
    return None


def _is_compiled(reader: Command) -> bool:
    return not reader.is_negated and reader.program.lstrip("%").lower() not in _REWRITERS


def _directives(lines: Iterable[tuple[int, str]]) -> Iterator[tuple[str, _Text]]:
    text: _Text = []
    for number, line in lines:
        if not (found := _find_keyword(line)) or ("//" not in line[: found.start()] and line.lstrip()[:1] not in ";#"):
            continue
        if found[1] == "END.":
            return
        text += _stripped([(line[column], Position(number, column)) for column in range(found.end(), len(line))])
        if text and text[-1][0] == "\\":
            text[-1] = " ", text[-1][1]
        else:
            yield found[1], text
            text = []


def _string(text: _Text) -> str:
    return "".join(character for character, _ in text)


def _stripped(text: _Text) -> _Text:
    string = _string(text)
    return text[len(string) - len(string.lstrip()) : len(string.rstrip())]


def _substituted(text: _Text, substitutions: dict[str, _Text]) -> _Text:
    """Both branches of a condition are kept."""
    for _ in range(_MOST_SUBSTITUTIONS):
        string = _string(text)
        known = (each for each in re.finditer(r"%\{[\w:-]+\}", string) if each[0] in substitutions)
        if not (found := next(known, None) or _CONDITIONS.search(string)):
            break
        text = (
            text[: found.start()] + substitutions.get(found[0], [(" ", text[found.start()][1])]) + text[found.end() :]
        )
    return text


def _pipelines(text: _Text) -> Iterator[Pipeline]:
    commands: list[Command] = []
    words: list[Word] = []
    redirection = redirected_input = ""
    for token in _find_tokens(_string(text) + " ;"):
        if token["operator"]:
            commands += filter(None, [_command(words, redirected_input)])
            words, redirected_input = [], ""
            if token[0] != "|" and commands:
                yield Pipeline(text[0][1].line, (*commands,))
                commands = []
        elif token["redirection"]:
            redirection = token[0]
        elif redirection:
            redirected_input, redirection = token[0] if redirection == "<" else redirected_input, ""
        elif word := _word(text, token):
            words.append(word)


def _word(text: _Text, token: re.Match[str]) -> Word | None:
    own = text[token.start() : token.end()]
    kept = [each for piece in _find_quoting(token[0]) for each in own[slice(*piece.span(piece.lastgroup or 0))]]
    return Word(_string(kept), tuple(place for _, place in kept)) if kept else None


def _command(words: list[Word], redirected_input: str) -> Command | None:
    count = next(
        (n for n, each in enumerate(words) if each.text not in _WRAPPERS and not re.match(r"\w+=|\d+$", each.text)),
        None,
    )
    if count is None:
        return None
    return Command((*words[count:],), any(each.text in ("not", "!") for each in words[:count]), redirected_input)
