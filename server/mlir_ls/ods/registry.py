"""The definitions in force. A dialect's catalogue and module are loaded on its first use."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from importlib import resources
from typing import ClassVar, Protocol

from . import hooks
from .caches import forget_all
from .definitions import Constraint, Enum, OpDefinition, ValueDefinition
from .documentation import Documentation
from .fit import Fit, compare
from .records import Json

CATALOGUE_VERSION = 22
_ANYTHING = {"label": "anything", "test": True}


@dataclass(frozen=True)
class Entries:
    """What a workspace's `.td` files define, in the catalogue's form, by dialect."""

    project: Mapping[str, Json] = field(default_factory=dict)
    upstream: Mapping[str, Json] = field(default_factory=dict)
    """From the project's own MLIR. If there are any, they replace the catalogue."""


class Shipped(Protocol):
    """The catalogues that come with plug-ins."""

    def dialect_names(self) -> Iterable[str]: ...

    def catalogue(self, name: str, /) -> Json | None: ...


class Registry:
    current: ClassVar[Registry]
    """The one under which text is being read or checked, for dialect code that builds types."""

    def __init__(
        self,
        load_module: Callable[[str], None],
        entries: Entries,
        shipped: Shipped,
    ) -> None:
        """`load_module` registers a dialect's hooks, if it has any."""
        folder = resources.files("mlir_ls_grammar") / "catalogue"
        self._files = {file.name[:-5]: file for file in folder.iterdir() if file.name.endswith(".json")}
        self._entries = entries
        self._shipped = shipped
        self._load_module = load_module
        self._dialects: dict[str, Dialect | None] = {}
        self._names = {*(entries.upstream or self._files), *entries.project}
        self.is_stock = not (entries.project or entries.upstream)
        self.may_be_outdated = bool(entries.project) and not entries.upstream
        """Whether the project may follow a newer MLIR than the catalogue's."""
        self.documentation: Mapping[str, Documentation] = {}
        Registry.current = self
        forget_all()
        self.dialect("builtin")

    @property
    def dialect_names(self) -> list[str]:
        shipped = filter(self._shipped.catalogue, self._shipped.dialect_names())
        return sorted(self._names.union(shipped))

    def dialect(self, name: str) -> Dialect | None:
        if name not in self._dialects:
            self._dialects[name] = self._load(name)
            if self._dialects[name]:
                self._load_module(name)
        return self._dialects[name]

    def is_upstream(self, name: str) -> bool:
        """A project may add to an upstream dialect, or take its name for another."""
        own = self._entries.project.get(name)
        return name in (self._entries.upstream or self._files) and (own is None or "extends" in own)

    def op(self, name: str) -> OpDefinition | None:
        prefix, _, mnemonic = name.partition(".")
        dialect = self._dialects.get(prefix) or self.dialect(prefix)
        return dialect.op(mnemonic) if dialect else None

    def value(self, key: str) -> ValueDefinition | None:
        """The type or attribute with this key, such as `!llvm.ptr`."""
        dialect = self.dialect(key[1:].partition(".")[0])
        return dialect.value(key) if dialect else None

    def _load(self, name: str) -> Dialect | None:
        if name not in self._names:
            shipped = self._shipped.catalogue(name)
            return None if shipped is None or "extends" in shipped else Dialect(self, name, shipped, model=None)
        own = self._entries.project.get(name)
        if not self.is_upstream(name):
            has_names_only = all(entry.get("opaque") for entry in self._entries.project[name]["ops"].values())
            return Dialect(self, name, (has_names_only and self._shipped.catalogue(name)) or own, model=None)
        model = json.loads(self._files[name].read_bytes()) if name in self._files else {"ops": {}, "values": {}}
        if own is None and "extends" in (shipped := self._shipped.catalogue(name) or {}):
            own = shipped
        # What is added to a dialect is read by its C++, which may know more.
        additions = Dialect(self, name, own | {"closed": ""}, model=None) if own else None
        entry = self._entries.upstream.get(name, model)
        return Dialect(self, name, model if entry == model else entry, model, additions)


