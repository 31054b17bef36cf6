"""The ordinary parser, run over a statement with a stand-in at the cursor, to learn what it would take there."""

from __future__ import annotations

import logging
from collections.abc import Callable, Collection, Container, Iterable, Sequence
from typing import Any, NamedTuple, TypeVar

from ...base.positions import Position
from ...ir.base import Attribute, Type, Undecided
from ...ods.enums import Enum
from ...ods.model.parts import Constraint
from ...ods.predicates.evaluation import Namespace
from ...syntax.items.statements import parse_item
from ...syntax.parsing.op_parser import OpParser
from ...syntax.recovery.braces import Braces
from ...syntax.tokens import END
from ...syntax.tree.complaints import Suggestion
from ...syntax.tree.nodes import RegionNode
from ...syntax.tree.parse_error import ParseError
from ...syntax.tree.templates import AliasTemplate, Mark
from .site import Site

T = TypeVar("T")
_logger = logging.getLogger(__name__)
_BALANCED = Braces([])


class Start(NamedTuple):
    """Where to start reading, and what to read."""

    position: Position
    dialect: str
    depth: int
    parse: Callable[[OpParser], object] = parse_item


class _Spy(str):
    """A token that equals nothing, and notes all that it is compared with. So no syntax needs to know of completion."""

    asked: list[str]
    __hash__ = str.__hash__

    def __eq__(self, other: object) -> bool:
        if type(other) is str and other:
            self.asked.append(other)
        return False

    def __ne__(self, other: object) -> bool:
        return not self == other


class _Lines(Sequence[str]):
    """The text with one line replaced, and perhaps cut off below it, at no cost in a big file."""

    def __init__(self, lines: list[str], line: int, text: str, is_cut: bool) -> None:
        self._lines, self._line, self._text = lines, line, text
        self._count = line + 1 if is_cut else len(lines)

    def __len__(self) -> int:
        return self._count

    def __getitem__(self, line: Any) -> Any:
        return self._text if line in (self._line, self._line - self._count) else self._lines[line]


class _Source:
    def __init__(self, site: Site, lines: _Lines) -> None:
        self._site = site
        self.lines = lines
        self.context = site.context
        self.types: dict[str, Type] = {}
        self.braces = _BALANCED

    def alias(self, name: str) -> AliasTemplate | None:
        return self._site.tree.alias_at(name, self._site.position)

    def region(self, opener: Position, dialect: str, depth: int, limit: int | None) -> RegionNode:
        """Regions above the cursor are taken from the tree; no other is entered."""
        item, cursor = self._site.item, self._site.position
        for body in item.bodies if item else ():
            if body.line - body.height == opener.line and opener <= body.position < cursor and body.limit is None:
                return body
        raise _Entered(Start(opener, dialect, depth))


class _Entered(Exception):
    def __init__(self, start: Start) -> None:
        self.start = start


