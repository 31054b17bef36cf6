"""How SPIR-V's types are read and printed."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from ...api import (
    DYNAMIC,
    UNIT,
    UNKNOWN,
    Attribute,
    DialectValue,
    FloatType,
    IntegerType,
    OpaqueValue,
    Parser,
    Type,
    Undecided,
    VectorType,
    closed_classes,
    define_value,
    extent_text,
    find_enum,
    joined,
    reject_unknown_values,
    type_of_attribute,
    value_syntax,
)
from ..shared.types import parameter
from . import types
from .enums import case
from .types import is_a, is_scalar

Parameters = dict[str, Any]
Parse = Callable[[Parser], Parameters]
Decoration = tuple[str, Attribute]

_IMAGE_ENUMS = {
    "dim": "Dim",
    "depthInfo": "ImageDepthInfo",
    "arrayedInfo": "ImageArrayedInfo",
    "samplingInfo": "ImageSamplingInfo",
    "samplerUseInfo": "ImageSamplerUseInfo",
    "imageFormat": "ImageFormat",
}
_UNKNOWN_CASE = "unknown attribute: '{}'"
_MISSING_OFFSET = "offset specification must be given for all members"

reject_unknown_values("!spirv", "unknown SPIR-V type: {}")


def _type(
    name: str, cpp_class: str, parameters: Sequence[str], show: Callable[[DialectValue], str], is_shaped: bool = False
) -> Callable[[Parse], None]:
    """Define a type by what reads and what prints the text between its angle brackets."""

    def register(parse_inside: Parse) -> None:
        def parse(p: Parser) -> Parameters:
            p.expect("<")
            values = parse_inside(p)
            p.expect(">")
            return values

        define_value(f"!{name}", parameters, more_classes=[f"spirv::{cpp_class}"] + ["ShapedType"] * is_shaped)
        closed_classes(f"spirv::{cpp_class}")
        value_syntax(f"!{name}", lambda type: f"<{show(type)}>")(parse)

    return register


def _component(p: Parser) -> Type:
    """A type that others may be made of."""
    start, type = p.span, p.type()
    if fault := _component_fault(type):
        p.fail(fault, p.since(start))
    return type


def _component_fault(type: Type) -> str | None:
    if isinstance(type, IntegerType):
        return None if is_scalar(type) else f"only 1/8/16/32/64-bit integer type allowed but found '{type}'"
    if isinstance(type, VectorType) and type.rank != 1:
        return f"only 1-D vector allowed but found '{type}'"
    if isinstance(type, VectorType) and type.num_elements > 4:
        return f"vector length has to be less than or equal to 4 but found {type.num_elements}"
    is_own = isinstance(type, DialectValue | OpaqueValue) and type.name.startswith("spirv.")
    if is_own or isinstance(type, FloatType | VectorType) or type is UNKNOWN:
        return None
    return f"cannot use '{type}' to compose SPIR-V types"


def _extents(p: Parser, count: int, message: str) -> list[int]:
    start, extents = p.span, p.dimensions(allow_dynamic=False)
    if len(extents) != count:
        p.fail(message, p.since(start))
    return extents


def _stride(p: Parser) -> int:
    """`, stride=4`, or else 0."""
    if not p.accept(","):
        return 0
    p.expect("stride")
    p.expect("=")
    start, stride = p.span, p.integer(bits=32) % 2**32
    if stride == 0:
        p.fail("ArrayStride must be greater than zero", start)
    return stride


def _show_strided(type: DialectValue) -> str:
    return str(type["elementType"]) + (f", stride={type['stride']}" if type["stride"] else "")


@_type(types.ARRAY, "ArrayType", ["length", "elementType", "stride"], lambda t: f"{t['length']} x {_show_strided(t)}")
def parse_array(p: Parser) -> Parameters:
    start, (length,) = p.span, _extents(p, 1, "expected single integer for array element count")
    if length == 0:
        p.fail("expected array length greater than 0", start)
    return {"length": length, "elementType": _component(p), "stride": _stride(p)}


@_type(types.RUNTIME_ARRAY, "RuntimeArrayType", ["elementType", "stride"], _show_strided)
def parse_runtime_array(p: Parser) -> Parameters:
    return {"elementType": _component(p), "stride": _stride(p)}


@_type(types.POINTER, "PointerType", ["pointeeType", "storageClass"], lambda type: joined(type.parameters))
def parse_pointer(p: Parser) -> Parameters:
    pointee = _component(p)
    p.expect(",")
    return {"pointeeType": pointee, "storageClass": case(p, "StorageClass", "unknown storage class: {}")}


@_type(types.IMAGE, "ImageType", ["elementType", *_IMAGE_ENUMS], lambda type: joined(type.parameters))
def parse_image(p: Parser) -> Parameters:
    values: Parameters = {"elementType": _component(p)}
    for name, enum in _IMAGE_ENUMS.items():
        p.expect(",")
        values[name] = case(p, enum, _UNKNOWN_CASE)
    return values


@_type(types.SAMPLED_IMAGE, "SampledImageType", ["imageType"], lambda type: str(type["imageType"]))
def parse_sampled_image(p: Parser) -> Parameters:
    start, image = p.span, p.type()
    if not is_a(image, types.IMAGE):
        p.fail(f"sampled image must be composed using image type, got '{image}'", p.since(start))
    if p.release >= 22 and (dim := parameter(image, "dim")) in ("SubpassData", "Buffer"):
        p.fail(f"sampled image Dim must not be SubpassData or Buffer, got {dim}", p.since(start))
    return {"imageType": image}


def _show_matrix(type: DialectValue) -> str:
    return f"{type['columns']} x vector<{type['rows']}x{type['elementType']}>"


@_type(types.MATRIX, "MatrixType", ["columns", "rows", "elementType"], _show_matrix)
def parse_matrix(p: Parser) -> Parameters:
    start, (columns,) = p.span, _extents(p, 1, "expected single unsigned integer for number of columns")
    if not 2 <= columns <= 4:
        p.fail("matrix is expected to have 2, 3, or 4 columns", start)
    start, column = p.span, p.type()
    at = p.since(start)
    if not isinstance(column, VectorType):
        p.fail(f"matrix must be composed using vector type, got '{column}'", at)
    if column.rank != 1:
        p.fail(f"only 1-D vector allowed but found '{column}'", at)
    if not 2 <= column.num_elements <= 4:
        message = "matrix columns size has to be less than or equal to 4 and greater than or equal 2"
        p.fail(f"{message}, but found {column.num_elements}", at)
    if not isinstance(column.element_type, FloatType):
        p.fail(f"matrix columns' elements must be of Float type, got '{column.element_type}'", at)
    return {"columns": columns, "rows": column.num_elements, "elementType": column.element_type}


def _show_shaped(type: DialectValue) -> str:
    shape, *rest = type.parameters
    return "x".join([*(map(extent_text, shape) if shape else "*"), joined(rest)])


@_type(types.COOPERATIVE_MATRIX, "CooperativeMatrixType", ["shape", "elementType", "scope", "use"], _show_shaped, True)
def parse_cooperative_matrix(p: Parser) -> Parameters:
    values = {"shape": tuple(_extents(p, 2, "expected row and column count")), "elementType": _component(p)}
    for name, enum in (("scope", "Scope"), ("use", "CooperativeMatrixUseKHR")):
        p.expect(",")
        values[name] = case(p, enum, f"invalid {name} <id> attribute specification: {{}}")
    return values


@_type(types.TENSOR, "TensorArmType", ["shape", "elementType"], _show_shaped, is_shaped=True)
def parse_tensor(p: Parser) -> Parameters:
    if p.accept("*"):
        p.x()
        return {"shape": None, "elementType": _component(p)}
    start, shape = p.span, p.dimensions()
    if not shape:
        p.fail("arm.tensors do not support rank zero", start)
    if 0 in shape:
        p.fail("arm.tensors do not support zero dimensions", start)
    if 0 < shape.count(DYNAMIC) < len(shape):
        p.fail("arm.tensor shape dimensions must be either fully dynamic or completed shaped", start)
    return {"shape": tuple(shape), "elementType": _component(p)}


# Structs


def _show_decoration(decoration: Decoration) -> str:
    name, value = decoration
    return name if value is UNIT else f"{name}={str(value).removesuffix(f' : {type_of_attribute(value)}')}"


def _show_struct(type: DialectValue) -> str:
    members = []
    for position, (member, decorations) in enumerate(zip(type["members"], type["memberDecorations"])):
        notes = [*type["offsets"][position : position + 1], *map(_show_decoration, decorations)]
        members.append(f"{member} [{joined(notes)}]" if notes else str(member))
    return joined([*filter(None, [type["name"]]), f"({joined(members)})", *map(_show_decoration, type["decorations"])])


@_type(types.STRUCT, "StructType", ["name", "members", "offsets", "memberDecorations", "decorations"], _show_struct)
def parse_struct(p: Parser) -> Parameters:
    """`name, (f32 [0, NonWritable], i32 [4]), Block`"""
    start, name = p.span, p.optional_keyword()
    if name is None:
        return _struct_body(p, None)
    key = f"{types.STRUCT} {name}"
    if p.at(">") and key in p.being_defined:
        # It stands for a struct around it, which is not complete yet, so only its spelling is kept.
        raise Undecided
    if p.at(">"):
        p.fail("recursive struct reference not nested in struct definition", start)
    p.expect(",")
    if key in p.being_defined:
        p.fail("identifier already used for an enclosing struct", start)
    with p.defining(key):
        return _struct_body(p, name)


def _struct_body(p: Parser, name: str | None) -> Parameters:
    start = p.span
    p.expect("(")
    members: list[Type] = []
    offsets: list[int] = []
    member_decorations = []
    is_empty = p.accept(")") and p.at(">")
    while not is_empty and (not members or p.accept(",")):
        members.append(p.type())
        member_decorations.append(_member_notes(p, offsets, len(members)) if p.accept("[") else [])
    if offsets and len(offsets) != len(members):
        p.fail(_MISSING_OFFSET, p.since(start))
    if not is_empty:
        p.expect(")")
    decorations = p.separated(lambda: _decoration(p)) if p.accept(",") else []
    arrange = tuple if name else _in_canonical_order
    return {
        "name": name,
        "members": tuple(members),
        "offsets": tuple(offsets),
        "memberDecorations": tuple(map(arrange, member_decorations)),
        "decorations": arrange(decorations),
    }


def _member_notes(p: Parser, offsets: list[int], member_count: int) -> list[Decoration]:
    """What follows a member's `[`. Its offset is added to `offsets`."""
    start, offset = p.span, p.optional_integer()
    if offset is not None:
        if len(offsets) != member_count - 1:
            p.fail(_MISSING_OFFSET, start)
        offsets.append(offset % 2**32)
    if p.accept("]"):
        return []
    if offset is not None:
        p.expect(",")
    decorations = p.separated(lambda: _decoration(p))
    p.expect("]")
    return decorations


def _decoration(p: Parser) -> Decoration:
    return case(p, "Decoration", _UNKNOWN_CASE), p.attribute() if p.accept("=") else UNIT


def _in_canonical_order(decorations: list[Decoration]) -> tuple[Decoration, ...]:
    numbers = find_enum("spirv", "spirv::Decoration").cases
    return tuple(sorted(decorations, key=lambda decoration: numbers[decoration[0]]))
