"""A function's blocks, or an op's slice, in Graphviz's language. Each node's `id` is `L` and its line."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence

from ...sema import BlockNode, Node, OpNode, RegionNode, Semantics
from ..presentation.markdown import shortened
from .pieces import spelling, uses_in
from .slices import needed_by

MOST_NODES = 60
_LONGEST_LINE = 70
_MOST_LINES = 8
Edge = tuple[Node, Node, str]


def graph_of(sema: Semantics, op: OpNode, depth: int | None = None) -> str:
    body = next((each for each in op.bodies if each.first_block), None)
    if body and (body.form.is_isolated or len(body.blocks) > 1):
        distances, edges = _blocks(body)
        are_blocks = True
    else:
        distances = dict[Node, int](needed_by(sema, op).items())
        edges = [(value[0].definer, user, spelling(value)) for user in distances for _, value in uses_in(sema, user)]
        for source, user, _ in edges:
            distances.setdefault(source, distances[user] + 1)
        are_blocks = False
    reach = min(_deepest_that_fits(distances.values()), len(distances) if depth is None else depth)
    shown = [node for node, distance in distances.items() if distance <= reach][: 4 * MOST_NODES]
    numbers = {node: number for number, node in enumerate(shown)}
    lines = [
        "digraph {",
        '  node [shape=box, fontname="Courier", fontsize=11]; edge [fontname="Courier", fontsize=10];',
    ]
    if len(shown) < len(distances):
        note = f"Cut to a depth of {reach}: {len(shown)} of {len(distances)} nodes."
        lines.append(f"  label={_quoted([note])}; labelloc=t;")
    for node, number in numbers.items():
        owner = node.region.owner if isinstance(node, BlockNode) and node.is_entry else node
        text = (
            _block_lines(sema, node)
            if are_blocks and isinstance(node, BlockNode)
            else [sema.line(sema.line_of(owner)).strip()]
        )
        style = ", style=bold" if node is op else ", style=dashed" * (isinstance(node, BlockNode) and not are_blocks)
        lines.append(f'  n{number} [id="L{sema.line_of(owner) + 1}", label={_quoted(text)}{style}];')
    for source, target, label in dict.fromkeys(edges):
        if source in numbers and target in numbers:
            lines.append(f"  n{numbers[source]} -> n{numbers[target]}{f' [label={_quoted([label])}]' * bool(label)};")
    return "\n".join([*lines, "}", ""])


def _blocks(region: RegionNode) -> tuple[dict[Node, int], list[Edge]]:
    """Those that are never reached count as furthest."""
    distances: dict[Node, int] = {region.blocks[0]: 0}
    edges: list[Edge] = []
    successors = {
        block: [
            each
            for name in (block.last.successor_names if block.last else ())
            if isinstance(each := region.names.get(name), BlockNode)
        ]
        for block in region.blocks
    }
    pending = [region.blocks[0]]
    for block in pending:
        for target in successors[block]:
            if target not in distances:
                distances[target] = distances[block] + 1
                pending.append(target)
    for block, targets in successors.items():
        edges += [(block, target, str(n) * (len(targets) > 1)) for n, target in enumerate(targets)]
    beyond = max(distances.values()) + 1
    return {block: distances.get(block, beyond) for block in region.blocks}, edges


def _block_lines(sema: Semantics, block: BlockNode) -> list[str]:
    """Its start and its end."""
    items = block.items
    kept = items if len(items) <= _MOST_LINES else [*items[: _MOST_LINES - 2], None, items[-1]]
    lines = [
        sema.line(sema.line_of(each)).strip() if each else f"… {len(items) - _MOST_LINES + 1} more" for each in kept
    ]
    return ["(entry)"] * block.is_entry + lines


def _deepest_that_fits(distances: Iterable[int]) -> int:
    counts, total, depth = Counter(distances), 0, 1
    for distance in sorted(counts):
        total += counts[distance]
        if total > MOST_NODES:
            break
        depth = max(distance, 1)
    return depth


def _quoted(lines: Sequence[str]) -> str:
    """Set flush left. Graphviz would read `&` as the start of an entity, and `\\` as that of an escape."""
    texts = (
        shortened(each, _LONGEST_LINE).replace("\\", "\\\\").replace('"', '\\"').replace("&", "&amp;") for each in lines
    )
    return '"' + "".join(f"{each}\\l" for each in texts) + '"'
