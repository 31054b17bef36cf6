import pytest

from mlir_ls.ide.lit.filecheck import Checks
from mlir_ls.ide.lit.filecheck_variables import variable_at
from support import at_cursor, document

TWO_RUNS = """\
// RUN: opt %s | FileCheck %s --check-prefixes=ALL,OLD
// RUN: opt %s | FileCheck %s -check-prefix ALL \\
// RUN:   --check-prefix="NEW"
// OLD: %[[V:.*]] = old
// NEW: %[[V:.*]] = new
// ALL: use %[[V]]
// CHECK: use %[[V]]
// OLD: %[[W:.*]] = old
// NEW: %[[W:.*]] = new
// OLD-NEXT: use %[[W]]
"""


def variable(marked):
    opened, position = at_cursor(marked)
    return variable_at(opened, position)


def lines(ranges):
    return [each.start.line for each in ranges]


def tokens(line):
    return [
        (line[each.range.start.column : each.range.end.column], each.kind) for each in Checks(document(line)).tokens(0)
    ]


@pytest.mark.parametrize(
    ("line", "wanted"),
    [
        ("%[[A:.*]] = add %[[B]]", [("A", "definition"), ("B", "use")]),
        ("[[A:[0-9]]][[[B]]]", [("A", "definition"), ("B", "use")]),
        ("[[A:%[[:alnum:]_]+]], [[$G]]", [("A", "definition"), ("G", "use")]),
        ("{{([[a]]{2})}} [[B]]", [("{{([[a]]{2})}}", "pattern"), ("B", "use")]),
        ("[[#%#x, A:]] [[#B + 1]] [[#max(C,0xF)]]", [("A", "definition"), ("B", "use"), ("C", "use")]),
        ("[[@LINE+1]] [[#@LINE]] dense<[[1, 2]]> [[", []),
    ],
)
def test_what_a_directive_holds(line, wanted):
    assert tokens(f"// CHECK-SAME: {line}") == [("CHECK-SAME:", "directive"), *wanted]


@pytest.mark.parametrize(
    ("line", "directive"),
    [
        ("return //CHECK-COUNT-3: x", "CHECK-COUNT-3:"),
        ("// CHECK-DAG{LITERAL}: [[A]]", "CHECK-DAG{LITERAL}:"),
        ("// COM: CHECK: [[A]]", "COM:"),
        ("// note: CHECK: x", "CHECK:"),
        ("// MYCHECK: [[A]]", None),
        ("// CHECK-OTHER: [[A]]", None),
        ('#a = "// CHECK: [[A]]"', None),
    ],
)
def test_what_is_a_directive(line, directive):
    assert tokens(line) == ([(directive, "directive")] if directive else [])


def test_a_use_reads_the_last_definition_above():
    found = variable("// CHECK: [[A:a]]\n// CHECK: [[A]]\nbroken(\n// CHECK: [[A:b]] [[A]]\n// CHECK: [[‸A]] [[A:c]]")
    assert (lines(found.definitions()), lines(found.references(False))) == ([3], [3, 4])


def test_a_variable_outlasts_a_separator():
    assert lines(variable("// CHECK: [[$‸A:a]]\n// -----\n// CHECK: [[$A]] [[A]]").references()) == [0, 2]


def test_a_shared_prefix_reads_a_definition_in_each_run():
    found = variable(TWO_RUNS.replace("ALL: use %[[", "ALL: use %[[‸"))
    assert (lines(found.definitions()), lines(found.references())) == ([3, 4], [3, 4, 5])


def test_runs_keep_their_own_variables():
    assert lines(variable(TWO_RUNS.replace("%[[W]]", "%[[‸W]]")).references()) == [7, 9]


def test_a_prefix_that_no_run_names_is_a_plain_comment():
    assert variable(TWO_RUNS.replace("CHECK: use %[[", "CHECK: use %[[‸")) is None


@pytest.mark.parametrize(
    ("text", "name", "refusal"),
    [
        ("[[‸A:a]] [[A]]", "B", None),
        ("[[‸A:a]] [[A]] [[B:b]] [[B]]", "B", "already in use"),
        ("[[‸A:a]] [[A]]\n// CHECK-LABEL: @g\n// CHECK: [[B:b]] [[B]]", "B", None),
        ("[[$B:b]]\n// CHECK-LABEL: @g\n// CHECK: [[$‸A:a]]\n// CHECK-LABEL: @h\n// CHECK: [[$B]]", "B", "another"),
        ("[[‸A:a]] [[B:b]] [[A]]", "B", "already in use"),
        ("[[B:b]] [[‸A:a]] [[B]]", "B", "already in use"),
        ("[[‸A:a]] [[B]]", "B", "already in use"),
        ("[[‸A:a]]", "1B", "not a FileCheck variable"),
        ("[[‸A]]", "B", "no directive defines"),
    ],
)
def test_renaming_keeps_what_each_use_reads(text, name, refusal):
    found = variable(f"// CHECK: {text}").refusal(name)
    assert refusal in found if refusal else found is None
