"""The constraints and enums that one dialect uses, as catalogue entries."""

from __future__ import annotations

import json
import re

from ..catalogue import Json
from .cpp import UNKNOWN_EXPRESSION, translate
from .cpp_names import Scope, enum_name
from .records import Record

_CONNECTIVES = {"PredCombinerAnd": "and", "PredCombinerOr": "or", "PredCombinerNot": "not"}
_EMPTY_DEFAULT = re.compile(r"nullptr|std::nullopt|[\w:<> ]+\(\)")


def without_blanks(entry: dict[str, Json]) -> dict[str, Json]:
    return {key: value for key, value in entry.items() if value is not None and value is not False and value != []}


def predicate(record: Record | None, scope: Scope, substitutions: tuple[tuple[str, str], ...] = ()) -> Json:
    def substituted(code: str) -> str:
        for pattern, replacement in reversed(substitutions):
            code = code.replace(pattern, replacement)
        return code

    if record is None:
        return True
    if record.is_opaque:
        return UNKNOWN_EXPRESSION
    if record.is_a("CPred"):
        return translate(substituted(record["predExpr"]), scope)
    kind = record["kind"].name
    if kind == "PredCombinerSubstLeaves":
        return predicate(record["children"][0], scope, (*substitutions, (record["pattern"], record["replacement"])))
    children = [predicate(child, scope, substitutions) for child in record["children"]]
    if kind == "PredCombinerConcat":
        return translate(substituted(f"{record['prefix']} $_hole {record['suffix']}"), scope, children[0])
    if len(children) == 1 and kind != "PredCombinerNot":
        return children[0]
    connective = _CONNECTIVES[kind]
    nested = [isinstance(child, list) and child[0] == connective != "not" for child in children]
    return [connective, *(term for child, flat in zip(children, nested) for term in (child[1:] if flat else [child]))]


class Tables:
    """Each distinct constraint is written once, and is referred to by its position."""

    def __init__(self) -> None:
        self.constraints: list[Json] = []
        self.enums: dict[str, Json] = {}
        self._positions: dict[str, int] = {}

    def constraint(self, record: Record, scope: Scope) -> int:
        entry = {"label": record["summary"] or "", "test": predicate(record["predicate"], scope)}
        if record.is_a("Property"):
            entry |= self._property(record, scope)
        elif record.is_a("AttrConstraint"):
            entry |= self._attribute(record, scope)
        else:
            base = record["baseType"] if record.is_a("Variadic") or record.is_a("Optional") else record
            cpp_type = base.text("cppType") or base.text("cppClassName")  # As it was called in MLIR 19.
            entry |= {"class": self.class_key(cpp_type, scope), "build": _builder(base, scope)}
        entry = without_blanks(entry)
        position = self._positions.setdefault(json.dumps(entry), len(self.constraints))
        if position == len(self.constraints):
            self.constraints.append(entry)
        return position

    def enum(self, record: Record) -> str:
        name = enum_name(record)
        if name not in self.enums:
            is_bits = record.is_a("BitEnumBase") or record.is_a("BitEnumAttr")
            entry = {
                "label": record.text("summary"),
                "cpp": f"{record['cppNamespace']}::{record['className']}",
                "width": record["bitwidth"] or record["valueType"]["bitwidth"],  # Older versions have only the latter.
                "cases": {case["str"]: case["value"] for case in record["enumerants"]},
                "separator": record["separator"] if is_bits else None,
            }
            self.enums[name] = without_blanks(entry)
        return name

    def class_key(self, cpp_type: str, scope: Scope) -> str | None:
        key = scope.class_key(cpp_type)
        if key.startswith("enum:"):
            self.enum(scope.index.enums[key.removeprefix("enum:")])
        return None if key in ("", "Type", "Attribute") else key

    def _attribute(self, record: Record, scope: Scope) -> dict[str, Json]:
        base = record
        while base["baseAttr"]:
            base = base["baseAttr"]
        if element := base["elementAttr"]:
            self.class_key(element.text("storageType"), scope)
        return {
            "class": self.class_key(record.text("storageType"), scope),
            "build": _builder(record["valueType"], scope) if record["valueType"] else None,
            "enum": self.enum(base) if base.is_a("EnumAttrInfo") and base["constBuilderCall"] else None,
            "form": "symbol" if base.name == "SymbolNameAttr" else None,
        }

    def _property(self, record: Record, scope: Scope) -> dict[str, Json]:
        """A property is held as the attribute that its generic form shows."""
        base = record
        while base["baseProperty"]:
            base = base["baseProperty"]
        entry: dict[str, Json] = {"test": UNKNOWN_EXPRESSION, "form": "unknown"}
        if base.is_a("EnumProp") and base["enum"]:
            return entry | {"form": "enum", "enum": self.enum(base["enum"]), "keyword": base["mnemonic"]}
        if base.is_a("_cls_UnitProp") or base.name in ("UnitProp", "UnitProperty"):
            return entry | {"form": "unit"}
        if match := re.search(r"\bu?int(\d+)_t", base.text("interfaceType")):
            is_scalar = "Array" not in base.text("interfaceType")
            return entry | {"form": "integer", "build": ["build", "IntegerType", int(match[1])]} if is_scalar else entry
        return entry


def default_value(code: str, scope: Scope) -> Json:
    """A default as an expression: None where it is the empty value."""
    return None if _EMPTY_DEFAULT.fullmatch(code) else translate(code, scope)


def _builder(record: Record, scope: Scope) -> Json:
    return translate(record["builderCall"], scope) if record["builderCall"] else None
