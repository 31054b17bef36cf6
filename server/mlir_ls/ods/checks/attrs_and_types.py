"""The definition of a type or an attribute: its parameters, and its format."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise

from ...ir.base import Undecided
from ..extraction.records import Record
from ..model.formats import Broken, Clauses, Custom, Directive, Element, Literal, Variable, descendants
from .formats import FormatCheck, Within
from .mistakes import FORMAT, Mistake, in_format, unknown_variable

_HAND_WRITTEN = "hasCustomAssemblyFormat"
_NOT_OPTIONAL = {
    "params": "`params` directive allowed in optional group only if all parameters are optional",
    "struct": "`struct` is only allowed in an optional group if all captured parameters are optional",
    "custom": "`custom` is only allowed in an optional group if all captured parameters are optional",
}


def check_attr_or_type(definition: Record) -> None:
    parameters, text = definition["parameters"], definition[FORMAT]
    for parameter, name in parameters:
        if isinstance(parameter, Record) and parameter.is_opaque:
            raise Undecided
        if not name:
            raise Mistake("all parameters must have a name", "parameters")
    has_format, is_hand_written = isinstance(text, str), bool(definition[_HAND_WRITTEN])
    if definition["mnemonic"] is None and (has_format or is_hand_written):
        message = f"'{FORMAT}' or '{_HAND_WRITTEN}' can only be used when 'mnemonic' is set"
        raise Mistake(message, FORMAT if has_format else _HAND_WRITTEN)
    if has_format and is_hand_written:
        raise Mistake(f"cannot specify both '{FORMAT}' and '{_HAND_WRITTEN}'", _HAND_WRITTEN)
    if definition["mnemonic"] is not None and parameters and not (has_format or is_hand_written):
        raise Mistake(f"must specify either '{FORMAT}' or '{_HAND_WRITTEN}' when 'mnemonic' is set", "mnemonic")
    if has_format and parameters and not definition["genAccessors"]:
        raise Mistake(f"'{FORMAT}' requires 'genAccessors' to be true", "genAccessors")
    for parameter, name in parameters:
        if isinstance(parameter, Record) and parameter["cppType"] is None:
            message = f"Missing `cppType` field in Attribute/Type parameter: {parameter.name}"
            raise Mistake(message, "parameters", part=name)
    if has_format:
        _Check(definition, text).run()


class _Check(FormatCheck):
    def __init__(self, definition: Record, text: str) -> None:
        super().__init__(text)
        self._name = definition.name
        self._names: list[str] = [name for _, name in definition["parameters"]]
        records = [(each, name) for each, name in definition["parameters"] if isinstance(each, Record)]
        self._optional = {name for each, name in records if each.text("defaultValue")}
        self._own_type = {name for each, name in records if each.is_a("AttributeSelfTypeParameter")}
        self._bound: set[str] = set()

    def run(self) -> None:
        self.walk(self.elements)
        for position, name in enumerate(self._names):
            if name in self._optional:
                continue
            if name in self._own_type and name in self._bound:
                raise Mistake("unexpected self type parameter in assembly format", FORMAT)
            is_repeat = name in self._names[:position] and Directive("params") not in descendants(*self.elements)
            if name not in self._own_type and (name not in self._bound or is_repeat):
                raise Mistake(f"format is missing reference to parameter: {name}", FORMAT, lacks=f"${name}")
        for first, second in pairwise(self.elements):
            is_struct = isinstance(first, Directive) and first.name == "struct"
            if is_struct and second == Literal(",") and not self._optional.isdisjoint(self._captured(first)):
                message = "`struct` directive with optional parameters cannot be followed by a comma literal"
                raise in_format(message, second)

    def _captured(self, element: Element) -> list[str]:
        match element:
            case Variable(name):
                return [name]
            case Directive("params"):
                return [name for name in self._names if name not in self._own_type]
            case Directive("struct", arguments) | Custom(_, arguments):
                return [name for each in arguments for name in self._captured(each)]
        return []

    def variable(self, variable: Variable, within: Within) -> None:
        name = variable.name
        if name not in self._names:
            raise unknown_variable(f"{self._name} has no parameter named '{name}'", variable, self._names)
        if within is Within.REF and name not in self._bound:
            raise in_format(f"parameter '{name}' must be bound before it is referenced", variable)
        if within is not Within.REF and name in self._bound:
            raise in_format(f"duplicate parameter '{name}'", variable)
        self._bound.add(name)

    def qualified(self, element: Element) -> None:
        if not isinstance(element, Variable):
            raise in_format("`qualified` argument list expected a variable", element)

    def directive(self, directive: Directive | Clauses, within: Within) -> None:
        match directive:
            case Directive("params"):
                if within not in (Within.TOP, Within.STRUCT):
                    message = "`params` can only be used at the top-level context or within a `struct` directive"
                    raise in_format(message, directive)
                if again := next((name for name in self._names if name in self._bound), None):
                    raise in_format(f"`params` captures duplicate parameter: {again}", directive)
                self._bound.update(self._captured(directive))
            case Directive("struct", members):
                if within is not Within.TOP:
                    raise in_format("`struct` can only be used at the top-level context", directive)
                self._members(members)
            case _:
                raise in_format("unsupported directive kind", directive)

    def _members(self, members: Sequence[Element]) -> None:
        for position, member in enumerate(members):
            if position and members[0] == Directive("params") and not isinstance(member, Broken):
                raise in_format("expected ')' at the end of an argument list", member)
            self.walk([member], Within.STRUCT)
            if position and not isinstance(member, Variable | Custom):
                raise in_format("expected a parameter or `custom` directive in `struct` argument list", member)
        for custom in (each for each in members if isinstance(each, Custom)):
            if len(custom.arguments) != 1:
                raise in_format("`struct` can only contain `custom` directives with a single argument", custom)
            if not isinstance(custom.arguments[0], Variable):
                raise in_format("a `custom` directive nested within a `struct` must be passed a parameter", custom)

    def custom_arguments(self, custom: Custom) -> None:
        """Nothing else can stand there without a fault of its own."""

    def branch(self, elements: Sequence[Element], anchor: Element | None) -> None:
        for element in elements:
            if not self._optional.issuperset(self._captured(element)):
                name = (
                    "custom" if isinstance(element, Custom) else element.name if isinstance(element, Directive) else ""
                )
                raise in_format(_NOT_OPTIONAL.get(name, "parameters in an optional group must be optional"), element)
        if isinstance(anchor, Custom) and not self._captured(anchor):
            raise in_format(
                "`custom` directive with no bound parameters cannot be used as optional group anchor", anchor
            )
        if anchor and not isinstance(anchor, Variable | Directive | Custom):
            raise in_format("optional group anchor must be a parameter or directive", anchor)
