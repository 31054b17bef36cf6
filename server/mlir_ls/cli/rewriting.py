"""Changes a user's file where it is, so that its hard links, its owner and its extended attributes stay."""

from __future__ import annotations

import errno
import os
import tempfile
from io import FileIO


def rewrite(path: str, old: bytes, new: bytes) -> None:
    """A copy of the old text exists for as long as the file may be neither. Raises `OSError`."""
    with FileIO(path, "r+") as file:
        if file.readall() != old:
            raise OSError(errno.EAGAIN, "it was changed meanwhile")
        backup = _back_up(path, old)
        try:
            _overwrite(file, new)
        except BaseException:
            try:
                _overwrite(file, old)
            except OSError as error:
                raise OSError(error.errno, f"{error.strerror}; its text is kept in {backup}") from None
            os.unlink(backup)
            raise
        os.unlink(backup)


def _back_up(path: str, content: bytes) -> str:
    handle, backup = tempfile.mkstemp(prefix="mlir-ls-", suffix=f"-{os.path.basename(path)[-50:]}")
    try:
        with FileIO(handle, "w") as file:
            _overwrite(file, content)
    except BaseException:
        os.unlink(backup)
        raise
    return backup


def _overwrite(file: FileIO, content: bytes) -> None:
    """It is cut only afterwards, so that putting back the old text needs no room that the disk may lack."""
    rest = memoryview(content)
    file.seek(0)
    while rest:
        rest = rest[file.write(rest) :]
    file.truncate()
    os.fsync(file.fileno())
