"""Convolutions and poolings. Their maps can go wrong by a zero stride or dilation, or by being spelt out."""

from __future__ import annotations

from ...api import AffineExpr, Binary, Constant, Dim, Op, Problems, Symbol, invariant
from .named import NAMED
from .structured import nest_of


def _scaled_loop(term: AffineExpr) -> Dim | None:
    match term:
        case Dim():
            return term
        case Binary("*", Dim() as loop, Constant() | Symbol()):
            return loop
    return None


def _loops_of(subscript: AffineExpr) -> list[Dim | None]:
    """One loop, or the two of a sliding window. None stands for anything else."""
    if isinstance(subscript, Binary) and subscript.operator == "+":
        return [_scaled_loop(subscript.left), _scaled_loop(subscript.right)]
    return [subscript if isinstance(subscript, Dim) else None]


@invariant("ConvolutionOpInterface")
def each_loop_has_a_role(op: Op) -> Problems:
    if len(op.types("inputs")) < 2 or len(op.types("outputs")) != 1:
        yield op.plain_error("expected op with 2 inputs and 1 output")
    loop_count, maps = nest_of(op)
    if len(maps) < 3:
        return
    image, filter, output = maps[0], maps[1], maps[-1]
    in_image = [loop for subscript in image.results for loop in _loops_of(subscript)]
    if None in in_image or len(set(in_image)) != len(in_image):
        yield op.plain_error("unexpected input index map for convolutions")
    if not filter.is_projected_permutation() or not output.is_projected_permutation():
        yield op.plain_error("expected output/filter indexing maps to be projected permutations")
    parallel = NAMED[op.name].maps()[-1].results
    for loop in dict.fromkeys(output.results + filter.results):
        is_in_both = loop in output.results and loop in filter.results
        is_in_window = loop in in_image and loop not in image.results
        if is_in_window if is_in_both else loop not in in_image:
            yield op.plain_error("unexpected loop dimension for convolution op")
        if loop in output.results and loop not in parallel:
            yield op.plain_error("expected all iterators used to access outputs to be parallel")
        if loop not in output.results and loop in parallel:
            yield op.plain_error("expected all iterators not used to access outputs to be reduction")
    if len({*output.results, *filter.results}) != loop_count:
        yield op.plain_error("unexpected loop dimension for convolution op")
    if op.release >= 20 and len(in_image) == len(image.results):
        yield op.plain_error("expected convolved dim to be non-empty")
