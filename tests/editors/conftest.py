import json
import os
import subprocess
import sysconfig
from pathlib import Path

import pytest

from support import require

ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="session")
def make():
    def run(target):
        # The environment that runs the tests is set up already.
        subprocess.run([require("make"), "--old-file=setup", target], cwd=ROOT, check=True, timeout=600)

    return run


@pytest.fixture(scope="session")
def nvim(make, tmp_path_factory):
    """Runs Lua in a Neovim that has the plug-in from its package and a file open, and gives what the Lua returns."""
    program = require("nvim")
    if subprocess.run([program, "--clean", "--headless", "+execute 'cquit' !has('nvim-0.11')"], timeout=60).returncode:
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(f"{program} is older than 0.11")
    home = tmp_path_factory.mktemp("nvim")
    make("nvim-plugin")
    plugin = home / "DATA/nvim/site/pack/mlir/start/mlir-ls"
    plugin.mkdir(parents=True)
    subprocess.run(["tar", "-xzf", ROOT / "dist/mlir-ls.nvim.tar.gz", "-C", plugin], check=True)
    environment = os.environ | {f"XDG_{name}_HOME": str(home / name) for name in ("CONFIG", "DATA", "STATE", "CACHE")}
    environment["PATH"] = os.pathsep.join([sysconfig.get_path("scripts"), os.environ["PATH"]])

    def run(file, lua):
        (home / "script.lua").write_text(lua)
        result = f"lua io.write(vim.json.encode(dofile([[{home}/script.lua]]) or {{}}))"
        command = [program, "--headless", "-n", "-i", "NONE", file, "-c", result, "-c", "qall!"]
        ran = subprocess.run(command, env=environment, capture_output=True, text=True, timeout=120)
        assert ran.stdout, ran.stderr
        return json.loads(ran.stdout)

    return run
