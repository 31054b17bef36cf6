"""Times every request and command on generated inputs, beside upstream's tools where they are installed.

It prints Markdown tables. Figures are milliseconds of wall time, unless a row says otherwise. The parts `tablegen`,
`own`, `log` and `lit` need MLIR's development package, and are left out without it. Each starts with an empty cache.
"""

from __future__ import annotations

import argparse
import os
import shutil
import statistics
import subprocess
import sys
import time
from collections import defaultdict
from collections.abc import Sequence
from itertools import chain
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmark_editor import (
    COMPILER,
    PASSES,
    Figures,
    bytecode,
    editing,
    editing_tablegen,
    editing_test,
    endurance,
    reading_log,
    start_up,
    upgrading,
)
from benchmark_inputs import KINDS, OWN_OPS, generate, tablegen
from lsp_client import OURS

PEER, TABLEGEN, TABLEGEN_PEER, CONFIG = "mlir-lsp-server-22", "llvm-tblgen-22", "tblgen-lsp-server-22", "llvm-config-22"
EMPTY_SERVER = (sys.executable, "-c", "from pygls.lsp.server import LanguageServer as S; S('empty', '1').start_io()")
PARTS = ["start-up", *KINDS, "folder", "log", "lit", "tablegen", "memory"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--parts", nargs="+", choices=PARTS, default=PARTS, help="default: all")
    parser.add_argument("--lines", nargs="+", type=int, default=[100, 20_000], help="sizes of IR")
    parser.add_argument("--ops", nargs="+", type=int, default=[20, 1000], help="sizes of a dialect in TableGen")
    parser.add_argument("--files", type=int, default=1000, help="in the folder, and to open and close")
    parser.add_argument("--edits", type=int, default=10_000, help="over which memory is watched")
    parser.add_argument("--rounds", type=int, default=5, help="samples of each request and command")
    options = parser.parse_args()
    for part in options.parts:
        if part in ("own", "log", "lit", "tablegen") and not shutil.which(CONFIG):
            continue
        with TemporaryDirectory() as scratch:
            os.environ["XDG_CACHE_HOME"] = str(Path(scratch, "cache"))
            (folder := Path(scratch, "project").resolve()).mkdir()
            measure(part, folder, options)


def measure(part: str, folder: Path, options: argparse.Namespace) -> None:
    rounds, files = options.rounds, options.files
    match part:
        case "start-up":
            table("Start-up", start_up(OURS, rounds), beside(PEER, start_up([PEER], rounds)))
            table("Start-up, beside an empty server", start_up(OURS, rounds), start_up(EMPTY_SERVER, rounds), "pygls")
        case "folder":
            measure_folder(folder, files)
        case "log" | "lit":
            for lines in options.lines:
                (measure_log if part == "log" else measure_test)(folder, lines, rounds)
        case "tablegen":
            for ops in options.ops:
                measure_tablegen(folder / "Own.td", ops, rounds)
        case "memory":
            theirs = beside(PEER, endurance([PEER], options.edits, files))
            table("Memory over time", endurance(OURS, options.edits, files), theirs)
        case kind:
            for lines in options.lines:
                measure_ir(folder / "input.mlir", kind, lines, rounds)


def measure_ir(path: Path, kind: str, lines: int, rounds: int) -> None:
    folder = path.parent
    path.write_text(generate(kind, lines), "utf-8")
    texts = path.read_text("utf-8").split("\n")
    last_op = max(number for number, text in enumerate(texts, 1) if text.startswith(" ") and " = " in text)
    ours = chain(
        editing(OURS, path, rounds),
        *(run(name, folder, [[*OURS, name, f"{path}:{last_op}"]], rounds) for name in ("slice", "graph")),
        run("check", folder, [[*OURS, "check", path]], rounds),
        run("format", folder, [[*OURS, "format", "--check", path]], rounds),
        upgrading(path, rounds),
        run("upgrade", folder, [[*OURS, "upgrade", "--check", path]], rounds),
    )
    theirs = chain(
        beside(PEER, editing([PEER], path, rounds)), beside(COMPILER, run("check", folder, [[COMPILER, path]], rounds))
    )
    if kind == "own":
        (folder / "Own.td").write_text(tablegen(OWN_OPS), "utf-8")
        theirs = chain()  # Upstream's tools know only the dialects that were compiled into them.
    else:
        ours = chain(ours, beside(COMPILER, bytecode(path)))
    table(f"`{kind}`, {lines:,} lines", ours, theirs)


def measure_log(folder: Path, lines: int, rounds: int) -> None:
    source, log = folder / "input.mlir", folder / "passes.log"
    source.write_text(generate("loops", lines), "utf-8")
    with log.open("w") as output:
        command = [COMPILER, str(source), *PASSES, "--mlir-print-ir-after-all", "-o", os.devnull]
        subprocess.run(command, stderr=output, check=True)
    ours = chain(
        reading_log(log, source, rounds),
        run("log", folder, [[*OURS, "log", log]], rounds),
        run("diff", folder, [[*OURS, "diff", source, source]], rounds),
    )
    table(f"A log of {len(PASSES)} passes on {lines:,} lines", ours, chain())


def measure_test(folder: Path, lines: int, rounds: int) -> None:
    test = folder / "test.mlir"
    test.write_text(f"// RUN: mlir-opt %s --cse | FileCheck %s\n{generate('varied', lines)}", "utf-8")
    ours = chain(
        run("update-checks", folder, [[*OURS, "update-checks", "--compiler", COMPILER, test]]),
        run("check", folder, [[*OURS, "check", test]], rounds),
        editing_test(test, rounds),
    )
    table(f"A lit test of {lines:,} lines, and as many checks", ours, chain())


def measure_folder(folder: Path, files: int) -> None:
    paths = [folder / f"{number}.mlir" for number in range(files)]
    kinds = [kind for kind in KINDS if kind != "own"]
    for number, path in enumerate(paths):
        path.write_text(generate(kinds[number % len(kinds)], 50 + number % 200), "utf-8")
    ours = chain(run("check", folder, [[*OURS, "check", "."]]), run("format", folder, [[*OURS, "format", "."]]))
    theirs = beside(COMPILER, run("check", folder, [[COMPILER, path] for path in paths]))
    table(f"A folder of {files:,} files", ours, theirs)


def measure_tablegen(path: Path, ops: int, rounds: int) -> None:
    folder, includes = path.parent, subprocess.check_output([CONFIG, "--includedir"], text=True).strip()
    path.write_text(tablegen(ops), "utf-8")
    readings = ("dialects, first reading", "dialects, cached")

    def ours() -> Figures:
        for _ in range(rounds):
            shutil.rmtree(os.environ["XDG_CACHE_HOME"], ignore_errors=True)
            for name in readings:
                yield from run(name, folder, [[*OURS, "dialects"]])
        yield from run("catalogue", folder, [[*OURS, "catalogue", path]], rounds)
        yield from editing_tablegen(OURS, path, rounds)

    def theirs() -> Figures:
        for name in readings:
            yield from beside(TABLEGEN, run(name, folder, [[TABLEGEN, "--dump-json", "-I", includes, path]], rounds))
        server = [TABLEGEN_PEER, f"--tablegen-extra-dir={includes}"]
        yield from beside(TABLEGEN_PEER, editing_tablegen(server, path, rounds))

    table(f"A `.td` file of {ops:,} ops", ours(), theirs())


def run(name: str, folder: Path, commands: Sequence[Sequence[str | Path]], rounds: int = 1) -> Figures:
    """A sample is all the commands, one after another."""
    for _ in range(rounds):
        started = time.perf_counter()
        for command in commands:
            subprocess.run(command, cwd=folder, stdout=subprocess.DEVNULL, check=True)
        yield f"mlir-ls {name}", 1000 * (time.perf_counter() - started)


def beside(program: str, figures: Figures) -> Figures:
    """Figures are measured only as they are read, so those of a program that is not installed never are."""
    if shutil.which(program):
        yield from figures


def table(title: str, ours: Figures, theirs: Figures, peer: str = "Upstream") -> None:
    our_samples, their_samples = grouped(ours), grouped(theirs)
    print(f"### {title}\n\n| | First | Median | {peer} | Ratio |\n|---|--:|--:|--:|--:|")
    for name, samples in our_samples.items():
        median = statistics.median(samples)
        other = statistics.median(their_samples[name]) if name in their_samples else None
        comparison = f"{figure(other)} | {median / other:.3f}" if other else "|"
        print(f"| {name} | {figure(samples[0])} | {figure(median)} | {comparison} |")
    print(flush=True)


def grouped(figures: Figures) -> dict[str, list[float]]:
    samples = defaultdict(list)
    for name, value in figures:
        samples[name].append(value)
    return samples


def figure(value: float) -> str:
    return f"{value:,.{0 if value >= 100 else 1 if value >= 1 else 2}f}"


if __name__ == "__main__":
    main()
