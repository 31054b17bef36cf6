"""From tokens to statements. The only user of parso, whose generator and parser are outside its documented API."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache
from importlib import resources
from itertools import chain
from typing import Any, NamedTuple

from parso.parser import BaseParser, StackNode
from parso.pgen2.generator import generate_grammar

from . import lexer
from .lexer import END, INVALID, PUNCTUATION, Lexeme
from .source import Node, Remark, Token, Tree

_RECORDS = {"class", "def", "defm"}
_NEVER_IN_A_BODY = _RECORDS | {"multiclass", "defset", "deftype", "foreach", "if"}
_STATEMENTS = _NEVER_IN_A_BODY | {"let", "defvar", "assert", "dump"}
_STARTS = {"file": "a statement", "block": "a statement or '}'", "body": "a field or '}'"}
"""The rules that are sequences of items, where recovery can resume, and what is expected in each."""


class Parsed(NamedTuple):
    statements: list[Node]
    """What could not be parsed is a node `broken` of its tokens, among statements or in a body."""
    problems: list[Remark]


def parse(tokens: list[Lexeme]) -> Parsed:
    return _Parser().run(tokens)


@cache
def _grammar() -> Any:
    return generate_grammar((resources.files("mlir_ls_grammar") / "tablegen.txt").read_text("utf-8"), lexer)


class _Stuck(Exception):
    pass


class _Parser(BaseParser):
    convert_leaf: Any = Token
    convert_node: Any = Node
    _add_token: Any
    _pop: Any

    def __init__(self) -> None:
        super().__init__(_grammar(), "file")  # type: ignore[no-untyped-call]
        self.stack: Any = [StackNode(_grammar().nonterminal_to_dfas["file"][0])]  # type: ignore[no-untyped-call]
        self._problems: list[Remark] = []

    def run(self, tokens: list[Lexeme]) -> Parsed:
        _, text, offset, source = tokens[-1]
        rest = chain(tokens, [(END, "", offset + len(text), source)])
        for token in rest:
            try:
                self._add_token(token)
            except _Stuck:
                self._recover(token, rest)
        return Parsed(self.stack[0].nodes[:-1], self._problems)

    def error_recovery(self, token: Lexeme) -> None:
        raise _Stuck

    def _recover(self, token: Lexeme, rest: Iterator[Lexeme]) -> None:
        """Gives up the innermost statement or item of a body, and goes on at the next."""
        self._report(token)
        while True:
            token = self._skip(token, rest)
            try:
                self._add_token(token)
                return
            except _Stuck:
                if token[0] is END or token[1] in _NEVER_IN_A_BODY:
                    self._close()
                else:
                    token = next(rest)

    def _close(self) -> None:
        """Supplies the brace that a body or a block lacks, at the end of what it holds."""
        last = self.stack[-1].nodes[-1].last
        self._add_token((PUNCTUATION, "}", last.end - 1, last.source))

    def _skip(self, token: Lexeme, rest: Iterator[Lexeme]) -> Lexeme:
        dropped: list[Token] = []
        while self.stack[-1].nonterminal not in _STARTS or self._is_closed():
            if self.stack[-1].dfa.is_final and not dropped:
                self._pop()
            else:
                dropped[:0] = leaves(self.stack.pop().nodes)
        in_body = self.stack[-1].nonterminal == "body"
        holds_statements = not in_body and bool(dropped) and dropped[0].text in _STATEMENTS - _RECORDS - {"defvar"}
        depth = sum((each.text == "{") - (each.text == "}") for each in dropped)
        while token[0] is not END:
            kind, text, offset, source = token
            if text in _NEVER_IN_A_BODY and not (holds_statements and depth > 0):
                break
            if (depth <= 0 or in_body) and text in _STATEMENTS:
                break
            if depth <= 0 and text == "}":
                break
            depth += (text == "{") - (text == "}")
            dropped.append(Token(kind, text, source, offset))
            token = next(rest)
            if in_body and text == ";":
                break
        if dropped:
            self.stack[-1].nodes.append(Node("broken", dropped))
        return token

    def _is_closed(self) -> bool:
        return bool(self.stack[-1].nonterminal in ("block", "body") and self.stack[-1].dfa.is_final)

    def _report(self, lexeme: Lexeme) -> None:
        kind, text, offset, source = lexeme
        token, top = Token(kind, text, source, offset), self.stack[-1]
        found = kind.description if kind in (END, lexer.CODE, lexer.STRING) else f"'{text}'"
        message = lexer.complaint(text) if kind is INVALID else f"expected {self._expected()}, found {found}"
        # What is missing at the end of a line is marked there, not on the next.
        if kind is not INVALID and top.nodes and top.nonterminal not in _STARTS:
            last = top.nodes[-1].last
            if kind is END or last.source is not source or "\n" in source.text[last.end : offset]:
                token = last
        self._problems.append((token, message))

    def _expected(self) -> str:
        top = self.stack[-1]
        if summary := _STARTS.get(top.nonterminal):
            return summary
        options = sorted(getattr(each, "description", None) or f"'{each.value}'" for each in top.dfa.transitions)
        for sign, summary in (("'def'", "a statement"), ("'true'", "a value"), ("'bit'", "a type")):
            if sign in options:
                return summary
        return "a name or ':'" if "'?'" in options else " or ".join(options)


def leaves(trees: list[Tree]) -> list[Token]:
    found, pending = [], trees[::-1]
    while pending:
        tree = pending.pop()
        if isinstance(tree, Token):
            found.append(tree)
        else:
            pending += reversed(tree.children)
    return found
