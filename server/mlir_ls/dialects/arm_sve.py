"""Arm's scalable vector extension. Its definitions hold all of its rules."""

from ..api import summaries

_MASKED = {
    "addf": "Adds floats",
    "addi": "Adds integers",
    "divf": "Divides floats",
    "divi_signed": "Divides signed integers",
    "divi_unsigned": "Divides unsigned integers",
    "mulf": "Multiplies floats",
    "muli": "Multiplies integers",
    "subf": "Subtracts floats",
    "subi": "Subtracts integers",
}

summaries(
    "arm_sve",
    {
        **{f"masked.{name}": f"{action} where a mask is set." for name, action in _MASKED.items()},
        "convert_from_svbool": "Narrows a predicate of the full width to one with fewer lanes.",
        "convert_to_svbool": "Widens a predicate to the full width.",
        "dupq_lane": "Fills a vector with one of its own 128-bit segments.",
        "intr.bfmmla": "Multiplies two matrices of bf16, and adds a matrix of f32.",
        "psel": "The first predicate if a bit of the second is set, and else all false.",
        "sdot": "Adds the dot products of groups of four signed integers to accumulators.",
        "smmla": "Multiplies two matrices of signed bytes, and adds a matrix of i32.",
        "udot": "Adds the dot products of groups of four unsigned integers to accumulators.",
        "ummla": "Multiplies two matrices of unsigned bytes, and adds a matrix of i32.",
        "usmmla": "Multiplies a matrix of unsigned bytes by one of signed bytes, and adds a matrix of i32.",
        "zip.x2": "Interleaves two vectors into two.",
        "zip.x4": "Interleaves four vectors into four.",
    },
)
