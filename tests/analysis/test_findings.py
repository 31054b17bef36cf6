"""Warnings and hints: what they say, when they keep silent, and how they follow edits."""

import random
import re
import subprocess
import sys

import pytest

from documents.edits import apply, random_edit
from mlir_ls.analysis.affine import exact, questions
from mlir_ls.analysis.examiner import Examiner
from mlir_ls.base.positions import Position, Range
from mlir_ls.ide.diagnostics.findings import all_findings, findings_so_far
from random_nests import Program
from support import document, errors

HEADER = "func.func @f(%m: memref<40xf32>, %any: memref<?x8xf32>, %n: index, %flag: i1) {\n"
LOAD = "affine.load %m[{}] : memref<40xf32>".format
HOLED = f"""affine.for %i = 0 to 50 {{
  affine.if affine_set<(d0) : (d0 mod 7 - 5 == 0, 45 - d0 >= 0)>(%i) {{ {LOAD("%i")} }} }}"""


def found(body):
    text = f"{HEADER}{body}\nreturn\n}}"
    assert errors(text) == []
    return [each.message for each in all_findings(document(text))]


def loop(body, bounds="0 to 41"):
    return f"affine.for %i = {bounds} {{\n{body}\n}}"


@pytest.mark.parametrize(
    ("body", "message"),
    [
        (loop(LOAD("%i + 1"), "0 to 40"), "index 40 is outside 0..39 when %i = 39"),
        (loop(LOAD("%i floordiv 8"), "-1 to 4"), "index -1 is outside 0..39 when %i = -1"),
        (f"%c = arith.constant 40 : index\n{LOAD('%c')}", "index 40 is outside 0..39"),
        (
            loop("affine.vector_load %m[%i] : memref<40xf32>, vector<16xf32>", "0 to 40 step 16"),
            "index 40 is outside 0..39 when %i = 32 (the vector covers 32..47)",
        ),
        (
            loop("affine.load %any[%n, %i] : memref<?x8xf32>", "0 to 9"),
            "index 8 is outside 0..7 when %i = 8 (dimension 1)",
        ),
        (
            loop("affine.load %any[%i - 1, 0] : memref<?x8xf32>"),
            "index -1 is negative when %i = 0 (dimension 0)",
        ),
        (LOAD("%n mod 4 + 40"), "index 40 is outside 0..39 when %n = 0, and no other %n avoids that"),
        (
            "%c = arith.constant 0 : index\n%size = memref.dim %m, %c : memref<40xf32>\n"
            f"%twice = arith.addi %size, %size : index\n{loop(LOAD('%i'), '0 to %twice')}",
            "index 79 is outside 0..39 when %i = 79",
        ),
        (f"scf.if %flag {{ {LOAD(40)} }}", "index 40 is outside 0..39"),
        ("affine.apply affine_map<(d0) -> (d0 mod 0)>(%n)", "the divisor of 'mod' is zero"),
        (
            "%z = arith.constant 0 : index\naffine.apply affine_map<(d0)[s0] -> (d0 ceildiv s0)>(%n)[%z]",
            "the divisor of 'ceildiv' is zero: %z = 0",
        ),
        (loop(f"affine.for %j = 3 to 1 {{ {LOAD(40)} }}", "4 to 4"), "this loop never runs"),
        (loop("affine.if affine_set<(d0) : (d0 - 41 >= 0)>(%i) {}"), "the then branch is never taken"),
        (loop("affine.if affine_set<(d0) : (d0 >= 0)>(%i) {} else {}"), "the else branch is never taken"),
    ],
)
def test_what_is_said(body, message):
    assert found(body) == [message]


@pytest.mark.parametrize(
    "body",
    [
        loop(LOAD("%i"), "0 to 42 step 3"),
        loop(LOAD("%i"), "0 to %n"),
        loop(LOAD("%i"), "0 to min affine_map<()[s0] -> (s0, 50)>()[%n]"),
        loop(LOAD("%i + symbol(%n)"), "0 to 40"),
        loop(LOAD("%i mod symbol(%n)")),
        loop(f"scf.if %flag {{ {LOAD('%i')} }}"),
        loop(f'"some.op"() ({{ {LOAD("%i")} }}) : () -> ()'),
        loop(f"affine.if affine_set<(d0)[s0] : (s0 - d0 >= 0)>(%i)[%n] {{ {LOAD('%i')} }}"),
        loop(f"affine.if affine_set<(d0) : (d0 - 40 >= 0)>(%i) {{}} else {{ {LOAD('%i')} }}"),
        loop(f"%d:2 = affine.delinearize_index %i into (41, 1) : index, index\n{LOAD('%i - %d#0')}"),
        loop("affine.prefetch %m[%i], read, locality<1>, data : memref<40xf32>"),
        f"cf.cond_br %flag, ^a, ^b\n^a:\n{loop(LOAD('%i'))}\ncf.br ^b\n^b:",
    ],
)
def test_silence(body):
    assert found(body) == []


