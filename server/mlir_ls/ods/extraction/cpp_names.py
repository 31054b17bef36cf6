"""What the C++ names in a set of records stand for: ops, types, attributes and enums."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from ..predicates.vocabulary import snake_case
from .cpp import plain_name
from .records import Record, Records


def qualified(namespace: str | None, name: str) -> str:
    return plain_name(f"{namespace or ''}::{name}")


def enum_name(enum: Record) -> str:
    return qualified(enum["cppNamespace"], enum["className"])


def op_name(op: Record) -> str:
    return f"{op['opDialect']['name']}.{op['opName']}"


def value_key(definition: Record) -> str:
    """`!llvm.ptr` for a type's definition, `#arith.fastmath` for an attribute's."""
    sigil = "#" if definition.is_a("AttrDef") else "!"
    return f"{sigil}{definition['dialect']['name']}.{definition['mnemonic']}"


def definitions_in(roots: Iterable[Records]) -> Iterator[tuple[str, Record, Record]]:
    """Each op, type and attribute that has a name: that name or key, its dialect, and its record."""
    for records in roots:
        for op in records.derived_from("Op"):
            if op.text("opName") and op["opDialect"] and op["opDialect"].text("name"):
                yield op_name(op), op["opDialect"], op
        for definition in records.derived_from("AttrOrTypeDef"):
            dialect = definition["dialect"]
            if definition.text("mnemonic") and dialect and dialect.text("name") not in ("", "builtin"):
                yield value_key(definition), dialect, definition


class NameIndex:
    """The C++ classes that the records generate, by their qualified names."""

    def __init__(self, roots: Sequence[Records]) -> None:
        self.classes: dict[str, str] = {}
        self.ops: dict[str, str] = {}
        self.enums: dict[str, Record] = {}
        for records in roots:
            for enum in records.derived_from("EnumInfo") + records.derived_from("EnumAttrInfo"):
                self.enums[enum_name(enum)] = enum
                if enum["genSpecializedAttr"]:
                    self.classes[f"{enum_name(enum)}Attr"] = f"enum:{enum_name(enum)}"
            for interface in records.derived_from("Interface"):
                name = qualified(interface["cppNamespace"], interface["cppInterfaceName"])
                self.classes.setdefault(name, name)
        for key, dialect, record in definitions_in(roots):
            namespace = record["cppNamespace"] or dialect["cppNamespace"]
            if key[0] in "!#":
                self.classes[qualified(namespace, record["cppClassName"])] = key
            else:
                self.ops[qualified(namespace, record.name.partition("_")[2] or record.name)] = key


@dataclass
class Scope:
    """Looks names up as C++ would from inside a dialect's namespace."""

    index: NameIndex
    dialect: Record
    arguments: list[str] = field(default_factory=list)

    def class_key(self, name: str) -> str:
        known = self.index.classes
        return next((known[each] for each in self._candidates(name) if each in known), plain_name(name))

    def op(self, name: str) -> str | None:
        return next((self.index.ops[each] for each in self._candidates(name) if each in self.index.ops), None)

    def enum(self, name: str) -> Record | None:
        return next((self.index.enums[each] for each in self._candidates(name) if each in self.index.enums), None)

    def enum_case(self, name: str) -> str | None:
        owner, _, symbol = name.rpartition("::")
        enum = self.enum(owner)
        return next((case["str"] for case in enum["enumerants"] if case["symbol"] == symbol), None) if enum else None

    def function(self, name: str) -> str:
        return name if "::" in name else f"{self.dialect['name']}::{name}"

    def argument(self, getter: str) -> str | None:
        return next((name for name in self.arguments if snake_case(getter) == f"get_{snake_case(name)}"), None)

    def _candidates(self, name: str) -> Iterator[str]:
        name = name.strip()
        namespace = "" if name.startswith(("::", "mlir::")) else plain_name(self.dialect["cppNamespace"] or "")
        while namespace:
            yield f"{namespace}::{name}"
            namespace = namespace.rpartition("::")[0]
        yield plain_name(name)
