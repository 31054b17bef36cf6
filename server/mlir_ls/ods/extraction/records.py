"""A view of TableGen records for extraction, in which reading a field never fails."""

from __future__ import annotations

import textwrap
from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any

from ...tablegen.evaluation import values

if TYPE_CHECKING:
    from ...tablegen.reader import Place, Reading


class Records:
    """All the records of one root file."""

    def __init__(self, reading: Reading) -> None:
        self._by_name = {record.name: record for record in reading.records}

    def derived_from(self, class_name: str) -> list[Record]:
        """By name. An anonymous one that only the evaluation of a field would make is not among them."""
        return [self.named(name) for name in sorted(self._by_class[class_name])]

    def named(self, name: str) -> Record:
        return Record(self._by_name[name])

    @cached_property
    def _by_class(self) -> dict[str, list[str]]:
        found = defaultdict(list)
        for name, record in self._by_name.items():
            for class_name in record.layout.classes:
                found[class_name].append(name)
        return found


@dataclass(frozen=True, slots=True)
class Record:
    _record: values.Record

    @property
    def name(self) -> str:
        return self._record.name

    @property
    def place(self) -> Place:
        """Its name in its `def`, or in the outermost `defm`."""
        return self._record.token.place

    @property
    def is_opaque(self) -> bool:
        """Whether it or one of its classes is missing or broken, or a field that was read could not be evaluated."""
        return self._record.layout.is_opaque or self._record.has_failed

    @property
    def classes(self) -> list[str]:
        return [*self._record.layout.classes]

    def is_a(self, class_name: str) -> bool:
        return class_name in self._record.layout.classes

    def __getitem__(self, field: str) -> Any:
        """None where the field is unset or absent. A dag is a list of `(value, name)`.

        What cannot be evaluated is None too, except that such a list or dag holds one opaque record.
        """
        record = self._record
        if field not in record.layout.fields:
            return None
        record.names.budget.refill()
        try:
            return _view(record[field])
        except (values.Fault, RecursionError):
            record.has_failed = True
        declared, opaque = record.layout.fields[field].type, Record(record.names.opaque(record.token))
        return [opaque] if declared.element else [(opaque, None)] if declared.name == "dag" else None

    def operator_of(self, field: str) -> str | None:
        """The name of the operator of a dag field."""
        self[field]
        dag = None if self.is_opaque else self._record[field]
        return dag.operator.name if type(dag) is values.Dag and type(dag.operator) is values.Record else None

    def text(self, field: str) -> str:
        """A string field, on one line."""
        value = self[field]
        return " ".join(value.split()) if isinstance(value, str) else ""

    def prose(self, field: str) -> str:
        """A string field, without the indentation that it has in its file."""
        value = self[field]
        first, _, rest = value.partition("\n") if isinstance(value, str) else ("", "", "")
        return f"{first}\n{textwrap.dedent(rest)}".strip()


def _view(value: values.Value) -> Any:
    kind = type(value)
    if kind is values.Record:
        return Record(value)
    if kind is tuple:
        return [_view(each) for each in value]
    if kind is values.Dag:
        return [(_view(each), name) for each, name in value.arguments]
    return list(value.bits) if kind is values.Bits else value
