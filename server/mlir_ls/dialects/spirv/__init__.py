"""SPIR-V, the intermediate language of Vulkan and OpenCL."""

from ...api import accept_unknown_ops
from . import (
    arithmetic,
    attributes,
    casts,
    composites,
    constants,
    control_flow,
    functions,
    groups,
    images,
    matrices,
    memory,
    modules,
    type_syntax,
)

__all__ = [
    "arithmetic", "attributes", "casts", "composites", "constants", "control_flow", "functions", "groups", "images",
    "matrices", "memory", "modules", "type_syntax",
]  # fmt: skip

accept_unknown_ops("spirv")
