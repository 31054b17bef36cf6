"""Runs a reading in a process of its own: a busy thread would slow every keystroke."""

from __future__ import annotations

import asyncio
import gc
import os
import pickle
import sys
from collections.abc import Callable
from typing import TypeVar, TypeVarTuple, cast

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")


class BackgroundError(Exception):
    pass


async def in_process(function: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
    """Cancelling it ends the process."""
    pipe = asyncio.subprocess.PIPE
    # Without -P, a module in the current folder, which is the checkout, could take the place of any of ours.
    process = await asyncio.create_subprocess_exec(
        sys.executable, "-P", "-m", __name__, stdin=pipe, stdout=pipe, stderr=pipe
    )
    try:
        output, errors = await process.communicate(pickle.dumps((function, arguments)))
    except asyncio.CancelledError:
        if process.returncode is None:
            process.kill()
            await process.wait()
        raise
    if process.returncode:
        raise BackgroundError(errors.decode(errors="replace").strip() or f"exit status {process.returncode}")
    return cast(T, pickle.loads(output))


def _main() -> None:
    gc.disable()
    function, arguments = pickle.load(sys.stdin.buffer)
    pickle.dump(function(*arguments), sys.stdout.buffer)
    sys.stdout.flush()
    os._exit(0)  # Freeing all the records would take a good part of the time that reading them did.


if __name__ == "__main__":
    _main()
