"""The instructions of AMD's GPUs, on memrefs and vectors."""

from . import lanes, memory, products

__all__ = ["lanes", "memory", "products"]
