import ast
import json
import os
import re
import shutil
import signal
import subprocess
import sys
import sysconfig
import zipfile
from pathlib import Path

import pytest

import lit_project
from editors.file_kinds import FILES
from editors.iree_log import TWICE, iree_log
from mlir_ls import __version__
from support import mlir_opt, require

try:
    from editors.code_server import NO_INDEX, PYTHON, expect, vs_code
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
    def start(files=None, package=package, first="first.mlir", **options):
        workspace = tmp_path_factory.mktemp("workspace")
        for name, text in ({"first.mlir": TEXT} | (files or {})).items():
            (workspace / name).parent.mkdir(exist_ok=True)
            (workspace / name).write_bytes(text if isinstance(text, bytes) else text.encode())
            (workspace / name).chmod(0o755)
        return vs_code(package, tmp_path_factory.mktemp("home"), workspace, first, **options)

    return start


def write_bytecode(file, function):
    run = mlir_opt(TEXT.replace("twice", function), "--emit-bytecode", "-o", file)
    assert run.returncode == 0, run.stderr


def installed_in(window):
    """Each distribution in the private environment, with whether it is the bundled one."""
    found = window.home.glob("data/User/globalStorage/*/environment/lib/*/site-packages/*.dist-info")
    return {each.name.partition("-")[0]: (each / "direct_url.json").exists() for each in found}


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

    def test_bytecode_opens_as_text_and_follows_its_file(self, window):
        file = window.workspace / "packed [1].mlirbc"
        write_bytecode(file, "packed")
        window.pick(str(file), file.name)
        expect(window.text).to_contain_text("func.func @packed(%arg0: f32")
        expect(window.page.locator(".tab", has_text=file.name)).to_have_count(1)
        expect(window.page.locator(".tab.active")).to_contain_text(file.name)
        window.type("x")
        expect(window.page.locator(".monaco-editor-overlaymessage")).to_contain_text("read-only")
        window.text.get_by_text("addf").click()
        expect(window.hover()).to_contain_text("Adds two floats")
        write_bytecode(file, "rebuilt")
        expect(window.text).to_contain_text("func.func @rebuilt(")

    def test_the_command_shows_bytecode_of_any_name(self, window):
        write_bytecode(window.workspace / "packed.bin", "named")
        window.pick(str(window.workspace / "packed.bin"), "packed.bin")
        # The tab shows before its editor does, which takes the focus from the command palette.
        expect(window.page.get_by_role("button", name="Open Anyway")).to_be_visible()
        window.command("mlir-ls: Show Bytecode as Text")
        expect(window.text).to_contain_text("func.func @named(%arg0: f32")
        expect(window.language).to_have_text("MLIR")

    def test_a_file_is_mlir_by_its_extension_or_its_content(self, window):
        for number, (extension, text, _) in enumerate(FILES):
            (window.workspace / f"{number}{extension}").write_text(text)
        # The others go first, and are looked at again once the extension has surely seen them.
        for is_wanted, language in [(False, "Plain Text"), (True, "MLIR"), (False, "Plain Text")]:
            for name in (f"{number}{each[0]}" for number, each in enumerate(FILES) if each[2] == is_wanted):
                window.open(name)
                expect(window.language, name).to_have_text(language)

    def test_a_loop_sticks_and_folds_after_5000_longer_ones(self, window):
        def loop(name, lines):
            return f"  affine.for %{name} = 0 to 8 {{\n" + '    "d.op"() : () -> ()\n' * lines + "  }\n"

        text = "func.func @many() {\n" + loop("i", 2) * 5000 + loop("last", 1) + loop("long", 200) + "  return\n}\n"
        (window.workspace / "many.mlir").write_text(text)
        window.open("many.mlir")
        window.go_to(20_150, 5)
        expect(window.page.locator(".editor-instance .sticky-widget")).to_contain_text(re.compile("@many.*%long"))
        window.go_to(20_003, 5)
        window.press("Control+Shift+BracketLeft")
        expect(window.text.locator(".view-line:has(.inline-folded)")).to_contain_text("%last")

    def test_restart_asks_nothing(self, window):
        window.command("mlir-ls: Restart Server")
        window.wait_until(lambda: window.log().count("Started") == 2)
        window.go_to(3, 11)
        window.type("x")
        expect(window.errors).to_have_count(1)
        window.command("mlir-ls: Show Log")
        expect(window.page.locator(".output-view .view-lines")).to_contain_text("Started")


