"""Runs statements. A loop's or a multiclass's are run anew each time, with its variables as constants."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from ..syntax import lexer
from ..syntax.source import Node, Token, Tree, listed
from . import types
from .bodies import Binding, Builder, binding, declare_parameters, effect, parents_of
from .calls import call
from .expressions import Compiler
from .names import Names
from .scope import Scope
from .values import Dump, Expression, Fault, Layout, Parameter, Record, Runaway, Type, Unknown, Value, Variable

ENDLESS = "runaway expansion: this depends on itself, or is nested too deeply"


class Multiclass(NamedTuple):
    token: Token
    parameters: dict[str, Parameter]
    node: Node
    context: Context

    def had(self, token: Token, use: Token | None) -> bool:
        """A multiclass that uses itself gets only what it had up to there."""
        if use is None or use.source.path != self.token.source.path or use.order > self.node.last.order:
            return True
        return use.order < self.token.order or token.order < use.order


class Finish(NamedTuple):
    """What a `defm` adds to each def that it makes."""

    token: Token
    classes: list[tuple[Token, Tree]]
    context: Context


def run(statements: list[Node], names: Names) -> None:
    context = Context(Scope(names))
    for statement in statements:
        names.budget.refill()
        try:
            context.run(statement)
        except (Runaway, RecursionError) as error:
            names.report(statement.children[0].first, error.message if isinstance(error, Runaway) else ENDLESS)
            names.has_gaps = True


@dataclass(frozen=True)
class Context:
    """What surrounds a statement."""

    scope: Scope
    lets: tuple[Binding, ...] = ()
    sets: tuple[tuple[Type, list[Record]], ...] = ()
    finishes: tuple[Finish, ...] = ()
    """The innermost first."""
    prefix: str | None = None
    """`NAME`, in a multiclass."""
    is_dry: bool = False
    """In a branch not taken or a multiclass not yet used: names are resolved, and nothing is defined."""

    @property
    def names(self) -> Names:
        return self.scope.names

    def run(self, node: Node) -> None:
        self.names.budget.spend(20 + len(self.finishes))
        getattr(self, f"_{node.rule}")(node)

    def _block(self, node: Node) -> None:
        inner = replace(self, scope=self.scope.nested())
        for statement in node.children[1:-1]:
            inner.run(statement)

    def _class(self, node: Node) -> None:
        token = node.children[1]
        layout = self.names.uses[token] = Layout(token.text, token)
        earlier = self.names.get(f"class {token.text}")
        is_declaration = earlier and not (earlier.fields or earlier.parameters or len(earlier.classes) > 1)
        if earlier and not is_declaration:
            self.names.report_undefined(token, f"class '{token.text}' is already defined")
        self.names.define(f"class {token.text}", layout)
        compiler = Compiler(self.scope.nested(layout))
        declare_parameters(compiler, node.child("parameters"), layout.parameters)
        self._fill(Builder(layout, compiler), node)

    def _def(self, node: Node) -> None:
        name, token = self._name(node)
        token = self.finishes[-1].token if self.finishes else token
        layout = Layout("", token)
        is_anonymous = name is None
        record = Record(
            self.names.budget.anonymous_name() if name is None else name, token, layout, self.names, is_anonymous
        )
        if not self.finishes:
            self.names.uses[token] = record
        if not self.is_dry and self._define(record.name, token, record):
            self.names.made[record] = token
        self._fill(Builder(layout, Compiler(self.scope.nested(layout), record)), node)
        for _, classes, context in self.finishes:
            builder = Builder(layout, Compiler(self._within(context.scope), record))
            context._extend(builder, classes)
        for wanted, members in self.sets:
            if not layout.is_opaque and wanted.name not in layout.classes:
                self.names.report_undefined(token, f"'{record.name}' is not a '{wanted.name}', as its defset needs")
            if not self.is_dry:
                members.append(record)

    def _fill(self, builder: Builder, node: Node) -> None:
        self._extend(builder, parents_of(node))
        if body := node.child("body"):
            builder.read_body(body)

    def _extend(self, builder: Builder, parents: list[tuple[Token, Tree]]) -> None:
        for parent in parents:
            builder.inherit(*parent)
        for let in self.lets:
            builder.assign(let)

    def _name(self, node: Node) -> tuple[str | None, Token]:
        """None for an anonymous record, or one whose name cannot be told."""
        keyword, tree = node.children[:2]
        if tree.rule in ("parents", "body") or tree.text in (";", "?"):
            return None, keyword
        compiler = Compiler(self.scope)
        name = self._now(call(types.string, [compiler.name(tree)], tree.first), tree.first)
        if type(name) is not str:
            self.names.has_gaps |= not self.is_dry
            return None, tree.first
        return name if compiler.uses_name else (self.prefix or "") + name, tree.first

    def _multiclass(self, node: Node) -> None:
        token = node.children[1]
        layout = Layout("", token)
        compiler = Compiler(self._with_name(self.scope, token, "").nested(layout))
        declare_parameters(compiler, node.child("parameters"), layout.parameters)
        multiclass = self.names.uses[token] = Multiclass(token, layout.parameters, node, self)
        self._define(f"multiclass {token.text}", token, multiclass)
        arguments = {name: self.names.opaque(token) for name in layout.parameters}
        replace(self, is_dry=True)._expand(multiclass, arguments, "")

    def _defm(self, node: Node) -> None:
        name, token = self._name(node)
        if name is None:
            name = (self.prefix or "") + self.names.budget.anonymous_name()
        parents = parents_of(node)
        # The first is a multiclass; from the first class on, all are classes.
        classes = (at for at, (each, _) in enumerate(parents) if at and self.names.get(f"class {each.text}"))
        count = next(classes, len(parents))
        inner = replace(self, finishes=(Finish(token, parents[count:], self), *self.finishes))
        for parent in parents[:count]:
            inner._use(*parent, name)

    def _use(self, token: Token, tree: Tree, name: str) -> None:
        multiclass = self.names.get(f"multiclass {token.text}")
        is_known = isinstance(multiclass, Multiclass)
        arguments = Compiler(self.scope).arguments(multiclass.parameters if is_known else {}, tree, token, not is_known)
        if multiclass is None:
            self.names.lacks_class = True
            self.names.report_undefined(token, f"couldn't find multiclass '{token.text}'")
        if not is_known:
            self.names.has_gaps |= not self.is_dry
            return
        self.names.uses[token] = multiclass
        if not self.is_dry:
            self._expand(multiclass, {key: self._now(each, token) for key, each in arguments.items()}, name, token)

    def _expand(self, multiclass: Multiclass, arguments: dict[str, Value], name: str, use: Token | None = None) -> None:
        scope = self._with_name(multiclass.context.scope, multiclass.token, name)
        inner = replace(self, scope=scope, lets=multiclass.context.lets, prefix=name)
        for key, (token, wanted, _, _) in multiclass.parameters.items():
            if key not in arguments:
                default = next(each for each in listed(multiclass.node.child("parameters")) if token in each.children)
                arguments[key] = inner._now(Compiler(scope).typed(default.children[-1], wanted), token)
            scope.declare(Variable(token, wanted, arguments[key]))
        for parent in parents_of(multiclass.node):
            if multiclass.had(parent[0], use):
                inner._use(*parent, name)
        if block := multiclass.node.child("block"):
            inner = replace(inner, scope=scope.nested())
            for statement in block.children[1:-1]:
                if multiclass.had(statement.last, use):
                    inner.run(statement)

    def _within(self, scope: Scope) -> Scope:
        """A scope inside one that another file may have made."""
        return Scope(self.names, scope)

    def _with_name(self, outer: Scope, token: Token, name: str) -> Scope:
        scope = self._within(outer)
        scope.variables["NAME"] = Variable(token, types.STRING, self.names.opaque(token) if self.is_dry else name, True)
        return scope

    def _defvar(self, node: Node) -> None:
        compiler, token = Compiler(self.scope), node.children[1]
        value = self._now(compiler.value(node.children[3]), token)
        is_global = self.scope.outer is None
        variable = self.names.uses[token] = Variable(token, None, value, compiler.uses_name, is_global)
        if is_global:
            self._define(token.text, token, variable)
            return
        if token.text in self.scope.variables:
            self.names.report(token, f"a local variable named '{token.text}' already exists")
        self.scope.declare(variable)

    def _defset(self, node: Node) -> None:
        _, kind, token, _, block = node.children
        wanted = self.scope.type(kind)
        if wanted.element is None:
            self.names.report(kind.first, "expected a list type")
        members: list[Record] = []
        inner = replace(self, sets=(*self.sets, (wanted.element, members))) if wanted.element else self
        for statement in block.children[1:-1]:
            inner.run(statement)
        variable = self.names.uses[token] = Variable(token, wanted, tuple(members), is_global=True)
        if not self.is_dry:
            self._define(token.text, token, variable)

    def _deftype(self, node: Node) -> None:
        token = node.children[1]
        alias = self.names.uses[token] = Variable(token, self.scope.type(node.children[3]), None)
        self._define(f"type {token.text}", token, alias)

    def _let(self, node: Node) -> None:
        lets = [binding(Compiler(self.scope), each) for each in node.children[1:-2:2]]
        replace(self, lets=(*self.lets, *lets)).run(node.children[-1])

    def _foreach(self, node: Node) -> None:
        _, token, _, tree, _, body = node.children
        values = self._now(Compiler(self.scope).indices(listed(tree) if tree.rule == "braces" else [tree]), tree.first)
        is_known = type(values) is tuple
        self.names.has_gaps |= not (is_known or self.is_dry)
        is_dry = self.is_dry or not (is_known and values)
        for value in [self.names.opaque(token)] if is_dry else values:
            scope = self.scope.nested()
            scope.declare(Variable(token, None, value, hides_fields=True))
            replace(self, scope=scope, is_dry=is_dry).run(body)

    def _if(self, node: Node) -> None:
        tree = node.children[1]
        condition = self._now(call(types.integer, [Compiler(self.scope).value(tree)], tree.first), tree.first)
        is_known = type(condition) is int
        self.names.has_gaps |= not (is_known or self.is_dry)
        for branch, is_taken in zip(node.children[3::2], (condition, not condition)):
            replace(self, scope=self.scope.nested(), is_dry=self.is_dry or not (is_known and is_taken)).run(branch)

    def _assert(self, node: Node) -> None:
        check = effect(Compiler(self.scope), node)
        if not self.is_dry:
            self._now(check, node.first)

    _dump = _assert

    def _broken(self, node: Node) -> None:
        """What it names stays defined, as opaque, so that one slip is one error."""
        for keyword, token in zip(node.children, node.children[1:]):
            word, name = keyword.text, token.text
            if word in ("def", "defvar") and token.kind is lexer.NAME and not self.names.get(name):
                self.names.define(name, self.names.opaque(token, name))
            elif word in ("class", "multiclass") and not self.names.get(f"{word} {name}"):
                self.names.define(f"{word} {name}", Layout(name, token, is_opaque=True))
        is_pasted = any(each.text == "#" for each in node.children[:3])
        self.names.has_gaps |= is_pasted or node.first.text not in ("class", "def", "defvar", "assert", "dump")

    def _define(self, key: str, token: Token, meaning: Any) -> bool:
        earlier = self.names.get(key)
        # A def may take the name of a variable.
        if earlier is not None and (type(earlier), type(meaning)) != (Variable, Record):
            self.names.report(token, f"'{key.rpartition(' ')[2]}' is already defined")
            return False
        self.names.define(key, meaning)
        return True

    def _now(self, expression: Expression, token: Token) -> Value:
        """Opaque if it cannot be computed."""
        try:
            return expression(self.scope.blank_frame(token)) if callable(expression) else expression
        except Runaway:
            raise
        except Fault as fault:
            if isinstance(fault, Dump):
                self.names.notes.append((token, fault.message))
            elif not (isinstance(fault, Unknown) or self.is_dry):
                self.names.report_undefined(fault.token or token, fault.message)
            return self.names.opaque(token)
