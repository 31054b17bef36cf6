"""What a node's own text says, apart from its names and its position. Alike lines share one template."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass, field
from enum import IntEnum, auto
from typing import Any, NamedTuple

from ...ir.base import UNKNOWN, Attribute, Type
from ...ods.model.definitions import OpDefinition
from ...ods.releases import Release
from ..tokens import NAME, indentation
from .parse_error import ParseError
from .spans import COLUMN_MASK, ROW_SHIFT, Span

ANY_DIALECT = "?"
"""The default dialect in the regions of an op that is read tolerantly."""


class Role(IntEnum):
    """What a marked piece of text is, and so what its `Mark.subject` holds."""

    OP_NAME = auto()
    VALUE_DEFINITION = auto()
    """The slot of its name."""
    VALUE_USE = auto()
    """The `Use`."""
    BLOCK_DEFINITION = auto()
    BLOCK_USE = auto()
    """The slot of its name."""
    SYMBOL_DEFINITION = auto()
    SYMBOL_USE = auto()
    """The path up to this symbol."""
    ALIAS_DEFINITION = auto()
    ALIAS_USE = auto()
    """Its name."""
    LOCATION_USE = auto()
    """An alias in a trailing location, which may be defined further down: the slot of its name."""
    IDENTIFIER = auto()
    """In a map or a set: the `Identifier`."""
    DECLARATION = auto()
    """The `Declaration`."""
    FOREIGN = auto()
    """The name of a dialect that has no definition."""


class Mark(NamedTuple):
    role: Role
    span: Span
    subject: Any = None


class Declaration(NamedTuple):
    """Every declaration of one key in a text must give it the first one's meaning."""

    key: str
    meaning: Hashable
    span: Span
    message: str


class Identifier(NamedTuple):
    """A dimension or a symbol of a map or a set."""

    name: str
    is_symbol: bool
    position: int
    declaration: Span


@dataclass(slots=True, eq=False)
class Use:
    slot: int
    """The position of its name among the node's names."""
    number: int
    """Which result of a group."""
    span: Span
    type: Type = UNKNOWN


@dataclass(slots=True, eq=False)
class Argument:
    """A block argument. One that is not named, as in a function's declaration, has the slot -1."""

    slot: int
    span: Span
    type: Type = UNKNOWN
    attributes: dict[str, Attribute] = field(default_factory=dict)
    may_be_use: bool = False
    """In a tolerantly read op, a name may be an operand rather than an argument."""


@dataclass(slots=True, eq=False)
class Template:
    marks: list[Mark] = field(default_factory=list)
    error: ParseError | None = None
    defines: list[tuple[Type, ...]] = field(default_factory=list)
    """The types of the values that its first names define."""
    sole_type: Type | None = None
    """The same in short, where all that it binds is one name for values."""
    operands: list[Use] = field(default_factory=list)
    uses: tuple[tuple[int, Type | int], ...] = ()
    """The same in short: the slot of each and its type, or for a later result of a group, its number."""
    aliases: dict[str, Type | Attribute | None] = field(default_factory=dict)
    """The `meaning` of each alias that was read: the template holds only while they mean the same."""
    locations: tuple[Mark, ...] = ()
    """Its marks of `Role.LOCATION_USE`."""
    declarations: tuple[Declaration, ...] = ()
    mentions: frozenset[str] = frozenset()
    """Keys for the page index: aliases, `@symbols`, `=declarations`, and `?dialects` with no definition."""
    end: int = 0
    """Where its last token ends."""
    reach: int = 0
    """How many lines down a failed reading looked, if that is not just to the next token."""
    release: Release | None = None
    """The one that reads it, if the context's own does not."""
    asks_release: bool = False
    """Whether its reading asked which release it is for."""
    is_settled: bool = False
    """Nothing can be wrong with a node of this template but its names and locations. `verify` finds that out."""
    is_direct: bool = False
    """It is shared, holds whatever the aliases mean, and has its names in the order of the text."""
    rows: tuple[str, ...] = ()
    """For a shared template, the text of each row, in which the spans are counted."""

    def holds(self, alias: Callable[[str], AliasTemplate | None]) -> bool:
        """Whether the aliases that it has read mean the same when looked up this way."""
        return all(meaning(alias(name)) is value for name, value in self.aliases.items())

    def real_column(self, spot: int, line: str) -> int:
        """The column of a spot in a line that has this template."""
        row = spot >> ROW_SHIFT
        return _carry(spot & COLUMN_MASK, self.rows[row], line) if row < len(self.rows) else spot & COLUMN_MASK

    def spot(self, row: int, column: int, line: str) -> int:
        """The reverse of `real_column`."""
        return row << ROW_SHIFT | (_carry(column, line, self.rows[row]) if row < len(self.rows) else column)

    def span_of(self, role: Role, subject: object = None) -> Span | None:
        return next((m.span for m in self.marks if m.role is role and subject in (None, m.subject)), None)


