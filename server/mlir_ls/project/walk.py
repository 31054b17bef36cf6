"""The one walk of a folder. It passes over all that is not the user's own work."""

from __future__ import annotations

import os
from collections import deque
from collections.abc import Callable, Container
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, cast

from ..base.jobs import give_way
from .installations import COMPILE_COMMANDS, Mlir, mlir_in_tree
from .roots import repository_of
from .settings import FILE_NAME, FileFault, Settings, read_settings

if TYPE_CHECKING:
    from pathspec import GitIgnoreSpec

MOST_FOLDERS = 20_000
"""That the editor searches, so that a vast folder such as a home costs a bounded time."""
GITIGNORE = ".gitignore"
_NEVER_ENTERED = ("node_modules", "__pycache__", "site-packages")
_ENVIRONMENT_MARKERS = ("pyvenv.cfg", "conda-meta")
_BUILD_MARKERS = ("CMakeCache.txt", COMPILE_COMMANDS)
_CPP_SUFFIXES = (".cpp", ".cc", ".cxx", ".h", ".hpp")
_DEEPEST_BUILD = 3
"""In an ignored folder, as in `out/build/debug`."""

_Rules = tuple[tuple[str, "GitIgnoreSpec"], ...]
"""The ignore files in force, the outermost first, each with its folder and a separator."""


class _Folder(NamedTuple):
    path: str
    settings: Settings
    rules: _Rules
    ignored_depth: int = 0
    """How far it is inside what git ignores, where only builds and copies of MLIR are sought."""


class Walk:
    """The nearest folders come first. Hidden folders and links to folders are left out."""

    def __init__(
        self,
        top: Path,
        settings: Settings,
        suffixes: tuple[str, ...],
        most_folders: int | None = MOST_FOLDERS,
        on_error: Callable[[OSError], None] = lambda _: None,
    ) -> None:
        self.files: list[Path] = []
        self.cpp_files: list[str] = []
        self.folders: list[str] = []
        """Those in which a file may come or go."""
        self.builds: list[Path] = []
        self.copies: list[Mlir] = []
        """Of MLIR."""
        self.faults: list[FileFault] = []
        """In the settings of the projects inside it."""
        self.has_ignored_files = False
        self._top = str(top)
        self._suffixes = suffixes
        self._own_copy = mlir_in_tree(top)
        pending = deque([_Folder(self._top, settings, _rules_above(top) if settings.respects_gitignore else ())])
        visited = 0
        while pending and visited != most_folders:
            give_way()
            visited += 1
            try:
                pending += self._visit(pending.popleft())
            except OSError as error:
                on_error(error)
        self.is_cut_short = bool(pending)
        self.files.sort(key=lambda file: (file.parent.parts, file.name))

    @property
    def own_files(self) -> list[Path]:
        """Without those of a copy of MLIR. In a checkout of LLVM, that takes in MLIR's examples and tests."""
        upstream = [each for copy in self.copies for each in copy.include_dirs]
        upstream += [top for copy in self.copies if str(top := copy.include_dirs[0].parent) != self._top]
        files = {file.resolve() for file in self.files}
        return sorted(file for file in files if not any(map(file.is_relative_to, upstream)))

    def _visit(self, folder: _Folder) -> list[_Folder]:
        path, settings, rules, ignored_depth = folder
        try:
            with os.scandir(path) as scan:
                entries = {entry.name: entry for entry in scan}
        except OSError:
            if ignored_depth:
                return []
            raise
        is_top = path == self._top
        if any(marker in entries for marker in _BUILD_MARKERS):
            self.builds.append(Path(path))
        if copy := _copy_in(path, entries):
            self.copies.append(copy)
        if not is_top and (_is_generated(entries) or copy not in (None, self._own_copy)):
            return []
        if not ignored_depth:
            self.folders.append(path)
            if FILE_NAME in entries and not is_top:
                settings = read_settings(Path(path))
                self.faults += settings.faults
            rules = (*rules, *_rules_in(path, entries)) if settings.respects_gitignore else ()
        folders = []
        for name, entry in sorted(entries.items()):
            is_folder = entry.is_dir(follow_symlinks=False)
            is_wanted = _is_entered(name) if is_folder else name.endswith(self._suffixes) and name[0] != "."
            if not is_folder and not ignored_depth and name.endswith(_CPP_SUFFIXES):
                self.cpp_files.append(entry.path)
            if not is_wanted or settings.excludes(entry.path):
                continue
            is_ignored = bool(ignored_depth) or _is_ignored(rules, entry.path + os.sep * is_folder)
            if is_folder:
                folders.append(_Folder(entry.path, settings, rules, ignored_depth + is_ignored))
            elif is_ignored:
                self.has_ignored_files = True
            elif os.path.isfile(entry.path):
                self.files.append(Path(entry.path))
        return folders if ignored_depth < _DEEPEST_BUILD else []


def is_left_out(file: Path, root: Path, settings: Settings) -> bool:
    """Whether a walk from the root would pass over it, were there no ignore files."""
    own_copy = mlir_in_tree(root)

    def is_foreign(folder: Path) -> bool:
        names = os.listdir(folder) if os.access(folder, os.R_OK) else []
        return (
            not _is_entered(folder.name) or _is_generated(names) or _copy_in(str(folder), names) not in (None, own_copy)
        )

    return settings.excludes(str(file)) or any(is_foreign(each) for each in file.parents if root in each.parents)


def _is_entered(name: str) -> bool:
    return name[0] != "." and name not in _NEVER_ENTERED


def _is_generated(names: Container[str]) -> bool:
    """Whether a folder with these entries is a build, or an environment of packages."""
    is_build = any(marker in names for marker in _BUILD_MARKERS) and "CMakeLists.txt" not in names
    return is_build or any(marker in names for marker in _ENVIRONMENT_MARKERS)


def _copy_in(folder: str, names: Container[str]) -> Mlir | None:
    return mlir_in_tree(Path(folder)) if "mlir" in names or "include" in names else None


def _rules_above(top: Path) -> _Rules:
    """Those of its repository. A folder that is asked for by name is walked even if they ignore it."""
    repository, rules = repository_of(top), cast(_Rules, ())
    for folder in reversed(top.parents) if repository else ():
        if repository and folder.is_relative_to(repository):
            rules += _rules_in(str(folder), (GITIGNORE, ".git"))
            if _is_ignored(rules, f"{folder / top.relative_to(folder).parts[0]}{os.sep}"):
                return ()
    return rules


def _rules_in(folder: str, names: Container[str]) -> _Rules:
    lines: list[str] = []
    for name in (".git/info/exclude", GITIGNORE):
        path = Path(folder, name)
        if name.partition("/")[0] in names and os.path.isfile(path):
            with suppress(OSError):
                lines += path.read_text("utf-8-sig", "replace").splitlines()
    if not (lines := [line for line in lines if line.strip() and line[0] != "#"]):
        return ()
    from pathspec import GitIgnoreSpec

    def is_valid(line: str) -> bool:
        """Git passes over a line that is not."""
        with suppress(ValueError):
            return GitIgnoreSpec.from_lines([line], backend="simple") is not None
        return False

    return ((os.path.join(folder, ""), GitIgnoreSpec.from_lines(filter(is_valid, lines))),)


def _is_ignored(rules: _Rules, path: str) -> bool:
    verdicts = (spec.check_file(path[len(folder) :]).include for folder, spec in reversed(rules))
    return next((each for each in verdicts if each is not None), False)
