"""Drives the real VS Code, as code-server in Chromium, with the extension installed from its package."""

import json
import os
import re
import shutil
import signal
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlencode

from playwright.sync_api import expect, sync_playwright

PATIENCE = 90
QUIET = {
    "chat.disableAIFeatures": True,
    "editor.minimap.enabled": False,
    "extensions.autoCheckUpdates": False,
    "files.autoSave": "off",
    "security.workspace.trust.startupPrompt": "never",
    "telemetry.telemetryLevel": "off",
    "workbench.secondarySideBar.defaultVisibility": "hidden",
    "workbench.startupEditor": "none",
}
CHROMIUM_FLAGS = [
    *("--disable-gpu", "--disable-quic", "--no-first-run"),
    *("--disable-background-networking", "--disable-component-update", "--disable-sync"),
]
NO_INDEX = {"PIP_CONFIG_FILE": os.devnull, "PIP_NO_INDEX": "1"}
PYTHON = Path(sys.executable).resolve()

expect.set_options(timeout=PATIENCE * 1000)


class Window:
    def __init__(self, page, workspace, home):
        self.page = page
        self.home = home
        self.workspace = workspace
        self.errors = page.locator(".editor-instance .squiggly-error")
        self.text = page.locator(".editor-instance .view-lines").first
        self.cursor = page.locator('[id="status.editor.selection"]')
        self.language = page.locator('[id="status.editor.mode"]')
        self.status = page.locator('[id="mlir-ls.mlir-ls.status"]')
        self.tab = page.locator(".editor-group-container.active .tab.active")
        self.suggestions = page.locator(".suggest-widget.visible .monaco-list-row .label-name")

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def type(self, text):
        self.page.keyboard.type(text)

    def pick(self, query, label):
        """Chooses from Quick Open, once the list has caught up with the query."""
        self.press("F1")
        self.page.locator(".quick-input-box input").fill(query)
        expect(self.page.locator(".quick-input-list .monaco-list-row.focused")).to_contain_text(label)
        self.press("Enter")

    def command(self, title):
        self.pick(f">{title}", title)

    def answer(self, question, text):
        """In an input box, or in a list that takes what is typed."""
        box = self.page.locator(".quick-input-box input")
        expect(box).to_have_attribute("aria-label", re.compile(question))
        self.type(text)
        expect(box).to_have_value(text)
        self.page.wait_for_timeout(500)  # For a list, which the extension fills.
        self.press("Enter")

    def look(self, name):
        """For a person to judge: a picture in the folder that `MLIR_LS_PICTURES` names."""
        if folder := os.environ.get("MLIR_LS_PICTURES"):
            self.page.wait_for_timeout(1500)
            self.page.screenshot(path=Path(folder, f"{name}.png"))

    def open(self, name):
        self.pick(str(self.workspace / name), Path(name).name)
        expect(self.page.locator(f'.editor-instance .monaco-editor.focused[data-uri$="/{name}"]')).to_be_visible()

    def go_to(self, line, column):
        self.pick(f":{line}:{column}", str(line))
        expect(self.cursor).to_contain_text(f"Ln {line}, Col {column}")

    def hover(self):
        self.press("Control+K", "Control+I")
        return self.page.locator(".monaco-hover:visible")

    def hover_until(self, text):
        """A hover that is open does not change, so it is asked for again."""

        def says_it():
            self.press("Escape")
            hover = self.hover()
            self.page.wait_for_timeout(500)
            return any(text in " ".join(each.split()) for each in hover.all_text_contents())

        self.wait_until(says_it)

    def wait_for_status(self, pattern, patience=PATIENCE):
        expect(self.status).to_have_attribute("aria-label", re.compile(pattern), timeout=patience * 1000)

    def notifications(self):
        """Their list, since a toast may be gone before a slow machine has looked."""
        self.command("Notifications: Show Notifications")
        return self.page.locator(".notifications-center")

    def log(self):
        """From the disk, since the panel holds only the lines in view."""
        return "".join(file.read_text() for file in self.home.glob("data/logs/*/*/mlir-ls.mlir-ls/*.log"))

    def wait_until(self, condition):
        deadline = time.monotonic() + PATIENCE
        while not condition():
            assert time.monotonic() < deadline, self.log()
            self.page.wait_for_timeout(100)

    def agree_to_install(self):
        self.wait_for_status("is not installed")
        self.notifications().get_by_role("button", name="Install", exact=True).click()


@contextmanager
def vs_code(
    package, home, workspace, file, *, programs, settings=None, is_trusted=True, keys=(), pip=None, **page_options
):
    """A window on `file` in `workspace`. Of Python and mlir-ls, its PATH has only what `programs` maps.

    Its pip has no index, unless `pip` gives other environment variables.
    """
    (home / "data/User").mkdir(parents=True, exist_ok=True)
    (home / "data/User/settings.json").write_text(json.dumps(QUIET | (settings or {})))
    (home / "data/User/keybindings.json").write_text(json.dumps(keys))
    with _serving(package, home, programs, is_trusted, pip or NO_INDEX) as address, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=CHROMIUM_FLAGS)
        page = browser.new_page(**page_options)
        page.set_default_timeout(PATIENCE * 1000)
        payload = json.dumps([["openFile", f"vscode-remote://{address}{workspace / file}"]])
        page.goto(f"http://{address}/?{urlencode({'folder': workspace, 'payload': payload})}")
        window = Window(page, workspace, home)
        expect(window.status).to_be_visible()
        yield window


@contextmanager
def _serving(package, home, programs, is_trusted, pip):
    code_server = Path(shutil.which("code-server"))
    needed = {name: shutil.which(name) for name in ("bash", "dirname", "readlink", "sh", "uname")}
    needed["node"] = shutil.which("node", path=code_server.parent) or shutil.which("node")
    (home / "bin").mkdir()
    for name, target in (needed | programs).items():
        (home / "bin" / name).symlink_to(target)
    # VSCODE_CLI keeps it from asking a login shell for another PATH.
    environment = {"HOME": str(home), "PATH": str(home / "bin"), "EXTENSIONS_GALLERY": "{}", "VSCODE_CLI": "1"} | pip
    command = [code_server, "--user-data-dir", home / "data", "--extensions-dir", home / "extensions"]
    subprocess.run([*command, "--install-extension", package], env=environment, check=True, timeout=PATIENCE)

    command += ["--bind-addr", "127.0.0.1:0", "--auth", "none", "--disable-telemetry", "--disable-update-check"]
    command += ["--disable-proxy", *["--disable-workspace-trust"] * is_trusted]
    log = home / "code-server.log"
    with log.open("w") as output:
        process = subprocess.Popen(command, env=environment, stdout=output, stderr=output, start_new_session=True)
    try:
        yield _address_in(log, process)
    finally:
        os.killpg(process.pid, signal.SIGKILL)
        process.wait()


def _address_in(log, process):
    deadline = time.monotonic() + PATIENCE
    while not (found := re.search(r"listening on http://(127\.0\.0\.1:\d+)", log.read_text())):
        assert process.poll() is None and time.monotonic() < deadline, log.read_text()
        time.sleep(0.1)
    return found[1]
