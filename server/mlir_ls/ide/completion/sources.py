"""Turns what the parser would take at the cursor into offers. Each source runs the trials that it needs."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache, partial
from itertools import chain, islice

from ...ir.attributes import LocationAttr, bare_or_quoted
from ...ir.base import UNKNOWN, Attribute, Type, Undecided, joined
from ...ir.types import ShapedType
from ...sema.signatures import signature_of, symbol_type
from ...syntax.parsing.attributes import attribute_keywords
from ...syntax.parsing.types import type_keywords
from ...syntax.tree.complaints import MissingToken
from ...syntax.tree.nodes import AliasNode, OpNode
from ...syntax.tree.templates import Role
from ..presentation.markdown import shortened
from ..presentation.op_syntax import constraint_label
from . import catalogue, scope
from .implied_types import elements, endings, implied_types, spell
from .offers import Offer, matcher, text_of
from .operands import group_of, wanted_type
from .probe import Probe
from .reading import NOTHING, Reading
from .site import Site

MOST_NAMES = 50
_LONGEST_DETAIL = 120
_INTEGERS = ("i2", "i4", *(f"{sign}i{width}" for sign in "su" for width in (4, 8, 16, 32, 64)))
"""Were `i4` not on offer, Enter after it would take `i64`."""
_STARTS = {
    "#": (),
    "AffineMap": ("affine_map",),
    "IntegerSet": ("affine_set",),
    "Elements": ("dense", "dense_resource", "sparse"),
    "Array": ("[", "array"),
    "Bool": ("true", "false"),
    "Unit": ("unit",),
} | dict.fromkeys(("SymbolRef", "String", "IntegerAttr", "FloatAttr", "TypeAttr", "Dictionary"), ())
"""The keywords that suit an attribute, by a part of the name of its class."""


def offers_of(reading: Reading) -> Iterator[Offer]:
    """The likeliest first. A sigil that has been typed leaves only its own sources."""
    sigil = reading.site.word[:1]
    if sigil in _BY_SIGIL:
        yield from _BY_SIGIL[sigil](reading)
        return
    sources = (_words, endings, _values, _blocks, _quoted_cases, _attributes, _types, _symbols, _ops)
    matches = matcher(reading.site.word)
    bulk = (offer for source in sources for offer in source(reading) if matches(offer.label))
    # There are few keywords and brackets, and they are not to be lost below a long list.
    yield from islice(bulk, 3)
    yield from literals(reading)
    yield from bulk


def literals(reading: Reading) -> Iterator[Offer]:
    """The keywords and punctuation that the parser asked for, the one that it insisted on first."""
    probe, matches = reading.trial(NOTHING), matcher(reading.site.word)
    complaint = probe.error and probe.error.complaint
    wanted = [complaint.token] if isinstance(complaint, MissingToken) else probe.asked[-1:] * bool(complaint)
    asked = list(
        dict.fromkeys([each for each in wanted if each in probe.asked] + probe.asked + reading.trial("").asked)
    )
    if probe.is_taken:  # By a directive with no definition, which takes anything.
        format = probe.definition.format_text if probe.template.definition else None
        spelt = (format or "").split("`")[1::2]
        asked = [token for token in spelt if token in asked or token.isidentifier()]
    for token in asked:
        if matches(token) and reading.takes(token):
            yield Offer(token, "keyword" if token[0].isalpha() or token[0] == "_" else "punctuation")
    is_in_line = not reading.site.starts_line and reading.site.region.line == reading.site.position.line
    if reading.start.depth and (reading.start.position == reading.site.position or (probe.sequel and is_in_line)):
        yield Offer("}", "punctuation")


def guesses(site: Site) -> Iterator[Offer]:
    """Where the syntax is unknown, any name may stand."""
    sigil = site.word[:1]
    is_word = sigil not in _BY_SIGIL
    if sigil in ("", "%"):
        yield from _value_offers(site, list(scope.values(site, is_in_item=True)))
    if sigil == "^":
        yield from _block_offers(site)
    if sigil in ("", "@"):
        yield from _symbol_offers(site, (), lambda _: True)
    for each in "#!":
        yield from _alias_offers(site, each) if sigil in ("", each) else ()
    if is_word:
        yield from (Offer(keyword, "type") for keyword in sorted(type_keywords(), key=_is_exotic))
        yield from (Offer(keyword, "attribute") for keyword in attribute_keywords() if keyword.isidentifier())
    if sigil in ("#", "!"):
        yield from catalogue.dialect_values(site, sigil)


def _role(probe: Probe) -> Role | None:
    mark = probe.own_mark
    return mark.role if mark else None


def _admits(probe: Probe, kind: str) -> bool:
    """The parser checks an attribute's class only after reading it, so the name of the class has to tell."""
    key = probe.class_key or ""
    return kind in key or not (key.endswith("Attr") or key.startswith("#"))


