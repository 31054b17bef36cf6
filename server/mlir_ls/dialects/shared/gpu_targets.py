"""The NVIDIA chips that a `gpu.module` is compiled for."""

from __future__ import annotations

import re

from ...api import ArrayAttr, DialectAttr, Op, Undecided, is_named


def nvidia_chips(module: Op) -> list[str]:
    """The chips of those of a module's targets that ask for its ops to be checked."""
    targets = module.optional_attribute("targets", ArrayAttr)
    return [
        target["chip"]
        for target in (targets.elements if targets else ())
        if isinstance(target, DialectAttr) and is_named(target, "nvvm.target") and target["verifyTarget"]
    ]


def sm_version(chip: str) -> int:
    digits = re.match(r"...([0-9]{1,9})", chip)
    if digits is None:
        raise Undecided
    return int(digits[1])
