"""What starting other processes needs on every system."""

from __future__ import annotations

import math
import os
from contextlib import suppress
from pathlib import Path
from subprocess import Popen

_MOST_WORKERS = 61
"""Windows cannot wait for more."""
_CGROUP = Path("/sys/fs/cgroup")


def stop(process: Popen[bytes]) -> None:
    """End it, if it still runs, with all that it started."""
    if process.poll() is not None:
        return
    import psutil

    descendants = []
    with suppress(psutil.Error):
        parent = psutil.Process(process.pid)
        parent.suspend()  # Or it could start more.
        descendants = parent.children(recursive=True)
    process.kill()
    for each in descendants:
        with suppress(psutil.Error):
            each.kill()
    process.wait()


def exists(process_id: int) -> bool:
    if os.name == "posix":  # Importing psutil would delay the answer to `initialize`.
        with suppress(OSError, OverflowError):
            os.kill(process_id, 0)
            return True
        return False
    import psutil

    return psutil.pid_exists(process_id)


def usable_cores() -> int:
    import psutil

    process = psutil.Process()
    cores = len(process.cpu_affinity() or ()) if hasattr(process, "cpu_affinity") else 0
    return min(cores or os.cpu_count() or 1, _container_limit(), _MOST_WORKERS)


def _container_limit() -> int:
    """Both versions of cgroups give it as a quota and a period."""
    for names in (["cpu.max"], ["cpu/cpu.cfs_quota_us", "cpu/cpu.cfs_period_us"]):
        with suppress(OSError, ValueError):
            quota, period = (int(word) for name in names for word in (_CGROUP / name).read_text().split())
            if quota > 0:
                return math.ceil(quota / period)
    return _MOST_WORKERS
