"""Which types LLVM can express, and what the dialect's own types are made of."""

from __future__ import annotations

from collections.abc import Iterable

from ...api import (
    FLOATS,
    I1,
    UNKNOWN,
    DialectType,
    FloatType,
    FunctionType,
    IntegerType,
    OpaqueType,
    Type,
    Undecided,
    VectorType,
    all_hold,
    closed_classes,
    cpp_class,
    cpp_function,
    expect,
    is_instance,
    is_named,
    is_signless,
    make_type,
    remembered,
)
from ..shared.types import parameter

_FLOATS = frozenset(FLOATS[name] for name in ("bf16", "f16", "f32", "f64", "f80", "f128"))

closed_classes("LLVM::PointerElementTypeInterface", "LLVM::LLVMAddrSpaceAttrInterface")


def is_llvm(type: Type, *mnemonics: str) -> bool:
    """Whether it is one of these of the dialect's types, such as `ptr` or `struct`."""
    if type is UNKNOWN:
        raise Undecided
    return is_named(type, *(f"llvm.{mnemonic}" for mnemonic in mnemonics))


def is_pointer(type: Type) -> bool:
    return is_llvm(type, "ptr")


def is_own(type: Type) -> bool:
    return isinstance(type, DialectType | OpaqueType) and type.name.startswith("llvm.")


def address_space(pointer: Type) -> int:
    return expect(parameter(pointer, "addressSpace"), int)


@cpp_function("LLVM::LLVMStructType::getLiteral")
def struct_type(members: Iterable[Type]) -> DialectType:
    return make_type("llvm.struct", identifier=None, body=tuple(members), is_packed=False)


def struct_members(struct: Type) -> tuple[Type, ...]:
    """An opaque struct has none."""
    return expect(parameter(struct, "body") or (), tuple)


def array_type(length: int, element: Type) -> DialectType:
    return make_type("llvm.array", elementType=element, numElements=length)


def array_element(array: Type) -> Type:
    return expect(parameter(array, "elementType"), Type)


def array_length(array: Type) -> int:
    return expect(parameter(array, "numElements"), int)


def function_type(inputs: Iterable[Type], result: Type | None, is_variadic: bool = False) -> DialectType:
    returned = result or make_type("llvm.void")
    return make_type("llvm.func", returnType=returned, params=tuple(inputs), varArg=is_variadic)


def signature_of(function: Type) -> FunctionType:
    """An `!llvm.func` as a builtin function type, in which `void` is no result."""
    result = expect(parameter(function, "returnType"), Type)
    return FunctionType(expect(parameter(function, "params"), tuple), () if is_llvm(result, "void") else (result,))


def is_variadic(function: Type) -> bool:
    return bool(parameter(function, "varArg"))


def is_unsupported_target(type: Type, *also_supported: str) -> bool:
    """Whether it is a target's type other than these and SPIR-V's, which support every use."""
    if not is_llvm(type, "target"):
        return False
    name = expect(parameter(type, "extTypeName"), str)
    return not name.startswith("spirv.") and name not in also_supported


def cannot_be_in_memory(type: Type) -> bool:
    return is_unsupported_target(type, "aarch64.svcount")


@cpp_function("LLVM::isCompatibleFloatingPointType")
def is_compatible_float(type: Type) -> bool:
    return type in _FLOATS or is_llvm(type, "ppc_fp128")


def _is_compatible_foreign_pointer(type: Type) -> bool:
    if type is UNKNOWN or isinstance(type, OpaqueType):
        raise Undecided
    if not isinstance(type, DialectType) or type.name != "ptr.ptr":
        return False
    return is_instance(type["memorySpace"], "LLVM::LLVMAddrSpaceAttrInterface")


@cpp_function("LLVM::isCompatibleVectorType")
def is_compatible_vector(type: Type) -> bool:
    if type is UNKNOWN:
        raise Undecided
    if not isinstance(type, VectorType) or type.rank != 1:
        return False
    element = type.element_type
    is_plain = is_signless(element) or is_compatible_float(element) or is_pointer(element)
    return is_plain or _is_compatible_foreign_pointer(element)


@cpp_function("LLVM::isCompatibleOuterType")
def is_compatible_outer(type: Type) -> bool:
    """Whatever it is made of."""
    if isinstance(type, VectorType):
        return type.rank == 1
    return is_signless(type) or type in _FLOATS or is_own(type) or _is_compatible_foreign_pointer(type)


@cpp_function("LLVM::isCompatibleType")
@remembered
def is_compatible(type: Type) -> bool:
    return is_compatible_outer(type) and all_hold(is_compatible, _components(type))


def _components(type: Type) -> tuple[Type, ...]:
    if isinstance(type, VectorType):
        return (type.element_type,)
    if not isinstance(type, DialectType):
        return ()
    match type.name:
        case "llvm.array":
            return (array_element(type),)
        case "llvm.struct":
            return struct_members(type)
        case "llvm.func":
            return (type["returnType"], *type["params"])
        case "llvm.target":
            return tuple(type["typeParams"])
    return ()


@cpp_function("LLVM::isLoadableType")
def is_loadable(type: Type) -> bool:
    if is_llvm(type, "struct"):
        return parameter(type, "body") is not None
    return is_compatible_outer(type) and not is_llvm(type, "void", "func") and not cannot_be_in_memory(type)


def is_atomic_type(type: Type) -> bool:
    if isinstance(type, IntegerType) or (isinstance(type, FloatType) and is_compatible_float(type)):
        return type.width >= 8 and type.width.bit_count() == 1
    return is_llvm(type, "ptr", "ppc_fp128")


@cpp_function("LLVM::isScalableVectorType")
def _is_not_a_fixed_vector(type: Type) -> bool:
    """The constraint on fixed vectors is only the negation of this, and the compiler admits no scalar by it."""
    return not isinstance(type, VectorType) or bool(type.scalable)


@cpp_function("llvm::isScalableVectorType")
def is_scalable(vector: Type) -> bool:
    return bool(expect(vector, VectorType).scalable)


@cpp_function("LLVM::getVectorNumElements", "llvm::getVectorNumElements")
def vector_length(vector: Type) -> int:
    """For a scalable vector, the least that it may be."""
    return expect(vector, VectorType).num_elements


@cpp_function("llvm::getValAndBoolStructType")
def _with_success_flag(type: Type) -> Type:
    return struct_type((type, I1))


@cpp_class("LLVM::LLVMVoidType")
def _is_void(value: object) -> bool:
    return isinstance(value, Type) and is_llvm(value, "void")


@cpp_class("LLVM::LLVMTokenType")
def _is_token(value: object) -> bool:
    return isinstance(value, Type) and is_llvm(value, "token")


@cpp_function("LLVM::LLVMTokenType::get")
def _token_type() -> Type:
    return make_type("llvm.token")
