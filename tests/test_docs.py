"""Runs the manual's examples. A block's language names the method of `Reader` that runs it, so none is passed over."""

import json
import os
import re
import shlex
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

from ide.markers import edited, whole
from mlir_ls.ide.completion import complete
from mlir_ls.ide.presentation.hover import hover
from mlir_ls.ide.presentation.inlay_hints import inlay_hints
from mlir_ls.project.settings import FILE_NAME, read_settings
from support import CURSOR, at_cursor, require

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
BLOCK = re.compile(r"^( *)```(.*)\n((?s:.*?))^\1```$", re.M)
HINT = re.compile("«.*?»")
GOOD = "module {\n}\n"
FILES = {
    "bad.mlir": "func.func @f(%value: i32) -> i32 {\n  return %valeu : i32\n}\n",
    "model.mlir": GOOD,
    "sum.mlir": """func.func @f(%a: f32, %b: f32) {
  %square = arith.mulf %a, %a : f32
  %other = arith.negf %b : f32
  %sum = arith.addf %square, %b : f32
  return
}""",
    "test/a.mlir": GOOD,
    "examples/matmul.mlir": (ROOT / "examples/matmul.mlir").read_text("utf-8"),
    "third_party/stablehlo/README.md": "",
    "../llvm-project/build/include/mlir/IR/OpBase.td": "",
}
"""Those that the examples take for granted."""
OTHERS_PROGRAMS = {"git", "code", "mkdir", "pip", "pipx", "tar", "uv"}
OTHERS_SETTINGS = {"mlir.enable", "mlir.server_path", "lsp"}


class Reader:
    """Follows one page from the top, in a project of its own. The page's Python is the plug-in of the dialect `toy`."""

    def __init__(self, folder):
        self.folder, self.last_mlir = folder, ""
        for name, text in FILES.items():
            self._write(name, text)
        self._write("mlir_ls_toy/__init__.py", "import importlib.resources\nfrom mlir_ls.api import *\n")
        self._write("mlir_ls_toy-1.dist-info/METADATA", "Name: mlir-ls-toy\nVersion: 1\n")
        self._write("mlir_ls_toy-1.dist-info/entry_points.txt", "[mlir_ls.dialects]\ntoy = mlir_ls_toy\n")

    def mlir(self, code, kind=None):
        """It draws the errors that it expects, and nothing else."""
        if kind == "snippet":
            offer = complete(*at_cursor(code.split()[0] + CURSOR)).offers[0]
            assert re.sub(r"\$\{\d+:(.*?)\}|\$\d+|\\", r"\1", offer.snippet).split() == code.split()
            return
        self.last_mlir = HINT.sub("", code)
        text = self.last_mlir.replace(CURSOR, "")
        if HINT.search(code):
            document, *lines = whole(text)
            hints = [((place, place), f"«{label}»") for place, label, _ in inlay_hints(document, *lines)]
            assert edited(document.lines, hints) == code.replace(CURSOR, "")
        self._write("example.mlir", text)
        assert self._shell("mlir-ls check example.mlir") == (0, "")
        self._write("example.mlir", text.replace("expected-error", "expected"))
        found = json.loads(self._shell("mlir-ls check --format json example.mlir")[1])
        assert len(found) == text.count("expected-error")

    def text(self, code):
        """Part of the hover at the cursor in the MLIR above."""
        assert code in hover(*at_cursor(self.last_mlir)).markdown

    def tablegen(self, code, name="Example.td"):
        require("llvm-config-22")
        self._write(name, code)
        status, report = self._shell("mlir-ls dialects")
        assert status == 0, report

    def python(self, code):
        with (self.folder / "mlir_ls_toy/__init__.py").open("a", encoding="utf-8") as module:
            module.write(code)
        assert "  toy: from the package mlir-ls-toy\n" in self._shell("mlir-ls dialects")[1]

    def toml(self, code):
        table = tomllib.loads(code)
        if "project" in table:
            assert table["project"]["entry-points"] == {"mlir_ls.dialects": {"toy": "mlir_ls_toy"}}
        elif "language-server" in table:
            for language in table["language"]:
                assert [table["language-server"][name]["command"] for name in language["language-servers"]] == [
                    "mlir-ls"
                ]
        else:
            self._write(FILE_NAME, code)
            assert read_settings(self.folder).faults == []

    def json(self, code):
        manifest = json.loads((ROOT / "editors/vscode/package.json").read_text("utf-8"))
        assert (
            json.loads(code).keys() <= manifest["contributes"]["configuration"]["properties"].keys() | OTHERS_SETTINGS
        )

    def lua(self, code):
        script = code.replace("/path/to/mlir-ls", str(ROOT)) + "assert(vim.lsp.config.mlir_ls)"
        self._write("example.lua", script)
        assert self._shell(f"{require('nvim')} --clean -l example.lua") == (0, "")

    def elisp(self, code):
        """The tests have no Emacs to run it in."""
        assert '"mlir-ls"' in code
        assert code.count("(") == code.count(")")

    def console(self, code):
        _, *session = re.split(r"^\$ (.*)\n", code, flags=re.M)
        assert session
        for command, output in zip(session[::2], session[1::2]):
            assert self._shell(command)[1] == output

    def sh(self, code):
        """Ours are run. Of those that build or measure for minutes, the target or the options must exist."""
        for line in code.splitlines():
            program, *arguments = shlex.split(line.removeprefix("python "), comments=True)
            if program == "mlir-ls":
                status, output = self._shell(line)
                assert status == 0, output
            elif program == "make":
                assert set(arguments) <= set(re.findall(r"^([\w-]+):", (ROOT / "Makefile").read_text("utf-8"), re.M))
            elif program.startswith("scripts/"):
                usage = subprocess.check_output([sys.executable, ROOT / program, "--help"], text=True)
                assert {each for each in arguments if each.startswith("--")} <= set(usage.split())
            else:
                assert program in OTHERS_PROGRAMS

    def _write(self, name, text):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, "utf-8")

    def _shell(self, line):
        """Its status, and all that it prints."""
        command = re.sub("^mlir-ls", shlex.join([sys.executable, "-B", "-m", "mlir_ls"]), line)
        packages = os.pathsep.join([str(self.folder), *sys.path])
        environment = os.environ | {"PYTHONPATH": packages, "XDG_CACHE_HOME": str(self.folder / ".cache")}
        run = subprocess.run(command, shell=True, cwd=self.folder, env=environment, capture_output=True, timeout=120)
        return run.returncode, (run.stdout + run.stderr).decode()


@pytest.mark.parametrize(
    "page", [page for page in PAGES if "```" in page.read_text("utf-8")], ids=lambda page: page.name
)
def test_examples(page, tmp_path):
    reader = Reader(tmp_path / "project")
    for _, heading, code in BLOCK.findall(page.read_text("utf-8")):
        language, *options = heading.split()
        getattr(reader, language)(code, *options)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_example_is_fenced(page):
    assert re.findall(r"\n\n {4}.*|```.*|~~~.*", BLOCK.sub("", page.read_text("utf-8"))) == []
