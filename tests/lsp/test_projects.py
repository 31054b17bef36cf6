"""Projects in the editor: several at once, and changes to their files."""

import signal
import sys
import time

import psutil
import pytest

from editor_session import Editor
from projects import OPS, OPS_FILE, installed_includes, toy, write
from support import old_compiler, old_mlir

NEGATES = "func.func @f(%i: i32) {\n  toy.negate %i : i32\n  return\n}\n"
REFUSAL = "must be floating-point"
MADE = 'def Toy_MadeOp : Toy_Op<"made"> { let assemblyFormat = "attr-dict"; }'

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="a server that hangs is ended by a signal")


@pytest.fixture
def folder(tmp_path):
    installed_includes()
    return tmp_path


def test_two_projects_in_one_window_have_their_own_verdicts(folder):
    toy(folder / "floats", **{".git/HEAD": ""})
    toy(
        folder / "integers",
        **{"mlir-ls.toml": "", OPS_FILE: OPS.replace("F32, F64", "I32").replace("floating-point", "i32")},
    )
    with Editor(folder) as editor:
        floats, integers = (editor.open(folder / name / "test/a.mlir", NEGATES) for name in ("floats", "integers"))
        editor.until(floats, REFUSAL)
        editor.until(integers)
        for old, new, faulty, clean in (("i32", "f32", integers, floats), ("f32", "i32", floats, integers)):
            for line, column in ((0, 17), (1, 18)):
                for document in (floats, integers):
                    assert document.lines[line][column : column + 3] == old
                    editor.send(document.change((line, column), (line, column + 3), new))
            editor.until(faulty, "operand #0 must be")
            editor.until(clean)


def test_two_projects_in_one_window_have_their_own_releases(folder):
    write(folder, {"old/mlir-ls.toml": f"mlir = '{old_mlir(19)}'", "new/mlir-ls.toml": ""})
    text = "func.func @f(%f: f32) {\n  %0 = vector.splat %f : vector<4xf32>\n  %1 = math.isnan %f : f32\n  return\n}"
    with Editor(folder) as editor:
        old, new = (editor.open(folder / name / "a.mlir", text) for name in ("old", "new"))
        editor.until(old, "'math.isnan' is unknown")
        editor.until(new, "'vector.splat' is unknown")


def test_a_file_moves_to_the_project_that_is_made_around_it(folder):
    write(toy(folder), {"sub/a.mlir": ""})
    with Editor(folder) as editor:
        document = editor.open(folder / "sub/a.mlir", NEGATES)
        editor.until(document, REFUSAL)
        write(folder, {"sub/mlir-ls.toml": ""})
        editor.until(document, "dialect 'toy' has no definition")


@pytest.mark.parametrize("is_told", [False, True])
def test_a_dependency_outside_the_folder_is_watched(folder, is_told):
    write(folder, {"dep/.keep": ""})
    toy(folder / "p", 'include "gen/Made.td"', **{"mlir-ls.toml": 'include = ["../dep"]'})
    capabilities = {"workspace": {"didChangeWatchedFiles": {"dynamicRegistration": is_told}}}
    with Editor(folder / "p", capabilities=capabilities) as editor:
        document = editor.open(folder / "p/a.mlir", NEGATES + "toy.made 1\n")
        editor.until(document, REFUSAL)
        write(folder, {"dep/gen/Made.td": MADE})
        editor.until(document, REFUSAL, "expected operation name")
        write(folder, {"dep/gen/Made.td": MADE.replace('"made"', '"gone"')})
        editor.until(document, REFUSAL, "'toy.made' is unknown")


def test_a_td_file_in_a_new_folder_is_seen(folder):
    write(folder, {"lib/deep/.keep": ""})
    with Editor(folder) as editor:
        document = editor.open(folder / "a.mlir", NEGATES)
        editor.until(document, "dialect 'toy' has no definition")
        toy(folder / "lib/deep/new")
        editor.until(document, REFUSAL)


