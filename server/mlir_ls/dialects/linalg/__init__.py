"""Structured operations on tensors and buffers."""

from ...api import Op, Problems, attribute_invariant, cpp_class, is_named, summaries
from . import contractions, convolutions, packing, shaping, structured, syntax, winograd
from .named import NAMED, Named

__all__ = ["contractions", "convolutions", "packing", "shaping", "structured", "syntax", "winograd"]

cpp_class("linalg::IteratorTypeAttr")(lambda value: is_named(value, "linalg.iterator_type"))


@attribute_invariant("linalg.*")
def has_no_other_attributes(op: Op) -> Problems:
    for name in op.attributes:
        if name.startswith("linalg.") and name != structured.MEMOIZED_MAPS:
            yield op.plain_error(f"attribute '\"{name}\"' not supported by the linalg dialect")


def _summary(named: Named) -> str:
    if not named.loops:
        return f"Applies `{named.function}` to each element."
    left, right, *_, output = (f"`[{', '.join(word.strip('-').lower())}]`" for word in named.subscripts.split())
    if named.function.startswith("pool_"):
        return f"Combines each window of {left} by `{named.function.removeprefix('pool_')}`, into {output}."
    zero_points = ", each less its zero point," * (named.function == "quantized_product")
    if named.subscripts.islower():
        return f"Multiplies {left} by {right}{zero_points} and adds the products to {output}."
    return f"Convolves {left} with the filter {right}{zero_points} and adds that to {output}."


summaries(
    "linalg",
    {name.removeprefix("linalg."): _summary(named) for name, named in NAMED.items()}
    | {
        "broadcast": "Repeats the input along the dimensions that the output adds.",
        "contract": "Multiplies two operands and sums over the loops that the output's map leaves out.",
        "copy": "Copies each element, converting it to the output's element type.",
        "elementwise": "Applies the function that its kind names to each element.",
        "fill": "Sets every element of the output to one value.",
        "fill_rng_2d": "Fills a matrix with pseudo-random numbers between two bounds, from a seed.",
        "generic": "Runs its body in a nest of loops, on the elements that a map picks from each operand.",
        "index": "Gives the current index of one loop of the structured op around it.",
        "map": "Computes each element of the output from the inputs' elements in the same place.",
        "pack": "Cuts dimensions of a tensor into tiles, which become its innermost dimensions.",
        "reduce": "Combines the elements along the given dimensions.",
        "softmax": "Turns the values along one dimension into weights that sum to 1.",
        "transpose": "Reorders the dimensions of the input.",
        "unpack": "Joins the tiles of a packed tensor again.",
        "winograd_filter_transform": "Prepares a filter for Winograd's convolution.",
        "winograd_input_transform": "Cuts an image into tiles and prepares them for Winograd's convolution.",
        "winograd_output_transform": "Turns the tiles that Winograd's convolution gives into an image.",
        "yield": "Ends a structured op's body with an element for each output.",
    },
)
