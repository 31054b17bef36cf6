"""Loops' verdicts, distances and races, against running the loops."""

import random
from collections import Counter

from mlir_ls.analysis.affine.scope import Scopes
from mlir_ls.analysis.memory.loops import Loop
from mlir_ls.analysis.memory.verdicts import verdict_on
from mlir_ls.ide.diagnostics.findings import all_findings
from random_loops import CONCURRENT, Loops
from support import document


def compare_with_running(seeds):
    """Counts the verdicts of each kind."""
    counts = Counter()
    for seed in seeds:
        program = Loops(random.Random(seed))
        opened = document(program.text)
        assert not opened.fragments[0].problems, program.text
        races = {each.range.start.line for each in all_findings(opened) if each.code == "race"}
        for op in opened.fragments[0].sema.root.walk():
            if op.line in program.kinds:
                counts[_compare(program, Loop(op, Scopes()), races)] += 1
    return counts


def _compare(program, loop, races):
    line, verdict = loop.op.line, verdict_on(loop)
    carried, where = program.carried_by(line), f"line {line + 1} of\n{program.text}"
    if verdict.kind == "unknown":
        assert line not in races or carried, where
        return verdict.kind
    assert (verdict.kind == "parallel") == (not carried), where
    assert (line in races) == (bool(carried) and program.kinds[line] in CONCURRENT), where
    if dependence := verdict.dependence:
        level = next(n for n, (low, _) in enumerate(dependence.distance) if low)
        distances = carried[dependence.source.op.line, dependence.target.op.line]
        distances = [each for each in distances if each[level] and not any(each[:level])]
        assert [(min(each), max(each)) for each in zip(*distances)] == [*dependence.distance], where
    if (trips := loop.trips[0]) and trips.is_exact:
        assert (min(program.trips[line]), max(program.trips[line])) == trips.interval, where
    for touch, count in loop.footprints() if loop.op.block.region.depth == 1 else ():
        assert count == program.first_footprint(line, touch.origin.value.name), where
    return verdict.kind


def test_verdicts_distances_and_races_are_those_of_running_the_loops():
    counts = compare_with_running(range(120))
    assert min(counts["parallel"], counts["sequential"]) > 50 and counts["unknown"] <= counts.total() // 50
