"""Vectors of any rank, fixed or scalable."""

from ...api import summaries
from . import arithmetic, casts, contractions, elements, masks, meanings, memory, slices, transfers

__all__ = ["arithmetic", "casts", "contractions", "elements", "masks", "meanings", "memory", "slices", "transfers"]

summaries(
    "vector",
    {
        "bitcast": "Reads a vector's bits as elements of another type.",
        "broadcast": "Repeats a scalar or a vector along new and unit dimensions.",
        "compressstore": "Writes the elements that a mask selects next to one another.",
        "constant_mask": "A mask that is set up to a constant bound in each dimension.",
        "contract": "Sums products of two vectors' elements into an accumulator, as indexing maps direct.",
        "create_mask": "A mask that is set up to a given bound in each dimension.",
        "deinterleave": "Splits a vector into its even and its odd elements.",
        "expandload": "Reads consecutive elements into the places that a mask selects.",
        "extract": "The element or the smaller vector at a position.",
        "extract_strided_slice": "The part of a vector given by offsets, sizes and strides.",
        "fma": "Multiplies and adds with one rounding, element by element.",
        "from_elements": "A vector of the given scalars, in row-major order.",
        "gather": "Reads elements at a vector of indices, where a mask is set.",
        "insert": "A vector with the element or the smaller vector at a position replaced.",
        "insert_strided_slice": "A vector with the part at the given offsets replaced.",
        "interleave": "Takes elements from two vectors by turns.",
        "load": "Reads a vector from a buffer.",
        "mask": "Runs one op on only the elements that a mask selects.",
        "maskedload": "Reads the elements that a mask selects from a buffer.",
        "maskedstore": "Writes the elements that a mask selects to a buffer.",
        "multi_reduction": "Combines a vector's elements along some of its dimensions.",
        "outerproduct": "Multiplies each element of a vector by each of another, or by a scalar.",
        "print": "Prints a value, a string or punctuation, for debugging.",
        "reduction": "Combines all of a one-dimensional vector's elements into a scalar.",
        "scalable.extract": "A part of a one-dimensional scalable vector.",
        "scalable.insert": "A one-dimensional scalable vector with a part replaced.",
        "scan": "The running combination of a vector's elements along one dimension.",
        "scatter": "Writes elements at a vector of indices, where a mask is set.",
        "shape_cast": "The same elements in another shape.",
        "shuffle": "Picks rows from two vectors by their numbers.",
        "step": "The indices 0, 1, 2 and so on, as a vector.",
        "store": "Writes a vector to a buffer.",
        "to_elements": "Takes a vector apart into its scalars, in row-major order.",
        "transfer_read": "Reads a vector from a buffer or a tensor, permuted and padded as needed.",
        "transfer_write": "Writes a vector to a buffer or a tensor, permuted and clipped as needed.",
        "transpose": "Permutes a vector's dimensions.",
        "type_cast": "Views a buffer of scalars as a buffer of vectors.",
        "vscale": "The factor by which scalable dimensions are multiplied at run time.",
        "yield": "Hands values from a region to the op around it.",
    },
)
