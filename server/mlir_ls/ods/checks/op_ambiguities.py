"""Neighbours in an op's format of which a parser could not tell where one ends."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from ..model.formats import Clauses, Directive, Element, Group, Literal, Space
from .mistakes import in_format
from .op_formats import OpFormatCheck


def check_ambiguities(check: OpFormatCheck) -> None:
    pairs = [*_neighbours(check, check.elements, ())]
    for first, second in pairs:
        part = check.part_of(first)
        if not part or part.kind != "attribute" or second != Literal(":") or part.has_buildable_type:
            continue
        if getattr(first, "qualified", False) or part.constraint.text("storageType") == "::mlir::Attribute":
            cause = f"`:` literal found after attribute `{part.name}` which does not have a buildable type"
            raise in_format(f"format ambiguity caused by {cause}", second)
    for first, second in pairs:
        if first == Directive("attr-dict") and (part := check.part_of(second)) and part.kind == "region":
            mistake = in_format(
                f"format ambiguity caused by `attr-dict` directive followed by region `{part.name}`", first
            )
            mistake.meant = "attr-dict-with-keyword"
            raise mistake
    _check_clauses(check.elements)


def _neighbours(
    check: OpFormatCheck, elements: Sequence[Element], after: Sequence[Element]
) -> Iterator[tuple[Element, Element]]:
    """Each element, with each that may come next in an op's text."""
    for position, element in enumerate(elements, 1):
        rest = (*elements[position:], *after)
        if isinstance(element, Group | Clauses):
            for branch in element.clauses if isinstance(element, Clauses) else (element.then, element.otherwise):
                yield from _neighbours(check, branch, () if isinstance(element, Clauses) else rest)
        else:
            yield from ((element, each) for each in _firsts(check, rest))


def _firsts(check: OpFormatCheck, elements: Sequence[Element]) -> Iterator[Element]:
    for position, element in enumerate(elements, 1):
        yield element
        part = check.part_of(element)
        match element:
            case Group(then, otherwise):
                yield from _firsts(check, then)
                yield from _firsts(check, otherwise + tuple(elements[position:]))
                return
            case Clauses(clauses):
                yield from (clause[0] for clause in clauses)
                return
            case Space() | Directive("attr-dict" | "attr-dict-with-keyword"):
                pass
            case _ if not (part and part.is_optionally_parsed):
                return


def _check_clauses(elements: Sequence[Element]) -> None:
    keywords: list[Element] = []
    for element in elements:
        own = [clause[0] for clause in element.clauses] if isinstance(element, Clauses) else [element]
        for each in own:
            if isinstance(each, Literal) and each in keywords:
                is_alone = each is element
                where = (
                    "both in oilist element and the adjacent literal" if is_alone else "in two adjacent oilist elements"
                )
                raise in_format(f"format ambiguity because {each.text} is used {where}.", each)
        keywords = keywords + own if isinstance(element, Clauses) else []
