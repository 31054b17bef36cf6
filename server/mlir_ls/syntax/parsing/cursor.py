"""Reads the tokens of one node. Each `x` fails unless it finds its token; each `optional_x` gives None instead."""

from __future__ import annotations

from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from typing import NoReturn, TypeVar

from ...base.diagnostics import Code
from ...base.spelling import closest
from ...ir.attributes import float_value
from ...ir.types import F64
from .. import tokens
from ..tokens import CLOSERS, END, FLOAT, INTEGER, INVALID, STRING, SYMBOL, WORD, match_token
from ..tree.complaints import Complaint, MissingToken, Suggestion, complaint
from ..tree.parse_error import ParseError
from ..tree.spans import ROW_SHIFT, Span
from ..tree.templates import Mark, Role

T = TypeVar("T")
Snapshot = tuple[int, int, int, int, int]


class Cursor:
    __slots__ = (
        "_base", "end", "kind", "line", "lines", "marks", "origin", "prefix", "previous_end", "reach", "start", "text",
        "token",
    )  # fmt: skip

    def __init__(self, lines: Sequence[str], line: int, column: int) -> None:
        self.lines = lines
        self.marks: list[Mark] = []
        self.prefix = ""
        """The compiler puts this before what an op's own parser reports."""
        self.reach = line
        """The last line that was looked at."""
        self.origin = line
        """The line of row 0, were there no regions above the cursor."""
        self.previous_end = column
        self.jump(line, column)

    def jump(self, line: int, column: int) -> None:
        """Go to the first token at or after this place."""
        self.line, self.text = line, self.lines[line]
        self._base = (line - self.origin) << ROW_SHIFT
        self.end = column
        if line > self.reach:
            self.reach = line
        self.advance()

    def advance(self) -> None:
        self.previous_end = self._base + self.end
        match = match_token(self.text, self.end)
        while match is None:
            if self.line + 1 == len(self.lines):
                self.kind, self.token = END, ""
                self.start = self.end = len(self.text)
                self.reach = len(self.lines)
                return
            self.line += 1
            self._base += 1 << ROW_SHIFT
            self.text = self.lines[self.line]
            if self.line > self.reach:
                self.reach = self.line
            match = match_token(self.text)
        self.kind = kind = match.lastindex or END
        self.token = match[kind]
        self.start, self.end = match.span(kind)

    def take(self) -> str:
        token = self.token
        self.advance()
        return token

    def snapshot(self) -> Snapshot:
        return self.line, self.start, self.origin, self.previous_end, len(self.marks)

    def rewind(self, snapshot: Snapshot) -> None:
        line, column, self.origin, previous_end, mark_count = snapshot
        self.jump(line, column)
        self.previous_end = previous_end
        del self.marks[mark_count:]

    @property
    def row(self) -> int:
        return self._base >> ROW_SHIFT

    @property
    def span(self) -> Span:
        return self._base + self.start, self._base + self.end

    @property
    def starts_line(self) -> bool:
        return self.previous_end >> ROW_SHIFT != self._base >> ROW_SHIFT

    def since(self, start: Span) -> Span:
        """From that span to the last token read."""
        return start[0], self.previous_end if self.previous_end > start[1] else start[1]

    def mark(self, role: Role, subject: object = None) -> None:
        self.marks.append(Mark(role, self.span, subject))

    # Failing

    def fail(
        self,
        message: str | Complaint,
        at: Span | None = None,
        code: Code = Code.SYNTAX,
        suggestion: Suggestion | None = None,
    ) -> NoReturn:
        """Fail as an op's or a dialect's own parser does."""
        self.reject(replace(complaint(message), prefix=self.prefix), at, code, suggestion)

    def reject(
        self,
        message: str | Complaint,
        at: Span | None = None,
        code: Code = Code.SYNTAX,
        suggestion: Suggestion | None = None,
    ) -> NoReturn:
        """Fail as the compiler's core parser does, with no prefix."""
        if self.kind == INVALID:
            raise ParseError(tokens.invalid_token_message(self.token), self.span)
        if suggestion:
            message = replace(complaint(message), suggestion=suggestion)
        raise ParseError(message, at or (self._after_previous() if self.kind == END else self.span), code)

    def missing(self, message: str | Complaint, suggestion: Suggestion | None = None) -> NoReturn:
        """Fail because something should have followed the last token."""
        self.reject(message, self._after_previous() if self.starts_line else None, suggestion=suggestion)

    def _after_previous(self) -> Span:
        return self.previous_end, self.previous_end

    # Punctuation and keywords

    def at(self, *texts: str) -> bool:
        return self.token in texts

    def at_one_of(self, table: Collection[str]) -> bool:
        """Completion sees what the token is compared with, but not the tables that it is looked up in directly."""
        return self.token in table

    def accept(self, text: str) -> bool:
        if self.token != text:
            return False
        self.advance()
        return True

    def expect(self, text: str, message: str | None = None) -> None:
        if self.token == text:
            self.advance()
        elif message is None and (text[0].isalpha() or text[0] == "_"):
            self.fail(MissingToken(f"expected '{text}'", text))
        else:
            self.missing(MissingToken(message or f"expected '{text}'", text))

    def optional_keyword(self, *choices: str) -> str | None:
        """One of the choices; with none given, any bare word."""
        return self.take() if self.kind == WORD and (not choices or self.token in choices) else None

    def keyword(self) -> str:
        return self.optional_keyword() or self.fail("expected valid keyword")

    def suggestion(self, choices: Collection[str]) -> Suggestion:
        """A "did you mean" for the word at the cursor."""
        meant = closest(self.token, choices) if self.kind == WORD and self.token not in choices else None
        return Suggestion(choices, (meant,) if meant else ())

    # Literals

    def optional_string(self) -> str | None:
        return tokens.string_value(self.take()) if self.kind == STRING else None

    def string(self) -> str:
        return tokens.string_value(self.take()) if self.kind == STRING else self.fail("expected string")

    def keyword_or_string(self) -> str:
        return (
            self.string()
            if self.kind == STRING
            else self.optional_keyword() or self.fail("expected valid keyword or string")
        )

    def optional_integer(self) -> int | None:
        if self.token in ("true", "false"):
            return int(self.take() == "true")
        if self.kind != INTEGER and self.token != "-":
            return None
        sign = -1 if self.accept("-") else 1
        if self.kind != INTEGER:
            self.missing("expected integer value")
        return sign * tokens.integer_value(self.take())

    def integer(self, bits: int = 64) -> int:
        start = self.span
        value = self.optional_integer()
        if value is None:
            self.fail("expected integer value")
        if not -(1 << bits - 1) <= value < 1 << bits:
            self.fail("integer value too large", self.since(start))
        return value

    def real(self) -> float:
        sign = -1 if self.accept("-") else 1
        if self.kind == INTEGER and "x" not in self.token:
            self.reject("unexpected decimal integer literal for a floating point value")
        if self.kind == INTEGER and tokens.integer_value(self.token).bit_length() > 64:
            self.reject("hexadecimal float constant out of range for type")
        if self.kind == INTEGER:
            return sign * float_value(self.take(), F64)
        return sign * float(self.take()) if self.kind == FLOAT else self.fail("expected floating point literal")

    def optional_symbol_name(self) -> str | None:
        if self.kind != SYMBOL:
            return None
        name = tokens.symbol_value(self.token)
        self.mark(Role.SYMBOL_USE, (name,))
        self.advance()
        return name

    def symbol_name(self) -> str:
        name = self.optional_symbol_name()
        return self.fail("expected valid '@'-identifier for symbol name") if name is None else name

    # Lists

    def separated(self, item: Callable[[], T]) -> list[T]:
        """One or more, with commas between."""
        items = [item()]
        while self.token == ",":
            self.advance()
            items.append(item())
        return items

    def delimited(self, opener: str, item: Callable[[], T], context: str = "") -> list[T]:
        """None or more in brackets. `context` ends the messages, as in " in operand list"."""
        closer = CLOSERS[opener]
        if not self.accept(opener):
            self.missing(f"expected '{opener}'{context}")
        items = [] if self.token == closer else self.separated(item)
        if not self.accept(closer):
            self.missing(f"expected '{closer}'{context}")
        return items

    def optional_delimited(self, opener: str, item: Callable[[], T], context: str = "") -> list[T]:
        return self.delimited(opener, item, context) if self.token == opener else []

    def until(self, closer: str, item: Callable[[], T]) -> list[T]:
        """The rest of a list whose opener has been read."""
        items = [] if self.token == closer else self.separated(item)
        self.expect(closer, f"expected ',' or '{closer}'")
        return items
