"""What an op's own text and its definition say of it. None of this reads far."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, TypeVar

from ..ir import attributes as a
from ..ir.base import Attribute, Type, Undecided, expect
from ..ir.dialect_values import DialectAttr
from ..ods.model.definitions import OpDefinition
from ..ods.releases import Release
from ..syntax.tree.nodes import OpNode
from ..syntax.tree.templates import OpTemplate
from .reads import Reads

T = TypeVar("T")


class OpText:
    __slots__ = ("_node", "_template", "reads")

    def __init__(self, node: OpNode, reads: Reads, implied: OpTemplate | None = None) -> None:
        self._node = node
        self.reads = reads
        self._template = implied or node.template

    # What it is

    @property
    def name(self) -> str:
        if not self._template.name or (self._template.error and not self._template.definition):
            raise Undecided
        return self._template.name

    @property
    def definition(self) -> OpDefinition:
        if self._template.definition is None:
            raise Undecided
        return self._template.definition

    @property
    def release(self) -> Release:
        """That by whose definition it was read."""
        definition = self._template.definition
        return (
            definition.dialect.release if definition and definition.dialect.is_upstream else self.reads.context.release
        )

    def is_a(self, *names: str) -> bool:
        return self.name in names

    def has_trait(self, trait: str) -> bool:
        """Interfaces count as traits."""
        return trait in self.definition.traits

    @property
    def is_generic(self) -> bool:
        return self._template.is_generic

    @property
    def unread(self) -> frozenset[str]:
        """The parts that were passed over, since only C++ knows how they are spelt."""
        return self._template.unread

    @property
    def _known(self) -> OpTemplate:
        template = self._template
        if template.is_tolerant or (template.unread and self.reads.subject is not self._node):
            raise Undecided
        return template

    # Operands and results

    @property
    def operand_types(self) -> list[Type]:
        return [use.type for use in self._known.operands]

    @property
    def result_types(self) -> list[Type]:
        return list(self._known.result_types)

    def types(self, name: str) -> list[Type]:
        where, is_result = self._group(name)
        return (
            list(self._template.result_types[where])
            if is_result
            else [use.type for use in self._template.operands[where]]
        )

    def positions(self, name: str) -> range:
        """Of a group of operands, among them all."""
        return range(len(self._known.operands))[self._group(name)[0]]

    def type(self, name: str) -> Type:
        return only(self.types(name))

    def type_as(self, name: str, kind: Callable[..., T]) -> T:
        """The type of the named operand or result. That it is of this class is for its constraint to check."""
        return expect(self.type(name), kind)

    def _group(self, name: str) -> tuple[slice, bool]:
        where, definition = self._known.groups.get(name), self.definition
        part = definition.parts[name]
        if where is None:
            raise Undecided
        return where, part in definition.results

    # Attributes

    @property
    def attributes(self) -> dict[str, Attribute]:
        return self._known.attributes

    def has(self, name: str) -> bool:
        return name in self._known.attributes

    def attribute(self, name: str, kind: Callable[..., T]) -> T:
        return expect(self._known.attributes.get(name), kind)

    def optional_attribute(self, name: str, kind: Callable[..., T]) -> T | None:
        return self.attribute(name, kind) if self.has(name) else None

    def integer(self, name: str) -> int:
        """This and the next few give the definition's default for an attribute that is not there."""
        return self.attribute(name, a.IntegerAttr).value if self.has(name) else expect(self._default(name), int)

    def integers(self, name: str) -> tuple[int, ...]:
        return a.integers_of(self.attributes[name]) if self.has(name) else expect(self._default(name), tuple)

    def string(self, name: str) -> str:
        return self.attribute(name, a.StringAttr).value if self.has(name) else expect(self._default(name), str)

    def flag(self, name: str) -> bool:
        """A unit or a bool attribute."""
        if self.has(name):
            return self.attributes[name] is not a.FALSE
        part = self.definition.attributes.get(name)
        return bool(part and part.has_default and part.default)

    def enum(self, name: str) -> str:
        """The spelling of an enum's case."""
        return expect(self._enum(name), str)

    def bits(self, name: str) -> frozenset[str]:
        """The one-bit cases that a bit enum holds."""
        value = self._enum(name)
        return value if isinstance(value, frozenset) else frozenset({expect(value, str)} - {"none", "None"})

    def type_attribute(self, name: str, kind: Callable[..., T]) -> T:
        return expect(self.attribute(name, a.TypeAttr).value, kind)

    def _enum(self, name: str) -> Any:
        attribute, part = self.attributes.get(name), self.definition.attributes.get(name)
        if attribute is None:
            return self._default(name)
        if isinstance(attribute, DialectAttr) and attribute.parameters:
            return attribute.parameters[0]
        if isinstance(attribute, a.IntegerAttr) and part and part.constraint.enum:
            return part.constraint.enum.value(attribute.value)
        raise Undecided

    def _default(self, name: str) -> Any:
        if name not in self.definition.attributes:
            raise Undecided
        return self.definition.attributes[name].default


def only(items: list[T]) -> T:
    if len(items) != 1:
        raise Undecided
    return items[0]
