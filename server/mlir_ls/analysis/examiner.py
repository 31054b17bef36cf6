"""Runs the checks for certain faults on one node."""

from __future__ import annotations

from contextlib import suppress
from functools import cache
from typing import Protocol

from ..ir.base import Undecided
from ..sema import Node, Semantics, Template
from .affine.faults import IndexFaults
from .affine.scope import Scopes
from .finding import Finding
from .memory.lifetimes import ConsumedHandles, FirstReads, Frees
from .memory.races import Races


class Check(Protocol):
    def concerns(self, template: Template) -> bool: ...

    def examine(self, node: Node) -> tuple[list[Finding], tuple[object, ...]]:
        """Its faults, and the other nodes, the regions and the names that decide them."""


class Examiner:
    """Shares the work on the templates and the regions of a tree, until that is edited."""

    def __init__(self, sema: Semantics) -> None:
        scopes = Scopes()
        checks: list[Check] = [IndexFaults(scopes), Races(scopes), Frees(sema, scopes), FirstReads(sema, scopes)]
        checks.append(ConsumedHandles(sema))
        self.checks_for = cache(lambda template: [each for each in checks if each.concerns(template)])

    def examine(self, node: Node) -> tuple[list[Finding], tuple[object, ...]]:
        faults: list[Finding] = []
        reads: tuple[object, ...] = ()
        for check in self.checks_for(node.template):
            with suppress(Undecided):
                found, more = check.examine(node)
                faults, reads = faults + found, reads + more
        return faults, reads
