import json
import os
import re
import shutil
import sysconfig
import zipfile
from pathlib import Path

import pytest

from mlir_ls import __version__
from support import mlir_opt, require

try:
    from editors.code_server import PYTHON, expect, vs_code
except ModuleNotFoundError:
    if os.environ.get("CI") == "true":
        raise
    pytest.skip("playwright is not installed; see `make editor-tools`", allow_module_level=True)

ROOT = Path(__file__).parents[2]
SERVER = Path(sysconfig.get_path("scripts"), "mlir-ls")
TEXT = """\
func.func @twice(%input: f32) -> f32 {
  %sum = arith.addf %input, %input : f32
  return %sum : f32
}
"""


@pytest.fixture(scope="module")
def package(make):
    for program in ("code-server", "chromium", "npm"):
        require(program)
    make("vsix")
    return ROOT / "dist/mlir-ls.vsix"


@pytest.fixture(scope="module")
def start(package, tmp_path_factory):
    def start(files=None, **options):
        workspace = tmp_path_factory.mktemp("workspace")
        for name, text in ({"first.mlir": TEXT} | (files or {})).items():
            (workspace / name).parent.mkdir(exist_ok=True)
            (workspace / name).write_text(text)
            (workspace / name).chmod(0o755)
        return vs_code(package, tmp_path_factory.mktemp("home"), workspace, "first.mlir", **options)

    return start


class TestWithTheBundledServer:
    @pytest.fixture(scope="class")
    @staticmethod
    def installed(start):
        settings = {"mlir-ls.compiler": shutil.which("mlir-opt-22") or ""}
        with start(programs={"python3": PYTHON}, settings=settings) as window:
            window.agree_to_install()
            window.wait_for_status("is running")
            yield window

    @pytest.fixture
    def window(self, installed, request):
        name = f"{request.node.name}.mlir"
        (installed.workspace / name).write_text(TEXT)
        installed.open(name)
        return installed

    def test_a_squiggle_appears_and_goes(self, window):
        window.go_to(3, 11)
        window.type("x")
        expect(window.errors).to_have_count(1)
        window.press("Escape")
        expect(window.hover()).to_contain_text("use of undeclared SSA value name")
        window.press("Backspace")
        expect(window.errors).to_have_count(0)

    def test_hover(self, window):
        window.go_to(2, 12)
        expect(window.hover()).to_contain_text("Adds two floats")

    def test_definition(self, window):
        window.go_to(3, 12)
        window.press("F12")
        expect(window.cursor).to_contain_text("Ln 2, Col 3")

    def test_completion(self, window):
        window.go_to(2, 41)
        window.press("Enter")
        window.type("%product = arith.mulf")
        expect(window.suggestions.first).to_have_text("arith.mulf")
        window.press("Enter")
        expect(window.text).to_contain_text(re.compile(r"%product\s=\sarith\.mulf\s%\w+,\s%\w+"))

    def test_a_completed_value_has_one_sigil(self, window):
        window.go_to(3, 14)
        window.press(*["Backspace"] * 4)
        window.type("%in")
        expect(window.suggestions.first).to_have_text("%input")
        window.press("Enter")
        expect(window.text).to_contain_text("return %input : f32")

    def test_rename(self, window):
        window.go_to(2, 23)
        window.press("F2")
        window.page.locator(".rename-box input:focus").fill("%x")
        window.press("Enter")
        expect(window.text).to_contain_text("@twice(%x: f32)")
        expect(window.text).to_contain_text("arith.addf %x, %x : f32")

    def test_tablegen_is_served(self, window):
        (window.workspace / "Ops.td").write_text("class Base;\ndef Derived : Base;\ndef Broken : {\n")
        window.open("Ops.td")
        expect(window.errors.first).to_be_attached()
        window.go_to(2, 16)
        window.press("F12")
        expect(window.cursor).to_contain_text("Ln 1, Col 7")

    def test_bytecode_is_shown_as_text(self, window):
        run = mlir_opt(TEXT.replace("twice", "packed"), "--emit-bytecode", "-o", window.workspace / "packed.mlirbc")
        assert run.returncode == 0, run.stderr
        window.pick(str(window.workspace / "packed.mlirbc"), "packed.mlirbc")
        expect(window.page.locator(".tab.active")).to_contain_text("packed.mlirbc")
        # The tab shows before its editor does, which takes the focus from the command palette.
        expect(window.page.get_by_role("button", name="Open Anyway")).to_be_visible()
        window.command("mlir-ls: Show Bytecode as Text")
        expect(window.text).to_contain_text("func.func @packed(%arg0: f32")

    def test_restart_asks_nothing(self, window):
        window.command("mlir-ls: Restart Server")
        window.command("mlir-ls: Show Log")
        expect(window.page.locator(".output-view .view-lines")).to_contain_text(re.compile(r"(Started.*){2}", re.S))
        window.open("test_restart_asks_nothing.mlir")
        window.go_to(3, 11)
        window.type("x")
        expect(window.errors).to_have_count(1)


def test_says_that_python_is_missing(start):
    with start(programs={}) as window:
        window.agree_to_install()
        window.wait_for_status("is stopped.*Python")
        expect(window.notifications()).to_contain_text("needs Python 3.11 or later, and none is on PATH")


def test_a_workspace_names_the_server_only_once_trusted_and_never_the_compiler(start, tmp_path):
    compiler = tmp_path / "compiler"
    compiler.write_text(f'#!/bin/sh\n: > "{tmp_path}/compiler-ran"\n')
    compiler.chmod(0o755)
    files = {
        ".vscode/settings.json": json.dumps({"mlir-ls.path": "./own", "mlir-ls.compiler": str(compiler)}),
        "own": f'#!/bin/sh\n: > "{tmp_path}/own-ran"\nexec "{SERVER}"\n',
    }

    def save_an_error(window, line, column, count):
        window.go_to(line, column)
        window.type("x")
        window.press("Control+S")
        expect(window.page.locator(".tab.dirty")).to_have_count(0)
        expect(window.errors).to_have_count(count)

    with start(files, programs={"mlir-ls": SERVER}, is_trusted=False) as window:
        window.wait_for_status("is running")
        save_an_error(window, 3, 11, count=1)
        assert not (tmp_path / "own-ran").exists()

        window.command("Workspaces: Manage Workspace Trust")
        window.page.get_by_role("button", name="Trust", exact=True).click()
        window.press("Escape")
        window.open("first.mlir")
        window.wait_for_status("is running.*/own")
        save_an_error(window, 2, 22, count=2)
        assert (tmp_path / "own-ran").exists()
        assert not (tmp_path / "compiler-ran").exists()


def test_a_relative_path_is_not_run_in_an_untrusted_workspace(start):
    settings = {"mlir-ls.path": "./own"}
    with start({"own": "#!/bin/sh\n"}, programs={}, settings=settings, is_trusted=False) as window:
        window.wait_for_status("is stopped.*is run only in a trusted workspace")


def test_the_versions_agree():
    assert json.loads((ROOT / "editors/vscode/package.json").read_text())["version"] == __version__


def test_the_package_has_the_licence_and_the_notice(package):
    with zipfile.ZipFile(package) as archive:
        assert archive.read("extension/out/LICENSE.txt") == (ROOT / "LICENSE").read_bytes()
        assert archive.read("extension/out/NOTICE") == (ROOT / "NOTICE").read_bytes()