class TestRestart:
    @pytest.fixture
    def window(self, start, tmp_path):
        """Its server notes each process, and starts only while there is no file `hold`."""
        script = (
            f'#!/bin/sh\necho $$ >> "{tmp_path}/processes"\n'
            f'while [ -e "{tmp_path}/hold" ]; do {require("sleep")} 0.1; done\nexec "{SERVER}"\n'
        )
        together = {"commands": ["editor.action.showHover", "mlir-ls.restart"]}
        keys = [{"key": "f6", "command": "mlir-ls.restart"}, {"key": "f7", "command": "runCommands", "args": together}]
        with start({"own": script}, programs={}, settings={"mlir-ls.path": "./own"}, keys=keys) as window:
            window.wait_until(lambda: "Started" in window.log())
            window.go_to(3, 11)
            yield window

    @staticmethod
    def assert_one_serves(window):
        window.wait_for_status("is running")
        window.press("Escape")
        window.type("x")
        expect(window.errors).to_have_count(1)
        notices = window.notifications().locator(".notification-list-item", has_text="mlir-ls")
        # On a slow machine the setting may come after the offer to install.
        expect(notices.filter(has_not_text="is not on PATH")).to_have_text([])

    def test_with_a_request_on_its_way(self, window):
        # The request and the command come in one batch most times, but not each time.
        for count in range(2, 7):
            window.press("Escape", "F7")
            window.wait_until(lambda count=count: window.log().count("Started") == count)
        self.assert_one_serves(window)
        assert "Starting server failed" not in window.log()

    @pytest.mark.parametrize("is_hung", [False, True])
    def test_while_a_crashed_server_starts_again(self, window, tmp_path, is_hung):
        def processes():
            return (tmp_path / "processes").read_text().split()

        (tmp_path / "hold").touch()
        os.kill(int(processes()[0]), signal.SIGKILL)
        window.wait_until(lambda: len(processes()) == 2)
        window.command("Notifications: Clear All Notifications")
        window.press("F6")
        window.wait_for_status("Looking for the server")
        if is_hung:
            window.wait_until(lambda: len(processes()) == 3)
        (tmp_path / "hold").unlink()
        window.wait_until(lambda: window.log().count("Started") == 2)
        self.assert_one_serves(window)
        window.wait_until(lambda: [Path("/proc", each).exists() for each in processes()] == [False, False, True])


def test_bytecode_says_what_to_set_and_is_shown_once_that_is_set(start, tmp_path):
    write_bytecode(tmp_path / "bytecode", "packed")
    files = {"packed.mlirbc": (tmp_path / "bytecode").read_bytes()}
    with start(files, first="packed.mlirbc", programs={"mlir-ls": SERVER}) as window:
        expect(window.text).to_contain_text("set mlir-ls.compiler")
        window.notifications().get_by_role("button", name="Set the Compiler").click()
        expect(window.page.locator(".settings-editor")).to_contain_text("converts bytecode")
        window.press("Escape")
        settings = window.home / "data/Machine/settings.json"
        settings.write_text(json.dumps({"mlir-ls.compiler": require("mlir-opt-22")}))
        window.page.locator(".tab", has_text="packed.mlirbc").click()
        expect(window.text).to_contain_text("func.func @packed(")
        expect(window.page.locator(".tab", has_text="packed.mlirbc")).to_have_count(1)

        window.command("View: Close All Editors")
        expect(window.text).to_have_count(0)
        window.page.get_by_role("treeitem", name="packed.mlirbc").click(button="right")
        # A menu ignores a click just after it has opened.
        window.page.get_by_role("menuitem", name="Show Bytecode as Text").hover()
        window.press("Enter")
        expect(window.text).to_contain_text("func.func @packed(")


def test_installs_under_another_python_than_the_builders(start):
    python = require(str(ROOT / ".tools/python/bin/python"))
    assert (
        subprocess.check_output([python, "-c", "import sys; print(sys.version_info[1])"])
        != b"%d\n" % sys.version_info[1]
    )
    # The editor has another home, so this user's configuration of pip goes to it as variables.
    pip = {name: value for name, value in os.environ.items() if re.match(r"(?i)SSL_|REQUESTS_|\w+_PROXY$", name)}
    listed = subprocess.check_output([sys.executable, "-m", "pip", "config", "list"], text=True)
    for section in ("global", "install", ":env:"):
        for key, value in re.findall(rf"^{section}\.([\w-]+)=(.*)", listed, re.M):
            pip[f"PIP_{key.upper().replace('-', '_')}"] = ast.literal_eval(value)
    with start(programs={"python3": python}, pip=pip | {"PIP_NO_CACHE_DIR": "1"}) as window:
        window.agree_to_install()
        window.wait_for_status("is running|failed", patience=600)
        window.wait_until(lambda: "Started" in window.log())
        assert installed_in(window).items() >= {"mlir_ls": True, "pygls": True, "islpy": False}.items()


def write_wheel(folder, name, version="1", tag="py3-none-any", requires=(), script=None):
    info = f"{name}-{version}.dist-info"
    needs = "".join(f"Requires-Dist: {each}\n" for each in requires)
    folder.mkdir(exist_ok=True)
    with zipfile.ZipFile(folder / f"{name}-{version}-{tag}.whl", "w") as wheel:
        wheel.writestr(
            f"{info}/METADATA", f"Metadata-Version: 2.1\nName: {name.replace('_', '-')}\nVersion: {version}\n{needs}"
        )
        wheel.writestr(f"{info}/WHEEL", f"Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: {tag}\n")
        wheel.writestr(f"{info}/RECORD", "")
        if script:
            wheel.writestr(f"{info}/entry_points.txt", "[console_scripts]\nmlir-ls = script:main\n")
            wheel.writestr("script.py", script)


