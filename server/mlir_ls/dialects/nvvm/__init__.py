"""The intrinsics of NVIDIA's GPUs."""

from ...api import accept_unknown_ops
from . import conversions, fragments, memory, mma, synchronization, targets, tensor_memory, warps, wgmma

__all__ = ["conversions", "fragments", "memory", "mma", "synchronization", "targets", "tensor_memory", "warps", "wgmma"]

accept_unknown_ops("nvvm")
