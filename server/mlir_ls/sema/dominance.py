"""Which blocks of a region dominate which, by their labels."""

from __future__ import annotations

from ..syntax.tree.nodes import BlockNode, RegionNode


class Dominators:
    """By Cooper, Harvey and Kennedy's iteration. Labels stand for blocks, so rereading a label changes nothing."""

    def __init__(self, region: RegionNode) -> None:
        successors: dict[str, list[str]] = {}
        for block in region.blocks:
            successors.setdefault(block.label, block.last.successor_names if block.last else [])
        self._labels = _reverse_postorder(successors)
        self._numbers = {label: number for number, label in enumerate(self._labels)}
        self._predecessors: list[list[int]] = [[] for _ in self._labels]
        for number, label in enumerate(self._labels):
            for successor in successors[label]:
                if successor in self._numbers:
                    self._predecessors[self._numbers[successor]].append(number)
        self._parents = self._immediate_dominators()
        self._starts, self._sizes = self._intervals()

    def reaches(self, block: BlockNode) -> bool:
        return block.label in self._numbers

    def dominates(self, first: BlockNode, second: BlockNode) -> bool:
        if first is first.region.entry:
            return True
        one, other = self._numbers.get(first.label), self._numbers.get(second.label)
        if other is None or one is None:
            return other is None
        return 0 <= self._starts[other] - self._starts[one] < self._sizes[one]

    def differences(self, earlier: Dominators) -> set[str]:
        """The labels of the blocks that are reached, and have other dominators than before."""
        changed: set[str] = set()
        for label, parent in zip(self._labels, self._parents):
            before = earlier._numbers.get(label)
            dominator = self._labels[parent]
            if before is None or earlier._labels[earlier._parents[before]] != dominator or dominator in changed:
                changed.add(label)
        return changed

    def _immediate_dominators(self) -> list[int]:
        parents = [0] + [-1] * (len(self._labels) - 1)
        is_settled = False
        while not is_settled:
            is_settled = True
            for number in range(1, len(parents)):
                # The deepest first, or a chain of blocks that all branch here is climbed from each.
                parent = -1
                for other in reversed(self._predecessors[number]):
                    if parents[other] < 0:
                        continue
                    if parent < 0:
                        parent = other
                    while parent != other:
                        parent, other = (parents[parent], other) if parent > other else (parent, parents[other])
                if parents[number] != parent:
                    parents[number], is_settled = parent, False
        return parents

    def _intervals(self) -> tuple[list[int], list[int]]:
        """Where each block's subtree starts in a preorder of the dominator tree, and its size."""
        sizes = [1] * len(self._parents)
        for number in range(len(sizes) - 1, 0, -1):
            sizes[self._parents[number]] += sizes[number]
        starts, free = [0] * len(sizes), [1] * len(sizes)
        for number in range(1, len(sizes)):
            starts[number] = free[self._parents[number]]
            free[self._parents[number]] += sizes[number]
            free[number] = starts[number] + 1
        return starts, sizes


def dominators_of(region: RegionNode) -> Dominators:
    if not isinstance(region.dominators, Dominators):
        region.dominators = Dominators(region)
    return region.dominators


def blocks_with_new_dominators(region: RegionNode) -> set[str] | None:
    """Forget the region's dominators, and give the labels of the blocks for which that matters; None for all."""
    earlier, region.dominators = region.dominators, None
    now = dominators_of(region)
    return now.differences(earlier) if isinstance(earlier, type(now)) else None


def _reverse_postorder(successors: dict[str, list[str]]) -> list[str]:
    order: list[str] = []
    stack = [(label, iter(successors[label])) for label in list(successors)[:1]]
    seen = {label for label, _ in stack}
    while stack:
        for successor in stack[-1][1]:
            if successor in successors and successor not in seen:
                seen.add(successor)
                stack.append((successor, iter(successors[successor])))
                break
        else:
            order.append(stack.pop()[0])
    return order[::-1]
