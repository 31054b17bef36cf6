"""Offers from the definitions: dialects, and their ops, types and attributes."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator

from ...ods.caches import per_context
from ...ods.context import Context
from ...ods.model.definitions import Dialect, OpDefinition
from ...ods.model.documentation import Documentation
from ...syntax.tree.nodes import OpNode
from ...syntax.tree.templates import OpTemplate
from ..presentation.markdown import escaped
from ..presentation.op_hover import op_documentation
from .offers import Kind, Offer, matcher, text_of
from .probe import Probe
from .scope import may_hold_symbols
from .site import Site, open_angles
from .snippets import has_custom_form, op_snippet
from .stops import escape

_EVERYWHERE = ("func", "arith", "scf", "builtin")
_BIG_DIALECT = 120
_LONGEST_BODY = 2000
_OUTERMOST = ("func.func", "builtin.module")
_search_long_spelling = re.compile(r"([#!])(\w+)<$").search
_find_prefixes = re.compile(r"(?<![\w%@^.])(\w+)\.").findall


def ops(site: Site, probe: Probe) -> Iterator[Offer]:
    """The ops in use nearby, then the dialects, then the other ops of the dialects in use."""
    is_outermost = may_hold_symbols(site.region)
    used = [node.template for node in site.neighbours if node.template.name and not node.template.error]
    is_generic = site.word.startswith('"') if site.word else bool(used) and all(each.is_generic for each in used[:3])
    matches = matcher(site.word)

    def offers(name: str, definition: OpDefinition | None, is_quoted: bool) -> Iterator[Offer]:
        is_quoted |= definition is not None and not has_custom_form(definition)
        bare = name.removeprefix(f"{probe.dialect}.")
        for label in [f'"{name}"'] if is_quoted else [name] if "." in bare or bare == name else [bare, name]:
            if matches(label) and (definition is None or _suits(site, probe, definition)):
                offer = _op(site.context, label, definition, site.context.documentation.get(name))
                yield offer._replace(snippet=None) if site.tail.strip() else offer

    dialects = _dialects(site, [template.name.partition(".")[0] for template in used])
    for definition in _terminators(site) if _is_at_end(site) and not probe.result_count else ():
        yield from offers(definition.name, definition, is_generic)
    for template in _likeliest([each for each in used if is_outermost or not each.symbol], probe.result_count):
        yield from offers(template.name, template.definition, is_generic if site.word else template.is_generic)
    if is_outermost and not probe.result_count:
        for name in _OUTERMOST:
            yield from offers(name, site.context.op(name), is_generic)
    yield from _dialect_names(site, '"' * site.word.startswith('"'))
    # One big dialect is not to crowd out the small ones.
    for dialect in sorted(dialects, key=lambda dialect: len(dialect.mnemonics) > _BIG_DIALECT):
        for mnemonic in sorted(dialect.mnemonics):
            if matches(f'"{dialect.name}.{mnemonic}"'):
                yield from offers(f"{dialect.name}.{mnemonic}", dialect.op(mnemonic), is_generic)


def dialect_values(site: Site, sigil: str) -> Iterator[Offer]:
    """The types or attributes of the dialects in use, then the names of the others."""
    used = [*_find_prefixes(site.head[-200:])[::-1], *(node.template.name for node in site.neighbours)]
    kind: Kind = "type" if sigil == "!" else "attribute"
    for dialect in _dialects(site, [name.partition(".")[0] for name in used]):
        yield from (Offer(key, kind) for key in sorted(dialect.attr_or_type_keys) if key[0] == sigil)
    yield from _dialect_names(site, sigil) if site.word else ()


def mnemonics(site: Site) -> Iterator[Offer]:
    """In the long spelling, as in `#gpu<dim x>`."""
    opened = _search_long_spelling(site.head[-200:])
    dialect = site.context.dialect(opened[2]) if opened else None
    if opened and dialect:
        keys = (key for key in sorted(dialect.attr_or_type_keys) if key[0] == opened[1])
        yield from (Offer(key.partition(".")[2], "type" if key[0] == "!" else "attribute") for key in keys)


def parameters(site: Site) -> Iterator[Offer]:
    """Those of the type or attribute around the cursor. Where C++ reads it, they are often its keys."""
    text = site.text_since(site.item.position)[-_LONGEST_BODY:] if site.item else ""
    for word in reversed(open_angles(text)):
        if word[0][0] in "#!" and (definition := site.context.attr_or_type(word[0])):
            written = set(re.findall(r"\w+", text[word.end() :]))
            for name in definition.parameters:
                spellings = dict.fromkeys([name, re.sub(r"(?<=[a-z])[A-Z]", r"_\g<0>", name).lower()])
                yield from (Offer(each, "key") for each in spellings if written.isdisjoint(spellings))
            return


def _dialects(site: Site, used: list[str]) -> list[Dialect]:
    """The one that the word names; else those in use, those named after a type in use, and the commonest."""
    named, dot, _ = site.word.lstrip('"!#').partition(".")
    kinds = [text_of(type).lstrip("!").replace("<", ".").partition(".")[0] for type in site.nearby_types]
    names = [named] if dot and site.context.dialect(named) else [named, *used, *kinds, *_EVERYWHERE]
    return [dialect for name in dict.fromkeys(names) if (dialect := site.context.dialect(name))]


def _dialect_names(site: Site, sigil: str) -> Iterator[Offer]:
    if "." not in site.word:
        yield from (Offer(f"{sigil}{name}.", "dialect", "dialect") for name in site.context.dialect_names)


def _is_at_end(site: Site) -> bool:
    """Whether no op follows in the block."""
    below = (node for node in site.region.items[site.index + 1 : site.index + 4] if node.line > site.position.line)
    return not isinstance(next(below, None), OpNode)


def _terminators(site: Site) -> Iterator[OpDefinition]:
    """Those made for the op around the cursor."""
    if owner := site.region.owner.template.definition:
        for definition in filter(None, map(owner.dialect.op, sorted(owner.dialect.mnemonics))):
            is_made_for_it = owner.name in definition.parents or definition.name == owner.terminator
            if "IsTerminator" in definition.traits and (is_made_for_it or not definition.parents):
                yield definition


def _likeliest(used: list[OpTemplate], result_count: int) -> list[OpTemplate]:
    """By how near and how often each is used, among those with as many results."""
    weights: Counter[str] = Counter()
    for distance, template in enumerate(used):
        weights[template.name] += 1000 // (distance + 3) * (8 if bool(template.defines) == bool(result_count) else 1)
    templates = {template.name: template for template in reversed(used)}
    return [templates[name] for name, _ in weights.most_common()]


def _suits(site: Site, probe: Probe, definition: OpDefinition) -> bool:
    """Until a word narrows the list, ops that cannot stand here are left out."""
    if site.word:
        return True
    owner = site.region.owner.template
    is_misplaced = definition.parents and owner.definition and owner.name not in definition.parents
    is_misplaced = is_misplaced or ("IsTerminator" in definition.traits and not _is_at_end(site))
    return not is_misplaced and (bool(definition.results) or not probe.result_count)


@per_context
def _op(_: Context, label: str, definition: OpDefinition | None, documentation: Documentation | None) -> Offer:
    """The documentation may be read later than the definition, and so is part of the key."""
    if definition is None:
        return Offer(label, "op", documentation=escaped(documentation.summary) if documentation else "")
    rest = op_snippet(definition, label.startswith('"'))
    return Offer(label, "op", "", "\n\n".join(op_documentation(definition)), escape(label) + rest if rest else None)
