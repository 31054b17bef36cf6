"""Keeps what was read from `.td` files. An entry that is stale, damaged or unwritable only costs a new reading."""

from __future__ import annotations

import json
import os
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from ..base.stamps import Stamps, stamps
from ..ods.catalogue import Json

_PACKAGE = Path(__file__).parent.parent
_LONGEST_UNUSED = 30 * 24 * 3600
"""In seconds."""
_MOST_BYTES = 200_000_000


def cached(name: str, inputs: object, read: Callable[[], tuple[Json, Stamps]]) -> tuple[Json, Stamps]:
    """`read` gives a value and the files that it read or sought. It holds while they and the `inputs` stay the same."""
    import platformdirs

    file = platformdirs.user_cache_path("mlir-ls", appauthor=False) / _digest(os.fsencode(name))
    # A new version of ours may read the same files differently.
    sources = sorted(each for part in ("ods", "tablegen", "project") for each in (_PACKAGE / part).rglob("*.py"))
    key = _digest(ascii((inputs, stamps(sources))).encode()).encode()
    with suppress(OSError):
        checksum, _, content = file.read_bytes().partition(b"\n")
        if checksum == _digest(key + content).encode():
            files, value = json.loads(content)
            if stamps(files) == files:
                with suppress(OSError):
                    os.utime(file)
                return value, files
    value, files = read()
    content = json.dumps([files, value], separators=(",", ":")).encode()
    with suppress(OSError):
        _write(file, _digest(key + content).encode() + b"\n" + content)
        _prune(file.parent)
    return value, files


def _write(file: Path, content: bytes) -> None:
    file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    handle, draft = tempfile.mkstemp(dir=file.parent)
    try:
        with open(handle, "wb") as output:
            output.write(content)
        os.replace(draft, file)
    finally:
        Path(draft).unlink(missing_ok=True)


def _prune(folder: Path) -> None:
    """Drops the entries that have long been unused, and the least recently used of those that do not fit."""
    entries = sorted(((file.stat(), file) for file in folder.iterdir()), key=lambda entry: -entry[0].st_mtime)
    total = 0
    for status, file in entries:
        total += status.st_size
        if total > _MOST_BYTES or status.st_mtime < time.time() - _LONGEST_UNUSED:
            with suppress(OSError):
                file.unlink()


def _digest(content: bytes) -> str:
    import hashlib  # Only here, since it takes a twentieth of the time of a check with no `.td` files.

    return hashlib.sha256(content).hexdigest()
