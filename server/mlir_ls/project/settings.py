"""`mlir-ls.toml`. A faulty entry is named and left out, and the rest holds."""

from __future__ import annotations

import os
import re
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple

from ..base.diagnostics import Code
from ..base.size import within_limit
from ..base.spelling import closest, did_you_mean
from ..ods.releases import Release
from .installations import Mlir, mlir_at
from .preferences import MUST_BE_RELEASE

FILE_NAME = "mlir-ls.toml"
_TABLES = ("directives", "formats", "severity")
_KEYS = (*_TABLES, "dialects", "exclude", "include", "mlir", "mlir-version", "respect-gitignore")
_SEVERITIES = ("error", "warning", "hint", "off")


class FileFault(NamedTuple):
    """Something wrong in a file that configures or defines. Lines count from 0."""

    path: str
    line: int
    message: str

    def __str__(self) -> str:
        return f"{self.path}:{self.line + 1}: {self.message}"


class Syntax(NamedTuple):
    """An entry of `[formats]` or `[directives]`."""

    key: str
    formats: tuple[str, ...]
    line: int


@dataclass
class Settings:
    folder: Path | None = None
    """That of the file, if there is one."""
    mlir: Mlir | None = None
    release: Release | None = None
    dialects: list[Path] = field(default_factory=list)
    include: list[Path] = field(default_factory=list)
    exclude: list[str] = field(default_factory=list)
    respects_gitignore: bool = True
    severity: dict[str, str] = field(default_factory=dict)
    formats: list[Syntax] = field(default_factory=list)
    directives: list[Syntax] = field(default_factory=list)
    faults: list[FileFault] = field(default_factory=list)

    def excludes(self, path: str) -> bool:
        """Whether a pattern matches this absolute path, or a folder that it is in."""
        if not self.exclude or self.folder is None or not Path(path).is_relative_to(self.folder):
            return False
        relative = Path(path).relative_to(self.folder).as_posix()
        return any(fnmatchcase(relative, pattern) or fnmatchcase(relative, f"{pattern}/*") for pattern in self.exclude)


def read_settings(folder: Path | None) -> Settings:
    if folder is None or not os.path.isfile(folder / FILE_NAME):
        return Settings()
    settings = Settings(folder)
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
        settings = self._settings
        match key, value:
            case "mlir", str():
                settings.mlir = mlir_at(self._resolved(value), FILE_NAME)
                if settings.mlir is None:
                    self._fault(f"there is no MLIR at '{value}': it has no mlir/IR/OpBase.td", key)
            case "mlir-version", _:
                settings.release = Release.named(value)
                if settings.release is None:
                    self._fault(f"'{key}' {MUST_BE_RELEASE}", key)
            case "include" | "dialects", list() if all(isinstance(each, str) for each in value):
                for each in value:
                    if self._resolved(each).is_dir():
                        getattr(settings, key).append(self._resolved(each))
                    else:
                        self._fault(f"'{each}' is not a folder", key, each)
            case "exclude", list() if all(isinstance(each, str) for each in value):
                settings.exclude = [each.removeprefix("./").strip("/") for each in value]
            case "respect-gitignore", bool():
                settings.respects_gitignore = value
            case "severity", dict():
                for code, severity in value.items():
                    self._severity(code, severity)
            case "formats" | "directives", dict():
                for name, formats in value.items():
                    self._syntax(key, name, formats)
            case _ if key in _TABLES:
                self._fault(f"'{key}' must be a table", key)
            case _ if key in _KEYS:
                wanted = {"mlir": "a string", "respect-gitignore": "true or false"}.get(key, "a list of strings")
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
            self._settings.severity[code] = severity

    def _syntax(self, table: str, name: str, value: Any) -> None:
        formats = tuple(value) if isinstance(value, list) and table == "formats" else (value,)
        if isinstance(value, dict):
            self._fault(f"put a name that has a '.' in quotes, as in \"{name}.…\"", table, name)
        elif not formats or not all(isinstance(each, str) for each in formats):
            self._fault(f"the syntax of '{name}' must be a string", table, name)
        else:
            getattr(self._settings, table).append(Syntax(name, formats, self._line_of(table, name)))

    def _resolved(self, path: str) -> Path:
        return Path(os.path.normpath(self._path.parent / os.path.expanduser(path)))

    def _fault(self, message: str, key: str, within: str = "") -> None:
        self._fault_at(self._line_of(key, within), message)

    def _line_of(self, key: str, within: str) -> int:
        """tomllib keeps no positions, so the line is found by its words."""
        first = next((number for number, line in enumerate(self._lines) if _starts_with(key, line)), 0)
        below = range(first, len(self._lines))
        as_key = (number for number in below if _starts_with(within, self._lines[number]))
        anywhere = (number for number in below if within in self._lines[number].partition("#")[0])
        return next(chain(as_key, anywhere), first)

    def _fault_at(self, line: int, message: str) -> None:
        self._settings.faults.append(FileFault(str(self._path), line, message))


def _starts_with(key: str, line: str) -> bool:
    return bool(re.match(rf"""[\s\[]*["']?{re.escape(key)}["']?\s*[=.\]]""", line))
