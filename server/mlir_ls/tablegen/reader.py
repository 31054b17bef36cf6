"""Reads root files. What they include in common is lexed, parsed and run once."""

from __future__ import annotations

import errno
import os.path
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from importlib import resources
from pathlib import Path
from typing import Any
from weakref import WeakValueDictionary

from ..base.size import within_limit
from ..base.stamps import Stamps, stamp
from .evaluation import statements
from .evaluation.names import Budget, Names, Table
from .evaluation.values import Record
from .syntax.chunks import LexedFile
from .syntax.lexer import Directive, Piece, includes_of
from .syntax.parser import Parsed, parse
from .syntax.preprocessor import Group, Preprocessor
from .syntax.source import Place, Problem, placed

__all__ = ["Place", "Problem", "Reader", "Reading", "includes_of", "read_text"]

_ODS_OUTLINE = Path(str(resources.files("mlir_ls_grammar") / "ods_outline.td"))
_VARIANTS_KEPT = 4


@dataclass
class Reading:
    """One root file, with all that it includes."""

    files: list[Path] = field(default_factory=list)
    includes: dict[Directive, Path | None] = field(default_factory=dict)
    problems: list[Problem] = field(default_factory=list)
    """Those found without evaluating fields: `checks.field_problems` has the rest."""
    notes: set[Problem] = field(default_factory=set)
    parts: list[tuple[Parsed, Names]] = field(default_factory=list)
    has_gaps: bool = False
    """Whether something missing or broken may have been meant to define more names."""

    @property
    def missing(self) -> list[str]:
        return list(dict.fromkeys(directive.argument for directive, path in self.includes.items() if path is None))

    @property
    def lacks_classes(self) -> bool:
        """Whether a record was to derive from a class that is not defined."""
        return any(names.lacks_class for _, names in self.parts)

    @property
    def table(self) -> Mapping[str, Any]:
        """Its records and variables by name; its classes as in `class Op`."""
        return self.parts[-1][1].table if self.parts else {}

    @property
    def records(self) -> list[Record]:
        return list({record: None for _, names in self.parts for record in names.records})