class Dialect:
    def __init__(
        self, registry: Registry, name: str, entry: Json, model: Json | None, additions: Dialect | None = None
    ) -> None:
        """`model` is the catalogue's entry, for an upstream dialect. `additions` are a project's to it."""
        self.registry = registry
        self.name = name
        self.is_upstream = model is not None
        self.is_complete: bool = not entry.get("incomplete") and (additions is None or additions.is_complete)
        """Whether all its files could be read, so that it has no ops beyond those known."""
        self.may_be_outdated = self.is_upstream and registry.may_be_outdated
        self._entry = entry
        self._model = model
        self._additions = additions
        self._ops: dict[str, OpDefinition] = {}
        self._values: dict[str, ValueDefinition] = {}
        self._constraints: dict[int | None, Constraint] = {}
        self._enums: dict[str, Enum] = {}

    @cached_property
    def mnemonics(self) -> frozenset[str]:
        """Also of the ops of which only the name is known."""
        prefix = f"{self.name}."
        extra = (name.removeprefix(prefix) for name in hooks.extra_ops if name.startswith(prefix))
        own = [*self._entry["ops"], *(each for each in extra if self._is_amended("ops", each))]
        return frozenset(own).union(self._additions.mnemonics if self._additions else ())

    @cached_property
    def value_keys(self) -> frozenset[str]:
        extra = (key for key in hooks.extra_values if key[1:].startswith(f"{self.name}."))
        own = [*self._entry["values"], *(key for key in extra if self._is_amended("values", key))]
        return frozenset(own).union(self._additions.value_keys if self._additions else ())

    @cached_property
    def enum_cases(self) -> frozenset[str]:
        return frozenset(case for enum in self._entry["enums"].values() for case in enum["cases"])

    def op(self, mnemonic: str) -> OpDefinition | None:
        if mnemonic not in self._ops and mnemonic in self.mnemonics:
            if self._additions and mnemonic in self._additions._entry["ops"]:
                return self._additions.op(mnemonic)
            name = f"{self.name}.{mnemonic}"
            if (entry := self._amended("ops", mnemonic, hooks.extra_ops.get(name, {}))) is not None:
                self._ops[mnemonic] = OpDefinition(self, name, entry, self._fit("ops", mnemonic))
        return self._ops.get(mnemonic)

    def value(self, key: str) -> ValueDefinition | None:
        if key not in self._values and key in self.value_keys:
            if self._additions and key in self._additions._entry["values"]:
                return self._additions.value(key)
            if (entry := self._amended("values", key, hooks.extra_values.get(key, {}))) is not None:
                self._values[key] = ValueDefinition(self, key, entry, self._fit("values", key))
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

    @property
    def fit(self) -> Fit:
        """For the hooks that belong to the dialect as a whole."""
        return Fit.EXACT if self._entry is self._model else Fit.NONE

    def has_generated_parser(self, sigil: str) -> bool:
        """Otherwise C++ reads its types or attributes, whatever their definitions say."""
        return sigil in self._entry["closed"]

    def unknown_value_message(self, sigil: str, mnemonic: str) -> str | None:
        """None where C++ reads the dialect's mnemonics, so that there may be more than we know."""
        if not self.is_complete or f"{sigil}{self.name}.{mnemonic}" in self.value_keys:
            return None
        template = hooks.unknown_values.get(sigil + self.name)
        if template and (self.fit is Fit.EXACT or self.is_new):
            return template.format(mnemonic)
        # The default parser is only generated for a dialect that has such definitions.
        if not self.has_generated_parser(sigil) or not any(key[0] == sigil for key in self._entry["values"]):
            return None
        return f"unknown {'attribute' if sigil == '#' else ' type'} `{mnemonic}` in dialect `{self.name}`"

    @property
    def is_new(self) -> bool:
        """Whether the catalogue has no dialect of this name, so that whatever is registered for it is a plug-in's."""
        return self.name not in self.registry._files

    def _fit(self, section: str, key: str) -> Fit:
        if self._model is None or self._entry is self._model:
            return self.fit
        return compare(self._entry, self._model, section, key)

    def _is_amended(self, section: str, key: str) -> bool:
        return self.is_new or self._fit(section, key) is not Fit.NONE

    def _amended(self, section: str, key: str, amendment: Json) -> Json | None:
        entry = self._entry[section].get(key, {})
        if entry.get("opaque"):
            return None
        return entry | amendment if amendment and self._is_amended(section, key) else entry
