"""The protocol's rough edges, with raw messages."""

import json
import re
import subprocess
import sys

import pytest

from mlir_ls.base.size import LARGEST_FILE

SERVER = [sys.executable, "-m", "mlir_ls"]
URI = "untitled:1"
START = {"line": 0, "character": 0}


def framed(*messages):
    bodies = (each if isinstance(each, bytes) else json.dumps({"jsonrpc": "2.0", **each}).encode() for each in messages)
    return b"".join(b"Content-Length: %d\r\n\r\n%s" % (len(body), body) for body in bodies)


def initialize(process_id=None):
    return {"id": 0, "method": "initialize", "params": {"processId": process_id, "rootUri": None, "capabilities": {}}}


def exchange(*messages, server=SERVER):
    """The exit status, and all that the server sends for these messages before its input closes."""
    run = subprocess.run(server, input=framed(initialize(), *messages), capture_output=True, timeout=60)
    return run.returncode, [
        json.loads(body) for body in re.split(rb"Content-Length: .*?\r\n\r\n", run.stdout, flags=re.S)[1:]
    ]


def test_every_request_is_answered():
    hover = {"textDocument": {"uri": "file:///never-opened.mlir"}, "position": START}
    status, sent = exchange(
        b"not JSON",
        b"[1]",
        {"id": 1, "method": "textDocument/hover", "params": {"position": 3}},
        {"id": 2, "method": "textDocument/hover"},
        {"id": 3, "method": "no/such", "params": {}},
        {"method": "textDocument/didOpen", "params": {}},
        {"method": "$/cancelRequest", "params": {"id": 4}},
        {"id": 4, "method": "textDocument/hover", "params": hover},
        {"id": 5, "method": "shutdown"},
        {"id": 6, "method": "textDocument/hover", "params": hover},
        {"method": "exit"},
    )
    codes = {each["id"]: each.get("error", {}).get("code") for each in sent if "id" in each}
    assert codes == {0: None, 1: -32602, 2: -32602, 3: -32601, 4: None, 5: None, 6: -32600}
    assert [each for each in sent if each.get("method") == "window/showMessage"] == []
    assert status == 0


def test_exit_without_shutdown_is_a_failure():
    assert exchange({"method": "exit"})[0] == 1


def test_a_burst_of_edits_ends_with_its_last_version():
    document = {"uri": URI, "languageId": "mlir", "version": 0, "text": "\n"}
    change = {"range": {"start": START, "end": START}, "text": "oops\n"}
    edits = [
        {
            "method": "textDocument/didChange",
            "params": {"textDocument": {"uri": URI, "version": n}, "contentChanges": [change]},
        }
        for n in range(1, 201)
    ]
    _, sent = exchange({"method": "textDocument/didOpen", "params": {"textDocument": document}}, *edits)
    versions = [each["params"]["version"] for each in sent if each.get("method") == "textDocument/publishDiagnostics"]
    assert versions == sorted(versions)
    assert versions[-1] == 200


