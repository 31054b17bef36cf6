import subprocess

import pytest

from mlir_ls.base.positions import Range
from mlir_ls.documents.document import Document
from mlir_ls.ide.completion import complete
from mlir_ls.ide.diagnostics.reports import diagnostics
from mlir_ls.ide.edits import applied
from mlir_ls.ide.presentation.hover import hover
from mlir_ls.ide.refactoring.formatting import formatting_edits
from mlir_ls.ide.refactoring.quick_fixes import quick_fixes
from mlir_ls.ide.refactoring.rename import rename
from support import at_cursor, document, mlir_opt, require, stock_context

RUN = "// RUN: mlir-opt %s | FileCheck %s\n"


def found(text):
    return [(each.severity, each.message) for each in diagnostics(document(text))]


def filecheck(tmp_path, text, output, *options):
    (tmp_path / "a.mlir").write_text(text)
    command = [require("FileCheck-22"), tmp_path / "a.mlir", *options]
    return subprocess.run(command, input=output, capture_output=True, text=True)


@pytest.mark.parametrize(
    "checks",
    [
        "CHECK-NEXT: a", "CHECK-DAG: a\n// CHECK-SAME: b", "CHECK: [[A]]", "CHECK: [[#N+1]]", "CHECK-LABEL: [[A:a]]",
        "CHECK: [[A:a", "CHECK: {{a", "CHECK: {{a(}}", "CHECK: {{*}}", "CHECK: {{a|}}", "CHECK: {{[z-a]}}",
        "CHECK: {{a{3,1} }}", "CHECK: {{[[:word:]]}}", "CHECK_NOT: a", "CHECK-DAG-NOT: a", "CHECK-COUNT-0: a",
        "CHECK:",
        "CHECK: a\n// CHECK-EMPTY: b", "CHECK: [[1A:a]]", "CHECK: [[A B]]", "CHECK: [[A:a] ]]", "no directive",
    ],
)  # fmt: skip
def test_what_filecheck_refuses_is_an_error_in_its_words(tmp_path, checks):
    [(severity, message)] = found(f"{RUN}// {checks}\n")
    assert severity == "error" and message in filecheck(tmp_path, f"// {checks}\n", "a\n").stderr


@pytest.mark.parametrize(
    "checks",
    [
        "CHECK: [[A:[a-z]]] [[A]]", "CHECK: {{a{1} ?}}", "CHECK-NOT: x[[A]]\n// CHECK: [[A:a]]",
        "CHECK{LITERAL}: [[1]]",
        "CHECK: [[#%x,N:]]\n// CHECK-SAME: [[#N+1]]", "CHECK: [[A:]]", "CHECK: a\n// COM: CHECK: [[B]]",
    ],
)  # fmt: skip
def test_what_it_accepts_draws_nothing(tmp_path, checks):
    assert found(f"{RUN}// {checks}\n") == []
    assert filecheck(tmp_path, f"// {checks}\n", "1 2 a a [[1]]\n").returncode == 0


def test_the_configuration_may_scope_variables(tmp_path):
    text = f"{RUN}// CHECK: [[A:a]]\n// CHECK-LABEL: b\n// CHECK: [[A]]\n"
    (tmp_path / "lit.cfg.py").write_text('config.environment["FILECHECK_OPTS"] = "-enable-var-scope"')
    (error,) = diagnostics(Document(text, stock_context(), tmp_path / "a.mlir"))
    assert found(text) == [] and "a label ends the scope" in error.message


@pytest.mark.parametrize(
    ("dead", "mended"),
    [
        ("CHEKC: a", "CHECK: a"),
        ("CHECK-LABLE: a", "CHECK-LABEL: a"),
        ("CHECK-same: a", "CHECK-SAME: a"),
        ("CHECK NEXT: a", "CHECK-NEXT: a"),
        ("CHECK return", "CHECK: return"),
        ("CHECK-NEXT : a", "CHECK-NEXT: a"),
        ("CHECK; a.b %0", "CHECK: a.b %0"),
        ("CHECK-SAME{literal}: [[1]]", "CHECK-SAME{LITERAL}: [[1]]"),
        ("CHECK-32-LABEL: a", "CHECK-LABEL: a"),
        ("CHECK-NOT: arith.mulli", "CHECK-NOT: arith.muli"),
    ],
)
def test_a_dead_check_is_a_warning_with_a_fix(dead, mended):
    opened = document(f"{RUN}// CHECK: a\n// {dead}")
    (warning,) = diagnostics(opened)
    assert (warning.severity, warning.code) == ("warning", "dead-check")
    assert applied(opened.lines, quick_fixes(opened, warning.range)[0].edits)[0][-1] == f"// {mended}"


@pytest.mark.parametrize(
    "prose",
    [
        "CHECK that it folds.", "Check: this too", "TODO: more", "NOTE: %[[A]] is kept",
        "CHECK-NEXT is needed here too",
        "DISABLED-CHECK: a", "CHECK-NOT: arith.mul", "CHECK-NOT: arith.fastmath", "COM: CHEKC: a",
    ],
)  # fmt: skip
def test_prose_stays_quiet(prose):
    assert found(f"{RUN}// CHECK: a\n// {prose}") == []


