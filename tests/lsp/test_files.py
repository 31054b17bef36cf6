"""What may happen in the middle of an opening. The server stays in one until the test lets it go on."""

import subprocess
import sys
from pathlib import Path

import pytest

from projects import BASE, BASE_FILE, OPS, OPS_FILE, installed_includes, toy, write

sys.path.append(str(Path(__file__).parents[2] / "scripts"))
from lsp_client import Document, Session

STALLING = """
import os, signal, sys, time
from mlir_ls.cli import main
from mlir_ls.base.jobs import give_way
from mlir_ls.documents.fragment import Fragment

def stalling(fragment, read=Fragment.read):
    while not fragment.is_read and "// stall" in fragment.lines and not os.path.exists(sys.argv[1]):
        time.sleep(0.001)
        give_way()
    assert "// fault" not in fragment.lines
    return read(fragment)

Fragment.read = stalling
signal.alarm(60)
main([])
"""
STALL = "\n// -----\n// stall\n"
CANCELLED = -32800

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="a server that hangs is ended by a signal")


class Editor(Session):
    """It keeps all that the server sends."""

    def __init__(self, folder, root=None, settings=None):
        self.heard, self._gate = [], folder / "gate" / "open"
        self._gate.parent.mkdir()
        super().__init__([sys.executable, "-c", STALLING, str(self._gate)], root, settings)

    def wait(self, is_wanted):
        return super().wait(lambda message: self.heard.append(message) or is_wanted(message))

    def catch_up(self):
        self.request("textDocument/foldingRange", {"textDocument": {"uri": "never-opened"}})

    def go_on(self):
        self.catch_up()
        self._gate.touch()

    def answer(self, id):
        return self.wait(lambda message: message.get("id") == id)

    def published(self, uri):
        sent = (each["params"] for each in self.heard if each.get("method") == "textDocument/publishDiagnostics")
        return [messages(each["diagnostics"]) for each in sent if each["uri"] == uri]


@pytest.fixture
def editor(tmp_path):
    with Editor(tmp_path) as session:
        yield session


@pytest.fixture
def project(tmp_path, monkeypatch):
    installed_includes()
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    return toy(tmp_path / "project")


def using(name):
    return f"func.func @f() {{\n  call @{name}() : () -> ()\n  return\n}}"


def undeclared(name):
    return [f"'func.call' op '{name}' does not reference a valid function"]


def messages(diagnostics):
    return [each["message"] for each in diagnostics]


def outline(id, uri):
    return {"id": id, "method": "textDocument/documentSymbol", "params": {"textDocument": {"uri": uri}}}


@pytest.mark.parametrize("is_closed_first", [True, False])
def test_the_last_opening_of_a_file_counts(editor, is_closed_first):
    first = Document(editor, "a", using("old") + STALL)
    if is_closed_first:
        first.close()
    second = Document(editor, "a", using("new") + STALL)
    editor.send(second.change((1, 8), (1, 8), "re"))
    editor.go_on()
    assert messages(second.diagnostics()) == undeclared("renew")


def test_a_file_that_is_closed_meanwhile_keeps_no_diagnostics(editor):
    Document(editor, "a", using("x") + STALL).close()
    editor.send(outline("late", "a"))
    editor.go_on()
    editor.catch_up()
    assert [each["result"] for each in editor.heard if each.get("id") == "late"] == [None]
    assert editor.published("a")[-1] == []


def test_several_files_open_at_once(editor):
    for name in "abc":
        Document(editor, name, using(name) + STALL)
    editor.send({"id": "all", "method": "workspace/symbol", "params": {"query": "f"}})
    assert messages(Document(editor, "small", using("x")).diagnostics()) == undeclared("x")
    editor.go_on()
    assert sorted(each["location"]["uri"] for each in editor.answer("all")["result"]) == ["a", "b", "c", "small"]
    assert [editor.published(name) for name in "abc"] == [[undeclared(name)] for name in "abc"]


def test_a_waiting_request_can_be_cancelled(editor):
    Document(editor, "a", using("x") + STALL)
    editor.send(outline("dropped", "a"), outline("kept", "a"))
    editor.send({"method": "$/cancelRequest", "params": {"id": "dropped"}})
    editor.go_on()
    assert editor.answer("kept")["result"][0]["name"] == "@f"
    assert [each.get("error", {}).get("code") for each in editor.heard if each.get("id") == "dropped"] == [CANCELLED]


def test_a_fault_costs_only_that_opening(editor):
    Document(editor, "a", using("x") + STALL + "// fault")
    editor.send(outline("held", "a"))
    editor.go_on()
    assert editor.answer("held")["result"] is None
    assert messages(Document(editor, "a", using("y")).diagnostics()) == undeclared("y")


