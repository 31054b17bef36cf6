"""What the tests share: documents, cursor markers, and the outside programs that some of them need."""

import os
import re
import shutil
import subprocess
from bisect import bisect
from functools import cache
from pathlib import Path

import pytest

from mlir_ls.base.positions import Position
from mlir_ls.documents.document import Document
from mlir_ls.ide.diagnostics.reports import diagnostics
from mlir_ls.ods.releases import CURRENT
from mlir_ls.project.project import Project

CURSOR = "‸"
TOOLS = Path(__file__).parents[1] / ".tools"


@cache
def stock_context():
    return Project().context


def document(text):
    opened = Document(text, stock_context())
    opened.check()
    return opened


def errors(text):
    """Our errors under MLIR 22, expected or not, each as its line from 1 and its message."""
    found = diagnostics(Document(text, stock_context().under(CURRENT)), honours_expectations=False)
    return [(each.range.start.line + 1, each.message) for each in found if each.severity == "error"]


def at_cursor(marked):
    """The document without the marker, and the marker's position."""
    lines = marked[: marked.index(CURSOR)].split("\n")
    return document(marked.replace(CURSOR, "")), Position(len(lines) - 1, len(lines[-1]))


def require(program):
    """Its path. Without it the test is skipped, except in CI."""
    path = shutil.which(program)
    if path is None:
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(f"{program} is not installed")
    return path


def old_compiler(release):
    """From `make release-tools`."""
    return require(str(TOOLS / f"mlir-{release}" / "bin" / ("iree-opt" if release == "main" else "mlir-opt")))


def old_mlir(release):
    return Path(old_compiler(release)).parents[1]


def is_accepted_by(compiler, text):
    return subprocess.run([compiler], input=text.encode(), capture_output=True, timeout=120).returncode == 0


def mlir_opt(text, *options):
    """Expectations are disarmed, since the compiler acts on them even when not asked to."""
    command = [require("mlir-opt-22"), "--allow-unregistered-dialect", "--split-input-file", *options]
    return subprocess.run(
        command,
        input=text.replace("expected-error", "expected"),
        capture_output=True,
        encoding="utf-8",
        errors="replace",
        timeout=120,
    )


def compiler_errors(text):
    """The same as `errors`, from the compiler. What it adds after the first error of a part is left out."""
    run = mlir_opt(text, "--mlir-print-op-on-diagnostic=false")
    assert run.returncode in (0, 1), run.stderr
    found = re.findall(r"^(?:<stdin>:(\d+):\d+|\S+): error: (.*)", run.stderr, re.M)
    separators = [number for number, line in enumerate(text.split("\n"), 1) if line == "// -----"]
    firsts = {bisect(separators, int(line or 0)): (int(line or 0), message) for line, message in reversed(found)}
    return sorted(firsts.values())


def compiler_meets_expectations(text):
    """Whether the text passes as a lit test. Notes need no expectation of their own."""
    options = ["--allow-unregistered-dialect", "--split-input-file", "--verify-diagnostics"]
    run = subprocess.run([require("mlir-opt-22"), *options], input=text.encode(), capture_output=True, timeout=120)
    return all(b"unexpected note" in line for line in run.stderr.splitlines() if b": error: " in line)


def edited(text, edits):
    """After edits that each lie within a line."""
    pieces = re.split(r"(\r\n|\r|\n)", text)
    for (start, end), new in sorted(edits, reverse=True):
        line = pieces[2 * start.line]
        pieces[2 * start.line] = line[: start.column] + new + line[end.column :]
    return "".join(pieces)
