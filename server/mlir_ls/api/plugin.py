"""Keeps a plug-in's faults to itself: they are reported once, and the hook that failed answers "unknown"."""

from __future__ import annotations

import logging
import pkgutil
import sys
import traceback
from collections.abc import Callable
from contextlib import redirect_stdout
from pathlib import Path
from typing import Any, ClassVar

from ..ir.base import Undecided
from ..ods.hooks import Hook
from ..ods.records import Json
from ..syntax.problems import ParseError

logger = logging.getLogger(__name__)
"""Each plug-in's first fault is an error here, and nothing else is."""
catalogues: dict[str, Json] = {}
"""Those that plug-ins ship, by dialect."""
_OUR_FOLDER = Path(__file__).parent.parent


class Plugin:
    _loading: ClassVar[Plugin | None] = None

    def __init__(self, name: str) -> None:
        self.name = name
        self.fault: str | None = None
        self._is_unusable = False
        self._registrations: list[Callable[[], object]] = []

    @staticmethod
    def calling() -> Plugin | None:
        """The one whose module is being imported, unless that is in turn importing one of ours."""
        if Plugin._loading is None:
            return None
        module = next(frame for frame, _ in traceback.walk_stack(sys._getframe()) if frame.f_code.co_name == "<module>")
        return None if module.f_globals["__name__"].startswith("mlir_ls.") else Plugin._loading

    def load(self, module: str) -> None:
        """All that it registers takes effect, or none: half a dialect would give false errors."""
        if self._is_unusable:
            return
        outer, Plugin._loading = Plugin._loading, self
        try:
            with redirect_stdout(sys.stderr):
                pkgutil.resolve_name(f"{module.partition(':')[0]}:")
            while self._registrations:
                self._registrations.pop(0)()
        except (Exception, SystemExit) as error:
            self._is_unusable = True
            self._report("could not be loaded", error)
        finally:
            Plugin._loading = outer

    def register(self, registration: Callable[[], object]) -> None:
        self._registrations.append(registration)

    def guard(self, hook: Hook, accept: Hook, otherwise: str | None = None) -> Hook:
        """`accept` gets the hook's answer and arguments. It gives the finished answer, or raises if it is wrong.

        A printer cannot answer "unknown", so it has the text `otherwise`.
        """

        def guarded(*arguments: Any) -> Any:
            try:
                with redirect_stdout(sys.stderr):  # Stdout carries the protocol, or a report.
                    return accept(hook(*arguments), *arguments)
            except ParseError:
                raise
            except Undecided:
                pass
            except (Exception, SystemExit) as error:
                self._report(
                    f"failed in {getattr(hook, '__name__', 'a hook')}(), which is skipped where it fails", error
                )
            if otherwise is None:
                raise Undecided
            return otherwise

        return guarded

    def _report(self, what: str, error: BaseException) -> None:
        if self.fault is None:
            frames = traceback.extract_tb(error.__traceback__)
            own = [frame for frame in frames if _is_foreign(frame.filename)]
            where = f" ({own[-1].filename}:{own[-1].lineno})" if own else ""
            self.fault = f"the plug-in '{self.name}' {what}: {type(error).__name__}: {error}{where}"
            logger.error("%s", self.fault)
        logger.debug("in the plug-in '%s'", self.name, exc_info=error)


def _is_foreign(filename: str) -> bool:
    """Whether it is neither ours nor Python's own."""
    path = Path(filename)
    is_standard = path.is_relative_to(Path(traceback.__file__).parent) and "site-packages" not in path.parts
    return not (filename.startswith("<") or is_standard or path.is_relative_to(_OUR_FOLDER))
