"""What the documents of one editor or one command share."""

from __future__ import annotations

import gc
import importlib
import importlib.util
import sys
from collections import ChainMap
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from ..ods.documentation import Documentation
from ..ods.registry import Registry
from ..syntax.reader import ShapeCache
from . import plugins
from .document import Document
from .project import Project, read_project
from .survey import Survey

if TYPE_CHECKING:
    from .includes import Includes

_PYTHON_FRAMES = 12_000  # Each level of nesting takes several.


class Workspace:
    def __init__(self, is_loud: bool) -> None:
        """If it `is_loud`, a fault of ours in a check is raised, not logged."""
        sys.setrecursionlimit(max(sys.getrecursionlimit(), _PYTHON_FRAMES))
        self.survey = Survey()
        self.project = Project()
        self.upstream_documentation: dict[str, Documentation] = {}
        """Filled as it is asked for, a dialect at a time."""
        self._is_loud = is_loud
        self._renew_registry()

    @staticmethod
    def of_folder(folder: Path) -> Workspace:
        """For a command, which has nothing to do until the definitions are read."""
        workspace, survey = Workspace(is_loud=True), Survey([folder])
        gc.disable()  # It would double the time of reading.
        try:
            workspace.adopt(survey, read_project(survey, {}) if survey.has_definitions else Project())
        finally:
            gc.enable()
        return workspace

    def adopt(self, survey: Survey, project: Project) -> bool:
        """Whether diagnostics may now differ. A document keeps the registry that it was made with."""
        is_redefined = project.entries != self.project.entries
        has_changed = is_redefined or survey.settings.severity != self.survey.settings.severity
        self.survey, self.project = survey, project
        vars(self).pop("_includes", None)
        if is_redefined:
            self._renew_registry()
        self._share_documentation()
        return has_changed

    def document(self, text: str) -> Document:
        return Document(text, self._cache, self._is_loud)

    def root_of(self, file: Path) -> Path:
        """A `.td` file that includes this one, which may not stand alone; or itself."""
        return self._includes.root_of(file)

    def include_dirs(self, file: Path) -> list[Path]:
        """A file outside the workspace's folders has no more to go by than the folders that it is in."""
        dirs = self._includes.dirs_for(self.root_of(file))
        return dirs if file in self.survey.files else [*dirs, *file.parents]

    @cached_property
    def _includes(self) -> Includes:
        from .includes import Includes  # Only here, since it needs the TableGen reader.

        return Includes.of_project(self.survey, {})

    def _renew_registry(self) -> None:
        self.registry = Registry(_load_dialect, self.project.entries, plugins)
        self._cache = ShapeCache(self.registry)
        self._share_documentation()

    def _share_documentation(self) -> None:
        self.registry.documentation = ChainMap(self.project.documentation, self.upstream_documentation)


def _load_dialect(name: str) -> None:
    module = f"mlir_ls.dialects.{name}"
    if name.isidentifier() and importlib.util.find_spec(module):
        importlib.import_module(module)
    plugins.load(name)
