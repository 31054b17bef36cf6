"""Lines two sequences up, by keys that say less and less."""

from __future__ import annotations

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from difflib import SequenceMatcher

Keys = Sequence[Hashable]
Pair = tuple[int, int]
_MOST_COMPARISONS = 1_000_000


def aligned(levels: Sequence[tuple[Keys, Keys]]) -> list[Pair]:
    """In order. The last level's keys are equal in each pair, and the others say which of the equal ones to take."""
    pairs: list[Pair] = []
    gaps = [(range(len(levels[0][0])), range(len(levels[0][1])), 0)]
    while gaps:
        left, right, level = gaps.pop()
        if level == len(levels):
            pairs += _by_longest_runs(*levels[-1], left, right)
        elif left and right:
            anchors = _common_ends(*levels[level], left, right) or _ascending(_as_often(*levels[level], left, right))
            pairs += anchors
            gaps += [(*gap, level + (not anchors)) for gap in gaps_between(anchors, left, right)]
    return sorted(pairs)


def gaps_between(pairs: Sequence[Pair], left: range, right: range) -> Iterator[tuple[range, range]]:
    first, second = left.start, right.start
    for one, other in [*pairs, (left.stop, right.stop)]:
        if first < one or second < other:
            yield range(first, one), range(second, other)
        first, second = one + 1, other + 1


def _common_ends(old: Keys, new: Keys, left: range, right: range) -> list[Pair]:
    def common(one: range, other: range) -> list[Pair]:
        count = next((n for n, (a, b) in enumerate(zip(one, other)) if old[a] != new[b]), None)
        return [*zip(one[:count], other[:count])]

    above = common(left, right)
    return above + common(left[len(above) :][::-1], right[len(above) :][::-1])[::-1]


def _as_often(old: Keys, new: Keys, left: range, right: range) -> list[Pair]:
    """Of the keys that come equally often on both sides, the first with the first, and so on."""
    places: dict[Hashable, tuple[list[int], list[int]]] = defaultdict(lambda: ([], []))
    for side, (keys, indices) in enumerate(((old, left), (new, right))):
        for index in indices:
            places[keys[index]][side].append(index)
    return sorted(pair for one, other in places.values() if len(one) == len(other) for pair in zip(one, other))


def _ascending(pairs: list[Pair]) -> list[Pair]:
    """The most that do not cross."""
    ends: list[int] = []
    lengths = []
    for _, other in pairs:
        length = bisect_left(ends, other)
        ends[length : length + 1] = [other]
        lengths.append(length)
    kept: list[Pair] = []
    for pair, length in zip(reversed(pairs), reversed(lengths)):
        if length == len(ends) - len(kept) - 1:
            kept.append(pair)
    return kept[::-1]


def _by_longest_runs(old: Keys, new: Keys, left: range, right: range) -> list[Pair]:
    if len(left) * len(right) > _MOST_COMPARISONS:
        return []
    matcher = SequenceMatcher(None, old[left.start : left.stop], new[right.start : right.stop], autojunk=False)
    return [(left[a + n], right[b + n]) for a, b, size in matcher.get_matching_blocks() for n in range(size)]
