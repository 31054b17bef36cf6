"""The parts of a definition, and the constraints on them."""

from __future__ import annotations

from typing import Any, Protocol

from ...ir.base import Type, Undecided
from ...ir.dialect_values import UNKNOWN_DEFAULT
from ..caches import per_context
from ..catalogue import Json
from ..predicates.evaluation import Namespace, evaluate, is_instance


class Tables(Namespace, Protocol):
    """A dialect, whose parts share its constraints."""

    def constraint(self, position: int | None) -> Constraint: ...


class Constraint:
    """A condition on a type, an attribute or a region."""

    def __init__(self, dialect: Tables, entry: Json) -> None:
        self.dialect = dialect
        self.caches = dialect.caches
        self.label: str = entry["label"]
        self.test: Json = entry["test"]
        self.class_key: str | None = entry.get("class")
        """The C++ class that holds such a value, as a key for `is_instance`."""
        self.form: str | None = entry.get("form")
        """For a symbol's name or a property, how it is spelt."""
        self.keyword: str | None = entry.get("keyword")
        self.enum = dialect.enum(entry["enum"]) if "enum" in entry else None
        self._builder: Json = entry.get("build")

    @per_context
    def admits(self, value: object) -> bool:
        return bool(evaluate(self.test, self.dialect, {"self": value}))

    def rejects(self, value: object) -> bool:
        """Whether it certainly does not admit the value."""
        try:
            return not self.admits(value)
        except Undecided:
            return False

    def is_wrong_class(self, value: object) -> bool:
        try:
            return self.class_key is not None and not is_instance(value, self.class_key, self.dialect)
        except Undecided:
            return False

    @property
    @per_context
    def type(self) -> Type | None:
        """The one type that it admits; for an attribute, the type of its value."""
        try:
            built = evaluate(self._builder, self.dialect, {}) if self._builder else None
        except Undecided:
            return None
        return built if isinstance(built, Type) else None


class Part:
    """A named operand, result, attribute, region or successor of an op."""

    def __init__(self, dialect: Tables, entry: Json) -> None:
        self.name: str = entry["name"]
        self.constraint = dialect.constraint(entry.get("constraint"))
        self.arity: str = entry.get("arity", "")
        """Empty for exactly one, or `?`, `*`, or `**` for a list of lists."""
        self.segments: str | None = entry.get("segments")
        """The attribute that holds the sizes of a list of lists."""
        self._default: list[Json] = entry.get("default", [])

    @property
    def has_default(self) -> bool:
        return bool(self._default)

    @property
    def default(self) -> Any:
        if not self._default:
            raise Undecided
        return evaluate(self._default[0], self.constraint.dialect, {})


class Relation:
    """A condition on several parts of an op."""

    def __init__(self, entry: Json) -> None:
        self.label: str = entry["label"]
        self.same: list[str] = entry.get("same", [])
        """Parts that have one type."""
        self.source: str | None = entry.get("from")
        self.target: str = entry.get("to", "")
        self.test: Json = entry.get("test")
        """With a source, this gives the target's type from the source's."""


class Parameter:
    def __init__(self, dialect: Tables, entry: Json) -> None:
        self.name: str = entry["name"]
        self.cpp: str = entry.get("cpp", "")
        self.kind: Json = entry.get("kind", ["unknown"])
        """How it is spelt: `["integer"]`, `["enum", name]`, `["array", kind]` and so on."""
        self.has_enum_parser: bool = entry.get("enum_parser", False)
        self.constraint = dialect.constraint(entry["constraint"]) if "constraint" in entry else None
        self.is_optional = "default" in entry
        self.caches = dialect.caches
        self._dialect = dialect
        self._default: Json = entry.get("default", [None])[0]

    @property
    @per_context
    def default(self) -> Any:
        try:
            value = evaluate(self._default, self._dialect, {})
        except Undecided:
            return UNKNOWN_DEFAULT
        if self.kind[0] == "enum" and isinstance(value, str):
            enum = self._dialect.enum(self.kind[1])
            return enum.value(enum.cases[value])
        return value
