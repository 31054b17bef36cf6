"""Completion and hover in a test's comments: directives, variables, the ops in patterns, and passes."""

from __future__ import annotations

import re
from typing import Literal, NamedTuple

from ...base.positions import Position, Range
from ...documents.document import Document
from ...ods.catalogue import PASSES
from .filecheck import LIT_KEYWORDS, SUFFIXES, Checks
from .passes import find_op_list, mention_at

_match_start = re.compile(r"\s*//\s*([A-Z\d][\w-]*)$").match
_find_variable = re.compile(r"\[\[(?:#(?:[^\]:]*:)?[^\]]*?)?(?<![\w$])(\$?\w*)$").search
_find_names = re.compile(r"(?<![\w$.#!@%-])[a-z]\w*\.[\w.]*\w").finditer


class Choices(NamedTuple):
    range: Range
    kind: Literal["keyword", "value", "key", "op"]
    labels: dict[str, str]
    """Each with its detail."""


class Named(NamedTuple):
    """Something that has documentation."""

    key: str
    range: Range
    dialect: str


def choices_at(document: Document, position: Position) -> Choices | None:
    line, column = position
    text, context = document.lines[line], document.context
    if mention := mention_at(document, position):
        names = context.passes.get(mention.owner, ()) if mention.owner else context.passes
        records = {name: context.documentation.get(mention._replace(name=name).key) for name in sorted(names)}
        return Choices(
            mention.range,
            "key" if mention.owner else "op",
            {name: each.summary if each else "" for name, each in records.items()},
        )
    if (
        (ops := find_op_list(text[:column]))
        and (typed := re.search(r'[\[,]\s*"([\w.]*)$', ops[0]))
        and ops.end() == column
    ):
        prefix, dot, _ = typed[1].partition(".")
        dialect = context.dialect(prefix) if dot else None
        labels = (
            [f"{prefix}.{each}" for each in sorted(dialect.mnemonics)]
            if dialect
            else [f"{each}." for each in context.dialect_names]
        )
        return Choices(Range(Position(line, column - len(typed[1])), position), "op", dict.fromkeys(labels, ""))
    if "//" not in text[:column] or not document.script.pipelines:
        return None
    checks = Checks(document)
    if start := _match_start(text[:column]):
        heads = [
            f"{prefix}{suffix}:" for prefix in checks.prefixes for suffix in ("", *(f"-{each}" for each in SUFFIXES))
        ]
        fitting = [each for each in heads if each.startswith(start[1]) or ("-" in start[1] and each[0] == start[1][0])]
        end = len(text) - len(re.sub(r"^[\w-]*:?", "", text[column:]))
        return Choices(
            Range(Position(line, start.start(1)), Position(line, end)), "keyword", dict.fromkeys(fitting, "")
        )
    directive, variable = checks.directive_on(line), _find_variable(text[:column])
    if directive and variable and directive.prefix not in LIT_KEYWORDS:
        where = Range(Position(line, variable.start(1)), position)
        return Choices(where, "value", _variables_above(checks, directive.prefix, position))
    return None


def _variables_above(checks: Checks, prefix: str, position: Position) -> dict[str, str]:
    """The nearest first, each with the pattern that defines it. Above the last label, only the global ones."""
    seen = {each for run in checks.runs if prefix in run.prefixes for each in run.prefixes}
    label = max((line for line in checks.label_lines() if line <= position.line), default=0)
    found: dict[str, str] = {}
    for token in reversed(checks.variables()):
        line = token.range.start.line
        if (
            token.kind == "definition"
            and token.prefix in seen
            and token.range.end < position
            and (line >= label or token.name[0] == "$")
        ):
            found.setdefault(token.name, checks.document.lines[line].partition(":")[2].strip())
    return found


def named_at(document: Document, position: Position) -> Named | None:
    """A pass, one of its options, or an op in a pattern."""
    text = document.lines[position.line]
    if (mention := mention_at(document, position)) and mention.name:
        is_known = (mention.owner or mention.name) in document.context.passes
        return Named(mention.key, mention.range, PASSES) if is_known else None
    directive = Checks(document).directive_on(position.line) if "//" in text and document.script.pipelines else None
    ops = find_op_list(text)
    for found in _find_names(
        text, *((directive.head.end(), len(text)) if directive else ops.span() if ops else (0, 0))
    ):
        if found.start() <= position.column <= found.end() and document.context.op(found[0]):
            where = Range(Position(position.line, found.start()), Position(position.line, found.end()))
            return Named(found[0], where, found[0].partition(".")[0])
    return None
