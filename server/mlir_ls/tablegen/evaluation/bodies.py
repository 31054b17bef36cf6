"""The inside of a class or a def: its arguments, its classes, its fields and what overrides them."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from ..syntax.source import Node, Token, Tree, listed
from . import types
from .calls import call
from .expressions import Compiler
from .operators import FUNCTIONS, element
from .scope import Scope
from .values import Bits, Dump, Expression, Fault, Field, Frame, Layout, Parameter, Value, Variable, evaluate


class Binding(NamedTuple):
    """One assignment of a `let`."""

    token: Token
    mode: str
    bits: Expression
    expression: Expression
    value_token: Token


def binding(compiler: Compiler, node: Node) -> Binding:
    *targets, _, value = node.children
    bits = compiler.indices(listed(targets.pop())) if targets[-1].rule != "token" else None
    mode = targets[0].text if len(targets) == 2 else ""
    if mode not in ("", "append", "prepend"):
        compiler.names.report(targets[1], f"expected '=', found '{targets[1].text}'")
    return Binding(targets[-1], mode, bits, compiler.value(value), value.first)


def declare_parameters(compiler: Compiler, tree: Tree, parameters: dict[str, Parameter]) -> None:
    for node in listed(tree):
        kind, token, value = declaration(node.children)
        if token.text in parameters or token.text == "NAME":
            compiler.names.report(token, f"template argument '{token.text}' is already defined")
        wanted = compiler.scope.type(kind)
        default = compiler.typed(value, wanted) if value else None
        parameters[token.text] = compiler.names.uses[token] = Parameter(token, wanted, default, value is None)


def parents_of(node: Node) -> list[tuple[Token, Tree]]:
    """The name and the arguments of each."""
    parents = node.child("parents")
    named = parents.children[1::2] if parents else []
    return [(each.first, each.children[-1] if each.rule == "parent" else None) for each in named]


def effect(compiler: Compiler, node: Node) -> Callable[[Frame], None]:
    """An `assert` or a `dump`."""
    keyword, *trees = node.children
    *condition, message = (compiler.value(tree) for tree in trees[::2])

    def run(frame: Frame) -> None:
        if condition and types.integer(evaluate(condition[0], frame)):
            return
        value = evaluate(message, frame)
        text = value if type(value) is str else FUNCTIONS["!repr"](value)
        raise Fault(f"assertion failed: {text}", keyword) if condition else Dump(text, keyword)

    return run


class Builder:
    """Fills a layout."""

    def __init__(self, layout: Layout, compiler: Compiler) -> None:
        self._layout = layout
        self._compiler = compiler
        self._names = compiler.names

    def inherit(self, token: Token, tree: Tree) -> None:
        parent = self._compiler.scope.find_class(token)
        arguments = self._compiler.arguments(parent.parameters, tree, token, parent.is_opaque)
        if parent.name in self._layout.classes:
            self._names.report(token, f"already a subclass of '{parent.name}'")
        else:
            self._layout.inherit(parent, arguments)

    def read_body(self, body: Tree) -> None:
        self._layout.is_opaque |= bool(body.child("broken"))
        for item in body.children:
            if item.rule == "override":
                self.assign(binding(self._compiler, item.children[1]))
            elif item.rule == "field":
                self._declare(*declaration(item.children[:-1]))
            elif item.rule == "defvar":
                self._define_variable(item.children[1], item.children[3])
            elif item.rule in ("assert", "dump"):
                self._layout.effects.append((self._layout.name, effect(self._compiler, item)))
            elif item.text == ";":
                self._names.report(item, "a class or def body should not end with a semicolon")

    def assign(self, let: Binding) -> None:
        layout, name = self._layout, let.token.text
        field = layout.fields.get(name)
        if field:
            self._names.uses[let.token] = field
        else:
            if not layout.is_opaque:
                self._names.report_undefined(let.token, f"value '{name}' unknown: there is no such field")
            field = Field(let.token, types.opaque_type(), None, layout.name)
        expression = let.expression
        if let.bits is not None:
            expression = call(_set_bits, [_previous(field), field.type.width, let.bits, expression], let.token)
        elif let.mode:
            pair = [_previous(field), expression]
            expression = call(_extend, pair if let.mode == "append" else pair[::-1], let.token)
        expression = self._compiler.converted(expression, field.type, let.value_token)
        layout.fields[name] = Field(field.token, field.type, expression, layout.name)

    def _declare(self, kind: Tree, token: Token, value: Tree) -> None:
        layout, wanted = self._layout, self._compiler.scope.type(kind)
        if token.text == "NAME":
            self._names.report(token, "'NAME' is a reserved variable name")
        earlier = layout.fields.get(token.text)
        declared = (earlier.token, earlier.type) if earlier else (token, wanted)
        unset = Bits((None,) * wanted.width) if wanted.width is not None else None
        layout.fields[token.text] = self._names.uses[token] = Field(*declared, unset, layout.name)
        if value and value.text != "?":
            self.assign(Binding(token, "", None, self._compiler.value(value), value.first))

    def _define_variable(self, token: Token, tree: Tree) -> None:
        scope: Scope = self._compiler.scope
        if token.text in scope.variables or token.text in self._layout.fields:
            self._names.report(token, f"a local variable or field named '{token.text}' already exists")
        expression = self._compiler.value(tree)

        def once(frame: Frame) -> Value:
            if token not in frame:
                frame[token] = expression(frame)
            return frame[token]

        scope.declare(Variable(token, None, once if callable(expression) else expression))


def declaration(children: list[Tree]) -> tuple[Tree, Token, Tree]:
    """The type, the name, and the value if there is one."""
    kind, token, *rest = children[1:] if children[0].text == "field" else children
    return kind, token, rest[1] if rest else None


def _previous(field: Field) -> Expression:
    """The field's value until now, for an expression of another class."""
    if not callable(field.expression):
        return field.expression
    return lambda frame: field.expression(frame.record.frame(field.owner))


def _set_bits(old: Value, width: int | None, indices: tuple[int, ...], value: Value) -> Bits:
    if width is None:
        raise Fault("the field is not of a bits type")
    bits = list(types.bits(old, width))
    new = types.bits(types.bits_type(len(indices)).accept(value), len(indices))
    for index, bit in zip(reversed(indices), new):
        element(tuple(bits), index)
        bits[index] = bit
    return Bits(tuple(bits))


def _extend(first: Value, second: Value) -> Value:
    if first is None or second is None:
        return second if first is None else first
    operator = "!strconcat" if type(first) is str else "!listconcat" if type(first) is tuple else "!con"
    return FUNCTIONS[operator](first, second)
