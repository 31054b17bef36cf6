"""Undefined behaviour."""

from ..api import closed_classes, summaries

closed_classes("ub::PoisonAttrInterface")

summaries(
    "ub",
    {
        "poison": "A value that makes whatever depends on it undefined.",
        "unreachable": "Ends a block that control never reaches the end of.",
    },
)
