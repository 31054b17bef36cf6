"""What surrounds the cursor in a statement that is still being typed, going by its tokens."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from typing import Any

from ...base.positions import Position
from ...documents.tablegen import TableGenDocument
from ...tablegen.evaluation.values import Field, Layout, Parameter, Type

_LONGEST_STATEMENT = 2000
"""In lines."""
_starts_statement = re.compile(r"\s*(?:def|defm|class|multiclass|include)\b").match
_find_tokens = re.compile(
    r'//.*|/\*(?s:.*?)(?:\*/|\Z)|\[\{(?s:.*?)(?:\}\]|\Z)|"(?:[^"\\\n]|\\.)*"?|[$!]?\w+|\S', re.A
).finditer
_CLOSERS = {">": "<", "]": "[", ")": "(", "}": "{"}


@dataclass
class Bracket:
    opener: str
    head: str
    """The token before it."""
    count: int = 0
    """Of its commas so far."""
    item: list[str] = field(default_factory=list)
    """The tokens since its last comma or semicolon."""


class Site:
    def __init__(self, document: TableGenDocument, position: Position) -> None:
        lines, self.table = document.lines, document.reading().table
        above = range(position.line, max(position.line - _LONGEST_STATEMENT, -1), -1)
        first = next((number for number in above if _starts_statement(lines[number])), position.line)
        text = "\n".join([*lines[first : position.line], lines[position.line][: position.column]])
        matches = [*_find_tokens(text)]
        is_open = bool(matches) and matches[-1].end() == len(text) and _goes_on(matches[-1][0])
        self.typed = matches.pop()[0] if is_open else ""
        """The word, string or comment that the cursor is in, up to it."""
        self.tokens = [each[0] for each in matches if not each[0].startswith(("//", "/*"))]
        self.parents: list[Layout] = []
        self.brackets = [Bracket("", "")]
        """Those that are open, after one that stands for the statement."""
        for previous, token in zip(["", *self.tokens], self.tokens):
            self._take(previous, token)

    def _take(self, previous: str, token: str) -> None:
        inner = self.brackets[-1]
        if token in ("<", "[", "(", "{"):
            self.brackets.append(Bracket(token, previous))
        elif _CLOSERS.get(token) == inner.opener:
            self.brackets.pop()
            self.brackets[-1].item = (
                [] if token == "}" and len(self.brackets) == 1 else [*self.brackets[-1].item, token]
            )
        elif token == ";" or (token == "," and inner.opener):
            inner.count, inner.item = inner.count + 1, []
        else:
            inner.item.append(token)
            if not inner.opener and previous in (":", ",") and isinstance(parent := self.class_named(token), Layout):
                self.parents.append(parent)

    def class_named(self, name: str) -> Any:
        return self.table.get(f"class {name}") or self.table.get(f"multiclass {name}")

    @property
    def fields(self) -> dict[str, Field]:
        return {name: each for parent in self.parents for name, each in parent.fields.items()}

    @property
    def field_name(self) -> str | None:
        """Of the `let` whose value the cursor is in."""
        items = (each.item for each in reversed(self.brackets) if each.opener in ("{", ""))
        return next((item[item.index("=") - 1] for item in items if item[:1] == ["let"] and "=" in item), None)

    def parameter_in(self, bracket: Bracket) -> Parameter | None:
        owner = self.class_named(bracket.head) if bracket.opener == "<" else None
        parameters: dict[str, Parameter] = owner.parameters if owner else {}
        if bracket.item[1:2] == ["="]:
            return parameters.get(bracket.item[0])
        return next(iter([*parameters.values()][bracket.count :]), None)

    @property
    def expected(self) -> Type | None:
        """The type of the value at the cursor."""
        type = None
        for bracket in self.brackets:
            if bracket.opener == "[":
                type = type and type.element
            elif bracket.opener == "<":
                type = (parameter := self.parameter_in(bracket)) and parameter.type
            elif bracket.opener == "(":
                type = type if bracket.head in ("!listconcat", "!strconcat") else None
            else:
                type = (known := self.fields.get(self.field_name or "")) and known.type
        return type


def _goes_on(token: str) -> bool:
    if token[0] == '"':
        return re.fullmatch(r'"(?:[^"\\]|\\.)*"', token) is None
    if token.startswith(("[{", "/*")):
        return not token.endswith(("}]", "*/"))
    return token.startswith("//") or token[-1].isalnum() or token[-1] in "_$"
