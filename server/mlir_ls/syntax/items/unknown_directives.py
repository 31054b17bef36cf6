"""Passes over a `custom<...>` directive that only C++ can read, so that the rest of the format is still checked.

From there on the reading is a guess: it stands only if it fits the text to the op's end, and it reports no fault.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence

from ...ir.base import Undecided
from ...ods.model.definitions import OpDefinition
from ...ods.model.formats import Clauses, Custom, Directive, Element, Group, Literal, Space, Variable, variables
from ..parsing.op_parser import OpParser
from ..recovery.tolerant import pass_over
from .inference import untyped

_OPTIONAL_STARTS = {"attr-dict": "{", "attr-dict-with-keyword": "attributes"}


def merge_unknown(definition: OpDefinition, is_unknown: Callable[[Custom], bool]) -> list[Element]:
    """Its format. Where an unknown directive runs into an attribute or another one, they are passed over as one."""
    merged: list[Element] = []
    for element in definition.format or ():
        last = merged[-1] if merged else None
        if not (isinstance(last, Custom) and is_unknown(last)):
            merged.append(element)
        elif isinstance(element, Custom) and is_unknown(element):
            merged[-1] = Custom(last.name, last.arguments + element.arguments)
        elif isinstance(element, Variable) and element.name in definition.attributes:
            merged[-1] = Custom(last.name, (*last.arguments, element))
        elif not isinstance(element, Space):
            merged.append(element)
    return merged


def passing_over(
    definition: OpDefinition, elements: Sequence[Element], custom: Custom
) -> Callable[[OpParser], None] | None:
    """None where its end cannot be told, or where it gives the op its symbol, its regions or its successors."""
    arguments = [each for each in custom.arguments if not (isinstance(each, Directive) and each.name == "ref")]
    names = {*variables(*arguments)}
    has_dictionary = Directive("attr-dict") in arguments
    if has_dictionary or Directive("prop-dict") in arguments:
        names |= definition.attributes.keys() - variables(*definition.format or ())
    stops = _stops(definition, _after(custom, elements) or ())
    has_wholes = any(_is_whole(each) for each in arguments)
    if stops is None or has_wholes or "sym_name" in names or not names <= definition.parts.keys():
        return None
    operands = [part.name for part in definition.operands if Variable(part.name) in arguments]
    typed = variables(*(each for each in arguments if isinstance(each, Directive)))

    def step(op: OpParser) -> None:
        op.template.unread |= {custom.name, *names}
        uses = pass_over(op, {*stops, "{"} if has_dictionary else stops)
        if op.token == "{" and "{" not in stops:
            op.attributes |= op.dictionary()
        if uses and not operands:
            raise Undecided
        for name in operands:
            op.set_operands(name, uses if name == operands[0] else [])
        # Nothing says which value is in which group, or that each is an operand at all.
        op.template.unread |= {untyped(name) for name in [*typed, *operands]}

    return step


def _is_whole(element: Element) -> bool:
    """Whether it stands for all the parts of a kind."""
    match element:
        case Directive("type", (subject,)):
            return _is_whole(subject)
    return isinstance(element, Directive) and element.name in ("operands", "results", "regions", "successors")


def _after(target: Custom, elements: Sequence[Element]) -> list[Element] | None:
    """All that follows it in the format."""
    for position, element in enumerate(elements):
        branches = (element.then, element.otherwise) if isinstance(element, Group) else ()
        inner = [] if element is target else next((r for b in branches if (r := _after(target, b)) is not None), None)
        if isinstance(element, Clauses) and any(_after(target, each) is not None for each in element.clauses):
            return [Directive("unknown")]
        if inner is not None:
            # Whether a group is there cannot be told from a directive that starts it.
            starts_group = isinstance(element, Group) and element.then[0] is target
            return [Directive("unknown")] if starts_group else [*inner, *elements[position + 1 :]]
    return None


def _stops(definition: OpDefinition, rest: Sequence[Element]) -> set[str] | None:
    """The tokens that may come first in the rest."""
    stops: set[str] = set()
    for element in rest:
        match element:
            case Literal(text):
                return {*stops, text}
            case Variable(name) if any(region.name == name for region in definition.regions):
                return {*stops, "{"}
            case Directive(name) if name in _OPTIONAL_STARTS:
                stops.add(_OPTIONAL_STARTS[name])
            case Group((Literal(text), *_), ()) if text.isidentifier():
                stops.add(text)
            case Space():
                pass
            case _:
                return None
    return {*stops, "loc"}
