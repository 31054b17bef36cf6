"""A dialect and its ops, types and attributes, made from its entry in a catalogue as they are asked for."""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import suppress
from functools import cached_property
from typing import Any, NamedTuple, Protocol

from ...ir.base import Type, Undecided
from ...ir.dialect_values import DialectAttr, DialectType, DialectValue
from ..caches import Caches
from ..catalogue import Json, shipped_entry
from ..enums import Enum
from ..fit import Fit, compare
from ..hooks import Hook, Hooks, Spelling
from ..releases import CURRENT, Release
from .documentation import Documentation
from .formats import Element, expanded, read_format
from .parts import Constraint, Parameter, Part, Relation
from .printing import show_body

UNKNOWN_TERMINATOR = "?"
_ANYTHING = {"label": "anything", "test": True}


class Dialects(Protocol):
    """The context, as its definitions see it."""

    hooks: Hooks
    caches: Caches
    documentation: Mapping[str, Documentation]

    @property
    def dialect_names(self) -> list[str]: ...

    def is_catalogued(self, name: str) -> bool: ...

    def dialect(self, name: str) -> Dialect | None: ...

    def op(self, name: str) -> OpDefinition | None: ...

    def attr_or_type(self, key: str) -> AttrOrTypeDefinition | None: ...


class Models(NamedTuple):
    """The catalogue's entries for an upstream dialect."""

    release: Release
    own: Json
    """That release's."""
    current: Json


class OpDefinition:
    def __init__(self, dialect: Dialect, name: str, entry: Json, fit: Fit, current: Json = None) -> None:
        """`current` is its entry in the current release, if this is another's."""

        def parts(kind: str) -> list[Part]:
            return [Part(dialect, part) for part in entry.get(kind, [])]

        self.dialect = dialect
        self.caches = dialect.caches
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
        self.predates_verifier = bool(current and current.get("verifier")) and not self.has_verifier
        self._has_other_format = bool(current) and self.format_text not in (None, current.get("format"))
        self._directives: dict[str, str] = entry.get("directives", {})
        self._summary: str = entry.get("summary", "")

    @property
    def summary(self) -> str:
        documentation = self.dialect.context.documentation.get(self.name)
        ours = (
            self.dialect.hooks.summaries.get(self.name, "") if self.dialect.is_upstream or self.dialect.is_new else ""
        )
        return ours or (documentation.summary if documentation else self._summary)

    @property
    def usage(self) -> str:
        """Its hand-written syntax, for people."""
        return self.dialect.hooks.usages.get(self.name, "")

    @property
    def parser(self) -> Hook | None:
        """Of its hand-written syntax."""
        hooks = self.dialect.hooks
        return None if self._has_other_format else hooks.fitting(hooks.op_syntax.get(self.name), self.fit)

    @property
    def inference(self) -> Hook | None:
        return self.dialect.hooks.fitting(self.dialect.hooks.inferences.get(self.name), self.fit)

    @cached_property
    def format(self) -> tuple[Element, ...] | None:
        return None if self.format_text is None else expanded(read_format(self.format_text), self._directives)

    @cached_property
    def required_attributes(self) -> list[str]:
        return sorted(name for name, part in self.attributes.items() if not part.arity)

    @cached_property
    def inherent(self) -> frozenset[str]:
        """The names of the attributes that its generic form shows as properties."""
        segments = {"AttrSizedOperandSegments": "operandSegmentSizes", "AttrSizedResultSegments": "resultSegmentSizes"}
        return frozenset([*self.attributes, *(name for trait, name in segments.items() if trait in self.traits)])


