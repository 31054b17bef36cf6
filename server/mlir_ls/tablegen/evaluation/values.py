"""Values and records. A record's fields and its classes' arguments are evaluated when first read.

A value is an `int` (also a bit), a `str`, a `tuple` (a list), `Bits`, a `Dag`, a `Record`, or None for `?`.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence, Sized
from dataclasses import dataclass
from itertools import repeat
from typing import Any, NamedTuple, Protocol
from weakref import WeakValueDictionary

from ..syntax.source import Token

Value = Any
Expression = Any
"""A value, or a function from a `Frame` to one."""
LONGEST = 1_000_000


class Fault(Exception):
    """A value cannot be computed."""

    def __init__(self, message: str = "", token: Token | None = None) -> None:
        self.message = message
        self.token = token


class Unknown(Fault):
    """It depends on something missing or broken, which has been reported already, or on a match that was not tried."""


class Dump(Fault):
    """No fault, but the text of a `dump`, which reaches the user the same way."""


class Runaway(Fault):
    """It takes more than any real file would. All of the statement is given up."""


@dataclass(frozen=True, slots=True)
class Bits:
    bits: tuple[int | None, ...]
    """The least significant first."""


@dataclass(frozen=True, slots=True)
class Dag:
    operator: Value
    name: str | None
    arguments: tuple[tuple[Value, str | None], ...]


class Variable(NamedTuple):
    """A template argument, a loop's variable, a `defvar` or a `defset`."""

    token: Token
    type: Type | None
    expression: Expression
    uses_name: bool = False
    """Whether it is a multiclass's `NAME`, or was made from it."""
    is_global: bool = False
    hides_fields: bool = False
    """A loop's variable does, even those declared inside the loop."""


class Parameter(NamedTuple):
    token: Token
    type: Type
    default: Expression
    is_required: bool


class Field(NamedTuple):
    token: Token
    """Its first declaration."""
    type: Type
    expression: Expression
    owner: str
    """The class whose arguments the expression reads."""


class Link(NamedTuple):
    """How a class is inherited: by which other, and with which arguments."""

    parent: Layout
    child: str
    arguments: dict[str, Expression]


class Instantiation(NamedTuple):
    """The expression `Class<arguments>`, where some are not constants."""

    layout: Layout
    arguments: dict[str, Callable[[Frame], Value]]
    token: Token

    def __call__(self, frame: Frame) -> Record:
        arguments = {name: each(frame) for name, each in self.arguments.items()}
        return instantiate(self.layout, arguments, self.token, frame.record)


class Layout:
    """What a class or a def declares and inherits. A def's has no name."""

    def __init__(self, name: str, token: Token, is_opaque: bool = False) -> None:
        self.name = name
        self.token = token
        self.is_opaque = is_opaque
        """Whether it may have classes and fields that we do not know of."""
        self.parameters: dict[str, Parameter] = {}
        self.fields: dict[str, Field] = {}
        self.classes: dict[str, Link] = {name: Link(self, name, {})} if name else {}
        self.effects: list[tuple[str, Callable[[Frame], None]]] = []
        """Each `assert` and `dump`, with its class."""
        self.inline_arguments: list[tuple[str, str]] = []
        """Each class and argument that is given as an `Instantiation`."""
        self.instances: WeakValueDictionary[Any, Record] | None = WeakValueDictionary() if name else None

    def inherit(self, parent: Layout, arguments: dict[str, Expression]) -> None:
        self.is_opaque |= parent.is_opaque
        self.fields |= parent.fields
        self.classes |= parent.classes
        self.classes[parent.name] = Link(parent, self.name, arguments)
        self.effects += parent.effects
        self.inline_arguments += parent.inline_arguments
        self.inline_arguments += [
            (parent.name, name) for name, each in arguments.items() if type(each) is Instantiation
        ]


class Type(NamedTuple):
    name: str
    convert: Callable[[Value], Value]
    """Of a value that is set."""
    element: Type | None = None
    width: int | None = None

    def accept(self, value: Value) -> Value:
        return None if value is None else self.convert(value)

    def holds(self, value: Value) -> bool:
        if is_opaque(value) and self.name not in value.layout.classes:
            raise Unknown
        try:
            self.accept(value)
        except Runaway:
            raise
        except Fault:
            return False
        return True


class Budget(Protocol):
    def refill(self) -> None: ...

    def spend(self, steps: int) -> None: ...

    def anonymous_name(self) -> str: ...


class Table(Sized, Protocol):
    is_spent: bool


class Globals(Protocol):
    """The names among which a record was made."""

    has_gaps: bool

    @property
    def table(self) -> Table: ...

    @property
    def budget(self) -> Budget: ...

    def seek(self, name: str) -> Any: ...

    def records_until(self, record: Record) -> list[Record]: ...

    def opaque(self, token: Token, name: str = "") -> Record: ...


