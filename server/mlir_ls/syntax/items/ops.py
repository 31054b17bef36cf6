"""Reads one op, in the first way that applies: generic form, hand-written syntax, its format, or tolerantly."""

from __future__ import annotations

import re
from functools import lru_cache

from ...base.diagnostics import Code
from ...base.spelling import is_typo_of, lookalikes
from ...ir.attributes import StringAttr
from ...ir.base import UNKNOWN, Undecided
from ...ir.dialect_values import DialectType
from ...ods.fit import Fit
from ...ods.model.definitions import OpDefinition
from ...ods.releases import CURRENT
from ...ods.renames import todays_name
from ..parsing.locations import parse_trailing_location
from ..parsing.op_parser import OpParser
from ..recovery.tolerant import is_at_end, read_tolerantly
from ..tokens import ENTRY, INTEGER, STRING, VALUE, WORD, integer_value, opening, string_value
from ..tree.complaints import Suggestion, UnknownOp, Worded
from ..tree.parse_error import ParseError
from ..tree.spans import ROW_SHIFT, Span
from ..tree.templates import ANY_DIALECT, Mark, OpTemplate, Role
from .generic import parse_generic
from .inference import complete
from .op_formats import compile_format, tentative

_MOST_RESULTS = 100_000
_is_type_keyword = re.compile(r"[su]?i\d+").fullmatch
# A dump from another version of MLIR may have thousands of one unknown op.
_is_typo, _lookalikes = lru_cache(is_typo_of), lru_cache(lookalikes)


def parse_op(op: OpParser) -> None:
    """Raises `ParseError` for a fault, and `Undecided` where the syntax is unknown."""
    template, start = op.template, op.span
    counts = _result_names(op)
    _name(op)
    if template.is_generic:
        parse_generic(op)
    elif template.definition is None:
        raise Undecided
    else:
        _custom(op)
    try:
        _finish(op, counts, start)
    except ParseError:
        if template.unread:
            raise Undecided from None
        raise
    if template.error:
        raise template.error
    _describe(op)


def _finish(op: OpParser, counts: list[int], start: Span) -> None:
    template = op.template
    parse_trailing_location(op)
    if template.unread and not is_at_end(op):
        raise Undecided
    if op.starts_line and op.source.braces.lacks_opener(op.origin + (op.previous_end >> ROW_SHIFT)):
        op.missing("expected '{' to begin a region")
    complete(op)
    types = template.result_types
    if counts and not types:
        op.reject("cannot name an operation with no results", start)
    if counts and sum(counts) != len(types):
        op.reject(f"operation defines {len(types)} results but was provided {sum(counts)} to bind", start)
    template.defines, first = [], 0
    for count in counts:
        template.defines.append(types[first : first + count])
        first += count


def skim_op(op: OpParser, error: ParseError | None) -> None:
    """Read the op again after `parse_op` failed, for its names and its extent."""
    template, start = op.template, op.span
    try:
        _result_names(op)
        _name(op)
    except (ParseError, Undecided):
        if op.span == start and op.token != "{":
            op.advance()
    if op.span == start:
        op.previous_end = start[0]
    read_tolerantly(op, is_broken=error is not None and not error.complaint.is_doubted)
    if op.span == start:
        op.advance()
    # What an op of unknown syntax holds between braces need not be ops.
    if op.dialect != ANY_DIALECT or template.name:
        template.error = error
    if op.unclosed and template.error is None:
        template.error = ParseError("expected '}' to close this region", op.unclosed)
    if template.definition and not template.error:
        _declared_types(template, template.definition)
    template.regions = template.bodies
    _describe(op)


def _declared_types(template: OpTemplate, definition: OpDefinition) -> None:
    """Whatever its syntax, a result that must be of a type with no parameters is of that type."""
    results = definition.results
    if [len(types) for types in template.defines] == [1] * len(results) and not any(part.arity for part in results):
        for position, part in enumerate(results):
            type = part.constraint.type
            if isinstance(type, DialectType) and part.constraint.class_key == str(type) and not type.parameters:
                template.defines[position] = (type,)


def _result_names(op: OpParser) -> list[int]:
    if op.kind != VALUE:
        return []
    counts = op.separated(lambda: _result_name(op))
    op.result_count = sum(counts)
    op.expect("=", "expected '=' after SSA name")
    return counts


def _result_name(op: OpParser) -> int:
    if op.kind != VALUE:
        op.reject("expected valid ssa identifier")
    op.mark(Role.VALUE_DEFINITION, len(op.names))
    op.names.append(op.take())
    op.template.defines.append((UNKNOWN,))
    if not op.accept(":"):
        return 1
    if op.kind != INTEGER:
        op.missing("expected integer number of results")
    count = integer_value(op.token)
    if count == 0:
        op.reject("expected named operation to have at least 1 result")
    if count > _MOST_RESULTS:
        op.reject(f"an op may have at most {_MOST_RESULTS} results", code=Code.LIMIT)
    op.advance()
    op.template.defines[-1] *= count
    return count


