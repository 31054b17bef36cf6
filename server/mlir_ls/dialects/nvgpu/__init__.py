"""The instructions of NVIDIA's GPUs, on memrefs and vectors."""

from ...api import Op, Problems, invariant
from . import memory, products

__all__ = ["memory", "products"]


@invariant("nvgpu.rcp")
def is_approximate_and_flushes_to_zero(op: Op) -> Problems:
    rounding = op.enum("rounding")
    if rounding != "approx" or not op.flag("ftz"):
        yield op.error(f"has a limitation. #nvgpu<rcp_rounding_mode {rounding}> or non-ftz is not supported yet.")
