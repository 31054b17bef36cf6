"""The Tensor Operator Set Architecture."""

from . import block_scaled, control_flow, elementwise, layout, op_summaries, reductions, shapes, spelling, windows

__all__ = [
    "block_scaled",
    "control_flow",
    "elementwise",
    "layout",
    "op_summaries",
    "reductions",
    "shapes",
    "spelling",
    "windows",
]
