"""The values, blocks, symbols and aliases that the cursor can see, the nearest first."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterator
from functools import cache
from itertools import chain, islice
from operator import attrgetter

from ...ir.attributes import bare_or_quoted
from ...ir.base import Type
from ...sema.dominance import dominators_of
from ...syntax.tree.nodes import AliasNode, BlockNode, Node, OpNode, RegionNode
from .offers import matcher
from .site import Site, block_at

_REACH = 100
"""How many items are looked at on each side of the cursor, and how many more names are sought by the word."""
_MOST_RESULTS = 64


def values(site: Site, is_in_item: bool) -> Iterator[tuple[str, Type]]:
    """`is_in_item`: the cursor is in the item before it, whose own results it therefore cannot use."""
    word = site.word.partition("#")[0] or "%"
    seen: set[str] = set()
    for region, index in site.enclosing():
        for name, types in _visible(region, index, is_in_item, word):
            if name[0] != "%" or name in seen:
                continue
            seen.add(name)
            if len(types) == 1:
                yield name, types[0]
            else:
                yield from ((f"{name}#{number}", type) for number, type in enumerate(types[:_MOST_RESULTS]))
        if region.form.is_isolated:
            return
        is_in_item = True


def _visible(region: RegionNode, index: int, is_in_item: bool, word: str) -> Iterator[tuple[str, tuple[Type, ...]]]:
    items, home = region.items, block_at(region, index)
    is_graph = region.form.may_be_graph and not region.labels[1:]
    dominators = dominators_of(region) if region.labels else None

    own = items[index] if is_in_item and index >= 0 else None
    dominates = cache(lambda block: dominators is None or dominators.dominates(block, home))

    def is_visible(node: Node) -> bool:
        if node.block is not home:
            return dominates(node.block)
        is_above = index >= 0 and not items[index].precedes(node)
        return node is home or (node is not own and (is_above or is_graph))

    above = items[max(index - _REACH, 0) : index + 1][::-1]
    below = items[index + 1 : index + _REACH] if is_graph or region.labels else []
    for node in chain(above, (home, region.entry), below):
        if node.template.defines and is_visible(node):
            yield from zip(node.names, node.template.defines)
    if len(items) > _REACH:
        names = region.names
        matching = chain([word] * (word in names), (name for name in names if name.startswith(word)))
        visible = (name for name in matching if is_visible(names[name]))
        yield from ((name, names[name].types_of(name)) for name in islice(visible, _REACH))


def blocks(site: Site) -> Iterator[BlockNode]:
    """Those below come first. A region's first block can be no successor."""
    region = site.region
    labels, first = region.labels, region.first_block
    index = bisect_left(labels, site.position, key=attrgetter("position"))
    around = chain(labels[index : index + 8], labels[max(index - 8, 0) : index][::-1], labels[index + 8 :], labels)
    return (label for label in around if label is not first and label.label.startswith(site.word))


def symbols(site: Site, path: tuple[str, ...]) -> Iterator[tuple[str, OpNode]]:
    """Those inside the symbol with this path; with no path, those of each symbol table around."""
    tables = [region for region, _ in site.enclosing() if may_hold_symbols(region)]
    if path:
        parent = symbol(site, path)
        tables = list(parent.bodies[:1]) if parent else []
    matches = matcher(site.word)
    for table in tables:
        for key, node in table.names.items():
            if key[0] in "@?" and isinstance(node, OpNode):
                label = f"@{bare_or_quoted(key.partition('@')[2])}"
                if matches(label):
                    yield label, node


def symbol(site: Site, path: tuple[str, ...]) -> OpNode | None:
    regions, found = [region for region, _ in site.enclosing()], None
    for name in path:
        nodes = (region.names.get(key) for key in (f"@{name}", f"?@{name}") for region in regions)
        found = next((node for node in nodes if isinstance(node, OpNode)), None)
        regions = list(found.bodies[:1]) if found else []
    return found


def aliases(site: Site, sigil: str, may_follow: bool = False) -> Iterator[AliasNode]:
    """An alias must be defined above its use, except for a location's."""
    matches = matcher(site.word)
    for name, node in site.tree.root.names.items():
        if name[0] == sigil and isinstance(node, AliasNode) and node is not site.item:
            is_defined = may_follow or node.position < site.position
            if is_defined and matches(name):
                yield node


def may_hold_symbols(region: RegionNode) -> bool:
    definition = region.owner.template.definition
    return definition is None or "SymbolTable" in definition.traits
