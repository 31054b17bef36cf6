import re
from pathlib import Path

import pytest

from mlir_ls.base.diagnostics import Code
from mlir_ls.ide.diagnostics.reports import diagnostics
from mlir_ls.ide.edits import applied
from mlir_ls.ide.refactoring.quick_fixes import quick_fixes
from mlir_ls.ide.refactoring.upgrades import upgrades
from mlir_ls.ods.catalogue import shipped_dialects, shipped_entry
from mlir_ls.ods.releases import OLDER
from mlir_ls.ods.renames import _FATES, fate_of
from support import document, is_accepted_by, old_compiler, require, stock_context

EXAMPLES = (Path(__file__).parent / "older.txt").read_text().split("// -----\n")
KNOWN = [text for text in EXAMPLES if int(text.split()[2]) >= 19]


def each_of(texts):
    return pytest.mark.parametrize("text", texts, ids=[re.findall(r"[a-z]+\.[a-z_.]+", text)[-1] for text in texts])


def upgraded(text):
    opened = document(text)
    return "\n".join(applied(opened.lines, upgrades(opened))[0])


@each_of(KNOWN)
def test_the_old_compiler_accepts_it_and_todays_does_not(text):
    assert is_accepted_by(old_compiler(text.split()[2]), text)
    assert not is_accepted_by(require("mlir-opt-22"), text)


@each_of(KNOWN)
def test_it_draws_only_warnings_that_name_a_release(text):
    found = [each for each in diagnostics(document(text)) if each.severity != "hint"]
    assert {(each.severity, each.code) for each in found} == {("warning", Code.OLDER_MLIR)}
    assert all("last accepted by MLIR" in each.message for each in found)


@each_of(KNOWN)
def test_each_warning_has_one_preferred_fix(text):
    opened = document(text)
    for each in diagnostics(opened):
        if each.severity == "warning":
            assert [fix.is_preferred for fix in quick_fixes(opened, each.range) if fix.diagnostic == each] == [True]


@each_of(EXAMPLES)
def test_todays_compiler_accepts_the_upgrade(text):
    new = upgraded(text)
    assert is_accepted_by(require("mlir-opt-22"), new), new
    assert upgraded(new) == new


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("matmul_transpose_a", "affine_map<(m, n, k) -> (k, m)>, affine_map<(m, n, k) -> (k, n)>"),
        ("batch_matmul_transpose_b", "(b, m, k)>, affine_map<(b, m, n, k) -> (b, n, k)>"),
        ("elemwise_binary", "elementwise_kind<mul>"),
        ("input_zp = -3", "dense<-3> : tensor<1xi8>"),
        ("tosa.transpose", "perms = array<i32: 1, 0>"),
        ("// kept", "to memref<4xf32> // kept"),
        ("a.py", 'read_only : tensor<?x4xf32> to !m loc("a.py":1:2)'),
    ],
)
def test_the_meaning_is_kept(old, new):
    assert new in upgraded(next(text for text in EXAMPLES if old in text))


@pytest.mark.parametrize(
    "op",
    [
        "%0 = linalg.elemwise_unary ins(%a : tensor<2xf16>) outs(%b : tensor<2xf32>) -> tensor<2xf32>",
        '%0 = "linalg.matmul_transpose_a"(%c, %c, %c) : (tensor<2x2xf32>, tensor<2x2xf32>) -> tensor<2x2xf32>',
        "%0 = vector.splat %a : vector<4xf32>",
    ],
)
def test_an_op_is_left_where_the_meaning_or_the_result_would_be_wrong(op):
    text = f"func.func @f(%a: tensor<2xf16>, %b: tensor<2xf32>, %c: tensor<2x2xf32>) {{\n  {op}\n  return\n}}"
    assert upgraded(text) == text


def test_every_op_that_has_gone_has_a_fate():
    ops = {f"{d}.{op}" for each in OLDER for d in shipped_dialects(each) for op in shipped_entry(d, each)["ops"]}
    gone = {name: fate_of(name) for name in {*ops, *_FATES} if not stock_context().op(name)}
    assert gone.keys() >= _FATES.keys()
    assert [name for name, fate in gone.items() if fate is None] == []
    assert [name for name, fate in gone.items() if fate.name and not stock_context().op(fate.name)] == []
