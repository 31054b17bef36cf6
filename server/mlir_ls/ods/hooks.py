"""What dialect modules and plug-ins add to a context. The layers below `api` read it, and so name no dialect."""

from __future__ import annotations

import fnmatch
from collections import defaultdict
from collections.abc import Callable, Collection
from typing import Any, NamedTuple, TypeVar

from .catalogue import Json
from .fit import Fit

Hook = Callable[..., Any]


class Spelling(NamedTuple):
    """How some part of a dialect's type or attribute is read and printed."""

    parse: Hook
    show: Callable[..., str]


class Pattern(NamedTuple):
    """A hook for all the ops whose names match."""

    text: str
    store: Callable[[str], object]
    done: set[str]


H = TypeVar("H", Hook, Spelling)


class Hooks:
    def __init__(self) -> None:
        self.built_in: set[Hook] = set()
        """Those that are written for the catalogue. The others come from plug-ins, for a project's definitions."""

        self.patterns: list[Pattern] = []
        self.op_syntax: dict[str, Hook] = {}
        """By op name."""
        self.directives: dict[tuple[str, str], Hook] = {}
        """By dialect and name. Those of `builtin` serve every dialect."""
        self.inferences: dict[str, Hook] = {}
        """By op name: sets the types that the op does not spell."""
        self.invariants: dict[str, list[Hook]] = defaultdict(list)
        """By op name, or by the name of a trait or an interface."""
        self.late_invariants: dict[str, list[Hook]] = defaultdict(list)
        """The same, for those that the compiler checks after the op's regions and symbols."""
        self.attribute_invariants: dict[str, Hook] = {}
        """By the name of a discardable attribute, such as `gpu.container_module`."""
        self.signature_attribute_invariants: dict[str, Hook] = {}
        """By dialect: checks its attributes on a function's arguments and results."""
        self.methods: dict[tuple[object, str], Hook] = {}
        """By `Method` and op name."""
        self.usages: dict[str, str] = {}
        """By op name: a hand-written syntax, for people."""
        self.summaries: dict[str, str] = {}
        """By op name."""

        self.value_syntax: dict[str, Spelling] = {}
        """By key, such as `!llvm.struct`."""
        self.value_directives: dict[tuple[str, str], Spelling] = {}
        """By dialect and name."""
        self.parameter_syntax: dict[tuple[str, str], Spelling] = {}
        """By the key of a type or attribute, and the name of its parameter."""
        self.value_invariants: dict[str, list[Hook]] = defaultdict(list)
        """By key."""

        self.classes: dict[str, Callable[[Any], bool]] = {}
        """Membership of the C++ classes and interfaces that constraints name."""
        self.attachments: frozenset[str] = frozenset()
        """See `Entries`."""
        self.functions: dict[str, Hook] = {}
        """The C++ functions that constraints call."""

        self.catalogues: dict[str, Json] = {}
        """Those that plug-ins ship, by dialect."""
        self.extra_ops: dict[str, Json] = defaultdict(dict)
        """Catalogue entries, or amendments to them, by op name."""
        self.extra_attrs_and_types: dict[str, Json] = defaultdict(dict)
        """The same for types and attributes, by key."""
        self.unknown_mnemonics: dict[str, str] = {}
        """By sigil and dialect, such as `!llvm`: the message for a mnemonic that has no definition."""
        self.open_dialects: set[str] = set()
        """These accept ops with no definition, in generic form."""
        self.extended_dialects: set[str] = set()
        """Other projects add ops to these, so only a clear misspelling is an error."""

    def match_patterns(self, op_names: Collection[str]) -> None:
        for text, store, done in self.patterns:
            for name in set(fnmatch.filter(op_names, text)) - done:
                store(name)
                done.add(name)

    def fitting(self, hook: H | None, fit: Fit) -> H | None:
        """The hook, if it holds for a definition of that fit."""
        if hook is None or fit is Fit.EXACT:
            return hook
        return None if (hook.parse if isinstance(hook, Spelling) else hook) in self.built_in else hook
