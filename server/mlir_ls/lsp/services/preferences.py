"""Hands the editor's settings, and the release of the compiler that they name, on to the projects."""

from __future__ import annotations

from contextlib import suppress
from functools import partial

from ...base.scheduler import Priority, Scheduler
from ...project.preferences import editor_preferences
from ...toolchain.compiler import Compiler
from ...toolchain.programs import ProgramError
from ..conversion import Json
from ..transport.connection import Connection
from .editor_settings import EditorSettings
from .projects import Projects


class UserPreferences:
    def __init__(
        self, connection: Connection, scheduler: Scheduler, settings: EditorSettings, projects: Projects
    ) -> None:
        self._connection = connection
        self._scheduler = scheduler
        self._projects = projects
        self._given = projects.workspace.preferences
        self._compiler: Compiler | None = None
        settings.on_changed.append(self._configure)

    def _configure(self, settings: Json) -> None:
        preferences, faults = editor_preferences(settings, self._given)
        for fault in faults:
            self._connection.warn_once(fault)
        before, self._compiler = self._compiler, None
        with suppress(ProgramError):  # The service that runs it says what is wrong.
            self._compiler = Compiler.from_settings(settings)
        if self._compiler == before:
            preferences = preferences._replace(compiler_release=self._projects.workspace.preferences.compiler_release)
        elif self._compiler:
            job = self._scheduler.start(partial(self._ask, self._compiler), Priority.SCREEN, self, "version")
            self._projects.preferences_to_come = job.outcome
        self._projects.prefer(preferences)

    def _ask(self, compiler: Compiler) -> None:
        release = compiler.release()
        if compiler == self._compiler:
            self._projects.prefer(self._projects.workspace.preferences._replace(compiler_release=release))
