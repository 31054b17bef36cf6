"""What has become of the ops that upstream has renamed or removed. The most alike name often means something else."""

from __future__ import annotations

from typing import NamedTuple


class Fate(NamedTuple):
    last: int
    """The last release that has the op."""
    name: str | None
    """Today's op with the same meaning. Its syntax may differ."""
    advice: str = ""


def _moved(last: int, old: str, new: str, names: str) -> dict[str, Fate]:
    """In `names`, `a:b` is a name that changed as well."""
    pairs = (name.partition(":") for name in names.split())
    return {f"{old}.{before}": Fate(last, f"{new}.{after or before}") for before, _, after in pairs}


def _gone(last: int, dialect: str, names: str, advice: str) -> dict[str, Fate]:
    return {f"{dialect}.{name}": Fate(last, None, advice) for name in names.split()}


_ARITHMETIC = """addf addi and:andi bitcast ceildivi_signed:ceildivsi cmpf cmpi constant divf divi_signed:divsi
    divi_unsigned:divui floordivi_signed:floordivsi fpext:extf fptosi fptoui fptrunc:truncf index_cast mulf muli negf
    or:ori remf remi_signed:remsi remi_unsigned:remui sexti:extsi shift_left:shli shift_right_signed:shrsi
    shift_right_unsigned:shrui sitofp subf subi trunci uitofp xor:xori zexti:extui"""
_SHARED = "arrive arrive.expect_tx arrive.nocomplete init inval test.wait try_wait.parity"
_COLLECTIVES = """all_gather all_reduce all_slice all_to_all broadcast gather get_sharding mesh:grid
    mesh_shape:grid_shape neighbors_linear_indices process_linear_index process_multi_index recv reduce reduce_scatter
    scatter send shard shard_shape sharding shift update_halo"""
_X86 = """avx.intr.dp.ps.256 avx.intr.rsqrt.ps.256 avx512.intr.mask.compress avx512.intr.mask.rndscale.pd.512
    avx512.intr.mask.rndscale.ps.512 avx512.intr.mask.scalef.pd.512 avx512.intr.mask.scalef.ps.512
    avx512.intr.vp2intersect.d.512 avx512.intr.vp2intersect.q.512"""
_AMX = "tdpbf16ps tdpbssd tdpbsud tdpbusd tdpbuud tdpfp16ps tileloadd64 tilestored64 tilezero"
_JOINT = "INTEL.JointMatrixLoad INTEL.JointMatrixMad INTEL.JointMatrixStore INTEL.JointMatrixWorkItemLength"
_INTRINSIC = "call the intrinsic with 'llvm.call_intrinsic'"

