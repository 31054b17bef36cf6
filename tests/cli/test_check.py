import io
import json
import os
import subprocess
import sys

import pytest

from mlir_ls import __version__
from mlir_ls.base.size import LARGEST_FILE
from mlir_ls.cli import main

GOOD = "func.func @f() {\n  return\n}\n"
BAD = "func.func @f() {\n\treturn %x : i32\n}\n"


def check(capsys, *arguments):
    status = main(["check", *map(str, arguments)])
    return status, *capsys.readouterr()


def write(folder, name, content):
    path = folder / name
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


def test_a_clean_file_prints_nothing(tmp_path, capsys):
    assert check(capsys, write(tmp_path, "good.mlir", GOOD)) == (0, "", "")


def test_text_shows_the_place_the_line_and_a_caret(tmp_path, capsys):
    path = write(tmp_path, "bad.mlir", BAD)
    status, out, _ = check(capsys, path)
    assert status == 1
    assert f"{path}:2:9: error: use of undeclared SSA value name [undefined]\n\treturn %x : i32\n\t       ^~\n" in out


def test_json_is_one_list_over_a_folder(tmp_path, capsys):
    write(tmp_path, "good.mlir", GOOD)
    write(tmp_path, "notes.txt", "not MLIR")
    path = write(tmp_path, "nested/hint.mlir", '"demo.op"() : () -> ()\n')
    status, out, _ = check(capsys, "--format", "json", tmp_path)
    (item,) = json.loads(out)
    assert status == 0
    assert item.pop("message").startswith("dialect 'demo' has no definition")
    assert item == {"path": str(path), "line": 1, "column": 1, "severity": "hint", "code": "unknown-dialect"}


def test_an_unreadable_path_is_named_and_the_rest_is_checked(tmp_path, capsys):
    status, out, err = check(capsys, tmp_path / "absent.mlir", write(tmp_path, "bad.mlir", BAD))
    assert status == 2
    assert "absent.mlir: No such file" in err
    assert "bad.mlir:2:9: error" in out


def test_standard_input(capsys, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(BAD.encode())))
    status, out, _ = check(capsys, "-")
    assert (status, "<stdin>:2:9: error" in out) == (1, True)


@pytest.mark.parametrize("saved", [BAD.replace("\n", "\r\n"), BAD.replace("\n", "\r"), "\ufeff" + BAD, BAD.rstrip()])
def test_files_as_people_save_them(tmp_path, capsys, saved):
    clean = check(capsys, write(tmp_path, "a.mlir", BAD))
    assert check(capsys, write(tmp_path, "a.mlir", saved)) == clean


@pytest.mark.parametrize(
    ("content", "cause"), [(GOOD.encode("utf-16"), "not UTF-8"), (b"ML\xefR\x0b\x00", "is MLIR bytecode")]
)
def test_what_is_not_text_gets_one_message(tmp_path, capsys, content, cause):
    status, out, _ = check(capsys, write(tmp_path, "a.mlir", content))
    assert (status, out.count("\n"), cause in out) == (1, 1, True)


def test_control_characters_do_not_reach_the_terminal(tmp_path, capsys):
    _, out, _ = check(capsys, write(tmp_path, "a.mlir", "oops // \x1b[2J\n"))
    assert "oops" in out
    assert "\x1b" not in out


def test_bad_usage_exits_with_2(capsys):
    with pytest.raises(SystemExit, match="2"):
        main(["check"])


def test_version(capsys):
    with pytest.raises(SystemExit, match="0"):
        main(["--version"])
    assert capsys.readouterr().out == f"mlir-ls {__version__}\n"


@pytest.mark.parametrize("library", ["pygls", "parso"])
def test_check_does_not_import_what_it_has_no_use_for(tmp_path, library):
    write(tmp_path, "a.mlir", GOOD)
    code = "import sys; from mlir_ls.cli import main; main(['check', 'a.mlir']); sys.exit(sys.argv[1] in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code, library], cwd=tmp_path).returncode == 0


