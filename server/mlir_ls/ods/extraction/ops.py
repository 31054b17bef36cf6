"""An op's record, as a catalogue entry."""

from __future__ import annotations

import re
from collections.abc import Iterator

from ...ir.base import Undecided
from ..catalogue import Json
from .constraints import Tables, default_value, predicate, without_blanks
from .cpp import translate
from .cpp_names import Scope
from .records import Record

_ARITIES = {
    "VariadicOfVariadic": "**",
    "Variadic": "*",
    "VariadicRegion": "*",
    "VariadicSuccessor": "*",
    "Optional": "?",
}
_DEFAULT_DIALECT = re.compile(r'getDefaultDialect\(\)\s*\{\s*return\s*(?:"(\w*)"|[\w:]+)')


def op_entry(op: Record, scope: Scope, tables: Tables) -> Json:
    def parts(field: str, stem: str) -> list[tuple[Record, str]]:
        unwrapped = [(each["constraint"] if each.is_a("OpVariable") else each, name) for each, name in op[field]]
        return [(each, name or f"{stem}{position}") for position, (each, name) in enumerate(unwrapped)]

    def entries(named: list[tuple[Record, str]]) -> list[Json]:
        return [_part(record, name, scope, tables) for record, name in named]

    arguments, results = parts("arguments", "operand"), parts("results", "result")
    operands = [(record, name) for record, name in arguments if record.is_a("TypeConstraint")]
    scope = Scope(scope.index, scope.dialect, [name for _, name in arguments + results])
    traits = list(flattened(op["traits"]))
    # A missing trait may make it a terminator, or change the rules of its regions.
    if any(trait.is_opaque for trait in traits) and (op["regions"] or not results):
        raise Undecided
    entry = {
        "operands": entries(operands),
        "results": entries(results),
        "attributes": entries([(record, name) for record, name in arguments if not record.is_a("TypeConstraint")]),
        "regions": entries(parts("regions", "region")),
        "successors": entries(parts("successors", "successor")),
        "traits": list(dict.fromkeys(name for trait in traits if (name := trait_name(trait))))
        + _effects(op, traits)
        + ["ParsesOwnProperties"] * ("parseProperties" in op.text("extraClassDeclaration")),
        "relations": [_relation(trait, scope) for trait in traits if trait.is_a("PredTrait")],
        "parents": _trait_ops(traits, "HasParent", scope),
        "terminator": next(iter(_trait_ops(traits, "SingleBlockImplicitTerminator", scope)), None),
        "default_dialect": _default_dialect(op, traits),
        "format": op.text("assemblyFormat") or None,
        "hand_written": bool(op["hasCustomAssemblyFormat"]),
        "verifier": bool(op["hasVerifier"] or op["hasRegionVerifier"]),
    }
    return without_blanks(entry)


def flattened(traits: list[Record]) -> Iterator[Record]:
    for trait in traits:
        if trait.is_a("TraitList"):
            yield from flattened(trait["traits"])
        else:
            yield from flattened(trait["dependentTraits"] or [])
            yield from flattened(trait["baseInterfaces"] or [])
            yield trait


def trait_name(trait: Record) -> str | None:
    if trait.is_a("Interface"):
        return trait.text("cppInterfaceName")
    name = trait.text("trait").partition("<")[0].removesuffix("::Trait")
    return name.rpartition("::")[2] or None


def _effects(op: Record, traits: list[Record]) -> list[str]:
    """A trait of our own, where the record says whether the op touches memory."""
    declared = [trait["effects"] for trait in traits if trait.is_a("MemoryEffects")]
    decorators = [each for part, _ in op["arguments"] + op["results"] for each in part["decorators"] or []]
    if any(declared) or any(each.is_a("MemoryEffect") for each in decorators):
        return ["HasMemoryEffects"]
    return ["NoMemoryEffect"] if declared else []


def _part(record: Record, name: str, scope: Scope, tables: Tables) -> Json:
    if record.is_opaque:
        raise Undecided
    default = record.text("defaultValue")
    optional = bool(record["isOptional"] or default or record.is_a("Property"))
    entry = {
        "name": name,
        "constraint": tables.constraint(record, scope),
        "arity": next((arity for kind, arity in _ARITIES.items() if record.is_a(kind)), "?" if optional else None),
        "default": [default_value(default, scope)] if default else None,
        "segments": record["segmentAttrName"],
    }
    return without_blanks(entry)


def _relation(trait: Record, scope: Scope) -> Json:
    entry = {"label": trait.text("summary")}
    if trait.is_a("AllTypesMatch"):
        return entry | {"same": trait["values"]}
    if trait.is_a("TypesMatchWith") and re.search(r"equal_to|llvm::equal", _code_of(trait["predicate"])):
        return entry | {"from": trait["lhs"], "to": trait["rhs"], "test": translate(trait["transformer"], scope)}
    return entry | {"test": predicate(trait["predicate"], scope)}


def _code_of(record: Record) -> str:
    return record["predExpr"] if record.is_a("CPred") else " ".join(map(_code_of, record["children"]))


def _trait_ops(traits: list[Record], name: str, scope: Scope) -> list[str]:
    """The ops that a trait is instantiated with, unless one of them has no record."""
    for trait in traits:
        if match := re.search(rf"\b{name}<(.*)>", trait.text("trait")):
            ops = [scope.op(each) for each in match[1].split(",")]
            return [op for op in ops if op] if all(ops) else []
    return []


def _default_dialect(op: Record, traits: list[Record]) -> str | None:
    match = _DEFAULT_DIALECT.search(op.text("extraClassDeclaration") + op.text("extraClassDefinition"))
    if match is None:
        declared = [method for trait in traits for method in trait["alwaysOverriddenMethods"] or []]
        declared += re.findall(r"\w+", op.text("extraClassDeclaration"))
        return "?" if "getDefaultDialect" in declared else None
    return op["opDialect"]["name"] if match[1] is None else match[1]
