"""What an extension's modules register as they are imported. It takes effect only in the contexts that load them."""

from __future__ import annotations

import logging
import sys
import traceback
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, redirect_stdout
from contextvars import ContextVar
from importlib.machinery import ModuleSpec, PathFinder
from pathlib import Path
from types import ModuleType
from typing import Any

from ..ir.base import Undecided
from ..ods.context import Context
from ..ods.hooks import Hook
from ..syntax.tree.parse_error import ParseError
from . import answers

logger = logging.getLogger(__name__)
"""Each plug-in's first fault is an error here, and nothing else is."""
_OUR_FOLDER = Path(__file__).parent.parent


class Extension:
    """The built-in dialects, or a plug-in."""

    def __init__(self) -> None:
        self.registrations: list[Callable[[Context], object]] = []
        self.op_names: set[str] = set()
        """Those for which it has hooks."""
        self.trials: list[Callable[[Context], object]] = []
        """Each raises if a definition that it has is malformed."""

    @contextmanager
    def collecting(self) -> Iterator[None]:
        """What is registered meanwhile is its own."""
        token = importing.set(self)
        try:
            yield
        finally:
            importing.reset(token)

    def adopt(self, context: Context, hook: Hook, accept: Hook, otherwise: str | None = None) -> Hook:
        """The hook as the context calls it.

        `accept` gets the hook's answer and arguments. It gives the finished answer, or raises if it is wrong.
        A printer cannot answer "unknown", so it has the text `otherwise`.
        """
        bound = context.bind(hook, accept if accept in (answers.problems, answers.messages) else None)
        context.hooks.built_in.add(bound)
        return bound


importing: ContextVar[Extension] = ContextVar("importing")
BUILT_IN = Extension()
owners = {"mlir_ls.dialects": BUILT_IN}
"""By package."""


class _Finder:
    """Anything may import an extension's module, whose registrations must still be its own."""

    def find_spec(self, name: str, path: Sequence[str] | None, target: ModuleType | None = None) -> ModuleSpec | None:
        owner = next((each for package, each in owners.items() if f"{name}.".startswith(f"{package}.")), None)
        spec: Any = owner and PathFinder.find_spec(name, path)
        if owner and spec and spec.has_location:
            spec.loader.exec_module = owner.collecting()(spec.loader.exec_module)
            return spec  # type: ignore[no-any-return]
        return None


sys.meta_path.insert(0, _Finder())


class PlugIn(Extension):
    """It keeps its faults to itself: they are reported once, and the hook that failed answers "unknown"."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.name = name
        self.fault: str | None = None
        self.is_usable = True

    def adopt(self, context: Context, hook: Hook, accept: Hook, otherwise: str | None = None) -> Hook:
        def guarded(*arguments: Any) -> Any:
            try:
                with redirect_stdout(sys.stderr):  # Stdout carries the protocol, or a report.
                    return accept(hook(*arguments), *arguments)
            except ParseError:
                raise
            except Undecided:
                pass
            except (Exception, SystemExit) as error:
                self.fail(f"failed in {getattr(hook, '__name__', 'a hook')}(), which is skipped where it fails", error)
            if otherwise is None:
                raise Undecided
            return otherwise

        return context.bind(guarded)

    def fail(self, what: str, error: BaseException) -> None:
        own = [frame for frame in traceback.extract_tb(error.__traceback__) if _is_foreign(frame.filename)]
        where = f" ({own[-1].filename}:{own[-1].lineno})" if own else ""
        self.report(f"{what}: {type(error).__name__}: {error}{where}")
        logger.debug("in the plug-in '%s'", self.name, exc_info=error)

    def report(self, what: str) -> None:
        if self.fault is None:
            self.fault = f"the plug-in '{self.name}' {what}"
            logger.error("%s", self.fault)


def _is_foreign(filename: str) -> bool:
    """Whether it is neither ours nor Python's own."""
    path = Path(filename)
    is_standard = path.is_relative_to(Path(traceback.__file__).parent) and "site-packages" not in path.parts
    return not (filename.startswith("<") or is_standard or path.is_relative_to(_OUR_FOLDER))
