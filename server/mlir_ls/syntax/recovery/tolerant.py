"""Reads an op whose syntax is unknown or broken: where it ends, the names in it, and its regions."""

from __future__ import annotations

import re
from collections.abc import Callable, Container
from contextlib import suppress
from typing import TypeVar

from ...ir.base import UNKNOWN, Undecided
from ..parsing.locations import parse_trailing_location
from ..parsing.op_parser import DEEPEST_NESTING, OpParser
from ..tokens import (
    ALIAS,
    BANG,
    BARE_RESULTS,
    BLANK,
    BLOCK,
    END,
    ENTRY,
    HASH,
    NAME,
    OP,
    OPENERS,
    RESULTS,
    STRING,
    SYMBOL,
    VALUE,
    opening,
    string_value,
)
from ..tree.parse_error import ParseError
from ..tree.spans import ROW_SHIFT
from ..tree.templates import ANY_DIALECT, Argument, Mark, Role, Use

T = TypeVar("T")
BARE_OPS = ("return", "module", "func")
_DANGLING = (",", "=", "->", ":")
_is_only_names = re.compile(r"\s*(?:%[\w$.:-]+\s*(?:,\s*|$))+$").match
_is_scalar = re.compile(r"index|(?:[su]?i|b?f)\d+").fullmatch
_SYMBOL_KEYS = ("sym_name = ", "sym_name=")


def read_tolerantly(op: OpParser, is_broken: bool) -> None:
    """From after the name. In a broken op, open brackets do not hold the next line back."""
    op.template.is_tolerant = True
    _Skimmer(op, is_broken).run()


def is_at_end(op: OpParser) -> bool:
    """Whether what follows looks like the start of something else."""
    return _Skimmer(op, is_broken=False).is_at_end()


def pass_over(op: OpParser, stops: Container[str]) -> list[Use]:
    """Go to the first of these tokens outside brackets, or to the op's end. Gives the values on the way."""
    return _Skimmer(op, is_broken=False).pass_over(stops)


def starts_region(kind: str) -> bool:
    """Whether a line with this opening, just below a `{`, makes it a region's and not a dictionary's."""
    return kind in (RESULTS, BARE_RESULTS, OP, "^") or (_is_word(kind) and not kind.startswith(ENTRY))


def _is_word(kind: str) -> bool:
    return kind[:1].isalpha() or kind[:1] == "_"


