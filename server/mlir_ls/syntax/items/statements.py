"""Reads one item of a region: an op, a label, an alias, or the file's resources. There is always a node."""

from __future__ import annotations

import logging
from collections.abc import Callable
from typing import Any

from ...base.diagnostics import Code
from ...base.jobs import give_way
from ...ir.base import UNKNOWN, Undecided
from ...ods.releases import Release
from ..parsing.locations import parse_trailing_location
from ..parsing.main_branch import MainOpParser
from ..parsing.op_parser import OpParser, OpSource
from ..tokens import BANG, BLOCK, END, HASH, STATEMENT_STARTS, VALUE, WORD, opening
from ..tree.complaints import UnknownMnemonic, UnknownOp
from ..tree.nodes import AliasNode, BlockNode, Node, OpNode
from ..tree.parse_error import TOO_DEEP, ParseError
from ..tree.templates import AliasTemplate, Argument, BlockTemplate, Role, Template
from .ops import parse_op, skim_op
from .resources import parse_resources

_logger = logging.getLogger(__name__)
_KEYS: dict[Role, Callable[[Any], str]] = {
    Role.ALIAS_USE: str,
    Role.ALIAS_DEFINITION: str,
    Role.SYMBOL_USE: lambda path: f"@{path[-1]}",
    Role.DECLARATION: lambda declaration: declaration.key,
    Role.FOREIGN: lambda dialect: f"?{dialect}",
}
"""For the marks that the page index finds, the key of each subject."""


def read_item(source: OpSource, line: int, column: int, dialect: str, depth: int) -> tuple[Node, OpParser]:
    """The node, and a parser at the token after it."""
    give_way()
    node, p = first = read_as(source, line, column, dialect, depth, source.context.release)
    error, release = node.template.error, source.context.second_release
    is_cut_short = not p.starts_line and (p.token == "<" or (p.kind == WORD and "." not in p.token))
    if release is None or (_is_final(error, source.lines[line]) if error else not is_cut_short):
        return first
    other, q = second = read_as(source, line, column, dialect, depth, release)
    is_new_name = error is not None and isinstance(error.complaint, UnknownOp | UnknownMnemonic)
    is_read = is_new_name or not q.template.is_tolerant
    if not other.template.error and is_read and (error or (q.line, q.start) > (p.line, p.start)):
        other.template.release = release
        first, second = second, first
    template, rival = first[0].template, second[0].template
    template.aliases |= rival.aliases
    template.mentions |= rival.aliases.keys()
    template.reach = max(template.reach, rival.reach, _overreach(second[1], first[1]) - line)
    return first


def _is_final(error: ParseError, line: str) -> bool:
    """Whether it holds in every release. A location's alias may be defined further down."""
    return error.code is Code.LIMIT or bool(error.misspelt and f"loc({error.misspelt})" not in line)


def _parser(source: OpSource, line: int, column: int, dialect: str, depth: int, release: Release) -> OpParser:
    p = (MainOpParser if release is Release.MAIN else OpParser)(source, line, column, dialect, depth)
    p.release = release
    return p


def read_as(
    source: OpSource, line: int, column: int, dialect: str, depth: int, release: Release
) -> tuple[Node, OpParser]:
    p = _parser(source, line, column, dialect, depth, release)
    kind, parse, skim = _way_to_read(p)
    try:
        template = parse(p)
    except Exception as failure:
        if not isinstance(failure, ParseError | Undecided | RecursionError):
            if source.context.is_strict:
                raise
            _logger.exception("could not read line %d", line + 1)
        attempt, p = p, _parser(source, line, column, dialect, depth, release)
        if isinstance(failure, RecursionError):
            failure = ParseError(TOO_DEEP, p.span, Code.LIMIT)
        template = skim(p, failure.with_traceback(None) if isinstance(failure, ParseError) else None)
        p.aliases |= attempt.aliases
        p.asks_release |= attempt.asks_release
        template.reach = max(_overreach(attempt, p) - line, 0)
        if template.error and attempt.bodies != p.bodies[: len(attempt.bodies)]:
            template.error.span, template.error.note = template.span_of(Role.OP_NAME) or (column, column), None
    template.marks, template.aliases, template.end = p.marks, p.aliases, p.previous_end
    template.asks_release = p.asks_release
    template.uses = tuple([(use.slot, use.number or use.type) for use in template.operands])
    if kind is OpNode and len(template.defines) == 1 and not p.template.symbol:
        template.sole_type = template.defines[0][0]
    _index(template, p)
    return kind(template, (*p.names, *p.locations[::-1]), line, column, tuple(p.bodies)), p