class AttrOrTypeDefinition:
    """The definition of a dialect's type or attribute."""

    def __init__(self, dialect: Dialect, key: str, entry: Json, fit: Fit, current: Json = None) -> None:
        self.dialect = dialect
        self.caches = dialect.caches
        self.key = key
        self.fit = fit
        self.name = key[1:]
        self.class_name: str = entry.get("class", "")
        self.classes = frozenset(entry.get("classes", []) + entry.get("more_classes", []))
        parameters = [Parameter(dialect, parameter) for parameter in entry.get("parameters", [])]
        self.parameters = {parameter.name: parameter for parameter in parameters if parameter.kind != ["self"]}
        self.own_type = next((parameter for parameter in parameters if parameter.kind == ["self"]), None)
        self.format = expanded(read_format(entry["format"]), entry.get("directives", {})) if "format" in entry else None
        self.is_literal: bool = entry.get("is_literal", False)
        """Whether the project's settings say that a type is the same only where its text is."""
        self.is_given: bool = entry.get("is_given", False)
        """Whether the project's settings give its format."""
        self.is_hand_written: bool = entry.get("hand_written", False)
        self.has_verifier: bool = entry.get("verifier", False)
        self.predates_verifier = bool(current and current.get("verifier")) and not self.has_verifier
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
    def spelling(self) -> Spelling | None:
        return self.dialect.hooks.fitting(self.dialect.hooks.value_syntax.get(self.key), self.fit)

    def directive_spelling(self, name: str) -> Spelling | None:
        return self.dialect.hooks.fitting(self.dialect.hooks.value_directives.get((self.dialect.name, name)), self.fit)

    def parameter_spelling(self, name: str) -> Spelling | None:
        return self.dialect.hooks.fitting(self.dialect.hooks.parameter_syntax.get((self.key, name)), self.fit)

    def show(self, value: DialectValue) -> str:
        with suppress(Undecided):  # Its printer may ask for a parameter that this release lacks.
            if self.spelling:
                return self.spelling.show(value)
        return show_body(self, value)

    def make(self, values: dict[str, Any], type: Type | None = None) -> DialectType | DialectAttr:
        """Parameters that are not given take their defaults."""
        parameters = tuple(values.get(name, parameter.default) for name, parameter in self.parameters.items())
        if self.key[0] == "!":
            return DialectType(self, parameters)
        return DialectAttr(self, parameters, type if self.own_type or "TypedAttr" in self.classes else None)


