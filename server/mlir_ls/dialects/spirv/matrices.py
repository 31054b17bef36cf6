"""Matrices, and the cooperative matrices that a group of invocations shares."""

from __future__ import annotations

from ...api import IntegerType, Op, Problems, Type, VectorType, invariant
from ..shared.types import component_count, component_type, parameter
from .types import is_scalar, pointee


def _measure(matrix: Type) -> tuple[int, int, Type]:
    return parameter(matrix, "rows"), parameter(matrix, "columns"), parameter(matrix, "elementType")


@invariant("spirv.MatrixTimesScalar")
def scales_by_a_component(op: Op) -> Problems:
    if parameter(op.type("matrix"), "elementType") != op.type("scalar"):
        message = "input matrix components' type and scaling value must have the same type"
        yield op.error(message, op.value("scalar"))


@invariant("spirv.Transpose")
def swaps_rows_and_columns(op: Op) -> Problems:
    rows, columns, element = _measure(op.type("matrix"))
    result_rows, result_columns, result_element = _measure(op.type("result"))
    if rows != result_columns:
        yield op.plain_error("input matrix rows count must be equal to output matrix columns count")
    if columns != result_rows:
        yield op.plain_error("input matrix columns count must be equal to output matrix rows count")
    if element != result_element:
        yield op.plain_error("input and output matrices must have the same component type")


@invariant("spirv.MatrixTimesVector")
def multiplies_a_column(op: Op) -> Problems:
    rows, columns, element = _measure(op.type("matrix"))
    size, result_size = component_count(op.type("vector")), component_count(op.type("result"))
    if columns != size:
        yield op.error(f"matrix columns ({columns}) must match vector operand size ({size})")
    if rows != result_size:
        yield op.error(f"result size ({result_size}) must match the matrix rows ({rows})")
    if element != component_type(op.type("result")):
        yield op.error("matrix and result element types must match")


@invariant("spirv.VectorTimesMatrix")
def multiplies_a_row(op: Op) -> Problems:
    rows, columns, element = _measure(op.type("matrix"))
    if rows != component_count(op.type("vector")):
        yield op.error("number of components in vector must equal the number of components in each column in matrix")
    if columns != component_count(op.type("result")):
        yield op.error("number of columns in matrix must equal the number of components in result")
    if element != component_type(op.type("result")):
        yield op.error("matrix must be a matrix with the same component type as the component type in result")


@invariant("spirv.MatrixTimesMatrix")
def multiplies_matrices(op: Op) -> Problems:
    left_rows, left_columns, left_element = _measure(op.type("leftmatrix"))
    right_rows, right_columns, right_element = _measure(op.type("rightmatrix"))
    rows, columns, element = _measure(op.type("result"))
    if left_columns != right_rows:
        yield op.plain_error("left matrix columns' count must be equal to the right matrix rows' count")
    if right_columns != columns:
        yield op.plain_error("right and result matrices must have equal columns' count")
    if right_element != element:
        yield op.plain_error("right and result matrices' component type must be the same")
    if left_element != element:
        yield op.plain_error("left and result matrices' component type must be the same")
    if left_rows != rows:
        yield op.plain_error("left and result matrices must have equal rows' count")


@invariant("spirv.KHR.CooperativeMatrixLoad", "spirv.KHR.CooperativeMatrixStore")
def accesses_plain_memory(op: Op) -> Problems:
    held = pointee(op.type("pointer"))
    if not (is_scalar(held) or isinstance(held, VectorType)):
        yield op.error(f"Pointer must point to a scalar or vector type but provided '{held}'", op.value("pointer"))
    if not op.has("memory_operand"):
        return
    bits, forbidden = op.bits("memory_operand"), "MakePointerAvailable" if op.results else "MakePointerVisible"
    if forbidden in bits:
        yield op.error(f"not compatible with memory operand '{forbidden}'")
    if "Aligned" in bits and not op.has("alignment"):
        yield op.error("missing value for the 'Aligned' memory operand")
    if "Aligned" not in bits and op.has("alignment"):
        yield op.error("found alignment attribute for non-'Aligned' memory operand")


@invariant("spirv.KHR.CooperativeMatrixMulAdd")
def accumulates_a_product(op: Op) -> Problems:
    matrices = op.operand_types
    for position, (operand, use) in enumerate(zip(op.operands, ("MatrixA", "MatrixB", "MatrixAcc"))):
        if parameter(operand.type, "use") != use:
            yield op.error(f"operand #{position} must be of use '{use}'", operand)
    if len({parameter(matrix, "scope") for matrix in matrices}) > 1:
        yield op.error("matrix scope mismatch")
    a, b, c = (parameter(matrix, "shape") for matrix in matrices)
    for dimension, one, other in (("M", a[0], c[0]), ("N", b[1], c[1]), ("K", a[1], b[0])):
        if one != other:
            yield op.error(f"matrix size mismatch on dimension '{dimension}'")
    elements = [parameter(matrix, "elementType") for matrix in matrices]
    if op.has("matrix_operands") and not all(isinstance(element, IntegerType) for element in elements):
        yield op.error("Matrix Operands require all matrix element types to be Integer Types")
