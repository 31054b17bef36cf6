"""Loops, conditions and memory accesses described by affine maps."""

from ...api import summaries
from . import indices, loops, meanings, memory

__all__ = ["indices", "loops", "meanings", "memory"]

summaries(
    "affine",
    {
        "apply": "Evaluates an affine map of one result.",
        "delinearize_index": "Splits a flat index into one index for each extent of a basis.",
        "dma_start": "Starts copying elements from one memref to another, without waiting.",
        "dma_wait": "Waits for the copy with the given tag to end.",
        "for": "Loops between affine bounds by a constant step.",
        "if": "Runs the first region if the operands lie in an integer set, and else the second.",
        "linearize_index": "Combines indices into a flat one, by the extents of a basis.",
        "load": "Reads an element of a memref at affine subscripts.",
        "max": "The greatest of an affine map's results.",
        "min": "The least of an affine map's results.",
        "parallel": "A nest of affine loops whose iterations may run in any order, with optional reductions.",
        "prefetch": "Hints that an element of a memref will soon be used.",
        "store": "Writes an element of a memref at affine subscripts.",
        "vector_load": "Reads a vector from a memref, starting at affine subscripts.",
        "vector_store": "Writes a vector to a memref, starting at affine subscripts.",
        "yield": "Hands values from a region to the affine op around it.",
    },
)
