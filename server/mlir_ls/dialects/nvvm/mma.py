"""A warp's matrix product, `D = A * B + C`: dense or sparse, and with or without block scales."""

from __future__ import annotations

from typing import NamedTuple

from ...api import (
    F16,
    F32,
    F64,
    I32,
    UNIT,
    IntegerType,
    Op,
    OpParser,
    Problems,
    Type,
    Use,
    invariant,
    joined,
    make_attribute,
    since,
    syntax,
)
from ..llvm.types import struct_type
from ..shared.parsing import require_a_type_each
from .common import F16_PAIR, members_of, shape_of

_SPARSITY = {"sparseMetadata": ("sparseMetadata",), "selector": ("sparsitySelector",)}
_SCALES = {f"scale{side}": (f"scale{side}Data", f"byteId{side}", f"threadId{side}") for side in "AB"}
_MATRICES = "A[%a, …] B[%b, …] C[%c, …] "
_SPARSITY_USAGE = "sparseMetadata[%metadata] selector[%selector] "
_SCALES_USAGE = "scaleA[%data, %byte, %thread] scaleB[%data, %byte, %thread] "
_TYPES_USAGE = "{…} : (type of a, type of b, type of c) -> type"

_NARROW_INTEGERS = ("s4", "u4", "s8", "u8")
_INTEGERS = (*_NARROW_INTEGERS, "b1", "s32")
_NARROW_FLOATS = ("e4m3", "e5m2", "e3m2", "e2m3", "e2m1")
_UNIT_DEPTHS = {"tf32": 4, "bf16": 8, "f16": 8, "s8": 16, "u8": 16, "s4": 32, "u4": 32, "b1": 128}
"""How far along k one register in each thread reaches."""


def _element_of(register: Type) -> str | None:
    """The element that a register of sums holds."""
    if members := members_of(register):
        return _element_of(members[0])
    if isinstance(register, IntegerType):
        return "s32"
    return {F64: "f64", F32: "f32", F16: "f16", F16_PAIR: "f16"}.get(register)


@syntax("nvvm.mma.sync", usage=_MATRICES + _TYPES_USAGE)
@syntax("nvvm.mma.sp.sync", usage=_MATRICES + _SPARSITY_USAGE + _TYPES_USAGE)
@syntax("nvvm.mma.block_scale", usage=_MATRICES + _SCALES_USAGE + _TYPES_USAGE)
@syntax("nvvm.mma.sp.block_scale", usage=_MATRICES + _SPARSITY_USAGE + _SCALES_USAGE + _TYPES_USAGE)
def parse_mma(op: OpParser) -> None:
    is_sparse, is_scaled = "sparseMetadata" in op.definition.parts, "scaleAData" in op.definition.parts
    for matrix in "ABC":
        op.expect(matrix)
        op.set_operands(f"operand{matrix}", _optional_uses(op))
    for keyword, names in ((_SPARSITY if is_sparse else {}) | (_SCALES if is_scaled else {})).items():
        _parse_bracketed(op, keyword, names)
    op.optional_attributes()
    op.expect(":")
    op.expect("(")
    types = op.types()
    if len(types) > 3 or (len(types) < 3 and (is_sparse or is_scaled)):
        message = f"expected one type for each operand segment but got {len(types)} types"
        op.fail("expected exactly 3 types" if is_scaled else message, op.name_span)
    op.expect(")")
    op.results(op.arrow_types())
    for matrix, type in zip("ABC", types):
        op.set_types(f"operand{matrix}", type)
    for matrix, register in zip("AB", [*types, None]):
        element = _element_of(register) if register else None
        if is_sparse or is_scaled:  # Only the dense parser reads these registers as if they held sums.
            element = None if element == "s32" else "tf32" if element == "f32" else element
        _imply_element(op, f"multiplicand{matrix}PtxType", element, is_required=not is_scaled)
    if is_sparse and is_scaled:
        op.attributes.setdefault("orderedMetadata", UNIT)
    _require_typed_operands(op, len(types))


