"""Reads types and attributes: what a dialect's own type or attribute syntax is written with."""

from __future__ import annotations

from collections.abc import Callable, Container, Hashable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from typing import Any, NoReturn, Protocol, TypeVar

from ...base.diagnostics import Code
from ...ir.affine import AffineExpr, AffineMap
from ...ir.attributes import DenseArrayAttr
from ...ir.base import Attribute, Type, Undecided, expect, is_vague
from ...ir.types import F32, F64, I1, I8, I16, I32, I64, FloatType, FunctionType, bit_width, is_foreign
from ...ods.context import Context
from ...ods.enums import Enum
from ...ods.model.definitions import Dialect
from ...ods.predicates.evaluation import Namespace, is_instance
from ...ods.releases import Release
from ..tokens import BANG, HASH, STRING, WORD, string_value
from ..tree.complaints import WrongKind
from ..tree.parse_error import ParseError
from ..tree.spans import Span
from ..tree.templates import AliasTemplate, Declaration, Mark, Role, meaning
from . import attributes, types
from .affine import parse_expression, parse_map_or_set
from .attr_or_type_formats import parse_body, parse_enum
from .cursor import Cursor

T = TypeVar("T")

_ARRAY_ELEMENTS: dict[str | None, Type] = {
    f"Dense{'Bool' if type is I1 else str(type).upper()}ArrayAttr": type for type in (I1, I8, I16, I32, I64, F32, F64)
}
_TYPE_NAMES = {
    "IndexType": "index",
    "IntegerType": "integer",
    "VectorType": "vector",
    "RankedTensorType": "tensor",
    "UnrankedTensorType": "unranked_tensor",
    "MemRefType": "memref",
    "UnrankedMemRefType": "unranked_memref",
    "FunctionType": "function",
    "ComplexType": "complex",
    "TupleType": "tuple",
}


class Source(Protocol):
    """All that a type or an attribute reads from outside its own text."""

    context: Context
    types: dict[str, Type]

    @property
    def lines(self) -> Sequence[str]: ...

    def alias(self, name: str) -> AliasTemplate | None: ...


