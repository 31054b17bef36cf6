"""Finds the installed plug-ins, and loads each on the first use of its dialect."""

from __future__ import annotations

from functools import cache
from importlib import metadata

from ..api.plugin import Plugin, catalogues
from ..ods.records import Json

ENTRY_POINT_GROUP = "mlir_ls.dialects"


def dialect_names() -> set[str]:
    """Those that have a plug-in. Nothing is imported to tell."""
    return set(_installed())


def load(dialect: str) -> None:
    for plugin, module in _installed().get(dialect, ()):
        plugin.load(module)


def catalogue(dialect: str) -> Json | None:
    """The definitions that a plug-in ships for the dialect."""
    load(dialect)
    return catalogues.get(dialect)


def packages(dialect: str) -> list[Plugin]:
    return [plugin for plugin, _ in _installed().get(dialect, ())]


@cache
def _installed() -> dict[str, list[tuple[Plugin, str]]]:
    """By dialect. A package with several entry points is one plug-in."""
    by_package: dict[str, Plugin] = {}
    found: dict[str, list[tuple[Plugin, str]]] = {}
    for entry in metadata.entry_points(group=ENTRY_POINT_GROUP):
        package = entry.dist.name if entry.dist else entry.name
        found.setdefault(entry.name, []).append((by_package.setdefault(package, Plugin(package)), entry.value))
    return found
