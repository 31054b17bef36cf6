"""The chips that code is compiled for, and the attributes of kernels."""

from __future__ import annotations

from collections.abc import Iterator

from ...api import (
    I32,
    UNIT,
    ArrayAttr,
    Attribute,
    DenseArrayAttr,
    DialectAttr,
    DictionaryAttr,
    IntegerAttr,
    Op,
    Problems,
    StringAttr,
    Type,
    attribute_invariant,
    invariant,
    signature_attribute_invariant,
    since,
    value_invariant,
)
from ..shared.gpu_targets import nvidia_chips, sm_version

_OLDEST_VERSION = {
    f"nvvm.{mnemonic}": version
    for version, mnemonics in {
        30: "shfl.sync",
        80: "redux.sync",
        90: """cluster.arrive.relaxed cluster.wait cp.async.bulk.tensor.shared.cluster.global cp.async.bulk.wait_group
            mapa read.ptx.sreg.aggr.smem.size read.ptx.sreg.cluster.ctaid.x read.ptx.sreg.cluster.ctaid.y
            read.ptx.sreg.cluster.ctaid.z read.ptx.sreg.cluster.nctaid.x read.ptx.sreg.cluster.nctaid.y
            read.ptx.sreg.cluster.ctarank read.ptx.sreg.clusterid.x""",
        100: "clusterlaunchcontrol.query.cancel clusterlaunchcontrol.try.cancel",
    }.items()
    for mnemonic in mnemonics.split()
}
_ACCELERATED_VERSIONS = {
    f"nvvm.{mnemonic}": versions
    for versions, mnemonics in {
        (90,): "wgmma.fence.aligned wgmma.commit.group.sync.aligned wgmma.wait.group.sync.aligned",
        (100, 101): """tcgen05.alloc tcgen05.commit tcgen05.cp tcgen05.dealloc tcgen05.fence tcgen05.ld
            tcgen05.relinquish_alloc_permit tcgen05.st tcgen05.wait""",
        (100, 101, 103): "tcgen05.shift",
        (100, 103): "convert.f32x4.to.f4x4 convert.f32x4.to.f6x4 convert.f32x4.to.f8x4",
        (100, 110): """tcgen05.mma tcgen05.mma.block_scale tcgen05.mma.sp tcgen05.mma.sp.block_scale tcgen05.mma.ws
            tcgen05.mma.ws.sp""",
    }.items()
    for mnemonic in mnemonics.split()
}
"""Ops that only particular chips have, whose names end in `a`."""
_EXTENTS = ("nvvm.maxntid", "nvvm.reqntid", "nvvm.cluster_dim")
_LIMITS = ("nvvm.minctasm", "nvvm.maxnreg", "nvvm.cluster_max_blocks")


@value_invariant("#nvvm.target")
def has_usable_options(target: DialectAttr) -> Iterator[str]:
    if not 0 <= target["O"] <= 3:
        yield "The optimization level must be a number between 0 and 3."
    for name in ("triple", "chip"):
        if not target[name]:
            yield f"The target {name} cannot be empty."
    if target["link"] and not all(isinstance(file, StringAttr) for file in target["link"].elements):
        yield "All the elements in the `link` array must be strings."


def _has_op(chip: str, name: str) -> bool:
    if name in _OLDEST_VERSION:
        return sm_version(chip) >= _OLDEST_VERSION[name]
    return chip.endswith("a") and sm_version(chip) in _ACCELERATED_VERSIONS[name]


@invariant("NVVMRequiresSM", "NVVMRequiresSMa")
@since(22)
def is_supported_by_the_chip(op: Op) -> Problems:
    for module in op.ancestors():
        for chip in nvidia_chips(module) if module.is_a("gpu.module") else ():
            if not _has_op(chip, op.name):
                yield op.error(f"is not supported on {chip}", note=(module, "the module with that target"))


@attribute_invariant("nvvm.kernel")
def marks_a_function(op: Op) -> Problems:
    if not op.is_a("llvm.func"):
        yield op.plain_error("'nvvm.kernel' attribute attached to unexpected op")


@attribute_invariant(*_EXTENTS)
def extents_are_up_to_three_numbers(op: Op) -> Problems:
    for name in filter(op.has, _EXTENTS):
        array = op.attributes[name]
        if not isinstance(array, DenseArrayAttr) or array.element_type is not I32 or not 1 <= len(array.elements) <= 3:
            yield op.plain_error(f"'\"{name}\"' attribute must be integer array with maximum 3 index")


@attribute_invariant(*_LIMITS)
def limits_are_numbers(op: Op) -> Problems:
    for name in filter(op.has, _LIMITS):
        if not isinstance(op.attributes[name], IntegerAttr):
            yield op.plain_error(f"'\"{name}\"' attribute must be integer constant")


@attribute_invariant("nvvm.blocksareclusters")
@since(22)
def clusters_have_known_extents(op: Op) -> Problems:
    if not op.has("nvvm.reqntid") or not op.has("nvvm.cluster_dim"):
        message = "attribute must be used along with 'nvvm.reqntid' and 'nvvm.cluster_dim'"
        yield op.plain_error(f"'\"nvvm.blocksareclusters\"' {message}")


@signature_attribute_invariant("nvvm")
def grid_constant_is_a_kernel_input(op: Op, name: str, attribute: Attribute, _: Type, is_result: bool) -> Problems:
    if name != "nvvm.grid_constant" or is_result:
        return
    if not op.has("nvvm.kernel"):
        yield op.plain_error(f"'\"{name}\"' attribute must be present only on kernel arguments")
    if attribute is not UNIT:
        yield op.plain_error(f"'\"{name}\"' must be a unit attribute")
    for dictionary in op.attribute("arg_attrs", ArrayAttr).elements:
        if isinstance(dictionary, DictionaryAttr) and dictionary.get(name) and not dictionary.get("llvm.byval"):
            yield op.plain_error(f"'\"{name}\"' attribute requires the argument to also have attribute 'llvm.byval'")
