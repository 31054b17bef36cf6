#!/usr/bin/env python3
"""Compare `mlir-ls check` with a `*-opt` over a folder of .mlir files.

Files are cut at `// -----`, and their `expected-*` comments are disarmed. For each part, the first error of the
compiler is set beside ours. Exits with 1 if we report an error in a part that the compiler accepts.
"""

from __future__ import annotations

import argparse
import json
import os
import re
import shlex
import subprocess
import sys
import tempfile
from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

OUTCOMES = {
    "clean": "both accept it",
    "same": "both reject it, on one line and in the compiler's words",
    "reworded": "both reject it on one line, in other words",
    "missed": "the compiler rejects it, and we have no error on that line",
    "false": "the compiler accepts it, and we have an error",
    "skipped": "the compiler crashed, timed out or named no line",
}


class Part(NamedTuple):
    source: Path
    first_line: int
    copy: Path


class Error(NamedTuple):
    line: int
    message: str


def cut(folder: Path, scratch: Path) -> list[Part]:
    parts: list[Part] = []
    for source in sorted(folder.rglob("*.mlir")):
        first_line = 0
        for text in re.split(rb"(?m)^// -----\r?$", source.read_bytes()):
            parts.append(Part(source, first_line, scratch / f"{len(parts)}.mlir"))
            parts[-1].copy.write_bytes(re.sub(rb"expected-(error|warning|note|remark)", rb"expected_\1", text))
            first_line += text.count(b"\n")
    return parts


def compilers_errors(command: list[str], part: Part) -> list[Error] | None:
    try:
        run = subprocess.run([*command, part.copy], capture_output=True, encoding="utf-8", errors="replace", timeout=60)
    except subprocess.TimeoutExpired:
        return None
    first = re.search(rf"^{re.escape(str(part.copy))}:(\d+):\d+: error: (.*)", run.stderr, re.M)
    if run.returncode == 1 and first:
        return [Error(int(first[1]), first[2].strip())]
    return None if run.returncode else []


def our_errors(command: list[str], scratch: Path) -> dict[Path, list[Error]]:
    run = subprocess.run([*command, "check", "--format", "json", scratch], stdout=subprocess.PIPE)
    errors = defaultdict(list)
    for item in json.loads(run.stdout):
        if item["severity"] == "error":
            errors[Path(item["path"])].append(Error(item["line"], item["message"]))
    return errors


def outcome(theirs: list[Error] | None, ours: list[Error]) -> str:
    if theirs is None:
        return "skipped"
    if not theirs:
        return "false" if ours else "clean"
    messages = [error.message for error in ours if error.line == theirs[0].line]
    return "same" if any(theirs[0].message in each for each in messages) else "reworded" if messages else "missed"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument(
        "--opt", type=shlex.split, default="mlir-opt-22 --allow-unregistered-dialect", help="%(default)s"
    )
    parser.add_argument("--server", type=shlex.split, default="mlir-ls", help="%(default)s")
    options = parser.parse_args()
    if not options.folder.is_dir():
        parser.error(f"{options.folder} is not a folder")
    with tempfile.TemporaryDirectory() as scratch, ThreadPoolExecutor(os.cpu_count()) as pool:
        parts = cut(options.folder, Path(scratch))
        try:
            verdicts = list(pool.map(lambda part: compilers_errors(options.opt, part), parts))
            ours = our_errors(options.server, Path(scratch))
        except FileNotFoundError as absent:
            parser.error(f"cannot run {absent.filename}")
    counts: Counter[str] = Counter()
    for part, theirs in zip(parts, verdicts):
        result = outcome(theirs, ours[part.copy])
        counts[result] += 1
        if result in ("reworded", "missed", "false"):
            for judge, errors in (("compiler", theirs or []), ("mlir-ls", ours[part.copy][:3])):
                for error in errors:
                    print(f"{result}: {part.source}:{part.first_line + error.line}: {judge}: {error.message}")
    for name, meaning in OUTCOMES.items():
        print(f"{counts[name]:7} {name:9} {meaning}")
    return int(counts["false"] > 0)


if __name__ == "__main__":
    sys.exit(main())
