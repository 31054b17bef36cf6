"""Ops, values, regions and blocks as checks see them.

Whatever a check reads beyond its op's own text is recorded in `reads`, so that an edit reruns the checks that read
what it changed. A check that read nothing of the kind holds for every op of that shape. Whatever cannot be known
raises `Undecided`.
"""

from .op import Op, Problems
from .reads import current_check
from .region import Block, Region, outline
from .value import Value

__all__ = ["Block", "Op", "Problems", "Region", "Value", "current_check", "outline"]
