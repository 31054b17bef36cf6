"""Guesses for a wrong type annotation: one of the types that the error names, in place of another."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import permutations

from ....base.diagnostics import Code
from ....documents.document import Document
from ....documents.fragment import Fragment
from ....syntax.tree.complaints import TypeMismatch
from ....syntax.tree.nodes import AliasNode, Node, OpNode
from ....syntax.tree.problems import Problem
from ...diagnostics.reports import Report
from ...edits import Action, Edit
from ...lit.filecheck import code_end
from ...own_text import own_lines

_MOST_TYPES = 3


def retypings(document: Document, error: Report) -> Iterator[Action]:
    part, problem = document.fragment_at(error.range.start.line), error.problems[0]
    for node, wrong, right in _suspects(problem):
        written = spelling(part, node, right)
        edits = [Edit.in_line(*span, written) for span in _spans(part, node, wrong)]
        title = f"Change '{wrong}' to '{written}'"
        if node is not problem.place.node:
            title += f" on line {node.line + part.first_line + 1}"
        if len(edits) > 1:
            yield Action(f"{title} throughout the op", edits, is_preferred=True)
        for n, edit in enumerate(edits, 1):
            yield Action(title + f" (place {n})" * (len(edits) > 1), [edit], is_preferred=True)


def _suspects(problem: Problem) -> Iterator[tuple[Node, str, str]]:
    """Each is a node, a type that it may spell wrongly, and the one that it may mean."""
    node, complaint = problem.place.node, problem.complaint
    if isinstance(complaint, TypeMismatch):
        user = problem.notes[0].place.node if complaint.is_use_first else node
        yield user, str(complaint.used), str(complaint.defined)
    elif problem.code in (Code.CONSTRAINT, Code.INVARIANT) and isinstance(node, OpNode):
        types = [*map(str, complaint.types[:_MOST_TYPES])]
        # What a terminator gives must fit what the op around it declares.
        region = node.block.region
        for each in [node, region.owner] if node.template.is_terminator and region.depth else [node]:
            yield from ((each, wrong, right) for wrong, right in permutations(types, 2))


def _spans(part: Fragment, node: Node, type: str) -> Iterator[tuple[int, int, int]]:
    """Where the node spells the type: with any white space, through an alias, or as a shaped type's element."""
    aliases = [re.escape(name) for name, value in node.template.aliases.items() if str(value) == type]
    pieces = []
    for piece in re.findall(r"affine_map<.*?\) ?>|(?<=[\d?*\]])x|\d+(?=x)|[\w$.]+|\S", type):
        named = [name for name, value in node.template.aliases.items() if str(value) == piece]
        pieces.append(f"(?:{'|'.join(map(re.escape, [piece, *named]))})")
    spellings = "|".join([r"\s*".join(pieces), *aliases])
    pattern = re.compile(rf"(?:(?<=[\d?*\]]x)|(?<![\w$.%^@#!]))(?:{spellings})(?![\w$.<])")
    for line in sorted({line for run in own_lines(node) for line in run}):
        text = part.tree.lines[line]
        for found in pattern.finditer(text, node.column if line == node.line else 0, code_end(text)):
            yield line + part.first_line, *found.span()


def spelling(part: Fragment, node: Node, type: str) -> str:
    """By an alias, if one above the node stands for it."""
    aliases = (each for each in part.tree.root.items if isinstance(each, AliasNode) and each.precedes(node))
    return next(
        (each.names[0] for each in aliases if each.names[0][0] == "!" and str(each.template.value) == type), type
    )