def test_deep_nesting_is_read_after_a_pause(editor):
    core = f"func.func private @f({'tuple<' * 500}i8{'>' * 500})\n"
    document = Document(editor, "a", STALL + core + "module {\n" * 500 + "}\n" * 500)
    editor.go_on()
    assert document.diagnostics() == []


@pytest.mark.parametrize(("last", "status"), [(["shutdown", "exit"], 0), (["exit"], 1), ([], 0)])
def test_what_was_asked_is_answered_before_the_end(editor, last, status):
    Document(editor, "a", using("x") + STALL)
    editor.send(outline("held", "a"), *({"method": each} | ({"id": each} if each != "exit" else {}) for each in last))
    editor.go_on()
    output, _ = editor.process.communicate()
    editor.process.stdin = editor.process.stdout = None
    assert (b'"@f"' in output, b'"shutdown"' in output) == (True, "shutdown" in last)
    assert editor.process.returncode == status


@pytest.mark.parametrize("closes_input", [True, False])
def test_it_does_not_outlive_the_client(tmp_path, closes_input):
    client = subprocess.Popen([sys.executable, "-c", "input()"], stdin=subprocess.PIPE)

    class Watched(Editor):
        def request(self, method, params):
            return super().request(method, params | {"processId": client.pid} if method == "initialize" else params)

    with Watched(tmp_path) as editor:
        Document(editor, "a", STALL)
        editor.catch_up()
        if closes_input:
            editor.process.stdin.close()
            editor.process.stdin = None
        client.communicate(b"\n")
        assert editor.process.wait() == 0


def test_the_compiler_gets_the_text_that_was_saved_meanwhile(tmp_path):
    compiler = write(tmp_path, {"opt": '#!/bin/sh\necho "<stdin>:1:1: error: $(head -n 1)" >&2\nexit 1\n'}) / "opt"
    compiler.chmod(0o700)
    with Editor(tmp_path, settings={"compiler": str(compiler)}) as editor:
        document = Document(editor, "a", "module {}" + STALL)
        saving = {"method": "textDocument/didSave", "params": {"textDocument": {"uri": "a"}}}
        editor.send(document.change((0, 6), (0, 6), " @saved"), saving)
        editor.send({"id": "bytes", "method": "mlir/convertToBytecode", "params": {"uri": "a"}})
        editor.catch_up()
        editor.go_on()
        assert "module @saved {}" in editor.answer("bytes")["error"]["message"]
        while not editor.published("a")[-1]:
            document.diagnostics()
        assert editor.published("a")[-1] == ["module @saved {}"]


USES_TOY = "func.func @f(%i: i32) {\n  toy.negate %i : i32\n  return\n}"


def test_definitions_that_come_meanwhile_count(tmp_path, project):
    with Editor(tmp_path, project) as editor:
        big, small = Document(editor, "big", USES_TOY + STALL), Document(editor, "small", USES_TOY)
        while not (wanted := messages(small.errors())):
            pass
        editor.go_on()
        big.diagnostics()
        assert editor.published("big") == [wanted]
        assert "must be floating-point" in wanted[0]


def test_an_edit_of_a_td_file_meanwhile_counts(tmp_path, project):
    with Editor(tmp_path, project) as editor:
        text = USES_TOY.replace("negate", "flip")
        small = Document(editor, "small", text)
        while "unknown" not in "".join(messages(small.diagnostics())):
            pass
        big = Document(editor, "big", text + STALL)
        editor.send(big.change((0, 0), (0, 0), "\n"))
        Document(editor, (project / OPS_FILE).as_uri(), OPS.replace('"negate"', '"flip"'))
        while "unknown" in (wanted := messages(small.diagnostics()))[0]:
            pass
        editor.go_on()
        big.diagnostics()
        assert editor.published("big") == [wanted, wanted]
        assert "must be floating-point" in wanted[0]


def test_no_op_is_unknown_before_the_folders_are_searched(tmp_path, project):
    write(project, {BASE_FILE: BASE.replace('"toy";', '"arith";')})
    with Editor(tmp_path, project) as editor:
        document = Document(editor, "a", USES_TOY.replace("toy.", "arith."))
        while not (errors := document.errors()):
            pass
        assert "must be floating-point" in errors[0]["message"]


def test_without_definitions_an_unknown_op_is_still_reported(tmp_path):
    with Editor(tmp_path, tmp_path) as editor:
        document = Document(editor, "a", "arith.nope")
        while not (errors := document.errors()):
            pass
        assert errors[0]["code"] == "unknown-op"
