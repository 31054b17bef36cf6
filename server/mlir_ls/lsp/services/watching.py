"""Hears of changes on disk, where the client does not tell of them."""

from __future__ import annotations

import asyncio
import logging
import os
import threading
from collections.abc import Callable, Collection

from ...base.file_types import TABLEGEN_SUFFIX
from ...base.scheduler import wait
from ...project.installations import COMPILE_COMMANDS
from ...project.settings import FILE_NAME
from ...project.walk import GITIGNORE

_logger = logging.getLogger(__name__)
NAMES = (FILE_NAME, GITIGNORE, COMPILE_COMMANDS, "CMakeCache.txt")
"""Of the files that decide what a project defines, besides its `.td` files."""
_STEP, _POLLING_STEP = 100, 2000
"""In milliseconds."""


def watch(folders: Collection[str], inputs: Collection[str], on_change: Callable[[bool], None]) -> None:
    """A job that runs until it is cancelled. `on_change` is told whether one of the folders has gone.

    It is also called once the watch stands, since something may have changed just before.
    """
    import watchfiles

    loop, stopping = asyncio.get_running_loop(), threading.Event()

    def matters(_: object, path: str) -> bool:
        is_input = path.endswith(TABLEGEN_SUFFIX) or os.path.basename(path) in NAMES or path in inputs
        return is_input or path in folders or os.path.isdir(path)

    def follow(polls: bool) -> None:
        batches = watchfiles.watch(
            *filter(os.path.isdir, folders),
            watch_filter=matters,
            step=_STEP,
            stop_event=stopping,
            rust_timeout=5 * _STEP,
            yield_on_timeout=True,
            force_polling=polls or None,
            poll_delay_ms=_POLLING_STEP,
            recursive=False,
            ignore_permission_denied=True,
        )
        for count, changes in enumerate(batches):
            if (changes or not count) and not stopping.is_set():
                has_lost = any(change is watchfiles.Change.deleted and path in folders for change, path in changes)
                loop.call_soon_threadsafe(on_change, has_lost)

    def run() -> None:
        try:
            follow(polls=False)
        except (OSError, RuntimeError) as error:  # The system limits the number of watches.
            _logger.info("polling for changes: %s", error)
            follow(polls=True)

    try:
        threading.Thread(target=run).start()
        wait(asyncio.Event().wait())
    finally:
        stopping.set()


def nearest_folder(path: str) -> str:
    """The one in which something must appear before there can be a file at the path."""
    while (folder := os.path.dirname(path)) != path and not os.path.isdir(folder):
        path = folder
    return folder
