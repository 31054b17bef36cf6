"""The one place that says what another release of MLIR may accept.

A project with dialects whose own MLIR was not found may follow a newer one than the catalogue's. What ours lacks is
then a warning, unless it is misspelt.
"""

from __future__ import annotations

import re
from bisect import bisect_left
from dataclasses import replace
from operator import attrgetter

from ..base.diagnostics import Code
from ..base.spelling import is_typo_of
from ..ir.attributes import TypeAttr
from ..ir.types import NONE, VectorType
from ..ods.context import CATALOGUE_VERSION
from ..ods.model.definitions import AttrOrTypeDefinition, OpDefinition
from ..sema import Semantics
from ..syntax.incremental.text_tree import TextTree
from ..syntax.parsing.attributes import attribute_keywords
from ..syntax.parsing.types import type_keywords
from ..syntax.recovery.tolerant import BARE_OPS
from ..syntax.tree.complaints import Complaint, MissingToken, UnknownMnemonic, UnknownOp, Worded, WrongKind
from ..syntax.tree.nodes import Node, OpNode
from ..syntax.tree.problems import Problem

_ADVICE = f" (this assumes MLIR {CATALOGUE_VERSION}; if the project follows another, set `mlir` in mlir-ls.toml)"
_match_word = re.compile(r'"?([A-Za-z_][\w$.]*)').match
_is_integer_type = re.compile(r"[su]?i\d+").fullmatch


def under_release_policy(sema: Semantics, problems: list[Problem]) -> list[Problem]:
    """The problems that stand, some of them now as warnings."""
    tree = sema.tree
    if not tree.context.may_be_outdated:
        return problems
    judged, cut_short = [], set[Node]()
    for problem in problems:
        complaint = problem.complaint
        if isinstance(complaint, UnknownOp) and (op := _op_continued_by(tree, problem.place.node, complaint)):
            cut_short.add(op)
            problem = _doubted(
                problem, Worded(f"does not take '{complaint.spelt}'", prefix=f"custom op '{op.template.name}' ")
            )
        elif _may_be_newer(tree, problem):
            problem = _doubted(problem, complaint)
        judged.append(problem)
    return [problem for problem in judged if problem.place.node not in cut_short]


def _doubted(problem: Problem, complaint: Complaint) -> Problem:
    return Problem(Code.NEWER_MLIR, replace(complaint, caveat=_ADVICE), problem.place, problem.notes)


def _may_be_newer(tree: TextTree, problem: Problem) -> bool:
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
        case WrongKind(found=VectorType(element_type=element)) if isinstance(definition, OpDefinition):
            # An op on one scalar type may since have been extended to vectors of it.
            return any(part.constraint.type is element for part in definition.values)
        case WrongKind(class_key="IntegerAttr", found=TypeAttr(value=type)):
            # `none` is a type, but in a number's place it is likelier to be a case of what has since become an enum.
            return type is NONE
    line, column = tree.position_of(problem.place.node, problem.place.span[0])
    word = _match_word(tree.lines[line], column)
    if problem.code is not Code.SYNTAX or word is None or definition is None:
        return False
    starts_op = not tree.lines[line][:column].strip() and ("." in word[1] or word[1] == "return")
    return not starts_op and _is_new_word(word[1], definition, problem.complaint)


def _op_continued_by(tree: TextTree, node: Node, unknown: UnknownOp) -> OpNode | None:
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
