import random

import pytest

from mlir_ls.base.diagnostics import MOST_OPS_REPORTED
from mlir_ls.base.positions import Position, Range
from mlir_ls.cli import main
from mlir_ls.ide.diagnostics.reports import diagnostics
from mlir_ls.ide.lit.expectations import is_expected
from support import compiler_meets_expectations, document

BAD = "math.absf %n : index"
WORDS = "op operand #0 must be floating-point-like"


def function(*lines):
    return "\n".join(["func.func @f(%n: index) {", *lines, "return", "}"])


def shown(text):
    return [(each.range.start.line, each.severity) for each in diagnostics(document(text))]


MET = [
    function(f"{BAD} // expected-error {{{{{WORDS}}}}}"),
    function("// expected-error@+1{{must be}}  ", BAD),
    function("// expected-error @+3 {{must be}}", "", "", BAD),
    function(BAD, "// expected-error @-1 {{must be}}"),
    function("// expected-error @below {{different type}}", "// expected-note @-2 {{prior}}", "math.absi %n : i8"),
    function("math.absi %n : i8", "// expected-note @-2 {{prior}}", "// expected-error @above {{different type}}"),
    function("// expected-error-re @+1 {{operand #{{[[:digit:]]+}} must {{.*}} got 'index'}}", BAD),
    function("// expected-error @+1 {{undeclared SSA value}}", "math.absi %m : i32", "math.absi %m : i32"),
    function("// expected-error @+1 {{must be}}", BAD).replace("\n", "\r\n"),
    "module {}\n// -----\n" + function("// expected-error @+1 {{must be}}", BAD),
    function("// expected-error @unknown {{must be}}", f"{BAD} loc(unknown)"),
]


@pytest.mark.parametrize("text", MET)
def test_an_expected_error_is_not_shown(text):
    assert shown(text) == []


@pytest.mark.parametrize(
    "comment",
    [
        "expected-error @+2 {{must be}}",
        "expected-error {{must be}}",
        "expected-error @above {{must be}}",
        "expected-warning @+1 {{must be}}",
        "expected-error @+1 {{must be}} and more",
        "expected-error @+1 {must be}",
    ],
)
def test_a_comment_that_the_compiler_would_not_apply_excuses_nothing(comment):
    text = function(f"// {comment}", BAD)
    assert shown(text) == [(2, "error")]
    assert not compiler_meets_expectations(text)


@pytest.mark.parametrize("comment", ["@+1 {{is odd}}", "@+1 {{must {{.*}}}}", "-re @+1 {{must {{(}}}}", "@+2 {{must}}"])
def test_other_words_are_a_hint(comment):
    (found,) = diagnostics(document(function(f"// expected-error{comment}", "math.absf", "%n : index")))
    assert (found.severity, found.code) == ("hint", "expectation")
    assert "other words" in found.message and WORDS in found.message


def test_a_pattern_cannot_stall_the_server():
    assert shown(function("// expected-error-re @+1 {{{{(.*.*)*}}!}}", BAD)) == [(2, "hint")]


def test_an_unmet_expectation_is_no_error():
    assert shown(function("// expected-error @+1 {{failed to legalize}}", "math.absi %n : index")) == []


def test_errors_stay_only_where_the_compiler_reaches_them():
    text = function("// expected-error @+1 {{must be}}", BAD, BAD)
    assert shown(text) == [(3, "hint")]
    assert [severity for _, severity in shown(f"{text}\n{function(BAD).replace('@f', '@g')}")] == ["hint", "error"]


UNFINISHED = [
    f"func.func @f(%n: index) {{\n// expected-error @+1 {{{{must be}}}}\n{BAD}\n}}",
    f"func.func @f(%n: index) {{\n// expected-error @+1 {{{{must be}}}}\n{BAD}\nmath.absi %n : index\n}}",
    '// expected-error @+1 {{requires attribute}}\n"func.func"() ({\nscf.yield\n}) : () -> ()',
]


@pytest.mark.parametrize("text", UNFINISHED)
def test_what_the_compiler_never_reaches_is_a_hint(text):
    assert [severity for _, severity in shown(text)] == ["hint"]


@pytest.mark.parametrize("text", MET + UNFINISHED)
def test_the_compiler_agrees(text):
    assert compiler_meets_expectations(text)


def test_expected_errors_do_not_crowd_out_a_real_one():
    text = "arith.oops // expected-error {{unknown}}\n" * (MOST_OPS_REPORTED + 1) + "// -----\narith.oops"
    assert shown(text) == [(MOST_OPS_REPORTED + 2, "error")]


def test_a_message_from_elsewhere_can_be_expected():
    opened = document("\n// -----\n// expected-error @+1 {{too wet}}\npaint.mix")
    assert [is_expected(opened, line, "this is too wet") for line in (2, 3)] == [False, True]


def test_edits_give_what_a_fresh_reading_gives():
    chance, opened = random.Random(5), document(function(BAD))
    pieces = [
        "",
        "\n",
        f"{BAD}\n",
        "// -----\n",
        "// expected-error @+1 {{must}}\n",
        "// expected-error @above {{x}}\n",
    ]
    for _ in range(300):
        start = chance.randrange(len(opened.lines))
        stop = min(start + chance.randrange(2), len(opened.lines) - 1)
        opened.edit(Range(Position(start, 0), Position(stop, 0)), chance.choice(pieces))
        assert diagnostics(opened) == diagnostics(document("\n".join(opened.lines)))


def test_check_passes(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "test.mlir").write_text(f"{MET[0]}\n// -----\n{UNFINISHED[0]}")
    assert main(["check", "test.mlir"]) == 0


@pytest.mark.parametrize(("ending", "expected"), [("got", []), ("!", [(2, "hint")])])
def test_a_pattern_with_many_gaps_goes_by_its_plain_text(ending, expected):
    assert shown(function("// expected-error-re @+1 {{" + "{{.*}}" * 30 + ending + "}}", BAD)) == expected
