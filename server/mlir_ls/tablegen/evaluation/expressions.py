"""From a value's tree to an expression. Names are resolved now, and constants are computed now."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from operator import itemgetter
from typing import Any

from ..syntax import lexer
from ..syntax.source import Node, Token, Tree, listed, parts
from . import types
from .calls import call, call_form, deferred, takes
from .forms import FORMS, TYPED_FORMS, VARIABLE_POSITIONS
from .operators import FUNCTIONS, concatenated, element, inclusive, joined, pack_bits, select_bits
from .scope import Scope
from .values import (
    Bits,
    Dag,
    Expression,
    Fault,
    Field,
    Instantiation,
    Parameter,
    Record,
    Type,
    Unknown,
    Value,
    Variable,
    instantiate,
    is_opaque,
    unknown,
)

_WORDS = {"?": None, "true": 1, "false": 0}
_ESCAPES = {"n": "\n", "t": "\t"}


class Compiler:
    def __init__(self, scope: Scope, record: Record | None = None) -> None:
        self.scope = scope
        self.names = scope.names
        self.record = record
        """The def being declared, which may name itself."""
        self.uses_name = False

    def value(self, tree: Tree) -> Expression:
        return _RULES[tree.rule](self, tree)

    def typed(self, tree: Tree, wanted: Type) -> Expression:
        return self.converted(self.value(tree), wanted, tree.first)

    def converted(self, expression: Expression, wanted: Type, token: Token) -> Expression:
        if type(expression) is Instantiation and wanted.name in expression.layout.classes:
            return expression
        if callable(expression):
            return call(wanted.accept, [expression], token)
        try:
            return wanted.accept(expression)
        except Unknown:
            return unknown
        except Fault as fault:
            return self._broken(token, fault.message)

    def name(self, tree: Tree) -> Expression:
        """A record's name, in which a word that is no variable stands for itself."""
        operands = parts(tree, "name")
        first = operands[0].text if self._is_bare_word(operands[0]) else self.value(operands[0])
        return self._pasted(first, operands) if len(operands) > 1 else first

    def arguments(self, parameters: dict[str, Parameter], tree: Tree, owner: Token, is_open: bool) -> dict[str, Any]:
        """By parameter. If the list of parameters `is_open`, it may be incomplete."""
        found: dict[str, Expression] = {}
        positional = iter(parameters.values())
        for argument in listed(tree):
            if argument.rule == "argument":
                label, _, argument = argument.children
                parameter, positional = parameters.get(label.text.strip('"')), iter(())
                complaint = f"'{owner.text}' has no argument '{label.first.text}'"
                if parameter:
                    self.names.uses[label] = parameter
            else:
                parameter = next(positional, None)
                complaint = "too many template arguments, or a positional one after a named one"
            if parameter is None:
                self.value(argument)
                if not is_open:
                    self.names.report(argument.first, complaint)
            elif parameter.token.text in found:
                self.names.report(argument.first, f"argument '{parameter.token.text}' is given twice")
            else:
                found[parameter.token.text] = self.typed(argument, parameter.type)
        if len(found) < len(parameters):
            for name, parameter in parameters.items():
                if parameter.is_required and name not in found:
                    found[name] = self._broken(owner, f"value not specified for template argument '{name}'")
        return found

    def indices(self, ranges: Sequence[Tree]) -> Expression:
        """Ranges such as `1, 3...5, 9-7`, as one list."""
        token = ranges[0].first if ranges else None
        return call(lambda *lists: concatenated(lists), list(map(self._range, ranges)), token)

    def _range(self, tree: Tree) -> Expression:
        if tree.rule != "range":
            return call(_as_indices, [self.value(tree)], tree.first)
        last = self.value(tree.children[-1])
        if len(tree.children) == 2 and type(last) is int:  # In `9-7`, the dash was read as a sign.
            last = -last
        return call(inclusive, [self.value(tree.children[0]), last], tree.first)

    def _broken(self, token: Token, message: str) -> Expression:
        self.names.report(token, message)
        return unknown

    def _token(self, token: Token) -> Expression:
        kind, text = token.kind, token.text
        if kind is lexer.STRING:
            return _unescaped(text[1:-1])
        if kind is lexer.CODE:
            return text[2:-2]
        if kind is not lexer.INTEGER:
            return _WORDS[text] if text in _WORDS else self._identifier(token)
        if text.startswith("0b"):
            return Bits(tuple(map(int, reversed(text[2:]))))
        if len(text) > 100 or not -(2**63) <= (number := int(text, 16 if "x" in text else 10)) < 2**64:
            return self._broken(token, "number out of range")
        return types.wrapped(number)

    def _identifier(self, token: Token) -> Expression:
        name = token.text
        found = self.scope.local(name) or self.names.get(name)
        if found is None:
            if not self.scope.is_opaque:
                self.names.report_undefined(token, f"variable not defined: '{name}'")
            return self.names.opaque(token, name)
        self.names.uses[token] = found
        if type(found) is Record:
            # A def has not all of its classes yet while its own are read.
            return (lambda _: found) if found is self.record else found
        if type(found) is Field:
            return lambda frame: frame.record[name]
        if type(found) is Parameter:
            return itemgetter(name)
        self.uses_name |= found.uses_name
        return found.expression

    def _is_bare_word(self, tree: Tree) -> bool:
        return (
            tree.rule == "token"
            and tree.kind is lexer.NAME
            and tree.text not in _WORDS
            and not self.scope.local(tree.text)
        )

    def _paste(self, node: Node) -> Expression:
        return self._pasted(self.value(node.children[0]), node.children)

    def _pasted(self, first: Expression, children: list[Tree]) -> Expression:
        """After a string, a global's name stands for itself; after a list, for its value."""
        operands, words = [first], [""]
        for tree in children[1:]:
            if tree.text != "#":
                words.append(tree.text if self._is_bare_word(tree) else "")
                is_text = words[-1] and type(first) is not tuple and type(self.names.get(tree.text)) is not Variable
                operands.append(self.names.opaque(tree) if is_text else self.value(tree))

        def paste(*values: Value) -> Value:
            if type(values[0]) is tuple or (is_opaque(values[0]) and tuple in map(type, values)):
                return concatenated(values)
            return joined([word or types.text(value) for word, value in zip(words, values)])

        return call(paste, operands, children[1])

    def _term(self, node: Node) -> Expression:
        head, *suffixes = node.children
        result = self._instance(head, suffixes.pop(0)) if suffixes[0].rule == "arguments" else self.value(head)
        subject = head
        for suffix in suffixes:
            if suffix.rule == "slice":
                result = self._slice(result, suffix)
            elif suffix.rule == "braces":
                result = call(select_bits, [result, self.indices(listed(suffix))], suffix.first)
            elif suffix.kind is lexer.STRING:
                result += self._token(suffix)
            elif suffix.text != ".":
                result, subject = self._field(result, subject, suffix), suffix
        return result

    def _field(self, owner: Expression, subject: Tree, token: Token) -> Expression:
        name, meaning = token.text, self.names.uses.get(subject)
        if declared := getattr(meaning, "type", None):
            meaning = self.names.get(f"class {(declared.element or declared).name}")
        layout = owner.layout if type(owner) is Record else getattr(meaning, "layout", meaning)
        if field := getattr(layout, "fields", {}).get(name):
            self.names.uses[token] = field
        # Never computed now: the class of the owner may be the one that is being declared.
        return call(lambda value: types.record(value)[name], [deferred(owner)], token)

    def _slice(self, values: Expression, node: Node) -> Expression:
        def select(sequence: Value, index: Value) -> Value:
            if type(index) is tuple:
                return tuple(select(sequence, each) for each in index)
            return element(types.items(sequence), types.integer(index))

        is_single = len(node.children) == 3 and node.children[1].rule != "range"
        index = self.value(node.children[1]) if is_single else self.indices(listed(node))
        return call(select, [values, index], node.first)

    def _instance(self, token: Token, tree: Node) -> Expression:
        layout = self.scope.find_class(token)
        arguments = self.arguments(layout.parameters, tree, token, layout.is_opaque)
        if any(map(callable, arguments.values())):
            return Instantiation(layout, {name: deferred(each) for name, each in arguments.items()}, token)
        record = instantiate(layout, arguments, token, self.record or self.names.opaque(token))
        self.names.made.setdefault(record, token)
        return record

    def _list(self, node: Node) -> Expression:
        has_type = node.children[-1].text == ">"
        trees = node.children[1 : -4 if has_type else -1 : 2]
        result = call(lambda *values: values, list(map(self.value, trees)), node.first)
        if not has_type:
            return result
        return self.converted(result, types.list_type(self.scope.type(node.children[-2])), node.first)

    def _bits(self, node: Node) -> Expression:
        return call(lambda *values: pack_bits(values), list(map(self.value, listed(node))), node.first)

    def _dag(self, node: Node) -> Expression:
        _, head, *rest, _ = node.children
        name = None
        if rest and rest[0].text == ":":
            name, rest = rest[1].text[1:], rest[2:]
        values, names = [self.value(head)], []
        for argument in rest[::2]:
            value, *label = parts(argument, "dag_argument")
            is_name_alone = value.text.startswith("$")
            values.append(None if is_name_alone else self.value(value))
            names.append(argument.last.text[1:] if label or is_name_alone else None)
        return call(lambda operator, *arguments: Dag(operator, name, tuple(zip(arguments, names))), values, node.first)

    def _operation(self, node: Node) -> Expression:
        token, has_type = node.children[0], node.children[1].text == "<"
        word, clauses = token.text, node.children[5 if has_type else 2 : -1 : 2]
        if any((clause.rule == "clause") != (word == "!cond") for clause in clauses):
            return self._broken(token, "each operand of !cond, and of no other operator, is 'condition : value'")
        trees = [tree for clause in clauses for tree in parts(clause, "clause")[::2]]
        form = (TYPED_FORMS if has_type else FORMS).get(word)
        function = form or (None if has_type else FUNCTIONS.get(word))
        if function is None:
            is_known = word in FORMS or word in TYPED_FORMS or word in FUNCTIONS
            verb = "takes no" if has_type else "needs a"
            return self._broken(token, f"{word} {verb} type" if is_known else f"unknown operator '{word}'")
        if not takes(function, len(trees) + has_type + bool(form)):
            return self._broken(token, f"wrong number of operands for {word}")
        if form is None:
            return call(function, list(map(self.value, trees)), token)
        operands = [self.scope.type(node.children[2])] if has_type else []
        return call_form(form, [*operands, *self._lazy_operands(word, trees)], token)

    def _lazy_operands(self, word: str, trees: list[Tree]) -> list[Any]:
        positions = VARIABLE_POSITIONS.get(word, ())
        operands = [tree if at in positions else deferred(self.value(tree)) for at, tree in enumerate(trees[:-1])]
        outer, self.scope = self.scope, self.scope.nested()
        for at in positions:
            sequence = getattr(self.names.uses.get(trees[1].last), "type", None) if at == positions[-1] else None
            if trees[at].rule != "token" or trees[at].kind is not lexer.NAME:
                self.names.report(trees[at].first, f"expected the name of a variable for {word}")
            self.scope.declare(Variable(trees[at].first, sequence and sequence.element, itemgetter(trees[at])))
        operands += [deferred(self.value(tree)) for tree in trees[-1:]]
        self.scope = outer
        return operands


def _as_indices(value: Value) -> tuple[Value, ...]:
    return value if type(value) is tuple else (types.integer(value),)


def _unescaped(text: str) -> str:
    return re.sub(r"\\(.)", lambda match: _ESCAPES.get(match[1], match[1]), text) if "\\" in text else text


_RULES: dict[str, Callable[[Compiler, Any], Expression]] = {
    "token": Compiler._token,
    "value": Compiler._paste,
    "term": Compiler._term,
    "name_term": Compiler._term,
    "list": Compiler._list,
    "braces": Compiler._bits,
    "dag": Compiler._dag,
    "operation": Compiler._operation,
    "range": lambda compiler, node: compiler._broken(node.first, "expected a bit, found a range"),
}
