"""The rules that hold for the format of an op, a type and an attribute alike."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Sequence
from enum import Enum, auto

from ..model.formats import Broken, Clauses, Custom, Directive, Element, Group, Literal, Space, Variable, read_format
from .mistakes import check_literal, in_format, unreadable


class Within(Enum):
    TOP = auto()
    CUSTOM = auto()
    TYPE = auto()
    REF = auto()
    STRUCT = auto()


class FormatCheck(ABC):
    """It goes through the elements in order, since what is wrong with one depends on what those before it bind."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.elements = read_format(text)

    def walk(self, elements: Sequence[Element], within: Within = Within.TOP) -> None:
        for element in elements:
            match element:
                case Broken():
                    raise unreadable(element, self.text)
                case Literal(is_string=True):
                    if within is not Within.CUSTOM:
                        raise in_format("strings may only be used as 'custom' directive arguments", element)
                case Literal() | Space() if within is not Within.TOP:
                    raise in_format("literals may only be used in the top-level section of the format", element)
                case Literal():
                    check_literal(element)
                case Variable():
                    self.variable(element, within)
                    if element.qualified:
                        self.qualified(element)
                case Group():
                    self._group(element, within)
                case Custom():
                    self._custom(element, within)
                case Directive("ref", arguments):
                    if within is not Within.CUSTOM:
                        raise in_format("'ref' is only valid within a `custom` directive", element)
                    self.walk(arguments, Within.REF)
                case Directive("qualified", (first, *rest)):
                    self.walk([first], within)
                    self.qualified(first)
                    self.walk(rest)
                case Directive() | Clauses():
                    self.directive(element, within)

    def _custom(self, custom: Custom, within: Within) -> None:
        if within not in (Within.TOP, Within.STRUCT):
            raise in_format("`custom` can only be used at the top-level context or within a `struct` directive", custom)
        self.walk(custom.arguments, Within.CUSTOM)
        self.custom_arguments(custom)

    def _group(self, group: Group, within: Within) -> None:
        if within is not Within.TOP:
            raise in_format("optional groups can only be used as top-level elements", group)
        self.walk(group.then + group.otherwise)
        if group.anchor is None:
            raise in_format("optional group has no anchor element", group)
        self.branch(group.then, group.anchor)
        self.branch(group.otherwise, None)
        first = next((each for each in group.then if not isinstance(each, Space)), group)
        if not isinstance(first, Literal | Variable | Custom):
            message = "first parsable element of an optional group must be a literal, variable, or custom directive"
            raise in_format(message, first)

    @abstractmethod
    def variable(self, variable: Variable, within: Within) -> None: ...

    @abstractmethod
    def directive(self, directive: Directive | Clauses, within: Within) -> None: ...

    @abstractmethod
    def qualified(self, element: Element) -> None: ...

    @abstractmethod
    def custom_arguments(self, custom: Custom) -> None: ...

    @abstractmethod
    def branch(self, elements: Sequence[Element], anchor: Element | None) -> None:
        """Of an optional group."""
