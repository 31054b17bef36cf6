"""Catalogue entries as objects."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cached_property
from typing import TYPE_CHECKING, Any

from ..ir.attributes import IntegerAttr
from ..ir.base import Type, Undecided
from ..ir.dialect_values import UNKNOWN_DEFAULT, DialectAttr, DialectType, DialectValue
from ..ir.types import IntegerType
from . import hooks
from .caches import remembered
from .fit import Fit, fitting
from .formats import Element, read_format
from .predicates import evaluate, is_instance
from .records import Json
from .value_printing import show_value

if TYPE_CHECKING:
    from .registry import Dialect

UNKNOWN_TERMINATOR = "?"


class Enum:
    """A value is its case's spelling; for a bit enum, the set of its one-bit cases."""

    def __init__(self, entry: Json) -> None:
        self.label: str = entry.get("label", "")
        self.cpp: str = entry["cpp"]
        self.width: int = entry.get("width", 32)
        self.cases: dict[str, int] = entry["cases"]
        self.separator: str | None = entry.get("separator")

    def number(self, spellings: Iterable[str]) -> int | None:
        number = 0
        for spelling in spellings:
            if spelling not in self.cases:
                return None
            number |= self.cases[spelling]
        return number

    def value(self, number: int) -> str | frozenset[str] | None:
        """None where no case has this number."""
        if self.separator is None:
            mask = 2**self.width - 1
            return next((case for case, each in self.cases.items() if each & mask == number & mask), None)
        bits = frozenset(case for case, each in self.cases.items() if each.bit_count() == 1 and each & number)
        return bits if self.number(bits) == number else None

    def admits(self, number: int) -> bool:
        """A case of a bit enum may have bits that no case has alone."""
        return self.value(number) is not None or (bool(self.separator) and not number & ~(self.number(self.cases) or 0))

    def attribute(self, value: int | str | frozenset[str]) -> IntegerAttr:
        """The integer that stands for a value."""
        number = value if isinstance(value, int) else self.number([value] if isinstance(value, str) else value)
        return IntegerAttr(number or 0, IntegerType(self.width))

    def show(self, value: str | frozenset[str]) -> str:
        if isinstance(value, str):
            return value
        number = self.number(value)
        whole = next((case for case, each in self.cases.items() if each == number), None)
        return whole or (self.separator or "").join(case for case in self.cases if case in value)


class Constraint:
    """A condition on a type, an attribute or a region."""

    def __init__(self, dialect: Dialect, entry: Json) -> None:
        self.dialect = dialect
        self.label: str = entry["label"]
        self.test: Json = entry["test"]
        self.class_key: str | None = entry.get("class")
        """The C++ class that holds such a value, as a key for `is_instance`."""
        self.form: str | None = entry.get("form")
        """For a symbol's name or a property, how it is spelt."""
        self.keyword: str | None = entry.get("keyword")
        self.enum = dialect.enum(entry["enum"]) if "enum" in entry else None
        self._builder: Json = entry.get("build")

    @remembered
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
    @remembered
    def type(self) -> Type | None:
        """The one type that it admits; for an attribute, the type of its value."""
        try:
            built = evaluate(self._builder, self.dialect, {}) if self._builder else None
        except Undecided:
            return None
        return built if isinstance(built, Type) else None


class Part:
    """A named operand, result, attribute, region or successor of an op."""

    def __init__(self, dialect: Dialect, entry: Json) -> None:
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


