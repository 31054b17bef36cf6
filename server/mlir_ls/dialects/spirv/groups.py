"""Ops that the invocations of a workgroup or a subgroup run together."""

from __future__ import annotations

from ...api import DialectAttr, IntegerType, Op, Problems, VectorType, invariant, is_named
from ..shared.ops import is_defined_by
from .constants import integer_constant


def _non_uniform(mnemonics: str) -> list[str]:
    return [f"spirv.GroupNonUniform{mnemonic}" for mnemonic in mnemonics.split()]


_UNIFORM = [
    f"spirv.Group{each}" for each in ("Broadcast", "FAdd", "FMax", "FMin", "IAdd", "SMax", "SMin", "UMax", "UMin")
]
_SHUFFLES = _non_uniform("Shuffle ShuffleDown ShuffleUp ShuffleXor")
_REDUCTIONS = _non_uniform(
    "BitwiseAnd BitwiseOr BitwiseXor FAdd FMax FMin FMul IAdd IMul LogicalAnd LogicalOr LogicalXor SMax SMin UMax UMin"
)
_OTHERS = _non_uniform("Ballot BallotFindLSB BallotFindMSB Broadcast Elect RotateKHR")


@invariant(*_UNIFORM, "spirv.KHR.GroupFMul", "spirv.KHR.GroupIMul", *_SHUFFLES, *_REDUCTIONS, *_OTHERS)
def spans_a_group(op: Op) -> Problems:
    if op.enum("execution_scope") not in ("Workgroup", "Subgroup"):
        yield op.error("execution scope must be 'Workgroup' or 'Subgroup'")


@invariant(*_non_uniform("All AllEqual Any BallotBitCount QuadSwap"))
def spans_a_subgroup(op: Op) -> Problems:
    if op.enum("execution_scope") != "Subgroup":
        yield op.error("failed to verify that execution_scope must be Scope of value Subgroup")


@invariant("spirv.GroupBroadcast")
def has_a_local_id(op: Op) -> Problems:
    type = op.type("localid")
    if isinstance(type, VectorType) and type.num_elements not in (2, 3):
        message = "localid is a vector and can be with only  2 or 3 components"
        yield op.error(f"{message}, actual number is {type.num_elements}", op.value("localid"))


@invariant("spirv.GroupNonUniformBroadcast")
def has_a_constant_id_before_version_1_5(op: Op) -> Problems:
    if not is_defined_by(op.value("id"), "spirv.Constant", "spirv.mlir.referenceof") and _target_version(op) < "v1.5":
        yield op.error("id must be the result of a constant op", op.value("id"))


def _target_version(op: Op) -> str:
    """That of the nearest target on or around its SPIR-V module."""
    module = op.enclosing("spirv.module")
    for scope in (module, *module.ancestors()) if module else ():
        if scope.has_trait("SymbolTable") and is_named(scope.attributes.get("spirv.target_env"), "spirv.target_env"):
            return str(scope.attribute("spirv.target_env", DialectAttr)["triple"]["version"])
    return "v1.0"


@invariant(*_SHUFFLES)
def shuffles_by_an_unsigned_number(op: Op) -> Problems:
    amount = op.operands[-1]
    if isinstance(amount.type, IntegerType) and amount.type.sign == "s":
        yield op.error("second operand must be a singless/unsigned integer", amount)


@invariant(*_REDUCTIONS)
def has_a_size_if_clustered(op: Op) -> Problems:
    if op.enum("group_operation") == "ClusteredReduce" and not op.values("cluster_size"):
        yield op.error("cluster size operand must be provided for 'ClusteredReduce' group operation")


@invariant(*_REDUCTIONS, "spirv.GroupNonUniformRotateKHR")
def has_a_constant_cluster_size(op: Op) -> Problems:
    for operand in op.values("cluster_size"):
        size = integer_constant(operand)
        if size is None:
            yield op.error("cluster size operand must come from a constant op", operand)
        elif (size % 2**32).bit_count() != 1:
            yield op.error("cluster size operand must be a power of two", operand)
