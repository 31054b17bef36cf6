"""A small program, and the compiler's log of it."""

from mlir_ls.base.positions import Position
from support import mlir_opt

SOURCE = """\
func.func private @helper(i32) -> i32
func.func @main(%n: index, %x: i32) -> i32 {
  %zero = arith.constant 0 : i32
  %same = arith.addi %x, %zero : i32
  %r = call @helper(%same) : (i32) -> i32
  affine.for %i = 0 to %n {
    %j = affine.apply affine_map<(i) -> (i * 2)>(%i)
    vector.print %j : index
  }
  return %r : i32
}
"""
PASSES = "func.func(canonicalize,cse),symbol-dce,func.func(lower-affine),cse,convert-scf-to-cf"
PIPELINE = f"--pass-pipeline=builtin.module({PASSES})"
STATUSES = [
    ("canonicalize @helper", "first"),
    ("cse @helper", "unchanged"),
    ("canonicalize @main", "first"),
    ("cse @main", "unchanged"),
    ("symbol-dce", "unchanged"),
    ("lower-affine @helper", "unchanged"),
    ("lower-affine @main", "changed"),
    ("cse", "unchanged"),
    ("convert-scf-to-cf", "changed"),
]


def log_of(*flags):
    return mlir_opt(SOURCE, PIPELINE, "--mlir-print-ir-after-all", "--mlir-disable-threading", *flags).stderr


def position_of(opened, text, offset=0, which=0):
    line = [number for number, each in enumerate(opened.lines) if text in each][which]
    return Position(line, opened.lines[line].index(text) + offset)
