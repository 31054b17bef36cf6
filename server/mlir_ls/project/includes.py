"""Works out, with no build, which `.td` files are roots and where their includes are."""

from __future__ import annotations

import os
import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cached_property
from itertools import chain
from pathlib import Path

from ..tablegen.reader import includes_of, read_text
from .discovery import Discovery
from .installations import compile_commands, text_of

_BUILD_FILES = ("CMakeLists.txt", "BUILD", "BUILD.bazel")
_is_for_tests = re.compile(r"(?:unit_?|lit_)?tests?|test_?data|fixtures?|inputs", re.I).fullmatch
_LIT_TEST = re.compile(r"^\s*//\s*RUN:", re.M)


class Includes:
    def __init__(
        self,
        top: Path | None,
        files: Sequence[Path],
        search_dirs: Sequence[Path],
        commands: Mapping[Path, list[Path]],
        overlay: Mapping[Path, str],
    ) -> None:
        self._top = top
        self.files = files
        self._search_dirs = search_dirs
        self._commands = commands
        self._overlay = overlay
        self.unreadable: dict[Path, str] = {}
        """Why, for each file whose text was asked for in vain."""
        self._texts: dict[Path, str] = {}
        self._edges: dict[Path, list[tuple[Path, Path]]] = {}
        self._by_name: dict[str, list[Path]] = defaultdict(list)
        for file in files:
            self._by_name[file.name].append(file)

    @staticmethod
    def of_project(discovery: Discovery, overlay: Mapping[Path, str]) -> Includes:
        commands = {file: dirs for build in discovery.builds for file, dirs in compile_commands(build).items()}
        upstream = discovery.mlir.include_dirs if discovery.mlir else ()
        others = [folder for each in discovery.dependencies for folder in each.include_dirs]
        dirs = [*discovery.settings.include, *upstream, *others]
        return Includes(discovery.root, discovery.files, dirs, commands, overlay)

    @cached_property
    def roots(self) -> list[Path]:
        """The files about MLIR that no other includes. A lit test defines nothing for anyone else."""
        files = [file for file in self.files if not _LIT_TEST.search(self.text(file))]
        included = {target for file in files for _, target in self._included_by(file)}
        roots = [file for file in files if file not in included]
        # Files that include each other behind guards have no root of their own.
        reached = {each for root in roots for each in self.closure(root)}
        for file in files:
            if file not in reached:
                roots.append(file)
                reached.update(self.closure(file))
        return [root for root in roots if any(map(self._is_about_mlir, self.closure(root)))]

    def is_fixture(self, root: Path) -> bool:
        """Whether it is a test's input: it lies among tests, and no build makes a dialect of it."""
        folders = [each for each in root.parents if self._top and self._top in each.parents]
        if root in self._commands or not any(_is_for_tests(each.name) for each in folders):
            return False
        builds = " ".join(
            text_of(top / name) for top in (*folders, *filter(None, [self._top])) for name in _BUILD_FILES
        )
        return not any(
            re.search(rf"\b{re.escape(file.stem)}\b", builds)
            for file in self.closure(root)
            if folders[-1] in file.parents
        )

    def root_of(self, file: Path) -> Path:
        """The smallest root that includes it, or itself."""
        roots = [root for root in self.roots if file in self.closure(root)]
        return min(roots, key=lambda root: len(self.closure(root)), default=file)

    def dirs_for(self, root: Path) -> list[Path]:
        inferred = [base for file in self.closure(root) for base, _ in self._included_by(file)]
        return list(dict.fromkeys([*self._commands.get(root, ()), *self._search_dirs, *inferred]))

    def closure(self, root: Path) -> list[Path]:
        """It, and those of the files that it includes, however deep."""
        files = [root]
        for file in files:
            files += [target for _, target in self._included_by(file) if target not in files]
        return files

    def text(self, file: Path) -> str:
        """Empty if it cannot be read."""
        if file not in self._texts:
            try:
                self._texts[file] = self._overlay[file] if file in self._overlay else read_text(file)
            except OSError as error:
                self._texts[file], self.unreadable[file] = "", str(error.strerror)
        return self._texts[file]

    def _is_about_mlir(self, file: Path) -> bool:
        """It may include MLIR's files only through another project's."""
        found = (self._find(name, file) for name in includes_of(self.text(file)))
        return any('"mlir/' in self.text(each) for each in chain([file], (each[1] for each in found if each)))

    def _included_by(self, file: Path) -> list[tuple[Path, Path]]:
        """Each with the folder that it is found from."""
        if file not in self._edges:
            found = (self._find(name, file) for name in dict.fromkeys(includes_of(self.text(file))))
            self._edges[file] = [each for each in found if each and each[1] in self._by_name.get(each[1].name, ())]
        return self._edges[file]

    def _find(self, name: str, includer: Path) -> tuple[Path, Path] | None:
        for base in (*self._commands.get(includer, ()), *self._search_dirs, includer.parent):
            if os.path.isfile(os.path.join(base, name)):
                return base, (base / name).resolve()
        parts = Path(name).parts
        alike = [file for file in self._by_name.get(Path(name).name, ()) if file.parts[-len(parts) :] == parts]
        nearest = max(alike, key=lambda file: len({*file.parents} & {*includer.parents}), default=None)
        return (nearest.parents[len(parts) - 1], nearest) if nearest else None
