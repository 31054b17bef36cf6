"""What is broken, missing or endless costs only what depends on it."""

import random

import pytest

from mlir_ls.ods.extraction.records import Records
from mlir_ls.tablegen.reader import Reader
from tablegen.judge import read
from tablegen.test_language import PROGRAMS

BEFORE = "class A<int n> { int v = n; }\ndef First : A<1>;\n"
AFTER = "\ndef Last : A<2> { int w = First.v; }\n"


@pytest.mark.parametrize(
    "broken",
    [
        "def X : A<1 { let v = 2; }",
        "def X : A<1> { let v = ; }",
        "def X : A<1> { let v = 2 }",
        "def X : A<1> { let v = 2;",
        "def X : A<1>",
        "def X : A<1> { let v = [1, (2; let v = 3; }",
        "def X : A<1> { let v = {1, ; }",
        'def X : A<1> { string s = "a; }',
        "def X : A<1> { lett v = 2; }",
        "def X : A<1>; }",
        "def X : A<1>; stray words",
        "class B<int n : A<n> { int u; } def X : B<1> { let u = 1; }",
        "class B { int u = ; } def X : B { let u = 1; }",
        "let v = in { def X : A<1>; def Y : A<2>; }",
        "let v = 1 in { def X : A<; def Y : A<2>; }",
        "foreach i = [1, 2 in { def X # i : A<i>; }",
        "multiclass M<int n { def _a : A<n>; } defm X : M<1>;",
        "defvar X = ;",
        "def X : Missing<1> { let u = inherited; }",
    ],
)
def test_a_broken_statement_is_one_error_and_spares_the_rest(tmp_path, broken):
    reading, problems = read(tmp_path, f"{BEFORE}{broken}{AFTER}def op; def User {{ dag d = (op X); }}")
    assert len(problems) == 1, problems
    assert problems[0][0] in (3, 4)
    last = Records(reading).named("Last")
    assert (last["v"], last["w"], last.is_opaque) == (2, 1, False)


def test_a_missing_token_is_marked_on_its_own_line(tmp_path):
    assert read(tmp_path, "def X {\n  int a = 1\n\n  int b;\n}")[1] == [(2, "expected ';', found 'int'")]


def test_the_rest_of_a_broken_body_is_kept(tmp_path):
    reading, _ = read(tmp_path, "def X { int a = ; int b = 2; }")
    record = Records(reading).named("X")
    assert (record["b"], record.is_opaque) == (2, True)


def test_what_a_missing_include_would_define_is_opaque(tmp_path):
    text = """include "generated.td"
        class Trait; def Pure : Trait; class Op<list<Trait> t> { list<Trait> traits = t; dag d = ?; string s = ""; }
        def A : Op<[Pure, Made<1>]> { let d = !con((ins Pure:$a), more); }
        def B : Op<[Pure] # others>, Mixin { let extra = "e"; }
        def C : Op<!if(flag, [], [Pure])> { let s = words; }
        def D : Op<[Pure]>;"""
    reading, problems = read(tmp_path, text)
    assert (problems, reading.missing) == ([(1, "could not find include file 'generated.td'")], ["generated.td"])
    a, b, c, d = Records(reading).derived_from("Op")
    assert [(each.is_opaque, each.is_a("Made")) for each in a["traits"]] == [(False, False), (True, True)]
    assert [(each.is_opaque, name) for each, name in a["d"]] == [(False, "a"), (True, None)]
    assert ([each.is_opaque for each in b["traits"]], b["extra"]) == ([False, True], "e")
    assert ([each.is_opaque for each in c["traits"]], c["s"]) == ([True], None)
    assert [each.is_opaque for each in (a, b, c, d)] == [False, True, True, False]


def test_an_include_cycle_is_named(tmp_path):
    reading, _ = read(tmp_path, 'include "second.td"\ndef X;', second='include "main.td"\ndef Y;')
    assert [each.message for each in reading.problems] == ["include cycle: main.td -> second.td -> main.td"]
    assert [each.name for each in reading.records] == ["Y", "X"]


def test_includes_that_multiply_are_stopped(tmp_path):
    files = {f"f{at}": f'include "f{at + 1}.td"\n' * 2 for at in range(40)}
    _, problems = read(tmp_path, 'include "f0.td"', **files, f40="")
    assert [message for _, message in problems] == ["more than 20,000 includes: is an include guard missing?"]


@pytest.mark.parametrize(
    "endless",
    [
        "class R<int n> { int v = R<!add(n, 1)>.v; } def X : R<0>;",
        "class R<int n> { R next = R<!add(n, 1)>; } def X : R<0>;",
        "class R<int n, int k> { int v = !if(n, !add(R<!sub(n, 1), !mul(k, 3)>.v, R<!sub(n, 1), !add(k, 1)>.v), 1); }"
        " def X : R<60, 1>;",
        "foreach i = 0...99999 in foreach j = 0...99999 in def X#i#_#j;",
        "foreach i = 0...99999999999 in def X#i;",
        'def X { string s = !foldl("ab", !range(99), a, b, a # a); }',
        "def X { list<int> l = !listsplat(0, 99999999999); }",
        "def X { int v = " + "!add(1, " * 9000 + "1" + ")" * 9000 + "; }",
    ],
    ids=lambda text: text[:50],
)
def test_runaway_expansion_is_stopped(tmp_path, endless):
    reading, problems = read(tmp_path, BEFORE + endless + AFTER)
    assert [(line, message.partition(":")[0]) for line, message in problems] == [(3, "runaway expansion")]
    assert Records(reading).named("Last")["v"] == 2


def test_mangled_programs_raise_nothing(tmp_path):
    generator = random.Random(4)
    texts = [text.replace("<", " < ").replace(";", " ; ").replace("(", " ( ").split(" ") for text in PROGRAMS.values()]
    with_problems = 0
    for _ in range(1000):
        words = list(generator.choice(texts))
        for _ in range(generator.randint(1, 3)):
            at = generator.randrange(len(words))
            words[at : at + generator.randint(0, 2)] = [generator.choice(generator.choice(texts))]
        with_problems += bool(read(tmp_path, " ".join(words))[1])
    assert with_problems > 500


def test_an_unreadable_root_is_a_problem(tmp_path):
    (problem,) = Reader().read(tmp_path / "absent.td", []).problems
    assert problem.message.startswith("could not read")


def test_removing_one_long_list_from_another_is_not_quadratic(tmp_path):
    reading, _ = read(tmp_path, "def X { list<int> l = !listremove(!range(500000), !range(1, 500000)); }")
    assert Records(reading).named("X")["l"] == [0]
