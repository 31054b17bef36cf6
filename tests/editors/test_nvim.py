import os
import subprocess
import sysconfig
from pathlib import Path

from support import require

ROOT = Path(__file__).parents[2]


def test_main_job(tmp_path):
    folders = {f"XDG_{name}_HOME": str(tmp_path / name) for name in ("CONFIG", "DATA", "STATE", "CACHE")}
    path = os.pathsep.join([sysconfig.get_path("scripts"), os.environ["PATH"]])
    script, plugin, example = (
        Path(__file__).with_name("main_job.lua"),
        ROOT / "editors/nvim",
        ROOT / "examples/matmul.mlir",
    )
    command = [require("nvim"), "--clean", "--headless", "-l", script, plugin, example]
    run = subprocess.run(
        command, env=os.environ | folders | {"PATH": path}, capture_output=True, text=True, timeout=120
    )
    assert run.returncode == 0, run.stderr
    assert "the main job works" in run.stderr