_FATES = {
    **_moved(12, "std", "memref", "alloc alloca dealloc dim load store subview view memref_cast:cast"),
    **_moved(11, "std", "tensor", "extract_element:extract tensor_cast:cast"),
    **_moved(13, "std", "arith", _ARITHMETIC),
    **_moved(13, "std", "math", "absf ceilf:ceil floorf:floor copysign fmaf:fma"),
    **_moved(13, "memref", "bufferization", "buffer_cast:to_buffer tensor_load:to_tensor"),
    **_moved(14, "std", "arith", "select"),
    **_moved(14, "std", "cf", "assert br cond_br switch"),
    **_moved(14, "std", "func", "call call_indirect return"),
    **_moved(14, "builtin", "func", "func"),
    **_moved(15, "linalg", "tensor", "init_tensor:empty"),
    **_moved(15, "math", "math", "abs:absf"),
    **_moved(16, "scf", "scf", "foreach_thread:forall foreach_thread.perform_concurrently:forall.in_parallel"),
    **_moved(17, "arith", "arith", "maxf:maximumf minf:minimumf"),
    **_moved(17, "llvm", "llvm", "mlir.null:mlir.zero"),
    **_moved(18, "tosa", "tosa", "div:intdiv"),
    **_moved(19, "arm_sme", "arm_sme", "move_tile_slice_to_vector:extract_tile_slice"),
    **_moved(19, "arm_sme", "arm_sme", "move_vector_to_tile_slice:insert_tile_slice"),
    **_moved(19, "llvm", "llvm", "intr.experimental.stepvector:intr.stepvector"),
    **_moved(19, "vector", "gpu", "warp_execute_on_lane_0"),
    **_gone(19, "gpu", "module_end", "a 'gpu.module' needs no terminator"),
    **_gone(19, "spirv", _JOINT, "use the 'spirv.KHR.CooperativeMatrix' ops"),
    **_gone(19, "vector", "reshape", "use 'vector.shape_cast'"),
    **_moved(20, "bufferization", "bufferization", "to_memref:to_buffer"),
    **_moved(20, "linalg", "linalg", "elemwise_binary:elementwise elemwise_unary:elementwise"),
    **_moved(20, "nvvm", "nvvm", "cvt.float.to.tf32:convert.float.to.tf32 vote.ballot.sync:vote.sync"),
    **_moved(20, "rocdl", "rocdl", "waitcnt:s.waitcnt"),
    **_moved(20, "tensor", "linalg", "pack unpack"),
    **_moved(20, "tosa", "tosa", "int_div:intdiv reduce_prod:reduce_product"),
    **_moved(20, "tosa", "tosa", "variable.read:variable_read variable.write:variable_write"),
    **_gone(20, "amx", _AMX, _INTRINSIC),
    **_gone(20, "tosa", "fully_connected", "use 'tosa.conv2d' or 'tosa.matmul'"),
    **_gone(20, "x86vector", _X86, _INTRINSIC),
    **_moved(21, "linalg", "linalg", "matmul_transpose_a:matmul matmul_transpose_b:matmul"),
    **_moved(21, "linalg", "linalg", "batch_matmul_transpose_a:batch_matmul batch_matmul_transpose_b:batch_matmul"),
    **_moved(21, "mesh", "shard", _COLLECTIVES),
    **_moved(21, "nvvm", "nvvm", " ".join(f"mbarrier.{each}.shared:mbarrier.{each}" for each in _SHARED.split())),
    **_moved(
        21, "nvvm", "nvvm", "cp.async.mbarrier.arrive.shared:cp.async.mbarrier.arrive prefetch.tensormap:prefetch"
    ),
    **_moved(21, "nvvm", "nvvm", "griddepcontrol.wait:griddepcontrol griddepcontrol.launch.dependents:griddepcontrol"),
    **_moved(21, "vector", "vector", "extractelement:extract insertelement:insert splat:broadcast"),
    **_moved(21, "vector", "llvm", "flat_transpose:intr.matrix.transpose matrix_multiply:intr.matrix.multiply"),
    **_gone(21, "arm_sme", "intr.cntsb intr.cntsh intr.cntsw", "scale the result of 'arm_sme.intr.cntsd'"),
}

_STILL_BARE = ("call", "call_indirect", "return")
RESPELT = frozenset({"affine.parallel", "linalg.map", "omp.simd", "omp.wsloop"})
"""Their parts have changed in a way that their definitions do not show."""


def fate_of(name: str) -> Fate | None:
    if name.startswith("polynomial."):
        return Fate(20, None, "the dialect has moved to the HEIR project")
    if name.startswith("spv."):
        return Fate(15, f"spirv.{name.removeprefix('spv.')}")
    return _FATES.get(name)


def bygone_name(spelt: str) -> str | None:
    """The whole name of an op that has gone. Those of `std` and `builtin` were written with no dialect."""
    return (
        next((name for name in (spelt, f"std.{spelt}", f"builtin.{spelt}") if fate_of(name)), None)
        if spelt not in _STILL_BARE
        else None
    )


def todays_name(name: str) -> str | None:
    return fate.name if (fate := fate_of(name)) else None
