"""A project's definitions: its dialects, their hooks, and the caches that depend on them. Each loads on first use."""

from __future__ import annotations

import json
import re
from collections.abc import Callable, Collection, Iterable, Mapping
from contextvars import ContextVar
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Protocol

from .caches import Caches
from .catalogue import Json, shipped_dialects, shipped_entry, shipped_passes
from .hooks import Hook, Hooks
from .model.definitions import AttrOrTypeDefinition, Dialect, Models, OpDefinition
from .model.documentation import Documentation
from .releases import CURRENT, Release

hook_context: ContextVar[Context] = ContextVar("hook_context")
"""Set only while a hook runs, for the functions of the API that take no context, such as `make_type`."""


@dataclass(frozen=True)
class Entries:
    """What a project's `.td` files define, in the catalogue's form, by dialect."""

    project: Mapping[str, Json] = field(default_factory=dict)
    upstream: Mapping[str, Json] = field(default_factory=dict)
    """From the project's own MLIR. If there are any, they replace the catalogue."""
    release: Release | None = None
    """None where each text must show it."""
    attachments: frozenset[str] = frozenset()
    """The C++ classes to which the project attaches interfaces, and those interfaces."""


class Loader(Protocol):
    """Of the Python that goes with dialects, for one context."""

    @property
    def plug_in_dialects(self) -> Collection[str]: ...

    def another(self) -> Loader: ...

    def load_built_in(self, context: Context, dialect: str) -> None: ...

    def load_plug_ins(self, context: Context, dialect: str) -> None: ...

    def check_plug_ins(self, dialect: Dialect) -> None: ...


