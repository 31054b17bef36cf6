"""Computing with the shapes of tensors, and stating constraints on them."""

from ...api import accept_unknown_ops, summaries
from . import arithmetic, regions

__all__ = ["arithmetic", "regions"]

accept_unknown_ops("shape")

summaries(
    "shape",
    {
        "add": "The sum of two sizes.",
        "any": "A shape whose extents may each be taken from any of the operands.",
        "assuming": "Runs a region that may rely on what a witness vouches for.",
        "assuming_all": "A witness that holds if all the operands do.",
        "assuming_yield": "Gives the results of an `assuming`.",
        "broadcast": "The shape that the operands broadcast to.",
        "concat": "The extents of one shape followed by those of another.",
        "const_shape": "A constant shape.",
        "const_size": "A constant size.",
        "const_witness": "A witness that is known to hold, or known not to.",
        "cstr_broadcastable": "A witness that the shapes can be broadcast together.",
        "cstr_eq": "A witness that the shapes are equal.",
        "cstr_require": "A witness that a condition holds.",
        "debug_print": "Prints a shape or a size, and passes it on.",
        "dim": "One extent of a shaped value.",
        "div": "The quotient of two sizes, rounded down.",
        "from_extent_tensor": "The shape whose extents a tensor holds.",
        "from_extents": "The shape with the given extents.",
        "func": "Defines a function that computes shapes.",
        "function_library": "Shape functions, and the ops that each of them describes.",
        "get_extent": "One extent of a shape.",
        "index_to_size": "Converts an index to a size.",
        "is_broadcastable": "Whether the shapes can be broadcast together.",
        "max": "The greater of two sizes, or of each pair of extents.",
        "meet": "The most specific shape or size that agrees with both operands.",
        "min": "The lesser of two sizes, or of each pair of extents.",
        "mul": "The product of two sizes.",
        "num_elements": "The product of a shape's extents.",
        "rank": "The number of a shape's extents.",
        "reduce": "Folds a region over the extents of a shape.",
        "return": "Leaves a shape function with the given results.",
        "shape_eq": "Whether the shapes are equal.",
        "shape_of": "The shape of a value.",
        "size_to_index": "Converts a size to an index.",
        "split_at": "The extents before an index, and those from it on.",
        "to_extent_tensor": "A tensor that holds a shape's extents.",
        "value_as_shape": "The shape whose extents a value holds.",
        "value_of": "The value in a pair of a value and a shape.",
        "with_shape": "Pairs a value with a shape.",
        "yield": "Hands values from a region to the op around it.",
    },
)