def test_an_unknown_offset_that_no_value_makes_safe():
    pytest.importorskip("islpy")
    assert len(found(loop(LOAD("%i + symbol(%n)")))) == 1


def test_the_zero_divisor_of_an_alias_is_reported_once():
    text = "#m = affine_map<(d0) -> (d0 floordiv 0)>\n" + HEADER + "affine.apply #m(%n)\nreturn\n}"
    assert [(each.range.start.line, each.severity) for each in all_findings(document(text))] == [(0, "warning")]


def test_long_and_circular_chains_end():
    apply_to = "%v{} = affine.apply affine_map<(d0, d1) -> (d0 + d1)>(%v{n}, %v{n})\n".format
    for chain in ("".join(apply_to(n + 1, n=n) for n in range(200)), apply_to(200, n=200)):
        for body in (chain + LOAD("%v200"), loop(chain + LOAD("%v200"))):
            assert all_findings(document(f"{HEADER}{body}\nreturn\n}}")) == []


def test_running_out_of_work_is_silence(monkeypatch):
    pytest.importorskip("islpy")
    assert found(HOLED) == ["index 40 is outside 0..39 when %i = 40"]
    questions.escape.cache_clear()
    monkeypatch.setattr(exact, "_MOST_OPERATIONS", 5)
    assert found(HOLED) == []
    questions.escape.cache_clear()
    questions.never_runs.cache_clear()


def run_check(body, before="", after=""):
    script = f"import sys\n{before}\nfrom mlir_ls.cli import main\nassert main(['check', '-']) == 0\n{after}"
    text = f"{HEADER}{body}\nreturn\n}}"
    return subprocess.run([sys.executable, "-c", script], input=text, capture_output=True, text=True, check=True).stdout


def test_check_finds_easy_faults_without_importing_islpy():
    body = f"{loop(LOAD('%i'))}\n{loop(LOAD('%i'), '0 to %n')}"
    assert "warning: index 40 is outside" in run_check(body, after="assert 'islpy' not in sys.modules")


def test_without_islpy_only_the_hard_faults_are_missed():
    output = run_check(f"{HOLED}\n{LOAD(77)}", before="sys.modules['islpy'] = None")
    assert re.findall(r"warning: index (\d+)", output) == ["77"]


def changed_number(rng, lines):
    line, number = rng.choice([(n, m) for n, text in enumerate(lines) for m in re.finditer(r"(?<=[ (])\d+\b", text)])
    return Range(Position(line, number.start()), Position(line, number.end())), str(rng.randint(0, 12))


def check_edits(seed):
    rng = random.Random(seed)
    opened, undos = document(Program(rng).text), []
    for _ in range(25):
        if undos and rng.random() < 0.7:
            apply(opened, *undos.pop())
        elif undos or rng.random() < 0.5:
            undos.append(apply(opened, *random_edit(rng, opened.lines)))
        else:
            apply(opened, *changed_number(rng, opened.lines))
        for _ in range(rng.randrange(4)):
            opened.fragments[0].findings.step()
        if rng.random() < 0.7:
            assert all_findings(opened) == all_findings(document("\n".join(opened.lines))), seed


@pytest.mark.parametrize("seed", range(12))
def test_edits_end_in_what_a_fresh_open_gives(seed):
    check_edits(seed)


def test_an_edit_examines_only_what_it_touches(monkeypatch):
    opened = document(HEADER + f"{loop(LOAD('%i'), '0 to 40')}\n" * 200 + "return\n}")
    assert all_findings(opened) == []
    examined, find = [], Examiner.examine
    monkeypatch.setattr(Examiner, "examine", lambda *given: examined.append(given) or find(*given))
    opened.edit(Range(Position(301, 22), Position(301, 23)), "1")
    assert [each.range.start.line for each in all_findings(opened)] == [302]
    assert len(examined) < 8


def test_a_warning_stays_while_its_line_or_a_neighbour_is_typed():
    opened = document(f"{HEADER}{loop(LOAD('%i'))}\nreturn\n}}")
    (warning,) = all_findings(opened)
    for line, column, text in [(2, 17, " + 0"), (3, 0, f"{LOAD(0)}\n"), (2, 0, f"{LOAD(1)}\n")]:
        opened.edit(Range(Position(line, column), Position(line, column)), text)
        (shown,) = findings_so_far(opened)
        assert shown.message == warning.message
    assert [shown] == all_findings(opened)


def test_the_first_result_of_a_group_keeps_its_number():
    (message,) = found(f"%s:2 = arith.mului_extended %n, %n : index\n{LOAD('symbol(%s#0) mod 2 + 40')}")
    assert "%s#0 = 0" in message
