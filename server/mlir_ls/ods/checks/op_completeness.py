"""An op's format spells each of its parts, and each type that cannot be inferred."""

from __future__ import annotations

from ..extraction.ops import trait_name
from ..extraction.records import Record
from .mistakes import FORMAT, Mistake
from .op_formats import OpFormatCheck


def check_completeness(check: OpFormatCheck, traits: list[Record]) -> None:
    known = check.typed | _inferred(check, traits)
    for kind in ("result", "operand", "region", "successor"):
        is_whole, has_types = f"{kind}s" in check.wholes, f"type({kind}s)" in check.wholes
        has_types |= kind == "result" and _infers_results(check, traits)
        for position, part in enumerate(each for each in check.parts if each.kind == kind):
            subject = f"{kind} #{position}, named '{part.name}',"
            if kind != "result" and not is_whole and part.name not in check.bound:
                raise Mistake(f"{subject} not found", FORMAT, lacks=part.name and f"${part.name}")
            is_built = part.has_buildable_type and not (part.is_variable_length and (is_whole or kind == "result"))
            if kind in ("result", "operand") and not (has_types or part.name in known or is_built):
                message = f"type of {subject} is not buildable and a buildable type cannot be inferred"
                raise Mistake(message, FORMAT, lacks=part.name and f"type(${part.name})")


def _inferred(check: OpFormatCheck, traits: list[Record]) -> set[str]:
    """The parts whose types follow, in one step, from one that is spelt."""
    spelt = check.typed | {name for name in check.bound if check.by_name[name].kind == "attribute"}
    inferred: set[str] = set()
    for trait in traits:
        if trait.is_a("AllTypesMatch") and not spelt.isdisjoint(trait["values"]):
            inferred.update(trait["values"])
        elif trait.is_a("TypesMatchWith") and trait["lhs"] in spelt:
            inferred.add(trait["rhs"])
        elif trait.is_a("ShapedTypeMatchesElementCountAndTypes") and trait["shaped"] in spelt:
            inferred.add(trait["elements"])
        elif trait.name in ("SameTypeOperands", "SameOperandsAndResultType"):
            kinds = ("operand",) if trait.name == "SameTypeOperands" else ("operand", "result")
            alike = {part.name for part in check.parts if part.kind in kinds}
            inferred |= alike if alike & check.typed else set()
    return inferred


def _infers_results(check: OpFormatCheck, traits: list[Record]) -> bool:
    """By C++ of its own. That is not asked where the operands' type is the results'."""
    names = {trait_name(trait) for trait in traits}
    results = [part for part in check.parts if part.kind == "result"]
    has_source = any(part.kind == "operand" and not part.is_variable_length for part in check.parts)
    is_same = "SameOperandsAndResultType" in names and has_source and not any(r.is_variable_length for r in results)
    return "InferTypeOpInterface" in names and not is_same and check.typed.isdisjoint(part.name for part in results)
