"""Python imports a module once, so each test runs `mlir-ls` afresh, with its plug-ins in a folder of their own."""

import json
import os
import subprocess
import sys
from pathlib import Path
from textwrap import dedent


class Site:
    def __init__(self, root: Path):
        self.folder, self.checkout = root / "site", root / "checkout"
        self.checkout.mkdir()
        self.environment = os.environ | {"PYTHONPATH": str(self.folder), "XDG_CACHE_HOME": str(root / "cache")}

    def install(self, source, package="demo_rules", dialects=("demo",), folder=None):
        metadata = (folder or self.folder) / f"{package}-1.dist-info"
        metadata.mkdir(parents=True)
        (metadata / "METADATA").write_text(f"Name: {package}\nVersion: 1\n")
        entries = "".join(f"{dialect} = {package}\n" for dialect in dialects)
        (metadata / "entry_points.txt").write_text(f"[mlir_ls.dialects]\n{entries}")
        (metadata.parent / f"{package}.py").write_text("from mlir_ls.api import *\n" + dedent(source))

    def python(self, *arguments, text=""):
        command = [sys.executable, "-m", *map(str, arguments)]
        options = {"cwd": self.checkout, "env": self.environment, "timeout": 120}
        return subprocess.run(command, input=text, capture_output=True, text=True, **options)

    def check(self, text):
        """The errors, each as its line and message, and the lines on stderr."""
        run = self.python("mlir_ls", "check", "--format=json", "-", text=text)
        assert run.stdout, run.stderr
        errors = [(each["line"], each["message"]) for each in json.loads(run.stdout) if each["severity"] == "error"]
        return errors, run.stderr.splitlines()
