"""What a hook may ask of the definitions in force."""

from __future__ import annotations

from typing import Any

from ..ir.base import Attribute, Type, expect
from ..ir.dialect_values import DialectAttr, DialectType
from ..ods import hooks
from ..ods.definitions import Enum, OpDefinition, ValueDefinition
from ..ods.predicates import is_instance as _is_instance
from ..ods.registry import Dialect, Registry
from ..verify.views import Op, Problems
from .plugin import Plugin


def make_type(name: str, /, **parameters: Any) -> DialectType:
    """A dialect's type, such as `make_type("llvm.ptr", addressSpace=1)`."""
    return expect(_definition(f"!{name}").make(parameters), DialectType)


def make_attribute(name: str, /, **parameters: Any) -> DialectAttr:
    return expect(_definition(f"#{name}").make(parameters), DialectAttr)


def find_op(name: str) -> OpDefinition | None:
    """None if its dialect has no such op. Undecided if there is no such dialect."""
    prefix, _, mnemonic = name.partition(".")
    return _dialect(prefix).op(mnemonic)


def find_enum(dialect: str, name: str) -> Enum:
    """An enum by its name in the dialect's catalogue, such as `arith::FastMathFlags`."""
    return _dialect(dialect).enum(name)


def is_instance(value: Type | Attribute, cpp_class: str) -> bool:
    """Whether it belongs to a C++ class or interface, such as `MemRefElementTypeInterface`."""
    return _is_instance(value, cpp_class, _dialect("builtin"))


def verify_signature_attribute(op: Op, name: str, attribute: Attribute, type: Type, is_result: bool) -> Problems:
    """Put an attribute on one of a function's arguments or results to the dialect that it belongs to."""
    prefix = name.partition(".")[0]
    check = hooks.signature_attribute_invariants.get(prefix) if Registry.current.dialect(prefix) else None
    problems: Problems = check(op, name, attribute, type, is_result) if check else ()
    return problems


def _dialect(name: str) -> Dialect:
    return expect(Registry.current.dialect(name), Dialect)


def _definition(key: str) -> ValueDefinition:
    if Plugin.calling():
        # Definitions are read again when a `.td` file changes, and a value of the old ones equals none of the new.
        raise RuntimeError(f"make '{key}' inside a hook, not while the module is imported")
    return expect(Registry.current.value(key), ValueDefinition)