class Context:
    def __init__(self, loader: Loader, is_strict: bool, entries: Entries | None = None) -> None:
        self.is_strict = is_strict
        """Whether a fault of ours is raised. Otherwise it is logged, and costs one op's result."""
        self.hooks = Hooks()
        self.caches = Caches()
        self.documentation: Mapping[str, Documentation] = {}
        self._entries = entries or Entries()
        self.hooks.attachments = self._entries.attachments
        self._siblings: dict[Release, Context] = {}
        self._loader = loader
        self._own_passes: list[str] = []
        self._dialects: dict[str, Dialect | None] = {}
        self.dialect("builtin")

    @property
    def release(self) -> Release:
        """That of its definitions."""
        return self._entries.release or CURRENT

    @property
    def knows_release(self) -> bool:
        return bool(self._entries.release or self._entries.upstream)

    @property
    def second_release(self) -> Release | None:
        """What its definitions cannot read is tried by this one's. Main's users are anywhere since the current."""
        if self._entries.upstream:
            return None
        return {None: Release.MAIN, Release.MAIN: CURRENT}.get(self._entries.release)

    @property
    def is_stock(self) -> bool:
        return not (self._entries.project or self._entries.upstream)

    @property
    def has_own_dialects(self) -> bool:
        return bool(self._entries.project)

    def under(self, release: Release) -> Context:
        """The same project, were it known to follow that release."""
        if release not in self._siblings:
            entries = replace(self._entries, upstream={}, release=release)
            self._siblings[release] = Context(self._loader.another(), self.is_strict, entries)
        return self._siblings[release]

    def close(self) -> None:
        """The pool of types would keep it alive through its caches."""
        self.caches.clear()
        while self._siblings:
            self._siblings.popitem()[1].close()

    @property
    def dialect_names(self) -> list[str]:
        return sorted({*self._upstream, *self._entries.project, *filter(self._shipped, self._loader.plug_in_dialects)})

    @cached_property
    def passes(self) -> dict[str, set[str]]:
        """The options of each, by its flag: the project's own, and upstream's in every release."""
        found: dict[str, set[str]] = {}
        for flag, options in (each for release in Release for each in shipped_passes(release).items()):
            found.setdefault(flag, set()).update(options)
        for flag, _, option in (each.partition("=") for each in self._own_passes):
            found.setdefault(flag, set()).update([option] if option else [])
        return found

    def add_passes(self, names: Iterable[str]) -> None:
        """In place of any earlier ones: each flag, and each `flag=option`."""
        self._own_passes = [*names]
        vars(self).pop("passes", None)

    def is_catalogued(self, name: str) -> bool:
        return any(name in shipped_dialects(release) for release in (CURRENT, self.release))

    def is_upstream(self, name: str) -> bool:
        """A project may add to an upstream dialect, or take its name for another."""
        own = self._entries.project.get(name)
        return name in self._upstream and (own is None or "extends" in own or name == "builtin")

    def dialect(self, name: str) -> Dialect | None:
        if name not in self._dialects:
            dialect = self._dialects[name] = self._load(name)
            if dialect:
                self._loader.load_built_in(self, name)
                self._loader.load_plug_ins(self, name)
                self._loader.check_plug_ins(dialect)
                if self.hooks.patterns:
                    self.hooks.match_patterns(dialect.op_names)
        return self._dialects[name]

    def op(self, name: str) -> OpDefinition | None:
        prefix, _, mnemonic = name.partition(".")
        dialect = self._dialects.get(prefix) or self.dialect(prefix)
        return dialect.op(mnemonic) if dialect else None

    def attr_or_type(self, key: str) -> AttrOrTypeDefinition | None:
        """The type or attribute with this key, such as `!llvm.ptr`."""
        dialect = self.dialect(key[1:].partition(".")[0])
        return dialect.attr_or_type(key) if dialect else None

    def bind(self, hook: Hook, finish: Callable[[Any], object] | None = None) -> Hook:
        """The hook, to run under this context whoever calls it. `finish` takes a lazy answer meanwhile."""

        def bound(*arguments: Any) -> Any:
            token = hook_context.set(self)
            try:
                return finish(hook(*arguments)) if finish else hook(*arguments)
            finally:
                hook_context.reset(token)

        bound.__wrapped__ = hook  # type: ignore[attr-defined]
        return bound

    def redefine(self, entries: Entries) -> Collection[str] | None:
        """Gives the dialects whose users must be read again, or None for all. The others stay the same objects."""
        before, upstream_before = self._entries, set(filter(self.is_upstream, self._upstream))
        if entries == before:
            return ()
        self._entries = entries
        self.hooks.attachments = entries.attachments
        self.close()
        is_other_mlir = replace(entries, project={}) != replace(before, project={})
        if is_other_mlir or upstream_before != set(filter(self.is_upstream, self._upstream)):
            self._dialects.clear()
            self.dialect("builtin")
            return None
        names = before.project.keys() | entries.project.keys()
        changed = {name for name in names if before.project.get(name) != entries.project.get(name)}
        # A plug-in's hooks may make the types of any dialect.
        changed = self._with_dependents(changed.union(self._loader.plug_in_dialects))
        for name in changed:
            if (dialect := self._dialects.get(name)) and dialect.is_upstream:
                dialect.extend(self._additions(name))
            else:
                self._dialects.pop(name, None)
        return None if "builtin" in changed else changed

    @property
    def _upstream(self) -> Collection[str]:
        """A copy of MLIR may lack `builtin`, without which nothing can be read."""
        return (
            (self._entries.upstream.keys() | {"builtin"}) if self._entries.upstream else shipped_dialects(self.release)
        )

    def _with_dependents(self, names: set[str]) -> set[str]:
        """And the project's dialects whose definitions name one of them, however indirectly."""
        mentions = {name: _mentions(entry) for name, entry in self._entries.project.items() if name not in names}
        while more := {name for name in mentions.keys() - names if not names.isdisjoint(mentions[name])}:
            names = names | more
        return names

    def _shipped(self, name: str) -> Json | None:
        """The catalogue that a plug-in has for the dialect."""
        self._loader.load_plug_ins(self, name)
        return self.hooks.catalogues.get(name)

    def _additions(self, name: str) -> Json | None:
        """To an upstream dialect."""
        shipped = self._shipped(name) or {}
        return self._entries.project.get(name) or (shipped if "extends" in shipped else None)

    def _load(self, name: str) -> Dialect | None:
        if self.is_upstream(name):
            current = shipped_entry(name)
            model = shipped_entry(name, self.release, current)
            entry = self._entries.upstream.get(name, model)
            dialect = Dialect(self, name, model if entry == model else entry, Models(self.release, model, current))
            dialect.extend(self._additions(name))
            return dialect
        if own := self._entries.project.get(name):
            has_names_only = all(entry.get("opaque") for entry in own["ops"].values())
            return Dialect(self, name, (has_names_only and self._shipped(name)) or own)
        shipped = self._shipped(name)
        return None if shipped is None or "extends" in shipped else Dialect(self, name, shipped)


def _mentions(entry: Json) -> set[str]:
    """All that may be a dialect's name: the first word of each string, as in `!hw.array` or `hw::isHWValueType`."""
    words = set(re.findall(r'"[!#]?(\w+)[.:"]', json.dumps(entry)))
    return words.union(map(str.lower, words))
