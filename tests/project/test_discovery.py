"""Finding a project's files, its includes and its MLIR; its settings; and the cache."""

import os
import shutil

import pytest

from mlir_ls.cli import main
from mlir_ls.project import extraction
from mlir_ls.project.discovery import Discovery
from mlir_ls.project.settings import read_settings
from projects import BASE, BASE_FILE, OPS, OPS_FILE, found_in, installed_includes, opened, toy, write
from support import old_mlir

LANDMARK = "mlir/IR/OpBase.td"
BAZEL = "w/bazel-w/external/+llvm-project/mlir/include"


@pytest.mark.parametrize(
    "files, wanted",
    [
        ({f"w/third_party/llvm/mlir/include/{LANDMARK}": ""}, "w/third_party/llvm/mlir/include"),
        ({f"{BAZEL}/{LANDMARK}": ""}, BAZEL),
        (
            {
                "w/build/CMakeCache.txt": "MLIR_DIR:PATH=TOP/sdk/lib/cmake/mlir\r\n",
                "sdk/lib/cmake/mlir/MLIRConfig.cmake": 'set(MLIR_INCLUDE_DIRS "${MLIR_INSTALL_PREFIX}/include")',
                f"sdk/include/{LANDMARK}": "",
            },
            "sdk/include",
        ),
        (
            {
                "w/build/CMakeCache.txt": "MLIR_DIR:PATH=TOP/b/lib/cmake/mlir\n",
                "b/lib/cmake/mlir/MLIRConfig.cmake": 'set(MLIR_INCLUDE_DIRS "TOP/src;TOP/b/tools/mlir/include")',
                f"src/{LANDMARK}": "",
            },
            "src",
        ),
        (
            {"w/mlir-ls.toml": 'mlir = "../sdk"', f"sdk/include/{LANDMARK}": "", f"w/x/mlir/include/{LANDMARK}": ""},
            "sdk/include",
        ),
    ],
)  # fmt: skip
def test_the_projects_own_mlir_is_found(tmp_path, files, wanted):
    write(tmp_path, {name: text.replace("TOP", str(tmp_path)) for name, text in files.items()})
    discovery = Discovery(tmp_path / "w")
    assert (discovery.own_mlir.include_dirs[0], discovery.files) == (tmp_path / wanted, [])


def test_its_own_mlir_replaces_the_catalogue(tmp_path):
    includes = tmp_path / "llvm/mlir/include"
    for part in ("IR", "Interfaces", "Dialect/Func", "Dialect/ControlFlow"):
        ignored = shutil.ignore_patterns("*.h", "*.inc")
        shutil.copytree(installed_includes() / "mlir" / part, includes / "mlir" / part, ignore=ignored)
    for file, old, new in [
        ("ControlFlow/IR/ControlFlowOps.td", '"assert"', '"insist"'),
        ("Func/IR/FuncOps.td", "UnitAttr:$no_inline", "UnitAttr:$never_inline"),
    ]:
        path = includes / "mlir/Dialect" / file
        assert old in path.read_text()
        path.write_text(path.read_text().replace(old, new))
    workspace = opened(toy(tmp_path))
    assert found_in(workspace, 'cf.insist %c, "so"', "%c: i1") == []
    assert found_in(workspace, 'cf.assert %c, "so"', "%c: i1")[0].startswith("error: custom op 'cf.assert' is unknown")
    assert "'i1' vs 'i8'" in found_in(workspace, 'cf.insist %c, "so"', "%c: i8")[0]


def test_a_builds_commands_say_where_generated_files_are(tmp_path):
    commands = f'--- !FileInfo:\n  filepath: "{tmp_path / OPS_FILE}"\n  includes: "{tmp_path}/build/made;/none"\n'
    made = 'def Toy_MadeOp : Toy_Op<"made">;'
    toy(tmp_path, 'include "Made.td"', **{"build/tablegen_compile_commands.yml": commands, "build/made/Made.td": made})
    assert opened(tmp_path).context.op("toy.made")


def test_lit_tests_and_excluded_files_define_nothing(tmp_path):
    files = {
        "test/a.td": "// RUN: toy-tblgen %s\n" + BASE.replace('"toy"', '"test"'),
        "old/deep/b.td": BASE.replace('"toy"', '"old"'),
        "mlir-ls.toml": '\ufeffexclude = ["old/"]\r\n',
    }
    assert list(opened(toy(tmp_path, **files)).definitions.entries.project) == ["toy"]


