"""What a name means at one point of a file."""

from __future__ import annotations

from typing import Any

from ..syntax.source import Token, Tree
from .names import Names
from .types import SIMPLE_TYPES, STRING, bits_type, class_type, list_type, opaque_type
from .values import Frame, Layout, Type, Variable

_WIDEST = 1 << 16


class Scope:
    """Innermost first: variables, then a record's fields, then its class's arguments, then the scope around."""

    def __init__(self, names: Names, outer: Scope | None = None, layout: Layout | None = None) -> None:
        self.names = names
        self.outer = outer
        self.layout = layout
        self.variables: dict[str, Variable] = {}

    def nested(self, layout: Layout | None = None) -> Scope:
        return Scope(self.names, self, layout)

    def declare(self, variable: Variable) -> None:
        self.variables[variable.token.text] = self.names.uses[variable.token] = variable

    def local(self, name: str) -> Any:
        """A `Variable`, `Field` or `Parameter`, or None."""
        scope: Scope | None = self
        while scope:
            if name in scope.variables:
                return scope.variables[name]
            if layout := scope.layout:
                if field := layout.fields.get(name):
                    around = scope.outer and scope.outer.local(name)
                    return around if type(around) is Variable and around.hides_fields else field
                if name in layout.parameters:
                    return layout.parameters[name]
                if name == "NAME" and layout.name:
                    return Variable(layout.token, STRING, _record_name)
            scope = scope.outer
        return None

    @property
    def is_opaque(self) -> bool:
        """Whether any name might be an inherited field."""
        return bool((self.layout and self.layout.is_opaque) or (self.outer and self.outer.is_opaque))

    def blank_frame(self, token: Token) -> Frame:
        """For values that belong to no record."""
        return self.names.opaque(token).frame("")

    def find_class(self, token: Token) -> Layout:
        layout: Layout | None = self.names.get(f"class {token.text}")
        if layout is None:
            self.names.lacks_class = True
            self.names.report_undefined(token, f"couldn't find class '{token.text}'")
            return Layout(token.text, token, is_opaque=True)
        self.names.uses[token] = layout
        return layout

    def type(self, tree: Tree) -> Type:
        if tree.rule == "type":
            inner = tree.children[2]
            if tree.first.text == "list":
                return list_type(self.type(inner))
            if inner.text.isdigit() and len(inner.text) < 10 and int(inner.text) <= _WIDEST:
                return bits_type(int(inner.text))
            self.names.report(inner, f"expected a width from 0 to {_WIDEST}")
            return opaque_type()
        if simple := SIMPLE_TYPES.get(tree.text):
            return simple
        if alias := self.names.get(f"type {tree.text}"):
            self.names.uses[tree] = alias
            return alias.type or opaque_type(tree.text)
        return opaque_type(tree.text) if self.find_class(tree).is_opaque else class_type(tree.text)


def _record_name(frame: Frame) -> str:
    return frame.record.name
