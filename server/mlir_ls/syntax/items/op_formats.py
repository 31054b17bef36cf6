"""Runs an op's declarative assembly format."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeVar

from ...base.diagnostics import Code
from ...ir.attributes import UNIT
from ...ir.base import UNKNOWN, Type, Undecided
from ...ods.caches import per_context
from ...ods.fit import Fit
from ...ods.hooks import Hook
from ...ods.model.definitions import OpDefinition
from ...ods.model.formats import (
    OWN_TYPE,
    Clauses,
    Custom,
    Directive,
    Element,
    Group,
    Literal,
    Space,
    Variable,
    variables,
)
from ...ods.model.parts import Part
from ...ods.predicates.evaluation import is_known_class
from ..parsing.dialect_syntax import parse_bare_type
from ..parsing.op_parser import ALL_OPERANDS, ALL_RESULTS, OpParser
from ..tokens import BANG, BLOCK, HASH, VALUE, WORD
from ..tree.complaints import MissingToken
from ..tree.parse_error import ParseError
from .generic import parse_properties
from .unknown_directives import merge_unknown, passing_over

T = TypeVar("T")
Step = Callable[[OpParser], object]


@per_context
def compile_format(definition: OpDefinition) -> Step:
    compiler = _Compiler(definition)
    try:
        run, spelt = compiler.sequence(compiler.elements), compiler.spelt_types
    except (LookupError, ValueError):  # The format is malformed, as it is while being typed.
        return _give_up

    def parse(op: OpParser) -> None:
        for name in spelt:
            op.group_types[name] = []
        run(op)

    return parse


class _Compiler:
    def __init__(self, definition: OpDefinition) -> None:
        self._definition = definition
        self._regions = {part.name: part for part in definition.regions}
        self._successors = {part.name: part for part in definition.successors}
        self.elements = merge_unknown(definition, lambda each: each.name != OWN_TYPE and not self._directive(each))
        self.spelt_types: list[str] = []
        """The groups whose types the format spells: where it does not get to them, they have none."""

    def sequence(self, elements: Sequence[Element], unread: Element | None = None) -> Step:
        steps = [self._step(element) for element in elements if not isinstance(element, Space) and element != unread]

        def run(op: OpParser) -> None:
            for step in steps:
                step(op)

        return run

    def _step(self, element: Element, is_optional: bool = False) -> Step:
        match element:
            case Literal(":"):
                return _expect_colon
            case Literal(text):
                return lambda op: op.expect(text)
            case Variable():
                return self._variable(element, is_optional)
            case Group():
                return self._group(element)
            case Clauses(clauses):
                return self._clauses(clauses)
            case Custom(name, (Directive(_, (subject,)),)) if name == OWN_TYPE:
                return self._own_types(self._spelt(subject))
            case Custom():
                return self._custom(element)
            case Directive("type", (subject,), is_qualified):
                return self._types(subject, is_qualified, is_optional)
            case Directive("functional-type", (inputs, results)):
                return self._functional_type(self._spelt(inputs), self._spelt(results))
            case Directive(name) if name in _DIRECTIVES:
                return _DIRECTIVES[name]
        return _give_up

    def _variable(self, variable: Variable, is_optional: bool) -> Step:
        name = variable.name
        if part := self._definition.attributes.get(name):
            is_optional |= part.arity == "?" and not part.has_default and not self._is_guarded(name)
            step = partial(
                OpParser.named_attribute, name=name, is_optional=is_optional, is_qualified=variable.qualified
            )
            if pass_over := None if is_optional else self._passing_over_stripped(variable, part):
                return lambda op: step(op) if op.kind == HASH else pass_over(op)
            return tentative(step) if self._has_own_class(part) else step
        if part := self._regions.get(name):
            return _list_of(
                partial(_region, name=name, may_be_empty=is_optional), lambda op: op.token == "{", part, is_optional
            )
        if part := self._successors.get(name):
            return _list_of(OpParser.successor, lambda op: op.kind == BLOCK, part, is_optional)
        arity = self._definition.parts[name].arity
        if arity == "**":
            return lambda op: op.set_operand_lists(name, _lists(op, op.uses))
        if arity == "*":
            return lambda op: op.operands(name)
        if arity == "?" or is_optional:
            return lambda op: op.operand(name) if op.kind == VALUE else op.set_operands(name, [])
        return lambda op: op.operand(name)

    def _passing_over_stripped(self, variable: Variable, part: Part) -> Step | None:
        """For an attribute whose syntax is hand-written, which is as good as an unknown directive."""
        definition, key = self._definition, part.constraint.class_key or ""
        value = definition.dialect.context.attr_or_type(key) if key.startswith("#") else None
        if not value or not value.is_hand_written or value.spelling or not any(e is variable for e in self.elements):
            return None
        custom = Custom(key, (variable,))
        return passing_over(definition, [custom if each is variable else each for each in self.elements], custom)

    def _is_guarded(self, name: str) -> bool:
        """Whether the variable stands in an optional group or a clause, which makes it required there."""
        return name in variables(*(e for e in self._definition.format or () if isinstance(e, Group | Clauses)))

    def _spelt(self, subject: Element) -> str:
        name = subject.name if isinstance(subject, Variable) else ALL_RESULTS
        self.spelt_types.append(ALL_OPERANDS if subject == Directive("operands") else name)
        return self.spelt_types[-1]

    def _types(self, subject: Element, is_qualified: bool, is_optional: bool) -> Step:
        name = self._spelt(subject)
        part = self._definition.parts.get(name)

        def parse(op: OpParser) -> list[Type]:
            if part is None or part.arity == "*":
                return op.types() if not is_optional or op.at_type() else []
            if part.arity == "**":
                return [type for types in _lists(op, lambda: [] if op.at(")") else op.types()) for type in types]
            if part.arity == "?" or is_optional:
                start, types = op.span, [op.type()] if op.at_type() else []
                if types and op.operand_groups.get(name) == []:
                    op.fail("number of operands and types do not match: got 0 operands and 1 types", start)
                return types
            return [op.type() if is_qualified else op.type_of_class(part.constraint.class_key, part.constraint.dialect)]

        def parse_stripped(op: OpParser) -> None:
            """Its class may read `i1` as a type of its own."""
            is_whole = op.kind == BANG or is_qualified
            if part and part.arity and op.kind == WORD and not op.at_type():
                raise Undecided
            op.set_types(name, [type if is_whole else UNKNOWN for type in parse(op)])

        return tentative(parse_stripped) if self._has_own_class(part) else lambda op: op.set_types(name, parse(op))

    def _own_types(self, name: str) -> Step:
        dialect, part = self._definition.dialect, self._definition.parts.get(name)

        def parse(op: OpParser) -> None:
            def one() -> Type:
                return parse_bare_type(op, dialect) or op.type()

            is_absent = part and part.arity and not op.at_type() and f"!{dialect.name}.{op.token}" not in keys
            op.set_types(name, [] if is_absent else op.separated(one) if not part or "*" in part.arity else [one()])

        keys = dialect.attr_or_type_keys
        return parse

    def _has_own_class(self, part: Part | None) -> bool:
        """Whether its C++ class may have a parser that no definition shows."""
        key = part.constraint.class_key if part and self._definition.fit is not Fit.EXACT else None
        value = self._definition.dialect.context.attr_or_type(key) if key and key[0] in "!#" else None
        if value and value.fit is not Fit.EXACT:
            return not (value.has_body or value.dialect.has_generated_parser(value.key[0]))
        return not is_known_class(key)

    @staticmethod
    def _functional_type(inputs: str, results: str) -> Step:
        def parse(op: OpParser) -> None:
            type = op.function_type()
            op.set_types(inputs, type.inputs)
            op.set_types(results, type.results)

        return parse

    def _unit(self, element: Element | None) -> str | None:
        """The name of a unit attribute, which the presence of the words around it sets."""
        part = self._definition.attributes.get(element.name) if isinstance(element, Variable) else None
        return (
            part.name if part and (part.constraint.class_key == "UnitAttr" or part.constraint.form == "unit") else None
        )

    def _group(self, group: Group) -> Step:
        is_inverted = group.anchor is not None and group.anchor not in group.then and bool(group.otherwise)
        first, *rest = (element for element in group.then if not isinstance(element, Space))
        unit = self._unit(group.anchor) if group.anchor != first else None
        unread = group.anchor if unit else None
        guard = (lambda op: op.accept(first.text)) if isinstance(first, Literal) else self._step(first, True)
        then, otherwise = self.sequence(rest, unread), self.sequence(group.otherwise, unread)

        def parse(op: OpParser) -> None:
            before = op.previous_end
            guard(op)
            is_present = op.previous_end != before
            if unit and is_present != is_inverted:
                op.attributes[unit] = UNIT
            (then if is_present else otherwise)(op)

        return parse

    def _clauses(self, clauses: tuple[tuple[Element, ...], ...]) -> Step:
        steps: dict[str, tuple[Step, str | None]] = {}
        for keyword, *rest in clauses:
            if not isinstance(keyword, Literal):
                return _give_up
            unit = self._unit(rest[0]) if len(rest) == 1 else None
            steps[keyword.text] = self.sequence(() if unit else rest), unit

        def parse(op: OpParser) -> None:
            seen = set()
            while op.at_one_of(steps):
                if op.token in seen:
                    op.fail(f"`{op.token}` clause can appear at most once in the expansion of the oilist directive")
                seen.add(op.token)
                step, unit = steps[op.take()]
                step(op)
                if unit:
                    op.attributes[unit] = UNIT

        return parse

    def _directive(self, custom: Custom) -> Hook | None:
        hooks = self._definition.dialect.hooks
        own = hooks.fitting(hooks.directives.get((self._definition.dialect.name, custom.name)), self._definition.fit)
        return own or hooks.directives.get(("builtin", custom.name))

    def _custom(self, custom: Custom) -> Step:
        definition, directive = self._definition, self._directive(custom)
        if directive is None:
            return passing_over(definition, self.elements, custom) or _give_up
        names = [self._argument(argument) for argument in custom.arguments]

        def step(op: OpParser) -> None:
            directive(op, *names)

        # A project's directive may share no more than its name with upstream's.
        return step if definition.dialect.hooks.fitting(directive, definition.fit) else tentative(step)

    def _argument(self, element: Element) -> str:
        """A directive is given the names of its variables, and its strings."""
        match element:
            case Directive("type", (subject,)):
                return self._spelt(subject)
            case Directive("ref", (Directive("type", (Variable(name),)) | Variable(name),)) | Variable(name):
                return name
            case Literal(text) | Directive(text):
                return text
        return ""


def _region(op: OpParser, name: str, may_be_empty: bool) -> None:
    """A region that starts an optional group is not given a block that it does not spell."""
    form = op.region(name=name)
    form.always_has_block &= not may_be_empty


def tentative(step: Step) -> Step:
    """For a step that may not be how the project's C++ reads the text."""

    def attempt(op: OpParser) -> None:
        try:
            step(op)
        except (ParseError, LookupError, TypeError):
            raise Undecided from None

    return attempt


