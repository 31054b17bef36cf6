"""What the attributes that name a GPU to compile for have in common."""

from __future__ import annotations

import re
from collections.abc import Iterator

from ...api import ArrayAttr, DialectAttr, Op, Problems, StringAttr, Undecided, is_named


def verify_target(target: DialectAttr) -> Iterator[str]:
    if not 0 <= target["O"] <= 3:
        yield "The optimization level must be a number between 0 and 3."
    for name in ("triple", "chip"):
        if not target[name]:
            yield f"The target {name} cannot be empty."
    if target["link"] and not all(isinstance(file, StringAttr) for file in target["link"].elements):
        yield "All the elements in the `link` array must be strings."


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


def verify_kernel_mark(op: Op, name: str) -> Problems:
    if not op.is_a("llvm.func"):
        yield op.plain_error(f"'\"{name}\"' attribute attached to unexpected op")
