"""Ops that upstream has renamed. The name that looks most like an old one often means something else."""

from __future__ import annotations

from collections.abc import Mapping

RENAMED_OPS: Mapping[str, str] = {
    "arith.maxf": "arith.maximumf",
    "arith.minf": "arith.minimumf",
    "bufferization.to_memref": "bufferization.to_buffer",
    "builtin.func": "func.func",
    "linalg.init_tensor": "tensor.empty",
    "llvm.mlir.null": "llvm.mlir.zero",
    "math.abs": "math.absf",
    "memref.buffer_cast": "bufferization.to_buffer",
    "memref.tensor_load": "bufferization.to_tensor",
    "scf.foreach_thread": "scf.forall",
    "tosa.div": "tosa.intdiv",
    "tosa.int_div": "tosa.intdiv",
    "tosa.reduce_prod": "tosa.reduce_product",
    "vector.extractelement": "vector.extract",
    "vector.insertelement": "vector.insert",
    "vector.splat": "vector.broadcast",
}
"""Today's op with the same meaning. Its syntax may differ."""
