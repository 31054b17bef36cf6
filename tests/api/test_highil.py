"""The example, installed as a user would install it."""

import subprocess
from pathlib import Path

import pytest

from support import require

EXAMPLE = Path(__file__).parents[2] / "examples" / "highil"
CROSS = "%v = highil.zero : () -> !highil.tensor<[2]>\n%w = highil.cross %v, %v : (T, T) -> T".replace(
    "T", "!highil.tensor<[2]>"
)


@pytest.fixture
def installed(site):
    run = site.python("pip", "install", "--no-deps", "--no-index", "--no-build-isolation", "-t", site.folder, EXAMPLE)
    assert run.returncode == 0, run.stderr
    return site


def test_its_own_tests_pass(installed):
    run = installed.python("pytest", "-q", "-p", "no:cacheprovider", EXAMPLE / "tests")
    assert run.returncode == 0, run.stdout


@pytest.mark.parametrize("has_tablegen", [False, True])
def test_the_rules_hold_with_the_catalogue_or_with_the_tablegen_file(installed, has_tablegen):
    if has_tablegen:
        require("llvm-config-22")
        text = (EXAMPLE / "HighIL.td").read_text("utf-8").replace('"zero"', '"nought"')
        (installed.checkout / "HighIL.td").write_text(text, "utf-8")
    assert installed.check((EXAMPLE / "gradient.mlir").read_text("utf-8")) == ([], [])
    ((line, message),), log = installed.check(CROSS.replace("zero", "nought" if has_tablegen else "zero"))
    assert (line, log) == (2, []) and "operand #0 ('lhs') must be '!highil.tensor<[3]>'" in message


def test_the_catalogue_is_what_the_command_writes(site):
    require("llvm-config-22")
    run = site.python("mlir_ls", "catalogue", EXAMPLE / "HighIL.td", "--output", "out")
    assert run.returncode == 0, run.stderr
    (written,) = (site.checkout / "out").iterdir()
    assert written.read_text("utf-8") == (EXAMPLE / "mlir_ls_highil" / "highil.json").read_text("utf-8")


def test_upstream_accepts_the_tablegen_file():
    include = subprocess.check_output([require("llvm-config-22"), "--includedir"], text=True).strip()
    for generator in ("-gen-op-defs", "-gen-typedef-defs"):
        subprocess.check_output([require("mlir-tblgen-22"), generator, "-I", include, EXAMPLE / "HighIL.td"])
