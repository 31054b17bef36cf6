"""Whether a fault looks like something that a later MLIR has added, rather than like a mistake."""

from __future__ import annotations

import re
from bisect import bisect_left
from operator import attrgetter

from ..base.diagnostics import Code
from ..base.spelling import is_typo_of
from ..ods.model.definitions import AttrOrTypeDefinition, OpDefinition
from ..syntax.incremental.text_tree import TextTree
from ..syntax.parsing.attributes import attribute_keywords
from ..syntax.parsing.types import type_keywords
from ..syntax.recovery.tolerant import BARE_OPS
from ..syntax.tree.complaints import Complaint, MissingToken, UnknownMnemonic, UnknownOp
from ..syntax.tree.nodes import Node, OpNode
from ..syntax.tree.problems import Problem

_match_word = re.compile(r'"?([A-Za-z_][\w$.]*)').match
_is_integer_type = re.compile(r"[su]?i\d+").fullmatch


def looks_newer(tree: TextTree, problem: Problem) -> bool:
    error = problem.place.node.template.error
    if error is None or error.complaint is not problem.complaint:
        return False
    definition = error.definition
    match problem.complaint:
        case UnknownOp(is_bare=True) | UnknownOp(is_typo=True) | UnknownMnemonic(is_typo=True):
            return False
        case UnknownOp(dialect=dialect) | UnknownMnemonic(dialect=dialect):
            return tree.context.is_upstream(dialect)
        case _ if definition is None or not definition.dialect.is_upstream:
            return False
    line, column = tree.position_of(problem.place.node, problem.place.span[0])
    word = _match_word(tree.lines[line], column)
    if problem.code is not Code.SYNTAX or word is None or definition is None:
        return False
    starts_op = not tree.lines[line][:column].strip() and ("." in word[1] or word[1] == "return")
    return not starts_op and _is_new_word(word[1], definition, problem.complaint)


def op_continued_by(tree: TextTree, node: Node, unknown: UnknownOp) -> OpNode | None:
    """A word that follows a whole op on its line is read as another op, but may be a new clause."""
    items = node.block.region.items
    index = bisect_left(items, node.position, key=attrgetter("position"))
    op = items[index - 1] if index else None
    if not unknown.is_bare or unknown.spelt in BARE_OPS or not isinstance(op, OpNode) or op.template.is_generic:
        return None
    definition = op.template.definition
    is_clause = definition and definition.dialect.is_upstream and op.line_of(op.template.end) == node.line
    return op if definition and is_clause and _is_new_word(unknown.spelt, definition, unknown) else None


def _is_new_word(word: str, definition: OpDefinition | AttrOrTypeDefinition, complaint: Complaint) -> bool:
    """Whether it is like none that the syntax, its dialect or MLIR's core has."""
    if isinstance(definition, OpDefinition):
        syntax = f"{definition.format_text or ''} {definition.usage}"
    else:
        syntax = " ".join([*definition.parameters, str(definition.format)])
    known = {*type_keywords(), *attribute_keywords(), *definition.dialect.enum_cases, *re.findall(r"\w+", syntax)}
    offered = {*complaint.suggestion.choices, *([complaint.token] if isinstance(complaint, MissingToken) else ())}
    return not (word in known or _is_integer_type(word) or is_typo_of(word, known | offered))
