"""Files, their tokens and trees, and places in them."""

from __future__ import annotations

from bisect import bisect_right
from functools import cached_property
from itertools import accumulate
from pathlib import Path
from typing import Any, NamedTuple

from ...base.positions import Position, Range


class Place(NamedTuple):
    """Counted from 0, in code points."""

    path: Path
    line: int
    column: int
    length: int

    @property
    def range(self) -> Range:
        return Range(Position(self.line, self.column), Position(self.line, self.column + self.length))


class Problem(NamedTuple):
    place: Place
    message: str

    def __str__(self) -> str:
        return f"{self.place.path}:{self.place.line + 1}:{self.place.column + 1}: error: {self.message}"


class Source:
    """Whole lines of a file. Tokens count from its start, so an edit above it moves only this."""

    def __init__(self, path: Path, text: str) -> None:
        self.path = path
        self.text = text
        self.line_breaks = text.count("\n")
        self.first_line = 0
        self.file_lines: list[str] = []

    def position(self, offset: int) -> Position:
        line = bisect_right(self._line_starts, offset) - 1
        return Position(self.first_line + line, offset - self._line_starts[line])

    @cached_property
    def _line_starts(self) -> list[int]:
        return [0, *accumulate(len(line) + 1 for line in self.text.split("\n")[:-1])]


class Kind:
    """A token type as parso wants one. An enum's `value` and hash are several times slower."""

    def __init__(self, description: str, contains_syntax: bool = False) -> None:
        self.description = description
        self.contains_syntax = contains_syntax
        self.value = self


class Token:
    __slots__ = ("kind", "offset", "source", "text")
    rule = "token"

    def __init__(self, kind: Kind, text: str, source: Source, offset: int) -> None:
        self.kind = kind
        self.text = text
        self.source = source
        self.offset = offset

    @property
    def first(self) -> Token:
        return self

    last = first

    @property
    def end(self) -> int:
        return self.offset + len(self.text)

    @property
    def order(self) -> tuple[int, int]:
        """Among the tokens of its file."""
        return self.source.first_line, self.offset

    @property
    def place(self) -> Place:
        """Of its first line."""
        return Place(self.source.path, *self.source.position(self.offset), len(self.text.partition("\n")[0]))


Remark = tuple[Token, str]
"""A problem as it is kept across edits, which change its place."""


def placed(remarks: list[Remark]) -> list[Problem]:
    return [Problem(token.place, message) for token, message in remarks]


Tree = Any
"""A `Node` or a `Token`: the grammar says which."""


class Node:
    __slots__ = ("children", "rule")
    text = ""

    def __init__(self, rule: str, children: list[Tree]) -> None:
        self.rule = rule
        self.children = children

    @property
    def first(self) -> Token:
        token: Token = self.children[0].first
        return token

    @property
    def last(self) -> Token:
        token: Token = self.children[-1].last
        return token

    def child(self, rule: str) -> Tree:
        for child in self.children:
            if child.rule == rule:
                return child
        return None


def listed(tree: Tree) -> list[Tree]:
    """What stands between a node's brackets and commas. A node that is absent has nothing."""
    return tree.children[1:-1:2] if tree else []


def parts(tree: Tree, rule: str) -> list[Tree]:
    """The children of what matched `rule`, also where its only child took its place."""
    return tree.children if tree.rule == rule else [tree]