@dataclass(slots=True, eq=False)
class BlockTemplate(Template):
    arguments: list[Argument] = field(default_factory=list)
    is_guess: bool = False
    """Its arguments are all the names in a tolerantly read op."""


@dataclass(slots=True, eq=False)
class AliasTemplate(Template):
    value: Type | Attribute | None = None
    """None where its text is broken."""


def meaning(alias: AliasTemplate | None) -> Type | Attribute | None:
    return None if alias is None else alias.value or UNKNOWN


@dataclass(slots=True, eq=False)
class RegionTemplate:
    """What an op says about one of its regions."""

    row: int = 0
    """The row of its `{`."""
    part: str = ""
    entry: BlockTemplate = field(default_factory=BlockTemplate)
    """The arguments that the op names for it."""
    terminator: OpTemplate | None = None
    """The one that is implied where the text has none."""
    always_has_block: bool = False
    is_implied: bool = False
    """It is built by the op and never spelt, so nothing is known of it."""
    implied_text: Callable[[], str] | None = None
    """Gives such a region in generic form, for hover."""
    is_isolated: bool = False
    may_shadow: bool = False
    may_be_graph: bool = False


@dataclass(slots=True, eq=False)
class OpTemplate(Template):
    name: str = ""
    name_span: Span = (0, 0)
    definition: OpDefinition | None = None
    is_generic: bool = False
    is_tolerant: bool = False
    """Only its names are known: it is broken, or its syntax has no definition."""
    unread: frozenset[str] = frozenset()
    """The parts that were passed over, since only C++ knows how they are spelt."""
    result_types: tuple[Type, ...] = ()
    attributes: dict[str, Attribute] = field(default_factory=dict)
    successors: list[tuple[int, Span]] = field(default_factory=list)
    bodies: list[RegionTemplate] = field(default_factory=list)
    """The regions that it spells, in the order of the text."""
    regions: list[RegionTemplate] = field(default_factory=list)
    """All its regions, in the order of its definition."""
    groups: Mapping[str, slice] = field(default_factory=dict)
    """Where each named operand or result lies among the others, if their numbers fit the definition."""
    symbol: str | None = None
    """The key under which it is bound: `@name`, or `?@name` for a guess."""
    is_terminator: bool | None = None
    """None for unknown."""
    pending: dict[object, tuple[Any, ...]] = field(default_factory=dict)
    """The checks that each op of this template must run, by the templates around it that matter. The others passed."""

    def has_trait(self, trait: str) -> bool:
        """Interfaces count as traits. An op with no definition has none."""
        return self.definition is not None and trait in self.definition.traits

    @property
    def has_name(self) -> bool:
        """A broken op may be only a list of results."""
        return self.span_of(Role.OP_NAME) is not None

    @staticmethod
    def implied(name: str, definition: OpDefinition | None) -> OpTemplate:
        """A terminator that the text leaves out."""
        groups = {part.name: slice(0) for part in definition.values} if definition else {}
        parts = definition.regions if definition else []
        regions = [RegionTemplate(always_has_block=True) for part in parts if not part.arity]
        return OpTemplate(name=name, definition=definition, groups=groups, regions=regions, is_terminator=True)


def _carry(column: int, source: str, target: str) -> int:
    """The column in `target` that matches one in `source`, where they differ only in names and indentation."""
    if source == target:
        return column
    shift = indentation(target) - indentation(source)
    for old, new in zip(NAME.finditer(source), NAME.finditer(target)):
        if old.end() > column:
            return min(column + shift, new.end() - 1)
        shift = new.end() - old.end()
    return max(column + shift, 0)