class Parser(Cursor):
    __slots__ = ("_release", "aliases", "asks_release", "being_defined", "context", "locations", "source")

    def __init__(self, source: Source, line: int, column: int) -> None:
        self.source = source
        self.context = source.context
        self._release = source.context.release
        self.asks_release = False
        self.aliases: dict[str, Type | Attribute | None] = {}
        self.locations: list[str] = []
        self.being_defined: list[str] = []
        super().__init__(source.lines, line, column)

    @property
    def release(self) -> Release:
        """That whose syntax is being tried."""
        self.asks_release = True
        return self._release

    @release.setter
    def release(self, release: Release) -> None:
        self._release = release

    # Types

    def type(self) -> Type:
        return types.parse_type(self)

    def at_type(self) -> bool:
        return types.at_type(self)

    def optional_type(self) -> Type | None:
        return self.type() if self.at_type() else None

    def type_of(self, kind: Callable[..., T]) -> T:
        """A type that must be of a builtin class, such as `MemRefType`."""
        return self._of_class(self.span, self.type(), kind)

    def type_of_class(self, key: str | None, dialect: Namespace) -> Type:
        """A type that must be of a C++ class. Where that is one dialect type, its mnemonic may be left out."""
        start = self.span
        type = self._stripped(key, BANG, None) or self.type()
        assert isinstance(type, Type)
        if key and self._is_not(type, key, dialect):
            self._wrong_type(key, type, start)
        return type

    def types(self) -> list[Type]:
        return self.separated(self.type)

    def colon_type(self) -> Type:
        self.expect(":")
        return self.type()

    def colon_type_of(self, kind: Callable[..., T]) -> T:
        self.expect(":")
        return self.type_of(kind)

    def colon_types(self) -> list[Type]:
        self.expect(":")
        return self.types()

    def optional_colon_types(self) -> list[Type]:
        return self.colon_types() if self.token == ":" else []

    def arrow_types(self) -> list[Type]:
        self.expect("->")
        return types.parse_result_types(self)

    def optional_arrow_types(self) -> list[Type]:
        return self.arrow_types() if self.token == "->" else []

    def function_type(self) -> FunctionType:
        return self.type_of(FunctionType)

    def dimensions(self, allow_dynamic: bool = True, trailing_x: bool = True) -> list[int]:
        return types.parse_dimensions(self, allow_dynamic, trailing_x)

    def x(self) -> None:
        """The `x` in a list of dimensions."""
        types.parse_x(self)

    # Attributes

    def attribute(self, type: Type | None = None) -> Attribute:
        """`type` is the type of its value, which is then not spelt."""
        attribute = attributes.parse_optional_attribute(self, type)
        return attribute or self.missing("expected attribute value", self.suggestion(attributes.attribute_keywords()))

    def optional_attribute(self, type: Type | None = None) -> Attribute | None:
        return attributes.parse_optional_attribute(self, type)

    def attribute_of(self, kind: Callable[..., T], type: Type | None = None) -> T:
        """An attribute that must be of a builtin class, such as `ArrayAttr`."""
        return self._of_class(self.span, self.attribute(type), kind)

    def attribute_of_class(self, key: str | None, dialect: Namespace, type: Type | None = None) -> Attribute:
        """An attribute that must be of a C++ class, and that may be in its stripped form."""
        start = self.span
        if key in _ARRAY_ELEMENTS and self.kind != HASH:
            element = _ARRAY_ELEMENTS[key]
            return DenseArrayAttr(element, tuple(self.delimited("[", lambda: self._array_element(element))))
        attribute = self._stripped(key, HASH, type) or self.attribute(type)
        assert isinstance(attribute, Attribute)
        if key and self._is_not(attribute, key, dialect):
            self._wrong_attribute(key, attribute, start)
        return attribute

    def stripped(self, key: str) -> Any:
        """The type or attribute with this key, such as `#arith.fastmath`, with or without its mnemonic."""
        dialect = self._builtin
        return self.type_of_class(key, dialect) if key[0] == "!" else self.attribute_of_class(key, dialect)

    def dictionary(self) -> dict[str, Attribute]:
        return attributes.parse_dictionary(self)

    def entry_name(self, taken: Container[str]) -> str:
        """The key of an entry in a dictionary."""
        if self.kind not in (WORD, STRING):
            self.missing("expected attribute name")
        key = self.token if self.kind == WORD else string_value(self.token)
        if not key:
            self.reject("expected valid attribute name")
        if key in taken:
            self.reject(f"duplicate key '{key}' in dictionary attribute")
        self.advance()
        return key

    def optional_dictionary(self) -> dict[str, Attribute]:
        return self.dictionary() if self.token == "{" else {}

    def affine_map(self) -> AffineMap:
        """A map without `affine_map<` and `>`."""
        start, structure = self.span, parse_map_or_set(self)
        if not isinstance(structure, AffineMap):
            self.reject("expected AffineMap, but got IntegerSet", self.since(start))
        return structure

    def affine_expression(self, names: Mapping[str, AffineExpr]) -> AffineExpr:
        """One expression over identifiers that the caller has bound."""
        return parse_expression(self, names)

    def enum(self, enum: Enum, message: str | None = None) -> str | frozenset[str]:
        return parse_enum(self, enum, message)

    # What is read from outside

    def find_dialect(self, name: str) -> Dialect | None:
        dialect = self.context.dialect(name)
        return dialect and dialect.in_release(self._release)

    def alias(self) -> Type | Attribute:
        name, span = self.token, self.span
        definition = self.source.alias(name)
        self.aliases[name] = meaning(definition)
        self.mark(Role.ALIAS_USE, name)
        if definition is None:
            error = ParseError(f"undefined symbol alias id '{name[1:]}'", span, Code.UNDEFINED)
            error.misspelt = name
            raise error
        if definition.value is None:
            raise Undecided
        self.advance()
        return definition.value

    def mention(self, name: str, span: Span) -> None:
        """Note what may be an alias or a symbol, in text that has no known syntax."""
        is_symbol = name[0] == "@"
        self.marks.append(Mark(Role.SYMBOL_USE, span, (name[1:],)) if is_symbol else Mark(Role.ALIAS_USE, span, name))

    def declare(self, name: str, value: Hashable, span: Span, message: str) -> None:
        """The name must have this value wherever the text declares it. One unlike the first is an error."""
        if not is_vague(value):
            self.marks.append(Mark(Role.DECLARATION, span, Declaration(f"={name}", value, span, message)))

    @contextmanager
    def defining(self, name: str) -> Iterator[None]:
        """Within this, the name is in `being_defined`, so that a recursive type can refer to itself."""
        self.being_defined.append(name)
        try:
            yield
        finally:
            self.being_defined.pop()

    def remembered(self, end: int | None, parse: Callable[[], Type]) -> Type:
        """The type whose text runs from the cursor to that column, parsed only the first time."""
        if end is None or self.being_defined or self._release is not self.context.release:
            return parse()
        text, expected_end = self.text[self.start : end], self.span[0] - self.start + end
        type = self.source.types.get(text)
        if type is not None:
            self.jump(self.line, end)
            return type
        mark_count, type = len(self.marks), parse()
        if len(self.marks) == mark_count and self.previous_end == expected_end:
            self.source.types[text] = type
        return type

    def is_instance(self, value: Type | Attribute, key: str) -> bool:
        return is_instance(value, key, self._builtin)

    def verify_attr_or_type(self, key: str, value: Type | Attribute, span: Span) -> None:
        code = Code.INVALID_TYPE if isinstance(value, Type) else Code.INVALID_ATTRIBUTE
        with suppress(Undecided):
            for invariant in self.context.hooks.value_invariants.get(key, ()):
                for message in invariant(value):
                    self.fail(message, span, code)

    @property
    def _builtin(self) -> Dialect:
        dialect = self.context.dialect("builtin")
        assert dialect
        return dialect

    def _array_element(self, type: Type) -> float:
        if isinstance(type, FloatType):
            return self.real()
        start, value, bits = self.span, self.integer(), bit_width(type)
        if bits > 1 and not -(1 << bits - 1) <= value < 1 << bits - 1:
            self.fail("integer value too large", self.since(start))
        return value

    def _stripped(self, key: str | None, full_form: int, type: Type | None) -> Type | Attribute | None:
        if not key or key[0] not in "!#" or self.kind == full_form:
            return None
        dialect = self.find_dialect(key[1:].partition(".")[0])
        definition = self.context.attr_or_type(key) or (dialect and dialect.attr_or_type(key))
        return parse_body(self, definition, self.span, type) if definition and definition.has_body else None

    def _of_class(self, start: Span, value: Type | Attribute, kind: Callable[..., T]) -> T:
        with suppress(Undecided):
            return expect(value, kind)
        if isinstance(value, Type) and is_foreign(value) and kind.__name__ in ("ShapedType", "RankedType", "FloatType"):
            raise Undecided
        if isinstance(value, Type):
            self._wrong_type(kind.__name__, value, start)
        self._wrong_attribute(kind.__name__, value, start)

    def _wrong_attribute(self, key: str, attribute: Attribute, start: Span) -> NoReturn:
        wrong = WrongKind("invalid kind of attribute specified", key, attribute)
        self.fail(wrong, self.since(start), Code.INVALID_ATTRIBUTE)

    def _wrong_type(self, key: str, type: Type, start: Span) -> NoReturn:
        name = key[1:] if key[0] == "!" else f"builtin.{_TYPE_NAMES[key]}" if key in _TYPE_NAMES else None
        detail = f": expected {name}, but found '{type}'" if name else ""
        self.fail(WrongKind(f"invalid kind of type specified{detail}", key, type), self.since(start), Code.INVALID_TYPE)

    @staticmethod
    def _is_not(value: Type | Attribute, key: str, dialect: Namespace) -> bool:
        try:
            return not is_instance(value, key, dialect)
        except Undecided:
            return False
