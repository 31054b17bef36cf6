"""Translates the C++ expressions in ODS records to our own form, which `predicates.py` evaluates.

The form is JSON: a number, a string or a truth value stands for itself, and a list is an operator with its arguments.
"""

from __future__ import annotations

import re
from typing import Protocol

from ..catalogue import Json
from ..predicates.vocabulary import snake_case

UNKNOWN_EXPRESSION = ["unknown"]

_TOKEN = re.compile(
    r"""/\*.*?\*/ | \d\w* | "[^"]*" | && | \|\| | [=!<>]= | ->
      | (?:::)?[$\w]+(?:::\w+)* (?:<[\w:,\s<>]*>(?=\s*[({]|::))? (?:::\w+)* | \S""",
    re.X | re.S,
)
_LEVELS = [("||",), ("&&",), ("==", "!="), ("<", "<=", ">", ">="), ("+", "-"), ("*", "/", "%")]
_OPERATORS = {"||": "or", "&&": "and"}
_TRANSPARENT = {"cast", "dyn_cast", "static_cast", "ArrayRef", "SmallVector", "asArrayRef", "Type", "VectorType"}
_CLASS_TESTS = {"isa", "isa_and_nonnull", "isa_and_present", "hasPromiseOrImplementsInterface"}
_OP_GETTERS = {
    "getOperands": "operands",
    "getOperandTypes": "operands",
    "getNumOperands": "num_operands",
    "getResults": "results",
    "getResultTypes": "results",
    "getNumResults": "num_results",
}
_CONTEXT = ["context"]
_VARIABLES = {"$_self": ["var", "self"], "$_op": ["op"], "$_ctxt": _CONTEXT, "$_builder": _CONTEXT}


class Names(Protocol):
    """What the C++ names in an expression stand for."""

    def class_key(self, name: str) -> str: ...

    def enum_case(self, name: str) -> str | None: ...

    def function(self, name: str) -> str: ...

    def argument(self, getter: str) -> str | None:
        """The operand, result or attribute that a getter such as `getLhs` gives."""


class _Untranslatable(Exception):
    pass


def translate(code: str, names: Names, hole: Json = None) -> Json:
    """`hole` takes the place of `$_hole`."""
    translator = _Translator(code, names, hole)
    try:
        expression = translator.expression()
        translator.accept(";")
        translator.expect("")
    except _Untranslatable:
        return UNKNOWN_EXPRESSION
    return expression


def plain_name(name: str) -> str:
    """A qualified name without the namespaces that go without saying."""
    return re.sub(r"^(?:::)?(?:mlir::|llvm::|std::)?", "", name.strip())


