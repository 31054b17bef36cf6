"""The tab stops of a snippet, in the notation of LSP."""

from __future__ import annotations

import re
from collections.abc import Collection
from itertools import count

from ...ir.attributes import bare_or_quoted
from ...ods.model.definitions import OpDefinition
from ...ods.model.formats import Literal, Variable
from ...ods.model.parts import Part

_MOST_CHOICES = 40
_LAST_STOP = re.compile(r"(?<=\$\{)\d+(?=:(?:[^\\}]|\\.)*\}$)|(?<=\t\$)\d+(?=\n\\\}$)")
_match_dense_array = re.compile(r"Dense(\w+)ArrayAttr").fullmatch


def escape(text: str) -> str:
    return re.sub(r"[\\$}]", r"\\\g<0>", text)


def ending_at_last_stop(snippet: str) -> str:
    """Else the lines that are typed next would count as part of that stop, and be highlighted with it."""
    return _LAST_STOP.sub("0", snippet)


class Stops:
    """They are numbered as they are made, so make them from left to right."""

    def __init__(self, definition: OpDefinition) -> None:
        self._context = definition.dialect.context
        self._numbers = count(1)

    def stop(self, text: str = "") -> str:
        number = next(self._numbers)
        return f"${{{number}:{escape(text)}}}" if text else f"${number}"

    def type(self, subject: str) -> str:
        return self.stop(f"{subject}_type".lstrip("_"))

    def region(self) -> str:
        return f"{{\n\t{self.stop()}\n\\}}"

    def choice(self, name: str, cases: Collection[str]) -> str:
        if not 0 < len(cases) <= _MOST_CHOICES:
            return self.stop(name)
        choices = ",".join(re.sub(r"[\\,|]", r"\\\g<0>", bare_or_quoted(case)) for case in cases)
        return f"${{{next(self._numbers)}|{choices}|}}"

    def attribute(self, part: Part) -> str:
        """As an op's format reads it, with the brackets, quotes or type that its class needs."""
        name, constraint = part.name, part.constraint
        key = constraint.class_key or ""
        if constraint.enum:
            choice = self.choice(name, constraint.enum.cases)
            return f"{constraint.keyword}<{choice}>" if constraint.keyword else choice
        if key.startswith("#"):
            return self._wrapped_enum(part, is_named=False)
        if constraint.form == "symbol" or "SymbolRef" in key:
            return self.stop(f"@{name}")
        if key == "StringAttr":
            return f'"{self.stop(name)}"'
        if key.endswith("ArrayAttr"):
            return f"[{self.stop(name)}]"
        if (key == "TypedAttr" or key.endswith("ElementsAttr")) and not constraint.type:
            return f"{self.stop(name)} : {self.stop('type')}"
        return self.stop(name)

    def whole_attribute(self, part: Part) -> str:
        """As a dictionary has it, where nothing is implied."""
        key, type = part.constraint.class_key or "", part.constraint.type
        if key.startswith("#"):
            return self._wrapped_enum(part, is_named=True)
        if dense := _match_dense_array(key):
            return f"array<{dense[1].lower().replace('bool', 'i1')}: {self.stop(part.name)}>"
        if key in ("IntegerAttr", "FloatAttr") and type:
            return f"{self.stop(part.name)} : {escape(str(type))}"
        enum = part.constraint.enum
        return f"{self.stop(part.name)} : i{enum.width}" if enum else self.attribute(part)

    def _wrapped_enum(self, part: Part, is_named: bool) -> str:
        """Any other attribute of a dialect is one stop."""
        value = self._context.attr_or_type(part.constraint.class_key or "")
        if not value or not value.format or [each.kind[0] for each in value.parameters.values()] != ["enum"]:
            return self.stop(part.name)
        cases = value.dialect.enum(next(iter(value.parameters.values())).kind[1]).cases
        spelt = (each for each in value.format if isinstance(each, Literal | Variable))
        body = "".join(
            escape(each.text) if isinstance(each, Literal) else self.choice(part.name, cases) for each in spelt
        )
        if not is_named:
            return body
        return value.key + body if body.startswith("<") else f"{value.key.replace('.', '<', 1)} {body}>"
