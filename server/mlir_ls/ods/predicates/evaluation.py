"""Evaluates the catalogue's expressions. Whatever has no meaning here is `Undecided`."""

from __future__ import annotations

import operator
from collections.abc import Callable
from typing import Any, Protocol

from ...ir.base import UNKNOWN, Interned, Type, Undecided, all_hold, any_holds
from ...ir.dialect_values import DialectType, DialectValue, OpaqueType, OpaqueValue, is_named
from ...ir.types import NONE, FunctionType, RankedTensorType, bit_width
from ..caches import Caches
from ..catalogue import Json
from ..enums import Enum
from ..hooks import Hook, Hooks
from . import vocabulary
from .undeclared import Undeclared
from .vocabulary import snake_case

Variables = dict[str, Any]

_ARITHMETIC: dict[str, Callable[[int, int], object]] = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.floordiv,
    "%": operator.mod,
}


class Namespace(Protocol):
    """The dialect in which an expression stands, which gives its C++ names their meanings."""

    hooks: Hooks
    caches: Caches

    def enum(self, name: str) -> Enum: ...

    def load(self, dialect: str, /) -> object:
        """Has another dialect add its hooks."""

    def build(self, key: str, arguments: list[Any], /) -> DialectValue:
        """The type or attribute of any dialect with this key, as its C++ `get` makes it."""


def evaluate(expression: Json, dialect: Namespace, variables: Variables) -> Any:
    """`self` is the subject of a constraint. In an op's relations, `$name` is a part, and a value is its type."""
    if not isinstance(expression, list):
        return expression

    def value_of(term: Json) -> Any:
        return evaluate(term, dialect, variables)

    match expression:
        case ["var", name] if name in variables:
            return variables[name]
        case ["or", *terms]:
            return any_holds(value_of, terms)
        case ["and", *terms]:
            return all_hold(value_of, terms)
        case ["is", subject, *keys]:
            value = value_of(subject)
            return any_holds(lambda key: is_instance(value, key, dialect), keys)
        case ["get", ["var", "self"] | ["get", _, "type"] as subject, "type"]:
            # The subject is no value, so a dialect's type is being asked for a parameter of that name.
            value = value_of(subject)
            return (
                _parameter(value, "type") if isinstance(value, DialectType | OpaqueType) else _property(value, "type")
            )
        case ["get", subject, name]:
            return _property(value_of(subject), name)
        case ["let", name, body, subject]:
            return evaluate(body, dialect, variables | {name: value_of(subject)})
        case ["call", name, *terms]:
            return _apply(_function(name, dialect), [value_of(term) for term in terms])
        case ["build", key, *terms]:
            return _build(key, [value_of(term) for term in terms], dialect)
        case ["argument", name] if f"${name}" in variables:
            return variables[f"${name}"]
        case ["op"] if "op" in variables:
            return variables["op"]
        case ["not", term]:
            return not value_of(term)
        case ["if", condition, then, otherwise]:
            return value_of(then if value_of(condition) else otherwise)
        case ["all" | "any" as quantifier, name, body, items]:
            holds = all_hold if quantifier == "all" else any_holds
            return holds(lambda item: evaluate(body, dialect, variables | {name: item}), _items(value_of(items)))
        case ["list", *terms]:
            return tuple(map(value_of, terms))
        case ["repeat", count, term]:
            return _apply(vocabulary.repeat, [value_of(count), value_of(term)])
        case ["at", items, index]:
            return _apply(operator.getitem, [_items(value_of(items)), value_of(index)])
        case ["==" | "!=" as comparison, left, right]:
            return vocabulary.equal(value_of(left), value_of(right)) == (comparison == "==")
        case [symbol, left, right] if symbol in _ARITHMETIC:
            return _apply(_ARITHMETIC[symbol], [value_of(left), value_of(right)])
    raise Undecided


