"""The server: it makes the services, and routes each request about a document to its handler."""

from __future__ import annotations

import importlib
import logging
import pkgutil
from collections import defaultdict
from collections.abc import Awaitable, Callable, Generator, Iterator
from typing import Any

from lsprotocol import types

from ..base.scheduler import Priority, Scheduler
from ..documents.document import Document
from ..project.preferences import Preferences
from . import handlers
from .routing import Editor, Later, Route, routes_in
from .services.compiler import CompilerRuns
from .services.consent import Consent
from .services.descriptions import Descriptions
from .services.editor_settings import EditorSettings
from .services.files import Files
from .services.idle import IdleWork
from .services.lit_tests import LitTests
from .services.logs import Logs
from .services.pipelines import Pipelines
from .services.plug_ins import PlugInMessages
from .services.preferences import UserPreferences
from .services.previews import Previews
from .services.progress import Progress
from .services.projects import Projects
from .services.publishing import Publisher
from .services.requests import Requests
from .services.symbols import WorkspaceSymbols
from .transport.connection import Connection
from .transport.stdio import serve_stdio
from .warming import warm_up

_LOG_LEVELS = {"error": logging.ERROR, "info": logging.INFO, "verbose": logging.DEBUG}


class Server:
    def __init__(self, log_level: str, preferences: Preferences) -> None:
        logging.basicConfig(level=_LOG_LEVELS[log_level])
        self._connection = connection = Connection()
        self._scheduler = scheduler = Scheduler()
        self._progress = progress = Progress(connection, scheduler)
        settings = EditorSettings(connection, scheduler)
        projects = Projects(connection, scheduler, progress, preferences)
        UserPreferences(connection, scheduler, settings, projects)
        self._files = files = Files(connection, scheduler, progress, projects)
        self._previews = Previews(connection, files)
        publisher = Publisher(connection, scheduler, progress, files)
        self._descriptions = Descriptions(scheduler, projects, files)
        IdleWork(connection, scheduler, files, publisher)
        compilers = CompilerRuns(connection, scheduler, settings, files, publisher)
        requests, consent = Requests(connection, scheduler, files), Consent(connection)
        LitTests(requests, consent, compilers, projects)
        Logs(requests, progress)
        Pipelines(requests, progress, consent, compilers)
        WorkspaceSymbols(connection, scheduler, progress, projects, files)
        PlugInMessages(connection)

        by_method: dict[str, list[Route]] = defaultdict(list)
        for route in all_routes():
            by_method[route.method].append(route)
        for method, routes in by_method.items():
            options = next(filter(None, (route.options for route in routes)), None)
            connection.feature(method, options)(self._router(method, routes))
        warm_up(connection)

    def serve(self) -> None:
        serve_stdio(self._connection, self._scheduler)

    def _router(self, method: str, routes: list[Route]) -> Callable[..., Any]:
        def route(params: Any) -> Generator[Any, Any, Any]:
            file = self._previews.file_for(_uri_in(params))
            if file is None or (type(file.document) is Document and not file.document.is_mlir):
                return params if isinstance(params, types.CodeAction) else None
            if method in Descriptions.METHODS and (pending := self._descriptions.pending(file, params)):
                yield _wait, (pending,), {}  # pygls resumes this afterwards, and serves other requests meanwhile.
                if not self._files.is_ready(file):
                    return None
            answer = None
            for each in routes:
                if each.kind is type(file.document) and (answer := each.handler(file, params)):
                    break
            if isinstance(answer, Later):
                answer = yield self._work_out, (answer,), {}
            return answer

        return route

    async def _work_out(self, later: Later) -> object:
        def work() -> object:
            with self._progress.of("Searching the project"):
                return later.work(Editor([*self._files.open.values()], self._connection.warn))

        # Not as urgent as other requests, or the errors of a keystroke would wait for it.
        return await self._scheduler.answer(work, Priority.SCREEN)


def _uri_in(params: Any) -> str:
    """Call hierarchy names its document through an item, and pygls leaves our own requests' names as they come."""
    if isinstance(params, types.CodeAction):
        return str(params.data.get("uri")) if isinstance(params.data, dict) else ""
    named = getattr(params, "text_document", None) or getattr(params, "textDocument", None) or params.item
    return str(named.uri)


def all_routes() -> Iterator[Route]:
    for module in pkgutil.iter_modules(handlers.__path__, f"{handlers.__name__}."):
        yield from routes_in(importlib.import_module(module.name))


async def _wait(pending: Awaitable[object]) -> None:
    await pending
