"""Whether another release's syntax reads some lines. It costs one parse, and needs no context of that release."""

from __future__ import annotations

from functools import partial

from ..ir.base import Undecided
from ..ods.catalogue import shipped_dialects
from ..ods.releases import Release
from ..syntax.incremental.reader import Reader
from ..syntax.items.statements import read_as
from ..syntax.recovery.braces import Braces
from ..syntax.tokens import END
from ..syntax.tree.nodes import Node, OpNode
from .semantics import Semantics


def may_be_read_by(sema: Semantics, first: Node, last: Node, release: Release) -> bool:
    """The own text of the nodes from the first to the last, which has an error, with their regions left empty."""
    if not (_may_differ(sema, first, release) or _may_differ(sema, last, release)):
        return False
    if any(_is_foreign(sema, node) for node in (first, last)):
        return True  # Only a context of that release has its dialect.
    return not _reread(sema, first, last, release).template.error


def is_typed_otherwise_by(sema: Semantics, op: OpNode, release: Release) -> bool:
    """Whether its syntax there implies other types for the values that it uses or defines."""
    try:
        return _may_differ(sema, op, release) and _types(_reread(sema, op, op, release)) != _types(op)
    except Undecided:
        return True


def _types(node: Node) -> object:
    return node.template.uses, node.template.defines


def _reread(sema: Semantics, first: Node, last: Node, release: Release) -> Node:
    numbers = sorted({line for node in (first, last) for run in sema.own_lines(node) for line in run})
    lines = [*map(sema.line, numbers)]
    region = first.block.region
    reader = Reader(
        lines, Braces(lines), sema.context, partial(sema.tree.alias_at, position=first.position), len(lines)
    )
    line, column = 0, first.column
    while True:
        node, parser = read_as(reader, line, column, region.dialect, region.depth, release)
        if node.template.error or parser.kind == END or parser.token == "}":
            return node
        line, column = parser.line, parser.start


def _is_foreign(sema: Semantics, node: Node) -> bool:
    prefix, dot, _ = node.template.name.partition(".") if isinstance(node, OpNode) else ("", "", "")
    return bool(dot) and not sema.context.dialect(prefix)


def _may_differ(sema: Semantics, node: Node, release: Release) -> bool:
    if release is sema.context.second_release and node.template.error:  # The parser has tried that one.
        return False
    if node.template.asks_release or release is Release.MAIN or not isinstance(node, OpNode):
        return True
    prefix = node.template.name.partition(".")[0]
    dialect = sema.context.dialect(prefix)
    return dialect.differs_in(release, node.template.name) if dialect else prefix in shipped_dialects(release)
