"""Types and attributes that belong to a dialect, with a definition or without."""

from __future__ import annotations

import re
from typing import Any, ClassVar, Protocol

from .base import Attribute, Interned, Type, Undecided

_PRETTY = re.compile(r"[A-Za-z][\w.]*(?:<.*>)?", re.S)


class Definition(Protocol):
    """What a dialect's type or attribute needs of its definition."""

    class_name: str
    name: str
    """Such as `llvm.ptr`."""
    classes: frozenset[str]
    """The interfaces and traits that it has."""

    def position(self, parameter: str) -> int: ...

    def show(self, value: DialectValue) -> str:
        """What follows the mnemonic."""


class DialectValue(Interned):
    definition: Definition
    parameters: tuple[Any, ...]

    @property
    def name(self) -> str:
        return self.definition.name

    def __getitem__(self, parameter: str) -> Any:
        value = self.parameters[self.definition.position(parameter)]
        if value is UNKNOWN_DEFAULT:
            raise Undecided
        return value

    @property
    def stripped(self) -> str:
        """As printed where the context implies the mnemonic."""
        return self.definition.show(self).lstrip()

    def _spelling(self) -> str:
        dialect, _, mnemonic = self.name.partition(".")
        return _spell(dialect, mnemonic + self.definition.show(self))


class DialectType(DialectValue, Type):
    def __str__(self) -> str:
        return f"!{self._spelling()}"


class DialectAttr(DialectValue, Attribute):
    type: Type | None = None

    def __str__(self) -> str:
        return f"#{self._spelling()}" + (f" : {self.type}" if self.type else "")


class OpaqueValue(Interned):
    """Only the spelling is known. It differs from builtins and from other mnemonics; all else is unknown."""

    vague: ClassVar[bool] = True
    dialect: str
    body: str
    """The mnemonic and all that follows it."""

    @property
    def name(self) -> str:
        return f"{self.dialect}.{re.split(r'[^A-Za-z0-9_.]', self.body, maxsplit=1)[0]}"

    def may_be(self, other: Interned) -> bool:
        return isinstance(other, OpaqueValue | DialectValue) and other.name == self.name


class OpaqueType(OpaqueValue, Type):
    def __str__(self) -> str:
        return f"!{_spell(self.dialect, self.body)}"


class LiteralType(OpaqueType):
    """One that is known to have no other spelling with a body."""

    def may_be(self, other: Interned) -> bool:
        return not isinstance(other, LiteralType) and super().may_be(other)


class OpaqueAttr(OpaqueValue, Attribute):
    type: Type | None = None

    def __str__(self) -> str:
        return f"#{_spell(self.dialect, self.body)}" + (f" : {self.type}" if self.type else "")


class _UnknownDefault(Interned):
    vague: ClassVar[bool] = True

    def may_be(self, other: Interned) -> bool:
        return True

    def __str__(self) -> str:
        return "<default>"


UNKNOWN_DEFAULT = _UnknownDefault()
"""Stands for a parameter that was left out, and whose default only C++ knows."""


def _spell(dialect: str, body: str) -> str:
    return f"{dialect}.{body}" if _PRETTY.fullmatch(body) else f"{dialect}<{body}>"


def is_named(value: object, *names: str) -> bool:
    """Whether it is one of these dialect types or attributes, such as `llvm.ptr`."""
    return isinstance(value, DialectValue | OpaqueValue) and value.name in names
