"""What the classes and functions of MLIR's core C++ mean, for the expressions that name them."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import Any, NamedTuple

from ...ir import attributes as a
from ...ir import types as t
from ...ir.affine import AffineMap, IntegerSet
from ...ir.base import Attribute, Type, Undecided, all_hold, any_holds
from ...ir.dialect_values import DialectAttr, DialectValue, OpaqueAttr, OpaqueValue
from ...ir.layout import strided_layout
from ..enums import Enum

Test = Callable[[Any], bool]
_LONGEST_REPEAT = 1_000_000


class OpTypes(NamedTuple):
    """An op, as its relations see it."""

    operands: tuple[Type, ...]
    results: tuple[Type, ...]
    find_parent: Callable[[], object]

    @property
    def parent_op(self) -> object:
        return self.find_parent()

    @property
    def num_operands(self) -> int:
        return len(self.operands)

    @property
    def num_results(self) -> int:
        return len(self.results)


def equal(left: object, right: object) -> bool:
    if isinstance(left, int) != isinstance(right, int) or isinstance(left, str) != isinstance(right, str):
        raise Undecided
    return left == right


def repeat(count: int, element: object) -> tuple[object, ...]:
    if not 0 <= count <= _LONGEST_REPEAT:
        raise Undecided
    return (element,) * count


def is_enum_case(value: object, enum: Enum) -> bool:
    is_integer = isinstance(value, a.IntegerAttr) and value.type is t.IntegerType(enum.width)
    return is_integer and isinstance(value, a.IntegerAttr) and enum.admits(value.value)


def _may_be_alias(value: object) -> bool:
    if isinstance(value, DialectValue | OpaqueValue):
        raise Undecided
    return False


def _one_of(*kinds: type) -> Test:
    return lambda value: isinstance(value, kinds)


def _exactly(type: Type) -> Test:
    return lambda value: value is type


def _array_of(element_type: Type) -> Test:
    return lambda value: isinstance(value, a.DenseArrayAttr) and value.element_type is element_type


def _elements_of(*kinds: type) -> Test:
    return lambda value: isinstance(value, a.DenseElementsAttr) and isinstance(t.element_of(value.type), kinds)


def _integer(sign: str | None) -> Callable[..., bool]:
    return lambda type, width=None: (
        isinstance(type, t.IntegerType) and sign in (None, type.sign) and width in (None, type.width)
    )


def _is_typed(value: object) -> bool:
    if isinstance(value, OpaqueAttr | DialectAttr) and value.type is None:
        raise Undecided
    return isinstance(value, a.StringAttr) or (isinstance(value, Attribute) and bool(a.type_of_attribute(value)))


def _clone_with(type: t.RankedType, shape: tuple[int, ...], element_type: Type) -> Type:
    return type.with_shape(shape or type.shape).with_element(element_type)


def _vector(shape: tuple[int, ...], element_type: Type, scalable: tuple[bool, ...] = ()) -> Type:
    return t.VectorType(element_type, shape, frozenset(i for i, is_scalable in enumerate(scalable) if is_scalable))


def _drop_dim(type: t.VectorType, position: int) -> Type:
    flags = type.scalable_dims
    shape = type.shape[:position] + type.shape[position + 1 :]
    return _vector(shape, type.element_type, flags[:position] + flags[position + 1 :])


def _equal_ranges(left: object, right: object) -> bool:
    if not (isinstance(left, tuple) and isinstance(right, tuple)):
        raise Undecided
    return len(left) == len(right) and all_hold(lambda pair: equal(*pair), zip(left, right))


def _size(value: Any) -> int:
    return len(getattr(value, "elements", value))


def _float_class(name: str) -> str:
    return {"bf16": "BFloat16Type", "tf32": "FloatTF32Type"}.get(name, f"Float{name[1:]}Type")


_SCALARS = (t.IntegerType, t.IndexType, t.FloatType)

CLASSES: dict[str, Test] = {
    **{
        kind.__name__: _one_of(kind)
        for kind in (
            *(Type, Attribute, t.IntegerType, t.IndexType, t.NoneType, t.ComplexType, t.TupleType, t.FunctionType),
            *(t.VectorType, t.TensorType, t.RankedTensorType, t.UnrankedTensorType),
            *(t.BaseMemRefType, t.MemRefType, t.UnrankedMemRefType),
            *(a.UnitAttr, a.IntegerAttr, a.FloatAttr, a.StringAttr, a.TypeAttr, a.ArrayAttr, a.DictionaryAttr),
            *(a.SymbolRefAttr, a.DenseArrayAttr, a.DenseElementsAttr, a.SparseElementsAttr, a.StridedLayoutAttr),
            a.DistinctAttr,
        )
    },
    **{_float_class(name): _exactly(type) for name, type in t.FLOATS.items()},
    **{f"Dense{str(type).upper()}ArrayAttr": _array_of(type) for type in (t.I8, t.I16, t.I32, t.I64, t.F32, t.F64)},
    "DenseBoolArrayAttr": _array_of(t.I1),
    "DenseIntElementsAttr": _elements_of(t.IntegerType, t.IndexType),
    "DenseFPElementsAttr": _elements_of(t.FloatType),
    "DenseResourceElementsAttr": _one_of(a.DenseResourceAttr),
    "BoolAttr": lambda value: value is a.TRUE or value is a.FALSE,
    "FlatSymbolRefAttr": lambda value: isinstance(value, a.SymbolRefAttr) and len(value.path) == 1,
    "FusedLoc": lambda value: isinstance(value, a.LocationAttr) and value.kind == "fused",
    "AffineMapAttr": _one_of(AffineMap),
    "IntegerSetAttr": _one_of(IntegerSet),
    "FixedVectorType": lambda value: isinstance(value, t.VectorType) and not value.scalable,
    "ScalableVectorType": lambda value: isinstance(value, t.VectorType) and bool(value.scalable),
}
"""Classes that no dialect's value belongs to."""
CLASSES |= {f"vector::{name}": CLASSES[name] for name in ("FixedVectorType", "ScalableVectorType")}

