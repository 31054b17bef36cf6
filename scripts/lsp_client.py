"""A small blocking LSP client over stdio, for the demo, the benchmark and the tests of limits."""

from __future__ import annotations

import itertools
import json
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

Json = Any
Place = tuple[int, int]
OURS = (sys.executable, "-m", "mlir_ls")
_INCREMENTAL = 2


class Session:
    """One running server."""

    def __init__(self, command: Sequence[str] = OURS, root: Path | None = None, settings: Json = None) -> None:
        self.process = subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
        )
        self._ids = itertools.count(1)
        self._sent_at = 0.0
        self.elapsed = 0.0
        """Milliseconds from the last sending to its answer, without this client's own work on JSON."""
        start = {
            "processId": None,
            "rootUri": root and root.as_uri(),
            "capabilities": {"textDocument": {"documentSymbol": {"hierarchicalDocumentSymbolSupport": True}}},
            "initializationOptions": {"mlir-ls": settings or {}},
        }
        self.capabilities: Json = self.request("initialize", start)["capabilities"]
        self.send({"method": "initialized", "params": {}})

    def __enter__(self) -> Session:
        return self

    def __exit__(self, *_: object) -> None:
        self.process.kill()
        self.process.communicate()

    def request(self, method: str, params: Json) -> Json:
        number = next(self._ids)
        self.send({"id": number, "method": method, "params": params})
        answer = self.wait(lambda message: message.get("id") == number and "method" not in message)
        if "error" in answer:
            raise RuntimeError(f"{method} failed: {answer['error']['message']}")
        return answer["result"]

    def send(self, *messages: Json) -> None:
        assert self.process.stdin
        bodies = [json.dumps({"jsonrpc": "2.0", **message}).encode() for message in messages]
        self._sent_at = time.perf_counter()
        self.process.stdin.writelines(b"Content-Length: %d\r\n\r\n%s" % (len(body), body) for body in bodies)
        self.process.stdin.flush()

    def wait(self, is_wanted: Callable[[Json], bool]) -> Json:
        """The messages before the wanted one are dropped."""
        assert self.process.stdout
        length = 0
        for header in self.process.stdout:
            if header.startswith(b"Content-Length:"):
                length = int(header.split(b":")[1])
            elif not header.strip():
                body = self.process.stdout.read(length)
                self.elapsed = 1000 * (time.perf_counter() - self._sent_at)
                if is_wanted(message := json.loads(body)):
                    return message
        raise ConnectionError("the server exited")


class Document:
    """A text that is open in a session. Opening does not wait for the server; `errors` does."""

    def __init__(self, session: Session, uri: str, text: str) -> None:
        self.session, self.uri, self.lines = session, uri, text.split("\n")
        self.sends_whole_text = session.capabilities["textDocumentSync"]["change"] != _INCREMENTAL
        self._version = 0
        language = "tablegen" if uri.endswith(".td") else "mlir"
        item = {"uri": uri, "languageId": language, "version": self._version, "text": text}
        session.send({"method": "textDocument/didOpen", "params": {"textDocument": item}})

    def diagnostics(self) -> list[Json]:
        """The next that are published for the present version."""

        def is_wanted(message: Json) -> bool:
            if message.get("method") != "textDocument/publishDiagnostics":
                return False
            return (message["params"]["uri"], message["params"].get("version")) == (self.uri, self._version)

        return list(self.session.wait(is_wanted)["params"]["diagnostics"])

    def errors(self) -> list[Json]:
        return [each for each in self.diagnostics() if each["severity"] == 1]

    def edit(self, start: Place, end: Place, text: str) -> list[Json]:
        """Gives the errors after it."""
        self.session.send(self.change(start, end, text))
        return self.errors()

    def change(self, start: Place, end: Place, text: str) -> Json:
        """Makes an edit here, and gives the message that is yet to be sent."""
        self._version += 1
        lines = self.lines
        lines[start[0] : end[0] + 1] = (lines[start[0]][: start[1]] + text + lines[end[0]][end[1] :]).split("\n")
        change = {"text": "\n".join(lines)} if self.sends_whole_text else {"range": span(start, end), "text": text}
        item = {"uri": self.uri, "version": self._version}
        return {"method": "textDocument/didChange", "params": {"textDocument": item, "contentChanges": [change]}}

    def ask(self, method: str, place: Place = (0, 0), **more: Json) -> Json:
        where = {"textDocument": {"uri": self.uri}, "position": position(place)}
        return self.session.request(f"textDocument/{method}", where | more)

    def close(self) -> None:
        self.session.send({"method": "textDocument/didClose", "params": {"textDocument": {"uri": self.uri}}})


def position(place: Place) -> Json:
    return {"line": place[0], "character": place[1]}


def span(start: Place, end: Place) -> Json:
    return {"start": position(start), "end": position(end)}
