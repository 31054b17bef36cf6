"""Which files the commands take, and under which project."""

import os
import subprocess
import sys

import pytest

from mlir_ls.cli import main
from projects import OPS, OPS_FILE, installed_includes, toy, write

UNTIDY, TIDY = "module {\nmodule  {}\n}\n", "module {\n  module {}\n}\n"
FIRRTL = "FIRRTL version 4.0.0\ncircuit Top :\n    module Top :\n        input  a : UInt<1>\n"
NEGATES_AN_INTEGER = "func.func @f(%i: i32) {\n  toy.negate %i : i32\n  return\n}\n"


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("name", ["lit.cfg.py", "ci.yml", "Makefile", "README.md", "a.mlir.orig", "a.mlirbc"])
@pytest.mark.parametrize("options", [[], ["--check"]])
def test_format_refuses_what_is_not_mlir(tmp_path, capsys, name, options):
    text = "if x:\n    y  = 1\n"
    write(tmp_path, {name: text, "a.mlir": UNTIDY})
    assert main(["format", *options, name, "a.mlir"]) == 2
    assert f"cannot format {name}: its extension" in capsys.readouterr().err
    assert ((tmp_path / name).read_text(), (tmp_path / "a.mlir").read_text()) == (text, UNTIDY if options else TIDY)


def test_format_does_not_follow_a_link_to_another_language(tmp_path):
    write(tmp_path, {"script.py": "if x:\n    y = 1\n", "top.fir": FIRRTL})
    os.symlink("script.py", "a.mlir")
    os.symlink("top.fir", "b.mlir")
    assert main(["format", "."]) == 2
    assert ((tmp_path / "script.py").read_text(), (tmp_path / "top.fir").read_text()) == ("if x:\n    y = 1\n", FIRRTL)


def test_other_suffixes_are_mlir_unless_the_text_says_otherwise(tmp_path, capsys):
    write(tmp_path, {"a.ttgir": UNTIDY, "b.fir": UNTIDY, "c.fir": FIRRTL})
    assert (main(["format", ".", "c.fir"]), main(["check", ".", "c.fir"])) == (0, 0)
    assert [(tmp_path / name).read_text() for name in ("a.ttgir", "b.fir", "c.fir")] == [TIDY, TIDY, FIRRTL]
    assert capsys.readouterr() == ("", "")
    write(tmp_path, {"d.cir": "module {"})
    assert main(["check", "."]) == 1


def test_format_keeps_the_file_itself(tmp_path):
    """And so its owner and its extended attributes."""
    write(tmp_path, {"a.mlir": UNTIDY})
    os.link("a.mlir", "twin")
    before = os.stat("a.mlir")
    assert main(["format", "a.mlir"]) == 0
    assert os.path.samestat(before, os.stat("a.mlir")) and (tmp_path / "twin").read_text() == TIDY


@pytest.mark.parametrize(("failures", "is_restored"), [({2}, True), ({2, 3}, False)])
def test_a_write_that_fails_half_way_loses_nothing(tmp_path, monkeypatch, capsys, failures, is_restored):
    calls = iter(range(1, 9))

    def sync(_):
        if next(calls) in failures:
            raise OSError(5, "Input/output error")

    write(tmp_path, {"a.mlir": UNTIDY, "tmp/.keep": ""})
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path / "tmp"))
    monkeypatch.setattr(os, "fsync", sync)
    assert main(["format", "a.mlir"]) == 2
    backups, said = list(tmp_path.glob("tmp/mlir-ls-*")), capsys.readouterr().err
    assert (tmp_path / "a.mlir").read_text() == UNTIDY
    assert [(each.read_text(), str(each) in said) for each in backups] == [(UNTIDY, True)] * (not is_restored)


@pytest.mark.parametrize("command", [["check"], ["format", "--check"]])
def test_exclusion_holds_from_a_subfolder_and_can_be_forced(tmp_path, monkeypatch, command):
    bad = dict.fromkeys(("test/golden/a.mlir", "test/out/a.mlir"), "module  {\n")
    write(tmp_path, bad | {"mlir-ls.toml": 'exclude = ["test/golden"]', "test/out/CMakeCache.txt": ""})
    monkeypatch.chdir("test")
    for name in bad:
        (tmp_path / name).write_text("module  {}\narith.nope\n")
    assert main([*command, "."]) == 0
    for name in ("golden/a.mlir", "out/a.mlir"):
        assert (main([*command, name]), main([*command, "--force-exclude", name])) == (1, 0)


def test_it_says_so_if_git_ignores_all_that_there_is(tmp_path, capsys):
    write(tmp_path, {".gitignore": "*.mlir", "a.mlir": "}"})
    assert (main(["check", "."]), main(["check", "a.mlir"])) == (0, 1)
    assert "git ignores all the MLIR files in ." in capsys.readouterr().err


def test_each_file_has_the_dialects_of_its_project(tmp_path, monkeypatch, capsys):
    installed_includes()
    files = {".git/HEAD": "", "test/a.mlir": NEGATES_AN_INTEGER}
    toy(tmp_path / "floats", **files)
    toy(tmp_path / "integers", **files, **{OPS_FILE: OPS.replace("F64", "I32")})
    write(tmp_path, {"dump.mlir": NEGATES_AN_INTEGER})
    assert main(["check", "floats", "integers"]) == 1
    assert [line.partition(":")[0] for line in capsys.readouterr().out.splitlines() if "error" in line] == [
        os.path.join("floats", "test", "a.mlir")
    ]
    monkeypatch.chdir("floats/test")
    assert [main(["check", path]) for path in ("a.mlir", "../../dump.mlir", "../../integers")] == [1, 1, 0]


def test_a_reader_that_stops_early_gets_no_traceback(tmp_path):
    write(tmp_path, {f"{number}.mlir": "arith.nope\n" * 900 for number in range(30)})
    command = [sys.executable, "-m", "mlir_ls", "check", "."]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.readline()
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 141)


def test_a_file_is_read_only_when_its_turn_comes(tmp_path, monkeypatch):
    from mlir_ls.cli.commands import check

    def diagnose(_, file, content, for_workers):
        seen.append(content)
        write(tmp_path, {"b.mlir": "later"})
        return [], []

    seen = []
    write(tmp_path, {"a.mlir": "first", "b.mlir": "early"})
    monkeypatch.setattr(check, "_diagnose", diagnose)
    assert (main(["check", "."]), seen) == (0, [b"first", b"later"])