INTERFACES: dict[str, Test] = {
    "FloatType": _one_of(t.FloatType),
    "ShapedType": _one_of(t.ShapedType),
    "ValueSemantics": _one_of(t.TensorType, t.VectorType),
    "PtrLikeTypeInterface": _one_of(t.BaseMemRefType),
    "VectorElementTypeInterface": _one_of(*_SCALARS),
    "MemRefElementTypeInterface": _one_of(*_SCALARS, t.ComplexType, t.VectorType, t.BaseMemRefType),
    "MemRefLayoutAttrInterface": _one_of(AffineMap, a.StridedLayoutAttr),
    "TypedAttr": _is_typed,
    "ElementsAttr": _one_of(a.ElementsAttr),
    "LocationAttr": _one_of(a.LocationAttr),
}
"""The builtin members of interfaces that a dialect's definitions may also name."""

PROPERTIES = {"int": "value", "s_int": "value", "z_ext_value": "value", "s_ext_value": "value"}
"""Getters that go by another name here."""

FUNCTIONS: dict[str, Callable[..., Any]] = {
    **{f"is{name.upper()}": _exactly(type) for name, type in t.FLOATS.items()},
    "mayBeAlias": _may_be_alias,
    "isInteger": _integer(None),
    "isSignlessInteger": _integer(""),
    "isSignedInteger": _integer("s"),
    "isUnsignedInteger": _integer("u"),
    "isIndex": _exactly(t.INDEX),
    "isIntOrIndex": _one_of(t.IntegerType, t.IndexType),
    "isSignlessIntOrIndex": lambda type: type is t.INDEX or t.is_signless(type),
    "hasRank": lambda type: bool(type.element_type) and isinstance(type, t.RankedType),
    "hasStaticShape": lambda type: bool(type.element_type) and isinstance(type, t.RankedType) and type.is_static,
    "isScalable": lambda type: bool(type.scalable),
    "allDimsScalable": lambda type: all(type.scalable_dims),
    "isStrided": lambda type: strided_layout(type) is not None,
    "getDimSize": lambda type, position: type.shape[position],
    "getElementTypeOrSelf": lambda value: t.element_of(value if isinstance(value, Type) else value.type),
    "getI1SameShape": lambda type: t.like(type, t.I1) if not isinstance(type, t.BaseMemRefType) else t.I1,
    "clone": lambda type, element_type: type.with_element(element_type),
    "cloneWith": _clone_with,
    "VectorType::Builder": lambda type: type,
    "dropDim": _drop_dim,
    "setDim": lambda type, i, extent: type.with_shape((*type.shape[:i], extent, *type.shape[i + 1 :])),
    "setElementType": lambda type, element_type: type.with_element(element_type),
    "getOperand": lambda op, position: op.operands[position],
    "getResult": lambda op, position: op.results[position],
    "isNegative": lambda number: number < 0,
    "isStrictlyPositive": lambda number: number > 0,
    "isPowerOf2": lambda number: number > 0 and number.bit_count() == 1,
    "equal": _equal_ranges,
    "size": _size,
    "empty": lambda items: not _size(items),
    "back": lambda items: items[-1],
    "drop_back": lambda items: items[:-1],
    "drop_front": lambda items: items[1:],
    "is_contained": lambda items, value: any_holds(lambda item: equal(item, value), items),
    "is_sorted": lambda items: sorted(items.elements) == list(items.elements),
    # A region's constraint is given its number of blocks.
    "hasNItems": lambda count, wanted: count == wanted,
    "hasNItemsOrLess": lambda count, most: count <= most,
    "hasNItemsOrMore": lambda count, least: count >= least,
}

BUILDERS: dict[str, Callable[..., Any]] = {
    **{f"I{width}Type": lambda width=width: t.IntegerType(width) for width in (1, 8, 16, 32, 64)},
    **{f"{name.upper()}Type": lambda type=type: type for name, type in t.FLOATS.items()},
    **{_float_class(name): lambda type=type: type for name, type in t.FLOATS.items()},
    "IntegerType": lambda width, signed=None: t.IntegerType(width, "" if signed is None else "s" if signed else "u"),
    "IndexType": lambda: t.INDEX,
    "NoneType": lambda: t.NONE,
    "VectorType": _vector,
    "RankedTensorType": lambda shape, element_type: t.RankedTensorType(element_type, shape),
    "IntegerAttr": lambda type, value: a.IntegerAttr(value, type),
    "BoolAttr": lambda value: a.TRUE if value else a.FALSE,
    "I32ArrayAttr": lambda values: a.ArrayAttr(tuple(a.IntegerAttr(value, t.I32) for value in values)),
}


def snake_case(name: str) -> str:
    """A C++ getter's name, as our own fields are named."""
    return re.sub(r"(?<=[a-z0-9])(?=[A-Z])", "_", name).lower()
