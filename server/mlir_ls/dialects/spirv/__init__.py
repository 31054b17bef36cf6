"""SPIR-V, the intermediate language of Vulkan and OpenCL."""

from ...api import accept_unknown_ops
from . import (
    arithmetic,
    atomics,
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
    spec_constants,
    type_syntax,
    variables,
)

__all__ = [
    "arithmetic", "atomics", "attributes", "casts", "composites", "constants", "control_flow", "functions", "groups",
    "images", "matrices", "memory", "modules", "spec_constants", "type_syntax", "variables",
]  # fmt: skip

accept_unknown_ops("spirv")
