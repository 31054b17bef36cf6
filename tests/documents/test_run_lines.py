import pytest

from mlir_ls.ide.diagnostics.reports import diagnostics
from support import document

TWO = "func.func private @a()\n// -----\nfunc.func @b() {\n  call @a() : () -> ()\n  return\n}\n"
WRONG = "func.func @f() -> i32 {\n  return %x : i32\n}\n"


def severities(text):
    return [each.severity for each in diagnostics(document(text))]


def test_continuations_pipes_quotes_and_substitutions():
    text = """\
// DEFINE: %{flags} = --cse
// RUN: env A=1 not my-opt %s %{flags} \\
// RUN:   --pass-pipeline="a(b | c)" 2>&1 | FileCheck %s && echo < %s
// REDEFINE: %{flags} = --inline
// RUN: my-opt %{flags}
"""
    script = document(text).script
    assert [[(each.program, each.arguments) for each in pipeline.commands] for pipeline in script.pipelines] == [
        [("my-opt", ["%s", "--cse", "--pass-pipeline=a(b | c)"]), ("FileCheck", ["%s"])],
        [("echo", [])],
        [("my-opt", ["--inline"])],
    ]
    assert script.commands[0].is_negated and script.commands[2].reads_the_test


@pytest.mark.parametrize(
    ("run", "sections"),
    [
        ("", 2),
        ("mlir-opt %s", 1),
        ("mlir-opt %s -split-input-file", 2),
        ("%opt %s", 2),
        ("mlir-opt %s --split-input-file=//=", 1),
    ],
)
def test_it_is_split_only_as_its_run_lines_say(run, sections):
    text = f"// RUN: {run}\n" * bool(run) + TWO
    assert (len(document(text).fragments), severities(text)) == (sections, ["error"] * (sections - 1))


@pytest.mark.parametrize(
    ("lines", "severity"),
    [
        ("RUN: not mlir-opt %s", "hint"),
        ("RUN: mlir-opt %s\n// XFAIL: *", "hint"),
        ("RUN: sed s/x/y/ %s | mlir-opt", "hint"),
        ("RUN: cat %s | mlir-opt", "error"),
        ("RUN: not mlir-opt %s --bad\n// RUN: mlir-opt %s", "error"),
    ],
)
def test_one_that_may_pass_with_wrong_ir_has_no_error(lines, severity):
    assert severities(f"// {lines}\n{WRONG}") == [severity]


def test_the_parts_of_split_file_in_other_languages_are_left_alone():
    assert severities(f"// RUN: split-file %s %t\n//--- a.c\nint main() {{}}\n//--- b.mlir\n{TWO}") == []
