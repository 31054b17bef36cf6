"""The Tensor Operator Set Architecture."""

from . import (
    bare_enums,
    block_scaled,
    control_flow,
    elementwise,
    fourier,
    layout,
    op_summaries,
    reductions,
    rescale,
    shapes,
    variables,
    windows,
)

__all__ = [
    "bare_enums", "block_scaled", "control_flow", "elementwise", "fourier", "layout", "op_summaries", "reductions",
    "rescale", "shapes", "variables", "windows",
]  # fmt: skip