class Probe(OpParser):
    def __init__(self, site: Site, start: Start, text: str, is_spy: bool = True, is_cut: bool = True) -> None:
        """`text` replaces the line from the word on. Its first token is the stand-in."""
        self._cursor, self._is_spy = site.position, is_spy
        self._is_here = False
        self._entry: Constraint | None = None
        self._spot: int | None = None
        self._counts = [0]
        self.is_taken = False
        """Whether the parser went past the stand-in."""
        self.list_index = 0
        """How many items come before the stand-in in the innermost list."""
        self.asked: list[str] = []
        """The tokens that the stand-in was compared with."""
        self.choices: list[str] = []
        """The words of the tables that it was looked up in."""
        self.is_alias = False
        """Whether the stand-in was read as an alias."""
        self.takes_attribute = False
        self.class_key: str | None = None
        self.constraint: Constraint | None = None
        """That of the op's attribute whose value starts there."""
        self.taken_keys: Container[str] | None = None
        """Where it is a key in a dictionary, the keys before it."""
        self.error: ParseError | None = None
        self.is_lost = False
        """Whether it met a syntax that is unknown."""
        self.sequel: Start | None = None
        """Where another statement starts, at or before the stand-in."""
        lines = _Lines(site.tree.lines, site.position.line, site.head + text, is_cut)
        super().__init__(_Source(site, lines), *start.position, start.dialect, start.depth)
        self._run(start)

    @property
    def has_arrived(self) -> bool:
        return self._spot is not None

    @property
    def own_mark(self) -> Mark | None:
        """What the parser took the stand-in for."""
        return next((mark for mark in self.marks if mark.span[0] == self._spot), None)

    def _run(self, start: Start) -> None:
        try:
            start.parse(self)
            if self.kind != END and (self.line, self.start) <= self._cursor and start.parse is parse_item:
                self.sequel = start._replace(position=Position(self.line, self.start))
        except _Entered as entered:
            self.is_taken |= self._is_here
            self.sequel = entered.start if entered.start.position <= self._cursor else None
        except ParseError as error:
            self.error = error.with_traceback(None)
        except (Undecided, RecursionError):
            self.is_lost = True
        except Exception:  # A fault in one op's syntax costs only its own offers.
            _logger.exception("could not complete line %d", self._cursor.line + 1)

    def advance(self) -> None:
        line, column = self._cursor
        self.is_taken |= self._is_here and self.line == line and self.end > column
        super().advance()
        self._is_here = self.start == column and self.line == line and self.kind != END
        if self._is_here:
            self._spot, self.list_index = self.span[0], self._counts[-1]
            if self._is_spy:
                self.token = spy = _Spy(self.token)
                spy.asked = self.asked

    def separated(self, item: Callable[[], T]) -> list[T]:
        def counted() -> T:
            found = item()
            self._counts[-1] += 1
            return found

        self._counts.append(0)
        if self._is_here:
            self.list_index = 0
        try:
            return super().separated(counted)
        finally:
            self._counts.pop()

    def optional_integer(self) -> int | None:
        """An op's numbers can be spelt `true` and `false`, but nobody does."""
        return None if self._is_here and self._is_spy and self.prefix else super().optional_integer()

    def at_one_of(self, table: Collection[str]) -> bool:
        self._note(table)
        return super().at_one_of(table)

    def suggestion(self, choices: Collection[str]) -> Suggestion:
        self._note(choices)
        return Suggestion()

    def enum(self, enum: Enum, message: str | None = None) -> str | frozenset[str]:
        self._note(enum.cases)
        return super().enum(enum, message)

    def _note(self, choices: Iterable[str]) -> None:
        if self._is_here:
            self.choices += choices

    def alias(self) -> Type | Attribute:
        self.is_alias |= self._is_here
        return super().alias()

    def type_of_class(self, key: str | None, dialect: Namespace) -> Type:
        self._note_class(key)
        return super().type_of_class(key, dialect)

    def type_of(self, kind: Callable[..., T]) -> T:
        self._note_class(kind.__name__)
        return super().type_of(kind)

    def attribute_of_class(self, key: str | None, dialect: Namespace, type: Type | None = None) -> Attribute:
        self._note_class(key)
        return super().attribute_of_class(key, dialect, type)

    def attribute_of(self, kind: Callable[..., T], type: Type | None = None) -> T:
        self._note_class(kind.__name__)
        return super().attribute_of(kind, type)

    def _note_class(self, key: str | None) -> None:
        if self._is_here:
            self.class_key = key

    def constraint_of(self, attribute_name: str) -> Constraint:
        self._note_constraint(constraint := super().constraint_of(attribute_name))
        return constraint

    def attribute(self, type: Type | None = None) -> Attribute:
        self.takes_attribute |= self._is_here
        self._note_constraint(self._entry)
        self._entry = None
        return super().attribute(type)

    def optional_attribute(self, type: Type | None = None) -> Attribute | None:
        self.takes_attribute |= self._is_here
        return super().optional_attribute(type)

    def _note_constraint(self, constraint: Constraint | None) -> None:
        if self._is_here and constraint:
            self.constraint, self.class_key = constraint, constraint.class_key

    def entry_name(self, taken: Container[str]) -> str:
        if self._is_here:
            self.taken_keys = taken
        key = super().entry_name(taken)
        definition = self.template.definition
        part = definition.attributes.get(key) if definition and self.token == "=" else None
        self._entry = part.constraint if part else None
        return key
