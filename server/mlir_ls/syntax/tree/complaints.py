"""What is held against a piece of text, as data. A message is made from it, and no code reads a message."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import dataclass
from typing import Literal, NamedTuple

from ...base.spelling import did_you_mean
from ...ir.base import Attribute, Type


class Suggestion(NamedTuple):
    """The words that may stand at some place, and those of them that the one there resembles."""

    choices: Collection[str] = ()
    meant: tuple[str, ...] = ()


NO_SUGGESTION = Suggestion()


class Bygone(NamedTuple):
    """Text that an earlier release accepts."""

    last: int
    """The last to do so."""
    op: str


@dataclass(frozen=True, eq=False, kw_only=True)
class Complaint:
    prefix: str = ""
    """What the compiler puts first, which names the op."""
    advice: str = ""
    """What we add to the compiler's words, with its punctuation."""
    suggestion: Suggestion = NO_SUGGESTION
    caveat: str = ""
    """Why it may not hold after all."""
    is_doubted: bool = False
    """Whether C++ that we cannot see may well make it false."""
    echoes: tuple[tuple[Literal["error", "note"], str], ...] = ()
    """What else the compiler says at the same place."""
    bygone: Bygone | None = None
    types: tuple[Type, ...] = ()
    """Those that it names."""

    @property
    def words(self) -> str:
        """The compiler's, after the prefix."""
        raise NotImplementedError

    def __str__(self) -> str:
        return self.prefix + self.words + self.advice + did_you_mean(*self.suggestion.meant) + self.caveat


@dataclass(frozen=True, eq=False)
class Worded(Complaint):
    """One of the many that nothing needs to tell apart."""

    text: str

    @property
    def words(self) -> str:
        return self.text


class RedefinedSymbol(Worded):
    pass


@dataclass(frozen=True, eq=False)
class MissingToken(Worded):
    token: str


@dataclass(frozen=True, eq=False)
class WrongKind(Worded):
    """A type or an attribute is not of the C++ class that its place needs."""

    class_key: str
    found: Type | Attribute


@dataclass(frozen=True, eq=False)
class UnknownMnemonic(Worded):
    """Of a type or an attribute."""

    dialect: str
    is_typo: bool


@dataclass(frozen=True, eq=False)
class UnknownOp(Complaint):
    spelt: str
    name: str
    """With the default dialect, if it is spelt with none."""
    is_generic: bool
    has_dialect: bool
    is_typo: bool

    @property
    def dialect(self) -> str:
        return self.name.partition(".")[0]

    @property
    def is_bare(self) -> bool:
        return self.spelt != self.name

    @property
    def words(self) -> str:
        tried = f" (tried '{self.name}' as well)" if self.is_bare else ""
        if self.is_generic:
            where = f"found in dialect ('{self.dialect}') that does not allow unknown operations"
            return f"unregistered operation '{self.spelt}' {where}"
        if not self.has_dialect:
            return f"Dialect `{self.dialect}' not found for custom op '{self.spelt}' {tried}"
        return f"custom op '{self.spelt}' is unknown{tried}"


@dataclass(frozen=True, eq=False)
class MissingAttribute(Complaint):
    name: str

    @property
    def words(self) -> str:
        return f"requires attribute '{self.name}'"


@dataclass(frozen=True, eq=False)
class RefusedType(Complaint):
    """By the constraint on an operand or a result."""

    noun: str
    position: int
    wanted: str
    found: Type

    @property
    def words(self) -> str:
        return f"{self.noun} #{self.position} must be {self.wanted}, but got '{self.found}'"


@dataclass(frozen=True, eq=False)
class TypeMismatch(Complaint):
    """Between a use of a value and its definition."""

    name: str
    number: int
    used: Type
    defined: Type
    is_use_first: bool

    @property
    def words(self) -> str:
        if self.is_use_first:
            return f"definition of SSA value '{self.name}#{self.number}' has type '{self.defined}'"
        return f"use of value '{self.name}' expects different type than prior uses: '{self.used}' vs '{self.defined}'"


@dataclass(frozen=True, eq=False)
class MissingTerminator(Complaint):
    is_empty: bool

    @property
    def words(self) -> str:
        return "empty block: expect at least a terminator" if self.is_empty else "block with no terminator"


def advised(words: str, advice: str) -> Complaint:
    """The compiler's words, and then help of ours."""
    return Worded(words, advice=f"; {advice}")


def with_echo(words: str, echo: str) -> Complaint:
    """For a fault that the compiler reports twice, in other words."""
    return Worded(words, echoes=(("error", echo),))


def complaint(message: str | Complaint) -> Complaint:
    return Worded(message) if isinstance(message, str) else message
