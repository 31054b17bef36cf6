"""Tensors that store only their nonzero elements."""

from ...api import summaries
from . import encoding, encoding_syntax, iteration, regions, storage, tensors

__all__ = ["encoding", "encoding_syntax", "iteration", "regions", "storage", "tensors"]

summaries(
    "sparse_tensor",
    {
        "assemble": "Makes a sparse tensor from its positions, coordinates and values.",
        "binary": "Says what to compute where both, or just one, of two tensors store an element.",
        "coiterate": "Loops over several iteration spaces together, with a case for each set that has an element.",
        "compress": "Puts an expanded innermost level back into its tensor.",
        "concatenate": "Joins tensors along one dimension.",
        "convert": "The same elements in another storage format.",
        "coordinates": "The buffer that holds the coordinates of one level.",
        "coordinates_buffer": "The one buffer that holds the coordinates of all the trailing COO levels.",
        "crd_translate": "Maps coordinates from dimensions to levels, or back.",
        "disassemble": "Copies out a sparse tensor's positions, coordinates and values.",
        "expand": "Makes dense buffers in which to build up a tensor's innermost level.",
        "extract_iteration_space": "The stored coordinates of some of a tensor's levels, to loop over.",
        "extract_value": "The element that an iterator points at.",
        "foreach": "Runs its body for each stored element of a tensor.",
        "has_runtime_library": "Whether the code is lowered to calls of the runtime library.",
        "iterate": "Loops over an iteration space, carrying values from one iteration to the next.",
        "load": "Gives a tensor again once its storage has been changed.",
        "lvl": "The size of one of a tensor's levels.",
        "new": "Reads a sparse tensor from a source such as a file.",
        "number_of_entries": "How many elements a tensor stores.",
        "out": "Writes a sparse tensor to a destination such as a file.",
        "positions": "The buffer that holds the positions of one level.",
        "print": "Prints a sparse tensor's storage, for debugging.",
        "push_back": "Appends a value to a buffer, which grows if it is full.",
        "reduce": "Combines two values with a region, starting from an identity.",
        "reinterpret_map": "Views the same storage under another map from dimensions to levels.",
        "reorder_coo": "Sorts the elements of a COO tensor.",
        "select": "Keeps an element if a region gives true for it.",
        "slice.offset": "The offset of a slice in one dimension.",
        "slice.stride": "The stride of a slice in one dimension.",
        "sort": "Sorts tuples of coordinates in a buffer, and other buffers along with them.",
        "storage_specifier.get": "Reads one of the sizes that describe a tensor's storage.",
        "storage_specifier.init": "Makes a record of the sizes that describe a tensor's storage.",
        "storage_specifier.set": "Replaces one of the sizes that describe a tensor's storage.",
        "unary": "Says what to compute where a tensor stores an element, and where it does not.",
        "values": "The buffer that holds a tensor's stored elements.",
        "yield": "Hands values from a region to the op around it.",
    },
)
