"""How a dialect's module adds its syntax, checks and definitions."""

from __future__ import annotations

import json
from collections.abc import Callable, Sequence
from functools import partial, wraps
from importlib.resources.abc import Traversable
from typing import Any, Protocol, TypeVar

from ..ods.catalogue import NO_DEFINITIONS, Json
from ..ods.context import Context
from ..ods.hooks import Hook, Hooks, Pattern, Spelling
from ..ods.model.definitions import Dialect
from ..sema.interfaces import Method
from . import answers
from .extensions import Extension, importing
from .signatures import Rule

F = TypeVar("F", bound=Hook)
K = TypeVar("K")
_Store = Callable[[Hooks, str, Any], object]


class Decorator(Protocol):
    def __call__(self, function: F, /) -> F: ...


def _extension() -> Extension:
    """A module that no context is loading, as when a plug-in's tests import it, registers for nobody."""
    return importing.get(None) or Extension()


def _register(registration: Callable[[Hooks], object]) -> None:
    _extension().registrations.append(lambda context: registration(context.hooks))


def _marking(
    store: Callable[[Hooks, K, Any], object],
    keys: Sequence[K],
    accept: Hook = answers.anything,
    show: Callable[..., str] | None = None,
) -> Decorator:
    """With `show`, what is stored is a `Spelling`."""

    def decorate(function: F) -> F:
        def register(context: Context) -> None:
            hook = extension.adopt(context, function, accept)
            spelling = show and Spelling(hook, extension.adopt(context, show, answers.text, otherwise="<?>"))
            for key in keys:
                store(context.hooks, key, spelling or hook)

        extension = _extension()
        extension.registrations.append(register)
        return function

    return decorate


def _in(table: str) -> Callable[[Hooks, Any, Any], None]:
    return lambda hooks, key, hook: getattr(hooks, table).__setitem__(key, hook)


def _among(table: str) -> Callable[[Hooks, Any, Any], None]:
    return lambda hooks, key, hook: getattr(hooks, table)[key].append(hook)


def _is_trait(name: str) -> bool:
    return "." not in name and not name.islower()


def _marking_ops(table: str, names: Sequence[str], accept: Hook) -> Decorator:
    _extension().op_names.update(name for name in names if not _is_trait(name))
    stores = (_among(table), _among(table)) if table.endswith("invariants") else (_in(table), _unless_named(table))
    return _marking(_for_ops(*stores), names, accept)


def _for_ops(store: _Store, store_for_pattern: _Store) -> _Store:
    """A pattern waits until its dialect is loaded."""

    def store_or_wait(hooks: Hooks, name: str, hook: Any) -> None:
        if "*" in name:
            hooks.patterns.append(Pattern(name, lambda op: store_for_pattern(hooks, op, hook), set()))
        else:
            store(hooks, name, hook)

    return store_or_wait


def _unless_named(table: str) -> Callable[[Hooks, str, Any], None]:
    return lambda hooks, key, hook: getattr(hooks, table).setdefault(key, hook)


def _try_out(name: str, entry: Json, complaint: str) -> None:
    """Definitions are built on first use, when it would be too late to blame the plug-in."""

    def trial(context: Context) -> None:
        try:
            dialect = Dialect(context, name, entry)
            dialect.has_generated_parser("!")
            _ = (
                [op.format for op in map(dialect.op, entry["ops"]) if op],
                list(map(dialect.attr_or_type, entry["values"])),
            )
        except Exception as error:
            raise ValueError(complaint) from error

    _extension().trials.append(trial)


def define_dialect(name: str, catalogue: Traversable | None = None) -> None:
    """Define a dialect wherever the workspace has no TableGen files for it.

    `catalogue` is a file written by `mlir-ls catalogue`. Without one, it has what `define_op` and `define_value` add.
    """
    entry = NO_DEFINITIONS if catalogue is None else json.loads(catalogue.read_bytes())
    _try_out(name, entry, f"{catalogue} is not a catalogue that this version reads; write it with `mlir-ls catalogue`")
    _register(lambda hooks: hooks.catalogues.update({name: entry}))


# Ops


def syntax(*op_names: str, usage: str = "") -> Decorator:
    """`(op: OpParser) -> None` reads these ops after their names, in place of any declarative format.

    `usage` is what hover shows after the name, such as `%condition (-> types)? {then} (else {else})?`.
    """
    store = _for_ops(_in("usages"), _unless_named("usages"))
    _register(lambda hooks: [store(hooks, name, usage) for name in op_names])
    return _marking_ops("op_syntax", op_names, answers.parts)


def directive(dialect: str, *names: str) -> Decorator:
    """`(op: OpParser, *names: str) -> None` reads `custom<Name>(...)`, given the names of its variables.

    `$x`, `type($x)` and `ref(...)` all give `"x"`. A directive of `builtin` serves every dialect.
    """
    return _marking(_in("directives"), [(dialect, name) for name in names], answers.parts)


def inference(*op_names: str) -> Decorator:
    """`(op: OpParser) -> None` sets the types that the custom form does not spell and the definition does not give."""
    return _marking_ops("inferences", op_names, answers.parts)


def invariant(*ops_or_traits: str, late: bool = False) -> Decorator:
    """`(op: Op) -> Problems` runs once the op meets its definition. Only the first problem is taken.

    A trait's invariants run before the op's own. `late` ones run last, as the compiler's checks on regions do.
    """
    return _marking_ops("late_invariants" if late else "invariants", ops_or_traits, answers.problems)


