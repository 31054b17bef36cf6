"""What features and analyses may ask of a text: what is where, what it means, who uses it, and what has changed.

They get nodes from a `Semantics`, and may read what a node says and follow it to its block and its regions. Tokens,
spans, pages and the parser stay below this layer.
"""

from ..syntax.incremental.grafting import Change, is_alive
from ..syntax.tree.complaints import (
    MissingAttribute,
    MissingTerminator,
    MissingToken,
    RedefinedSymbol,
    TypeMismatch,
    UnknownOp,
)
from ..syntax.tree.nodes import AliasNode, BlockNode, Node, OpNode, Outside, RegionNode, resolve
from ..syntax.tree.problems import Note, Place, Problem
from ..syntax.tree.templates import AliasTemplate, Identifier, OpTemplate, RegionTemplate, Role, Template, Use
from .semantics import Semantics

__all__ = [
    "AliasNode", "AliasTemplate", "BlockNode", "Change", "Identifier", "MissingAttribute", "MissingTerminator",
    "MissingToken", "Node", "Note", "OpNode", "OpTemplate", "Outside", "Place", "Problem", "RedefinedSymbol",
    "RegionNode", "RegionTemplate", "Role", "Semantics", "Template", "TypeMismatch", "UnknownOp", "Use", "is_alive",
    "resolve",
]  # fmt: skip