def _require_typed_operands(op: OpParser, type_count: int) -> None:
    """The dense parser does not count its types: it leaves out the operands that have none."""
    sizes = [len(op.operand_groups[f"operand{matrix}"]) for matrix in "ABC"]
    if any(sizes[type_count:]):
        message = f"operand count ({sum(sizes[:type_count])}) does not match with the total size ({sum(sizes)})"
        op.reject(f"'nvvm.mma.sync' op {message} specified in attribute 'operandSegmentSizes'", op.name_span)


def _optional_uses(op: OpParser) -> list[Use]:
    return op.uses("[") if op.at("[") else []


def _parse_bracketed(op: OpParser, keyword: str, names: tuple[str, ...]) -> None:
    op.expect(keyword)
    start, uses = op.span, _optional_uses(op)
    require_a_type_each(op, uses, names, start)
    for name, use in zip(names, uses):
        op.set_operands(name, [use])


def _imply_element(op: OpParser, name: str, element: str | None, is_required: bool) -> None:
    if name in op.attributes:
        return
    if element:
        op.attributes[name] = make_attribute("nvvm.mma_type", value=element)
    elif is_required:
        op.fail(f"attribute {name} is not provided explicitly and cannot be inferred", op.name_span)


class _Variant(NamedTuple):
    """The registers of each thread. The result is a struct of any of those that C may be."""

    a: list[Type]
    b: list[Type]
    sums: list[list[Type]]
    results: list[list[Type]]


def _tall_variant(element: str, depth: int, is_sparse: bool) -> _Variant | None:
    """A product of 16 rows and 8 columns. A sparse A has half of its registers, and reaches twice as deep."""
    is_narrow_float = element in _NARROW_FLOATS
    unit = 32 if is_narrow_float else _UNIT_DEPTHS[element]
    units = (2,) if is_narrow_float else (2, 4) if is_sparse else (1, 2)
    if depth not in (count * unit for count in units):
        return None
    register, count = F16_PAIR if element == "f16" else I32, depth // unit
    sums: list[list[Type]] = [[I32] * 4] if element in _INTEGERS else [[F16_PAIR] * 2, [F32] * 4]
    results = sums if element == "f16" or is_narrow_float else sums[-1:]
    return _Variant([register] * (count if is_sparse else 2 * count), [register] * count, sums, results)


def _square_variant(element: str, depth: int, is_sparse: bool) -> _Variant | None:
    """A product of 8 rows and 8 columns."""
    sums: list[list[Type]]
    if element == "f16" and depth == 4:
        sums = [[F16_PAIR] * 4, [F32] * 8]
        return _Variant([F16_PAIR] * 2, [F16_PAIR] * 2, sums, sums)
    if element == "f64" and depth == 4:
        return _Variant([F64], [F64], [[F64] * 2], [[F64] * 2])
    if element in (_NARROW_INTEGERS if is_sparse else _INTEGERS) and depth == _UNIT_DEPTHS.get(element):
        return _Variant([I32], [I32], [[I32] * 2], [[I32] * 2])
    return None


@invariant("nvvm.mma.sync", "nvvm.mma.sp.sync")
def has_the_registers_of_a_variant(op: Op) -> Problems:
    (m, n, k), element, is_sparse = shape_of(op), op.enum("multiplicandAPtxType"), op.is_a("nvvm.mma.sp.sync")
    if m == 16:
        if element not in ({*_UNIT_DEPTHS, *_NARROW_FLOATS} - {"b1"} if is_sparse else _UNIT_DEPTHS):
            yield op.plain_error(f"invalid shape or multiplicand type: {element}")
        if (
            op.release >= 22
            and op.types("operandC")
            and _element_of(op.type("res")) != _element_of(op.types("operandC")[0])
        ):
            yield op.error("ctype does not match dtype")
    variant_of = {(16, 8): _tall_variant, (8, 8): _square_variant}.get((m, n))
    if variant := variant_of and variant_of(element, k, is_sparse):
        yield from _verify_registers(op, variant)
    else:
        yield op.error(f"unimplemented variant for MMA shape <{m}, {n}, {k}>")
    if element == "b1" and not op.has("b1Op"):
        yield op.error("op requires b1Op attribute")
    if element in _NARROW_INTEGERS and not op.has("intOverflowBehavior"):
        yield op.error("op requires intOverflowBehavior attribute")


