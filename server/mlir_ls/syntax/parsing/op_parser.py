"""What an op's syntax is written with. Operands, types and regions are filed under the names in its definition."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Protocol

from ...base.diagnostics import Code
from ...base.positions import Position
from ...ir.affine import AffineMap
from ...ir.attributes import UNIT, DenseArrayAttr, IntegerAttr, StringAttr
from ...ir.base import Attribute, Type, Undecided
from ...ir.types import I32
from ...ods.enums import Enum
from ...ods.model.definitions import OpDefinition
from ...ods.model.parts import Constraint
from ..tokens import BLOCK, HASH, STRING, SYMBOL, VALUE, WORD, indentation, integer_value
from ..tree.nodes import RegionNode
from ..tree.spans import ROW_SHIFT, Span
from ..tree.templates import Argument, BlockTemplate, Mark, OpTemplate, RegionTemplate, Role, Use
from .affine import InlineMap
from .locations import parse_trailing_location
from .parser import Parser, Source

DEEPEST_NESTING = 500
ALL_OPERANDS, ALL_RESULTS = "*operands", "*results"
"""The names under which all the operands or results are filed at once, whatever their groups."""


class BraceFaults(Protocol):
    def is_partnerless(self, line: int, column: int) -> bool: ...

    def lacks_opener(self, line: int) -> bool: ...


class OpSource(Source, Protocol):
    @property
    def braces(self) -> BraceFaults: ...

    def region(self, opener: Position, dialect: str, depth: int, limit: int | None) -> RegionNode:
        """The region whose text starts after this place."""


class OpParser(Parser):
    __slots__ = (
        "_first_line", "attributes", "bodies", "definition", "depth", "dialect", "group_types", "implied_regions",
        "names", "operand_groups", "result_count", "template", "unclosed",
    )  # fmt: skip
    source: OpSource
    definition: OpDefinition

    def __init__(self, source: OpSource, line: int, column: int, dialect: str, depth: int) -> None:
        super().__init__(source, line, column)
        self.dialect = dialect
        """The default dialect around the op."""
        self.depth = depth
        self._first_line = line
        self.template = OpTemplate()
        self.attributes = self.template.attributes
        self.names: list[str] = []
        self.bodies: list[RegionNode] = []
        self.result_count = 0
        """The number of results that the text names."""
        self.operand_groups: dict[str, list[Use]] = {}
        self.group_types: dict[str, list[Type]] = {}
        self.implied_regions: list[RegionTemplate] = []
        self.unclosed: Span | None = None
        """The `{` of a region that lacks its `}`."""

    @property
    def name_span(self) -> Span:
        return self.template.name_span

    @property
    def indentation(self) -> int:
        return indentation(self.lines[self._first_line])

    # Values

    def use(self) -> Use:
        if self.kind != VALUE:
            self.missing("expected SSA operand")
        use = Use(len(self.names), 0, self.span)
        self.names.append(self.take())
        if self.kind == HASH:
            if not self.token[1:].isdigit():
                self.reject("invalid SSA value result number")
            use.number = integer_value(self.take()[1:])
            use.span = self.since(use.span)
        self.marks.append(Mark(Role.VALUE_USE, use.span, use))
        return use

    def optional_use(self) -> Use | None:
        return self.use() if self.kind == VALUE else None

    def uses(self, opener: str = "") -> list[Use]:
        """None or more, in brackets if an opener is given."""
        if opener:
            return self.delimited(opener, self.use, " in operand list")
        return self.separated(self.use) if self.kind == VALUE else []

    def operand(self, name: str, type: Type | None = None) -> Use:
        """Read one operand of the named group. Its type may be given later, or follow from the definition."""
        use = self.use()
        self.set_operands(name, [use], type)
        return use

    def operands(self, name: str, opener: str = "", count: int | None = None) -> list[Use]:
        start, uses = self.span, self.uses(opener)
        if count and not uses and not opener:
            self.missing("expected operand")
        if count is not None and len(uses) != count:
            self.fail(f"expected {count} operands", start)
        self.set_operands(name, uses)
        return uses

    def set_operands(self, name: str, uses: Sequence[Use], types: Type | Sequence[Type] | None = None) -> None:
        self.operand_groups[name] = list(uses)
        if types is not None:
            self.set_types(name, types)

    def set_operand_lists(self, name: str, lists: Sequence[Sequence[Use]], types: Sequence[Type] | None = None) -> None:
        """For a group that is a list of lists."""
        self.set_operands(name, [use for uses in lists for use in uses], types)
        if segments := self.definition.parts[name].segments:
            self.attributes[segments] = DenseArrayAttr(I32, tuple(map(len, lists)))

    def set_types(self, name: str, types: Type | Sequence[Type]) -> None:
        """The types of a group of operands or results. A single type serves all the operands read so far."""
        if isinstance(types, Type):
            types = [types] * (len(self.operand_groups[name]) if name in self.operand_groups else 1)
        self.group_types[name] = list(types)

    def types_of(self, name: str) -> list[Type]:
        if name not in self.group_types:
            raise Undecided
        return self.group_types[name]

    def results(self, types: Sequence[Type]) -> None:
        """All the results at once, whatever their groups."""
        self.group_types[ALL_RESULTS] = list(types)

    def inline_map(self) -> InlineMap:
        return InlineMap(self)

    def subscripts(self) -> tuple[AffineMap, list[Use]]:
        """`[%i + 1, symbol(%n)]`: the map and its operands."""
        inline = InlineMap(self)
        results = self.delimited("[", inline.expression, " in affine map")
        return inline.map_of(results), inline.dims + inline.symbols

    # Attributes

    def optional_attributes(self) -> None:
        if self.token != "{":
            return
        start = self.span
        for name, attribute in sorted(self.dictionary().items()):
            if name in self.attributes and self.definition.format_text is None:
                self.fail(f"attribute '{name}' occurs more than once in the attribute list", self.since(start))
            part = self.definition.attributes.get(name)
            # Only a generated parser checks these; after a hand-written one, the compiler drops what it cannot store.
            if part and self.definition.format_text is not None and part.constraint.rejects(attribute):
                message = f"attribute '{name}' failed to satisfy constraint: {part.constraint.label}"
                self.fail(f"'{self.definition.name}' op {message}", self.since(start), Code.CONSTRAINT)
            if not (part and part.constraint.is_wrong_class(attribute)):
                self.attributes[name] = attribute

    def inherent_attributes(self, may_be_bracketed: bool = False) -> None:
        """Those outside the dictionary that the op's syntax does not name. Only LLVM's main branch has any."""

    def optional_attributes_with_keyword(self) -> None:
        if self.accept("attributes"):
            if self.token != "{":
                self.missing("expected '{' in attribute dictionary")
            self.optional_attributes()

    def define_symbol(self, name: str = "sym_name") -> None:
        """Read the op's own `@name`."""
        self.attributes[name] = StringAttr(self.symbol_name())
        if name == "sym_name":
            self.marks[-1] = self.marks[-1]._replace(role=Role.SYMBOL_DEFINITION)

    def named_attribute(self, name: str, is_optional: bool = False, is_qualified: bool = False) -> bool:
        """Read an attribute as its definition says it is spelt. If it is optional, say whether it was there."""
        constraint = self.constraint_of(name)
        attribute: Attribute | None
        if constraint.form == "symbol":
            if is_optional and self.kind != SYMBOL:
                return False
            self.define_symbol(name)
            return True
        if constraint.form is not None:
            attribute = self._property(constraint, is_optional)
        elif constraint.enum:
            attribute = self._enum_case(name, constraint.enum, is_optional)
        elif is_optional:
            attribute = self._optional_attribute(constraint)
        elif is_qualified and (constraint.class_key or "").startswith("#"):
            attribute = self._checked(self.span, self.attribute(constraint.type), constraint)
        else:
            self._mark_symbol_name(name)
            attribute = self.attribute_of_class(constraint.class_key, constraint.dialect, constraint.type)
        if attribute is not None:
            self.attributes[name] = attribute
        return attribute is not None

    def constraint_of(self, attribute_name: str) -> Constraint:
        return self.definition.attributes[attribute_name].constraint

    def _mark_symbol_name(self, name: str) -> None:
        if name == "sym_name" and self.kind == STRING:
            self.mark(Role.SYMBOL_DEFINITION)

    def _optional_attribute(self, constraint: Constraint) -> Attribute | None:
        starts = {"ArrayAttr": self.at("["), "StringAttr": self.kind == STRING, "SymbolRefAttr": self.kind == SYMBOL}
        start = self.span
        attribute = self.optional_attribute(constraint.type) if starts.get(constraint.class_key or "", True) else None
        return attribute and self._checked(start, attribute, constraint)

    def _checked(self, start: Span, attribute: Attribute, constraint: Constraint) -> Attribute:
        if constraint.is_wrong_class(attribute):
            self._wrong_attribute(constraint.class_key or "", attribute, start)
        return attribute

    def _enum_case(self, name: str, enum: Enum, is_optional: bool) -> Attribute | None:
        start = self.span
        if self.kind != STRING and not self.at_one_of(enum.cases):
            if is_optional:
                return None
            message = "expected string or keyword containing one of the following enum values for attribute"
            self.fail(f"{message} '{name}' [{', '.join(enum.cases)}]", suggestion=self.suggestion(enum.cases))
        text = self.keyword_or_string()
        number = enum.number(
            [case.strip() for case in text.split(enum.separator.strip())] if enum.separator else [text]
        )
        if number is None:
            self.fail(f'invalid {name} attribute specification: "{text}"', start)
        return enum.attribute(number)

    def _property(self, constraint: Constraint, is_optional: bool) -> Attribute | None:
        if constraint.form == "unit":
            keyword = self.optional_keyword("unit", "unit_absent")
            return UNIT if keyword == "unit" else None
        if constraint.form == "integer" and constraint.type:
            number = self.optional_integer() if is_optional else self.integer()
            return None if number is None else IntegerAttr(number, constraint.type)
        enum, keyword = constraint.enum, constraint.keyword
        if enum is None:
            raise Undecided
        if is_optional and not (self.at(keyword) if keyword else self.kind in (WORD, STRING)):
            return None
        if keyword:
            self.expect(keyword)
            self.expect("<")
        if self.kind == WORD and not self.at_one_of(enum.cases):
            message = f"expected one of [{', '.join(enum.cases)}] for {enum.label or enum.cpp}, got: {self.token}"
            self.fail(message, suggestion=self.suggestion(enum.cases))
        value = self.enum(enum)
        if keyword:
            self.expect(">")
        return enum.attribute(value)

    # Regions and successors

    def argument(self, has_type: bool = False, has_attributes: bool = False) -> Argument:
        """A name that the op binds for a region. Without `has_type`, set its `type` before reading the region."""
        if self.kind != VALUE:
            self.missing("expected SSA operand")
        argument = Argument(len(self.names), self.span)
        self.mark(Role.VALUE_DEFINITION, argument.slot)
        self.names.append(self.take())
        if self.kind == HASH:
            self.reject("result number not allowed in argument list")
        if has_type:
            argument.type = self.colon_type()
        if has_attributes:
            argument.attributes = self.optional_dictionary()
        parse_trailing_location(self)
        return argument

    def unnamed_argument(self) -> Argument:
        """A type and its attributes, as in a function's declaration."""
        argument = Argument(-1, self.span, self.type(), self.optional_dictionary())
        parse_trailing_location(self)
        return argument

    def arguments(self, opener: str = "(", has_type: bool = False, has_attributes: bool = False) -> list[Argument]:
        return self.delimited(opener, lambda: self.argument(has_type, has_attributes), " in argument list")

    def assignments(self) -> tuple[list[Argument], list[Use]]:
        """`(%a = %x, %b = %y)`"""

        def assignment() -> tuple[Argument, Use]:
            argument = self.argument()
            self.expect("=")
            return argument, self.use()

        pairs = self.delimited("(", assignment)
        return [argument for argument, _ in pairs], [use for _, use in pairs]

    def at_value(self) -> bool:
        return self.kind == VALUE

    def region(
        self, arguments: Sequence[Argument] = (), name: str = "", terminator: str | None = None
    ) -> RegionTemplate:
        """Read the next of the op's regions, or the one named. `terminator` overrides the implied one."""
        if self.token != "{":
            self.missing("expected '{' to begin a region")
        form = self.body(arguments, self.definition.default_dialect)
        form.part = name
        terminator = self.definition.terminator if terminator is None else terminator
        if terminator:
            form.terminator = OpTemplate.implied(terminator, self.context.op(terminator))
        form.always_has_block = bool(terminator) or (
            self.definition.format_text is not None and "SingleBlock" in self.definition.traits
        )
        return form

    def optional_region(self, arguments: Sequence[Argument] = (), name: str = "", after: str = "") -> bool:
        """A region that is there if the keyword `after` is; with no keyword, if a `{` is."""
        is_present = self.accept(after) if after else self.token == "{"
        if is_present:
            self.region(arguments, name)
        return is_present

    def implied_region(self, name: str, text: Callable[[], str] | None = None) -> None:
        """The op builds this region itself. `text` gives it in generic form, braces and all, when hover asks."""
        self.implied_regions.append(
            RegionTemplate(part=name, is_implied=True, implied_text=text and self.context.bind(text))
        )

    def body(
        self, arguments: Sequence[Argument], dialect: str, is_strict: bool = True, has_brace: bool = True
    ) -> RegionTemplate:
        """Read the region at the cursor's `{`; if that is lost, the one that starts after the last token."""
        if self.depth >= DEEPEST_NESTING:
            self.reject(f"regions are nested more than {DEEPEST_NESTING} deep", code=Code.LIMIT)
        braces, brace, row = self.source.braces, self.span, self.row
        if has_brace:
            opener = Position(self.line, self.end)
            limit = self.indentation if braces.is_partnerless(self.line, self.start) else None
        else:
            row, limit = self.previous_end >> ROW_SHIFT, None
            opener = Position(self.origin + row, len(self.lines[self.origin + row]))
        region = self.source.region(opener, dialect, self.depth + 1, limit)
        named = [argument for argument in arguments if argument.slot >= 0]
        form = RegionTemplate(row, entry=BlockTemplate(arguments=named, defines=[(each.type,) for each in named]))
        self.bodies.append(region)
        self.template.bodies.append(form)
        self._go_past(region, row)
        if region.limit is not None:
            self.unclosed = brace
            if is_strict:
                self.reject("expected '}' to close this region", brace)
        return form

    def _go_past(self, region: RegionNode, row: int) -> None:
        last_end, self.origin = self.previous_end, region.line - row - 1
        if region.limit is None:
            self.jump(region.line, region.column + 1)
            return
        is_at_end = region.line == len(self.lines)
        self.jump(*((region.line - 1, len(self.lines[-1])) if is_at_end else region.position))
        self.previous_end = last_end

    def successor(self) -> None:
        if self.kind != BLOCK:
            self.missing("expected block name")
        self.template.successors.append((len(self.names), self.span))
        self.mark(Role.BLOCK_USE, len(self.names))
        self.names.append(self.take())

    def successor_with_operands(self) -> tuple[list[Use], list[Type]]:
        """`^bb(%a, %b : i32, i32)`"""
        self.successor()
        if not self.accept("("):
            return [], []
        uses, types = self.uses_with_types()
        self.expect(")")
        return uses, types

    def uses_with_types(self) -> tuple[list[Use], list[Type]]:
        """`%a, %b : i32, i32`, or nothing."""
        start, uses = self.span, self.uses()
        if not uses:
            return [], []
        self.expect(":", "expected ':' in operand list")
        types = self.types()
        if len(types) != len(uses):
            self.reject(f"expected {len(uses)} types to match operand list", self.since(start))
        return uses, types
