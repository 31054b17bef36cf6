"""The most text that is read. Its tree takes several times as much memory."""

import errno
import os
from pathlib import Path

LARGEST_FILE = 250_000_000
TOO_LARGE = f"the file is larger than the limit of {LARGEST_FILE // 10**6} MB"


def within_limit(path: Path | str) -> Path:
    """The path, to read from. Raises `OSError` if the file is too large."""
    if os.path.getsize(path) > LARGEST_FILE:
        raise OSError(errno.EFBIG, TOO_LARGE, str(path))
    return Path(path)