def _verify_registers(op: Op, variant: _Variant) -> Problems:
    for matrix, choices in zip("ABC", ([variant.a], [variant.b], variant.sums)):
        if (found := op.types(f"operand{matrix}")) not in choices:
            wanted = " ".join(f"{len(choice)}x{choice[0]}" for choice in choices)
            message = f"Could not match types for the {matrix} operands; expected one of {wanted}"
            yield op.error(f"{message} but got {joined(found)}")
    results = [struct_type(choice) for choice in variant.results]
    if op.type("res") not in results:
        message = f"Could not match allowed types for the result; expected one of {joined(results)}"
        yield op.error(f"{message} but got {op.type('res')}")


@invariant("nvvm.mma.sync")
@since(22)
def multiplies_rows_by_columns(op: Op) -> Problems:
    shape, a = shape_of(op), op.enum("multiplicandAPtxType")
    if (op.enum("layoutA"), op.enum("layoutB")) != ("row", "col") and (shape, a) != ((8, 8, 4), "f16"):
        layouts = "layoutA = #nvvm.mma_layout<row> and layoutB = #nvvm.mma_layout<col>"
        product = f"shape <{joined(shape)}> with element types {a} and {op.enum('multiplicandBPtxType')}"
        yield op.error(f"requires {layouts} for {product}. Only m8n8k4 with f16 supports other layouts.")


@invariant("nvvm.mma.block_scale", "nvvm.mma.sp.block_scale")
def scales_suit_the_shape(op: Op) -> Problems:
    is_sparse = op.is_a("nvvm.mma.sp.block_scale")
    if is_sparse and not op.has("orderedMetadata"):
        yield op.error("'orderedMetadata' attribute is mandatory")
    shape, depth = shape_of(op), 64 if is_sparse else 32
    kind, scale = op.enum("kind"), (op.enum("scaleVecSize"), op.enum("blockScaleFormat"))
    if shape == (16, 8, 2 * depth):
        yield from _verify_four_bit_scales(op, f"mma.m16n8k{2 * depth}", kind, scale)
    elif shape != (16, 8, depth):
        yield op.error(f"unsupported Geom for {'sparse ' * is_sparse}mma with block scaling")
    elif kind != "mxf8f6f4" or scale != ("x1", "ue8m0"):
        yield op.error(f"unsupported Kind, ScaleVecSize and BlockScaleFormat attributes for mma.m16n8k{depth}")


def _verify_four_bit_scales(op: Op, instruction: str, kind: str, scale: tuple[str, str]) -> Problems:
    names = ("multiplicandAPtxType", "multiplicandBPtxType")
    if not all(op.has(name) and op.enum(name) == "e2m1" for name in names):
        yield op.error(f"unsupported MMATypes attribute for {instruction}.(mxf4nvf4|mxf4)")
    if kind == "mxf4" and scale != ("x2", "ue8m0"):
        culprit = "BlockScaleFormat" if scale[0] == "x2" else "ScaleVecSize"
        yield op.error(f"unsupported {culprit} attribute for {instruction}.mxf4")
    if kind == "mxf4nvf4" and scale not in (("x2", "ue8m0"), ("x4", "ue4m3")):
        yield op.error(f"unsupported ScaleVecSize and BlockScaleFormat attributes for {instruction}.mxf4nvf4")
    if kind == "mxf8f6f4":
        yield op.error(f"unsupported Kind attribute for {instruction}")
