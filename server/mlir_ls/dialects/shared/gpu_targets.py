"""The NVIDIA chips that a `gpu.module` is compiled for."""

from __future__ import annotations

import re

from ...api import Attribute, DialectAttr, Op, Undecided, is_named
from .ops import optional_elements_of


def nvidia_chips(module: Op) -> list[str]:
    """The chips of those of a module's targets that ask for its ops to be checked."""
    return [
        target["chip"]
        for target in optional_elements_of(module, "targets", Attribute)
        if isinstance(target, DialectAttr) and is_named(target, "nvvm.target") and target["verifyTarget"]
    ]


def sm_version(chip: str) -> int:
    digits = re.match(r"...([0-9]{1,9})", chip)
    if digits is None:
        raise Undecided
    return int(digits[1])
