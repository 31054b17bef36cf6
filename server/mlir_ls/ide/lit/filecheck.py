"""The FileCheck directives of a lit test, and the calls of FileCheck that read them."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cached_property, lru_cache
from typing import Literal, NamedTuple

from ...base.positions import Position, Range
from ...documents.document import Document
from ...documents.run_lines import Command
from ...project.lit_config import filecheck_options
from ...sema.lexical import code_end
from .patterns import Part, parts_of

SUFFIXES = ("NEXT", "SAME", "DAG", "NOT", "LABEL", "EMPTY")
LIT_KEYWORDS = ("RUN", "COM", "DEFINE", "REDEFINE", "REQUIRES", "UNSUPPORTED", "XFAIL")
_SUFFIX = "|".join(SUFFIXES)
_COMBINED = "NOT-(?:DAG|NEXT|SAME|EMPTY)|(?:DAG|NEXT|SAME|EMPTY)-NOT"
_has_column = re.compile(r'(?:\]\]|\}\}|\.mlir"?|<stdin>"?):\d+:\d|@LINE[^\]]*\]\]:\d|\}\}:\d+(?::|\))|\^~').search


class Token(NamedTuple):
    range: Range
    kind: Literal["directive", "pattern", "definition", "use"]
    prefix: str
    name: str = ""
    """A global variable's has its `$`, though its range leaves that out."""


class Directive(NamedTuple):
    line: int
    head: re.Match[str]

    @property
    def prefix(self) -> str:
        return self.head["prefix"]

    @property
    def suffix(self) -> str:
        return self.head["suffix"] or ""

    @property
    def pattern(self) -> str:
        return self.head.string[self.head.end() :].strip()

    @property
    def parts(self) -> tuple[Part, ...]:
        return () if self.head["literal"] else parts_of(self.head.string, self.head.end())

    def range_of(self, start: int, end: int) -> Range:
        return Range(Position(self.line, start), Position(self.line, end))


class Run(NamedTuple):
    """One call of FileCheck."""

    prefixes: tuple[str, ...]
    command: Command | None
    """None where the call is out of sight, and only guessed."""
    comments: tuple[str, ...] = ("COM", "RUN")


class Checks:
    """Lines are searched only when there is a directive to read."""

    def __init__(self, document: Document) -> None:
        self.document = document
        self._lines = document.lines

    @cached_property
    def runs(self) -> list[Run]:
        commands, runs = self.document.script.commands, []
        for command in commands:
            prefixes = listed(command, "check-prefix", "check-prefixes")
            if command.is_filecheck and any(each == "%s" for each in command.arguments):
                comments = listed(command, "comment-prefixes") or ("COM", "RUN")
                runs.append(
                    Run(prefixes or ("CHECK",), None if command.has_unknown_substitution else command, comments)
                )
            elif command.is_filecheck:  # Its file may be made from this one.
                runs.append(Run(prefixes or ("CHECK",), None))
            else:  # A substitution may call FileCheck.
                runs += [Run((prefix,), None) for prefix in prefixes]
        is_hidden = not commands or self.document.script.is_open
        return runs + [Run(("CHECK",), None)] * (is_hidden and all("CHECK" not in run.prefixes for run in runs))

    @cached_property
    def prefixes(self) -> tuple[str, ...]:
        return (*dict.fromkeys(prefix for run in self.runs for prefix in run.prefixes),)

    def has_option(self, command: Command, flag: str) -> bool:
        path = self.document.path
        return command.has(flag) or bool(path and not command.values(flag) and flag in filecheck_options(path.parent))

    def directives(self, run: Run | None = None) -> list[Directive]:
        """That one call reads, or that any does."""
        prefixes, comments = (run.prefixes, run.comments) if run else (self.prefixes, ("COM", "RUN"))
        numbers = self.document.lines_holding(*prefixes) if prefixes else ()
        heads = ((number, _head(self._lines[number], prefixes + comments)) for number in numbers)
        return [Directive(number, head) for number, head in heads if head and head["prefix"] not in comments]

    def directive_on(self, line: int) -> Directive | None:
        """Or a line for lit."""
        head = _head(self._lines[line], self.prefixes + LIT_KEYWORDS) if "//" in self._lines[line] else None
        return Directive(line, head) if head and head.start() > code_end(self._lines[line]) else None

    def tokens(self, line: int) -> Iterator[Token]:
        """In the order in which FileCheck evaluates them."""
        if directive := self.directive_on(line):
            yield Token(directive.range_of(*directive.head.span()), "directive", directive.prefix)
            for part in directive.parts if directive.prefix not in LIT_KEYWORDS else ():
                if part.kind != "fault":
                    yield Token(directive.range_of(part.start, part.end), part.kind, directive.prefix, part.text)

    def label_lines(self) -> list[int]:
        return [each.line for each in self.directives() if each.suffix == "LABEL"]

    def variables(self) -> list[Token]:
        return [token for line in self.document.lines_holding("[[") for token in self.tokens(line) if token.name]

    def depend_on_columns(self) -> bool:
        """As those do that match a location, or the source line under an error."""
        return bool(self.document.script.pipelines) and any(_has_column(each.pattern) for each in self.directives())


def listed(command: Command, *flags: str) -> tuple[str, ...]:
    values = (value for flag in flags for value in command.values(flag, may_follow=True))
    return (*(each for value in values for each in value.split(",") if each),)


@lru_cache(maxsize=16_384)
def _head(line: str, prefixes: tuple[str, ...]) -> re.Match[str] | None:
    """The first on the line, with the forms that FileCheck knows only in order to refuse them."""
    found = _heads(prefixes).finditer(line)
    return next((each for each in found if each["prefix"] not in LIT_KEYWORDS or each[0] == f"{each['prefix']}:"), None)


@lru_cache(maxsize=64)
def _heads(prefixes: tuple[str, ...]) -> re.Pattern[str]:
    names = "|".join(map(re.escape, sorted(prefixes, key=len, reverse=True)))
    return re.compile(
        rf"""(?<![\w-])(?P<prefix>(?>{names}))
        (?:(?P<dash>[-_])(?:(?P<combined>{_COMBINED}):|(?P<suffix>{_SUFFIX}|COUNT-[1-9]\d*(?=[:{{]))|(?P<count>COUNT-)))?
        (?(combined)|(?(count)|(?P<literal>\{{\s*LITERAL\s*\}})?:))""",
        re.X | re.A,
    )