def _name(op: OpParser) -> None:
    template = op.template
    if op.kind not in (WORD, STRING) or _is_type_keyword(op.token):
        is_dictionary = op.token == "{" and not op.starts_line and opening(op.text, op.end).startswith(ENTRY)
        advice = "; an op's attributes belong before the ':' and its type" if is_dictionary else ""
        if op.previous_end <= op.span[0] and not op.names:
            op.reject(Worded("expected operation name in quotes", advice=advice))
        op.missing("expected operation name in quotes")
    template.is_generic, template.name_span = op.kind == STRING, op.span
    spelt = string_value(op.token) if template.is_generic else op.token
    is_bare = "." not in spelt and not template.is_generic
    if op.dialect == ANY_DIALECT and template.is_generic and not op.text[op.end :].lstrip().startswith("("):
        op.reject("expected operation name")
    op.mark(Role.OP_NAME)
    op.advance()
    if is_bare and op.dialect == ANY_DIALECT:
        raise Undecided
    template.name = f"{op.dialect}.{spelt}" if is_bare else spelt
    if not spelt:
        op.reject("empty operation name is invalid", template.name_span)
    prefix, _, mnemonic = template.name.partition(".")
    dialect = op.find_dialect(prefix)
    template.definition = dialect.op(mnemonic) if dialect else None
    if template.definition:
        op.definition = template.definition
    else:
        _unknown_op(op, spelt, is_bare)


def _unknown_op(op: OpParser, spelt: str, is_bare: bool) -> None:
    template = op.template
    prefix, _, mnemonic = template.name.partition(".")
    dialect = op.find_dialect(prefix)
    if dialect is None and not is_bare and (template.is_generic or not todays_name(spelt)):
        op.marks.append(Mark(Role.FOREIGN, template.name_span, prefix))
        return
    if (template.is_generic and prefix in op.context.hooks.open_dialects) or (
        dialect and mnemonic in dialect.mnemonics
    ):
        return
    is_typo = dialect is not None and _is_typo(mnemonic, dialect.mnemonics)
    # Only its C++ says whether a project's dialect allows unknown ops in generic form.
    # And if it declares none, all that it has are defined there.
    is_open = dialect and (
        not dialect.is_complete or (not dialect.is_upstream and (template.is_generic or not dialect.mnemonics))
    )
    if is_open and not is_typo:
        return
    is_extensible = dialect is not None and (not dialect.is_upstream or prefix in op.context.hooks.extended_dialects)
    is_doubted = is_extensible and not is_typo and not is_bare and not todays_name(spelt)
    known = [f"func.{spelt}", f"builtin.{spelt}"] if is_bare else [todays_name(spelt) or spelt]
    meant = [name for name in known if op.context.op(name)]
    if not meant and dialect:
        meant = [near if is_bare else f"{prefix}.{near}" for near in _lookalikes(mnemonic, dialect.mnemonics)]
    unknown = UnknownOp(
        spelt,
        template.name,
        template.is_generic,
        dialect is not None,
        is_typo,
        suggestion=Suggestion(meant=(*meant,)),
        caveat=" (unless C++ defines it)" * is_doubted,
        is_doubted=is_doubted,
        echoes=() if dialect else (("note", "Available dialects"),),
    )
    raise ParseError(unknown, template.name_span, Code.UNKNOWN_OP)


def _custom(op: OpParser) -> None:
    op.prefix = f"custom op '{op.definition.name}' "
    try:
        _follow_syntax(op)
        op.inherent_attributes()
    except ParseError as error:
        if op.template.unread:
            raise Undecided from None
        error.definition = error.definition or op.definition
        raise
    except (LookupError, TypeError):
        if op.release is CURRENT:
            raise
        raise Undecided from None  # Its hook asked for a part that only the current release's op has.


def _follow_syntax(op: OpParser) -> None:
    definition = op.definition
    parse = op.context.hooks.op_syntax.get(definition.name)
    if parse and definition.parser:
        parse(op)
    elif parse and definition.fit is Fit.ALIKE and definition.is_hand_written:
        tentative(parse)(op)
        if not is_at_end(op) and op.token != "loc":
            raise Undecided
    elif definition.format is not None:
        compile_format(definition)(op)
    elif definition.is_hand_written:
        raise Undecided
    else:
        op.fail("has no custom assembly form", op.template.name_span)


def _describe(op: OpParser) -> None:
    """What its definition says of the op's place in the tree."""
    template = op.template
    traits = template.definition.traits if template.definition else None
    template.is_terminator = None if traits is None else "IsTerminator" in traits
    for form in template.bodies:
        form.is_isolated = traits is not None and "IsIsolatedFromAbove" in traits
        form.may_be_graph = traits is None or ("RegionKindInterface" in traits and "HasSSACFGRegions" not in traits)
    if template.is_tolerant:
        guess = next((mark.subject for mark in op.marks if mark.role is Role.SYMBOL_DEFINITION), None)
        template.symbol = f"?@{guess[0]}" if guess else None
    elif isinstance(name := template.attributes.get("sym_name"), StringAttr):
        template.symbol = f"@{name.value}"
