"""A view of evaluated TableGen records, in the layout of `llvm-tblgen --dump-json`."""

from __future__ import annotations

from typing import Any

Json = Any


class Records:
    """All the records of one root file."""

    def __init__(self, dump: dict[str, Json]) -> None:
        self._dump = dump

    def derived_from(self, class_name: str) -> list[Record]:
        return [self.named(name) for name in self._dump["!instanceof"].get(class_name, [])]

    def named(self, name: str) -> Record:
        return Record(self, self._dump[name])


class Record:
    def __init__(self, records: Records, fields: dict[str, Json]) -> None:
        self._records = records
        self._fields = fields
        self.name: str = fields["!name"]

    def is_a(self, class_name: str) -> bool:
        return class_name in self._fields["!superclasses"]

    def __getitem__(self, field: str) -> Any:
        """None where the field is unset or absent. A dag is a list of `(value, name)`."""
        return self._value(self._fields.get(field))

    def text(self, field: str) -> str:
        """A string field, on one line."""
        return " ".join((self[field] or "").split())

    def _value(self, raw: Json) -> Any:
        if isinstance(raw, list):
            return [self._value(item) for item in raw]
        if not isinstance(raw, dict):
            return raw
        if raw["kind"] == "dag":
            return [(self._value(value), name) for value, name in raw["args"]]
        return self._records.named(raw["def"]) if raw["kind"] == "def" else None
