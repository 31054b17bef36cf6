"""What a hook may ask of the definitions in force."""

from __future__ import annotations

from collections.abc import Callable
from functools import wraps
from typing import Any, cast

from ..ir.base import Attribute, Type, expect
from ..ir.dialect_values import DialectAttr, DialectType
from ..ods.caches import Function
from ..ods.context import Context, hook_context
from ..ods.enums import Enum
from ..ods.model.definitions import AttrOrTypeDefinition, Dialect, OpDefinition
from ..ods.predicates.evaluation import is_instance as _is_instance
from ..ods.releases import Release
from ..sema.views import Op, Problems
from .extensions import importing


def make_type(name: str, /, **parameters: Any) -> DialectType:
    """A dialect's type, such as `make_type("llvm.ptr", addressSpace=1)`."""
    return expect(_definition(f"!{name}").make(parameters), DialectType)


def make_attribute(name: str, /, **parameters: Any) -> DialectAttr:
    return expect(_definition(f"#{name}").make(parameters), DialectAttr)


def find_op(name: str) -> OpDefinition | None:
    """None if its dialect has no such op. Undecided if there is no such dialect."""
    prefix, _, mnemonic = name.partition(".")
    return _dialect(prefix).op(mnemonic)


def ops_of(dialect: str) -> list[str]:
    """Their full names, in order. Undecided if there is no such dialect."""
    return _dialect(dialect).op_names


def find_enum(dialect: str, name: str) -> Enum:
    """An enum by its name in the dialect's catalogue, such as `arith::FastMathFlags`."""
    return _dialect(dialect).enum(name)


def is_instance(value: Type | Attribute, cpp_class: str) -> bool:
    """Whether it belongs to a C++ class or interface, such as `MemRefElementTypeInterface`."""
    return _is_instance(value, cpp_class, _dialect("builtin"))


def verify_signature_attribute(op: Op, name: str, attribute: Attribute, type: Type, is_result: bool) -> Problems:
    """Put an attribute on one of a function's arguments or results to the dialect that it belongs to."""
    prefix = name.partition(".")[0]
    check = _context().hooks.signature_attribute_invariants.get(prefix) if _context().dialect(prefix) else None
    problems: Problems = check(op, name, attribute, type, is_result) if check else ()
    return problems


def release() -> Release:
    """For a hook that gets no op and no parser, each of which has its own `release`."""
    return _context().release


def since(first: int) -> Callable[[Function], Function]:
    """Below an invariant's decorator: earlier releases do not have this rule."""
    return _only_in(range(first, Release.MAIN + 1))


def until(last: int) -> Callable[[Function], Function]:
    """Likewise for later ones."""
    return _only_in(range(last + 1))


def _only_in(releases: range) -> Callable[[Function], Function]:
    def decorate(check: Function) -> Function:
        @wraps(check)
        def gated(subject: Any, *rest: Any) -> Any:
            return (
                check(subject, *rest) if (subject.release if isinstance(subject, Op) else release()) in releases else ()
            )

        return cast(Function, gated)

    return decorate


def remembered(function: Function) -> Function:
    """Its latest results are kept until the definitions change."""

    @wraps(function)
    def cached(*arguments: Any, **named: Any) -> Any:
        context = hook_context.get(None)
        return (context.caches[function] if context else function)(*arguments, **named)

    return cast(Function, cached)


def _context() -> Context:
    if context := hook_context.get(None):
        return context
    raise RuntimeError("definitions can be asked for only inside a hook")


def _dialect(name: str) -> Dialect:
    return expect(_context().dialect(name), Dialect)


def _definition(key: str) -> AttrOrTypeDefinition:
    if importing.get(None):
        # Definitions are read again when a `.td` file changes, and a value of the old ones equals none of the new.
        raise RuntimeError(f"make '{key}' inside a hook, not while the module is imported")
    return expect(_context().attr_or_type(key), AttrOrTypeDefinition)
