"""Loads a dialect's Python on the first use of that dialect: its built-in module, and the installed plug-ins for it."""

from __future__ import annotations

import fnmatch
import importlib
import importlib.util
import sys
from collections import Counter, defaultdict
from collections.abc import Collection
from contextlib import redirect_stdout
from functools import cache
from importlib import metadata

from .. import dialects
from ..api.extensions import BUILT_IN, Extension, PlugIn, owners
from ..base.spelling import closest, did_you_mean
from ..ods.context import Context
from ..ods.model.definitions import Dialect

ENTRY_POINT_GROUP = "mlir_ls.dialects"


class Library:
    """The extensions that are installed. Python imports a module once, so every context shares what it registered."""

    def __init__(self) -> None:
        self.plug_ins: dict[str, list[tuple[PlugIn, str]]] = defaultdict(list)
        """By dialect, each with its module. A package with several entry points is one plug-in."""
        by_package: dict[str, PlugIn] = {}
        for entry in metadata.entry_points(group=ENTRY_POINT_GROUP):
            package = entry.dist.name if entry.dist else entry.name
            plug_in = owners[entry.module] = by_package.setdefault(package, PlugIn(package))
            self.plug_ins[entry.name].append((plug_in, entry.module))

    @property
    def faults(self) -> list[str]:
        return sorted({plug_in.fault for each in self.plug_ins.values() for plug_in, _ in each if plug_in.fault})


installed = cache(Library)


class ExtensionLoader:
    """For one context."""

    def __init__(self) -> None:
        self._library = installed()
        self._applied: Counter[Extension] = Counter()
        """How many of each one's registrations."""

    @property
    def plug_in_dialects(self) -> Collection[str]:
        return self._library.plug_ins.keys()

    def another(self) -> ExtensionLoader:
        return ExtensionLoader()

    def load_built_in(self, context: Context, dialect: str) -> None:
        module = f"{dialects.__name__}.{dialect}"
        if dialect.isidentifier() and importlib.util.find_spec(module):
            importlib.import_module(module)
            self._apply(context, BUILT_IN)

    def load_plug_ins(self, context: Context, dialect: str) -> None:
        """All that one registers takes effect, or none: half a dialect would give false errors."""
        for plug_in, module in self._library.plug_ins.get(dialect, ()):
            if not plug_in.is_usable:
                continue
            try:
                with plug_in.collecting(), redirect_stdout(sys.stderr):
                    context.bind(importlib.import_module)(module)
                while plug_in.trials:
                    plug_in.trials.pop()(context)
            except (Exception, SystemExit) as error:
                plug_in.is_usable = False
                plug_in.fail("could not be loaded", error)
            else:
                self._apply(context, plug_in)

    def check_plug_ins(self, dialect: Dialect) -> None:
        """A hook for an op that does not exist would be skipped in silence."""
        for plug_in, _ in self._library.plug_ins.get(dialect.name, ()) if dialect.is_complete else ():
            known = dialect.op_names
            for name in sorted(each for each in plug_in.op_names if not fnmatch.filter(known, each)):
                prefix = name.partition(".")[0]
                is_elsewhere = prefix in self._library.plug_ins or prefix in dialect.context.dialect_names
                if prefix == dialect.name or not is_elsewhere:
                    plug_in.report(
                        f"has a hook for '{name}', but there is no such op{did_you_mean(closest(name, known))}"
                    )

    def _apply(self, context: Context, extension: Extension) -> None:
        start, self._applied[extension] = self._applied[extension], len(extension.registrations)
        for registration in extension.registrations[start:]:
            registration(context)
