"""Times each request, the hard edits and each command on generated inputs, beside upstream's tools where installed.

Times are medians in milliseconds. Memory is the peak resident size in megabytes, on Linux.
"""

from __future__ import annotations

import argparse
import random
import re
import shutil
import statistics
import subprocess
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

from benchmark_inputs import KINDS, generate
from lsp_client import OURS, Json, Session, position

PEER, COMPILER = "mlir-lsp-server-22", "mlir-opt-22"
Figures = dict[str, list[float]]


def requests(line: int, column: int) -> Iterator[tuple[str, str, Json]]:
    """Each request's method, the capability that announces it, and its further parameters."""
    screen = {"start": position(line, 0), "end": position(line + 50, 0)}
    options = {"tabSize": 2, "insertSpaces": True}
    yield "hover", "hover", {}
    yield "definition", "definition", {}
    yield "references", "references", {"context": {"includeDeclaration": True}}
    yield "documentSymbol", "documentSymbol", {}
    yield "completion", "completion", {}
    yield "signatureHelp", "signatureHelp", {}
    yield "documentHighlight", "documentHighlight", {}
    yield "rename", "rename", {"newName": "%renamed"}
    yield "semanticTokens/range", "semanticTokens", {"range": screen}
    yield "semanticTokens/full", "semanticTokens", {}
    yield "foldingRange", "foldingRange", {}
    yield "selectionRange", "selectionRange", {"positions": [position(line, column)]}
    yield "inlayHint", "inlayHint", {"range": screen}
    yield "documentLink", "documentLink", {}
    yield "prepareCallHierarchy", "callHierarchy", {}
    yield "codeAction", "codeAction", {"range": screen, "context": {"diagnostics": []}}
    yield "rangeFormatting", "documentRangeFormatting", {"range": screen, "options": options}
    yield "formatting", "documentFormatting", {"options": options}


def hard_edits(lines: list[str], sites: list[tuple[int, int]]) -> Iterator[tuple[str, tuple[int, int], str]]:
    """Insertions, each of which is timed together with its undoing."""
    top = (sites[0][0], 0)
    yield "open brace", top, "  scf.execute_region {\n"
    yield "open quote", top, '  "demo.op\n'
    yield "alias", (0, lines[0].index(")>")), " + 1"
    yield "signature", (2, lines[2].index("f32)")), "i8, "
    yield "paste 10,000 lines", top, "".join(f"  %pasted{n} = arith.negf %x : f32\n" for n in range(10_000))


def serve(command: Sequence[str], lines: list[str], rounds: int) -> Figures:
    figures: Figures = defaultdict(list)
    text = "\n".join(lines)
    sites = [(n, match.end()) for n, line in enumerate(lines) if (match := re.search(r"arith\.addf %\w+", line))]
    started = time.perf_counter()
    with Session(command) as session:
        figures["start-up"].append(1000 * (time.perf_counter() - started))
        expect_errors(False, session.open(text))
        figures["open"].append(session.elapsed)
        for line, column in random.Random(0).choices(sites, k=rounds):
            figures["keystroke"] += insert_and_undo(session, (line, column), "_", breaks=True)
            for method, capability, more in requests(line, column):
                if session.capabilities.get(f"{capability}Provider"):
                    session.ask(method, line, column - 1, **more)
                    figures[method].append(session.elapsed)
        status = Path(f"/proc/{session.process.pid}/status")
        figures["memory"] += (
            [int(peak) / 1024 for peak in re.findall(r"VmHWM:\s*(\d+)", status.read_text())] if status.exists() else []
        )
        for name, where, inserted in hard_edits(lines, sites):
            figures[name] += insert_and_undo(session, where, inserted)
    return figures


def insert_and_undo(session: Session, start: tuple[int, int], text: str, breaks: bool | None = None) -> list[float]:
    end = (start[0] + text.count("\n"), 0) if text.endswith("\n") else (start[0], start[1] + len(text))
    expect_errors(breaks, session.edit(start, start, text))
    inserting = session.elapsed
    expect_errors(False, session.edit(start, end, ""))
    return [inserting, session.elapsed]


def expect_errors(wanted: bool | None, errors: list[Json]) -> None:
    """A wrong answer is not worth timing."""
    if wanted not in (None, bool(errors)):
        raise SystemExit(f"wrong answer: {errors[:1] or 'no error'}")


def run(command: Sequence[str | Path], folder: str) -> list[float]:
    started = time.perf_counter()
    subprocess.run(command, cwd=folder, stdout=subprocess.DEVNULL)
    return [1000 * (time.perf_counter() - started)]


def measure(lines: list[str], rounds: int) -> tuple[Figures, Figures]:
    ours = serve(OURS, lines, rounds)
    theirs = serve([PEER], lines, rounds) if shutil.which(PEER) else {}
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "input.mlir")
        path.write_text("\n".join(lines), "utf-8")
        ours["mlir-ls check"] = run([*OURS, "check", path], folder)
        ours["mlir-ls format --check"] = run([*OURS, "format", "--check", path], folder)
        if shutil.which(COMPILER):
            theirs["mlir-ls check"] = run([COMPILER, path], folder)
    return ours, theirs


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--kinds", nargs="+", choices=list(KINDS), default=list(KINDS))
    parser.add_argument("--lines", nargs="+", type=int, default=[100, 20_000])
    parser.add_argument("--rounds", type=int, default=5)
    options = parser.parse_args()
    for kind in options.kinds:
        for size in options.lines:
            ours, theirs = measure(generate(kind, size), options.rounds)
            print(f"\n{f'{kind}, {size:,} lines':28}{'ours':>10}{'upstream':>10}{'ratio':>8}")
            for name, values in ours.items():
                mine = statistics.median(values or [0])
                other = statistics.median(theirs[name]) if theirs.get(name) else None
                print(f"  {name:26}{mine:10.1f}" + (f"{other:10.1f}{mine / other:8.3f}" if other else ""))


if __name__ == "__main__":
    main()