def test_a_package_from_another_system_takes_only_what_it_lacks_from_the_index(start, package, tmp_path):
    bundled, index, foreign = tmp_path / "bundled", tmp_path / "index", tmp_path / "foreign.vsix"
    needs = ["fits", "native", "islpy", "here; python_version >= '3'", "elsewhere; sys_platform == 'win32'"]
    write_wheel(bundled, "mlir_ls", requires=needs, script=f"import os\nmain = lambda: os.execl('{SERVER}', 'mlir-ls')")
    write_wheel(bundled, "fits")
    write_wheel(index, "fits", version="2")
    write_wheel(index, "here")
    for name in ("native", "islpy"):
        write_wheel(bundled, name, tag="cp311-cp311-win_amd64")
    with zipfile.ZipFile(package) as source, zipfile.ZipFile(foreign, "w") as target:
        for name in (name for name in source.namelist() if not name.endswith(".whl")):
            target.writestr(name, source.read(name))
        for wheel in bundled.iterdir():
            target.write(wheel, f"extension/out/wheels/{wheel.name}")

    with start(package=foreign, programs={"python3": PYTHON}, pip=NO_INDEX | {"PIP_FIND_LINKS": str(index)}) as window:
        window.agree_to_install()
        window.wait_for_status("is stopped.*Check your network and pip's configuration")
        window.wait_until(lambda: "No matching distribution found for native" in window.log())
        expect(window.notifications()).to_contain_text("Installing mlir-ls failed")

        write_wheel(index, "native")
        window.press("Escape")
        window.status.click()
        window.wait_for_status("is running")
        assert installed_in(window).items() >= {"fits": True, "native": False, "here": False}.items()
        expect(window.notifications()).not_to_contain_text("Installing mlir-ls failed")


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


def test_a_log_is_followed_and_passes_are_run(start):
    files = {"iree.log": iree_log(), "twice.mlir": TWICE}
    with start(files, programs={"mlir-ls": SERVER}, settings={"mlir-ls.compiler": require("mlir-opt-22")}) as window:
        window.wait_for_status("is running. MLIR 22")
        window.open("iree.log")
        expect(window.language).to_contain_text("MLIR")
        window.command("mlir-ls: Show Passes of This Log")
        expect(window.page.get_by_role("treeitem").filter(has_text="changed").first).to_be_visible()
        window.command("mlir-ls: Find the Pass That Makes an Op")
        window.answer("The op to find", "vector.contract")
        expect(window.tab).to_contain_text("generic-vectorization")
        expect(window.page.locator(".monaco-diff-editor .editor.modified")).to_contain_text("vector.transfer_read")
        window.look("difference")
        window.command("mlir-ls: Next Pass That Changes the IR")
        expect(window.tab).not_to_contain_text("generic-vectorization")

        window.open("twice.mlir")
        window.command("mlir-ls: Run Passes")
        window.answer("Passes, such as", "--cse")
        window.page.get_by_role("button", name="Show what cse changed").wait_for()
        window.look("run")
        window.page.get_by_role("button", name="Show what cse changed").click()
        expect(window.page.locator(".monaco-diff-editor .line-delete").first).to_be_attached()


def test_a_test_is_run_and_its_checks_updated(start):
    programs = {"mlir-ls": SERVER, "lit": SERVER.with_name("lit")}
    settings = {"mlir-ls.compiler": require("mlir-opt-22"), "testing.automaticallyOpenTestResults": "neverOpen"}
    with start(lit_project.files(), first="double.mlir", programs=programs, settings=settings) as window:
        window.page.get_by_role("button", name="Run test", exact=True).click()
        window.page.get_by_role("button", name="Run", exact=True).click()
        expect(window.errors).to_have_count(1)
        window.look("failed")
        window.page.get_by_role("button", name="Update CHECK lines").click()
        expect(window.text).to_contain_text("%[[SUM:.*]] = arith.addi")
        window.page.get_by_role("button", name="Run test", exact=True).click()
        expect(window.page.locator(".statusbar")).to_contain_text("double.mlir passed")
        window.command("Testing: Focus on Test Explorer View")
        expect(window.page.get_by_role("treeitem", name=re.compile("double.mlir.*Passed"))).to_be_visible()
        window.look("passed")


def test_nothing_is_run_in_an_untrusted_workspace(start):
    with start(lit_project.files(), first="double.mlir", programs={"mlir-ls": SERVER}, is_trusted=False) as window:
        window.page.get_by_role("button", name="Run test", exact=True).click()
        expect(window.notifications()).to_contain_text("Nothing is run in an untrusted workspace")
