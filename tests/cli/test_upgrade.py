import pytest

from mlir_ls.cli import main

OLD = "func.func @f(%f: f32) {\r\n  %0 = vector.splat %f : vector<4xf32> // é\r\n  return\r\n}"


@pytest.fixture
def file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "a.mlir").write_bytes(OLD.encode())
    return tmp_path / "a.mlir"


@pytest.mark.parametrize(
    ("command", "setting", "status"),
    [
        ("check .", "", 0),
        ("check --mlir-version 22 .", "", 1),
        ("--mlir-version=22 check .", "mlir-version = 21", 1),
        ("check .", "mlir-version = 22", 1),
        ("check .", "mlir-version = 'main'", 1),
        ("check .", "mlir-version = 18", 2),
    ],
)
def test_the_flag_comes_before_the_settings(file, command, setting, status):
    file.with_name("mlir-ls.toml").write_text(setting)
    assert main(command.split()) == status


def test_dialects_says_which_release_and_why(file, capsys):
    file.with_name("mlir-ls.toml").write_text("mlir-version = '20'")
    main(["dialects"])
    assert "Release:\n  MLIR 20: set in mlir-ls.toml\n" in capsys.readouterr().out


@pytest.mark.parametrize("setting", ["", "mlir-version = 21"])
def test_upgrade_changes_only_the_op(file, setting):
    file.with_name("mlir-ls.toml").write_text(setting)
    assert (main(["upgrade", "--check", "."]), file.read_bytes()) == (1, OLD.encode())
    assert main(["upgrade", "."]) == 0
    assert file.read_bytes().decode() == OLD.replace("splat %f : ", "broadcast %f : f32 to ")
    assert main(["upgrade", "--check", "."]) == 0


def test_upgrade_names_what_it_leaves(file, capsys):
    file.write_text("func.func @f(%v: vector<4xf32>) {\n  vector.reshape %v\n  return\n}")
    main(["upgrade", "a.mlir"])
    assert "a.mlir:2: left as it is" in (message := capsys.readouterr().err) and "vector.shape_cast" in message
