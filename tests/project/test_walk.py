import pytest

from mlir_ls.project.discovery import Discovery
from mlir_ls.project.roots import root_of
from mlir_ls.project.settings import read_settings
from mlir_ls.project.walk import Walk
from projects import write

LANDMARK = "mlir/include/mlir/IR/OpBase.td"


def walked(top, root=None):
    return [file.relative_to(top).as_posix() for file in Walk(top, read_settings(root or top), (".mlir",)).files]


def test_what_is_not_the_users_work_is_passed_over(tmp_path):
    markers = ["env/pyvenv.cfg", "out/CMakeCache.txt", "conda/conda-meta/history", f"third_party/llvm/{LANDMARK}"]
    folders = [
        ".git",
        ".venv",
        "node_modules/x",
        "env",
        "out",
        "conda",
        "third_party/llvm/mlir/test",
        "third_party",
        ".",
    ]
    write(tmp_path, dict.fromkeys([*markers, *(f"{folder}/a.mlir" for folder in folders)], ""))
    assert walked(tmp_path) == ["a.mlir", "third_party/a.mlir"]


def test_a_checkout_of_llvm_has_its_own_tests(tmp_path):
    write(tmp_path, {LANDMARK: "", "mlir/test/a.mlir": "", "mlir/test/Test.td": "", "flang/Fir.td": ""})
    assert walked(tmp_path) == ["mlir/test/a.mlir"]
    assert Discovery(tmp_path).files == [tmp_path / "flang/Fir.td"]


def test_ignore_files_hold_as_they_do_for_git(tmp_path):
    names = [
        "a",
        "a.tmp",
        "keep.tmp",
        "local",
        "top",
        "dumps/a",
        "test/top",
        "test/b.tmp",
        "test/keep.tmp",
        "test/c.tmp",
    ]
    rules = {
        ".gitignore": "\ufeff*.tmp.mlir\r\n!keep.tmp.mlir\r\n/top.mlir\r\ndumps/\r\nbad\\\r\n!\r\n",
        "test/.gitignore": "!c.tmp.mlir",
        ".git/info/exclude": "local.mlir",
    }
    write(tmp_path, rules | {f"{name}.mlir": "" for name in names})
    in_test = ["c.tmp.mlir", "keep.tmp.mlir", "top.mlir"]
    assert walked(tmp_path) == ["a.mlir", "keep.tmp.mlir", *(f"test/{name}" for name in in_test)]
    assert walked(tmp_path / "test") == in_test
    assert walked(tmp_path / "dumps") == ["a.mlir"]
    write(tmp_path, {"mlir-ls.toml": "respect-gitignore = false"})
    assert len(walked(tmp_path)) == len(names)


def test_a_project_inside_has_its_own_settings(tmp_path):
    write(tmp_path, {"p/mlir-ls.toml": 'exclude = ["old"]', "p/old/a.mlir": "", "p/a.mlir": "", "old/a.mlir": ""})
    assert walked(tmp_path) == ["old/a.mlir", "p/a.mlir"]


def test_an_ignored_build_and_an_ignored_llvm_are_still_noticed(tmp_path):
    files = {
        ".gitignore": "out\nllvm\nmade",
        "out/build/debug/CMakeCache.txt": "",
        f"llvm/{LANDMARK}": "",
        "made/A.td": "",
    }
    found = Discovery(write(tmp_path, files))
    assert (found.builds, found.files) == ([tmp_path / "out/build/debug"], [])
    assert found.own_mlir.include_dirs == (tmp_path / "llvm/mlir/include",)


@pytest.mark.parametrize(
    ("files", "root"),
    [
        ({"p/mlir-ls.toml": "", "p/q/.git/HEAD": ""}, "p"),
        ({"p/.git/HEAD": "", "p/q/mlir-ls.toml": ""}, "p/q"),
        ({"p/.git/HEAD": "", "p/q/.git/HEAD": ""}, "p/q"),
        ({"p/.git/HEAD": "", "p/q/.git": "gitdir: ../.git/modules/q\n"}, "p"),
        ({"p/.git/HEAD": "", "p/q/.git": "gitdir: /x/.git/worktrees/q\n"}, "p/q"),
        ({"CMakeLists.txt": "", "p/q/CMakeLists.txt": "", "p/q/test/CMakeLists.txt": ""}, "p/q"),
        ({"p/MODULE.bazel": ""}, "p"),
    ],
)
def test_the_root_is_found_upwards(tmp_path, files, root):
    assert root_of(write(tmp_path, files | {"p/q/test/a.mlir": ""}) / "p/q/test") == tmp_path / root