@pytest.mark.parametrize(
    ("flags", "count"), [("-verify-diagnostics", 1), ("-verify-diagnostics -cse", 0), ("-verify-diagnostics %{x}", 0)]
)
def test_an_error_that_cannot_come(flags, count):
    assert len(found(f"// RUN: mlir-opt %s {flags}\n// expected-error @+1 {{{{no}}}}\n%0 = arith.constant 1")) == count


def test_what_the_compiler_never_reaches_is_a_hint():
    text = "func.func @f() {\n  // expected-error @+1 {{x}}\n  my.op\n  memref.dealloc %gone : memref<f32>\n  return\n}"
    assert {severity for severity, _ in found(text)} == {"hint"}


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("// RUN: mlir-opt %s --canonicalise", "canonicalize"),
        ("// RUN: mlir-opt %s --canonicalize='top-dawn=1'", "top-down"),
        ("// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(cse,inlime))'", "inline"),
        ("// RUN: mlir-opt %s --pass-pipeline='builtin.module(inline{max-iteration=1})'", "max-iterations"),
        ('%0 = x.apply_registered_pass "symbol-dc" to', "symbol-dce"),
        ('%0 = x.match ops{["linalg.matmull"]} in', "linalg.matmul"),
        ("// RUN: my-opt %s --my-own-pass --split-input-file", None),
    ],
)
def test_a_near_miss_of_a_name_is_a_warning(text, meant):
    warnings = [message.rpartition(" ")[2] for severity, message in found(text) if severity == "warning"]
    assert warnings == [f"'{meant}'?"] * bool(meant)


@pytest.mark.parametrize(
    ("text", "label"),
    [
        (f"{RUN}// CHECK-NE‸", "CHECK-NEXT:"),
        (f"{RUN}// CHECK: %[[SUM:.*]] = a\n// CHECK: b %[[‸", "SUM"),
        ("// RUN: mlir-opt %s --canonicali‸", "canonicalize"),
        ("// RUN: mlir-opt %s --pass-pipeline='builtin.module(cse,symbol-d‸)'", "symbol-dce"),
        ("// RUN: mlir-opt %s --inline=max-it‸", "max-iterations"),
        ('x.match ops{["linalg.matm‸', "linalg.matmul"),
    ],
)
def test_completion(text, label):
    assert label in [offer.label for offer in complete(*at_cursor(text)).offers]


def test_hover_on_a_pass_and_on_an_op_in_a_pattern():
    assert "`top-down`" in hover(*at_cursor("// RUN: mlir-opt %s --canoni‸calize")).markdown
    assert hover(*at_cursor(f"{RUN}// CHECK: = arith.ad‸di %")).markdown.startswith("**`arith.addi`**")


PAIR = """\
// RUN: mlir-opt %s | FileCheck %s --check-prefixes=CHECK,64BIT
// CHECK-LABEL: func.func @pair
// CHECK-SAME: (%[[A:.*]]: i32)
// CHECK: arith.constant [[#N:]]
// CHECK: arith.constant [[#N:N+1]]
// 64BIT: return %[[A]]
func.func @pair(%a: i32) -> i32 {
  %0 = arith.constant 1 : i32
  %1 = arith.constant 2 : i32
  return %a : i32
}
"""


@pytest.mark.parametrize("marked", ["[[‸A:", "[[#‸N:]]", "\nfunc.func @‸pair"])
def test_rename_leaves_the_test_passing(tmp_path, marked):
    opened, position = at_cursor(PAIR.replace(marked.replace("‸", ""), marked))
    text = "\n".join(applied(opened.lines, sorted(rename(opened, position, "other")))[0])
    assert (
        "other" in text
        and filecheck(tmp_path, text, mlir_opt(text).stdout, "--check-prefixes=CHECK,64BIT").returncode == 0
    )


def test_format_leaves_a_test_of_columns_alone():
    code = "     %0 = arith.constant 1\n"
    assert formatting_edits(document(f"{RUN}// CHECK: a\n{code}"))
    assert not formatting_edits(document(f"{RUN}// CHECK: loc({{{{.*}}}}:[[@LINE+1]]:11)\n{code}"))


@pytest.mark.parametrize(
    "body",
    [
        "%0 = arith.negf %i : f32",
        "%0 = arith.constant 1 : f32",
        "%0 = math.sin %i : i32 loc(unknown)",
        "%i = arith.constant 1",
        "%0 = arith.addi %i, %i overflow<x> : i32",
    ],
)
def test_an_expected_error_passes_with_its_notes(body):
    opened = document(f"// RUN: mlir-opt %s -verify-diagnostics\nfunc.func @f(%i: i32) {{\n  {body}\n  return\n}}")
    where = Range(*[diagnostics(opened)[0].range.start] * 2)
    (action,) = [each for each in quick_fixes(opened, where) if each.title == "Expect this error"]
    text = "\n".join(applied(opened.lines, action.edits)[0])
    run = subprocess.run([require("mlir-opt-22"), "--verify-diagnostics"], input=text, capture_output=True, text=True)
    assert run.returncode == 0, run.stderr
