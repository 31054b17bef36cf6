import re
from pathlib import Path

import pytest

from mlir_ls.base.file_types import MLIR_SUFFIXES, is_other_language

ROOT = Path(__file__).parents[2]


@pytest.mark.parametrize(
    "text",
    [
        "",
        "\ufeff// RUN: fir-opt %s\n\nfunc.func @f() {",
        "#loc = loc(unknown)",
        "!s32i = !cir.int<s, 32>",
        'module @"a.c" attributes {} {',
        "module attributes {dlti.dl_spec = #spec} {",
        '"builtin.module"() ({',
        "fir.global @x : i32",
        "%0 = fir.undefined i32",
    ],
)
def test_mlir_under_a_shared_suffix(text):
    assert not is_other_language("a.fir", text.split("\n"))


@pytest.mark.parametrize(
    "text",
    [
        "FIRRTL version 4.0.0\ncircuit Top :",
        "; RUN: firtool %s\ncircuit Top :",
        "circuit Top :\n  module Top :",
        "* An RC filter\nR1 in out 1k",
        "Voltage divider\nV1 1 0 5",
        ".title amplifier",
        "amplifier.cir - a common emitter stage\nV1 1 0 5",
    ],
)
def test_another_language_under_a_shared_suffix(text):
    assert is_other_language("a.fir", text.split("\n")) and is_other_language("a.cir", text.split("\n"))
    assert not is_other_language("a.mlir", text.split("\n"))


def test_the_hooks_take_every_suffix_and_force_exclusion():
    hooks = (ROOT / ".pre-commit-hooks.yaml").read_text()
    patterns = re.findall(r"files: (.*)", hooks)
    assert len(patterns) == hooks.count("--force-exclude") == 2
    for pattern in patterns:
        assert [each for each in (*MLIR_SUFFIXES, ".py", ".mlirbc") if re.search(pattern, f"a{each}")] == [
            *MLIR_SUFFIXES
        ]
