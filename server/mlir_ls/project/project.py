"""One project: its settings, what its `.td` files define, and the context that they make."""

from __future__ import annotations

import sys
from collections import ChainMap
from collections.abc import Collection
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from ..base import gc_policy
from ..ods.context import Context, Entries
from ..ods.model.documentation import Documentation
from .definitions import Definitions, read_definitions
from .discovery import Discovery, chosen_release
from .plug_ins import ExtensionLoader
from .preferences import NO_PREFERENCES, Preferences
from .settings import read_settings

if TYPE_CHECKING:
    from .includes import Includes

_PYTHON_FRAMES = 12_000  # Each level of nesting takes several.


class Project:
    """It has upstream's dialects alone until it is loaded."""

    def __init__(
        self, root: Path | None = None, is_strict: bool = True, preferences: Preferences = NO_PREFERENCES
    ) -> None:
        sys.setrecursionlimit(max(sys.getrecursionlimit(), _PYTHON_FRAMES))
        self.root = root
        self.settings = read_settings(root)
        self.prefer(preferences)
        self.upstream_documentation: dict[str, Documentation] = {}
        """Filled as it is asked for, a dialect at a time."""
        self.is_loaded = False
        self._is_strict = is_strict
        self._discovery: Discovery | None = None

    @cached_property
    def context(self) -> Context:
        context = Context(ExtensionLoader(), self._is_strict, self.definitions.entries)
        context.documentation = self.upstream_documentation
        return context

    @property
    def discovery(self) -> Discovery:
        if self._discovery is None or self._discovery.preferences != self.preferences:
            self._discovery = Discovery(self.root, self.preferences)
        return self._discovery

    def prefer(self, preferences: Preferences) -> None:
        """They hold once it is loaded again. Until its context is made, the release holds at once."""
        self.preferences = preferences
        if "context" not in vars(self):
            self.release = chosen_release(preferences, self.settings, None)
            self.definitions = Definitions(Entries(release=self.release.release))

    def load(self) -> Project:
        """For a command, which has nothing to do until the definitions are read."""
        if not self.is_loaded:
            with gc_policy.building():
                self.adopt(self.discovery, read_definitions(self.discovery, {}))
        return self

    def adopt(self, discovery: Discovery, definitions: Definitions) -> Collection[str] | None:
        """Gives the dialects whose users must be read again, or None for all."""
        self._discovery, self.settings, self.definitions = discovery, discovery.settings, definitions
        self.release, self.is_loaded = discovery.release, True
        vars(self).pop("_includes", None)
        self.context.add_passes(key[2:] for key in definitions.documentation if key.startswith("--"))
        self.context.documentation = ChainMap(definitions.documentation, self.upstream_documentation)
        return self.context.redefine(definitions.entries)

    @property
    def program_folders(self) -> list[Path]:
        """Where its builds put their tools."""
        return [build / name for build in self.discovery.builds for name in ("bin", "tools")]

    def close(self) -> None:
        if "context" in vars(self):
            self.context.close()

    def root_file_of(self, file: Path) -> Path:
        """A `.td` file that includes this one, which may not stand alone; or itself."""
        return self._includes.root_of(file)

    def include_dirs(self, file: Path) -> list[Path]:
        """A file that is not the project's has no more to go by than the folders that it is in."""
        dirs = self._includes.dirs_for(self.root_file_of(file))
        return dirs if file in self.discovery.files else [*dirs, *file.parents]

    @cached_property
    def _includes(self) -> Includes:
        from .includes import Includes  # Only here, since it needs the TableGen reader.

        return Includes.of_project(self.discovery, {})
