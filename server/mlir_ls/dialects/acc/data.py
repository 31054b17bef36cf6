"""The ops that each stand for one variable in a data clause, and the recipes that some of them name."""

from __future__ import annotations

from typing import NamedTuple

from ...api import (
    UNKNOWN,
    BaseMemRefType,
    Op,
    OpParser,
    Problems,
    SymbolRefAttr,
    Type,
    TypeAttr,
    Undecided,
    cpp_class,
    directive,
    find_enum,
    invariant,
    is_named,
)
from ..shared.directive_variables import pointee, require_known_interfaces, yields_only


@cpp_class("acc::PointerLikeType")
def is_pointer_like(type: Type) -> bool:
    require_known_interfaces(type)
    return isinstance(type, BaseMemRefType) or is_named(type, "llvm.ptr")


@cpp_class("acc::MappableType")
def is_mappable(type: Type) -> bool:
    """Only front ends have such types."""
    require_known_interfaces(type)
    return False


@directive("acc", "Var")
def host_variable(op: OpParser, name: str) -> None:
    """`varPtr(%a`; the type and the closing parenthesis follow."""
    if not op.accept("varPtr"):
        op.expect("var")
    op.expect("(")
    op.operand(name)


@directive("acc", "VarPtrType")
def host_variable_type(op: OpParser, name: str, variable_type: str) -> None:
    """`memref<f32>) varType(f32)`"""
    type = op.type()
    op.set_types(name, type)
    op.expect(")")
    if op.accept("varType"):
        op.expect("(")
        op.attributes[variable_type] = TypeAttr(op.type())
        op.expect(")")
    else:
        op.attributes[variable_type] = TypeAttr(_implied_variable_type(type))


def _implied_variable_type(type: Type) -> Type:
    try:
        return (pointee(type) or UNKNOWN) if is_pointer_like(type) else type
    except Undecided:
        return UNKNOWN


@directive("acc", "AccVar")
def device_variable(op: OpParser, name: str, _type: str) -> None:
    if not op.accept("accPtr"):
        op.expect("accVar")
    op.expect("(")
    op.operand(name)
    op.set_types(name, op.colon_type())
    op.expect(")")


@directive("acc", "RecipeSym")
def recipe_symbol(op: OpParser, name: str) -> None:
    op.attributes[name] = op.attribute_of(SymbolRefAttr)


class _Intent(NamedTuple):
    noun: str
    clauses: str
    """Those that the op may stand for, or be a part of."""
    modifiers: str = ""


_INTENTS = {
    "acc.attach": _Intent("attach", "attach"),
    "acc.cache": _Intent("cache", "cache cache_readonly", "readonly"),
    "acc.copyin": _Intent("copyin", "copyin copyin_readonly copy reduction", "readonly alwaysin alwaysout capture"),
    "acc.copyout": _Intent("copyout", "copyout copyout_zero copy reduction", "zero alwaysin alwaysout capture"),
    "acc.create": _Intent("create", "create create_zero copyout copyout_zero", "zero alwaysin alwaysout capture"),
    "acc.declare_device_resident": _Intent("device_resident", "declare_device_resident"),
    "acc.declare_link": _Intent("link", "declare_link"),
    "acc.delete": _Intent(
        "delete",
        "delete create create_zero copyin copyin_readonly present no_create declare_device_resident declare_link",
        "zero readonly alwaysin alwaysout capture",
    ),
    "acc.detach": _Intent("detach", "detach attach"),
    "acc.deviceptr": _Intent("deviceptr", "deviceptr"),
    "acc.firstprivate": _Intent("firstprivate", "firstprivate"),
    "acc.firstprivate_map": _Intent("firstprivate", "firstprivate"),
    "acc.nocreate": _Intent("no_create", "no_create"),
    "acc.present": _Intent("present", "present"),
    "acc.private": _Intent("private", "private"),
    "acc.reduction": _Intent("reduction", "reduction"),
    "acc.update_device": _Intent("device", "update_device"),
    "acc.update_host": _Intent("host", "update_host update_self"),
    "acc.use_device": _Intent("use_device", "use_device"),
}
_WHOLE_CLAUSES = ("attach", "device_resident", "deviceptr", "link", "no_create", "present")
_PRIVATE_COPIES = ("private", "firstprivate", "reduction")


