"""Regular expressions that users wrote. RE2 takes a time that is linear in the text, so none can hang us."""

from __future__ import annotations

from functools import lru_cache
from typing import Any


class PatternError(Exception):
    pass


def search(pattern: str, text: str) -> bool:
    """The pattern is POSIX's extended kind, as LLVM's are."""
    return _compiled(pattern).search(_encoded(text)) is not None


@lru_cache(maxsize=128)
def _compiled(pattern: str) -> Any:
    import re2

    options = re2.Options()
    options.dot_nl, options.log_errors, options.never_capture = True, False, True
    try:
        return re2.compile(_encoded(pattern), options)
    except re2.error as error:
        raise PatternError(error.args[0].decode(errors="replace")) from None


def _encoded(text: str) -> bytes:
    return text.encode(errors="replace")
