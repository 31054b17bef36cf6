"""A small blocking LSP client over stdio, for the demo and the benchmark."""

from __future__ import annotations

import itertools
import json
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from typing import Any

Json = Any
_INCREMENTAL = 2
OURS = (sys.executable, "-m", "mlir_ls")


class Session:
    """One server with one document open."""

    def __init__(
        self, command: Sequence[str] = OURS, uri: str = "file:///example.mlir", root: str | None = None
    ) -> None:
        self.process = subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
        )
        self.uri = uri
        self._ids = itertools.count(1)
        self._version = 0
        self._lines: list[str] = []
        self._sent_at = 0.0
        self.elapsed = 0.0
        """Milliseconds from the last message sent to its answer, without this client's own work on JSON."""
        outline = {"documentSymbol": {"hierarchicalDocumentSymbolSupport": True}}
        answer = self.request(
            "initialize", {"processId": None, "rootUri": root, "capabilities": {"textDocument": outline}}
        )
        self.capabilities: Json = answer["capabilities"]
        self._send({"method": "initialized", "params": {}})

    def __enter__(self) -> Session:
        return self

    def __exit__(self, *_: object) -> None:
        self.process.kill()
        self.process.communicate()

    def open(self, text: str) -> list[Json]:
        """This and `edit` give the errors that the server then publishes."""
        self._lines = text.split("\n")
        document = {"uri": self.uri, "languageId": "mlir", "version": self._version, "text": text}
        self._send({"method": "textDocument/didOpen", "params": {"textDocument": document}})
        return self._errors()

    def edit(self, start: tuple[int, int], end: tuple[int, int], text: str) -> list[Json]:
        self._version += 1
        lines = self._lines
        lines[start[0] : end[0] + 1] = (lines[start[0]][: start[1]] + text + lines[end[0]][end[1] :]).split("\n")
        change: Json = {"range": {"start": position(*start), "end": position(*end)}, "text": text}
        if self.capabilities["textDocumentSync"]["change"] != _INCREMENTAL:
            change = {"text": "\n".join(lines)}
        document = {"uri": self.uri, "version": self._version}
        self._send(
            {"method": "textDocument/didChange", "params": {"textDocument": document, "contentChanges": [change]}}
        )
        return self._errors()

    def ask(self, method: str, line: int, column: int, **more: Json) -> Json:
        where = {"textDocument": {"uri": self.uri}, "position": position(line, column)}
        return self.request(f"textDocument/{method}", where | more)

    def request(self, method: str, params: Json) -> Json:
        number = next(self._ids)
        self._send({"id": number, "method": method, "params": params})
        return self._wait(lambda message: message.get("id") == number and "method" not in message).get("result")

    def _errors(self) -> list[Json]:
        def is_wanted(message: Json) -> bool:
            is_publish = message.get("method") == "textDocument/publishDiagnostics"
            return bool(is_publish and message["params"].get("version") == self._version)

        return [each for each in self._wait(is_wanted)["params"]["diagnostics"] if each["severity"] == 1]

    def _send(self, message: Json) -> None:
        assert self.process.stdin
        body = json.dumps({"jsonrpc": "2.0", **message}).encode()
        self._sent_at = time.perf_counter()
        self.process.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.process.stdin.flush()

    def _wait(self, is_wanted: Callable[[Json], bool]) -> Json:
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


def position(line: int, column: int) -> Json:
    return {"line": line, "character": column}