def is_instance(value: object, key: str, dialect: Namespace) -> bool:
    """Whether the value belongs to the C++ class or interface with this key."""
    if value is UNKNOWN or value is None:
        raise Undecided
    if key[0] in "!#":
        if isinstance(value, Type) != (key[0] == "!"):
            return False
        if isinstance(value, Undeclared) and value.may_stand_for(key[1:]):
            raise Undecided
        return is_named(value, key[1:])
    if key in vocabulary.CLASSES:
        return vocabulary.CLASSES[key](value)
    if key.startswith("enum:"):
        return vocabulary.is_enum_case(value, dialect.enum(key.removeprefix("enum:")))
    if isinstance(value, DialectValue) and key in value.definition.classes:
        return True
    _load_owner(key, dialect)
    test = dialect.hooks.classes.get(key) or vocabulary.INTERFACES.get(key)
    if test is None or isinstance(value, OpaqueValue):
        raise Undecided
    if test(value):
        return True
    if attached := dialect.hooks.attachments:
        has_model, is_dialects = key.rpartition("::")[2] in attached, isinstance(value, DialectValue)
        class_name = value.definition.class_name if isinstance(value, DialectValue) else type(value).__name__
        # Projects attach their own interfaces to builtin types all the time.
        if (has_model or class_name in attached) if is_dialects else (has_model and class_name in attached):
            raise Undecided
    return False


def is_known_class(key: str | None) -> bool:
    """Any other is a project's C++, which may have a parser of its own."""
    return (
        key is None or key.startswith(("!", "#", "enum:")) or key in vocabulary.CLASSES or key in vocabulary.INTERFACES
    )


def _load_owner(name: str, dialect: Namespace) -> str:
    """Load the dialect whose namespace the name is in, since its module may give the name a meaning."""
    namespace, _, rest = name.partition("::")
    dialect.load(namespace.lower())
    return rest


def _function(name: str, dialect: Namespace) -> Hook:
    bare = _load_owner(name, dialect)
    function = dialect.hooks.functions.get(name) or vocabulary.FUNCTIONS.get(name) or vocabulary.FUNCTIONS.get(bare)
    if function is None:
        raise Undecided
    return function


def _apply(function: Hook, arguments: list[Any]) -> Any:
    """C++ would have tested a value's class before using it; we may have been unable to."""
    if any(argument is UNKNOWN for argument in arguments):
        raise Undecided
    try:
        return function(*arguments)
    except (AttributeError, TypeError, IndexError, ZeroDivisionError):
        raise Undecided from None


def _build(key: str, arguments: list[Any], dialect: Namespace) -> Any:
    if key[0] not in "!#":
        _load_owner(key, dialect)
        builder = dialect.hooks.functions.get(f"{key}::get") or vocabulary.BUILDERS.get(key)
        if builder is None:
            raise Undecided
        return _apply(builder, arguments)
    return dialect.build(key, arguments)


def _property(value: Any, name: str) -> Any:
    if name == "type" and isinstance(value, Type | tuple):
        return value
    if name == "types" and isinstance(value, tuple):
        return value
    if isinstance(value, DialectValue):
        parameters = getattr(value.definition, "parameters", ())
        if parameter := next((each for each in parameters if snake_case(each) == name), None):
            return value[parameter]
        if name in ("rank", "num_elements") and "shape" in parameters:
            return getattr(RankedTensorType(NONE, tuple(value["shape"])), name)
    if isinstance(value, FunctionType) and name in ("num_inputs", "num_results"):
        return len(getattr(value, name.removeprefix("num_")))
    if name == "element_type_bit_width":
        return bit_width(_property(value, "element_type"))
    name = vocabulary.PROPERTIES.get(name, name)
    if name.startswith("_") or not isinstance(value, Interned | vocabulary.OpTypes):
        raise Undecided
    found = getattr(value, name, None)
    if found is None or callable(found):
        raise Undecided
    return found


def _parameter(value: DialectType | OpaqueType, name: str) -> Any:
    if isinstance(value, OpaqueType):
        raise Undecided
    return value[name]


def _items(value: object) -> tuple[Any, ...]:
    items = getattr(value, "elements", value)
    if not isinstance(items, tuple):
        raise Undecided
    return items
