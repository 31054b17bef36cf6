"""An op's operands, results, attributes, properties, regions and successors, as its record declares them."""

from __future__ import annotations

from typing import NamedTuple

from ...ir.base import Undecided
from ..extraction.records import Record
from .mistakes import Mistake

_VARIABLE_LENGTH = ("Optional", "Variadic", "VariadicRegion", "VariadicSuccessor")
_KINDS = {"TypeConstraint": "operand", "Attr": "attribute", "Property": "property"}
_OPERATORS = {"results": "outs", "successors": "successor", "regions": "region"}


class DeclaredPart(NamedTuple):
    kind: str
    name: str
    constraint: Record
    field: str

    @property
    def is_variable_length(self) -> bool:
        return any(map(self.constraint.is_a, _VARIABLE_LENGTH))

    @property
    def may_be_absent(self) -> bool:
        """Of an attribute or a property."""
        return bool(self.constraint["isOptional"] or self.constraint.text("defaultValue"))

    @property
    def is_optionally_parsed(self) -> bool:
        if self.kind == "property":
            return self.may_be_absent and bool(self.constraint.text("optionalParser"))
        return self.may_be_absent if self.kind == "attribute" else self.is_variable_length

    @property
    def has_buildable_type(self) -> bool:
        record = self.constraint["valueType"] if self.kind == "attribute" else self.constraint
        record = record["baseType"] if record and self.kind != "attribute" and self.is_variable_length else record
        return bool(record and record.text("builderCall"))


def declared_parts(op: Record) -> list[DeclaredPart]:
    parts = [_argument(position, *each) for position, each in enumerate(_constraints(op, "arguments"))]
    for field, operator in _OPERATORS.items():
        if op.operator_of(field) != operator:
            raise Mistake(f"'{field}' must have '{operator}' directive", field)
        own = _constraints(op, field)
        for position, (record, name) in enumerate(own):
            if not isinstance(record, Record):
                noun = "type for result" if field == "results" else f"kind for {field[:-1]}"
                raise Mistake(f"undefined {noun} #{position}", field, part=name)
            parts.append(part := DeclaredPart(field[:-1], name or "", record, field))
            if field == "results" and not record.is_a("TypeConstraint"):
                raise Mistake(f"Record `{record.name}' does not have a field named `cppType'!", field, part=name)
            if record.is_a("VariadicOfVariadic"):
                raise Mistake("'VariadicOfVariadic' results are currently not supported", field, part=name)
            if part.is_variable_length and field != "results" and position < len(own) - 1:
                raise Mistake(f"only the last {part.kind} can be variadic", field, part=name)
            if part.is_variable_length and field == "regions" and not name:
                raise Mistake("variadic regions must be named", field)
    return parts


def _constraints(op: Record, field: str) -> list[tuple[object, str | None]]:
    found = [
        (each["constraint"] if isinstance(each, Record) and each.is_a("OpVariable") else each, name)
        for each, name in op[field]
    ]
    if any(isinstance(each, Record) and each.is_opaque for each, _ in found):
        raise Undecided
    return found


def _argument(position: int, record: object, name: str | None) -> DeclaredPart:
    if not isinstance(record, Record):
        raise Mistake(f"undefined type for argument #{position}", "arguments", part=name)
    kind = next((kind for base, kind in _KINDS.items() if record.is_a(base)), None)
    if kind is None:
        message = "unexpected def type; only defs deriving from TypeConstraint or Attr or Property are allowed"
        raise Mistake(message, "arguments", part=name)
    if kind != "operand" and not name:
        raise Mistake(f"{'attributes' if kind == 'attribute' else 'properties'} must be named", "arguments")
    if record.is_a("DerivedAttr"):
        raise Mistake("derived attributes not allowed in argument list", "arguments", part=name)
    return DeclaredPart(kind, name or "", record, "arguments")
