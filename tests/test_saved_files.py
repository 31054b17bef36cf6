"""However a file was saved, and wherever it lies, it gives what a clean one gives."""

import json
import os
import re
import subprocess

import pytest

from lsp.test_protocol import SERVER, framed
from mlir_ls.cli import main
from mlir_ls.project.settings import FILE_NAME, read_settings

SAVINGS = {
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "CR": lambda text: text.replace("\n", "\r"),
    "byte-order mark": lambda text: "\ufeff" + text,
    "tabs": lambda text: text.replace(" ", "\t"),
    "no final newline": str.rstrip,
    "separators in a comment": lambda text: text.replace("remark", "a\u2028b\u2029c\x85d"),
}
WITH_FORM_FEED = SAVINGS | {"form feed": lambda text: text.replace("remark", "a\fb")}
"""TOML forbids it."""
TEXTS = {
    "mlir": '// remark\nmodule {\n// ---------- helpers ----------\n  math.absi %x : i8 loc("a.py":9:9)\n}\n',
    "td": "// remark\nclass A;\n\ndef Long_ : B;\n",
}


def published(documents, **capabilities):
    """For each URI and text, where its diagnostics start."""
    items = [{"uri": uri, "languageId": "", "version": 1, "text": text} for uri, text in documents.items()]
    start = {"id": 0, "method": "initialize", "params": {"processId": None, "capabilities": capabilities}}
    messages = framed(start, *({"method": "textDocument/didOpen", "params": {"textDocument": item}} for item in items))
    run = subprocess.run(SERVER, input=messages, capture_output=True, timeout=120)
    sent = map(json.loads, re.split(rb"Content-Length: .*?\r\n\r\n", run.stdout, flags=re.S)[1:])
    reports = [each["params"] for each in sent if each.get("method") == "textDocument/publishDiagnostics"]
    return {each["uri"]: [tuple(found["range"]["start"].values()) for found in each["diagnostics"]] for each in reports}


def check(capsys, path):
    status = main(["check", "--format", "json", str(path)])
    return status, [(each["line"], each["column"]) for each in json.loads(capsys.readouterr().out)]


def test_in_the_editor():
    documents = {
        f"untitled:{name}.{suffix}": save(text)
        for name, save in WITH_FORM_FEED.items()
        for suffix, text in TEXTS.items()
    }
    empty = {"untitled:empty.mlir": "", "untitled:empty.td": ""}
    assert published(documents | empty) == {uri: [(3, 12)] for uri in documents} | {uri: [] for uri in empty}


@pytest.mark.parametrize("saving", WITH_FORM_FEED)
def test_on_the_command_line(tmp_path, capsys, saving):
    (tmp_path / "a.mlir").write_bytes(WITH_FORM_FEED[saving](TEXTS["mlir"]).encode())
    assert check(capsys, tmp_path) == (1, [(4, 13)])


@pytest.mark.parametrize("saving", SAVINGS)
def test_settings(tmp_path, saving):
    text = '# remark\nexclud = []\n[severity]\nundefined = "hint"\n'
    (tmp_path / FILE_NAME).write_bytes(SAVINGS[saving](text).encode())
    settings = read_settings(tmp_path)
    assert (settings.severity, [fault.line for fault in settings.faults]) == ({"undefined": "hint"}, [1])


@pytest.mark.parametrize(("encoding", "width"), [("utf-8", 7), ("utf-16", 3), ("utf-32", 2)])
def test_wide_characters_before_an_error(encoding, width):
    documents = {"untitled:a.mlir": 'module @"😀漢" { ? }', "untitled:a.td": "/* 😀漢 */ def A : ?;"}
    found = published(documents, general={"positionEncodings": [encoding]})
    assert found == {uri: [(0, text.index("?") - 2 + width)] for uri, text in documents.items()}


def test_odd_paths():
    stems = ["file:///a%20b/100%25", "file:///c%3A/Users/a", "file:///C:/Users/a", "file:///%FF%zz", "git:/a?b#c"]
    documents = {f"{stem}.{suffix}": text for stem in stems for suffix, text in TEXTS.items()}
    assert published(documents) == {uri: [(3, 12)] for uri in documents}


def test_a_loop_of_links(tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "a 100%.mlir").write_text(TEXTS["mlir"])
    os.symlink(".", "again")
    os.symlink("itself.td", "itself.td")
    assert check(capsys, ".") == (1, [(4, 13)])
