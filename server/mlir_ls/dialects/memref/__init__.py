"""Buffers in memory."""

from ...api import summaries
from . import access, allocation, casts, meanings, reshapes, views

__all__ = ["access", "allocation", "casts", "meanings", "reshapes", "views"]

summaries(
    "memref",
    {
        "alloc": "Allocates a buffer on the heap.",
        "alloca": "Allocates a buffer on the stack, until the enclosing scope ends.",
        "alloca_scope": "Runs a region, and frees its stack buffers at the end.",
        "alloca_scope.return": "Hands values out of an alloca_scope.",
        "assume_alignment": "Promises that a buffer's address is a multiple of the alignment.",
        "atomic_rmw": "Atomically combines a value into an element, and gives the element.",
        "atomic_yield": "Gives the new value of a generic_atomic_rmw's element.",
        "cast": "Views a buffer with more or less of its shape and layout known.",
        "collapse_shape": "Views a buffer with groups of dimensions merged.",
        "copy": "Copies one buffer's elements into another of the same shape.",
        "dealloc": "Frees a buffer that alloc made.",
        "dim": "The extent of one of a buffer's dimensions.",
        "distinct_objects": "Promises that the given buffers do not overlap.",
        "dma_start": "Starts copying elements from one buffer to another, without waiting.",
        "dma_wait": "Waits for the copy with the given tag to end.",
        "expand_shape": "Views a buffer with dimensions split into groups.",
        "extract_aligned_pointer_as_index": "The address of a buffer's data, as an index.",
        "extract_strided_metadata": "Takes a buffer apart into its base, offset, sizes and strides.",
        "generic_atomic_rmw": "Atomically replaces an element with what a region computes from it.",
        "get_global": "The buffer of a named global.",
        "global": "Defines or declares a named buffer that lasts as long as the program.",
        "load": "Reads an element of a buffer.",
        "memory_space_cast": "Views a buffer as being in another memory space.",
        "prefetch": "Hints that an element of a buffer will soon be used.",
        "rank": "The number of a buffer's dimensions.",
        "realloc": "Gives a one-dimensional buffer a new size, keeping its elements.",
        "reinterpret_cast": "Views a buffer's base with a new offset, sizes and strides.",
        "reshape": "Views a buffer with a shape that another buffer holds.",
        "store": "Writes an element of a buffer.",
        "subview": "Views a part of a buffer, given by offsets, sizes and strides.",
        "transpose": "Views a buffer with its dimensions permuted.",
        "view": "Views a buffer of bytes, from an offset, as having another shape and element type.",
    },
)
