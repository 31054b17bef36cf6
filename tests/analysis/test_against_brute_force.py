"""Simpler forms, ranges, warnings and their witnesses, against running everything."""

import itertools
import random
import re

import pytest

from mlir_ls.analysis.affine.simplify import holds_everything, is_empty, simplified
from mlir_ls.base.positions import Position
from mlir_ls.ide.diagnostics.findings import all_findings
from mlir_ls.ide.presentation.affine_hover import explain_value
from random_nests import Program, expression, spelt, value
from support import document, errors, mlir_opt

pytest.importorskip("islpy")

NAMES = ["d0", "d1", "s0"]
POINTS = list(itertools.product(range(-5, 6), range(-4, 5), (-3, 0, 2)))


def structure(text):
    return document(f"#it = {text}").fragments[0].sema.root.items[0].template.value


def random_map(rng):
    trees = [expression(rng, NAMES, 4) for _ in range(2)]
    return trees, f"affine_map<(d0, d1)[s0] -> ({', '.join(map(spelt, trees))})>"


def test_a_simplified_map_has_the_same_values():
    rng = random.Random(1)
    for _ in range(150):
        trees, text = random_map(rng)
        results = simplified(structure(text)).results
        for point in rng.sample(POINTS, 40):
            wanted = [value(tree, dict(zip(NAMES, point))) for tree in trees]
            assert [each.evaluate(point[:2], point[2:]) for each in results] == wanted, text


def test_a_simplified_map_is_spelt_as_the_compiler_spells_it():
    rng = random.Random(2)
    texts = [random_map(rng)[1] for _ in range(300)]
    ops = "\n".join(f'"x.y"() {{m = {text}}} : () -> ()' for text in texts)
    run = mlir_opt(f"func.func @f() {{\n{ops}\nreturn\n}}", "--affine-simplify-structures", "--mlir-print-local-scope")
    assert [str(simplified(structure(text))) for text in texts] == re.findall(r"m = (.*)\}", run.stdout)


def test_a_simplified_set_holds_the_same_points():
    rng = random.Random(3)
    for _ in range(100):
        tests = [(expression(rng, NAMES, 2), rng.random() < 0.3) for _ in range(rng.randint(1, 3))]
        body = ", ".join(f"{spelt(tree)} {'==' if equal else '>='} 0" for tree, equal in tests)
        points = structure(f"affine_set<(d0, d1)[s0] : ({body})>")
        simpler, verdicts = simplified(points).constraints, set()
        for point in POINTS[::3]:
            wanted = holds((value(tree, dict(zip(NAMES, point))), equal) for tree, equal in tests)
            assert holds((each.evaluate(point[:2], point[2:]), equal) for each, equal in simpler) == wanted, body
            verdicts.add(wanted)
        assert not (is_empty(points) and True in verdicts) and not (holds_everything(points) and False in verdicts)


def holds(tests):
    return all(found == 0 or (found > 0 and not equal) for found, equal in tests)


def warnings_of(program, traces):
    """The line and the dimension of each, once its witness and each hint have been confirmed."""
    assert errors(program.text) == []
    found = set()
    for each in all_findings(document(program.text)):
        line = each.range.start.line
        if each.code == "never-runs":
            assert not any(trace[line, int("else" in each.message)] for trace in traces), (each, program.text)
            continue
        if each.code == "race":
            continue  # `test_dependences.py` confirms those.
        dimension = int(re.search(r"dimension (\d)", each.message)[1])
        witness = {name: int(number) for name, number in re.findall(r"(%\w+) = (-?\d+)", each.message)}
        index = int(re.search(r"covers (-?\d+)" if "covers" in each.message else r"index (-?\d+)", each.message)[1])
        if "%n" in witness or len(traces) == 1:
            passes = (program.run(witness["%n"]) if "%n" in witness else traces[0])[line]
            values = next(values for values in passes if witness.items() <= values.items())
            assert program.is_outside(line, dimension, values), (each, program.text)
            assert value(program.accesses[line][0][dimension], values) == index
        found.add((line, dimension))
    return found


def static_faults(seeds):
    """How many there are, and how many were found."""
    real_count = found_count = 0
    for seed in seeds:
        program = Program(random.Random(seed))
        trace = program.run()
        places = itertools.product(program.accesses, range(2))
        real = {place for place in places if any(program.is_outside(*place, values) for values in trace[place[0]])}
        found = warnings_of(program, [trace])
        assert found <= real, program.text
        real_count, found_count = real_count + len(real), found_count + len(found)
    return real_count, found_count


def test_the_faults_of_static_nests_are_found():
    real, found = static_faults(range(100))
    assert real > 200 and found >= 0.98 * real


def faults_with_an_unknown(seeds):
    count = 0
    for seed in seeds:
        program = Program(random.Random(seed), has_unknown=True)
        traces = [program.run(n) for n in (-50, -3, -1, 0, 1, 2, 3, 5, 8, 50)]
        for line, dimension in warnings_of(program, traces):
            runs = [[program.is_outside(line, dimension, values) for values in trace[line]] for trace in traces]
            assert all(map(any, runs)) or all(map(all, runs)), (line, program.text)
            count += 1
    return count


def test_a_warning_holds_for_every_value_of_an_unknown():
    assert faults_with_an_unknown(range(100, 120)) > 20


def test_ranges_are_those_of_a_run():
    exact = total = 0
    for seed in range(200, 230):
        program = Program(random.Random(seed))
        trace, opened = program.run(), document(program.text)
        for name, line in program.defined.items():
            found = opened.occurrence_at(Position(line, program.lines[line].index(name)))
            (text,) = explain_value(found.entity)
            ends = [int(each) for each in re.findall(r"-?\d+", text.split(", ")[0])]
            if "within" in text:
                assert all(ends[0] <= each <= ends[1] for each in trace[name]), (name, program.text)
            elif trace[name]:
                assert (ends[0], ends[-1]) == (min(trace[name]), max(trace[name])), (name, program.text)
            else:
                assert "empty" in text, (name, program.text)
            exact, total = exact + ("within" not in text), total + 1
    assert exact >= 0.95 * total > 100
