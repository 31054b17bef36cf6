import json
import subprocess
import sys
from pathlib import Path

import pytest

from mlir_ls.documents.document import Document
from mlir_ls.ide.diagnostics.reports import diagnostics
from mlir_ls.ods.generate import write_catalogue
from mlir_ls.ods.releases import Release
from support import is_accepted_by, old_compiler, old_mlir, require, stock_context

ROOT = Path(__file__).parents[2]
ALIGNED = "%m = memref.alloc() alignment = 64 : memref<8xf32>"
FILL = "%t = tensor.empty() : tensor<4xf16>\n%0 = linalg.fill ins(%f : f32) outs(%t : tensor<4xf16>) -> tensor<4xf16>"
SPLAT = "%s = vector.splat %f : vector<4xf32>"
NEWER = ("hint", "newer-mlir")


def function(body):
    return f"func.func @f(%f: f32, %i: index, %p: !llvm.ptr) {{\n{body}\nreturn\n}}\n"


def verdict(body, release=None):
    context = stock_context().under(Release.named(release)) if release else stock_context()
    return [(each.severity, each.code) for each in diagnostics(Document(function(body), context))]


@pytest.mark.parametrize(
    "body",
    [
        ALIGNED,
        "gpu.barrier memfence [#gpu.address_space<workgroup>]",
        "rocdl.sched.barrier valu|salu",
        "%0 = llvm.fadd %f, %f fastmath<contract> : f32",
        "%m = ub.poison : vector<2xf32>\n%0 = llvm.intr.vector.reduce.fadd(%f, %m) : (f32, vector<2xf32>) -> f32",
        "%m = ub.poison : vector<2xindex>\n%0 = affine.linearize_index [%m, %m] by (4, 8) : vector<2xindex>",
        "%m = ub.poison : vector<2xindex>\n%0:2 = affine.delinearize_index %m into (4, 8) "
        ": vector<2xindex>, vector<2xindex>",
        "%0 = llvm.load %p <alignment = 4> : !llvm.ptr -> f32",
        '%0 = "gpu.thread_id"() <{dimension = #gpu.dim<x>}> : () -> index',
    ],
)
def test_what_only_main_accepts_draws_one_hint(body):
    assert verdict(f"{body}\n{body.replace('%0', '%1').replace('%m', '%n')}") == [NEWER]
    assert verdict(body, "main") == []
    assert verdict(body, 22)[0][0] == "error"
    assert is_accepted_by(old_compiler("main"), function(body))
    assert not is_accepted_by(require("mlir-opt-22"), function(body))


def test_it_is_read_with_its_types():
    assert verdict(f"{ALIGNED}\nmemref.dealloc %m : memref<9xf32>") == [NEWER, ("error", "type-mismatch")]


@pytest.mark.parametrize(
    ("more", "found"),
    [
        ("%0 = arith.frobnicate %f : f32\n%1 = arith.negf %0 : f32", ("warning", "newer-mlir")),
        ("%0 = arith.negf %f rounding(up) : f32", ("warning", "newer-mlir")),
        ("%0 = arith.negf %lost : f32", ("error", "undefined")),
    ],
)
def test_a_newer_text_may_have_what_main_has_gained_since(more, found):
    assert verdict(f"{ALIGNED}\n{more}") == [NEWER, found]
    assert verdict(more)[0][0] == "error"


def test_an_older_spelling_is_a_warning_unless_the_release_is_known():
    assert [verdict(SPLAT, each) for each in (None, 21, 22)] == [
        [("warning", "older-mlir")], [], [("error", "unknown-op")],
    ]  # fmt: skip


def test_a_text_is_from_one_release():
    assert ("error", "unknown-op") in verdict("%0 = math.isnan %f : f32\n%1 = bufferization.to_memref %f : memref<f32>")


def test_a_rule_that_an_older_release_lacks_holds_until_the_text_shows_its_age():
    assert verdict(FILL) == [("error", "invariant")]
    assert verdict(f"{FILL}\n{SPLAT}") == [("warning", "older-mlir")] * 2
    assert verdict(FILL, 21) == []


@pytest.mark.parametrize(
    "body",
    [
        '%0 = "vector.constant_mask"() <{mask_dim_sizes = [1]}> : () -> vector<2xi1>',
        '%0 = "tosa.const"() <{value = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>',
    ],
)
def test_an_older_generic_form_is_a_warning(body):
    assert verdict(body) == [("warning", "older-mlir")]
    assert is_accepted_by(old_compiler(19), function(body))


@pytest.mark.parametrize("release", [19, "main"])
def test_the_fixtures_as_another_release_prints_them_draw_no_error(release):
    command = [sys.executable, ROOT / "scripts/new_release.py", old_compiler(release)]
    run = subprocess.run(command, capture_output=True, text=True)
    assert run.returncode == 0 and int(run.stdout.split()[-2]) > 100, run.stdout + run.stderr


def test_the_shipped_changes_are_those_of_the_release(tmp_path):
    write_catalogue(old_mlir(19) / "include", tmp_path, as_changes=True)
    made, shipped = (
        {file.name: json.loads(file.read_text()) for file in folder.glob("*.json")}
        for folder in (tmp_path, ROOT / "grammar/mlir_ls_grammar/catalogue/19")
    )
    assert made == shipped