def _give_up(_: OpParser) -> None:
    raise Undecided


def _attribute_dictionary(op: OpParser) -> None:
    """After something was passed over, a fault in it is kept until the rest of the format has fitted."""
    if not op.template.unread or op.token != "{":
        return op.optional_attributes()
    before = op.snapshot()
    try:
        op.optional_attributes()
    except ParseError as error:
        op.rewind(before)
        if error.code is not Code.CONSTRAINT or op.template.unread & op.dictionary().keys():
            raise
        op.template.error = error


def _expect_colon(op: OpParser) -> None:
    if not op.accept(":"):
        op.missing(MissingToken("expected ':'", ":", advice=" and a type" if op.token != "{" else ""))


def _lists(op: OpParser, items: Callable[[], list[T]]) -> list[list[T]]:
    """`(a, b), (c)`"""
    lists = []
    while op.accept("("):
        lists.append(items())
        op.expect(")")
        if not op.accept(","):
            break
    return lists


def _list_of(item: Step, at_item: Callable[[OpParser], bool], part: Part | None, is_optional: bool) -> Step:
    if part is None or part.arity:
        return lambda op: at_item(op) and op.separated(lambda: item(op))
    return (lambda op: at_item(op) and item(op)) if is_optional else item


_DIRECTIVES: dict[str, Step] = {
    "attr-dict": _attribute_dictionary,
    "attr-dict-with-keyword": lambda op: op.optional_attributes_with_keyword(),
    "prop-dict": parse_properties,
    "operands": lambda op: op.operands(ALL_OPERANDS),
    "regions": _list_of(OpParser.region, lambda op: op.token == "{", None, False),
    "successors": _list_of(OpParser.successor, lambda op: op.kind == BLOCK, None, False),
}
