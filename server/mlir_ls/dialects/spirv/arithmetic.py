"""Arithmetic on scalars and vectors, where its definition does not say all."""

from __future__ import annotations

from ...api import ALL_OPERANDS, FunctionType, IntegerType, Op, OpParser, Problems, VectorType, invariant, syntax
from ..shared.types import component_count, component_type, is_integer, parameter
from .types import STRUCT, is_a, member_count, member_type, total_bits

_EXTENDED = ("spirv.IAddCarry", "spirv.ISubBorrow", "spirv.SMulExtended", "spirv.UMulExtended")


@syntax("spirv.GL.FClamp", "spirv.GL.SClamp", "spirv.GL.UClamp", "spirv.GL.Fma", usage="%x, %y, %z : type")
def parse_ternary(op: OpParser) -> None:
    start, has_signature = op.span, op.accept("(")
    op.operands(ALL_OPERANDS)
    if has_signature:
        op.expect(")")
    op.optional_attributes()
    type = op.colon_type()
    if not has_signature:
        op.set_types(ALL_OPERANDS, type)
        op.results([type])
    elif isinstance(type, FunctionType):
        op.set_types(ALL_OPERANDS, type.inputs)
        op.results(type.results)
    else:
        op.fail("expected function type", start)


@syntax(*_EXTENDED, usage="%a, %b : !spirv.struct<(type, type)>")
def parse_extended(op: OpParser) -> None:
    op.optional_attributes()
    op.operands(ALL_OPERANDS)
    op.expect(":")
    start, type = op.span, op.type()
    if not is_a(type, STRUCT) or member_count(type) != 2:
        op.fail("expected spirv.struct type with two members", op.since(start))
    op.set_types(ALL_OPERANDS, [member_type(type)] * 2)
    op.results([type])


@invariant(*_EXTENDED)
def gives_a_low_and_a_high_part(op: Op) -> Problems:
    members = parameter(op.type("result"), "members")
    if len(members) != 2:
        yield op.error("expected result struct type containing two members")
    if any(type != members[0] for type in (*op.operand_types, *members)):
        yield op.error("expected all operand types and struct member types are the same")


@invariant("spirv.GL.FrexpStruct")
def gives_a_significand_and_an_exponent(op: Op) -> Problems:
    members, operand = parameter(op.type("result"), "members"), op.type("operand")
    if len(members) != 2:
        yield op.plain_error("result type must be a struct type with two memebers")
    significand, exponent = members
    if significand != operand:
        yield op.plain_error("member zero of the resulting struct type must be the same type as the operand")
    number, subject = component_type(exponent), "member one of the resulting struct type"
    if not is_integer(number, 32):
        must_be = "mustbe" if isinstance(exponent, VectorType) else "must be"
        yield op.plain_error(f"{subject} {must_be} a scalar or vector of 32 bit integer type")
    if component_count(exponent) != component_count(operand):
        yield op.plain_error(f"{subject} must have the same number of components as the operand type")


@invariant("spirv.GL.Ldexp")
def has_an_exponent_for_each_component(op: Op) -> Problems:
    significand, exponent = op.operand_types
    if isinstance(significand, VectorType) != isinstance(exponent, VectorType):
        yield op.error("operands must both be scalars or vectors")
    if component_count(significand) != component_count(exponent):
        yield op.error("operands must have the same number of elements")


@invariant("spirv.Select")
def has_a_condition_for_each_component(op: Op) -> Problems:
    condition, result = op.type("condition"), op.type("result")
    if isinstance(condition, VectorType):
        if not isinstance(result, VectorType):
            yield op.error("result expected to be of vector type when condition is of vector type")
        if component_count(result) != condition.num_elements:
            message = "result should have the same number of elements as the condition"
            yield op.error(f"{message} when condition is of vector type")


@invariant("spirv.VectorTimesScalar")
def scales_a_vector(op: Op) -> Problems:
    if op.type("vector") != op.type("result"):
        yield op.error("vector operand and result type mismatch")
    if op.type("scalar") != component_type(op.type("result")):
        yield op.error("scalar operand and result element type match", op.value("scalar"))


@invariant(*(f"spirv.{signs}Dot{suffix}" for signs in ("S", "U", "SU") for suffix in ("", "AccSat")))
def multiplies_vectors_or_packed_integers(op: Op) -> Problems:
    factor = op.type("vector1")
    if not isinstance(factor, IntegerType):
        if op.has("format"):
            yield op.error(f"with invalid format attribute for vector operands of type '{factor}'")
    elif not op.has("format"):
        yield op.error("requires Packed Vector Format attribute for integer vector operands")
    elif factor.width != 32:
        message = f"with specified Packed Vector Format ({op.enum('format')}) requires integer vector operands"
        yield op.error(f"{message} to be 32-bits wide")
    needed, given = total_bits(factor), total_bits(op.type("result"))
    if given < needed:
        message = f"result type has insufficient bit-width ({given} bits)"
        yield op.error(f"{message} for the specified vector operand type ({needed} bits)")