def _values(reading: Reading) -> Iterator[Offer]:
    site, probe = reading.site, reading.trial("%")
    mark = probe.own_mark
    if mark is None or mark.role is not Role.VALUE_USE:
        return
    part = group_of(probe, mark.subject) if mark.subject.type is UNKNOWN else None
    wanted = wanted_type(site, probe, mark.subject)

    @cache
    def misfit(type: Type) -> int:
        if type is UNKNOWN or type is wanted:
            return type is UNKNOWN
        return 2 if wanted is not UNKNOWN or (part and part.constraint.rejects(type)) else 0

    is_in_item = site.item is not None and reading.start.position == site.item.position
    yield from _value_offers(site, sorted(scope.values(site, is_in_item), key=lambda value: misfit(value[1])))


def _value_offers(site: Site, values: list[tuple[str, Type]]) -> Iterator[Offer]:
    if len(site.word) > 1:
        matches = matcher(site.word)
        values = sorted((value for value in values if matches(value[0])), key=lambda value: value[0] != site.word)
    return (Offer(name, "value", _detail(type)) for name, type in values[:MOST_NAMES])


def _detail(value: Type | Attribute | None) -> str:
    return shortened(text_of(value) if isinstance(value, Type) else str(value or ""), _LONGEST_DETAIL)


def _blocks(reading: Reading) -> Iterator[Offer]:
    if _role(reading.trial("^")) is Role.BLOCK_USE:
        yield from _block_offers(reading.site)


def _block_offers(site: Site) -> Iterator[Offer]:
    for block in islice(scope.blocks(site), MOST_NAMES):
        types = joined(_detail(each.type) for each in block.template.arguments)
        yield Offer(block.label, "block", f"({types})" if types else "")
    # An unfinished branch takes the label below it for its own successor.
    item = site.item
    if isinstance(item, OpNode):
        below = (slot for slot, span in item.template.successors if item.line_of(span[0]) > site.position.line)
        yield from (Offer(item.names[slot], "block") for slot in below)


def _symbols(reading: Reading) -> Iterator[Offer]:
    probe = reading.trial("@")
    if (mark := probe.own_mark) and mark.role is Role.SYMBOL_USE and _admits(probe, "Symbol"):
        is_call = probe.template.definition is not None and "CallOpInterface" in probe.template.definition.traits
        yield from _symbol_offers(reading.site, mark.subject[:-1], lambda is_function: is_function == is_call)


def _symbol_offers(site: Site, path: tuple[str, ...], is_likely: Callable[[bool], bool]) -> Iterator[Offer]:
    found = list(islice(scope.symbols(site, path), 20 * MOST_NAMES))
    found.sort(key=lambda each: (each[0] != site.word, not is_likely(signature_of(each[1]) is not None)))
    for label, node in found[:MOST_NAMES]:
        yield Offer(label, "symbol", _detail(symbol_type(node)) or node.template.name)


def _alias_offers(site: Site, sigil: str, is_location: bool = False, probe: Probe | None = None) -> Iterator[Offer]:
    def misfit(value: Type | Attribute | None) -> bool:
        with suppress(Undecided):
            if probe and probe.class_key and value:
                return not probe.is_instance(value, probe.class_key)
        return isinstance(value, LocationAttr) != is_location

    found: Iterator[AliasNode] = islice(scope.aliases(site, sigil, may_follow=is_location), 20 * MOST_NAMES)
    found = (
        node for node in found if not ((is_location or (probe and probe.class_key)) and misfit(node.template.value))
    )
    for node in sorted(found, key=lambda node: (node.names[0] != site.word, misfit(node.template.value)))[:MOST_NAMES]:
        yield Offer(node.names[0], "alias", _detail(node.template.value))


def _types(reading: Reading) -> Iterator[Offer]:
    site, probe = reading.site, reading.trial("!")
    if not probe.is_alias or not _admits(probe, "Type"):
        return
    if probe.class_key and probe.class_key[0] == "!":
        yield Offer(probe.class_key, "type")
    is_nested = bool(reading.brackets) and reading.text[reading.brackets[-1]] == "<"
    if not is_nested and not probe.takes_attribute:
        yield from implied_types(reading)
    nearby = site.nearby_types
    if is_nested:
        nearby = [*elements(nearby), *(type for type in nearby if not isinstance(type, ShapedType))]
    yield from (Offer(text, "type") for text in map(partial(spell, site), nearby) if len(text) < _LONGEST_DETAIL)
    yield from (Offer(keyword, "type") for keyword in sorted(type_keywords(), key=_is_exotic))
    yield from _alias_offers(site, "!")
    yield from (Offer(keyword, "type") for keyword in _INTEGERS if keyword.startswith(site.word))
    yield from catalogue.dialect_values(site, "!")


