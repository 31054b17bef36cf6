"""The builtin types."""

from __future__ import annotations

import math
from collections.abc import Iterable
from typing import Literal, Self

from .base import UNKNOWN, Attribute, Type, Undecided, expect, joined
from .dialect_values import DialectType, OpaqueType

DYNAMIC = -(2**63)
"""A `?` in a shape, a stride or an offset. The value is the one that generic ops spell."""


class IntegerType(Type):
    width: int
    sign: Literal["", "s", "u"] = ""

    def __str__(self) -> str:
        return f"{self.sign}i{self.width}"


class IndexType(Type):
    def __str__(self) -> str:
        return "index"


class FloatType(Type):
    name: str
    width: int

    def __str__(self) -> str:
        return self.name


class NoneType(Type):
    def __str__(self) -> str:
        return "none"


class ComplexType(Type):
    element_type: Type

    def __str__(self) -> str:
        return f"complex<{self.element_type}>"


class TupleType(Type):
    types: tuple[Type, ...]

    def __str__(self) -> str:
        return f"tuple<{joined(self.types)}>"


class FunctionType(Type):
    inputs: tuple[Type, ...]
    results: tuple[Type, ...]

    def __str__(self) -> str:
        bare = len(self.results) == 1 and not isinstance(self.results[0], FunctionType)
        return f"({joined(self.inputs)}) -> " + (str(self.results[0]) if bare else f"({joined(self.results)})")


class ShapedType(Type):
    element_type: Type

    def with_element(self, element_type: Type) -> Self:
        return self.replace(element_type=element_type)


class RankedType(ShapedType):
    shape: tuple[int, ...]

    @property
    def rank(self) -> int:
        return len(self.shape)

    @property
    def dynamic_count(self) -> int:
        return self.shape.count(DYNAMIC)

    @property
    def is_static(self) -> bool:
        return DYNAMIC not in self.shape

    @property
    def num_elements(self) -> int:
        return math.prod(self.shape) if self.is_static else DYNAMIC

    def with_shape(self, shape: Iterable[int]) -> Self:
        return self.replace(shape=tuple(shape))

    def _body(self) -> str:
        return "".join(f"{extent_text(extent)}x" for extent in self.shape) + str(self.element_type)


class TensorType(ShapedType):
    """Ranked or unranked."""


class BaseMemRefType(ShapedType):
    """Ranked or unranked."""

    @property
    def space(self) -> Attribute | None:
        assert isinstance(self, MemRefType | UnrankedMemRefType)
        return self.memory_space


class VectorType(RankedType):
    scalable: frozenset[int] = frozenset()
    """The positions of the scalable dimensions."""

    @property
    def scalable_dims(self) -> tuple[bool, ...]:
        return tuple(position in self.scalable for position in range(self.rank))

    def __str__(self) -> str:
        extents = (f"[{extent}]x" if i in self.scalable else f"{extent}x" for i, extent in enumerate(self.shape))
        return f"vector<{''.join(extents)}{self.element_type}>"


class RankedTensorType(RankedType, TensorType):
    encoding: Attribute | None = None

    def __str__(self) -> str:
        return f"tensor<{self._body()}, {self.encoding}>" if self.encoding else f"tensor<{self._body()}>"


class UnrankedTensorType(TensorType):
    def __str__(self) -> str:
        return f"tensor<*x{self.element_type}>"


class MemRefType(RankedType, BaseMemRefType):
    layout: Attribute | None = None
    """None for the identity."""
    memory_space: Attribute | None = None

    def __str__(self) -> str:
        return f"memref<{self._body()}{_suffix(self.layout)}{_suffix(self.memory_space)}>"


class UnrankedMemRefType(BaseMemRefType):
    memory_space: Attribute | None = None

    def __str__(self) -> str:
        return f"memref<*x{self.element_type}{_suffix(self.memory_space)}>"


def _suffix(attribute: Attribute | None) -> str:
    return f", {attribute.brief()}" if attribute else ""


def extent_text(extent: int) -> str:
    return "?" if extent == DYNAMIC else str(extent)


INDEX = IndexType()
NONE = NoneType()
I1, I8, I16, I32, I64 = (IntegerType(width) for width in (1, 8, 16, 32, 64))
FLOATS = {
    name: FloatType(name, width)
    for width, names in {
        4: "f4E2M1FN",
        6: "f6E2M3FN f6E3M2FN",
        8: "f8E5M2 f8E4M3 f8E4M3FN f8E5M2FNUZ f8E4M3FNUZ f8E4M3B11FNUZ f8E3M4 f8E8M0FNU",
        16: "bf16 f16",
        19: "tf32",
        32: "f32",
        64: "f64",
        80: "f80",
        128: "f128",
    }.items()
    for name in names.split()
}
BF16, F16, F32, F64 = (FLOATS[name] for name in ("bf16", "f16", "f32", "f64"))


def element_of(type: Type) -> Type:
    """The element type of a shaped type; any other type is its own."""
    if isinstance(type, ShapedType):
        return type.element_type
    if isinstance(type, DialectType) and "ShapedType" in type.definition.classes:
        return expect(type["elementType"], Type)
    if is_foreign(type):
        raise Undecided
    return type


def is_foreign(type: Type) -> bool:
    """Whether it may be shaped, or a float, without being one of the builtin classes."""
    if isinstance(type, DialectType):
        return not type.definition.classes.isdisjoint(("ShapedType", "FloatType"))
    return type is UNKNOWN or isinstance(type, OpaqueType)


def like(type: Type, element_type: Type) -> Type:
    """The same shape, or lack of one, with another element type."""
    if is_foreign(type):
        raise Undecided
    return type.with_element(element_type) if isinstance(type, ShapedType) else element_type


def bit_width(type: Type) -> int:
    if not isinstance(type, IntegerType | FloatType):
        raise Undecided
    return type.width


def is_signless(type: Type, width: int | None = None) -> bool:
    return isinstance(type, IntegerType) and not type.sign and width in (None, type.width)


def extents_agree(first: int, second: int) -> bool:
    return first == second or DYNAMIC in (first, second)


def shapes_agree(first: Type, second: Type) -> bool:
    """Whether the types may have one shape at run time. Two scalars do."""
    if isinstance(first, RankedType) and isinstance(second, RankedType):
        return first.rank == second.rank and all(map(extents_agree, first.shape, second.shape))
    return isinstance(first, ShapedType) == isinstance(second, ShapedType)
