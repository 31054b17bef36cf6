import subprocess
import sys

import psutil
import pytest

from mlir_ls.toolchain import processes
from projects import write


@pytest.mark.parametrize(
    ("files", "cores"),
    [
        ({}, 61),
        ({"cpu.max": "max 100000\n"}, 61),
        ({"cpu.max": "250000 100000\n"}, 3),
        ({"cpu/cpu.cfs_quota_us": "-1\n", "cpu/cpu.cfs_period_us": "100000\n"}, 61),
        ({"cpu/cpu.cfs_quota_us": "50000\n", "cpu/cpu.cfs_period_us": "100000\n"}, 1),
    ],
)
def test_usable_cores_on_a_big_machine(tmp_path, monkeypatch, files, cores):
    monkeypatch.setattr(processes, "_CGROUP", write(tmp_path, files))
    monkeypatch.setattr(psutil.Process, "cpu_affinity", lambda _: list(range(128)), raising=False)
    assert processes.usable_cores() == cores


def test_stopping_a_process_stops_a_child_in_another_session():
    child = "subprocess.Popen([sys.executable, '-c', 'import time; time.sleep(60)'], start_new_session=True)"
    code = f"import subprocess, sys, time; print({child}.pid, flush=True); time.sleep(60)"
    with subprocess.Popen([sys.executable, "-c", code], stdout=subprocess.PIPE) as parent:
        assert parent.stdout.readline()
        processes.stop(parent)
        # The child holds the pipe open for as long as it lives.
        assert parent.communicate(timeout=30)[0] == b""
