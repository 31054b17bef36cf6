import pytest

from support import require

DIALECT = """
include "mlir/IR/OpBase.td"
include "mlir/Dialect/Arith/IR/ArithOps.td"
def Toy : Dialect { let name = "toy"; }
"""
OPS = """
include "base.td"
def One : Op<Toy, "one"> {
  let arguments = (ins DefaultValuedAttr<Arith_FastMathAttr, "::mlir::arith::FastMathFlags::none">:$mode);
  let results = (outs I32:$result);
  let assemblyFormat = "(`mode` $mode^)? attr-dict `:` type($result)";
}
def More : Op<Arith_Dialect, "more"> { let assemblyFormat = "attr-dict"; }
"""


@pytest.fixture
def write(site, tmp_path):
    require("llvm-config-22")
    (tmp_path / "include").mkdir()
    (tmp_path / "include" / "base.td").write_text(DIALECT)

    def run(ops):
        (tmp_path / "ops.td").write_text(ops)
        return site.python("mlir_ls", "catalogue", "../ops.td", "-I", "../include", "-o", site.folder)

    return run


def test_its_files_define_a_dialect_and_add_to_another(site, write):
    run = write(OPS)
    assert run.stdout.split() == [str(site.folder / "arith.json"), str(site.folder / "toy.json")], run.stderr
    source = """
        from pathlib import Path
        for name in ("toy", "arith"):
            define_dialect(name, Path(__file__).with_name(f"{name}.json"))
    """
    site.install(source, dialects=["toy", "arith"])
    errors, log = site.check("%a = toy.one mode <fast> : i32\narith.more\narith.addi %a, %a : i32\n%b = toy.one : f32")
    assert ([line for line, _ in errors], log) == ([4], [])


@pytest.mark.parametrize(
    ("ops", "words"),
    [
        (OPS.replace("I32", "Lost"), "ops.td:5:"),
        (OPS.replace("base.td", "lost.td"), "lost.td"),
        ('include "mlir/IR/OpBase.td"', "no dialect"),
        ('include "mlir/IR/OpBase.td"\ndef D : Dialect { let name = "../up"; }', "not a valid name"),
    ],
)
def test_a_fault_is_named_and_nothing_is_written(site, write, ops, words):
    run = write(ops)
    assert run.returncode == 1 and words in run.stderr and "Traceback" not in run.stderr
    assert not site.folder.exists()
