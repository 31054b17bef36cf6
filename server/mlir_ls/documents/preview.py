"""A stand-in for a big text that is not read yet: some of its lines and what they need, with all else left blank.

What they need is a guess, and the parser then says whether it was enough.
"""

from __future__ import annotations

from enum import Enum, auto
from itertools import pairwise

from ..base.diagnostics import Code
from ..sema import BlockNode, Node, OpNode, Role, Semantics
from ..sema.occurrences import occurrences
from ..sema.surroundings import surroundings
from .document import Document
from .kinds import PlainIr

_OF_READING = (Code.SYNTAX, Code.UNKNOWN_OP, Code.INVALID_TYPE, Code.INVALID_ATTRIBUTE, Code.REDEFINED, Code.LIMIT)


class Need(Enum):
    DEFINITIONS = auto()
    TYPES = auto()
    """And the definitions of symbols."""
    HISTORY = auto()
    """The ops that made the values, those that made their operands, and so on."""


def preview(document: Document, wanted: range, need: Need) -> Document | None:
    """None unless the names on these lines mean there what they do in the whole text."""
    lines, is_deep = document.lines, need is Need.HISTORY
    wanted = range(wanted.start, min(wanted.stop, len(lines)))
    if type(document.kind) is not PlainIr or not wanted:
        return None
    if (kept := surroundings(lines, wanted, is_deep, document.kind.is_separator)) is None:
        return None
    # Below the wanted lines there are only closing braces, which may as well move up.
    text = "".join(
        "\n" * (1 if number >= wanted.stop else number - above) + lines[number]
        for above, number in pairwise([0, *kept])
    )
    stand_in = Document(text + "\n", document.context)
    if len(stand_in.fragments) != 1:
        return None
    fragment = stand_in.fragments[0]
    lines_used = fragment.span if is_deep else wanted
    nodes = [
        node for node in fragment.sema.nodes_on(lines_used) if fragment.sema.last_line_of(node) >= lines_used.start
    ]
    if any(each.code in _OF_READING for own in fragment.problems.values() for each in own):
        return None
    return stand_in if all(_is_resolved(fragment.sema, node, need) for node in nodes) else None


def _is_resolved(sema: Semantics, node: Node, need: Need) -> bool:
    roles = (Role.VALUE_USE, Role.ALIAS_USE, *[Role.SYMBOL_USE] * (need is Need.TYPES))
    entities = [each.entity for each in occurrences(sema, node) if each.role in roles]
    # The type of an unknown op's value is guessed from all its uses, which are not here.
    typed = [] if need is Need.DEFINITIONS else [node, *(each.definer for each in entities if each)]
    ops = (each.region.owner if isinstance(each, BlockNode) else each for each in typed)
    return all(entities) and not any(isinstance(op, OpNode) and op.template.is_tolerant for op in ops)