def test_ir_follows_while_one_keeps_typing_in_a_td_file(folder):
    with Editor(toy(folder)) as editor:
        document, definitions = editor.open(folder / "a.mlir", NEGATES), editor.open(folder / OPS_FILE, OPS)
        editor.until(document, REFUSAL)
        editor.send(definitions.change((0, 0), (len(definitions.lines) - 1, 0), OPS.replace("F64", "I32") + "//"))
        while editor.shown[document.uri]:
            end = len(definitions.lines) - 1, len(definitions.lines[-1])
            definitions.edit(end, end, "x")
            time.sleep(0.02)


def test_a_long_opening_shows_progress_and_closing_ends_it(tmp_path):
    endless = (
        "from mlir_ls.documents.fragment import Fragment; from mlir_ls.base.jobs import give_way\n"
        "read = Fragment.read\n"
        "Fragment.read = lambda it: read(it) if any(it.lines) else any(iter(give_way, 0))\n"
    )
    with Editor(None, capabilities={"window": {"workDoneProgress": True}}, prelude=endless) as editor:
        document = editor.open(tmp_path / "big one.mlir", "")
        editor.send({"id": editor.next("window/workDoneProgress/create")["id"], "result": None})
        assert editor.next("$/progress")["params"]["value"]["title"] == "Reading big one.mlir"
        editor.send(
            {"id": "held", "method": "textDocument/foldingRange", "params": {"textDocument": {"uri": document.uri}}}
        )
        document.close()
        assert editor.next("$/progress")["params"]["value"]["kind"] == "end"
        assert editor.wait(lambda message: message.get("id") == "held")["error"]["code"] == -32800


def test_a_search_for_symbols_holds_up_nothing_and_can_be_cancelled(tmp_path):
    endless = (
        "from mlir_ls.ide.navigation import workspace_symbols as it; from mlir_ls.base.jobs import give_way\n"
        "skim = it.skim\n"
        "it.skim = lambda text, *rest: any(iter(give_way, 0)) if 'endless' in text else skim(text, *rest)\n"
    )
    files = {"a.mlir": "func.func private @kept()", "old/b.mlir": "func.func private @old()", "c.ttir": "// endless"}
    write(tmp_path, files | {"mlir-ls.toml": 'exclude = ["old"]'})
    with Editor(tmp_path, prelude=endless) as editor:
        editor.send({"id": "search", "method": "workspace/symbol", "params": {"query": ""}})
        document = editor.open(tmp_path / "d.mlir", "module {}")
        assert document.edit((0, 0), (0, 0), "}") and document.ask("foldingRange") == []
        editor.send({"method": "$/cancelRequest", "params": {"id": "search"}})
        assert editor.wait(lambda message: message.get("id") == "search")["error"]["code"] == -32800
        write(tmp_path, {"c.ttir": "tt.func @kernel() {\n}"})
        document.close()
        assert [each["name"] for each in editor.request("workspace/symbol", {"query": ""})] == ["@kept", "@kernel"]


def test_a_file_in_another_language_is_left_alone(tmp_path):
    with Editor(None) as editor:
        document = editor.open(tmp_path / "top.fir", "circuit Top :\n    module Top :\n")
        assert document.diagnostics() == [] and document.edit((1, 0), (1, 0), " ") == []
        assert document.ask("formatting", options={"tabSize": 2, "insertSpaces": True}) is None


def test_saving_many_files_runs_few_compilers_and_none_outlives_the_server(tmp_path):
    compiler = (
        write(
            tmp_path, {"opt": f'#!/bin/sh\n[ "$3" = --version ] && exit\necho $$ >> "{tmp_path}/started"\nsleep 100\n'}
        )
        / "opt"
    )
    compiler.chmod(0o700)
    with Editor(None, settings={"compiler": str(compiler), "compilerTimeout": 100}) as editor:
        for number in range(30):
            document = editor.open(tmp_path / f"{number}.mlir", "")
            editor.send({"method": "textDocument/didSave", "params": {"textDocument": {"uri": document.uri}}})
        server = psutil.Process(editor.process.pid)
        while sum(each.name() == "sleep" for each in server.children(recursive=True)) < 2:
            document.ask("foldingRange")
        document.edit((0, 0), (0, 0), "\n")
        started = server.children(recursive=True)
        assert len(server.children()) == 2
        editor.process.send_signal(signal.SIGTERM)
        editor.process.wait()
        deadline = time.monotonic() + 30
        while any(map(is_running, started)):
            assert time.monotonic() < deadline


