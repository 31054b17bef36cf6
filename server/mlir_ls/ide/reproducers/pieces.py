"""Some ops as the body of a function: the values that they take from outside, and their text."""

from __future__ import annotations

import textwrap
from collections.abc import Collection, Container, Iterator, Sequence
from itertools import count

from ...base.positions import Position, Range
from ...ir.base import UNKNOWN, Type, joined
from ...sema import Node, OpNode, Role, Semantics
from ...sema.entities import Entity
from ...sema.likely_types import likely_type
from ...sema.occurrences import Occurrence, occurrences
from ..edits import Edit, applied

Value = tuple[Entity, int]
"""With its number in a group."""


class CannotExtract(Exception):
    """With the reason, for the user."""


def uses_in(sema: Semantics, op: Node) -> Iterator[tuple[Occurrence, Value]]:
    """In it and its regions, of the values that are defined outside it."""
    inner = {each for node in op.walk() for each in (node, *(body.entry for body in node.bodies))}
    for node in op.walk():
        for use in occurrences(sema, node, Role.VALUE_USE):
            if use.use and (entity := use.entity) and entity.definer not in inner:
                yield use, (entity, use.use.number)
            elif not use.entity:
                raise CannotExtract(f"'{use.text}' on line {use.range.start.line + 1} is not defined")


def type_of(sema: Semantics, value: Value) -> Type:
    entity, number = value
    declared = entity.definer.types_of(entity.name)[number : number + 1]
    type = declared[0] if declared and declared[0] is not UNKNOWN else likely_type(sema, entity, number)
    if type is None or "…" in str(type):
        line = sema.range_of(entity.place).start.line + 1
        raise CannotExtract(f"the type of '{entity.name}', from line {line}, is not known")
    return type


def fresh(name: str, taken: Container[str]) -> str:
    """A name that starts with a digit is a number, and can have no ending."""
    stem = f"{name[0]}v{name[1:]}" if name[1].isdigit() else name
    return name if name not in taken else next(each for n in count(1) if (each := f"{stem}_{n}") not in taken)


def spelling(value: Value) -> str:
    (definer, name), number = value
    return f"{name}#{number}" if len(definer.types_of(name)) > 1 and isinstance(definer, OpNode) else name


def results_of(op: Node) -> list[Value]:
    return [(Entity(op, name), n) for name, types in zip(op.names, op.template.defines) for n in range(len(types))]


class Piece:
    """The ops come in an order in which each follows those that it uses."""

    def __init__(self, sema: Semantics, ops: Sequence[OpNode], returned: Sequence[Value]) -> None:
        self._sema, self._ops, self.returned = sema, ops, returned
        own, self._uses = set(ops), {op: [*uses_in(sema, op)] for op in ops}
        values = [value for uses in self._uses.values() for _, value in uses] + [*returned]
        taken = {name for op in ops for node in op.walk() for name in _bound_by(node)}
        self.arguments: dict[Value, str] = {}
        """Each with its name in the function."""
        for value in dict.fromkeys(each for each in values if each[0].definer not in own):
            self.arguments[value] = name = fresh(_of_group(value) if "#" in spelling(value) else value[0].name, taken)
            taken.add(name)

    def types(self, values: Collection[Value]) -> list[Type]:
        return [type_of(self._sema, each) for each in values]

    def function(self, name: str, visibility: str = "") -> str:
        arguments = joined(f"{own}: {type}" for own, type in zip(self.arguments.values(), self.types(self.arguments)))
        types = self.types(self.returned)
        operands = joined(self.arguments.get(each) or spelling(each) for each in self.returned)
        body = "\n".join([*map(self._text, self._ops), f"return {operands} : {joined(types)}" if types else "return"])
        header = f"func.func {visibility}{name}({arguments}){f' -> {result_list(types)}' * bool(types)}"
        return f"{header} {{\n{textwrap.indent(body, '  ')}\n}}"

    def _text(self, op: OpNode) -> str:
        edits = [Edit(use.range, self.arguments[value]) for use, value in self._uses[op] if value in self.arguments]
        return text_of(self._sema, op, edits)


def text_of(sema: Semantics, op: Node, edits: Sequence[Edit] = ()) -> str:
    """Without its indentation. It is given its full name, since the default dialect may be another where it goes."""
    start, end = sema.extent_of(op)
    if isinstance(op, OpNode) and op.template.name and not op.template.is_generic:
        edits = [*edits, Edit(sema.name_of(op), op.template.name)]
    lines = sema.texts(range(start.line, end.line + 1))
    lines[-1] = lines[-1][: end.column]
    lines[0] = " " * start.column + lines[0][start.column :]
    local = [
        Edit(Range(*(Position(each.line - start.line, each.column) for each in where)), text) for where, text in edits
    ]
    return textwrap.dedent("\n".join(applied(lines, sorted(set(local)))[0])).lstrip()


def result_list(types: Sequence[Type]) -> str:
    return str(types[0]) if len(types) == 1 and not str(types[0]).startswith("(") else f"({joined(types)})"


def _of_group(value: Value) -> str:
    (_, name), number = value
    return f"%{'v' * name[1].isdigit()}{name[1:]}_{number}"


def _bound_by(node: Node) -> Iterator[str]:
    yield from node.bindings()
    yield from (name for body in node.bodies for name in body.entry.names)
