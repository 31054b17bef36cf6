"""A language server for MLIR."""

__version__ = "0.1.0"