class Dialect:
    def __init__(self, context: Dialects, name: str, entry: Json, models: Models | None = None) -> None:
        self.context = context
        self.hooks = context.hooks
        self.caches = context.caches
        self.name = name
        self.is_upstream = models is not None
        self.release = models.release if models else CURRENT
        self._entry = entry
        self._models = models
        self._variants: dict[Release, Dialect] = {}
        self._additions: Dialect | None = None
        self._ops: dict[str, OpDefinition] = {}
        self._values: dict[str, AttrOrTypeDefinition] = {}
        self._constraints: dict[int | None, Constraint] = {}
        self._enums: dict[str, Enum] = {}

    def extend(self, additions: Json | None) -> None:
        """With a project's additions, in place of any earlier ones. Its own definitions stay the same objects."""
        # What is added to a dialect is read by its C++, which may know more.
        self._additions = Dialect(self.context, self.name, additions | {"closed": ""}) if additions else None
        self._variants.clear()
        for name in ("mnemonics", "attr_or_type_keys"):
            vars(self).pop(name, None)

    def in_release(self, release: Release) -> Dialect:
        """As the catalogue has it for another release. Its ops share this context's types."""
        if self._models is None or release is self.release:
            return self
        if release not in self._variants:
            entry = shipped_entry(self.name, release, self._models.current)
            self._variants[release] = Dialect(
                self.context, self.name, entry, Models(release, entry, self._models.current)
            )
        self._variants[release]._additions = self._additions
        return self._variants[release]

    def differs_in(self, release: Release, op: str) -> bool:
        """Whether that release defines the op otherwise, or any of the dialect's types and attributes."""
        other: dict[str, dict[str, object]] = self.in_release(release)._entry
        own: dict[str, dict[str, object]] = self._entry
        mnemonic = op.partition(".")[2]
        return other["ops"].get(mnemonic) != own["ops"].get(mnemonic) or other["values"] != own["values"]

    @property
    def is_complete(self) -> bool:
        """Whether all its files could be read, so that it has no ops beyond those known."""
        return not self._entry.get("incomplete") and (self._additions is None or self._additions.is_complete)

    @cached_property
    def mnemonics(self) -> frozenset[str]:
        """Also of the ops of which only the name is known."""
        prefix = f"{self.name}."
        extra = (name.removeprefix(prefix) for name in self.hooks.extra_ops if name.startswith(prefix))
        own = [*self._entry["ops"], *(each for each in extra if self._is_amended("ops", each))]
        return frozenset(own).union(self._additions.mnemonics if self._additions else ())

    @property
    def op_names(self) -> list[str]:
        return sorted(f"{self.name}.{mnemonic}" for mnemonic in self.mnemonics)

    @cached_property
    def attr_or_type_keys(self) -> frozenset[str]:
        extra = (key for key in self.hooks.extra_attrs_and_types if key[1:].startswith(f"{self.name}."))
        own = [*self._entry["values"], *(key for key in extra if self._is_amended("values", key))]
        return frozenset(own).union(self._additions.attr_or_type_keys if self._additions else ())

    @cached_property
    def enum_cases(self) -> frozenset[str]:
        return frozenset(case for enum in self._entry["enums"].values() for case in enum["cases"])

    def op(self, mnemonic: str) -> OpDefinition | None:
        if mnemonic not in self._ops and mnemonic in self.mnemonics:
            if self._additions and mnemonic in self._additions._entry["ops"]:
                return self._additions.op(mnemonic)
            name = f"{self.name}.{mnemonic}"
            if (entry := self._amended("ops", mnemonic, self.hooks.extra_ops.get(name, {}))) is not None:
                self._ops[mnemonic] = OpDefinition(
                    self, name, entry, self._fit("ops", mnemonic), self._current("ops", mnemonic)
                )
        return self._ops.get(mnemonic)

    def attr_or_type(self, key: str) -> AttrOrTypeDefinition | None:
        if key not in self._values and key in self.attr_or_type_keys:
            if self._additions and key in self._additions._entry["values"]:
                return self._additions.attr_or_type(key)
            if (entry := self._amended("values", key, self.hooks.extra_attrs_and_types.get(key, {}))) is not None:
                self._values[key] = AttrOrTypeDefinition(
                    self, key, entry, self._fit("values", key), self._current("values", key)
                )
        return self._values.get(key)

    def constraint(self, position: int | None) -> Constraint:
        if position not in self._constraints:
            entry = _ANYTHING if position is None else self._entry["constraints"][position]
            self._constraints[position] = Constraint(self, entry)
        return self._constraints[position]

    def enum(self, name: str) -> Enum:
        """By its C++ name, such as `arith::FastMathFlags`."""
        if name not in self._enums:
            self._enums[name] = Enum(self._entry["enums"][name])
        return self._enums[name]

    def load(self, dialect: str) -> Dialect | None:
        return self.context.dialect(dialect)

    def build(self, key: str, arguments: list[Any]) -> DialectValue:
        definition = self.context.attr_or_type(key)
        if definition is None:
            raise Undecided
        rest = list(definition.parameters.values())[len(arguments) :]
        if len(arguments) > len(definition.parameters) or not all(parameter.is_optional for parameter in rest):
            raise Undecided
        return definition.make(dict(zip(definition.parameters, arguments)))

    @property
    def fit(self) -> Fit:
        """For the hooks that belong to the dialect as a whole."""
        return Fit.EXACT if self._models and self._entry is self._models.own else Fit.NONE

    def has_generated_parser(self, sigil: str) -> bool:
        """Otherwise C++ reads its types or attributes, whatever their definitions say."""
        return sigil in self._entry["closed"]

    def unknown_mnemonic_message(self, sigil: str, mnemonic: str) -> str | None:
        """None where C++ reads the dialect's mnemonics, so that there may be more than we know."""
        if not self.is_complete or f"{sigil}{self.name}.{mnemonic}" in self.attr_or_type_keys:
            return None
        template = self.hooks.unknown_mnemonics.get(sigil + self.name)
        if template and (self.fit is Fit.EXACT or self.is_new):
            return template.format(mnemonic)
        noun = "attribute" if sigil == "#" else "type"
        if self.fit is Fit.EXACT and not self._additions and not any(key[0] == sigil for key in self.attr_or_type_keys):
            return f"dialect '{self.name}' provides no {noun} parsing hook"
        # The default parser is only generated for a dialect that has such definitions.
        if not self.has_generated_parser(sigil) or not any(key[0] == sigil for key in self._entry["values"]):
            return None
        return f"unknown {' ' * (sigil == '!')}{noun} `{mnemonic}` in dialect `{self.name}`"

    @property
    def is_new(self) -> bool:
        """Whether the catalogue has no dialect of this name, so that whatever is registered for it is a plug-in's."""
        return not self.context.is_catalogued(self.name)

    def _current(self, section: str, key: str) -> Json:
        return self._models.current[section].get(key) if self._models and self.release is not CURRENT else None

    def _fit(self, section: str, key: str) -> Fit:
        if self._models is None or self._entry is self._models.own:
            return self.fit
        return compare(self._entry, self._models.own, section, key)

    def _is_amended(self, section: str, key: str) -> bool:
        models = self._models
        if section == "ops" and models and key in models.current["ops"] and key not in models.own["ops"]:
            return False
        return self.is_new or self._fit(section, key) is not Fit.NONE

    def _amended(self, section: str, key: str, amendment: Json) -> Json | None:
        entry = self._entry[section].get(key, {})
        if entry.get("opaque"):
            return None
        return entry | amendment if amendment and self._is_amended(section, key) else entry
