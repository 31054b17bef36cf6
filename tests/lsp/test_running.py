"""Running passes and tests, and reading a log from disk."""

import os
import sys
from pathlib import Path
from urllib.parse import urlparse

import pytest

from lit_project import FAILING, lit_project
from pass_logs import SOURCE, STATUSES, log_of
from support import require

sys.path.append(str(Path(__file__).parents[2] / "scripts"))
from lsp_client import Document, Session


class User(Session):
    """Answers each question with `answer`."""

    def __init__(self, root, answer=None, **settings):
        self.answer, self.questions = answer, []
        super().__init__(root=root, settings=settings)

    def wait(self, is_wanted):
        while (message := super().wait(lambda each: is_wanted(each) or "actions" in each.get("params", {}))).get(
            "method"
        ) == "window/showMessageRequest":
            self.questions.append(message["params"]["message"])
            self.send({"id": message["id"], "result": self.answer and {"title": self.answer}})
        return message


def test_a_log_is_read_from_disk(tmp_path):
    (tmp_path / "a.log").write_text(log_of())
    about = {"uri": (tmp_path / "a.log").as_uri()}
    with User(tmp_path) as user:
        assert [(each["title"], each["status"]) for each in user.request("mlir-ls/dumps", about)] == STATUSES
        (found,) = user.request("mlir-ls/dumps", about | {"op": "scf.for"})
        difference = user.request("mlir-ls/difference", about | {"index": found["index"]})
        assert "affine.for" in difference["before"] and "scf.for" in difference["after"]
        assert (difference["previous"], difference["next"]) == (2, 8)


def test_passes_run_on_the_unsaved_text_of_one_function(tmp_path):
    text = f"func.func @other() {{\n  return\n}}\n{SOURCE}"
    with User(tmp_path, compiler=require("mlir-opt-22")) as user:
        uri = Document(user, (tmp_path / "a.mlir").as_uri(), text).uri
        result = user.request(
            "mlir-ls/runPasses", {"uri": uri, "line": 6, "scope": "function", "flags": "cse lower-affine"}
        )
        dumps = user.request("mlir-ls/dumps", {"uri": result["uri"]})
        assert [(each["pass"], each["status"]) for each in dumps] == [
            ("input", "first"),
            ("cse", "unchanged"),
            ("lower-affine", "changed"),
        ]
        log = Path(urlparse(result["uri"]).path).read_text()
        assert "@helper" in log and "@other" not in log and user.questions == []


def test_the_compilers_errors_land_on_the_source(tmp_path):
    with User(tmp_path, compiler=require("mlir-opt-22")) as user:
        document = Document(user, (tmp_path / "a.mlir").as_uri(), "module {}\n// -----\n\nmy.op\n")
        params = {"uri": document.uri, "line": 3, "scope": "section", "flags": "--cse"}
        user.send({"id": "run", "method": "mlir-ls/runPasses", "params": params})
        while not (errors := document.errors()):
            pass
        assert [(each["range"]["start"]["line"], each["code"]) for each in errors] == [(3, "compiler")]


@pytest.mark.parametrize("answer", [None, "Cancel", "Run"])
def test_a_program_that_the_file_names_runs_only_once_agreed(tmp_path, answer):
    program = tmp_path / "build/bin/my-opt"
    program.parent.mkdir(parents=True)
    (tmp_path / "build/CMakeCache.txt").touch()
    program.write_text(f"#!/bin/sh\ntouch '{tmp_path}/ran'\n")
    program.chmod(0o700)
    with User(tmp_path, answer) as user:
        uri = Document(
            user, (tmp_path / "a.mlir").as_uri(), "// RUN: my-opt %s --mine='a b' -o %t | FileCheck %s\n"
        ).uri
        (suggestion,) = user.request("mlir-ls/pipelines", {"uri": uri})["suggestions"]
        if answer == "Run":
            user.request("mlir-ls/runPasses", {"uri": uri, **suggestion})
        else:
            with pytest.raises(RuntimeError, match="nothing was run"):
                user.request("mlir-ls/runPasses", {"uri": uri, **suggestion})
        assert f"{program} '--mine=a b' --mlir-print-ir-after-all" in user.questions[0]
        assert (tmp_path / "ran").exists() == (answer == "Run")


def test_a_failing_directive_is_marked_with_the_nearest_line(tmp_path, monkeypatch):
    test = lit_project(tmp_path)
    monkeypatch.setenv("PATH", f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}")
    with User(tmp_path, "Run") as user:
        uri = Document(user, test.as_uri(), FAILING).uri
        assert user.request("mlir-ls/tests", {"uri": tmp_path.as_uri()}) == [uri]
        result = user.request("mlir-ls/runTest", {"uri": uri})
        (failure,) = result["failures"]
        assert not result["hasPassed"] and failure["range"]["start"]["line"] == 2
        assert failure["message"].endswith("the nearest line of the output is: %0 = arith.addi %arg0, %arg0 : i32")
