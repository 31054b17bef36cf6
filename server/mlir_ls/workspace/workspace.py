"""What the documents of one editor or one command share."""

from __future__ import annotations

import importlib
import importlib.util
import sys

from ..ods.registry import Registry
from ..syntax.reader import ShapeCache
from .document import Document

_PYTHON_FRAMES = 12_000  # Each level of nesting takes several.


class Workspace:
    def __init__(self, is_loud: bool) -> None:
        """If it `is_loud`, a fault of ours in a check is raised, not logged."""
        sys.setrecursionlimit(max(sys.getrecursionlimit(), _PYTHON_FRAMES))
        self.registry = Registry(_load_dialect)
        self._cache = ShapeCache(self.registry)
        self._is_loud = is_loud

    def document(self, text: str) -> Document:
        return Document(text, self._cache, self._is_loud)


def _load_dialect(name: str) -> None:
    module = f"mlir_ls.dialects.{name}"
    if importlib.util.find_spec(module):
        importlib.import_module(module)
