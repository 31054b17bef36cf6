"""The text of an op that today's parser cannot read, in the pieces that the rules need."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import reduce
from itertools import count

from ....ir.base import Type
from ....ir.types import MemRefType, RankedTensorType, UnrankedMemRefType, UnrankedTensorType, element_of
from ....sema import OpNode, Semantics
from ....sema.entities import find_value
from ....sema.spelt import type_from

_FLAT = r'[^<>(){}\[\]"/,-]++|->?|"(?:[^"\\]|\\.)*+"'
NESTED = reduce(lambda inner, _: rf"(?:{_FLAT}|,|[<(\[{{]{inner}[>)\]}}])*+", range(5), "")
"""Text whose brackets balance, with no comment."""
TYPE = rf"[!\w.]++(?:<{NESTED}>)?"
VALUE = r"%[\w$.#-]+"
_find_items = re.compile(rf"(?:{_FLAT}|[<(\[{{]{NESTED}[>)\]}}])++").findall
_match_functional = re.compile(
    rf"""\s*(?:\((?P<generic>{NESTED})\)|(?P<custom>(?:{VALUE}(?:\s*,\s*{VALUE})*)?))
    \s*(?:<\{{(?P<properties>{NESTED})\}}>)?\s*(?:\{{(?P<attributes>{NESTED})\}})?
    \s*:\s*\((?P<inputs>{NESTED})\)\s*->\s*(?P<results>\({NESTED}\)|{TYPE})""",
    re.X,
).match
_MOST_LINES = 40


class NoUpgrade(Exception):
    """The text is not as its rule expects, or its meaning would not carry over."""


def items(text: str | None) -> list[str]:
    """Between its outermost commas."""
    return [*filter(None, map(str.strip, _find_items(text or "")))]


def entries(text: str | None) -> dict[str, str]:
    """Of a dictionary."""
    return {key.strip(): value.strip() for key, _, value in (each.partition("=") for each in items(text))}


def dictionary(entries: dict[str, str]) -> str:
    return "{" + ", ".join(f"{key} = {value}" if value else key for key, value in entries.items()) + "}"


@dataclass
class Functional:
    """An op as `operands {attributes} : (types) -> types`, or in generic form."""

    operands: list[str]
    inputs: list[str]
    results: str
    properties: dict[str, str] = field(default_factory=dict)
    attributes: dict[str, str] = field(default_factory=dict)

    def has(self, key: str) -> bool:
        return key in self.properties or key in self.attributes

    def take(self, key: str, default: str | None = None) -> str:
        value = self.properties.pop(key, self.attributes.pop(key, default))
        if value is None:
            raise NoUpgrade
        return value

    def add(self, value: str, type: str) -> None:
        self.operands.append(value)
        self.inputs.append(type)

    def spelt(self, is_generic: bool) -> str:
        operands = ", ".join(self.operands)
        attributes = self.attributes if is_generic else self.properties | self.attributes
        pieces = [
            f"({operands})" if is_generic else f" {operands}" * bool(operands),
            f" <{dictionary(self.properties)}>" * bool(is_generic and self.properties),
            f" {dictionary(attributes)}" * bool(attributes),
        ]
        return f"{''.join(pieces)} : ({', '.join(self.inputs)}) -> {self.results}"


class OldOp:
    """A rule matches the start of what follows the name, and says what takes its place."""

    def __init__(
        self, sema: Semantics, node: OpNode, old_name: str, name: str, is_taken: Callable[[str], bool]
    ) -> None:
        self.old_name = old_name
        self.name = name
        """Today's."""
        self.is_generic = node.template.is_generic
        self.start = sema.name_of(node).end
        lines = sema.texts(range(self.start.line, self.start.line + _MOST_LINES))
        self.rest = "\n".join(lines)[self.start.column :]
        self.old = self.new = ""
        self.above: list[str] = []
        """New ops that it needs."""
        self._sema = sema
        self._node = node
        self._is_taken = is_taken

    def match(self, pattern: str) -> re.Match[str]:
        return self._matched(re.match(pattern, self.rest, re.X))

    def replace(self, pattern: str, template: str) -> None:
        self.new = self.match(pattern).expand(template)

    def functional(self) -> Functional:
        found = self._matched(_match_functional(self.rest))
        operands, inputs = items(found["generic"] or found["custom"]), items(found["inputs"])
        if len(operands) != len(inputs):
            raise NoUpgrade
        return Functional(
            operands, inputs, found["results"], entries(found["properties"]), entries(found["attributes"])
        )

    def type(self, text: str) -> Type:
        if (type := type_from(self._sema, text)) is None:
            raise NoUpgrade
        return type

    def element(self, text: str) -> str:
        return str(element_of(self.type(text)))

    def tensor_of(self, memref: str) -> str:
        match self.type(memref):
            case MemRefType() as type:
                return str(RankedTensorType(type.element_type, type.shape))
            case UnrankedMemRefType() as type:
                return str(UnrankedTensorType(type.element_type))
        raise NoUpgrade

    def type_of(self, value: str) -> str:
        entity = find_value(self._node, value)
        if entity is None or len(types := entity.definer.types_of(value)) != 1:
            raise NoUpgrade
        return str(types[0])

    def definition_of(self, value: str) -> str:
        """The text of the op that gives it."""
        entity = find_value(self._node, value)
        if entity is None or not isinstance(entity.definer, OpNode):
            raise NoUpgrade
        return self._sema.text_of(self._sema.extent_of(entity.definer))

    def define(self, stem: str, op: str) -> str:
        """Puts an op above this one, and gives its result."""
        name = self.fresh_name(stem)
        self.above.append(f"{name} = {op}")
        return name

    def fresh_name(self, stem: str) -> str:
        names: Iterator[str] = (f"%{stem}_{self.start.line + 1}{f'_{n}' * bool(n)}" for n in count())
        return next(name for name in names if not self._is_taken(name))

    def _matched(self, found: re.Match[str] | None) -> re.Match[str]:
        if found is None:
            raise NoUpgrade
        self.old = found[0]
        return found
