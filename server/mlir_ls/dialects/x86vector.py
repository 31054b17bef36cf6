"""Vector instructions of x86."""

from __future__ import annotations

from ..api import ElementsAttr, Op, Problems, invariant, summaries

summaries(
    "x86vector",
    {
        "avx.bcst_to_f32.packed": "Widens one 16-bit float in memory, and fills a vector of f32 with it.",
        "avx.cvt.packed.even.indexed_to_f32": "Widens the 16-bit floats at even places in memory to f32.",
        "avx.cvt.packed.odd.indexed_to_f32": "Widens the 16-bit floats at odd places in memory to f32.",
        "avx.dot.i8": "Adds the dot products of groups of four bytes to 32-bit accumulators.",
        "avx.intr.dot": "The dot products of the low and of the high halves of two vectors.",
        "avx.rsqrt": "Approximates one over the square root of each element.",
        "avx512.cvt.packed.f32_to_bf16": "Narrows each f32 to bf16.",
        "avx512.dot": "Adds the dot products of pairs of bf16 to f32 accumulators.",
        "avx512.mask.compress": "Packs the elements that a mask selects at the start of a vector.",
        "avx512.mask.rndscale": "Rounds the elements that a mask selects to a number of fraction bits.",
        "avx512.mask.scalef": "Multiplies the elements that a mask selects by powers of two.",
        "avx512.vp2intersect": "Two masks that show which elements of each vector occur in the other.",
    },
)


@invariant("x86vector.avx512.mask.compress")
def fills_up_from_one_source(op: Op) -> Problems:
    source, result = op.optional_value("src"), op.type("dst")
    if source and op.has("constant_src"):
        yield op.plain_error("cannot use both src and constant_src", source)
    if source and source.type != result:
        yield op.plain_error("failed to verify that src and dst have same type", source)
    if op.has("constant_src") and op.attribute("constant_src", ElementsAttr).type != result:
        yield op.plain_error("failed to verify that constant_src and dst have same type")
