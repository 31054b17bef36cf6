"""Where in a node's text its parts stand."""

from __future__ import annotations

from ..syntax.tree.nodes import BlockNode, Node, OpNode
from ..syntax.tree.problems import Place
from ..syntax.tree.spans import ROW_SHIFT, Span
from ..syntax.tree.templates import Role


def definition_place(definer: Node, name: str) -> Place:
    """Where a value, block, alias or symbol gets its name."""
    if isinstance(definer, BlockNode) and definer.is_entry:
        return Place(definer.region.owner, definer.argument(name).span)
    role, subject = {
        "%": (Role.VALUE_DEFINITION, definer.names.index(name) if name[0] == "%" else None),
        "^": (Role.BLOCK_DEFINITION, None),
        "#": (Role.ALIAS_DEFINITION, None),
        "!": (Role.ALIAS_DEFINITION, None),
    }.get(name[0], (Role.SYMBOL_DEFINITION, None))
    template = definer.template
    return Place(definer, template.span_of(role, subject) or template.span_of(Role.OP_NAME) or (0, 0))


def on_name_line(op: OpNode, span: Span) -> Span:
    """The compiler names the line of the op's name, so a culprit on another line gives way to the name."""
    return span if span[0] >> ROW_SHIFT == op.template.name_span[0] >> ROW_SHIFT else op.template.name_span
