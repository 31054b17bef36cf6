"""Where a node's own text lies: all of it but the insides of its regions."""

from __future__ import annotations

from ..syntax.tree.nodes import Node


def own_lines(node: Node) -> list[range]:
    """The runs of lines before, between and after its regions, counted in its part. None follows a lost `}`."""
    firsts = [node.line, *(body.line for body in node.bodies if body.limit is None)]
    lasts = [*(body.line - body.height for body in node.bodies), node.line_of(node.template.end)]
    return [range(first, max(first, last) + 1) for first, last in zip(firsts, lasts)]
