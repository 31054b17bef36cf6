"""The types to offer: first those that the operands imply, then those in use nearby."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import islice

from ...base.diagnostics import Code
from ...ir.base import UNKNOWN, Type, joined
from ...ir.types import FunctionType, ShapedType
from .offers import Offer, text_of
from .operands import actual_type, callee_of, infer, infer_from_values, uses_of
from .probe import Probe
from .reading import NOTHING, Reading
from .site import Site, open_angles
from .stops import escape

_MOST_TRIALS = 10
_LONGEST_TYPE = 400


def implied_types(reading: Reading) -> Iterator[Offer]:
    """Each candidate is put to the parser, which gives it to some operands. Their definitions then judge it."""
    site = reading.site
    _, settled = _agreement(site, reading.attempt(NOTHING))
    takes_function = reading.trial(NOTHING).template.is_generic or reading.trial(NOTHING).class_key == "FunctionType"
    scored = []
    for text, offer in islice(dict(_candidates(reading)).items(), _MOST_TRIALS):
        probe = reading.attempt(text)
        is_refused = probe.error is not None and probe.error.code is Code.INVALID_TYPE
        is_read = (probe.line, probe.start) >= (site.position.line, site.position.column + len(text))
        wrong, right = _agreement(site, probe)
        if is_read and not is_refused and not wrong:
            scored.append((right - settled, offer))
    for gain, offer in sorted(scored, key=lambda each: -each[0]):
        is_whole_type = offer.label.startswith("(") and takes_function and reading.text.rstrip().endswith(":")
        if gain or is_whole_type or not _is_list(offer.label):
            yield offer._replace(detail="implied by the operands" if gain else "")


def elements(types: list[Type]) -> list[Type]:
    return [type.element_type for type in types if isinstance(type, ShapedType)]


def endings(reading: Reading) -> Iterator[Offer]:
    """Inside a type's brackets: the rest of each known type that starts so."""
    site, text = reading.site, reading.text
    beginnings = [text[word.start() :] for word in open_angles(text)]
    if not beginnings:
        return
    probe, closers = reading.trial(NOTHING), site.tail.removesuffix(site.tail.lstrip(">"))
    operands = [actual_type(site, probe, use) for use in uses_of(probe)]
    for spelling in map(text_of, [*operands[probe.list_index :], *operands, *site.nearby_types]):
        for beginning in beginnings:
            if spelling.startswith(beginning) and len(beginning + closers) < len(spelling) < _LONGEST_TYPE:
                yield Offer(spelling[len(beginning) :].removesuffix(closers), "type", spelling)


def spell(site: Site, type: Type) -> str:
    """By its alias, if it has one."""
    return site.type_aliases.get(type) or text_of(type)


def _candidates(reading: Reading) -> Iterator[tuple[str, Offer]]:
    """Each with the text to try."""
    site, probe = reading.site, reading.attempt(NOTHING)
    operands = [actual_type(site, probe, use) for use in uses_of(probe)]
    groups = [[actual_type(site, probe, use) for use in uses] for uses in probe.operand_groups.values()]
    callee, index = callee_of(site, probe), probe.list_index
    infer_from_values(site, probe)
    results = callee.type.results if callee else _inferred_results(probe)
    is_result = reading.text.rstrip("( ").endswith("->")
    singles = [*(results[index:] if results and is_result else ()), *operands[index:], *operands, *(results or ())]
    lists = [types[index:] for types in [operands, *groups] if len(types) > index + 1]
    if callee:
        yield str(callee.type), Offer(str(callee.type), "type")
    yield from _function_type(site, operands, results, probe.result_count)
    for types in [*lists, *([type] for type in singles), *([type] for type in elements(singles[:2]))]:
        if all(type is not UNKNOWN for type in types):
            text = joined(spell(site, type) for type in types)
            yield text, Offer(text, "type")


def _function_type(
    site: Site, inputs: list[Type], results: tuple[Type, ...] | None, count: int
) -> Iterator[tuple[str, Offer]]:
    if any(type is UNKNOWN for type in inputs):
        return
    left = f"({joined(spell(site, type) for type in inputs)}) -> "
    if results is not None or not count:
        text = left + str(FunctionType((), results or ())).removeprefix("() -> ")
        yield text, Offer(text, "type")
    else:
        yield f"{left}({joined(['none'] * min(count, 64))})", Offer(left, "type", snippet=escape(left) + "$0")


def _inferred_results(probe: Probe) -> tuple[Type, ...] | None:
    definition = probe.template.definition
    groups = [probe.group_types.get(part.name) for part in definition.results] if definition else [None]
    types = tuple(type for group in groups for type in group or (UNKNOWN,))
    return None if any(type is UNKNOWN for type in types) else types


def _agreement(site: Site, probe: Probe) -> tuple[int, int]:
    """How many operands are given another type than their values have, and how many the same."""
    infer(probe)
    given = {use: use.type for use in uses_of(probe)}
    for name, uses in probe.operand_groups.items():
        given |= dict(zip(uses, probe.group_types.get(name, ())))
    pairs = [(type, actual_type(site, probe, use)) for use, type in given.items()]
    verdicts = [one is other for one, other in pairs if one is not UNKNOWN and other is not UNKNOWN]
    return verdicts.count(False), verdicts.count(True)


def _is_list(text: str) -> bool:
    return text.startswith("(") or "," in re.sub(r"<.*>", "", text)
