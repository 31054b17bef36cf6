"""The definitions in force. A dialect's catalogue and module are loaded on its first use."""

from __future__ import annotations

import json
from collections.abc import Callable
from functools import cached_property
from importlib import resources
from typing import ClassVar

from . import hooks
from .definitions import Constraint, Enum, OpDefinition, ValueDefinition
from .records import Json

_ANYTHING = {"label": "anything", "test": True}


class Registry:
    current: ClassVar[Registry]
    """The one under which text is being read or checked, for dialect code that builds types."""

    def __init__(self, load_module: Callable[[str], None]) -> None:
        """`load_module` registers a dialect's hooks, if it has any."""
        folder = resources.files("mlir_ls_grammar") / "catalogue"
        self._files = {file.name[:-5]: file for file in folder.iterdir() if file.name.endswith(".json")}
        self._load_module = load_module
        self._dialects: dict[str, Dialect] = {}
        Registry.current = self
        self.dialect("builtin")

    @property
    def dialect_names(self) -> list[str]:
        return sorted(self._files)

    def dialect(self, name: str) -> Dialect | None:
        if name not in self._dialects and name in self._files:
            self._dialects[name] = Dialect(self, name, json.loads(self._files[name].read_bytes()))
            self._load_module(name)
        return self._dialects.get(name)

    def op(self, name: str) -> OpDefinition | None:
        prefix, _, mnemonic = name.partition(".")
        dialect = self.dialect(prefix)
        return dialect.op(mnemonic) if dialect else None

    def value(self, key: str) -> ValueDefinition | None:
        """The type or attribute with this key, such as `!llvm.ptr`."""
        dialect = self.dialect(key[1:].partition(".")[0])
        return dialect.value(key) if dialect else None


class Dialect:
    def __init__(self, registry: Registry, name: str, entry: Json) -> None:
        self.registry = registry
        self.name = name
        self._entry = entry
        self._ops: dict[str, OpDefinition] = {}
        self._values: dict[str, ValueDefinition] = {}
        self._constraints: dict[int | None, Constraint] = {}
        self._enums: dict[str, Enum] = {}

    @cached_property
    def mnemonics(self) -> frozenset[str]:
        prefix = f"{self.name}."
        extra = (name.removeprefix(prefix) for name in hooks.extra_ops if name.startswith(prefix))
        return frozenset([*self._entry["ops"], *extra])

    @cached_property
    def value_keys(self) -> frozenset[str]:
        extra = (key for key in hooks.extra_values if key[1:].startswith(f"{self.name}."))
        return frozenset([*self._entry["values"], *extra])

    def op(self, mnemonic: str) -> OpDefinition | None:
        if mnemonic not in self._ops and mnemonic in self.mnemonics:
            name = f"{self.name}.{mnemonic}"
            entry = self._entry["ops"].get(mnemonic, {}) | hooks.extra_ops.get(name, {})
            self._ops[mnemonic] = OpDefinition(self, name, entry)
        return self._ops.get(mnemonic)

    def value(self, key: str) -> ValueDefinition | None:
        if key not in self._values and key in self.value_keys:
            entry = self._entry["values"].get(key, {}) | hooks.extra_values.get(key, {})
            self._values[key] = ValueDefinition(self, key, entry)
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

    def unknown_value_message(self, sigil: str, mnemonic: str) -> str | None:
        """None where C++ reads the dialect's mnemonics, so that there may be more than we know."""
        if template := hooks.unknown_values.get(sigil + self.name):
            return template.format(mnemonic)
        # The default parser is only generated for a dialect that has such definitions.
        if sigil not in self._entry["closed"] or not any(key[0] == sigil for key in self._entry["values"]):
            return None
        return f"unknown {'attribute' if sigil == '#' else ' type'} `{mnemonic}` in dialect `{self.name}`"
