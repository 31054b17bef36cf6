"""Interned values, and the third answer of "yes, no or unknown"."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Iterable
from contextvars import ContextVar
from functools import cached_property, partial
from typing import Any, ClassVar, Self, TypeVar, dataclass_transform
from weakref import ref

T = TypeVar("T")


class Undecided(Exception):
    """The answer is unknown. Raised by whatever cannot answer, it ends the check that asked, with no diagnostic."""


def any_holds(test: Callable[[T], object], items: Iterable[T]) -> bool:
    """Three-valued `any`: one yes outweighs the unknowns."""
    undecided = False
    for item in items:
        try:
            if test(item):
                return True
        except Undecided:
            undecided = True
    if undecided:
        raise Undecided
    return False


def all_hold(test: Callable[[T], object], items: Iterable[T]) -> bool:
    """Three-valued `all`: one no outweighs the unknowns."""
    return not any_holds(lambda item: not test(item), items)


HEAVIEST = 5000
"""Aliases can double a value at each step, so one with more parts than this is neither printed nor walked."""
_pool: dict[tuple[object, ...], ref[Any]] = {}
"""A `WeakValueDictionary` would double the cost of making a value."""


@dataclass_transform(eq_default=False)
class _Interning(type):
    """Makes a class's annotations its fields, and equal fields give the same object."""

    fields: tuple[str, ...] = ()

    def __init__(cls, *arguments: Any) -> None:
        super().__init__(*arguments)
        cls.fields += tuple(name for name, kind in inspect.get_annotations(cls).items() if "ClassVar" not in kind)
        cls.__match_args__ = cls.fields  # type: ignore[misc]
        if show := cls.__dict__.get("__str__"):
            cls.__str__ = lambda value: "…" if value.weight > HEAVIEST else show(value)  # type: ignore[assignment, misc]

    def __call__(cls, *values: Any, **named: Any) -> Any:
        if len(values) < len(cls.fields):
            values += tuple(named[f] if f in named else getattr(cls, f) for f in cls.fields[len(values) :])
        key = (cls, *values)
        if (known := _pool.get(key)) and (found := known()) is not None:
            return found
        made = super().__call__()
        made.__dict__.update(zip(cls.fields, values))
        made.weight = 1
        _absorb(made, values)
        _pool[key] = ref(made, partial(_pool.pop, key))
        return made


def _absorb(whole: Any, parts: tuple[object, ...]) -> None:
    for part in parts:
        if isinstance(part, Interned):
            whole.weight += part.weight
            if part.vague:
                whole.vague = True
        elif isinstance(part, tuple):
            _absorb(whole, part)


def is_vague(value: object) -> bool:
    return value.vague if isinstance(value, Interned) else isinstance(value, tuple) and any(map(is_vague, value))


class Interned(metaclass=_Interning):
    """Immutable. `==` raises `Undecided` where two spellings may or may not mean the same."""

    vague: ClassVar[bool] = False
    """Whether some part is known only by its spelling, or not at all."""
    weight: ClassVar[int] = 1
    """The number of its parts, counting a shared one each time."""

    @cached_property
    def printed(self) -> str:
        """Printing a dialect's type is slow, and completion meets the same few at each keystroke."""
        return str(self)

    def replace(self, **changes: object) -> Self:
        return type(self)(*(changes.get(field, getattr(self, field)) for field in type(self).fields))

    def __eq__(self, other: object) -> bool:
        if self is other:
            return True
        if not isinstance(other, Interned) or not (self.vague or other.vague):
            return False
        if self.may_be(other) or other.may_be(self) or (type(self) is type(other) and self.weight > HEAVIEST):
            raise Undecided
        return type(self) is type(other) and all_hold(
            lambda field: getattr(self, field) == getattr(other, field), type(self).fields
        )

    __hash__ = object.__hash__

    def may_be(self, other: Interned) -> bool:
        """Whether this may be another spelling of `other`."""
        return False

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self}>"


class Type(Interned):
    """Prints as the compiler prints it."""

    def __format__(self, _: str) -> str:
        if (named := named_types.get()) is None:
            return str(self)
        count, text = len(named), str(self)
        named[count:] = [self]  # Without the types in it.
        return text


named_types: ContextVar[list[Type] | None] = ContextVar("named_types", default=None)
"""While a check runs, it gathers the types that the check puts in its message, so that nobody need read that."""


class Attribute(Interned):
    """Prints as the compiler prints it."""

    def brief(self) -> str:
        """As printed inside an array or a memref, where `i64` and `f64` go without saying."""
        return str(self)


class UnknownType(Type):
    """The type of a value whose op could not be read. It may be any type."""

    vague: ClassVar[bool] = True

    def may_be(self, other: Interned) -> bool:
        return True

    def __str__(self) -> str:
        return "<unknown>"


UNKNOWN = UnknownType()


def joined(items: Iterable[object]) -> str:
    return ", ".join(map(str, items))


def quoted(items: Iterable[object]) -> str:
    """A list of types as the compiler's messages give it."""
    return ", ".join(f"'{item}'" for item in items)


def expect(value: object, kind: Callable[..., T]) -> T:
    """The value, narrowed to a class. Any other class is for another check to report."""
    if not isinstance(value, kind):  # type: ignore[arg-type]
        raise Undecided
    return value  # type: ignore[return-value]
