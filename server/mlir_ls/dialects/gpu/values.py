"""The dialect's types and attributes."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from typing import Any

from ...api import (
    F16,
    F32,
    F64,
    DialectAttr,
    DialectType,
    DictionaryAttr,
    IntegerAttr,
    IntegerType,
    OpParser,
    Parser,
    StringAttr,
    closed_classes,
    cpp_class,
    cpp_function,
    define_value,
    directive,
    find_enum,
    is_instance,
    is_named,
    make_attribute,
    make_type,
    reject_unknown_values,
    value_directive,
    value_invariant,
    value_syntax,
)
from ..shared.types import is_integer, shaped_text

_HANDLES = {
    "gpu.async.token": "gpu::AsyncTokenType",
    "gpu.sparse.dntensor_handle": "gpu::SparseDnTensorHandleType",
    "gpu.sparse.spmat_handle": "gpu::SparseSpMatHandleType",
    "gpu.sparse.spgemmop_handle": "gpu::SparseSpGEMMOpHandleType",
}
_MATRIX_ELEMENTS = (F16, F32, F64, IntegerType(8, "s"), IntegerType(8, "u"))

for _name, _class in _HANDLES.items():
    define_value(f"!{_name}", [], more_classes=[_class])
    cpp_function(f"{_class}::get")(partial(make_type, _name))
define_value("!gpu.mma_matrix", ["shape", "elementType", "operand"], more_classes=["gpu::MMAMatrixType"])
closed_classes(*_HANDLES.values(), "gpu::MMAMatrixType", "OffloadingTranslationAttrTrait")
reject_unknown_values("!gpu", "unknown gpu type: {}")


def show_matrix(matrix: DialectType) -> str:
    return f'<{shaped_text(matrix["shape"], matrix["elementType"])}, "{matrix["operand"]}">'


@value_syntax("!gpu.mma_matrix", show_matrix)
def parse_matrix(p: Parser) -> dict[str, Any]:
    p.expect("<")
    shape, element_type = tuple(p.dimensions(allow_dynamic=False)), p.type()
    p.expect(",")
    operand = p.string()
    p.expect(">")
    return {"shape": shape, "elementType": element_type, "operand": operand}


@value_invariant("!gpu.mma_matrix")
def is_an_operand_of_a_product(matrix: DialectType) -> Iterator[str]:
    element = matrix["elementType"]
    if matrix["operand"] not in ("AOp", "BOp", "COp"):
        yield "operand expected to be one of AOp, BOp or COp"
    if len(matrix["shape"]) != 2:
        yield "MMAMatrixType must have exactly two dimensions"
    if element not in _MATRIX_ELEMENTS and not is_integer(element, 32):
        yield "MMAMatrixType elements must be SI8, UI8, I32, F16, F32, or F64"


@cpp_class("gpu::TargetAttrInterface")
def is_target(value: object) -> bool:
    """These only promise the interface, so their definitions do not name it."""
    return is_named(value, "nvvm.target", "rocdl.target", "xevm.target", "spirv.target_env")


def show_object(format: str, contents: StringAttr) -> str:
    return str(contents) if format == "fatbin" else f"{format} = {contents}"


@value_directive("gpu", "Object", show_object)
def parse_object(p: Parser) -> tuple[str, StringAttr]:
    """`bin = "..."`, or only the string for a fat binary."""
    start, format = p.span, p.optional_keyword()
    if format and format not in find_enum("gpu", "gpu::CompilationTarget").cases:
        p.fail("expected keyword for GPU object format", start)
    if format:
        p.expect("=")
    return format or "fatbin", p.attribute_of(StringAttr)


@value_invariant("#gpu.object")
def is_for_a_target(attribute: DialectAttr) -> Iterator[str]:
    if not is_instance(attribute["target"], "gpu::TargetAttrInterface"):
        yield "the target attribute must implement or promise the `gpu::TargetAttrInterface`"


@value_invariant("#gpu.select_object")
def selects_by_index_or_target(attribute: DialectAttr) -> Iterator[str]:
    choice = attribute["target"]
    if isinstance(choice, IntegerAttr):
        if choice.value < 0:
            yield "the object index must be positive"
    elif choice is not None and not is_instance(choice, "gpu::TargetAttrInterface"):
        yield "the target attribute must be a GPU Target attribute"


@value_invariant("#gpu.kernel_metadata")
def describes_a_kernel(kernel: DialectAttr) -> Iterator[str]:
    if not kernel["name"].value:
        yield "the kernel name can't be empty"
    if kernel["arg_attrs"] and not all(isinstance(each, DictionaryAttr) for each in kernel["arg_attrs"].elements):
        yield "all attributes in the array must be a dictionary attribute"


@value_invariant("#gpu.kernel_table")
def kernel_names_differ(table: DialectAttr) -> Iterator[str]:
    names = [kernel["name"].value for kernel in table["kernel_table"] if isinstance(kernel, DialectAttr)]
    if len(set(names)) != len(names):
        yield "expected all kernels to be uniquely named"


@directive("gpu", "OffloadingHandler")
def parse_offloading_handler(op: OpParser, name: str) -> None:
    if op.accept("<"):
        op.attributes[name] = op.attribute()
        op.expect(">")
    else:
        op.attributes[name] = make_attribute("gpu.select_object")
