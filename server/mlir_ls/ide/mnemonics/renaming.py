"""Renames a mnemonic in its `.td` file, and in the project's MLIR files with their CHECK lines."""

from __future__ import annotations

import re
from pathlib import Path
from typing import NamedTuple

from ...base.jobs import give_way
from ...documents.tablegen import TableGenDocument
from ...project.installations import text_of
from ...project.project import Project
from ...tablegen.reader import Reader
from ..refactoring.rename_scopes import Refusal
from ..tablegen.definitions import definitions_of, key_of
from .uses import OpenTexts, Use, mnemonic_in, uses_of

_MOST_NAMED = 5


class Renaming(NamedTuple):
    places: list[Use]
    mnemonic: str
    left: str
    """What it could not reach, for the user."""


def declaration_of(key: str, project: Project, open_texts: OpenTexts) -> Use:
    """The string in its `def`."""
    documentation = project.definitions.documentation.get(key)
    if documentation is None or (path := Path(documentation.path)) not in project.discovery.files:
        raise Refusal(f"'{key}' is not defined in this project")
    text = "\n".join(open_texts[path]) if path in open_texts else text_of(path)
    document = TableGenDocument(path, text, project, Reader())
    for definition in definitions_of(document.reading(), document.path):
        if key_of(definition.record) == key and (where := definition.string_of(mnemonic_in(key))):
            return Use(path, where, document.lines[where.start.line])
    raise Refusal(f"its definition in {path.name} does not spell out '{mnemonic_in(key)}'")


def rename(key: str, new: str, project: Project, open_texts: OpenTexts) -> Renaming:
    lead = key.removesuffix(mnemonic_in(key))
    mnemonic = new.removeprefix(lead).removeprefix(lead.lstrip("!#"))
    if not re.fullmatch(r"[A-Za-z][\w-]*" if lead == "--" else r"[A-Za-z_][\w$]*(?:\.[\w$]+)*", mnemonic, re.A):
        raise Refusal(f"'{new}' is not a valid name")
    context, renamed = project.context, lead + mnemonic
    is_taken = mnemonic in context.passes if lead == "--" else renamed in project.definitions.documentation
    if is_taken and renamed != key:
        raise Refusal(f"there is already a '{renamed}'")
    places = [declaration_of(key, project, open_texts), *uses_of(key, project, open_texts)]
    return Renaming(places, mnemonic, _left(key, project))


def _left(key: str, project: Project) -> str:
    """C++ and the prose of `.td` files, and what only a hand-written parser reads."""
    names_it = re.compile(rf"(?<![\w$.]){re.escape(key.lstrip('-!#'))}(?![\w$-]|\.\w)").search
    files = []
    for path in [*map(Path, project.discovery.cpp_files), *project.discovery.files]:
        give_way()
        text = text_of(path)
        if mnemonic_in(key) in text and names_it(text) and not (key.startswith("--") and path.suffix == ".td"):
            files.append(path.name)
    listed = ", ".join(files[:_MOST_NAMED]) + f" and {len(files) - _MOST_NAMED} more" * (len(files) > _MOST_NAMED)
    notes = [f"'{key}' is still named in {listed}."] * bool(files)
    return " ".join(notes + ["Uses without its dialect's name, as inside another type, are left."] * (key[0] in "!#"))
