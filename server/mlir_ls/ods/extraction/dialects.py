"""From records to the catalogue: interface facts only, with no prose and no C++."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from contextlib import suppress

from ...ir.base import Undecided
from ...tablegen.syntax.source import Place
from ..catalogue import Json
from .constraints import Tables, default_value, without_blanks
from .cpp import plain_name
from .cpp_names import NameIndex, Scope, definitions_in, qualified
from .ops import flattened, op_entry, trait_name
from .records import Record, Records

_SCALARS = {
    r"bool": "bool",
    r"unsigned(?: int)?|u?int(?:\d+_t)?|size_t|APInt": "integer",
    r"float|double|APFloat": "float",
    r"StringRef|string": "string",
    r"AffineMap": "map",
}
_BROKEN = (Undecided, AttributeError, LookupError, TypeError)
"""What comes of a field that could not be evaluated, and so is None."""
_ZEROS = {"bool": False, "integer": 0, "string": "", "array": ["list"]}


def catalogue(
    roots: Sequence[Records],
    is_wanted: Callable[[Record], bool] = lambda _: True,
    is_broken: Callable[[Record], object] = lambda _: False,
) -> dict[str, Json]:
    """An entry for each dialect. One that is not wanted, but has definitions that are, is marked as `extends`."""
    makers: dict[tuple[str, str], Place] = {}
    index = NameIndex(roots)
    dialects: dict[str, Json] = {}
    tables: dict[str, Tables] = {}

    def home(dialect: Record) -> tuple[Json, Scope, Tables]:
        name = dialect["name"]
        if name not in dialects:
            tables[name] = Tables()
            dialects[name] = {
                "closed": "!" * bool(dialect["useDefaultTypePrinterParser"])
                + "#" * bool(dialect["useDefaultAttributePrinterParser"]),
                "ops": {},
                "values": {},
                "enums": tables[name].enums,
                "constraints": tables[name].constraints,
            } | ({} if is_wanted(dialect) else {"extends": True})
        return dialects[name], Scope(index, dialect), tables[name]

    for records in roots:
        for key, dialect, record in definitions_in([records]):
            if is_wanted(record):
                entry, scope, table = home(dialect)
                is_value = key[0] in "!#"
                section, name = (entry["values"], key) if is_value else (entry["ops"], record["opName"])
                is_twin = makers.setdefault((key, record.place.path.name), record.place) != record.place
                if (is_twin and not is_value) or (name not in section and is_broken(record)):
                    section[name] = {"opaque": True}
                elif name not in section:
                    section[name] = _entry(_value_entry if is_value else op_entry, record, scope, table)
        for dialect in records.derived_from("Dialect"):
            if dialect["name"] and is_wanted(dialect):
                _, scope, table = home(dialect)
                for cpp_name, enum in index.enums.items():
                    if cpp_name.startswith(plain_name(dialect.text("cppNamespace")) + "::"):
                        with suppress(*_BROKEN):
                            table.enum(enum)
    return dialects


def _entry(extract: Callable[[Record, Scope, Tables], Json], record: Record, scope: Scope, tables: Tables) -> Json:
    """Of a record that is broken, or that rests on a missing class, only the name is known."""
    with suppress(*_BROKEN):
        entry = None if record.is_opaque else extract(record, scope, tables)
        if entry is not None and not record.is_opaque:  # Fields are evaluated as they are read.
            return entry
    return {"opaque": True}


def _value_entry(definition: Record, scope: Scope, tables: Tables) -> Json:
    classes = [
        qualified(trait["cppNamespace"], trait["cppInterfaceName"]) if trait.is_a("Interface") else trait_name(trait)
        for trait in flattened(definition["traits"])
    ]
    entry = {
        "class": definition["cppClassName"],
        "classes": sorted({name for name in classes if name}),
        "parameters": [_parameter(record, name, scope, tables) for record, name in definition["parameters"]],
        "format": definition["assemblyFormat"] and definition.text("assemblyFormat"),
        "hand_written": bool(definition["hasCustomAssemblyFormat"]),
        "verifier": bool(definition["genVerifyDecl"]),
    }
    return without_blanks(entry)


def _parameter(record: Record | str, name: str, scope: Scope, tables: Tables) -> Json:
    if isinstance(record, str):
        return {"name": name, "cpp": record, "kind": _kind(record, scope, tables)}
    if record.is_opaque:
        raise Undecided
    cpp_type, default = record.text("cppType"), record.text("defaultValue")
    kind = _kind(cpp_type, scope, tables)
    if record.is_a("AttributeSelfTypeParameter"):
        kind = ["self"]
    elif record["parser"] and not record.is_a("EnumParameter"):
        kind = ["unknown"]
    entry = {"name": name, "cpp": cpp_type, "kind": kind}
    if record.is_a("EnumParameter"):
        entry["enum_parser"] = True
    if record.is_a("TypeConstraint") or record.is_a("AttrConstraint"):
        entry["constraint"] = tables.constraint(record, scope)
    if default:
        value = default_value(default, scope)
        entry["default"] = [_ZEROS.get(kind[0]) if value is None and "optional" not in cpp_type else value]
    return entry


def _kind(cpp_type: str, scope: Scope, tables: Tables) -> Json:
    """How a parameter of this C++ type is spelt."""
    name = plain_name(cpp_type)
    if match := re.fullmatch(r"(ArrayRef|SmallVector|optional)<(.*)>", name):
        inner = _kind(match[2], scope, tables)
        return inner if match[1] == "optional" or inner == ["unknown"] else ["array", inner]
    for pattern, kind in _SCALARS.items():
        if re.fullmatch(pattern, name):
            return [kind]
    if enum := scope.enum(cpp_type):
        return ["enum", tables.enum(enum)]
    key = tables.class_key(cpp_type, scope)
    if re.search(r"^!|Type(?:Interface)?$", key or name):
        return ["type", key]
    if re.search(r"^#|^enum:|(?:Attr|Attribute|AttrInterface|Loc)$", key or name):
        return ["attribute", key]
    return ["unknown"]
