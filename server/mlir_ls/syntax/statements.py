"""Reads one item of a region: an op, a label, an alias, or the file's resources. There is always a node."""

from __future__ import annotations

import logging
from collections.abc import Callable
from typing import Any

from ..base.diagnostics import Code
from ..base.jobs import give_way
from ..ir.base import UNKNOWN, Undecided
from .locations import parse_trailing_location
from .op_parser import OpParser, OpSource
from .ops import parse_op, skim_op
from .parse_error import TOO_DEEP, ParseError
from .resources import parse_resources
from .shapes import AliasShape, Argument, BlockShape, Role, Shape
from .tokens import BANG, BLOCK, END, HASH, STATEMENT_STARTS, VALUE, opening
from .tree import AliasNode, BlockNode, Node, OpNode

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
    p = OpParser(source, line, column, dialect, depth)
    kind, parse, skim = _way_to_read(p)
    try:
        shape = parse(p)
    except Exception as failure:
        if not isinstance(failure, ParseError | Undecided | RecursionError):
            if source.context.is_strict:
                raise
            _logger.exception("could not read line %d", line + 1)
        attempt, p = p, OpParser(source, line, column, dialect, depth)
        if isinstance(failure, RecursionError):
            failure = ParseError(TOO_DEEP, p.span, Code.LIMIT)
        shape = skim(p, failure.with_traceback(None) if isinstance(failure, ParseError) else None)
        p.aliases |= attempt.aliases
        shape.reach = max(_overreach(attempt, p) - line, 0)
        if shape.error and attempt.bodies != p.bodies[: len(attempt.bodies)]:
            shape.error.span, shape.error.note = shape.span_of(Role.OP_NAME) or (column, column), None
    shape.marks, shape.aliases, shape.end = p.marks, p.aliases, p.previous_end
    shape.uses = tuple([(use.slot, use.number or use.type) for use in shape.operands])
    if kind is OpNode and len(shape.defines) == 1 and not p.shape.symbol:
        shape.sole_type = shape.defines[0][0]
    _index(shape, p)
    return kind(shape, (*p.names, *p.locations[::-1]), line, column, tuple(p.bodies)), p


def parse_item(p: OpParser) -> None:
    """Read the item at the cursor with no recovery."""
    _, parse, _ = _way_to_read(p)
    parse(p)


def _way_to_read(
    p: OpParser,
) -> tuple[type[Node], Callable[[OpParser], Shape], Callable[[OpParser, ParseError | None], Shape]]:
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


def _index(shape: Shape, p: OpParser) -> None:
    keys = [_KEYS[mark.role](mark.subject) for mark in p.marks if mark.role in _KEYS]
    if p.locations:
        shape.locations = tuple([mark for mark in p.marks if mark.role is Role.LOCATION_USE])
    if keys:
        shape.declarations = tuple(mark.subject for mark in p.marks if mark.role is Role.DECLARATION)
    if p.shape.symbol:
        keys.append(p.shape.symbol.lstrip("?"))
    shape.mentions = frozenset([*p.aliases, *keys])


def _op(p: OpParser) -> Shape:
    parse_op(p)
    return p.shape


def _broken_op(p: OpParser, error: ParseError | None) -> Shape:
    skim_op(p, error)
    return p.shape


def _label_name(p: OpParser) -> BlockShape:
    p.mark(Role.BLOCK_DEFINITION, 0)
    p.names.append(p.take())
    return BlockShape(defines=[()])


def _label(p: OpParser) -> Shape:
    def argument() -> Argument:
        argument = p.argument()
        p.expect(":", "expected ':' and type for SSA operand")
        argument.type = p.type()
        parse_trailing_location(p)
        return argument

    shape = _label_name(p)
    shape.arguments = p.optional_delimited("(", argument)
    shape.defines += [(argument.type,) for argument in shape.arguments]
    p.expect(":", "expected ':' after block name")
    return shape


def _broken_label(p: OpParser, error: ParseError | None) -> Shape:
    shape = _label_name(p)
    shape.error, shape.is_guess = error, True
    while p.kind != END and not p.at("}") and not _starts_statement(p):
        if p.kind == VALUE:
            shape.arguments.append(Argument(len(p.names), p.span))
            shape.defines.append((UNKNOWN,))
            p.mark(Role.VALUE_DEFINITION, len(p.names))
            p.names.append(p.token)
        p.advance()
    return shape


def _alias_name(p: OpParser) -> AliasShape:
    p.mark(Role.ALIAS_DEFINITION, p.token)
    p.names.append(p.take())
    return AliasShape(defines=[()])


def _alias(p: OpParser) -> Shape:
    noun = "attribute" if p.kind == HASH else "type"
    if "." in p.token:
        p.reject(f"{noun} names with a '.' are reserved for dialect-defined names")
    shape = _alias_name(p)
    p.expect("=", f"expected '=' in {noun} alias definition")
    shape.value = p.attribute() if noun == "attribute" else p.type()
    return shape


def _broken_alias(p: OpParser, error: ParseError | None) -> Shape:
    shape = _alias_name(p)
    shape.error = error
    _skip_statement(p)
    return shape


def _broken_resources(p: OpParser, error: ParseError | None) -> Shape:
    while p.kind != END and p.take() != "#-}":
        pass
    return Shape(error=error)


def _skip_statement(p: OpParser) -> None:
    while p.kind != END and not _starts_statement(p):
        if p.kind in (HASH, BANG) and "." not in p.token:
            p.mention(p.token, p.span)
        p.advance()


def _starts_statement(p: OpParser) -> bool:
    return p.starts_line and opening(p.text) in STATEMENT_STARTS
