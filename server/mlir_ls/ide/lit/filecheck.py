"""The FileCheck directives in a lit test's comments, and the variables in them."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cached_property
from typing import Literal, NamedTuple

from ...base.positions import Position, Range
from ...sema.lexical import code_end

Kind = Literal["directive", "pattern", "definition", "use"]

NAME = r"[A-Za-z_][A-Za-z0-9_]*"
_COMMAND = re.compile("RUN:|DEFINE:")
_INVOCATION = re.compile(r"filecheck((?:[^|&;\n'\"]|'.*?'|\".*?\")*)", re.I)
_PREFIX_OPTION = re.compile(r"""\s--?check-prefix(?:es)?(?:=|\s+)["']?([\w,-]+)""")
_DIRECTIVE = re.compile(
    r"(?<![\w-])(?P<prefix>[A-Za-z][\w-]*?)(?:-(?:NEXT|SAME|DAG|NOT|LABEL|EMPTY|COUNT-\d+))?(?P<literal>\{LITERAL\})?:"
)
_LIT_KEYWORDS = frozenset({"RUN", "COM", "DEFINE", "REDEFINE", "REQUIRES", "UNSUPPORTED", "XFAIL"})
# In `[[[`, the first bracket is plain text. A pattern may hold brackets of its own, as in `[[N:[0-9]]]`.
_SUBSTITUTION = re.compile(
    r"""\{\{.*?\}\}+
      | \[\[(?!\[)(?P<inside>(?:\\.|\[(?:\\.|\[:\w+:\]|[^\]])*+\]|[^\[\]])*+)\]\]
      | (?P<unclosed>\{\{|\[\[(?!\[))""",
    re.X,
)
_STRING_VARIABLE = re.compile(rf"(?P<name>\$?{NAME})(?:(?P<colon>:).*)?")
_NUMERIC_VARIABLE = re.compile(rf"(?<![\w@%.$])(?<!%#)(?P<name>\$?{NAME})\b(?!\s*\()\s*(?P<colon>:)?", re.A)


class Token(NamedTuple):
    range: Range
    kind: Kind
    prefix: str
    name: str = ""
    """A global variable's has its `$`, though its range leaves that out."""


class Checks:
    """Lines are searched only when there is a directive to read."""

    def __init__(self, lines: list[str]) -> None:
        self._lines = lines

    @cached_property
    def runs(self) -> list[frozenset[str]]:
        """The prefixes that each call of FileCheck reads."""
        commands = (_COMMAND.split(line, 1)[1].strip() for line in self._lines if "RUN:" in line or "DEFINE:" in line)
        script = "\n".join(commands).replace("\\\n", " ")
        options = (",".join(_PREFIX_OPTION.findall(call)) for call in _INVOCATION.findall(script))
        runs = [frozenset((each or "CHECK").split(",")) for each in options]
        # A substitution may call FileCheck, with the options that follow it.
        unclaimed = {prefix for each in _PREFIX_OPTION.findall(script) for prefix in each.split(",")}.difference(*runs)
        return [*(runs or [frozenset({"CHECK"})]), *(frozenset({prefix}) for prefix in sorted(unclaimed))]

    @cached_property
    def _prefixes(self) -> frozenset[str]:
        return _LIT_KEYWORDS.union(*self.runs)

    def tokens(self, line: int) -> Iterator[Token]:
        text = self._lines[line]
        candidates = _DIRECTIVE.finditer(text, code_end(text))
        directive = next((each for each in candidates if each["prefix"] in self._prefixes), None)
        if directive is None:
            return
        prefix = directive["prefix"]
        yield Token(_range(line, *directive.span()), "directive", prefix)
        if prefix in _LIT_KEYWORDS or directive["literal"]:
            return
        for substitution in _SUBSTITUTION.finditer(text, directive.end()):
            if substitution["unclosed"]:  # FileCheck reads no further either.
                return
            if substitution["inside"] is None:
                yield Token(_range(line, *substitution.span()), "pattern", prefix)
            for variable in _variables(text, *substitution.span("inside")):
                name, end = variable["name"], variable.end("name")
                where = _range(line, end - len(name.lstrip("$")), end)
                yield Token(where, "definition" if variable["colon"] else "use", prefix, name)

    def label_lines(self) -> list[int]:
        return [number for number, line in enumerate(self._lines) if "-LABEL" in line and any(self.tokens(number))]

    def variables(self) -> list[Token]:
        lines = (number for number, line in enumerate(self._lines) if "[[" in line)
        return [token for line in lines for token in self.tokens(line) if token.name]


def _variables(text: str, start: int, end: int) -> list[re.Match[str]]:
    if start < 0:
        return []
    if not text.startswith("#", start):
        return list(filter(None, [_STRING_VARIABLE.fullmatch(text, start, end)]))
    return list(_NUMERIC_VARIABLE.finditer(text, start + 1, end))


def _range(line: int, start: int, end: int) -> Range:
    return Range(Position(line, start), Position(line, end))
