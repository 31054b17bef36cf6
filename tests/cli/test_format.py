import io
import os

import pytest

from mlir_ls.cli import main

UNTIDY, TIDY = b"module {\nmodule  {}\n}\n", b"module {\n  module {}\n}\n"


@pytest.fixture
def path(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "a.mlir").write_bytes(UNTIDY)
    return tmp_path / "a.mlir"


def test_check_names_the_file_and_writes_nothing(path, capsys):
    assert main(["format", "--check", "a.mlir"]) == 1
    assert (capsys.readouterr().out, path.read_bytes()) == ("a.mlir: not formatted\n", UNTIDY)


def test_a_folder_is_formatted_in_place_and_then_left_alone(path):
    path.chmod(0o640)
    assert main(["format", "."]) == 0
    written = path.stat()
    assert (path.read_bytes(), written.st_mode & 0o777, os.listdir()) == (TIDY, 0o640, ["a.mlir"])
    assert (main(["format", "--check", "."]), main(["format", "."]), path.stat().st_ino) == (0, 0, written.st_ino)


def test_each_line_keeps_its_ending(path):
    path.write_bytes(b"\xef\xbb\xbfmodule {\r\nmodule {} \nmodule {}\r\n}")
    main(["format", "a.mlir"])
    assert path.read_bytes() == b"\xef\xbb\xbfmodule {\r\n  module {}\n  module {}\r\n}"


def test_a_link_stays_a_link(path):
    os.symlink("a.mlir", "link.mlir")
    main(["format", "link.mlir"])
    assert (os.path.islink("link.mlir"), path.read_bytes()) == (True, TIDY)


def test_stdin_goes_to_stdout(path, monkeypatch, capsysbinary):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(UNTIDY)))
    assert (main(["format", "-"]), capsysbinary.readouterr().out) == (0, TIDY)


def test_bad_files_are_named_and_the_rest_are_formatted(path, capsys):
    path.with_name("code.mlir").write_bytes(b"ML\xefR  ")
    assert main(["format", "lost.mlir", "code.mlir", "a.mlir"]) == 2
    assert [line.split(": ")[1] for line in capsys.readouterr().err.splitlines()] == [
        "cannot read lost.mlir",
        "cannot format code.mlir",
    ]
    assert (path.read_bytes(), path.with_name("code.mlir").read_bytes()) == (TIDY, b"ML\xefR  ")


def test_a_failed_write_loses_nothing(path, monkeypatch, capsys):
    def fail(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr("os.fsync", fail)
    assert main(["format", "a.mlir"]) == 2
    assert "No space left" in capsys.readouterr().err
    assert (path.read_bytes(), os.listdir()) == (UNTIDY, ["a.mlir"])


def test_excluded_files_are_passed_over(path):
    path.with_name("mlir-ls.toml").write_text('exclude = ["a.mlir"]')
    assert (main(["format", "."]), path.read_bytes()) == (0, UNTIDY)


@pytest.mark.parametrize("options", [[], ["--check"]])
def test_a_td_file_is_refused_and_left_alone(path, capsys, options):
    definitions, content = path.with_name("a.td"), b"def A {\n      int  x=1;   \n}\n"
    definitions.write_bytes(content)
    assert (main(["format", *options, "a.td"]), definitions.read_bytes()) == (2, content)
    assert capsys.readouterr() == ("", "mlir-ls: cannot format a.td: it is TableGen, not MLIR\n")