class Record:
    __slots__ = (
        "__weakref__",
        "_frames",
        "_values",
        "age",
        "has_failed",
        "is_anonymous",
        "is_sound",
        "layout",
        "name",
        "names",
        "token",
    )

    def __init__(self, name: str, token: Token, layout: Layout, names: Globals, is_anonymous: bool = False) -> None:
        self.name = name
        self.token = token
        self.layout = layout
        self.names = names
        self.is_anonymous = is_anonymous
        self.has_failed = False
        self.is_sound = False
        """Whether checking it, and the anonymous records that it holds, has shown that there is nothing to report."""
        self.age = len(names.table)
        """How many names there were before it."""
        self._values: dict[str, Value] = {}
        self._frames: dict[str, Frame] = {}

    def __getitem__(self, name: str) -> Value:
        if name in self._values:
            return self._values[name]
        field = self.layout.fields.get(name)
        if field is None:
            raise Unknown if self.layout.is_opaque else Fault(f"'{self.name}' has no field '{name}'")
        value = field.expression
        if callable(value):
            value = self._values[name] = value(self.frame(field.owner))
        return value

    def frame(self, class_name: str) -> Frame:
        frame = self._frames.get(class_name)
        if frame is None:
            frame = self._frames[class_name] = Frame()
            frame.record, frame.class_name = self, class_name
        return frame


class Frame(dict[Any, Value]):
    """The arguments and variables of one class of one record."""

    __slots__ = ("class_name", "record")
    class_name: str
    record: Record

    def __missing__(self, name: str) -> Value:
        parent, child, arguments = self.record.layout.classes[self.class_name]
        is_given = name in arguments
        value = arguments[name] if is_given else parent.parameters[name].default
        if callable(value):
            value = value(self.record.frame(child) if is_given else self)
        self[name] = value
        return value


def instantiate(layout: Layout, arguments: dict[str, Value], token: Token, maker: Record) -> Record:
    """The record `Class<arguments>`, which is the same one wherever it is written."""
    assert layout.instances is not None
    for value in arguments.values():
        if type(value) is tuple or type(value) is Dag:
            walkable(value)  # Hashing walks it.
    key = tuple(arguments.items())
    record = layout.instances.get(key)
    if record is None:
        names = maker.names
        names.budget.spend(10)
        record = layout.instances[key] = Record(names.budget.anonymous_name(), token, layout, names, is_anonymous=True)
        record.age = maker.age
        record.frame(layout.name).update(arguments)
    return record


def is_opaque(value: Value) -> bool:
    return type(value) is Record and value.layout.is_opaque


def unknown(_: Frame) -> Value:
    """The expression that stands for a broken one."""
    raise Unknown


def evaluate(expression: Expression, frame: Frame) -> Value:
    return expression(frame) if callable(expression) else expression


def bounded(length: int) -> int:
    if length > LONGEST:
        raise Runaway(f"runaway expansion: a value is longer than {LONGEST:,}")
    return length


def walkable(value: Value) -> Value:
    """Lists and dags share their parts, so a few lines can make one that is too big to go through as a tree."""
    bounded(_size(value, {}))
    return value


def parts_of(value: Value) -> Sequence[Value]:
    if type(value) is Dag:
        return [value.operator, *[argument for argument, _ in value.arguments]]
    return value if type(value) is tuple else ()


def _size(value: Value, known: dict[int, int]) -> int:
    if id(value) not in known:
        size = len(parts := parts_of(value))
        for part in parts:
            if type(part) is tuple or type(part) is Dag:
                size += _size(part, known)
        known[id(value)] = size
    return known[id(value)]


def show(value: Value, room: int = 1000) -> str:
    """As it would be written, but lists and dags are cut short once they fill the room."""
    match value:
        case None:
            return "?"
        case str():
            return f'"{value}"'
        case tuple():
            return f"[{_listed(zip(value, repeat(None)), room - 1)}]"
        case Bits(bits):
            return f"{{ {', '.join(map(show, reversed(bits)))} }}"
        case Dag(operator, name, arguments):
            head = _listed([(operator, name)], room - 1)
            return f"({head} {_listed(arguments, room - len(head) - 2)})" if arguments else f"({head})"
        case Record():
            return value.name
    return str(value)


def _listed(labelled: Iterable[tuple[Value, str | None]], room: int) -> str:
    pieces: list[str] = []
    for value, label in labelled:
        if room <= 0:
            return ", ".join([*pieces, "..."])
        pieces.append(show(value, room) + (f":${label}" if label else ""))
        room -= len(pieces[-1]) + 2
    return ", ".join(pieces)