def parse_item(p: OpParser) -> None:
    """Read the item at the cursor with no recovery."""
    _, parse, _ = _way_to_read(p)
    parse(p)


def _way_to_read(
    p: OpParser,
) -> tuple[type[Node], Callable[[OpParser], Template], Callable[[OpParser, ParseError | None], Template]]:
    if p.kind == BLOCK and p.depth:
        return BlockNode, _label, _broken_label
    if p.kind in (HASH, BANG) and not p.depth:
        return AliasNode, _alias, _broken_alias
    if p.token == "{-#" and not p.depth:
        return Node, parse_resources, _broken_resources
    return OpNode, _op, _broken_op


def _overreach(attempt: OpParser, final: OpParser) -> int:
    """The last line that either reading looked at, unless the rules for edits cover it anyway; then 0."""
    if max(attempt.reach, final.reach) > final.line + (final.kind == END):
        return max(attempt.reach, final.reach)
    unshared = [body for body in (*attempt.bodies, *final.bodies) if (body in attempt.bodies) != (body in final.bodies)]
    return attempt.reach if any(attempt.reach > body.line - body.height for body in unshared) else 0


def _index(template: Template, p: OpParser) -> None:
    keys = [_KEYS[mark.role](mark.subject) for mark in p.marks if mark.role in _KEYS]
    if p.locations:
        template.locations = tuple([mark for mark in p.marks if mark.role is Role.LOCATION_USE])
    if keys:
        template.declarations = tuple(mark.subject for mark in p.marks if mark.role is Role.DECLARATION)
    if p.template.symbol:
        keys.append(p.template.symbol.lstrip("?"))
    template.mentions = frozenset([*p.aliases, *keys])


def _op(p: OpParser) -> Template:
    parse_op(p)
    return p.template


def _broken_op(p: OpParser, error: ParseError | None) -> Template:
    skim_op(p, error)
    return p.template


def _label_name(p: OpParser) -> BlockTemplate:
    p.mark(Role.BLOCK_DEFINITION, 0)
    p.names.append(p.take())
    return BlockTemplate(defines=[()])


def _label(p: OpParser) -> Template:
    def argument() -> Argument:
        argument = p.argument()
        p.expect(":", "expected ':' and type for SSA operand")
        argument.type = p.type()
        parse_trailing_location(p)
        return argument

    template = _label_name(p)
    template.arguments = p.optional_delimited("(", argument)
    template.defines += [(argument.type,) for argument in template.arguments]
    p.expect(":", "expected ':' after block name")
    return template


def _broken_label(p: OpParser, error: ParseError | None) -> Template:
    template = _label_name(p)
    template.error, template.is_guess = error, True
    while p.kind != END and not p.at("}") and not _starts_statement(p):
        if p.kind == VALUE:
            template.arguments.append(Argument(len(p.names), p.span))
            template.defines.append((UNKNOWN,))
            p.mark(Role.VALUE_DEFINITION, len(p.names))
            p.names.append(p.token)
        p.advance()
    return template


def _alias_name(p: OpParser) -> AliasTemplate:
    p.mark(Role.ALIAS_DEFINITION, p.token)
    p.names.append(p.take())
    return AliasTemplate(defines=[()])


def _alias(p: OpParser) -> Template:
    noun = "attribute" if p.kind == HASH else "type"
    if "." in p.token:
        p.reject(f"{noun} names with a '.' are reserved for dialect-defined names")
    template = _alias_name(p)
    p.expect("=", f"expected '=' in {noun} alias definition")
    template.value = p.attribute() if noun == "attribute" else p.type()
    return template


def _broken_alias(p: OpParser, error: ParseError | None) -> Template:
    template = _alias_name(p)
    template.error = error
    _skip_statement(p)
    return template


def _broken_resources(p: OpParser, error: ParseError | None) -> Template:
    while p.kind != END and p.take() != "#-}":
        pass
    return Template(error=error)


def _skip_statement(p: OpParser) -> None:
    braces = 0
    while p.kind != END and (not _starts_statement(p) or (braces and p.at("}"))):
        braces = max(braces + p.at("{") - p.at("}"), 0)
        if p.kind in (HASH, BANG) and "." not in p.token:
            p.mention(p.token, p.span)
        p.advance()


def _starts_statement(p: OpParser) -> bool:
    return p.starts_line and opening(p.text) in STATEMENT_STARTS