class Reader:
    def __init__(self, overlay: Mapping[Path, str] | None = None, assume_ods: bool = False) -> None:
        """`overlay` has unsaved texts, by resolved path. `assume_ods` declares ODS's main classes, for want of MLIR."""
        self._overlay = dict(overlay or {})
        self._assume_ods = assume_ods
        self._budget = Budget()
        self.inputs: Stamps = {}
        """Each file that was read or sought in vain, as it was just before."""
        self._lexed: dict[Path, LexedFile] = {}
        self._outdated: set[Path] = set()
        self._found: dict[tuple[Path, str], Path | None] = {}
        self._candidates: Stamps = {}
        """The stamp of each path at which an include was sought."""
        self._stamps: dict[Path, object] = {}
        self._groups: dict[Group, tuple[Parsed, list[Names]]] = {}
        self._current: set[Names] = set()
        self._tables: WeakValueDictionary[tuple[Path, ...], Table] = WeakValueDictionary()
        """A root keeps its table, since an anonymous record may outlive the statement that made it."""
        self._readings: dict[tuple[Path, ...], Reading] = {}

    def read(self, root: Path, include_dirs: Sequence[Path]) -> Reading:
        """Never raises for bad input. The reading holds until the next change."""
        root = root.resolve()
        key = (root, *include_dirs)
        if key in self._readings:
            return self._readings[key]
        table = self._tables.setdefault(key, Table())
        sought = dict(table.sought)
        reading = None if table.is_spent else self._read(root, include_dirs, table)
        if reading and table.has(sought):
            return self._readings.setdefault(key, reading)
        # Which records are affected is not known, so only the trees are kept.
        self._groups = {group: (parsed, []) for group, (parsed, _) in self._groups.items()}
        self._tables.clear()
        self._forget_readings()
        return self.read(root, include_dirs)

    def update(self, path: Path, text: str | None) -> None:
        """A file has this unsaved text, or (None) is to be read from disk again."""
        path = path.resolve()
        self._overlay.pop(path, None)
        self._stamps.pop(path, None)
        if text is not None:
            self._overlay[path] = text
        elif path in self._lexed:
            self._lex(path, "")  # It may never be read again.
        self._outdated.add(path)
        self._forget_readings()

    def text(self, path: Path) -> str:
        """Empty if it cannot be read."""
        try:
            return self._text(path)
        except OSError:
            return ""

    def look_again(self) -> None:
        """Takes up what has changed on disk."""
        for path in [path for path, seen in self._stamps.items() if seen != stamp(path)]:
            self.update(path, None)
        if any(seen != stamp(path) for path, seen in self._candidates.items()):
            self._forget_readings()

    def _forget_readings(self) -> None:
        self._found, self._candidates, self._current, self._readings = {}, {}, set(), {}
        self._budget.restore()

    def _read(self, root: Path, include_dirs: Sequence[Path], table: Table) -> Reading:
        reading, preprocessor = Reading(), Preprocessor(self._load, self._find, include_dirs)
        table.clear()
        remarks, notes = [], []
        for path in [_ODS_OUTLINE] * self._assume_ods + [root]:
            for group in preprocessor.groups(path, Place(path, 0, 0, 0)):
                parsed, names = self._run(group, table)
                reading.parts.append((parsed, names))
                is_excused = reading.has_gaps or preprocessor.has_gaps or self._assume_ods
                remarks += parsed.problems + names.problems + ([] if is_excused else names.undefined)
                notes += names.notes
                reading.has_gaps |= names.has_gaps
        reading.has_gaps |= preprocessor.has_gaps or self._assume_ods
        reading.files = [path for path in preprocessor.files if path != _ODS_OUTLINE]
        reading.includes = preprocessor.includes
        reading.problems = list(dict.fromkeys(preprocessor.problems + placed(remarks)))
        reading.notes = set(placed(notes))
        return reading

    def _text(self, path: Path) -> str:
        return self._overlay[path] if path in self._overlay else read_text(path)

    def _run(self, group: Group, table: Table) -> tuple[Parsed, Names]:
        if group not in self._groups:
            self._groups[group] = parse([token for piece in group for token in piece.tokens]), []
        parsed, variants = self._groups[group]
        for names in variants:
            if names.holds_in(table):
                break
        else:
            names = Names(table, self._budget)
            statements.run(parsed.statements, names)
            variants[:] = [names, *variants[: _VARIANTS_KEPT - 1]]
        table.update(names.written)
        # Fields not yet evaluated may look records up by name, and must not find those from before an edit.
        if names not in self._current:
            self._current.add(names)
            names.table = table
        return parsed, names

    def _load(self, path: Path) -> list[Piece | Directive]:
        if path not in self._lexed or path in self._outdated:
            if path not in self._overlay:
                self._stamps[path] = self.inputs[str(path)] = stamp(path)
            self._lex(path, self._text(path))
            self._outdated.discard(path)
        return self._lexed[path].items

    def _lex(self, path: Path, text: str) -> None:
        file = self._lexed.setdefault(path, LexedFile(path))
        earlier = set(file.items)
        file.set_text(text, is_edited=path in self._overlay)
        if stale := earlier.difference(file.items):
            self._groups = {group: entry for group, entry in self._groups.items() if stale.isdisjoint(group)}

    def _find(self, folder: Path, name: str) -> Path | None:
        if (folder, name) not in self._found:
            path = os.path.join(folder, name)
            self._candidates[path] = stamp(path)
            self.inputs.setdefault(path, self._candidates[path])
            exists = os.path.isfile(path) or Path(os.path.abspath(path)) in self._overlay
            self._found[folder, name] = Path(path).resolve() if exists else None
        return self._found[folder, name]


def read_text(path: Path) -> str:
    """Raises `OSError`, also for too large a file and for UTF-16. Stray bytes pass, as in TableGen's comments."""
    text = within_limit(path).read_text("utf-8-sig", "replace")
    if text.startswith("\ufffd\ufffd") and "\0" in text:
        raise OSError(errno.EILSEQ, "this file is not UTF-8")
    return text
