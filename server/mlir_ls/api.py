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

from collections.abc import Callable, Iterable, Sequence
from typing import Any, Protocol, TypeVar

from .ir.affine import AffineExpr, AffineMap, AffineStructure, Binary, Constant, Dim, IntegerSet, Symbol, combine
from .ir.attributes import (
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
from .ir.base import UNKNOWN, Attribute, Type, Undecided, all_hold, any_holds, expect, joined, quoted
from .ir.dialect_values import DialectAttr, DialectType, DialectValue, OpaqueAttr, OpaqueType, OpaqueValue, is_named
from .ir.layout import contiguous_strides, plus, strided_layout, times
from .ir.types import (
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
from .ods import hooks
from .ods.definitions import Enum, OpDefinition, ValueDefinition
from .ods.predicates import is_instance as _is_instance
from .ods.registry import Dialect, Registry
from .syntax.op_parser import OpParser
from .syntax.parser import Parser
from .syntax.problems import Code, Problem, Span
from .syntax.shapes import Argument, Use
from .verify.traits import broadcast_shape
from .verify.views import Block, Op, Problems, Region, Value

__all__ = [
    "BF16", "DYNAMIC", "F16", "F32", "F64", "FALSE", "FLOATS", "I1", "I8", "I16", "I32", "I64", "INDEX", "NONE",
    "TRUE", "UNIT", "UNKNOWN", "AffineExpr", "AffineMap", "AffineStructure", "Argument", "ArrayAttr", "Attribute",
    "BaseMemRefType", "Binary", "Block", "Code", "ComplexType", "Constant", "DenseArrayAttr", "DenseElementsAttr",
    "DialectAttr", "DialectType", "DialectValue", "DictionaryAttr", "Dim", "DistinctAttr", "ElementsAttr", "Enum",
    "FloatAttr", "FloatType", "FunctionType", "IndexType", "IntegerAttr", "IntegerSet", "IntegerType", "LocationAttr",
    "MemRefType", "NoneType", "Op", "OpParser", "OpaqueAttr", "OpaqueType", "OpaqueValue", "Parser", "Problem",
    "Problems", "RankedTensorType", "RankedType", "Region", "ShapedType", "Span", "SparseElementsAttr",
    "StridedLayoutAttr", "StringAttr", "Symbol", "SymbolRefAttr", "TensorType", "TupleType", "Type", "TypeAttr",
    "Undecided", "UnitAttr", "UnrankedMemRefType", "UnrankedTensorType", "Use", "Value", "VectorType",
    "accept_unknown_ops", "all_hold", "any_holds", "attribute_invariant", "bare_or_quoted", "bit_width",
    "broadcast_shape", "closed_classes", "combine", "contiguous_strides", "cpp_class", "cpp_function", "define_op",
    "define_value", "directive", "element_of", "expect", "extent_text", "extents_agree", "find_enum", "find_op",
    "float_literal", "inference", "integers_of", "invariant", "is_foreign", "is_instance", "is_named", "is_signless",
    "joined", "like", "make_attribute", "make_type", "parameter_syntax", "plus", "quoted", "reject_unknown_values",
    "shapes_agree", "signature_attribute_invariant", "strided_layout", "string_literal", "summaries", "syntax",
    "times", "type_of_attribute", "value_directive", "value_invariant", "value_syntax", "verify_signature_attribute",
]  # fmt: skip

F = TypeVar("F", bound=Callable[..., Any])


class Decorator(Protocol):
    def __call__(self, function: F, /) -> F: ...


def _registering(store: Callable[[str, Callable[..., Any]], object], keys: Iterable[str]) -> Decorator:
    def decorate(function: F) -> F:
        for key in keys:
            store(key, function)
        return function

    return decorate


# Ops


def syntax(*op_names: str, usage: str = "") -> Decorator:
    """`(op: OpParser) -> None` reads these ops after their names, in place of any declarative format.

    `usage` is what hover shows after the name, such as `%condition (-> types)? {then} (else {else})?`.
    """
    hooks.usages.update(dict.fromkeys(op_names, usage))
    return _registering(hooks.op_syntax.__setitem__, op_names)


def directive(dialect: str, *names: str) -> Decorator:
    """`(op: OpParser, *names: str) -> None` reads `custom<Name>(...)`, given the names of its variables.

    `$x`, `type($x)` and `ref(...)` all give `"x"`. A directive of `builtin` serves every dialect.
    """
    return _registering(lambda name, function: hooks.directives.__setitem__((dialect, name), function), names)


def inference(*op_names: str) -> Decorator:
    """`(op: OpParser) -> None` sets the types that the custom form does not spell and the definition does not give."""
    return _registering(hooks.inferences.__setitem__, op_names)


def invariant(*ops_or_traits: str, late: bool = False) -> Decorator:
    """`(op: Op) -> Problems` runs once the op meets its definition. Only the first problem is taken.

    A trait's invariants run before the op's own. `late` ones run last, as the compiler's checks on regions do.
    """
    table = hooks.late_invariants if late else hooks.invariants
    return _registering(lambda key, function: table[key].append(function), ops_or_traits)


def attribute_invariant(*attribute_names: str) -> Decorator:
    """`(op: Op) -> Problems` runs for any op that carries one of these attributes, such as `gpu.container_module`.

    `gpu.*` stands for those of the dialect that have no invariant of their own.
    """
    return _registering(hooks.attribute_invariants.__setitem__, attribute_names)


def signature_attribute_invariant(dialect: str) -> Decorator:
    """`(op, name, attribute, type, is_result) -> Problems` checks the dialect's attributes in a signature."""
    return _registering(hooks.signature_attribute_invariants.__setitem__, [dialect])


def verify_signature_attribute(op: Op, name: str, attribute: Attribute, type: Type, is_result: bool) -> Problems:
    """Put an attribute on one of a function's arguments or results to the dialect that it belongs to."""
    prefix = name.partition(".")[0]
    check = hooks.signature_attribute_invariants.get(prefix) if Registry.current.dialect(prefix) else None
    problems: Problems = check(op, name, attribute, type, is_result) if check else ()
    return problems


def define_op(name: str, **entry: Any) -> None:
    """Define an op that has no TableGen record, or amend one. The keywords are those of a catalogue entry.

    `operands=[{"name": "tag", "arity": "*"}]`, `more_traits=[...]`, `default_dialect="pdl"`, `terminator=...`
    """
    hooks.extra_ops.setdefault(name, {}).update(entry)


def summaries(dialect: str, by_mnemonic: dict[str, str]) -> None:
    """One line on each op, for hover."""
    hooks.summaries.update({f"{dialect}.{mnemonic}": summary for mnemonic, summary in by_mnemonic.items()})


def accept_unknown_ops(dialect: str, in_custom_form: bool = False) -> None:
    """The dialect allows ops with no definition in generic form; or other projects add ops to it, in any form."""
    (hooks.extended_dialects if in_custom_form else hooks.open_dialects).add(dialect)


# Types and attributes. A key is the sigil and the name: `!llvm.struct`, `#gpu.address_space`.


def value_syntax(key: str, show: Callable[[Any], str]) -> Decorator:
    """`(p: Parser) -> dict[str, Any]` reads the parameters after the mnemonic; `show` prints them from the value.

    Parameters are hashable: types, attributes, numbers, strings and tuples of them.
    """
    return _registering(lambda key, parse: hooks.value_syntax.__setitem__(key, hooks.Spelling(parse, show)), [key])


def value_directive(dialect: str, name: str, show: Callable[..., str]) -> Decorator:
    """`(p: Parser, *refs)` gives the parameter, or a tuple of them, for `custom<Name>(...)` in a type or attribute."""
    table = hooks.value_directives
    return _registering(lambda name, parse: table.__setitem__((dialect, name), hooks.Spelling(parse, show)), [name])


def parameter_syntax(*keys_and_names: tuple[str, str], show: Callable[[Any], str] = str) -> Decorator:
    """`(p: Parser)` gives a parameter whose parser is C++."""

    def decorate(parse: F) -> F:
        hooks.parameter_syntax.update(dict.fromkeys(keys_and_names, hooks.Spelling(parse, show)))
        return parse

    return decorate


def value_invariant(*keys: str) -> Decorator:
    """`(value) -> Iterable[str]` yields what is wrong with a type or an attribute.

    The key `tensor<#name>` stands for a tensor type with that encoding.
    """
    return _registering(lambda key, function: hooks.value_invariants[key].append(function), keys)


def define_value(key: str, parameters: Sequence[str] | None = None, **entry: Any) -> None:
    """Define a type or attribute that has no TableGen record, or amend one.

    With parameters it needs a `value_syntax`. `more_classes=[...]` names its C++ classes and interfaces.
    """
    if parameters is not None:
        entry |= {"parameters": [{"name": name} for name in parameters], "hand_written": bool(parameters)}
    hooks.extra_values.setdefault(key, {}).update(entry)


def reject_unknown_values(sigil_and_dialect: str, message: str) -> None:
    """All of `!llvm`'s types, say, are now defined: any other mnemonic gets this message, with itself for `{}`."""
    hooks.unknown_values[sigil_and_dialect] = message


# The C++ that constraints name. Until it has a meaning, a constraint that needs it is undecided.


def cpp_class(*names: str) -> Decorator:
    """`(value) -> bool` says whether a type or attribute is of a class, such as `spirv::ScalarType`."""
    return _registering(hooks.classes.__setitem__, names)


def closed_classes(*names: str) -> None:
    """Only the types and attributes whose definitions name these classes or interfaces belong to them."""
    hooks.classes.update(dict.fromkeys(names, lambda _: False))


def cpp_function(*names: str) -> Decorator:
    """The meaning of a function, such as `LLVM::isCompatibleType`, by its name in the catalogue.

    `Class::get` builds a type of that class.
    """
    return _registering(hooks.functions.__setitem__, names)


# The definitions in force


def make_type(name: str, /, **parameters: Any) -> DialectType:
    """A dialect's type, such as `make_type("llvm.ptr", addressSpace=1)`."""
    return expect(_definition(f"!{name}").make(parameters), DialectType)


def make_attribute(name: str, /, **parameters: Any) -> DialectAttr:
    return expect(_definition(f"#{name}").make(parameters), DialectAttr)


def find_op(name: str) -> OpDefinition | None:
    """None if its dialect has no such op. Undecided if there is no such dialect."""
    prefix, _, mnemonic = name.partition(".")
    return _dialect(prefix).op(mnemonic)


def find_enum(dialect: str, name: str) -> Enum:
    """An enum by its name in the dialect's catalogue, such as `arith::FastMathFlags`."""
    return _dialect(dialect).enum(name)


def is_instance(value: Type | Attribute, cpp_class: str) -> bool:
    """Whether it belongs to a C++ class or interface, such as `MemRefElementTypeInterface`."""
    return _is_instance(value, cpp_class, _dialect("builtin"))


def _dialect(name: str) -> Dialect:
    return expect(Registry.current.dialect(name), Dialect)


def _definition(key: str) -> ValueDefinition:
    return expect(Registry.current.value(key), ValueDefinition)
