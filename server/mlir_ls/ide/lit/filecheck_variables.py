"""Definition, references and rename for FileCheck's variables."""

from __future__ import annotations

import re
from bisect import bisect
from collections import defaultdict

from ...base.positions import Position, Range
from ...documents.document import Document
from .filecheck import Checks, Token
from .patterns import NAME


class Variable:
    """A use reads the last definition above it in the same run of FileCheck, so one under a prefix that several
    runs share can have several."""

    def __init__(self, checks: Checks, token: Token) -> None:
        self.range = token.range
        self._token = token
        self._checks = checks
        self._all = checks.variables()
        self._links = self._link([each for each in self._all if each.name == token.name])

    def definitions(self) -> list[Range]:
        return [self.range] if self._token.kind == "definition" else sorted(self._links[self.range])

    def references(self, include_definition: bool = True) -> list[Range]:
        found, fresh = set(), {self.range}
        while fresh:
            found |= fresh
            fresh = {other for each in fresh for other in self._links[each]} - found
        return sorted(t.range for t in self._all if t.range in found and (include_definition or t.kind == "use"))

    def refusal(self, new_name: str) -> str | None:
        """Why its references cannot all take this name."""
        if not self.definitions():
            return f"no directive defines '{self._token.name}'; it may come from FileCheck's command line"
        if not re.fullmatch(NAME, new_name):
            return f"'{new_name}' is not a FileCheck variable's name: use letters, digits and '_', and no digit first"
        name, own = "$" * self._token.name.startswith("$") + new_name, set(self.references())
        if name == self._token.name:
            return None
        involved = [each for each in self._all if each.range in own or each.name == name]
        labels = self._checks.label_lines()
        sections = {bisect(labels, each.start.line) for each in own}
        if any(each.range not in own and bisect(labels, each.range.start.line) in sections for each in involved):
            return f"'{name}' is already in use here"
        renamed = [each._replace(name=name) for each in involved]
        if self._link(renamed) != self._link(involved):
            return f"'{name}' is already in use, and a use would come to read another definition"
        return None

    def _link(self, tokens: list[Token]) -> dict[Range, set[Range]]:
        """Each use's definitions, and each definition's uses."""
        links: dict[Range, set[Range]] = defaultdict(set)
        for prefixes in {run.prefixes for run in self._checks.runs}:
            latest: dict[str, Range] = {}
            for token in (each for each in tokens if each.prefix in prefixes):
                if token.kind == "definition":
                    latest[token.name] = token.range
                elif definition := latest.get(token.name):
                    links[token.range].add(definition)
                    links[definition].add(token.range)
        return links


def variable_at(document: Document, position: Position) -> Variable | None:
    if "[[" not in document.lines[position.line]:
        return None
    checks = Checks(document)
    token = next((each for each in checks.tokens(position.line) if each.name and each.range.holds(position)), None)
    return Variable(checks, token) if token else None
