"""What a project's C++ says of its dialects, found in its text with no build."""

from __future__ import annotations

import re
from collections.abc import Iterable
from pathlib import Path

from .installations import text_of

_find_attachments = re.compile(r"\b(\w+)::(?:(?:template )?attachInterface|(?:External|Fallback)Model)\b").findall


def attachments(files: Iterable[str]) -> list[str]:
    """The classes to which it attaches an interface, and the interfaces for which it has a model."""
    texts = (text_of(Path(file)) for file in files)
    return sorted(
        {name for text in texts if "attachInterface" in text or "Model" in text for name in _find_attachments(text)}
    )
