"""The form in which definitions are stored and passed between processes, and the catalogue that we ship.

It has a file for each dialect of the current release. A folder for each other release has the changes from those, as
JSON merge patches (RFC 7386). A patch's constraints are numbered after the current ones.
"""

from __future__ import annotations

import json
from functools import cache
from importlib import resources
from importlib.resources.abc import Traversable
from typing import Any

from .releases import CURRENT, Release

Json = Any
"""A dialect's entry in a catalogue, or some part of one."""
ABSENT = "_absent"
"""The file that lists the dialects which a release lacks."""
PASSES = "_passes"
"""The file with the options of each pass. Another release's has the passes that differ."""
NO_DEFINITIONS: Json = {"closed": "", "ops": {}, "values": {}, "enums": {}, "constraints": []}


@cache
def shipped_dialects(release: Release) -> frozenset[str]:
    files = _files(release)
    absent = json.loads(files[ABSENT].read_bytes()) if ABSENT in files else []
    return frozenset({*_files(CURRENT), *files} - {ABSENT, PASSES, *absent})


@cache
def shipped_passes(release: Release) -> dict[str, list[str]]:
    file = _files(release).get(PASSES)
    return json.loads(file.read_bytes())["passes"] if file else {}


def shipped_entry(name: str, release: Release = CURRENT, current: Json = None) -> Json:
    """`current` saves reading the current release's again, and is the answer if nothing has changed."""
    if current is None:
        current = _current_entry(name)
    if release is CURRENT or name not in _files(release):
        return current
    changes = json.loads(_files(release)[name].read_bytes())
    return patched(current, changes) | {"constraints": current["constraints"] + changes.get("constraints", [])}


@cache
def _current_entry(name: str) -> Json:
    """Every context shares it, and none changes it."""
    return json.loads(_files(CURRENT)[name].read_bytes()) if name in _files(CURRENT) else NO_DEFINITIONS


def patched(value: Json, patch: Json) -> Json:
    if not isinstance(patch, dict) or not isinstance(value, dict):
        return patch
    changed = {key: patched(value.get(key), each) for key, each in patch.items()}
    return {key: each for key, each in (value | changed).items() if each is not None}


@cache
def _files(release: Release) -> dict[str, Traversable]:
    folder = resources.files("mlir_ls_grammar") / "catalogue"
    files = (folder if release is CURRENT else folder / str(release)).iterdir()
    return {file.name.removesuffix(".json"): file for file in files if file.name.endswith(".json")}
