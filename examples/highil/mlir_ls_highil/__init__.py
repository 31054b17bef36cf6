"""HighIL for mlir-ls. Importing this registers all of it."""

from importlib import resources

from mlir_ls.api import define_dialect

from . import signatures, types

__all__ = ["signatures", "types"]

define_dialect("highil", catalogue=resources.files(__name__) / "highil.json")
