"""The syntax that LLVM's main branch has given to ops of every dialect.

An inherent attribute has left the attribute dictionary. It stands about where that does, in one of several forms:
`<alignment = 4, volatile>`, `alignment = 4`, `axis(1)`, `mode<BILINEAR>`, `leadDimension 16`, or just its name.
"""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress

from ...ir.attributes import TRUE, UNIT
from ...ir.base import Attribute, Undecided
from ...ir.types import F64, I64, NONE
from ...ods.model.parts import Part
from ..tokens import CLOSERS, END, FLOAT, INTEGER, OPENERS, STRING, SYMBOL, VALUE, WORD
from ..tree.parse_error import ParseError
from ..tree.templates import Use
from .attr_or_type_formats import parse_enum
from .op_parser import OpParser

_VISIBILITIES = ("public", "private", "nested")
_LITERAL_TYPES = {INTEGER: I64, FLOAT: F64, STRING: NONE}
"""For a value after which a `:` belongs to the op."""


class MainOpParser(OpParser):
    __slots__ = ()

    def optional_attributes(self) -> None:
        self.inherent_attributes(may_be_bracketed=True)
        super().optional_attributes()

    def optional_attributes_with_keyword(self) -> None:
        self.inherent_attributes(may_be_bracketed=True)
        super().optional_attributes_with_keyword()

    def expect(self, text: str, message: str | None = None) -> None:
        if self.token != text:
            self.inherent_attributes(may_be_bracketed=text == ":")
        super().expect(text, message)

    def use(self) -> Use:
        if self.kind != VALUE:
            self.inherent_attributes()
        return super().use()

    def symbol_name(self) -> str:
        if self.kind != SYMBOL and self.token in _VISIBILITIES:
            self.advance()
        return super().symbol_name()

    def inherent_attributes(self, may_be_bracketed: bool = False) -> None:
        if not self.prefix or not self.definition.dialect.is_upstream:
            return
        while not self.starts_line:
            before = self.snapshot()
            if may_be_bracketed and self.at("<"):
                self._bracketed()
                continue
            self.accept(",")
            if (part := self._part()) is None:
                return self.rewind(before)
            self._entry(part)

    def _part(self) -> Part | None:
        """`layout_a` is `layoutA`, and `fastmath` is the one that holds a `#llvm.fastmath`."""
        word = self.token.replace("_", "").lower() if self.kind == WORD else None
        parts = self.definition.attributes.values()
        alike = [part for part in parts if part.name.replace("_", "").lower() == word]
        alike += [part for part in parts if (part.constraint.class_key or "").endswith(f".{self.token}")]
        return next((part for part in alike if part.name not in self.attributes), None)

    def _bracketed(self) -> None:
        def entry() -> None:
            if part := self._part():
                self._entry(part, is_bracketed=True)
            elif self.keyword() and self.accept("="):  # Main may have added it since.
                self._pass_over_value()

        self.advance()
        if self.at("{"):
            self.attributes |= self.dictionary()
        else:
            self.separated(entry)
        self.expect(">")

    def _entry(self, part: Part, is_bracketed: bool = False) -> None:
        self.advance()
        is_unit = part.constraint.class_key == "UnitAttr" or part.constraint.form == "unit"
        closer = None
        if not self.accept("=") and not (self.kind == INTEGER and not is_unit):
            if is_unit and not self.at("("):
                self.attributes[part.name] = UNIT
                return
            if not self.at("(", "<"):
                self.fail(f"expected a value for '{part.name}'")
            closer = CLOSERS[self.take()]
        value = self._value(part, is_enclosed=is_bracketed or closer is not None)
        if value is None:
            self.template.unread |= {part.name}
            self._pass_over_value()
        elif value is TRUE or not is_unit:
            self.attributes[part.name] = UNIT if is_unit else value
        if closer:
            self.expect(closer)

    def _value(self, part: Part, is_enclosed: bool) -> Attribute | None:
        """None if it is not of the class that the current release gives it."""
        constraint, before = part.constraint, self.snapshot()
        type = constraint.type or (None if is_enclosed else _LITERAL_TYPES.get(self.kind))
        readings: list[Callable[[], Attribute | None]] = [
            lambda: self._bare_case(part),
            lambda: self.attribute_of_class(constraint.class_key, constraint.dialect, type),
            lambda: self.attribute() if self.at("true", "false") else None,
        ]
        for read in readings:
            with suppress(ParseError, Undecided):
                if (value := read()) is not None:
                    return value
            self.rewind(before)
        return None

    def _bare_case(self, part: Part) -> Attribute | None:
        key, enum = part.constraint.class_key or "", part.constraint.enum
        if self.kind != WORD:
            return None
        if enum and not key.startswith("#"):
            return enum.attribute(parse_enum(self, enum))
        definition = self.context.attr_or_type(key) if key.startswith("#") else None
        match [*definition.parameters.values()] if definition else []:
            case [parameter] if definition and parameter.kind[0] == "enum":
                made = definition.make({parameter.name: parse_enum(self, definition.dialect.enum(parameter.kind[1]))})
                return made if isinstance(made, Attribute) else None
        return None

    def _pass_over_value(self) -> None:
        """One token, with any brackets that it opens or that follow it closely."""
        if self.kind in (END, VALUE) or self.at(":", *OPENERS):
            self.missing("expected attribute value")
        depth = 0
        while self.kind != END:
            depth += (self.token in CLOSERS) - (self.token in OPENERS)
            is_head = self.token == "-" or self.text.startswith(("<", "("), self.end)
            self.advance()
            if depth <= 0 and not is_head:
                return