class _Skimmer:
    def __init__(self, op: OpParser, is_broken: bool) -> None:
        self._op = op
        self._is_broken = is_broken
        self._open: list[str] = []
        self._deeper = 0
        """Past the limit, open brackets are only counted."""
        self._previous = ""
        self._names: list[Argument] = []
        self._bound: list[tuple[int, Use]] = []
        """The names that look like arguments, each with the position of its mark."""
        self._doubtful: set[Use] = set()
        """As in `%i = 0` or `%a as t`, these may be names that are bound, or that are never looked up."""

    def run(self) -> None:
        op = self._op
        while op.unclosed is None:
            if op.starts_line and op.source.braces.lacks_opener(op.origin + (op.previous_end >> ROW_SHIFT)):
                self._region(has_brace=False)
            elif self.is_at_end():
                break
            else:
                self._previous = self._step()
        if not op.bodies and (definition := op.template.definition) and not self._is_broken:
            # An op that takes no operands may still name some, as a function's declaration does.
            op.template.operands[:] = [
                use for use in op.template.operands if definition.operands and use not in self._doubtful
            ]
        if op.bodies:
            for position, use in self._bound:
                op.marks[position] = Mark(Role.VALUE_DEFINITION, use.span, use.slot)
            bound = {use for _, use in self._bound}
            op.template.operands[:] = [use for use in op.template.operands if use not in bound]

    def pass_over(self, stops: Container[str]) -> list[Use]:
        op, angles, first = self._op, 0, len(self._op.template.operands)
        while op.kind != END and (angles or not (self.is_at_end() or (not self._open and op.token in stops))):
            token = op.token
            if op.kind == BLOCK or (token == "{" and self._is_at_region()) or (angles and self.is_at_end()):
                raise Undecided
            angles = max(angles + (token == "<") - (token == ">"), 0)
            if op.kind == SYMBOL:
                self._attempt(op.attribute) or op.symbol_name()
            else:
                token = self._step()
            self._previous = token
        return [use for use in op.template.operands[first:] if use not in self._doubtful]

    def is_at_end(self) -> bool:
        op = self._op
        if op.kind == END:
            return True
        if "{" in self._open:
            return False
        if op.token == "}":
            return op.starts_line or not op.source.braces.is_partnerless(op.line, op.start)
        if not op.starts_line:
            return op.kind == VALUE and not self._open and opening(op.text, op.start) == RESULTS and self._may_end()
        kind = opening(op.text)
        if kind == RESULTS or (kind == BARE_RESULTS and self._is_broken and op.start <= op.indentation):
            return self._is_broken or not self._open
        if not self._is_broken and (self._open or self._previous in _DANGLING):
            return False
        if op.kind == VALUE and not self._open and self._starts_long_results():
            return True
        if kind == "^":
            return not self._open and self._previous not in _DANGLING
        return kind in (OP, ALIAS) or (kind == BARE_RESULTS and not self._open) or self._is_bare_op(kind)

    def _starts_long_results(self) -> bool:
        """Whether the names of an op's results run from this line onto later ones."""
        lines, line = self._op.lines, self._op.line
        while line + 1 < len(lines) and _is_only_names(lines[line]):
            line += 1
        self._op.reach = max(self._op.reach, line)
        if line == self._op.line:
            return False
        return opening(lines[line]) in ((RESULTS, BARE_RESULTS) if lines[line - 1].rstrip()[-1] == "," else ("=",))

    def _may_end(self) -> bool:
        is_keyword = _is_word(self._previous) and not _is_scalar(self._previous)
        return not self._is_broken and self._previous not in _DANGLING and not is_keyword

    def _is_bare_op(self, word: str) -> bool:
        return word in BARE_OPS or (_is_word(word) and self._op.context.op(f"{self._op.dialect}.{word}") is not None)

    def _step(self) -> str:
        """Gives the token that stands for what it has passed."""
        op, token, kind = self._op, self._op.token, self._op.kind
        if kind == VALUE:
            self._value()
        elif kind == BLOCK:
            op.successor()
        elif kind == SYMBOL:
            self._symbol()
        elif token == "{" and self._is_at_region():
            self._region(has_brace=True)
        elif token == "loc" and NAME.match(op.text, op.end + 1) and op.text.startswith(("(#", '("'), op.end):
            parse_trailing_location(op)
            return ")"
        elif token not in ("affine_map", "affine_set") or self._attempt(op.attribute) is None:
            self._note(token, kind)
            op.advance()
        return token

    def _note(self, token: str, kind: int) -> None:
        op = self._op
        if token in ("(", "[") or (token == "{" and not op.source.braces.is_partnerless(op.line, op.start)):
            if len(self._open) < DEEPEST_NESTING:
                self._open.append(token)
            else:
                self._deeper += 1
        elif token in (")", "]", "}") and self._deeper:
            self._deeper -= 1
        elif OPENERS.get(token) in self._open:
            self._close(OPENERS[token])
        elif kind in (HASH, BANG) and "." not in token and not op.text.startswith("<", op.end):
            op.mention(token, op.span)
        elif kind == STRING and self._previous == "=" and op.text.endswith(_SYMBOL_KEYS, 0, op.start):
            op.mark(Role.SYMBOL_DEFINITION, (string_value(token),))

    def _close(self, opener: str) -> None:
        """Only a `}` closes a `{`."""
        inside = self._open[len(self._open) - self._open[::-1].index(opener) :]
        if opener == "{" or "{" not in inside:
            del self._open[-len(inside) - 1 :]

    def _value(self) -> None:
        op = self._op
        name_end = op.span[1]
        use = self._attempt(op.use) or self._bare_use()
        argument = Argument(use.slot, use.span)
        op.template.operands.append(use)
        self._names.append(argument)
        if op.token in ("=", "as"):
            self._doubtful.add(use)
        is_typed = op.token == ":" and op.span[0] == name_end
        argument.may_be_use = not (is_typed or op.token == "=")
        if not argument.may_be_use:
            self._bound.append((len(op.marks) - 1, use))
        if is_typed:
            start = op.snapshot()
            argument.type = self._attempt(op.colon_type) or UNKNOWN
            op.rewind(start)

    def _bare_use(self) -> Use:
        op = self._op
        use = Use(len(op.names), 0, op.span)
        op.mark(Role.VALUE_USE, use)
        op.names.append(op.take())
        return use

    def _symbol(self) -> None:
        op, is_first = self._op, not self._open and not self._names
        is_first &= not any(mark.role in (Role.SYMBOL_USE, Role.SYMBOL_DEFINITION) for mark in op.marks)
        count = len(op.marks)
        if self._attempt(op.attribute) is None:
            op.symbol_name()
        definition = op.template.definition
        may_define = definition is None or "sym_name" in definition.attributes
        if is_first and may_define and len(op.marks) == count + 1 and (definition or not op.template.defines):
            op.marks[-1] = op.marks[-1]._replace(role=Role.SYMBOL_DEFINITION)

    def _attempt(self, parse: Callable[[], T]) -> T | None:
        op = self._op
        start, name_count = op.snapshot(), len(op.names)
        with suppress(ParseError, Undecided, RecursionError):
            return parse()
        op.rewind(start)
        del op.names[name_count:]
        return None

    def _is_at_region(self) -> bool:
        op, definition = self._op, self._op.template.definition
        if "{" in self._open or op.depth >= DEEPEST_NESTING or (definition and not definition.regions):
            return False
        kind = opening(op.text, op.end)
        # Empty braces are a dictionary's if they are a value, follow its keyword, or come before more of the op.
        may_be_empty = not self._open and self._previous not in ("=", "attributes")
        if kind == "}":
            return may_be_empty and opening(op.text, op.text.index("}", op.end) + 1) in (BLANK, "loc", "}")
        if kind != BLANK:
            return starts_region(kind) and (kind in (RESULTS, OP, "^") or not self._is_broken)
        below = next(filter(None, (opening(op.lines[line]) for line in range(op.line + 1, len(op.lines)))), BLANK)
        is_empty = below == "}" and may_be_empty
        return is_empty or starts_region(below) or op.source.braces.is_partnerless(op.line, op.start)

    def _region(self, has_brace: bool) -> None:
        op, definition = self._op, self._op.template.definition
        dialect = definition.default_dialect if definition else ANY_DIALECT
        dialect = dialect if self._is_broken else dialect or ANY_DIALECT
        form = op.body(self._names, op.dialect if op.template.is_generic else dialect, False, has_brace)
        form.entry.is_guess = True
        form.entry.defines = [(UNKNOWN,)] * len(form.entry.arguments)
        form.may_shadow = not self._is_broken or definition is None
        self._previous = "}"
