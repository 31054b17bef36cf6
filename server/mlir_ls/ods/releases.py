"""The releases of MLIR that we know."""

from __future__ import annotations

from enum import IntEnum


class Release(IntEnum):
    V19 = 19
    V20 = 20
    V21 = 21
    V22 = 22
    MAIN = 23
    """All that has come since."""

    def __str__(self) -> str:
        return "main" if self is Release.MAIN else str(self.value)

    @property
    def title(self) -> str:
        return "LLVM's main branch" if self is Release.MAIN else f"MLIR {self}"

    @staticmethod
    def named(name: object) -> Release | None:
        return next((each for each in Release if str(each) == str(name)), None)

    @staticmethod
    def of_version(major: int | None) -> Release | None:
        """None for one that is older than all."""
        return Release(min(major, Release.MAIN)) if major and major >= min(Release) else None


CURRENT = Release.V22
"""The catalogue and the hooks are written for it, and each other release is told by its differences."""
OLDER = sorted((each for each in Release if each < CURRENT), reverse=True)
NAMES = [*map(str, Release)]
