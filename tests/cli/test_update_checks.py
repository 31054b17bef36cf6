import subprocess

import pytest

from mlir_ls.cli import main
from support import mlir_opt, require

RUN = "// RUN: mlir-opt %s --split-input-file --canonicalize | FileCheck %s\n"
FIRST = """\
func.func @first(%left: index, %right: index) -> (index, tensor<1x1xi8>) {
  %c = arith.constant dense<[[1]]> : tensor<1x1xi8>
  %gap = arith.subi %left, %right : index
  %0 = affine.apply affine_map<(i) -> (i floordiv 3)>(%gap)
  return %0, %c : index, tensor<1x1xi8>
}
"""
SECOND = "func.func @second() {\n  return\n}\n"


@pytest.fixture
def update(tmp_path):
    def run(text, status=0):
        require("FileCheck-22")
        (tmp_path / "a.mlir").write_bytes(text.encode())
        assert main(["update-checks", "--compiler", require("mlir-opt-22"), str(tmp_path / "a.mlir")]) == status
        return (tmp_path / "a.mlir").read_bytes().decode()

    return run


def passes(tmp_path, output, *options):
    command = ["FileCheck-22", "--enable-var-scope", tmp_path / "a.mlir", *options]
    return subprocess.run(command, input=output.encode(), capture_output=True).returncode == 0


def test_the_checks_pass_until_an_operand_changes(update, tmp_path):
    text = update(f"{RUN}{FIRST}// -----\n{SECOND}")
    assert "%[[GAP:.*]] = arith.subi %[[LEFT]], %[[RIGHT]] : index" in text and "affine.apply #[[$MAP]]" in text
    assert "// CHECK-LABEL: func.func @second(\n" in text.partition("// -----")[2]
    output = mlir_opt(text, "--canonicalize").stdout
    assert passes(tmp_path, output) and not passes(tmp_path, output.replace("subi %arg0, %arg1", "subi %arg1, %arg1"))
    assert update(text) == text


def test_checks_that_pass_are_kept_and_the_others_replaced(update):
    kept = "// CHECK-LABEL: @second\n//       CHECK: return\n"
    text = update(f"{RUN}// CHECK-LABEL: @first\n// CHECK: arith.gone\n{FIRST}{kept}{SECOND}")
    assert kept in text and "arith.gone" not in text and "arith.subi %[[LEFT]]" in text


def test_each_prefix_gets_its_own_lines(update, tmp_path):
    runs = "".join(
        f"// RUN: mlir-opt %s {flag} | FileCheck %s --check-prefixes=CHECK,{name}\n"
        for flag, name in [("--cse", "A"), ("--lower-affine", "B")]
    )
    text = update(runs + FIRST)
    assert text.count("-LABEL:") == 1 and "affine.apply" in text.partition("// B-SAME")[0]
    assert passes(tmp_path, mlir_opt(text, "--lower-affine").stdout, "--check-prefixes=CHECK,B")


def test_line_endings_are_kept(update):
    assert "\n" not in update((RUN + SECOND).replace("\n", "\r\n")).replace("\r\n", "")


@pytest.mark.parametrize(
    "text",
    [
        f"{RUN}// CHECK: old\nfunc.func @broken() {{\n}}\n",
        RUN.replace("--canonicalize", "--load-pass-plugin=a.so") + SECOND,
        RUN.replace("mlir-opt %s", "./script %s") + SECOND,
        SECOND,
    ],
)
def test_a_file_is_untouched_where_that_cannot_be_done(update, text):
    assert update(text, status=2) == text
