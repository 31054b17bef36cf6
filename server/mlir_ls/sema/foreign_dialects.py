"""The dialects that a text names and that have no definition."""

from __future__ import annotations

from collections.abc import Container, Iterator

from ..base.positions import Range
from ..syntax.incremental.grafting import Change, is_alive
from ..syntax.tree.nodes import Node
from ..syntax.tree.problems import Place
from ..syntax.tree.templates import Role
from .semantics import Semantics


class ForeignDialects:
    def __init__(self, sema: Semantics) -> None:
        self._sema = sema
        self._first: dict[str, Node | None] = {}
        """Every one that it has ever named, with the first node to do so if that has been looked for."""

    def follow(self, change: Change) -> None:
        keys = (key for template in change.new_templates for key in template.mentions)
        self._first |= {key[1:]: None for key in keys if key[0] == "?"}

    @property
    def names(self) -> list[str]:
        return [*self._first]

    def mentions(self, name: str) -> Iterator[Node]:
        return self._sema.mentioning({f"?{name}"})

    def first_mentions(self, but: Container[str]) -> Iterator[tuple[str, Range]]:
        for name in sorted(each for each in self._first if each not in but):
            node = self._first[name]
            if node is None or not is_alive(node):
                node = self._first[name] = self._sema.tree.pages.first_mentioning(f"?{name}")
            if node and (span := node.template.span_of(Role.FOREIGN, name)):
                yield name, self._sema.range_of(Place(node, span))
            else:
                del self._first[name]
