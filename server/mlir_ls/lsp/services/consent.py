"""Which program may run: the configured compiler, or one that a file names once the user has seen the command."""

from __future__ import annotations

import asyncio
from collections.abc import Sequence
from pathlib import Path

from lsprotocol import types

from ...base.scheduler import wait
from ...toolchain.compiler import Compiler
from ...toolchain.programs import Invocation, find_program, loads_code
from ..conversion import MlirFile
from ..transport.connection import Connection
from ..transport.protocol import RequestFailed

_RUN = "Run"


class Consent:
    def __init__(self, connection: Connection) -> None:
        self.last_program: Path | None = None
        """That the user has agreed to."""
        self._connection = connection
        self._agreed: set[str] = set()

    def compiler(self, file: MlirFile, configured: Compiler | None, name: str, arguments: Sequence[str]) -> Invocation:
        """For a job. The configured one stands for any of its name, and for one that cannot be found."""
        found = find_program([name], file.project.program_folders) if name else None
        if configured and (found is None or configured.path.name.startswith(name)):
            invocation = configured.invocation(*arguments)
            return self.agreed(invocation) if loads_code(arguments) else invocation
        if found is None:
            lack = f"'{name}' is not in a build folder or on PATH; " * bool(name)
            raise RequestFailed(f"{lack}set mlir-ls.compiler to your compiler, such as mlir-opt")
        return self.agreed(Invocation(Path(found), arguments))

    def agreed(self, invocation: Invocation, *files: str) -> Invocation:
        """For a job. The user is asked once for each command, whatever files it is then given."""
        key, invocation = str(invocation), invocation._replace(arguments=[*invocation.arguments, *files])
        if key not in self._agreed:
            actions = [types.MessageActionItem(_RUN), types.MessageActionItem("Cancel")]
            question = types.ShowMessageRequestParams(
                types.MessageType.Warning, f"Run this command? {invocation}", actions
            )
            answer = wait(asyncio.shield(self._connection.window_show_message_request_async(question)))
            if not answer or answer.title != _RUN:
                raise RequestFailed("nothing was run")
            self._agreed.add(key)
        self.last_program = invocation.program
        return invocation
