"""Keeps what was read from `.td` files. An entry that is stale, damaged or unwritable only costs a new reading."""

from __future__ import annotations

import json
import os
import tempfile
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path

from ..ods.records import Json

_PACKAGE = Path(__file__).parent.parent


def cached(name: str, inputs: object, read: Callable[[], tuple[Json, Iterable[Path]]]) -> Json:
    """`read` gives a value and the files that it came from. It holds while they and the `inputs` stay the same."""
    folder = Path(os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache"), "mlir-ls")
    file = folder / _digest(os.fsencode(name))
    # A new version of ours may read the same files differently.
    sources = sorted(each for part in ("ods", "tablegen", "workspace") for each in (_PACKAGE / part).glob("*.py"))
    key = _digest(ascii((inputs, stamps(sources))).encode())
    with suppress(OSError):
        checksum, _, content = file.read_bytes().partition(b"\n")
        if checksum == _digest(key.encode() + content).encode():
            files, value = json.loads(content)
            if stamps(files) == files:
                return value
    value, paths = read()
    content = json.dumps([stamps(paths), value], separators=(",", ":")).encode()
    with suppress(OSError):
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        with tempfile.NamedTemporaryFile(dir=folder, delete=False) as draft:
            draft.write(_digest(key.encode() + content).encode() + b"\n" + content)
        os.replace(draft.name, file)
    return value


def stamps(paths: Iterable[Path | str]) -> dict[str, list[int]]:
    """Enough to tell that a file has changed, come or gone."""
    found: dict[str, list[int]] = {}
    for path in map(str, paths):
        found[path] = []
        with suppress(OSError):
            status = os.stat(path)
            found[path] = [status.st_mtime_ns, status.st_size]
    return found


def _digest(content: bytes) -> str:
    import hashlib  # Only here, since it takes a twentieth of the time of a check with no `.td` files.

    return hashlib.sha256(content).hexdigest()
