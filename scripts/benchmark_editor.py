"""What the benchmark measures over LSP. A measurement takes a server's command, so it serves upstream's too."""

from __future__ import annotations

import base64
import random
import re
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from benchmark_inputs import generate
from lsp_client import OURS, Document, Json, Place, Session, position, span

Figures = Iterator[tuple[str, float]]
"""A name comes once for each sample."""
COMPILER = "mlir-opt-22"
PASSES = ["--cse", "--lower-affine", "--canonicalize", "--convert-scf-to-cf", "--cse"]
_BURST = 10
_LINES_IN_VIEW = 60
_OPERAND = r"arith\.addf %\w+"
_SLOW_EDITS = [
    ("a changed alias", r"-> \(d0", " + 1"),
    ("a changed signature", r"@callee\(", "i8, "),
    ("a changed header", r"@main\(", "%added: i8, "),
    ("a moved brace", r"@main\(.*\{", " return } func.func @second(%a: !buffer, %x: f32) {"),
]


def editing(command: Sequence[str], path: Path, rounds: int) -> Figures:
    """Opens a file of IR, asks every request about it, and edits it."""
    with _serving(command, path.parent) as session:
        document = _open(session, path)
        yield "open", session.elapsed
        operands, functions = _places(document, _OPERAND), _places(document, r"^func\.func @\w")
        for operand in random.Random(0).choices(operands, k=rounds):
            yield from _insert_and_undo("keystroke", document, operand, "_", breaks=True)
            yield from _requests(document, (operand[0], operand[1] - 1), functions[0])
        yield from _memory("peak memory (MB)", session, "VmHWM")
        yield from _hard_edits(document, top=(operands[0][0], 0))
        yield from _burst(document, operands[-1])
        document.sends_whole_text = True
        yield from _insert_and_undo("keystroke, sent as the whole text", document, operands[-1], "_", breaks=True)
        document.close()
        yield from _while_opening(session, path)


def editing_tablegen(command: Sequence[str], path: Path, rounds: int) -> Figures:
    with _serving(command, path.parent) as session:
        document = _open(session, path)
        yield "open", session.elapsed
        for use in random.Random(0).choices(_places(document, "outs Own_Q"), k=rounds):
            yield from _insert_and_undo("keystroke", document, use, "_", breaks=True)
            yield from _navigation(document, use)
            yield from _ask(document, "completion", "completion", use)
        yield from _ask(document, "implementation", "implementation", _places(document, r"^def Own_S")[0])


def bytecode(path: Path) -> Figures:
    """Ours alone, since upstream's server converts only a file of one op."""
    packed = path.with_suffix(".mlirbc")
    with Session(OURS, settings={"compiler": COMPILER, "compilerTimeout": 600}) as session:
        packed.write_bytes(
            base64.b64decode(session.request("mlir/convertToBytecode", {"uri": path.as_uri()})["output"])
        )
        yield "mlir/convertToBytecode", session.elapsed
        session.request("mlir/convertFromBytecode", {"uri": packed.as_uri()})
        yield "mlir/convertFromBytecode", session.elapsed


def upgrading(path: Path, rounds: int) -> Figures:
    """The file's `arith.addf` stands in for an op that has been renamed."""
    with Session(OURS, path.parent) as session:
        document = Document(session, path.as_uri(), path.read_text("utf-8").replace("arith.addf", "arith.maxf"))
        document.diagnostics()
        for _ in range(rounds):
            session.request("mlir-ls/release", {"textDocument": {"uri": document.uri}})
            yield "mlir-ls/release", session.elapsed
            session.request("codeAction/resolve", {"title": "", "data": {"uri": document.uri}})
            yield "codeAction/resolve, to upgrade the file", session.elapsed


def reading_log(log: Path, source: Path, rounds: int) -> Figures:
    with Session(OURS, log.parent, {"compiler": COMPILER}) as session:
        about = {"uri": log.as_uri()}
        session.request("mlir-ls/dumps", about)
        yield "the list of dumps, from disk", session.elapsed
        document = _open(session, log)
        yield "open", session.elapsed
        for method in ("documentSymbol", "codeLens"):
            document.ask(method)
            yield method, session.elapsed
        for place in random.Random(0).choices(_places(document, r"= arith\.ad")[-100:], k=rounds):
            document.ask("hover", place)
            yield "hover, with the op's origin", session.elapsed
            session.request("mlir-ls/difference", about | {"line": place[0]})
            yield "a difference", session.elapsed
        session.request("mlir-ls/runPasses", {"uri": _open(session, source).uri, "flags": " ".join(PASSES)})
        yield "running the passes", session.elapsed