@pytest.mark.parametrize(
    "text, line, message",
    [
        ("# includes\nincludes = []", 2, "unknown key 'includes'; did you mean 'include'?"),
        ('include = [\n  ".",\n  "gone",\n]', 3, "'gone' is not a folder"),
        ('\nmlir = "."', 2, "there is no MLIR at '.'"),
        ('exclude = "build"', 1, "'exclude' must be a list of strings"),
        ('[severity]\nsyntax = "off"\nunknown-opp = "hint"', 3, "did you mean 'unknown-op'?"),
        ('[severity]\nsyntax = "loud"', 2, "must be one of: error, warning, hint, off"),
        ("\n\nmlir = = 1\n", 3, "Invalid value"),
    ],
)
def test_a_faulty_setting_is_named_with_its_line(tmp_path, text, line, message):
    [fault] = read_settings(write(tmp_path, {"mlir-ls.toml": text})).faults
    assert fault.line + 1 == line and message in fault.message


def test_check_follows_the_settings(tmp_path, monkeypatch, capsys):
    settings = 'exclude = ["old"]\n[severity]\nunknown-op = "warning"\nunknown-dialect = "off"\n'
    monkeypatch.chdir(write(tmp_path, {"mlir-ls.toml": settings, "a.mlir": "arith.nope\nx.y\n", "old/b.mlir": "}"}))
    assert main(["check", "."]) == 0
    assert [line.split(": ")[1] for line in capsys.readouterr().out.splitlines() if ".mlir:" in line] == ["warning"]
    assert main(["check", "old/b.mlir"]) == 1
    write(tmp_path, {"mlir-ls.toml": "nope = 1"})
    assert main(["check", "a.mlir"]) == 2
    assert "mlir-ls.toml:1: unknown key 'nope'" in capsys.readouterr().err


def test_dialects_says_what_was_found_and_what_failed(tmp_path, monkeypatch, capsys):
    installed_includes()
    monkeypatch.chdir(toy(tmp_path, 'include "Gone.td"'))
    assert main(["dialects"]) == 1
    listing = capsys.readouterr().out
    assert f"toy: 1 op, 1 type, 0 attributes in {BASE_FILE}, incomplete" in listing
    assert f"{OPS_FILE}:11: could not find include file 'Gone.td'" in listing


def test_files_are_read_again_only_if_they_changed_or_the_cache_is_damaged(tmp_path, monkeypatch, cache_folder):
    readings, read = [], extraction.project
    monkeypatch.setattr(extraction, "project", lambda *arguments: readings.append(1) or read(*arguments))

    def mnemonics():
        return opened(tmp_path).context.dialect("toy").mnemonics, len(readings)

    toy(tmp_path)
    assert mnemonics() == mnemonics() == ({"negate"}, 1)
    [entry] = cache_folder.iterdir()
    entry.write_bytes(entry.read_bytes().replace(b"negate", b"nagate"))
    assert mnemonics() == mnemonics() == ({"negate"}, 2)
    write(tmp_path, {OPS_FILE: OPS.replace('"negate"', '"flip"')})
    assert mnemonics() == ({"flip"}, 3)
    monkeypatch.setenv("XDG_CACHE_HOME", os.devnull)
    assert mnemonics() == ({"flip"}, 4)


def test_a_project_on_mlir_19(tmp_path):
    workspace = opened(toy(tmp_path, **{"mlir-ls.toml": f"mlir = '{old_mlir(19)}'"}))
    assert (workspace.discovery.own_mlir.version, workspace.definitions.faults) == (19, [])
    assert workspace.context.dialect("mesh") and not workspace.context.dialect("shard")
    for body in [
        "%0 = toy.negate %f : f32",
        '%0 = "arith.cmpi"(%i, %i) <{predicate = 1 : i64}> : (i32, i32) -> i1',
        "%0 = vector.splat %f : vector<4xf32>",
        "scf.forall (%k) in (4) {\n scf.forall.in_parallel {\n }\n }",
    ]:
        assert found_in(workspace, body) == [], body
    assert found_in(workspace, "%0 = math.isnan %f : f32")[0].startswith("error: custom op 'math.isnan' is unknown")
    assert "must be floating-point" in found_in(workspace, "%0 = arith.addf %i, %i : i32")[0]
