"""A client that keeps what it has been shown."""

import sys
from pathlib import Path

sys.path.append(str(Path(__file__).parents[1] / "scripts"))
from lsp_client import Document, Session

ALARMED = "import signal, mlir_ls.cli; signal.alarm(100); mlir_ls.cli.main([])"


class Editor(Session):
    def __init__(self, root, settings=None, capabilities=None, prelude=""):
        self.shown, self.heard, self._capabilities = {}, [], capabilities or {}
        super().__init__([sys.executable, "-c", prelude + ALARMED], root, settings)

    def request(self, method, params):
        return super().request(
            method, params | {"capabilities": self._capabilities} if method == "initialize" else params
        )

    def wait(self, is_wanted):
        def hear(message):
            self.heard.append(message)
            if message.get("method") == "textDocument/publishDiagnostics":
                self.shown[message["params"]["uri"]] = [
                    each["message"] for each in message["params"]["diagnostics"] if each["code"] != "unused"
                ]
            return is_wanted(message)

        return super().wait(hear)

    def open(self, path, text):
        return Document(self, path.as_uri(), text)

    def until(self, document, *wanted):
        """Waits for the document to show just these diagnostics."""

        def is_shown(_=None):
            shown = self.shown.get(document.uri)
            return shown is not None and len(shown) == len(wanted) and all(map(str.__contains__, shown, wanted))

        if not is_shown():
            self.wait(is_shown)

    def next(self, method):
        return self.wait(lambda message: message.get("method") == method)