class _Translator:
    def __init__(self, code: str, names: Names, hole: Json) -> None:
        self._tokens = ["", *reversed([token for token in _TOKEN.findall(code) if not token.startswith("/*")])]
        self._names = names
        self._variables = _VARIABLES | {"$_hole": hole, "true": True, "false": False}

    def accept(self, token: str) -> bool:
        if self._tokens[-1] != token:
            return False
        self._take()
        return True

    def expect(self, token: str) -> None:
        if not self.accept(token):
            raise _Untranslatable

    def expression(self) -> Json:
        condition = self._binary(0)
        if not self.accept("?"):
            return condition
        then = self.expression()
        self.expect(":")
        return ["if", condition, then, self.expression()]

    def _take(self) -> str:
        return self._tokens.pop() if len(self._tokens) > 1 else ""

    def _binary(self, level: int) -> Json:
        if level == len(_LEVELS):
            return self._unary()
        left = self._binary(level + 1)
        while self._tokens[-1] in _LEVELS[level]:
            operator = self._take()
            left = [_OPERATORS.get(operator, operator), left, self._binary(level + 1)]
        return left

    def _unary(self) -> Json:
        if self.accept("!"):
            return ["not", self._unary()]
        if self.accept("-"):
            return ["-", 0, self._unary()]
        value = self._primary()
        while True:
            if self.accept(".") or self.accept("->"):
                name = self._take()
                self.expect("(")
                value = self._method(value, name, self._list(")"))
            elif self.accept("["):
                value = ["at", value, *self._list("]")]
            else:
                return value

    def _list(self, closer: str) -> list[Json]:
        items = []
        while not self.accept(closer):
            items.append(self.expression())
            self.accept(",")
        return items

    def _primary(self) -> Json:
        token = self._take()
        if token == "(":
            value = self.expression()
            self.expect(")")
            return value
        if token == "{":
            return ["list", *self._list("}")]
        if token == "[":
            return self._lambda()
        if token in self._variables:
            return self._variables[token]
        if match := re.fullmatch(r"(0x[\da-fA-F]+|[1-9]\d*|0)[uUlL]*", token):
            return int(match[1], 0)
        if token.startswith('"'):
            return token[1:-1]
        if token.startswith("$"):
            return ["argument", token[1:]]
        if not re.match(r"[:A-Za-z_]", token):
            raise _Untranslatable
        if self.accept("("):
            return self._call(token, self._list(")"))
        if self.accept("{"):
            return ["list", *self._list("}")]
        if "::" not in token:
            return ["var", token]
        return self._names.enum_case(plain_name(token)) or UNKNOWN_EXPRESSION

    def _lambda(self) -> Json:
        self._skip_to("(")
        variable = self._skip_to(")")
        self._skip_to("{")
        self.expect("return")
        body = self.expression()
        self.expect(";")
        self.expect("}")
        return ["let", variable, body, *self._list(")")] if self.accept("(") else ["lambda", variable, body]

    def _skip_to(self, closer: str) -> str:
        last = ""
        while not self.accept(closer):
            if not (last := self._take()):
                raise _Untranslatable
        return last

    def _call(self, token: str, arguments: list[Json]) -> Json:
        name, classes = self._split(token)
        arguments = [argument for argument in arguments if argument != _CONTEXT]
        match name, arguments:
            case "SmallVector", [count, element]:
                return ["repeat", count, element]
            case _, [value] if name in _TRANSPARENT:
                return value
            case _, [value] if name in _CLASS_TESTS:
                return ["is", value, *map(self._names.class_key, classes)]
            case _, [value] if name.endswith("_isa") and classes:
                # A project's own kind of `isa` may look through a dialect's type, but a builtin one is what it is.
                test = ["is", value, *map(self._names.class_key, classes)]
                return ["if", ["call", "mayBeAlias", value], UNKNOWN_EXPRESSION, test]
            case _, [value] if name.endswith("_cast") and classes:
                # So too with its own kind of `cast`, of a builtin type to the class that it has.
                test = ["is", value, *map(self._names.class_key, classes)]
                return ["if", ["and", ["not", ["call", "mayBeAlias", value]], test], value, UNKNOWN_EXPRESSION]
            case "bool", [value]:
                return ["not", ["not", value]]
            case "all_of" | "any_of", [items, ["lambda", variable, body]]:
                return [name[:3], variable, body, items]
            case _ if name.endswith("::get"):
                return ["build", self._names.class_key(name.removesuffix("::get")), *arguments]
            case _, [] if argument := self._names.argument(name):
                return ["argument", argument]
            case _, [] if name in _OP_GETTERS:
                return ["get", ["op"], _OP_GETTERS[name]]
        return ["call", self._names.function(name), *arguments]

    def _method(self, receiver: Json, token: str, arguments: list[Json]) -> Json:
        name, classes = self._split(token)
        keys = [self._names.class_key(each) for each in classes]
        if name == "getContext":
            return _CONTEXT
        if receiver == _CONTEXT:
            return ["build", *(keys or [name.removeprefix("get")]), *arguments]
        if name in _TRANSPARENT:
            return receiver
        if name in _CLASS_TESTS:
            return ["is", receiver, *keys]
        if name == "hasTrait" and classes:
            return ["is", receiver, classes[0].rpartition("::")[2]]
        if name.startswith("get") and not arguments:
            return ["get", receiver, snake_case(name[3:])]
        return ["call", name, receiver, *arguments]

    @staticmethod
    def _split(token: str) -> tuple[str, list[str]]:
        """A name and its template arguments."""
        match = re.fullmatch(r"([^<]*)<(.*)>(.*)", token, re.S)
        return (plain_name(match[1] + match[3]), match[2].split(",")) if match else (plain_name(token), [])