def editing_test(path: Path, rounds: int) -> Figures:
    with Session(OURS, path.parent) as session:
        document = _open(session, path)
        yield "open", session.elapsed
        for use in random.Random(0).choices(_places(document, r"arith\.addf %\[\[\w"), k=rounds):
            yield from _insert_and_undo("keystroke in a check", document, use, "_", breaks=True)
            yield from _navigation(document, use)


def start_up(command: Sequence[str], rounds: int) -> Figures:
    for _ in range(rounds):
        started = time.perf_counter()
        with Session(command):
            yield "start-up", 1000 * (time.perf_counter() - started)


def endurance(command: Sequence[str], edits: int, files: int) -> Figures:
    """Every edit and file brings new names and shapes, so that no cache can hide a leak."""
    text = generate("varied", 200)
    with Session(command) as session:
        document = Document(session, "file:///edited.mlir", text)
        _expect_errors(False, document.errors())
        line, _ = _places(document, "arith.constant")[0]
        yield from _memory("one file open (MB)", session)
        document.edit((line, 0), (line, 0), "\n")
        for n in range(1, edits + 1):
            op = f"  %new{n} = tensor.empty() : tensor<{n}xf32>"
            _expect_errors(False, document.edit((line, 0), (line, len(document.lines[line])), op))
            if n in (edits // 10, edits):
                yield from _memory(f"after {n:,} edits (MB)", session)
        for n in range(1, files + 1):
            document.close()
            document = Document(session, f"file:///{n}.mlir", text.replace("xf32", f"xf32, {n}"))
            document.errors()
            if n in (files // 10, files):
                yield from _memory(f"after {n:,} files opened and closed (MB)", session)


@contextmanager
def _serving(command: Sequence[str], folder: Path) -> Iterator[Session]:
    """A server that has read the folder's dialect, if there is one."""
    with Session(command, folder) as session:
        if any(folder.glob("*.td")):
            probe = Document(session, "file:///probe.mlir", "own.stepp0\n")
            while not probe.errors():
                pass
            probe.close()
        yield session


def _open(session: Session, path: Path) -> Document:
    document = Document(session, path.as_uri(), path.read_text("utf-8"))
    _expect_errors(False, document.errors())
    return document


def _places(document: Document, pattern: str) -> list[Place]:
    """The end of each line's first match."""
    return [(number, match.end()) for number, line in enumerate(document.lines) if (match := re.search(pattern, line))]


def _ask(document: Document, capability: str, method: str, place: Place = (0, 0), **more: Json) -> Figures:
    """Nothing, if the server lacks the capability."""
    if document.session.capabilities.get(f"{capability}Provider"):
        document.ask(method, place, **more)
        yield method, document.session.elapsed


def _navigation(document: Document, place: Place) -> Figures:
    for method in ("hover", "definition", "references", "documentSymbol"):
        yield from _ask(document, method, method, place, context={"includeDeclaration": True})


def _requests(document: Document, operand: Place, function: Place) -> Figures:
    view = span((operand[0], 0), (min(operand[0] + _LINES_IN_VIEW, len(document.lines) - 1), 0))
    options = {"tabSize": 2, "insertSpaces": True}
    yield from _navigation(document, operand)
    for method in ("completion", "signatureHelp", "documentHighlight", "foldingRange", "documentLink"):
        yield from _ask(document, method, method, operand)
    yield from _ask(document, "rename", "prepareRename", operand)
    yield from _ask(document, "rename", "rename", operand, newName="renamed")
    yield from _ask(document, "selectionRange", "selectionRange", positions=[position(operand)])
    yield from _ask(document, "inlayHint", "inlayHint", range=view)
    yield from _ask(document, "codeAction", "codeAction", range=view, context={"diagnostics": []})
    yield from _ask(document, "documentRangeFormatting", "rangeFormatting", range=view, options=options)
    yield from _ask(document, "documentFormatting", "formatting", options=options)
    yield from _ask(document, "semanticTokens", "semanticTokens/range", range=view)
    if document.session.capabilities.get("semanticTokensProvider"):
        yield from _all_tokens(document, operand[0])
    if document.session.capabilities.get("callHierarchyProvider"):
        yield from _calls(document, function)
    if document.session.capabilities.get("implementationProvider"):
        document.session.request("mlir-ls/graph", {"textDocument": {"uri": document.uri}, "line": operand[0]})
        yield "mlir-ls/graph", document.session.elapsed
        for loop in _places(document, r"affine\.f")[-1:]:
            document.ask("hover", loop)
            yield "hover, on a loop", document.session.elapsed
    if document.session.capabilities.get("workspaceSymbolProvider"):
        document.session.request("workspace/symbol", {"query": "a"})
        yield "workspace/symbol", document.session.elapsed


def _all_tokens(document: Document, line: int) -> Figures:
    last = document.ask("semanticTokens/full")["resultId"]
    yield "semanticTokens/full", document.session.elapsed
    document.edit((line, 0), (line, 0), " ")
    yield from _ask(document, "semanticTokens", "semanticTokens/full/delta", previousResultId=last)
    document.edit((line, 0), (line, 1), "")


def _calls(document: Document, function: Place) -> Figures:
    (item,) = document.ask("prepareCallHierarchy", function)
    yield "prepareCallHierarchy", document.session.elapsed
    for method in ("callHierarchy/incomingCalls", "callHierarchy/outgoingCalls"):
        document.session.request(method, {"item": item})
        yield method, document.session.elapsed


def _hard_edits(document: Document, top: Place) -> Figures:
    pasted = "".join(f"  %pasted{n} = arith.negf %x : f32\n" for n in range(10_000))
    yield from _insert_and_undo("an opening brace", document, top, "  scf.execute_region {\n", breaks=True)
    yield from _insert_and_undo("an opening quote", document, top, '  "demo.op\n', breaks=True)
    if _places(document, r"#map\("):  # Only this kind of input uses the alias and the callee.
        yield from _insert_and_undo("a changed alias", document, _places(document, r"-> \(d0")[0], " + 1")
        yield from _insert_and_undo("a changed signature", document, _places(document, r"@callee\(")[0], "i8, ")
        header = _places(document, r"@main\(")[0]
        yield from _insert_and_undo("a changed header", document, header, "%added: i8, ", breaks=False)
        operand = _places(document, _OPERAND)[-1]
        for name, pattern, text in _SLOW_EDITS:
            yield from _answer_after(name, document, _places(document, pattern)[0], text, (operand[0], operand[1] - 1))
    yield from _insert_and_undo("10,000 lines pasted or deleted", document, top, pasted, breaks=False)


def _answer_after(name: str, document: Document, start: Place, text: str, asked: Place) -> Figures:
    """The request follows the edit at once."""
    document.session.send(document.change(start, start, text))
    document.ask("definition", asked)
    yield f"a definition, right after {name}", document.session.elapsed
    _expect_errors(False, document.edit(start, (start[0], start[1] + len(text)), ""))


def _burst(document: Document, place: Place) -> Figures:
    """From the first edit until the errors of the last."""
    document.session.send(*(document.change(place, place, "_") for _ in range(_BURST)))
    _expect_errors(True, document.errors())
    yield f"a burst of {_BURST} edits", document.session.elapsed
    _expect_errors(False, document.edit(place, (place[0], place[1] + _BURST), ""))


def _while_opening(session: Session, path: Path) -> Figures:
    small = Document(session, "file:///small.mlir", generate("loops", 10))
    small.errors()
    Document(session, path.with_stem("again").as_uri(), path.read_text("utf-8"))
    small.ask("hover", _places(small, "addf %v")[0])
    yield "hover in a small file, while this one opens", session.elapsed


def _insert_and_undo(name: str, document: Document, start: Place, text: str, breaks: bool | None = None) -> Figures:
    end = (start[0] + text.count("\n"), 0) if text.endswith("\n") else (start[0], start[1] + len(text))
    _expect_errors(breaks, document.edit(start, start, text))
    yield name, document.session.elapsed
    _expect_errors(False, document.edit(start, end, ""))
    yield name, document.session.elapsed


def _expect_errors(wanted: bool | None, errors: list[Json]) -> None:
    """A wrong answer is not worth timing."""
    if wanted not in (None, bool(errors)):
        raise SystemExit(f"wrong answer: {errors[:1] or 'no error'}")


def _memory(name: str, session: Session, field: str = "VmRSS") -> Figures:
    """Nothing, except on Linux."""
    status = Path(f"/proc/{session.process.pid}/status")
    for kilobytes in re.findall(rf"{field}:\s*(\d+)", status.read_text() if status.exists() else ""):
        yield name, int(kilobytes) / 1024
