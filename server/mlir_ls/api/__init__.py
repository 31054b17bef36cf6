"""All that a dialect may use: decorators that register its parts, and the parsers, views and IR that they work on.

    @syntax("scf.execute_region")
    def parse_execute_region(op: OpParser) -> None:
        op.results(op.optional_arrow_types())
        op.region()
        op.optional_attributes()

    @invariant("scf.execute_region")
    def has_no_arguments(op: Op) -> Problems:
        if op.region().arguments:
            yield op.error("region cannot have any arguments")

Anything that cannot be known raises `Undecided`, which silently ends the check, or makes the op be read tolerantly.
That includes `==` on types with no definition, so a check is written as if all were known.
"""

from __future__ import annotations

from ..base.diagnostics import Code
from ..ir.affine import AffineExpr, AffineMap, AffineStructure, Binary, Constant, Dim, IntegerSet, Symbol, combine
from ..ir.attributes import (
    FALSE,
    TRUE,
    UNIT,
    ArrayAttr,
    DenseArrayAttr,
    DenseElementsAttr,
    DictionaryAttr,
    DistinctAttr,
    ElementsAttr,
    FloatAttr,
    IntegerAttr,
    LocationAttr,
    SparseElementsAttr,
    StridedLayoutAttr,
    StringAttr,
    SymbolRefAttr,
    TypeAttr,
    UnitAttr,
    bare_or_quoted,
    float_literal,
    integers_of,
    string_literal,
    type_of_attribute,
)
from ..ir.base import UNKNOWN, Attribute, Type, Undecided, all_hold, any_holds, expect, joined, quoted
from ..ir.dialect_values import DialectAttr, DialectType, DialectValue, OpaqueAttr, OpaqueType, OpaqueValue, is_named
from ..ir.layout import contiguous_strides, plus, strided_layout, times
from ..ir.types import (
    BF16,
    DYNAMIC,
    F16,
    F32,
    F64,
    FLOATS,
    I1,
    I8,
    I16,
    I32,
    I64,
    INDEX,
    NONE,
    BaseMemRefType,
    ComplexType,
    FloatType,
    FunctionType,
    IndexType,
    IntegerType,
    MemRefType,
    NoneType,
    RankedTensorType,
    RankedType,
    ShapedType,
    TensorType,
    TupleType,
    UnrankedMemRefType,
    UnrankedTensorType,
    VectorType,
    bit_width,
    element_of,
    extent_text,
    extents_agree,
    is_foreign,
    is_signless,
    like,
    shapes_agree,
)
from ..ods.enums import Enum
from ..ods.releases import Release
from ..sema.interfaces import (
    ACCESSES,
    APPLIED_MAPS,
    BUFFER_SOURCE,
    EXTREME,
    FOLD,
    IS_CONCURRENT,
    LOOP_BOUNDS,
    LOOP_STEPS,
    OPERATOR,
    Access,
    Bounds,
    Method,
    Steps,
    indices_of,
)
from ..sema.op_text import OpText
from ..sema.views import Block, Op, Problems, Region, Value
from ..syntax.parsing.op_parser import ALL_OPERANDS, OpParser
from ..syntax.parsing.parser import Parser
from ..syntax.tree.complaints import advised, with_echo
from ..syntax.tree.problems import Problem
from ..syntax.tree.spans import Span
from ..syntax.tree.templates import Argument, Use
from ..verify.traits import broadcast_shape
from .definitions import (
    find_enum,
    find_op,
    is_instance,
    make_attribute,
    make_type,
    ops_of,
    release,
    remembered,
    since,
    until,
    verify_signature_attribute,
)
from .registration import (
    accept_unknown_ops,
    attribute_invariant,
    closed_classes,
    cpp_class,
    cpp_function,
    define_dialect,
    define_op,
    define_value,
    directive,
    implements,
    inference,
    invariant,
    parameter_syntax,
    reject_unknown_values,
    signature,
    signature_attribute_invariant,
    summaries,
    syntax,
    value_directive,
    value_invariant,
    value_syntax,
)
from .signatures import Mismatch, Signature

__all__ = [
    "ACCESSES", "ALL_OPERANDS", "APPLIED_MAPS", "BF16", "BUFFER_SOURCE", "DYNAMIC", "EXTREME", "F16", "F32", "F64",
    "FALSE", "FLOATS", "FOLD", "I1", "I8", "I16", "I32", "I64", "INDEX", "IS_CONCURRENT", "LOOP_BOUNDS", "LOOP_STEPS",
    "NONE", "OPERATOR", "TRUE", "UNIT", "UNKNOWN", "Access", "AffineExpr", "AffineMap", "AffineStructure", "Argument",
    "ArrayAttr", "Attribute", "BaseMemRefType", "Binary", "Block", "Bounds", "Code", "ComplexType", "Constant",
    "DenseArrayAttr", "DenseElementsAttr", "DialectAttr", "DialectType", "DialectValue", "DictionaryAttr", "Dim",
    "DistinctAttr", "ElementsAttr", "Enum", "FloatAttr", "FloatType", "FunctionType", "IndexType", "IntegerAttr",
    "IntegerSet", "IntegerType", "LocationAttr", "MemRefType", "Method", "Mismatch", "NoneType", "Op", "OpParser",
    "OpText", "OpaqueAttr", "OpaqueType", "OpaqueValue", "Parser", "Problem", "Problems", "RankedTensorType",
    "RankedType", "Region", "Release", "ShapedType", "Signature", "Span", "SparseElementsAttr", "Steps",
    "StridedLayoutAttr", "StringAttr", "Symbol", "SymbolRefAttr", "TensorType", "TupleType", "Type", "TypeAttr",
    "Undecided", "UnitAttr", "UnrankedMemRefType", "UnrankedTensorType", "Use", "Value", "VectorType",
    "accept_unknown_ops", "advised", "all_hold", "any_holds", "attribute_invariant", "bare_or_quoted", "bit_width",
    "broadcast_shape", "closed_classes", "combine", "contiguous_strides", "cpp_class", "cpp_function", "define_dialect",
    "define_op", "define_value", "directive", "element_of", "expect", "extent_text", "extents_agree", "find_enum",
    "find_op", "float_literal", "implements", "indices_of", "inference", "integers_of", "invariant", "is_foreign",
    "is_instance", "is_named", "is_signless", "joined", "like", "make_attribute", "make_type", "ops_of",
    "parameter_syntax", "plus", "quoted", "reject_unknown_values", "release", "remembered", "shapes_agree", "signature",
    "signature_attribute_invariant", "since", "strided_layout", "string_literal", "summaries", "syntax", "times",
    "type_of_attribute", "until", "value_directive", "value_invariant", "value_syntax", "verify_signature_attribute",
    "with_echo",
]  # fmt: skip