def _is_exotic(keyword: str) -> bool:
    return keyword != keyword.lower() or keyword in ("none", "tuple", "tf32", "f80", "f128")


def _attributes(reading: Reading) -> Iterator[Offer]:
    site, probe = reading.site, reading.trial("#")
    if _role(probe) is Role.LOCATION_USE:
        yield from _alias_offers(site, "#", is_location=True)
    # Just after a value, `#` would start a result number.
    has_hash, probe = probe.is_alias, probe if probe.is_alias else reading.trial(NOTHING)
    if not (has_hash or probe.takes_attribute):
        return
    key, aliases = probe.class_key or "", _alias_offers(site, "#", probe=probe) if has_hash else iter(())
    if key.startswith("#") and has_hash:
        yield Offer(key, "attribute", probe.constraint.label if probe.constraint else "")
    starts = next((starts for name, starts in _STARTS.items() if name in key), None)
    yield from islice(aliases, 2)
    yield from (Offer(keyword, "attribute") for keyword in (attribute_keywords() if starts is None else starts))
    yield from aliases
    if starts is None and has_hash:
        yield from catalogue.dialect_values(site, "#")


def _words(reading: Reading) -> Iterator[Offer]:
    """Mnemonics, attribute names, map identifiers, enum cases, and the keywords of clauses."""
    yield from catalogue.mnemonics(reading.site)
    probe = reading.trial("")
    if probe.taken_keys is not None:
        yield from (offer for offer in _keys(reading.site, probe) if offer.label not in probe.taken_keys)
    if (mark := probe.own_mark) and mark.role is Role.IDENTIFIER:
        yield Offer(f"{'s' if mark.subject.is_symbol else 'd'}{mark.subject.position}", "value", "a new identifier")
    identifiers = {mark.subject.name: mark.subject for mark in probe.marks if mark.role is Role.IDENTIFIER}
    builtin = {*type_keywords(), *attribute_keywords()} if reading.trial("!").is_alias else ()
    for word in probe.choices:
        if identifier := identifiers.get(word):
            yield Offer(word, "value", f"{'symbol' if identifier.is_symbol else 'dimension'} {identifier.position}")
        elif word not in builtin:
            yield Offer(word, "case")


def _keys(site: Site, probe: Probe) -> Iterator[Offer]:
    definition = probe.template.definition
    unset = [part for part in definition.attributes.values() if part.name not in probe.attributes] if definition else []
    for part in sorted(unset, key=lambda part: bool(part.arity) or part.has_default):
        yield Offer(part.name, "key", constraint_label(part))
    if definition and probe.template.is_generic:
        yield from (Offer(name, "key") for name in sorted(definition.inherent.difference(definition.attributes)))
    for node in sorted(site.neighbours, key=lambda node: node.template.name != probe.template.name):
        inherent = node.template.definition.inherent if node.template.definition else ()
        arguments = (each.attributes for body in node.bodies for each in body.entry.template.arguments)
        names = chain(node.template.attributes, *arguments)
        yield from (Offer(bare_or_quoted(name), "key") for name in names if name not in inherent)
    yield from (Offer(name, "key") for name in site.context.hooks.attribute_invariants if "*" not in name)


def _ops(reading: Reading) -> Iterator[Offer]:
    probe = reading.trial('"' if reading.site.word.startswith('"') else "")
    if _role(probe) is Role.OP_NAME:
        yield from catalogue.ops(reading.site, probe)


def _quoted_cases(reading: Reading) -> Iterator[Offer]:
    """Where an op's own syntax takes a string, it is most likely one of the op's enums."""
    probe = reading.trial('"')
    has_bare_cases = reading.trial("").choices and not reading.trial("").takes_attribute
    if probe.is_taken and (reading.site.word.startswith('"') or not has_bare_cases):
        parts = probe.definition.attributes.values() if probe.template.definition and not reading.brackets else ()
        enums = [part.constraint.enum for part in parts if part.name not in reading.trial(NOTHING).attributes]
        cases = [case for enum in enums if enum and _admits(probe, "String") for case in enum.cases]
        yield from (Offer(f'"{case}"', "case") for case in probe.choices or cases)


_BY_SIGIL: dict[str, Callable[[Reading], Iterator[Offer]]] = {
    "%": _values,
    "^": _blocks,
    "@": _symbols,
    "#": _attributes,
    "!": _types,
    '"': lambda reading: chain(_ops(reading), _quoted_cases(reading)),
}
