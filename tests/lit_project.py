"""A folder with one lit test, which fails."""

from pathlib import Path

from support import require

FAILING = """\
// RUN: mlir-opt %s --cse | FileCheck %s
// CHECK-LABEL: func.func @double
// CHECK: %0 = arith.muli %arg0, %arg0 : i32
func.func @double(%x: i32) -> i32 {
  %sum = arith.addi %x, %x : i32
  return %sum : i32
}
"""


def files():
    require("FileCheck-22")
    tools = Path(require("mlir-opt-22")).resolve().parent
    configuration = f"""\
import lit.formats
config.name, config.suffixes, config.test_format = "tests", [".mlir"], lit.formats.ShTest()
config.environment["PATH"] = {str(tools)!r}
"""
    return {"lit.cfg.py": configuration, "double.mlir": FAILING}


def lit_project(folder):
    for name, text in files().items():
        (folder / name).write_text(text)
    return folder / "double.mlir"
