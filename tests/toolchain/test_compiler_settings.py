import pytest

from mlir_ls.toolchain.compiler import Compiler
from mlir_ls.toolchain.programs import ProgramError


@pytest.mark.parametrize("settings", [{}, {"compiler": ""}, {"compiler": None, "compilerTimeout": 5}])
def test_none_is_named(settings):
    assert Compiler.from_settings(settings) is None


@pytest.mark.parametrize(
    ("key", "value"),
    [
        ("compiler", ["/bin/opt"]),
        ("compiler", "no-such-opt"),
        ("compilerArguments", "--flag"),
        ("compilerArguments", [1]),
        ("compilerTimeout", 0),
        ("compilerTimeout", "10"),
    ],
)
def test_a_wrong_value_is_named(key, value):
    with pytest.raises(ProgramError, match=f"mlir-ls.{key} "):
        Compiler.from_settings({"compiler": "/bin/opt", key: value})


@pytest.mark.parametrize("name", ["./my-opt", "my-opt"])
def test_a_program_in_the_checkout_is_not_found_by_a_relative_path(tmp_path, monkeypatch, name):
    (tmp_path / "my-opt").touch(0o755)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", ".")
    with pytest.raises(ProgramError, match="absolute"):
        Compiler.from_settings({"compiler": name})


async def test_a_missing_program_is_named(tmp_path):
    with pytest.raises(ProgramError, match=r"cannot run .*lost-opt: No such file"):
        await Compiler(tmp_path / "lost-opt").check("")
