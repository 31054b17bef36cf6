#!/usr/bin/env python3
"""List the ops for which we report an error in what another release of MLIR prints.

Each section of the .mlir files under the folder is printed by that compiler, in custom and in generic form. Sections
that it rejects are left out. Exits with 1 if any op is listed.
"""

from __future__ import annotations

import argparse
import re
import subprocess
import sys
from collections import defaultdict
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

from mlir_ls.documents.document import Document
from mlir_ls.ide.diagnostics.reports import Report, diagnostics
from mlir_ls.ods.catalogue import shipped_dialects
from mlir_ls.ods.releases import CURRENT, NAMES, Release
from mlir_ls.project.preferences import Preferences
from mlir_ls.project.project import Project
from mlir_ls.verify.other_releases import first_on_line

FIXTURES = Path(__file__).parents[1] / "tests/dialects/fixtures"
MARKER = "// -----\n"


def printed(compiler: str, options: list[str], texts: list[str]) -> list[str]:
    """A crash costs only its own section."""
    command = [compiler, "--allow-unregistered-dialect", "--split-input-file", "--mlir-disable-threading", *options]
    environment = {"LLVM_DISABLE_SYMBOLIZATION": "1"}
    run = subprocess.run(command, input=MARKER.join(texts).encode(), capture_output=True, env=environment, timeout=120)
    if run.returncode in (0, 1):
        return [each for each in run.stdout.decode(errors="replace").split(MARKER) if each.strip()]
    half = len(texts) // 2
    return printed(compiler, options, texts[:half]) + printed(compiler, options, texts[half:]) if half else []


def outputs(compiler: str, lacking: re.Pattern[str], file: Path) -> list[str]:
    """Those that it reads back. It has not verified the ops of a dialect that it lacks."""
    sections = [each for each in file.read_text("utf-8").split(MARKER) if "expected-error" not in each]
    texts = printed(compiler, [], sections)
    texts = printed(compiler, [], texts) + printed(compiler, ["--mlir-print-op-generic"], texts)
    return [text for text in texts if not lacking.search(text)]


def errors(text: str, project: Project) -> Iterator[tuple[str, str]]:
    document = Document(text, project.context)
    for each in diagnostics(document):
        if each.severity == "error" and isinstance(each, Report):
            line = each.range.start.line
            op = first_on_line(document.semantics_at(line), each.problems[0].place.node)
            yield getattr(op.template, "name", "an alias"), f"{each.message}\n    {document.lines[line].strip()}"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("compiler", help="such as mlir-opt or iree-opt")
    parser.add_argument("folder", type=Path, nargs="?", default=FIXTURES, help="default: the dialects' fixtures")
    parser.add_argument("--mlir-version", choices=NAMES, help="by default the text decides")
    options = parser.parse_args()
    listed = subprocess.run([options.compiler, "--show-dialects"], input="", capture_output=True, text=True).stdout
    absent = shipped_dialects(CURRENT).difference(re.findall(r"\w+", listed))
    lacking = re.compile(rf"\b(?:{'|'.join(absent) or 'none'})[.<]")
    with ThreadPoolExecutor() as pool:
        found = pool.map(partial(outputs, options.compiler, lacking), sorted(options.folder.rglob("*.mlir")))
        texts = [text for each in found for text in each]
    project, by_op = Project(preferences=Preferences(Release.named(options.mlir_version))), defaultdict(list)
    for text in texts:
        for name, example in errors(text, project):
            by_op[name].append(example)
    for name, examples in sorted(by_op.items()):
        print(f"{name} ({len(examples)}): {min(examples, key=len)}")
    print(f"{len(by_op)} ops draw an error in {len(texts)} texts")
    return int(bool(by_op))


if __name__ == "__main__":
    sys.exit(main())
