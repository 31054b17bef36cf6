"""Reads the descriptions in upstream's `.td` files, a dialect at a time: ahead of need, or else when asked for."""

from __future__ import annotations

import asyncio
import logging
import re
from collections import Counter
from collections.abc import Awaitable
from functools import partial
from typing import Any
from weakref import WeakKeyDictionary

from lsprotocol import types

from ...base.scheduler import Priority, Scheduler, wait
from ...documents.document import Document
from ...ide.navigation.definitions import defined_name_at
from ...ods.catalogue import PASSES
from ...project.definitions import upstream_documentation
from ...project.installations import Mlir
from ...project.project import Project
from ...toolchain.workers import WorkerError, in_process
from ..conversion import OpenFile
from .files import Files
from .projects import Projects

_logger = logging.getLogger(__name__)
_PAUSE = 2.0
"""Seconds without an opening or an edit, which have the machine to themselves."""
_SAMPLED_LINES, _SAMPLED_COLUMNS = 500, 200
_MOST_AHEAD = 8
_find_prefixes = re.compile(r"(?<![\w%@^.])([a-z]\w*+)\.[A-Za-z]").findall


class Descriptions:
    METHODS = (types.TEXT_DOCUMENT_HOVER, types.TEXT_DOCUMENT_DEFINITION)
    """The requests that show them."""

    def __init__(self, scheduler: Scheduler, projects: Projects, files: Files) -> None:
        self._scheduler = scheduler
        self._files = files
        self._readings: WeakKeyDictionary[Project, dict[str, asyncio.Future[None]]] = WeakKeyDictionary()
        self._sources: WeakKeyDictionary[Project, Mlir | None] = WeakKeyDictionary()
        files.on_read.append(lambda _: self._read_ahead())
        files.on_changed.append(lambda _: self._read_ahead() if scheduler.has(self, "ahead") else None)
        projects.on_redefined.append(lambda project, _: self._follow(project))

    def pending(self, file: OpenFile[Any], params: types.HoverParams) -> Awaitable[object] | None:
        """What a request has to wait for, if it is about an upstream dialect that is yet to be read."""
        is_ir = isinstance(file.document, Document)
        named = defined_name_at(file.document, file.position(params.position)) if is_ir else None
        if named is None or not (named.dialect == PASSES or file.project.context.is_upstream(named.dialect)):
            return None
        reading = self._reading(file.project, named.dialect, Priority.REQUEST)
        return None if reading.done() else asyncio.wait([reading])

    def _follow(self, project: Project) -> None:
        if self._sources.setdefault(project, project.discovery.own_mlir) != project.discovery.own_mlir:
            self._sources[project] = project.discovery.own_mlir
            self._scheduler.cancel((self, project))
            self._readings.pop(project, None)
            project.upstream_documentation.clear()
        self._read_ahead()

    def _read_ahead(self) -> None:
        self._scheduler.start(self._read_those_in_use, Priority.BACKGROUND, self, "ahead", after=_PAUSE)

    def _read_those_in_use(self) -> None:
        """One after another, so that it never takes more than one core; and not before the project's definitions."""
        for file in reversed([*self._files.open.values()]):
            if isinstance(file.document, Document) and file.project.is_loaded:
                for dialect in _dialects_in(file.document):
                    wait(asyncio.wait([self._reading(file.project, dialect, Priority.SCREEN)]))

    def _reading(self, project: Project, dialect: str, priority: Priority) -> asyncio.Future[None]:
        readings = self._readings.setdefault(project, {})
        if dialect not in readings:
            readings[dialect] = self._scheduler.start(
                partial(_read, project, dialect), priority, (self, project)
            ).outcome
        return readings[dialect]


def _read(project: Project, dialect: str) -> None:
    discovery = project.discovery
    if mlir := wait(asyncio.to_thread(lambda: discovery.mlir)):
        try:
            project.upstream_documentation.update(in_process(upstream_documentation, mlir, dialect))
        except (WorkerError, OSError) as error:
            _logger.error("%s", error)


def _dialects_in(document: Document) -> list[str]:
    """The commonest of upstream's, going by a sample of the lines."""
    sample = document.lines[:: len(document.lines) // _SAMPLED_LINES + 1]
    counts = Counter(_find_prefixes("\n".join(line[:_SAMPLED_COLUMNS] for line in sample)))
    dialects = [name for name, _ in counts.most_common() if document.context.is_upstream(name)][:_MOST_AHEAD]
    return dialects + [PASSES] * bool(document.script.pipelines)
