"""The elements of an op's format: each is allowed where it stands, and binds what is not yet bound."""

from __future__ import annotations

from collections.abc import Sequence

from ..model.formats import Clauses, Custom, Directive, Element, Group, Literal, Space, Variable, children
from .formats import FormatCheck, Within
from .mistakes import in_format, unknown_variable
from .op_parts import DeclaredPart

_LOOKUP_ORDER = ("successor", "result", "region", "operand", "property", "attribute")
"""Where parts share a name, the last counts."""
_PLURALS = {"attribute": "attributes", "property": "properties"}
_OPTIONAL = {
    "attribute": "optional or default-valued attributes",
    "property": "properties with default values that can be optionally parsed"
    " (have the `let optionalParser = ...` field defined)",
}
_DICTIONARIES = {"attr-dict": "attr-dict", "attr-dict-with-keyword": "attr-dict", "prop-dict": "prop-dict"}


class OpFormatCheck(FormatCheck):
    def __init__(self, text: str, parts: list[DeclaredPart]) -> None:
        super().__init__(text)
        self.parts = parts
        self.by_name = {each.name: each for each in sorted(parts, key=lambda part: _LOOKUP_ORDER.index(part.kind))}
        self.bound: set[str] = set()
        self.typed: set[str] = set()
        self.wholes: set[str] = set()
        """Such as `attr-dict`, `operands` and `type(results)`."""

    def part_of(self, element: Element) -> DeclaredPart | None:
        return self.by_name[element.name] if isinstance(element, Variable) else None

    def variable(self, variable: Variable, within: Within) -> None:
        name = variable.name
        if name not in self.by_name:
            message = "expected variable to refer to an argument, region, result, or successor"
            raise unknown_variable(message, variable, self.by_name)
        kind = self.by_name[name].kind
        if within is Within.TYPE:
            if kind in _PLURALS:
                raise in_format(f"{_PLURALS[kind]} cannot be used as children to a `type` directive", variable)
            if kind in ("region", "successor"):
                raise in_format(f"{kind}s can only be used at the top level or in a ref directive", variable)
        elif kind == "result":
            mistake = in_format("result variables can can only be used as a child to a 'type' directive", variable)
            mistake.meant = f"type(${name})"
            raise mistake
        elif within is Within.REF:
            if name not in self.bound:
                raise in_format(f"{kind} '{name}' must be bound before it is referenced", variable)
        elif name in self.bound or f"{kind}s" in self.wholes:
            raise in_format(f"{kind} '{name}' is already bound", variable)
        else:
            self.bound.add(name)

    def qualified(self, element: Element) -> None:
        part = self.part_of(element)
        if not (part.kind == "attribute" if part else isinstance(element, Directive) and element.name == "type"):
            raise in_format("'qualified' directive expects an attribute or a `type` directive", element)

    def directive(self, directive: Directive | Clauses, within: Within) -> None:
        match directive:
            case Clauses(clauses):
                for element in (each for clause in clauses for each in clause):
                    self.walk([element], within)
                    self._in_clause(element)
            case Directive(name) if name in _DICTIONARIES:
                self._dictionary(directive, _DICTIONARIES[name], within)
            case Directive("operands" | "regions" | "successors"):
                self._whole(directive, within)
            case Directive("results"):
                if within is not Within.TYPE:
                    message = "'results' directive can can only be used as a child to a 'type' directive"
                    raise in_format(message, directive)
            case Directive("functional-type") if within is not Within.TOP:
                raise in_format("'functional-type' is only valid as a top-level directive", directive)
            case Directive("type") if within is Within.TYPE:
                raise in_format("'type' cannot be used as a child of another `type`", directive)
            case Directive("type" | "functional-type", arguments):
                for subject in arguments:
                    self.walk([subject], Within.TYPE)
                    self._type_of(subject, is_reference=within is Within.REF)
            case _:
                raise in_format("unsupported directive kind", directive)

    def _dictionary(self, directive: Directive, name: str, within: Within) -> None:
        if within is Within.TYPE:
            raise in_format(f"'{name}' directive can only be used as a top-level directive", directive)
        if within is Within.REF and name == "prop-dict":
            raise in_format("'ref' of 'prop-dict' unsupported", directive)
        if within is Within.REF and name not in self.wholes:
            raise in_format(f"'ref' of '{name}' is not bound by a prior '{name}' directive", directive)
        if within is not Within.REF and name in self.wholes:
            raise in_format(f"'{name}' directive has already been seen", directive)
        self.wholes.add(name)

    def _whole(self, directive: Directive, within: Within) -> None:
        name = directive.name
        if within is Within.TYPE:
            if name != "operands":
                raise in_format(f"'{name}' is only valid as a top-level directive", directive)
        elif within is Within.REF:
            if name not in self.wholes:
                raise in_format(f"'ref' of '{name}' is not bound by a prior '{name}' directive", directive)
        elif name in self.wholes or any(self.by_name[each].kind == name[:-1] for each in self.bound):
            raise in_format(f"'{name}' directive creates overlap in format", directive)
        else:
            self.wholes.add(name)

    def _type_of(self, subject: Element, is_reference: bool) -> None:
        match subject:
            case Variable(name):
                is_bound = name in self.typed or f"type({self.by_name[name].kind}s)" in self.wholes
                spelt, again = f"${name}", f"'type' of '{name}' is already bound"
                self.typed.add(name)
            case Directive("operands" | "results" as name):
                has_one = any(self.by_name[each].kind == name[:-1] for each in self.typed)
                is_bound = f"type({name})" in self.wholes or (has_one and not is_reference)
                spelt, again = name, f"'{name}' 'type' is already bound"
                self.wholes.add(f"type({name})")
            case _:
                raise in_format("invalid argument to 'type' directive", subject)
        if is_bound != is_reference:
            unbound = f"'ref' of 'type({spelt})' is not bound by a prior 'type' directive"
            raise in_format(unbound if is_reference else again, subject)

    def custom_arguments(self, custom: Custom) -> None:
        for argument in custom.arguments:
            match argument:
                case Directive("type", (Directive(),)):
                    raise in_format("type directives within a custom directive may only refer to variables", argument)
                case Directive(name) if name not in ("type", "ref", *_DICTIONARIES):
                    message = "only variables and types may be used as parameters to a custom directive"
                    raise in_format(message, argument)

    def branch(self, elements: Sequence[Element], anchor: Element | None) -> None:
        for element in elements:
            self._in_group(element, element is anchor)

    def _in_group(self, element: Element, is_anchor: bool) -> None:
        part, anchoring = self.part_of(element), "can be used to anchor an optional group"
        match element:
            case Variable() if part and part.kind in _PLURALS:
                if is_anchor and not part.is_optionally_parsed:
                    raise in_format(f"only {_OPTIONAL[part.kind]} {anchoring}", element)
            case Variable() if part and part.kind != "successor":
                if part.kind != "region" and not part.is_variable_length:
                    raise in_format(f"only variable length {part.kind}s can be used within an optional group", element)
            case Directive("type" | "functional-type", arguments):
                self.branch(arguments, None)
            case Custom(_, arguments):
                for argument in arguments if is_anchor else ():
                    if not (isinstance(argument, Directive) and argument.name == "ref"):
                        self._in_group(argument, is_anchor=True)
            case Literal(is_string=False) | Space() | Group():
                if is_anchor:
                    raise in_format(f"only variables and types {anchoring}", element)
            case _:
                raise in_format("only literals, types, and variables can be used within an optional group", element)

    def _in_clause(self, element: Element) -> None:
        for each in _variables_in_clause(element):
            part = self.by_name[each.name]
            if part.kind == "attribute" and not part.may_be_absent:
                raise in_format("only optional attributes can be used in an oilist parsing group", each)
            if part.kind == "property" and not part.may_be_absent:
                message = "only default-valued or optional properties can be used in an olist parsing group"
                raise in_format(message, each)
            if part.kind in ("operand", "result") and not part.is_variable_length:
                raise in_format(f"only variable length {part.kind}s can be used within an oilist parsing group", each)
            if part.kind == "successor":
                raise in_format("only literals, types, and variables can be used within an oilist group", each)


def _variables_in_clause(element: Element) -> list[Variable]:
    """Not those of which only the type is spelt, or that are only referred to."""
    match element:
        case Variable():
            return [element]
        case Directive("type" | "ref"):
            return []
    return [each for child in children(element) for each in _variables_in_clause(child)]
