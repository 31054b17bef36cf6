"""Reading, writing and sampling images."""

from __future__ import annotations

from collections.abc import Sequence

from ...api import FloatType, Op, OpParser, Problems, Type, Value, VectorType, directive, invariant
from ..shared.types import component_count, component_type, parameter
from .enums import quoted_case
from .types import SAMPLED_IMAGE, is_a

_MIPMAPPED = ("Dim1D", "Dim2D", "Dim3D", "Cube")
_SIZE_COMPONENTS = {"Dim1D": 1, "Buffer": 1, "Dim2D": 2, "Cube": 2, "Rect": 2, "Dim3D": 3}
_ACCESSES = "DrefGather Fetch Read SampleExplicitLod SampleImplicitLod SampleProjDrefImplicitLod Write"


@directive("spirv", "ImageOperands")
def image_operands(op: OpParser, name: str) -> None:
    """`["Bias|Lod"]`, or nothing."""
    if op.accept("["):
        op.attributes[name] = quoted_case(op, "image_operands")
        op.expect("]")


def _image(op: Op) -> Type:
    type = op.operand_types[0]
    image: Type = parameter(type, "imageType") if is_a(type, SAMPLED_IMAGE) else type
    return image


def _is_arrayed(image: Type) -> bool:
    return bool(parameter(image, "arrayedInfo") == "Arrayed")


def _is_multisampled(image: Type) -> bool:
    return bool(parameter(image, "samplingInfo") == "MultiSampled")


@invariant("spirv.ImageSampleExplicitLod")
def gives_a_level_of_detail(op: Op) -> Problems:
    if op.bits("image_operands").isdisjoint(("Lod", "Grad")):
        yield op.error("failed to verify that either Lod or Grad image operands must be present")


@invariant(*(f"spirv.Image{access}" for access in _ACCESSES.split()))
def has_the_arguments_that_it_announces(op: Op) -> Problems:
    arguments = op.values("operand_arguments")
    if not op.has("image_operands"):
        if arguments:
            yield op.plain_error("the Image Operands should encode what operands follow, as per Image Operands")
        return
    bits, is_explicit = op.bits("image_operands"), op.has_trait("ExplicitLodOpInterface")
    if bits >= {"Lod", "Grad"}:
        yield op.plain_error("it is invalid to set both the Lod and Grad bits")
    if "Bias" in bits:
        if not op.has_trait("ImplicitLodOpInterface"):
            yield op.plain_error("Bias is only valid with implicit-lod instructions")
        yield from _verify_level(op, "Bias", arguments)
        arguments = arguments[1:]
    if "Lod" in bits:
        if not is_explicit:  # No op of the compiler counts as a fetch.
            yield op.plain_error("Lod is only valid with explicit-lod and fetch instructions")
        yield from _verify_level(op, "Lod", arguments)
        arguments = arguments[1:]
    if "Grad" in bits:
        if not is_explicit:
            yield op.plain_error("Grad is only valid with explicit-lod instructions")
        yield from _verify_gradient(op, [argument.type for argument in arguments[:2]])
        arguments = arguments[2:]
    if arguments:
        yield op.plain_error("too many image operand arguments have been provided", arguments[0])


def _verify_level(op: Op, bit: str, arguments: Sequence[Value]) -> Problems:
    if not arguments:
        yield op.plain_error(f"{bit} operand requires 1 argument")
    level = arguments[0]
    if not isinstance(level.type, FloatType):
        context = "for sampling operations, " if bit == "Lod" else ""
        yield op.plain_error(f"{context}{bit} must be a floating-point type scalar", level)
    if parameter(_image(op), "dim") not in _MIPMAPPED:
        rule = f"{bit} must only be used with an image type that has a"
        yield op.plain_error(f"{rule} dim operand of 1D, 2D, 3D, or Cube")


def _verify_gradient(op: Op, derivatives: Sequence[Type]) -> Problems:
    if len(derivatives) < 2:
        yield op.plain_error("Grad operand requires 2 arguments (scalars or vectors)")
    if not any(all(isinstance(type, kind) for type in derivatives) for kind in (VectorType, FloatType)):
        yield op.plain_error("Grad arguments must be a scalar or vector of floating-point type")
    coordinate = op.type("coordinate")
    wanted = coordinate.num_elements - _is_arrayed(_image(op)) if isinstance(coordinate, VectorType) else 1
    if any(component_count(type) != wanted for type in derivatives):
        message = "number of components of each Grad argument must equal the number of components in coordinate,"
        yield op.plain_error(f"{message} minus the array layer component, if present")
    if not all(isinstance(component_type(type), FloatType) for type in derivatives):
        yield op.plain_error("Grad arguments must be a vector of floating-point type")


@invariant("spirv.ImageQuerySize")
def gives_a_size_for_each_dimension(op: Op) -> Problems:
    image = op.type("image")
    dim = parameter(image, "dim")
    if dim not in _SIZE_COMPONENTS:
        yield op.plain_error("the Dim operand of the image type must be 1D, 2D, 3D, Buffer, Cube, or Rect")
    if dim in _MIPMAPPED and not _is_multisampled(image) and parameter(image, "samplerUseInfo") == "NeedSampler":
        yield op.plain_error(
            "if Dim is 1D, 2D, 3D, or Cube, it must also have either an MS of 1 or a Sampled of 0 or 2"
        )
    wanted, found = _SIZE_COMPONENTS[dim] + _is_arrayed(image), component_count(op.type("result"))
    if found != wanted:
        yield op.plain_error(f"expected the result to have {wanted} component(s), but found {found} component(s)")
