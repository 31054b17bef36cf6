"""Arm's fixed-width vector instructions."""

from __future__ import annotations

from ..api import IntegerType, VectorType, bit_width, cpp_function, summaries

summaries(
    "arm_neon",
    {
        "2d.sdot": "Adds the dot products of two matrices' rows of four signed bytes to accumulators.",
        "intr.bfmmla": "Multiplies two matrices of bf16, and adds a matrix of f32.",
        "intr.sdot": "Adds the dot products of groups of four signed bytes to accumulators.",
        "intr.smmla": "Multiplies two matrices of signed bytes, and adds a matrix of i32.",
        "intr.smull": "Multiplies signed integers into results of twice their width.",
        "intr.ummla": "Multiplies two matrices of unsigned bytes, and adds a matrix of i32.",
        "intr.usmmla": "Multiplies a matrix of unsigned bytes by one of signed bytes, and adds a matrix of i32.",
    },
)


@cpp_function("scaleElementBitwidth")
def with_wider_elements(type: VectorType, factor: int) -> VectorType:
    return type.with_element(IntegerType(bit_width(type.element_type) * factor))