def signature(*op_names: str) -> Decorator:
    """`(...) -> Signature` computes the types that these ops must have, and those that their custom form leaves out.

    Each parameter is named for an operand or a result, whose type it gets, or for an attribute. A variadic one gets a
    list, and one that is absent `None`.
    """

    def decorate(function: F) -> F:
        rule = Rule(function)
        invariant(*op_names)(wraps(function)(partial(rule.check)))
        _marking(_for_ops(_unless_named("inferences"), _unless_named("inferences")), op_names)(
            wraps(function)(partial(rule.infer))
        )
        return function

    return decorate


def implements(method: Method[F], *op_names: str) -> Callable[[F], F]:
    """The function answers this method for these ops."""
    return _marking(_in("methods"), [(method, name) for name in op_names])


def attribute_invariant(*attribute_names: str) -> Decorator:
    """`(op: Op) -> Problems` runs for any op that carries one of these attributes, such as `gpu.container_module`.

    `gpu.*` stands for those of the dialect that have no invariant of their own.
    """
    return _marking(_in("attribute_invariants"), attribute_names, answers.problems)


def signature_attribute_invariant(dialect: str) -> Decorator:
    """`(op, name, attribute, type, is_result) -> Problems` checks the dialect's attributes in a signature."""
    return _marking(_in("signature_attribute_invariants"), [dialect], answers.problems)


def define_op(name: str, **entry: Any) -> None:
    """Define an op that has no TableGen record, or amend one. The keywords are those of a catalogue entry.

    `operands=[{"name": "tag", "arity": "*"}]`, `more_traits=[...]`, `default_dialect="pdl"`, `terminator=...`
    """
    dialect, _, mnemonic = name.partition(".")
    _try_out(dialect, NO_DEFINITIONS | {"ops": {mnemonic: entry}}, f"the definition of '{name}' is malformed")
    _register(lambda hooks: hooks.extra_ops[name].update(entry))


def summaries(dialect: str, by_mnemonic: dict[str, str]) -> None:
    """One line on each op, for hover."""
    _register(
        lambda hooks: hooks.summaries.update(
            {f"{dialect}.{mnemonic}": summary for mnemonic, summary in by_mnemonic.items()}
        )
    )


def accept_unknown_ops(dialect: str, in_custom_form: bool = False) -> None:
    """The dialect allows ops with no definition in generic form; or other projects add ops to it, in any form."""
    _register(lambda hooks: (hooks.extended_dialects if in_custom_form else hooks.open_dialects).add(dialect))


# Types and attributes. A key is the sigil and the name: `!llvm.struct`, `#gpu.address_space`.


def value_syntax(key: str, show: Callable[[Any], str]) -> Decorator:
    """`(p: Parser) -> dict[str, Any]` reads the parameters after the mnemonic; `show` prints them from the value.

    Parameters are hashable: types, attributes, numbers, strings and tuples of them.
    """
    return _marking(_in("value_syntax"), [key], answers.parameters, show)


def value_directive(dialect: str, name: str, show: Callable[..., str]) -> Decorator:
    """`(p: Parser, *refs)` gives the parameter, or a tuple of them, for `custom<Name>(...)` in a type or attribute."""
    return _marking(_in("value_directives"), [(dialect, name)], answers.parameter, show)


def parameter_syntax(*keys_and_names: tuple[str, str], show: Callable[[Any], str] = str) -> Decorator:
    """`(p: Parser)` gives a parameter whose parser is C++."""
    return _marking(_in("parameter_syntax"), keys_and_names, answers.parameter, show)


def value_invariant(*keys: str) -> Decorator:
    """`(value) -> Iterable[str]` yields what is wrong with a type or an attribute.

    The key `tensor<#name>` stands for a tensor type with that encoding.
    """
    return _marking(_among("value_invariants"), keys, answers.messages)


def define_value(key: str, parameters: Sequence[str] | None = None, **entry: Any) -> None:
    """Define a type or attribute that has no TableGen record, or amend one.

    With parameters it needs a `value_syntax`. `more_classes=[...]` names its C++ classes and interfaces.
    """
    if parameters is not None:
        entry |= {"parameters": [{"name": name} for name in parameters], "hand_written": bool(parameters)}
    dialect = key[1:].partition(".")[0]
    _try_out(dialect, NO_DEFINITIONS | {"values": {key: entry}}, f"the definition of '{key}' is malformed")
    _register(lambda hooks: hooks.extra_attrs_and_types[key].update(entry))


def reject_unknown_values(sigil_and_dialect: str, message: str) -> None:
    """All of `!llvm`'s types, say, are now defined: any other mnemonic gets this message, with itself for `{}`."""
    _register(lambda hooks: hooks.unknown_mnemonics.update({sigil_and_dialect: message}))


# The C++ that constraints name. Until it has a meaning, a constraint that needs it is undecided.


def cpp_class(*names: str) -> Decorator:
    """`(value) -> bool` says whether a type or attribute is of a class, such as `spirv::ScalarType`."""
    return _marking(_in("classes"), names)


def closed_classes(*names: str) -> None:
    """Only the types and attributes whose definitions name these classes or interfaces belong to them."""
    _register(lambda hooks: hooks.classes.update(dict.fromkeys(names, lambda _: False)))


def cpp_function(*names: str) -> Decorator:
    """The meaning of a function, such as `LLVM::isCompatibleType`, by its name in the catalogue.

    `Class::get` builds a type of that class.
    """
    return _marking(_in("functions"), names)
