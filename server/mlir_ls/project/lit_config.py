"""What a test's lit configuration says of FileCheck. It is Python, so it is searched and not run."""

from __future__ import annotations

import re
from functools import lru_cache
from pathlib import Path

from .installations import text_of

_NAMES = ("lit.cfg", "lit.cfg.py", "lit.local.cfg", "lit.local.cfg.py")
_find_options = re.compile(r"^[^#\n]*?-(enable-var-scope|allow-unused-prefixes)(?!=(?:false|0))", re.M).findall


@lru_cache(maxsize=256)
def filecheck_options(folder: Path) -> frozenset[str]:
    """Those that the tests in the folder get without asking."""
    own = {option for name in _NAMES for option in _find_options(text_of(folder / name))}
    is_top = folder.parent == folder or any((folder / name).exists() for name in _NAMES[:2])
    return frozenset(own) if is_top else filecheck_options(folder.parent) | own
