"""A real log, which IREE's compiler prints."""

import subprocess
from functools import cache
from pathlib import Path

from support import old_compiler

MATMUL = """\
func.func @main(%a: tensor<8x64xf32>, %b: tensor<64x64xf32>, %c: tensor<8x64xf32>) -> tensor<8x64xf32> {
  %0 = linalg.matmul ins(%a, %b : tensor<8x64xf32>, tensor<64x64xf32>) outs(%c : tensor<8x64xf32>) -> tensor<8x64xf32>
  return %0 : tensor<8x64xf32>
}
"""
TWICE = """\
func.func @twice(%x: i32) -> (i32, i32) {
  %a = arith.addi %x, %x : i32
  %b = arith.addi %x, %x : i32
  return %a, %b : i32, i32
}
"""


@cache
def iree_log():
    target = ["--iree-hal-target-device=local", "--iree-hal-local-target-device-backends=llvm-cpu"]
    options = ["--iree-llvmcpu-target-cpu=generic", "--mlir-print-ir-after-all", "--compile-to=executable-targets"]
    command = [Path(old_compiler("main")).with_name("iree-compile"), "-", *target, *options]
    return subprocess.run(command, input=MATMUL, capture_output=True, text=True, check=True, timeout=300).stderr
