"""Tensors as values."""

from ...api import summaries
from . import construction, meanings, reshapes, slices

__all__ = ["construction", "meanings", "reshapes", "slices"]

summaries(
    "tensor",
    {
        "bitcast": "Reads a tensor's elements as another type of the same width.",
        "cast": "The same tensor, with more or less of its shape known.",
        "collapse_shape": "The same elements, with groups of dimensions merged.",
        "concat": "Joins tensors along one dimension.",
        "dim": "The extent of one of a tensor's dimensions.",
        "empty": "A tensor of the given shape whose elements are unspecified.",
        "expand_shape": "The same elements, with dimensions split into groups.",
        "extract": "Reads an element of a tensor.",
        "extract_slice": "A part of a tensor, given by offsets, sizes and strides.",
        "from_elements": "A tensor of the given elements, in row-major order.",
        "gather": "Collects elements or slices of a tensor from the given coordinates.",
        "generate": "A tensor whose elements a region computes from their indices.",
        "insert": "A copy of a tensor with one element replaced.",
        "insert_slice": "A copy of a tensor with a part replaced.",
        "pad": "Extends a tensor at both ends of each dimension, with values from a region.",
        "parallel_insert_slice": "One thread's part of a parallel op's result.",
        "rank": "The number of a tensor's dimensions.",
        "reshape": "The same elements, in a shape that another tensor holds.",
        "scatter": "A copy of a tensor with elements or slices written at the given coordinates.",
        "splat": "A tensor whose every element is the given value.",
        "yield": "Gives the element that a generate or pad region computed.",
    },
)
