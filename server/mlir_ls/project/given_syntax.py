"""Gives hand-written syntax the formats that `mlir-ls.toml` has for it."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from fnmatch import fnmatchcase

from ..base.spelling import closest, did_you_mean
from ..ods.catalogue import Json
from ..ods.model.formats import Broken, Custom, Directive, Variable, descendants, read_format
from .settings import Syntax

KINDS = ("type", "attribute")
"""What a directive may read, apart from a format."""
LITERAL = "text"
"""In place of a type's format: two such types are the same only if their texts are, spaces aside."""
Families = Mapping[str, Sequence[str]]
"""For each hand-written op, the helper that it calls and its classes."""
_PARTS = ("operands", "results", "attributes", "regions", "successors", "parameters")


class GivenSyntax:
    def __init__(self, entries: Mapping[str, Json], families: Families) -> None:
        self.entries = {
            name: entry | {"ops": {**entry["ops"]}, "values": {**entry["values"]}} for name, entry in entries.items()
        }
        self.faults: list[tuple[int, str]] = []
        """Each with its line in the settings."""
        self._families = families

    def definitions(self) -> Iterator[tuple[str, Json]]:
        """Each with its name in IR."""
        for name, dialect in self.entries.items():
            yield from ((f"{name}.{mnemonic}", entry) for mnemonic, entry in dialect["ops"].items())
            yield from dialect["values"].items()

    def add_formats(self, given: Sequence[Syntax]) -> None:
        """Of several entries for one op, the one with the fewest ops holds."""
        chosen = [(each, self._chosen(each.key)) for each in given]
        for syntax, definitions in sorted(chosen, key=lambda pair: -len(pair[1])):
            is_literal = syntax.formats == (LITERAL,) and syntax.key[:1] == "!"
            if not is_literal and not self._is_sound(syntax):
                continue
            if not definitions:
                known = {name for key in self._families for name in (key, *self._families[key])}
                meant = did_you_mean(closest(syntax.key, known))
                self.faults.append((syntax.line, f"'{syntax.key}' names nothing with a hand-written syntax{meant}"))
                continue
            if is_literal:
                for key, entry in definitions:
                    self._store(key, entry | {"is_literal": True})
                continue
            fitted = {
                key: next((f for f in syntax.formats if not misfit(f, entry)), None) for key, entry in definitions
            }
            for key, entry in definitions:
                if fitted[key] is not None:
                    self._store(key, entry | {"format": fitted[key], "hand_written": False, "is_given": True})
            if not any(each is not None for each in fitted.values()):
                key, entry = definitions[0]
                self.faults.append(
                    (syntax.line, f"the format does not fit '{key}': {misfit(syntax.formats[0], entry)}")
                )

    def add_directives(self, given: Sequence[Syntax]) -> None:
        for syntax in given:
            dialect, _, name = syntax.key.rpartition(".")
            meaning = re.sub(r"\$(\d+)", r"$_\1", syntax.formats[0])
            if meaning not in KINDS and not self._is_sound(syntax._replace(formats=(meaning,))):
                continue
            wanted = [each.name for each in descendants(*read_format(meaning)) if isinstance(each, Variable)]
            users = [
                (key, entry, custom)
                for key, entry in self.definitions()
                if dialect in ("", key.lstrip("!#").partition(".")[0])
                for custom in directives_in(entry)
                if custom.name == name
            ]
            fewest = min((len(custom.arguments) for _, _, custom in users), default=0)
            if not users:
                self.faults.append((syntax.line, f"no format has custom<{name}>"))
            elif unknown := next((each for each in wanted if each not in [f"_{n}" for n in range(fewest)]), None):
                message = f"custom<{name}> has no ${unknown.lstrip('_')}: its arguments are $0 to ${fewest - 1}"
                self.faults.append((syntax.line, message))
            else:
                for key, entry, _ in users:
                    self._store(key, entry | {"directives": entry.get("directives", {}) | {name: meaning}})

    def _is_sound(self, syntax: Syntax) -> bool:
        for text in syntax.formats:
            for each in descendants(*read_format(text)):
                if isinstance(each, Broken):
                    self.faults.append((syntax.line, f"in the format, at '{text[each.at[0] :][:20]}': {each.message}"))
                    return False
        return True

    def _chosen(self, selector: str) -> list[tuple[str, Json]]:
        return [
            (key, entry)
            for key, entry in self.definitions()
            if (entry.get("hand_written") or (entry.get("parameters") and "format" not in entry))
            and (fnmatchcase(key, selector) or selector in self._families.get(key, ()))
        ]

    def _store(self, key: str, entry: Json) -> None:
        dialect, _, mnemonic = key.lstrip("!#").partition(".")
        section, name = ("values", key) if key[0] in "!#" else ("ops", mnemonic)
        self.entries[dialect][section][name] = entry


def directives_in(entry: Json) -> list[Custom]:
    text = entry.get("format", "")
    return [each for each in descendants(*read_format(text)) if isinstance(each, Custom)] if "custom" in text else []


def misfit(format: str, entry: Json) -> str | None:
    """Why the format cannot be this definition's."""
    elements = [*descendants(*read_format(format))]
    names = {each.name for each in elements if isinstance(each, Variable)}
    wholes = {each.name for each in elements if isinstance(each, Directive)}
    parts = {kind: [part["name"] for part in entry.get(kind, ())] for kind in _PARTS}
    if unknown := names.difference(*parts.values()):
        return f"it has no ${min(unknown)}"
    if lacking := next((kind for kind in _PARTS if kind in wholes and not parts[kind]), None):
        return f"it has no {lacking}"
    spelt = ["operands", "regions", "successors"]
    # Where an op's parts are named, the type of a result may follow from theirs.
    spelt += [] if names else ["results"]
    left_out = (name for kind in spelt if kind not in wholes for name in parts[kind] if name not in names)
    return next((f"${name} is left out" for name in left_out), None)
