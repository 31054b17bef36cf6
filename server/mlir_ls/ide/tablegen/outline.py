"""A `.td` file's classes, records, multiclasses and variables, with their fields."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from pathlib import Path

from ...documents.tablegen import TableGenDocument
from ...tablegen.evaluation.bodies import declaration, parents_of
from ...tablegen.syntax.source import Node, Tree
from ..navigation.outline import Entry, Kind
from .definitions import extent

_KINDS: dict[str, Kind] = {
    "class": "type",
    "deftype": "type",
    "multiclass": "function",
    "def": "constant",
    "defm": "constant",
    "defset": "module",
    "defvar": "variable",
    "field": "variable",
}
_HOLDERS = ("block", "body", "let", "foreach", "if")


def outline(document: TableGenDocument) -> list[Entry]:
    statements = dict.fromkeys(each for parsed, _ in document.reading().parts for each in parsed.statements)
    return list(_entries(statements, document.path))


def _entries(trees: Iterable[Tree], path: Path) -> Iterator[Entry]:
    for tree in trees:
        if tree.rule in _HOLDERS:
            yield from _entries(tree.children, path)
        elif tree.rule in _KINDS and tree.first.source.path == path == tree.last.source.path:
            name = _name(tree)
            text = " ".join(name.first.source.text[name.first.offset : name.last.end].split())
            detail = ", ".join(token.text for token, _ in parents_of(tree)) or tree.rule
            children = list(_entries(tree.children, path))
            yield Entry(text, detail, _KINDS[tree.rule], extent(tree), extent(name), children)


def _name(node: Node) -> Tree:
    """The keyword, for a record that has none."""
    if node.rule == "field":
        return declaration(node.children[:-1])[1]
    name = node.children[2 if node.rule == "defset" else 1]
    return node.first if name.rule in ("parents", "body") or name.text == ";" else name