def is_running(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def test_the_client_is_asked_for_its_settings_at_first_and_when_they_change():
    with Editor(None, capabilities={"workspace": {"configuration": True}}) as editor:
        for name in ("./first", "./second"):
            asking = editor.next("workspace/configuration")
            assert asking["params"]["items"] == [{"section": "mlir-ls"}]
            editor.send({"id": asking["id"], "result": [{"compiler": name}]})
            assert f"'{name}' is not" in editor.next("window/showMessage")["params"]["message"]
            editor.send({"method": "workspace/didChangeConfiguration", "params": {"settings": None}})


SPLAT = "func.func @f(%f: f32) {\n  %0 = vector.splat %f : vector<4xf32>\n  return\n}"


def release_of(editor, document):
    return editor.request("mlir-ls/release", {"textDocument": {"uri": document.uri}})


def test_the_editors_settings_name_the_release(tmp_path):
    with Editor(tmp_path, {"mlir-version": "21"}) as editor:
        document = editor.open(tmp_path / "a.mlir", SPLAT + "\narith.nope")
        editor.until(document, "'arith.nope' is unknown")
        assert release_of(editor, document)["description"] == "MLIR 21: set in the editor's settings"
        settings = {"settings": {"mlir-ls": {"mlir-version": "22"}}}
        editor.send({"method": "workspace/didChangeConfiguration", "params": settings})
        editor.until(document, "'vector.splat' is unknown", "'arith.nope' is unknown")


def test_the_compiler_tells_its_release(tmp_path):
    with Editor(tmp_path, {"compiler": old_compiler(20)}) as editor:
        document = editor.open(tmp_path / "a.mlir", SPLAT.replace("return", "math.isnan %f : f32\n  return"))
        editor.until(document, "'math.isnan' is unknown")
        assert release_of(editor, document)["description"] == "MLIR 20: the version of mlir-ls.compiler"


def test_the_editors_settings_give_dialects_to_a_dump_anywhere(tmp_path):
    installed_includes()
    with Editor(write(tmp_path / "dumps", {"a.mlir": ""}), {"dialects": [str(toy(tmp_path / "toy"))]}) as editor:
        editor.until(editor.open(tmp_path / "dumps/a.mlir", NEGATES), REFUSAL)


def test_a_file_is_upgraded_from_one_of_its_old_ops(tmp_path):
    with Editor(tmp_path) as editor:
        document = editor.open(tmp_path / "a.mlir", f"{SPLAT}\n// -----\n{SPLAT}")
        editor.until(document, "last accepted by MLIR 21", "last accepted by MLIR 21")
        at = {"line": 1, "character": 8}
        about = {"textDocument": {"uri": document.uri}, "range": {"start": at, "end": at}}
        one, whole = editor.request(
            "textDocument/codeAction", about | {"context": {"diagnostics": [], "only": ["quickfix"]}}
        )
        assert (one["title"], whole["title"]) == ("Change to 'vector.broadcast'", "Upgrade this file")
        resolved = editor.request("codeAction/resolve", {"title": whole["title"], "data": whole["data"]})
        assert [len(each["edit"]["changes"][document.uri]) for each in (one, whole, resolved)] == [1, 2, 2]


def test_opening_a_td_file_finds_a_dialect_of_which_the_client_said_nothing(folder):
    capabilities = {"workspace": {"didChangeWatchedFiles": {"dynamicRegistration": True}}}
    with Editor(folder, capabilities=capabilities) as editor:
        document = editor.open(folder / "a.mlir", NEGATES)
        editor.until(document, "dialect 'toy' has no definition")
        editor.open(toy(folder) / OPS_FILE, OPS)
        editor.until(document, REFUSAL)