def test_it_exits_when_the_client_dies():
    client = subprocess.Popen([sys.executable, "-c", "input()"], stdin=subprocess.PIPE)
    with subprocess.Popen(SERVER, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as server:
        server.stdin.write(framed(initialize(client.pid)))
        server.stdin.flush()
        server.stdout.readline()
        client.communicate(b"\n")
        assert server.wait(timeout=30) == 0


def test_a_file_past_the_limit_gets_one_warning():
    item = {"uri": URI, "languageId": "mlir", "version": 1, "text": "%" * (LARGEST_FILE + 1)}
    _, sent = exchange(
        {"method": "textDocument/didOpen", "params": {"textDocument": item}},
        {"id": 1, "method": "textDocument/hover", "params": {"textDocument": {"uri": URI}, "position": START}},
    )
    ((warning,),) = [each["params"]["diagnostics"] for each in sent if "diagnostics" in each.get("params", {})]
    assert (warning["code"], warning["severity"]) == ("limit", 2)
    assert [each["result"] for each in sent if each.get("id") == 1] == [None]


def replacing(text, start=None, end=None):
    ends = [{"line": line, "character": column} for line, column in filter(None, (start, end or start))]
    return {"text": text} | ({"range": {"start": ends[0], "end": ends[1]}} if ends else {})


@pytest.mark.parametrize(
    ("changes", "is_refused"),
    [
        ([replacing(" " * 90, (0, 0))], False),
        ([replacing(" " * 91, (0, 0))], True),
        ([replacing(" " * 50, (0, 0)), replacing(" " * 41, (0, 0))], True),
        ([replacing(" " * 96, (0, 2), (1, 3))], False),
        ([replacing(" " * 97, (0, 2), (1, 3))], True),
        ([replacing(" " * 101)], True),
        ([replacing(" " * 101), replacing("", (0, 0), (0, 50))], True),
        ([replacing(" " * 101), replacing(" " * 100)], False),
    ],
)
def test_an_edit_past_the_limit_is_refused_until_a_whole_text_fits(changes, is_refused):
    limited = "import mlir_ls.cli, mlir_ls.base.size as size; size.LARGEST_FILE = 100; mlir_ls.cli.main()"
    item = {"uri": URI, "languageId": "mlir", "version": 0, "text": "// a\n// b\n"}
    edits = (
        {"textDocument": {"uri": URI, "version": version}, "contentChanges": [each]}
        for version, each in enumerate(changes, 1)
    )
    _, sent = exchange(
        {"method": "textDocument/didOpen", "params": {"textDocument": item}},
        *({"method": "textDocument/didChange", "params": each} for each in edits),
        {"id": 1, "method": "textDocument/documentSymbol", "params": {"textDocument": {"uri": URI}}},
        server=[sys.executable, "-c", limited],
    )
    *_, last = (each["params"]["diagnostics"] for each in sent if "diagnostics" in each.get("params", {}))
    assert ("limit" in [each["code"] for each in last]) == is_refused
    assert [each["result"] is None for each in sent if each.get("id") == 1] == [is_refused]


def opening(uri, text):
    document = {"uri": uri, "languageId": "mlir", "version": 0, "text": text}
    return {"method": "textDocument/didOpen", "params": {"textDocument": document}}


def test_a_big_file_holds_up_only_the_messages_about_itself():
    def hover(uri):
        return {"id": uri, "method": "textDocument/hover", "params": {"textDocument": {"uri": uri}, "position": START}}

    constants = [f"%c{n} = arith.constant {n} : i32\n" for n in range(20_000)]
    change = {"range": {"start": START, "end": START}, "text": "%new = arith.constant 1 : i64\n"}
    edit = {"textDocument": {"uri": "big", "version": 1}, "contentChanges": [change]}
    status, sent = exchange(
        opening("big", "".join(constants)),
        {"method": "textDocument/didChange", "params": edit},
        hover("big"),
        opening("small", constants[7]),
        hover("small"),
        {"id": "shutdown", "method": "shutdown"},
        {"method": "exit"},
    )
    answers = {each["id"]: str(each["result"]) for each in sent if each.get("id")}
    assert [*answers] == ["small", "big", "shutdown"]
    assert "%c7" in answers["small"] and "%new" in answers["big"]
    assert [each["params"]["version"] for each in sent if each.get("params", {}).get("uri") == "big"][-1] == 1
    assert status == 0


def test_the_first_diagnostics_are_complete_in_a_folder_with_no_dialects(tmp_path):
    patient = "import mlir_ls.cli, mlir_ls.lsp.services.projects as it; it._PATIENCE = 60; mlir_ls.cli.main()"
    start = initialize()
    start["params"]["rootUri"] = tmp_path.as_uri()
    document = {"uri": URI, "languageId": "mlir", "version": 0, "text": "arith.nothing\n"}
    messages = [
        start,
        {"method": "initialized", "params": {}},
        {"method": "textDocument/didOpen", "params": {"textDocument": document}},
    ]
    run = subprocess.run([sys.executable, "-c", patient], input=framed(*messages), capture_output=True, timeout=60)
    assert re.search(rb'"diagnostics": \[(.*?)\]', run.stdout)[1].count(b"unknown-op") == 1


def test_a_refusal_is_not_logged():
    item = {"uri": URI, "languageId": "mlir", "version": 0, "text": "%a = arith.constant 1 : i8\n"}
    rename = {"textDocument": {"uri": URI}, "position": START, "newName": "no good"}
    opening = {"method": "textDocument/didOpen", "params": {"textDocument": item}}
    messages = framed(initialize(), opening, {"id": 1, "method": "textDocument/rename", "params": rename})
    run = subprocess.run(SERVER, input=messages, capture_output=True, timeout=60)
    assert (b"Cannot rename" in run.stdout, run.stderr) == (True, b"")


def test_a_value_is_found_and_its_errors_shown_while_the_rest_is_read():
    lines = ["%lost = arith.negf %gone : f32", *(f"%c{n} = arith.constant {n} : i32" for n in range(30_000))]
    place = {"textDocument": {"uri": "big"}, "position": {"line": len(lines), "character": 12}}
    _, sent = exchange(
        opening("big", "\n".join([*lines, "math.absi %c7 : i32\n"])),
        {"id": "outline", "method": "textDocument/documentSymbol", "params": place},
        {"id": "definition", "method": "textDocument/definition", "params": place},
        {"id": "shutdown", "method": "shutdown"},
        {"method": "exit"},
    )
    answers = {each["id"]: each["result"] for each in sent if each.get("id")}
    assert [*answers] == ["definition", "outline", "shutdown"]
    assert answers["definition"][0]["range"]["start"] == {"line": 8, "character": 0}
    published = [each["params"]["diagnostics"] for each in sent if "diagnostics" in each.get("params", {})]
    assert published and all(len(each) == 1 for each in published)
