"""Runs a reading in a process of its own: a busy thread would slow every keystroke."""

from __future__ import annotations

import os
import pickle
import sys
from collections.abc import Callable
from subprocess import PIPE, Popen
from typing import TypeVar, TypeVarTuple, cast

from ..base import gc_policy

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")


class WorkerError(Exception):
    pass


def in_process(function: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
    """For a job, whose cancelling ends the process."""
    import asyncio  # Not in the other process, which it would only delay.

    from ..base.scheduler import wait

    # Without -P, a module in the current folder, which is the checkout, could take the place of any of ours.
    process = Popen([sys.executable, "-P", "-m", __name__], stdin=PIPE, stdout=PIPE, stderr=PIPE)
    try:
        output, errors = wait(asyncio.to_thread(process.communicate, pickle.dumps((function, arguments))))
    finally:
        process.kill()
        process.wait()
    if process.returncode:
        raise WorkerError(errors.decode(errors="replace").strip() or f"exit status {process.returncode}")
    return cast(T, pickle.loads(output))


def _main() -> None:
    with gc_policy.building():
        function, arguments = pickle.load(sys.stdin.buffer)
        pickle.dump(function(*arguments), sys.stdout.buffer)
        sys.stdout.flush()
        os._exit(0)  # Freeing all the records would take a good part of the time that reading them did.


if __name__ == "__main__":
    _main()