class OpDefinition:
    def __init__(self, dialect: Dialect, name: str, entry: Json, fit: Fit) -> None:
        def parts(kind: str) -> list[Part]:
            return [Part(dialect, part) for part in entry.get(kind, [])]

        self.dialect = dialect
        self.name = name
        self.fit = fit
        self.operands, self.results = parts("operands"), parts("results")
        self.regions, self.successors = parts("regions"), parts("successors")
        self.attributes = {part.name: part for part in parts("attributes")}
        self.values = self.operands + self.results
        self.parts = {part.name: part for part in self.values} | self.attributes
        self.trait_order: list[str] = entry.get("traits", []) + entry.get("more_traits", [])
        self.traits = frozenset(self.trait_order)
        self.relations = [Relation(relation) for relation in entry.get("relations", [])]
        self.parents: list[str] = entry.get("parents", [])
        self.terminator: str | None = entry.get("terminator")
        """The op that its custom form may leave out at the end of a region."""
        if self.terminator is None and fit is not Fit.EXACT and "SingleBlockImplicitTerminator" in self.traits:
            self.terminator = UNKNOWN_TERMINATOR
        self.default_dialect: str = entry.get("default_dialect", "")
        self.format_text: str | None = entry.get("format")
        self.is_hand_written: bool = entry.get("hand_written", False)
        self.has_verifier: bool = entry.get("verifier", False)
        self._summary: str = entry.get("summary", "")

    @property
    def summary(self) -> str:
        documentation = self.dialect.registry.documentation.get(self.name)
        ours = hooks.summaries.get(self.name, "") if self.dialect.is_upstream or self.dialect.is_new else ""
        return ours or (documentation.summary if documentation else self._summary)

    @cached_property
    def format(self) -> tuple[Element, ...] | None:
        return None if self.format_text is None else read_format(self.format_text)

    @cached_property
    def required_attributes(self) -> list[str]:
        return sorted(name for name, part in self.attributes.items() if not part.arity)

    @cached_property
    def inherent(self) -> frozenset[str]:
        """The names of the attributes that its generic form shows as properties."""
        segments = {"AttrSizedOperandSegments": "operandSegmentSizes", "AttrSizedResultSegments": "resultSegmentSizes"}
        return frozenset([*self.attributes, *(name for trait, name in segments.items() if trait in self.traits)])


class Parameter:
    def __init__(self, dialect: Dialect, entry: Json) -> None:
        self.name: str = entry["name"]
        self.cpp: str = entry.get("cpp", "")
        self.kind: Json = entry.get("kind", ["unknown"])
        """How it is spelt: `["integer"]`, `["enum", name]`, `["array", kind]` and so on."""
        self.has_enum_parser: bool = entry.get("enum_parser", False)
        self.constraint = dialect.constraint(entry["constraint"]) if "constraint" in entry else None
        self.is_optional = "default" in entry
        self._dialect = dialect
        self._default: Json = entry.get("default", [None])[0]

    @property
    @remembered
    def default(self) -> Any:
        try:
            value = evaluate(self._default, self._dialect, {})
        except Undecided:
            return UNKNOWN_DEFAULT
        if self.kind[0] == "enum" and isinstance(value, str):
            enum = self._dialect.enum(self.kind[1])
            return enum.value(enum.cases[value])
        return value


class ValueDefinition:
    """The definition of a dialect's type or attribute."""

    def __init__(self, dialect: Dialect, key: str, entry: Json, fit: Fit) -> None:
        self.dialect = dialect
        self.key = key
        self.fit = fit
        self.name = key[1:]
        self.class_name: str = entry.get("class", "")
        self.classes = frozenset(entry.get("classes", []) + entry.get("more_classes", []))
        parameters = [Parameter(dialect, parameter) for parameter in entry.get("parameters", [])]
        self.parameters = {parameter.name: parameter for parameter in parameters if parameter.kind != ["self"]}
        self.own_type = next((parameter for parameter in parameters if parameter.kind == ["self"]), None)
        self.format = read_format(entry["format"]) if "format" in entry else None
        self.is_hand_written: bool = entry.get("hand_written", False)
        self.has_verifier: bool = entry.get("verifier", False)
        self._positions = {name: position for position, name in enumerate(self.parameters)}

    @property
    def has_body(self) -> bool:
        """Whether it has a stripped form."""
        return self.format is not None or self.is_hand_written

    def position(self, parameter: str) -> int:
        if parameter not in self._positions:
            raise Undecided
        return self._positions[parameter]

    @property
    def spelling(self) -> hooks.Spelling | None:
        return fitting(hooks.value_syntax.get(self.key), self.fit)

    def show(self, value: DialectValue) -> str:
        return self.spelling.show(value) if self.spelling else show_value(self, value)

    def make(self, values: dict[str, Any], type: Type | None = None) -> DialectType | DialectAttr:
        """Parameters that are not given take their defaults."""
        parameters = tuple(values.get(name, parameter.default) for name, parameter in self.parameters.items())
        if self.key[0] == "!":
            return DialectType(self, parameters)
        return DialectAttr(self, parameters, type if self.own_type or "TypedAttr" in self.classes else None)
