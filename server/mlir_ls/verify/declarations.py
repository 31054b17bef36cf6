"""Names that must mean one thing throughout a text, such as those of structs and of `distinct` attributes."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator

from ..base.diagnostics import Code
from ..syntax.incremental.grafting import Change
from ..syntax.tree.nodes import Node
from ..syntax.tree.pages import Pages
from ..syntax.tree.problems import Note, Place, Problem


class Declarations:
    def __init__(self, pages: Pages) -> None:
        self._pages = pages
        self._meanings: dict[str, Counter[Hashable]] = defaultdict(Counter)

    def update(self, change: Change) -> set[str]:
        """The keys whose declarations must be checked again: those that are disputed, or were."""
        disputed = set()
        added = change.added if any(template.declarations for template in change.new_templates) else []
        for nodes, step in ((added, 1), (change.removed, -1)):
            for declaration in [
                each for node in nodes if node.template.declarations for each in node.template.declarations
            ]:
                meanings = self._meanings[declaration.key]
                meanings[declaration.meaning] += step
                if len(meanings) > 1:
                    disputed.add(declaration.key)
                if not meanings[declaration.meaning]:
                    del meanings[declaration.meaning]
                if not meanings:
                    del self._meanings[declaration.key]
        return disputed

    def check(self, node: Node) -> Iterator[Problem]:
        for key, meaning, span, message in node.template.declarations:
            if len(self._meanings[key]) > 1 and (earliest := self._pages.first_mentioning(key)):
                first = next(each for each in earliest.template.declarations if each.key == key)
                if first.meaning not in {meaning}:
                    notes = (Note(Place(earliest, first.span), "first declared here"),)
                    yield Problem(Code.REDEFINED, message, Place(node, span), notes)
                    return