def test_github_annotations_keep_users_text_as_text(tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write(tmp_path, "a,b.mlir", "%a = arith.constant 1 : i8\n%a = arith.constant 1 : i8\n")
    _, out, _ = check(capsys, "--format", "github", "a,b.mlir")
    assert out == "::error file=a%2Cb.mlir,line=2,col=1,title=redefined::redefinition of SSA value '%25a'\n"


@pytest.mark.parametrize(("no_color", "is_coloured"), [("", True), ("1", False)])
def test_colour_on_a_terminal(tmp_path, capsys, monkeypatch, no_color, is_coloured):
    monkeypatch.setenv("NO_COLOR", no_color)
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    assert ("\x1b[1;31merror" in check(capsys, write(tmp_path, "a.mlir", BAD))[1]) == is_coloured


def test_many_files_are_reported_in_order(tmp_path):
    for number in range(30):
        write(tmp_path, f"{number:02}.mlir", BAD + "// padding\n" * 1000)
    command = [sys.executable, "-m", "mlir_ls", "check", "--format", "json", "."]
    run = subprocess.run(command, cwd=tmp_path, capture_output=True)
    paths = [item["path"][2:] for item in json.loads(run.stdout) if item["code"] == "undefined"]
    assert (run.returncode, paths) == (1, [f"{number:02}.mlir" for number in range(30)])


@pytest.mark.parametrize("command", ["check", "format"])
def test_a_file_past_the_limit_is_refused_and_left_alone(tmp_path, capsys, command):
    path = write(tmp_path, "huge.mlir", GOOD)
    os.truncate(path, LARGEST_FILE + 1)
    assert main([command, str(path)]) == 2
    assert capsys.readouterr().err == f"mlir-ls: cannot read {path}: the file is larger than the limit of 250 MB\n"
    assert path.stat().st_size == LARGEST_FILE + 1


def test_a_td_file_is_checked_as_tablegen(tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write(tmp_path, "base.td", "class Shape<int side> { int size = side; }\n")
    write(tmp_path, "good.td", 'include "base.td"\ndef Square : Shape<2>;\n')
    write(tmp_path, "bad.td", 'include "base.td"\ndef Circle : Round;\n')
    assert check(capsys, "base.td", "good.td", ".") == (0, "", "")
    error = "bad.td:2:14: error: couldn't find class 'Round' [tablegen]\ndef Circle : Round;\n             ^~~~~\n"
    assert check(capsys, "bad.td") == (1, error, "")


def test_an_excluded_file_is_not_even_read(tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write(tmp_path, "mlir-ls.toml", 'exclude = ["dumps"]')
    os.truncate(write(tmp_path, "dumps/huge.mlir", GOOD), LARGEST_FILE + 1)
    assert check(capsys, ".") == (0, "", "")


@pytest.mark.skipif(os.name != "posix", reason="needs pipes and links")
def test_in_a_folder_only_regular_files_are_read(tmp_path, capsys):
    os.mkfifo(tmp_path / "pipe.mlir")
    (tmp_path / "dangling.mlir").symlink_to("gone")
    (tmp_path / "loop.mlir").symlink_to("loop.mlir")
    (tmp_path / "linked.mlir").symlink_to(write(tmp_path, "bad.txt", BAD))
    status, output, complaints = check(capsys, tmp_path)
    assert (status, output.count("linked.mlir:2:9: error"), complaints) == (1, 1, "")
    assert check(capsys, tmp_path / "dangling.mlir")[0] == 2


@pytest.mark.parametrize(
    ("content", "fault"),
    [
        (b"exclude = " + b"[" * 100_000, "1: values are nested too deeply"),
        ("exclude = []".encode("utf-16"), "1: this file is not UTF-8: invalid start byte"),
        (b"exclude = []\n# caf\xe9\n", "2: this file is not UTF-8: invalid continuation byte"),
    ],
    ids=["deep", "UTF-16", "Latin-1"],
)
def test_settings_that_cannot_be_read_get_one_message(tmp_path, capsys, monkeypatch, content, fault):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "mlir-ls.toml").write_bytes(content)
    assert check(capsys, ".") == (2, "", f"mlir-ls: {tmp_path / 'mlir-ls.toml'}:{fault}\n")


def test_sections_on_several_cores_give_what_one_core_does(tmp_path, capsys, monkeypatch):
    unknown, newer = '"demo.op"() : () -> ()\n', "%m = memref.alloc() alignment = 64 : memref<4xf32>\n"
    path = write(
        tmp_path, "many.mlir", "// -----\n".join([GOOD, unknown, BAD, GOOD, unknown, newer, "module {\n", GOOD])
    )
    alone = check(capsys, path)
    monkeypatch.setattr("mlir_ls.cli.sections.BYTES_PER_WORKER", 10)
    monkeypatch.setattr("mlir_ls.toolchain.processes.usable_cores", lambda: 2)
    assert check(capsys, path) == alone
    assert alone[1].count("error:") == 1 and "newer-mlir" in alone[1]
