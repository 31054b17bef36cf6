"""`mlir-ls.toml`. A faulty entry is named and left out, and the rest holds."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Any, NamedTuple

from ..syntax.problems import Code
from ..text.size import within_limit
from ..text.spelling import closest, did_you_mean
from .installations import Mlir, mlir_at

FILE_NAME = "mlir-ls.toml"
_KEYS = ("exclude", "include", "mlir", "severity")
_SEVERITIES = ("error", "warning", "hint", "off")


class Fault(NamedTuple):
    """Something wrong in a file that configures or defines. Lines count from 0."""

    path: str
    line: int
    message: str

    def __str__(self) -> str:
        return f"{self.path}:{self.line + 1}: {self.message}"


@dataclass
class Settings:
    mlir: Mlir | None = None
    include: list[Path] = field(default_factory=list)
    exclude: list[tuple[Path, str]] = field(default_factory=list)
    """Patterns, each with the folder that it is relative to."""
    severity: dict[str, str] = field(default_factory=dict)
    faults: list[Fault] = field(default_factory=list)

    def excludes(self, path: Path) -> bool:
        """Whether a pattern matches this absolute path, or a folder that it is in."""
        for folder, pattern in self.exclude:
            if path.is_relative_to(folder):
                relative = path.relative_to(folder).as_posix()
                if fnmatchcase(relative, pattern) or fnmatchcase(relative, f"{pattern}/*"):
                    return True
        return False


def read_settings(folders: Iterable[Path]) -> Settings:
    """Where folders disagree, the first wins."""
    settings = Settings()
    for folder in folders:
        if (folder / FILE_NAME).is_file():
            _File(folder / FILE_NAME, settings).read()
    return settings


class _File:
    def __init__(self, path: Path, settings: Settings) -> None:
        self._path = path
        self._settings = settings
        self._lines: list[str] = []

    def read(self) -> None:
        import tomllib  # Only here, since most folders have no settings.

        try:
            text = within_limit(self._path).read_text("utf-8-sig")
            table = tomllib.loads(text)
        except UnicodeDecodeError as error:
            self._fault_at(error.object.count(b"\n", 0, error.start), f"this file is not UTF-8: {error.reason}")
        except RecursionError:
            self._fault_at(0, "values are nested too deeply")
        except OSError as error:
            self._fault_at(0, f"not read: {error.strerror}")
        except ValueError as error:
            line = re.search(r"at line (\d+)", str(error))
            self._fault_at(int(line[1]) - 1 if line else 0, str(error))
        else:
            self._lines = text.split("\n")
            for key, value in table.items():
                self._entry(key, value)

    def _entry(self, key: str, value: Any) -> None:
        settings, folder = self._settings, self._path.parent
        match key, value:
            case "mlir", str():
                found = mlir_at(self._resolved(value), FILE_NAME)
                settings.mlir = settings.mlir or found
                if found is None:
                    self._fault(f"there is no MLIR at '{value}': it has no mlir/IR/OpBase.td", key)
            case "include", list() if all(isinstance(each, str) for each in value):
                for each in value:
                    if self._resolved(each).is_dir():
                        settings.include.append(self._resolved(each))
                    else:
                        self._fault(f"'{each}' is not a folder", key, each)
            case "exclude", list() if all(isinstance(each, str) for each in value):
                settings.exclude += [(folder, each.removeprefix("./").strip("/")) for each in value]
            case "severity", dict():
                for code, severity in value.items():
                    self._severity(code, severity)
            case _ if key in _KEYS:
                wanted = {"mlir": "a string", "severity": "a table"}.get(key, "a list of strings")
                self._fault(f"'{key}' must be {wanted}", key)
            case _:
                self._fault(f"unknown key '{key}'{did_you_mean(closest(key, _KEYS))}", key)

    def _severity(self, code: str, severity: Any) -> None:
        codes = [each.value for each in Code]
        if code not in codes:
            self._fault(f"unknown diagnostic code '{code}'{did_you_mean(closest(code, codes))}", "severity", code)
        elif severity not in _SEVERITIES:
            self._fault(f"the severity of '{code}' must be one of: {', '.join(_SEVERITIES)}", "severity", code)
        else:
            self._settings.severity.setdefault(code, severity)

    def _resolved(self, path: str) -> Path:
        return Path(os.path.normpath(self._path.parent / os.path.expanduser(path)))

    def _fault(self, message: str, key: str, within: str = "") -> None:
        """tomllib keeps no positions, so the line is found by its words."""
        starts = re.compile(rf"""[\s\[]*["']?{re.escape(key)}["']?\s*[=.\]]""").match
        first = next((number for number, line in enumerate(self._lines) if starts(line)), 0)
        below = (number for number in range(first, len(self._lines)) if within in self._lines[number].partition("#")[0])
        self._fault_at(next(below, first), message)

    def _fault_at(self, line: int, message: str) -> None:
        self._settings.faults.append(Fault(str(self._path), line, message))
