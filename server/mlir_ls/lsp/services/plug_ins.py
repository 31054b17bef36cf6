"""Shows in the editor that a plug-in has failed."""

from __future__ import annotations

import logging

from ...api import extensions
from ..transport.connection import Connection


class PlugInMessages(logging.Handler):
    def __init__(self, connection: Connection) -> None:
        super().__init__(logging.ERROR)
        self._connection = connection
        extensions.logger.addHandler(self)

    def emit(self, record: logging.LogRecord) -> None:
        self._connection.warn(record.getMessage())