@invariant(*_INTENTS)
def matches_its_clause(op: Op) -> Problems:
    noun, clauses, _ = _INTENTS[op.name]
    is_exempt = op.is_a("acc.copyin") and op.flag("implicit")
    if op.enum("dataClause").removeprefix("acc_") not in clauses.split() and not is_exempt:
        message = f"data clause associated with {noun} operation must match its intent"
        is_whole = noun in _WHOLE_CLAUSES + _PRIVATE_COPIES
        yield op.plain_error(
            message + ("" if is_whole else " or specify original clause this operation was decomposed from")
        )


@invariant(*(name for name in _INTENTS if name not in ("acc.delete", "acc.detach")))
def variable_keeps_its_type(op: Op) -> Problems:
    type = op.type("var")
    if op.release >= 21 and is_pointer_like(type) and op.type_attribute("varType", Type) is type:
        yield op.plain_error("varType must capture the element type of var")
    if _INTENTS[op.name].noun not in _PRIVATE_COPIES and type != op.type("accVar"):
        yield op.plain_error("input and output types must match")


@invariant(*_INTENTS)
def has_fitting_modifiers(op: Op) -> Problems:
    allowed = _INTENTS[op.name].modifiers.split()
    if unfit := op.bits("modifiers").difference(allowed):
        spelling = _spell_modifiers(unfit)
        yield op.plain_error(
            f"invalid data clause modifiers: {spelling}" if allowed else "no data clause modifiers are allowed"
        )


def _spell_modifiers(modifiers: frozenset[str]) -> str:
    """`always` stands for both directions, and comes first."""
    always = frozenset(("alwaysin", "alwaysout"))
    groups = (always, modifiers - always) if always < modifiers else (modifiers,)
    return ",".join(map(find_enum("acc", "acc::DataClauseModifier").show, groups))


@invariant("acc.private", "acc.firstprivate", "acc.reduction")
def names_its_recipe(op: Op) -> Problems:
    noun = _INTENTS[op.name].noun
    if noun != "reduction" and is_mappable(op.type("var")):
        return
    recipe = op.optional_attribute("recipe", SymbolRefAttr)
    if recipe is None:
        if op.release >= 22:
            yield op.error(f"recipe expected for {noun}")
    elif not op.lookup_as(recipe, f"{op.name}.recipe"):
        yield op.symbol_error(f"expected symbol reference {recipe} to point to a {noun} declaration", recipe)


def _verify_takes_the_variable(op: Op, name: str, purpose: str) -> Problems:
    region = op.region(f"{name}Region")
    if region.is_empty:
        yield op.error(f"expects non-empty {name} region")
    if region.argument_types[:1] != [op.type_attribute("type", Type)]:
        yield op.error(f"expects {name} region first argument of the {purpose} type")


@invariant("acc.private.recipe", "acc.firstprivate.recipe", late=True)
def privatizes_its_type(op: Op) -> Problems:
    yield from _verify_takes_the_variable(op, "init", "privatization")
    if op.is_a("acc.firstprivate.recipe"):
        copy = op.region("copyRegion")
        if copy.is_empty:
            yield op.error("expects non-empty copy region")
        if len(copy.arguments) < 2 or copy.argument_types[0] != op.type_attribute("type", Type):
            yield op.error("expects copy region with two arguments of the privatization type")
    if not op.region("destroyRegion").is_empty:
        yield from _verify_takes_the_variable(op, "destroy", "privatization")


@invariant("acc.reduction.recipe", late=True)
def reduces_its_type(op: Op) -> Problems:
    yield from _verify_takes_the_variable(op, "init", "reduction")
    combiner, type = op.region("combinerRegion"), op.type_attribute("type", Type)
    if combiner.is_empty:
        yield op.error("expects non-empty combiner region")
    if combiner.argument_types[:2] != [type, type]:
        yield op.error("expects combiner region with the first two arguments of the reduction type")
    if not yields_only(combiner, "acc.yield", type):
        yield op.error("expects combiner region to yield a value of the reduction type")
