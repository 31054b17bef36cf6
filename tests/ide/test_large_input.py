"""Input at sizes where a cost that is not linear would never end."""

import pytest

from mlir_ls.base.positions import Position, Range, to_units
from mlir_ls.ide.completion import complete
from mlir_ls.ide.diagnostics.findings import all_findings
from mlir_ls.ide.diagnostics.reports import diagnostics
from mlir_ls.ide.lit.filecheck import Checks
from mlir_ls.ide.presentation import semantic_tokens
from mlir_ls.ide.presentation.hover import hover
from mlir_ls.ide.refactoring import quick_fixes
from mlir_ls.ide.refactoring.affine_actions import simplify_map
from mlir_ls.ide.refactoring.spacing import Spacer
from mlir_ls.ir.affine import Constant, Dim, combine
from support import at_cursor, document, errors


def test_a_zero_divisor_among_doubling_aliases_is_reported_once():
    aliases = "".join(f"#a{n + 1} = [#a{n}, #a{n}]\n" for n in range(100))
    zero = "affine_map<(d0) -> (d0 mod 0)>"
    text = f"#a0 = {zero}\n{aliases}module attributes {{a.b = [#a100, {zero}]}} {{}}"
    assert [each.range.start.line for each in all_findings(document(text))] == [0]


def test_a_deep_expression_is_walked_and_asked_about_without_recursion():
    total = Dim(0)
    for position in range(1, 30_000):
        total += Dim(position)
    assert [part.position for part in total.walk() if isinstance(part, Dim)] == list(range(30_000))
    assert (total.is_pure, total.is_symbolic, total.divisor) == (True, False, 1)


def test_the_divisor_of_a_chain_of_quotients_is_found():
    quotient = Dim(0) * 2 + Dim(1) * 2
    for _ in range(100):
        quotient = combine("ceildiv", quotient, Constant(-1))
    assert combine("mod", quotient, Constant(2)) is Constant(0)


@pytest.mark.parametrize(
    "expression",
    ["(" * 60 + "d0" + " mod 7 + d1)" * 60, " + ".join(f"d0 floordiv {n}" for n in range(2, 3000)) + " + d0"],
    ids=["doubling", "long"],
)
def test_a_map_whose_simpler_form_cannot_be_printed_is_left_alone(expression):
    opened, position = at_cursor(f"#‸m = affine_map<(d0, d1) -> ({expression})>")
    assert "Simplified" not in hover(opened, position).markdown
    assert list(simplify_map(opened, Range(position, position))) == []


def test_unclosed_maps_are_passed_over():
    opened, position = at_cursor(
        "a.b ‸affine_map<(d0, d1) -> (d0 + d1 - d0)>, !a.b<" + "affine_map<" * 100_000 + '"\\' * 100_000
    )
    assert [action.title for action in simplify_map(opened, Range(position, position))] == ["Simplify the map"]
    assert list(simplify_map(opened, Range(Position(0, 1), Position(0, 1)))) == []


def test_nothing_is_completed_inside_a_big_constant():
    assert complete(*at_cursor(f'%c = arith.constant dense<"0x{"AB" * 1000}‸"> : tensor<1000xi8>')) is None


def test_the_tokens_of_a_line_are_sorted_once(monkeypatch):
    dims = ", ".join(f"d{n}" for n in range(100))
    opened, sorts = document(f"#m = affine_map<({dims}) ->\n({dims})>"), []
    monkeypatch.setattr(semantic_tokens, "sorted", lambda tokens: sorts.append(1) or sorted(tokens), raising=False)
    [(_, batch)] = semantic_tokens.all_tokens(opened)
    assert [len(row) for row in batch.rows.values()] == [101, 100]
    assert len(sorts) == 2


@pytest.mark.parametrize(("encoding", "units"), [("utf-8", 5), ("utf-16", 3), ("utf-32", 2)])
def test_columns_far_along_a_line_are_converted(encoding, units):
    line, pairs = "a😀" * 1_024_000, range(0, 1_024_001, 25)
    assert [to_units(line, 2 * count, encoding) for count in pairs] == [units * count for count in pairs]


@pytest.mark.parametrize("opener", ["[[A:{{", "{{", "[[A:["])
def test_a_directive_ends_at_what_is_not_closed(opener):
    tokens = Checks(document("// CHECK: [[B]] " + opener * 200_000)).tokens(0)
    assert [(token.kind, token.name) for token in tokens] == [("directive", ""), ("use", "B")]


@pytest.mark.parametrize(
    "comment",
    [
        "expected-error {{" * 200_000,
        "expected-error" + " " * 500_000 + "}}",
        "expected-error-re " + "{{" * 100_000 + "}}",
    ],
    ids=["unclosed", "spaces", "pattern"],
)
def test_a_malformed_expectation_is_not_met(comment):
    [found] = diagnostics(document(f"func.return // {comment}"))
    assert "expects parent op" in found.message


def test_only_the_first_error_of_a_long_line_has_its_fixes_tried():
    line = " ".join(f"math.absi {name} : i32" for name in ["%valu", "%vaue", "%alue"] + ["%value"] * 100)
    text = f"func.func @f(%value: i32) {{\n{line}\nreturn\n}}"
    assert len(errors(text)) == 3
    fixes = quick_fixes.quick_fixes(document(text), Range(Position(1, 0), Position(2, 0)))
    assert len({fix.diagnostic for fix in fixes}) == 1


def test_a_run_of_numbers_is_respaced_where_it_needs_it():
    assert Spacer().respaced("[1, -2.0e+00, 3 ,  4, 5 ]")[0] == "[1, -2.0e+00, 3, 4, 5]"
