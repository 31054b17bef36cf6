"""An op's definition: its names, the sizes of its groups, and its format."""

from __future__ import annotations

import re

from ...ir.base import Undecided
from ..extraction.ops import flattened, trait_name
from ..extraction.records import Record
from .mistakes import FORMAT, Mistake
from .op_ambiguities import check_ambiguities
from .op_completeness import check_completeness
from .op_formats import OpFormatCheck
from .op_parts import DeclaredPart, declared_parts


def check_op(op: Record) -> None:
    parts, traits = declared_parts(op), [*flattened(op["traits"])]
    if any(trait.is_opaque for trait in traits):
        raise Undecided
    _check_names(parts)
    for kind in ("operand", "result"):
        _check_sizes([part for part in parts if part.kind == kind], kind, {trait_name(each) for each in traits})
    _check_accessors(op, parts)
    if isinstance(text := op[FORMAT], str):
        check = OpFormatCheck(text, parts)
        check.walk(check.elements)
        if "attr-dict" not in check.wholes:
            raise Mistake("'attr-dict' directive not found in custom assembly format", FORMAT, lacks="attr-dict")
        check_ambiguities(check)
        check_completeness(check, traits)


def _check_names(parts: list[DeclaredPart]) -> None:
    kinds: dict[str, str] = {}
    for kind in ("operand", "result", "region", "successor"):
        for part in (each for each in parts if each.kind == kind and each.name):
            if other := kinds.get(part.name):
                clash = (
                    f"two {kind}s having the same name"
                    if other == kind
                    else f"{other}s and {kind}s both having an entry with the name"
                )
                raise Mistake(f"op has a conflict with {clash} '{part.name}'", part.field, part=part.name)
            kinds[part.name] = kind
            if _has_default_accessor(_accessor(part), parts):
                message = f"generated accessor for `{part.name}` overlaps with a default one"
                raise Mistake(f"{message}; please rename to avoid overlap", part.field, part=part.name)


def _accessor(part: DeclaredPart) -> str:
    """Its C++ method, without `get`."""
    return re.sub(r"(?:^|_)([a-z])", lambda found: found[1].upper(), part.name)


def _has_default_accessor(name: str, parts: list[DeclaredPart]) -> bool:
    if name in ("Operands", "Regions"):
        return [part.is_variable_length for part in parts if f"{part.kind}s" == name.lower()] != [True]
    if name == "Type":
        return [part.kind for part in parts].count("result") != 1
    return name in ("AttributeNames", "Attributes", "Operation")


def _check_sizes(parts: list[DeclaredPart], kind: str, traits: set[str | None]) -> None:
    variadic = [part for part in parts if part.is_variable_length]
    sized, same = f"AttrSized{kind.title()}Segments", f"SameVariadic{kind.title()}Size"
    if len(variadic) > 1 and traits.isdisjoint((sized, same)):
        message = f"op has multiple variadic {kind}s but no specification over their sizes"
        raise Mistake(message, variadic[1].field, part=variadic[1].name)
    if len(variadic) < 2 and sized in traits:
        raise Mistake(f"op must have at least two variadic {kind}s to use '{sized}' trait", sized)
    if traits >= {sized, same}:
        raise Mistake(f"op cannot have both '{sized}' and '{same}' traits", same)


def _check_accessors(op: Record, parts: list[DeclaredPart]) -> None:
    """Each part gets a C++ method, named after it."""
    seen: dict[str, DeclaredPart] = {}
    for part in (each for each in parts if each.name):
        name = _accessor(part)
        is_taken = part.kind in ("attribute", "property") and name in ("Attributes", "AttributeNames", "Properties")
        if (first := seen.setdefault(name, part)) is not part or is_taken:
            are_attributes = first is not part and first.kind == part.kind == "attribute"
            method = f"Adaptor::get{name}Attr" if are_attributes else f"get{name}"
            subject = f"{op['opDialect'].text('name')}.{op.text('opName')}"
            raise Mistake(f"Unexpected overlap when generating `{method}` for {subject}", part.field, part=part.name)
