"""The requests about a pass log. One that is not open is read from disk, so it may be of any size."""

from __future__ import annotations

from collections.abc import Callable
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from ...base.positions import Position, Range
from ...base.scheduler import Slots
from ..conversion import Json, local_path
from ..transport.protocol import RequestFailed
from .progress import Progress
from .requests import Requests

if TYPE_CHECKING:
    from ...documents.logs.history import Dump
    from ...documents.logs.log import Log, StoredLog

_LOGS_KEPT = 3


class Logs:
    def __init__(self, requests: Requests, progress: Progress) -> None:
        self._requests = requests
        self._progress = progress
        self._stored: Callable[[Path], StoredLog] = lru_cache(_LOGS_KEPT)(_stored_log)
        self._reading = Slots(1)
        requests.serve("mlir-ls/dumps", self._dumps, symbol=str, op=str)
        requests.serve("mlir-ls/dump", self._dump, index=int)
        requests.serve("mlir-ls/difference", self._difference, index=int, line=int)
        requests.serve("mlir-ls/follow", self._follow, line=int, to=str)

    def _dumps(self, uri: str, symbol: str = "", op: str = "") -> list[Json]:
        """All; or those that change a function; or the first that has an op."""
        from ...ide.logs.search import changing, first_with

        log = self._log(uri)
        with self._progress.of("Searching the log"):
            dumps = [*filter(None, [first_with(log, op)])] if op else changing(log, symbol) if symbol else log.dumps
        return [*map(_described, dumps)]

    def _dump(self, uri: str, index: int = 0) -> Json:
        log = self._log(uri)
        return _described(_numbered(log, index)) | {"text": "\n".join([*log.text_of(index).alone(), ""])}

    def _difference(self, uri: str, index: int = 0, line: int | None = None) -> Json:
        """With the changes on either side of it, for stepping through them."""
        log = self._log(uri)
        if line is not None:
            index = max(sum(dump.line <= line for dump in log.dumps) - 1, 0)
        dump, changed = _numbered(log, index), [each.index for each in log.dumps if each.status != "unchanged"]
        difference = log.difference(dump)
        return _described(dump) | {
            "before": difference.side("-"),
            "after": difference.side("+"),
            "previous": max((each for each in changed if each < index), default=None),
            "next": min((each for each in changed if each > index), default=None),
        }

    def _follow(self, uri: str, line: int = 0, to: str = "origin") -> Json:
        from ...ide.logs.features import follower_of
        from ...ide.logs.following import Step

        file = self._requests.required_file(uri)
        log, version = file.document.log, file.version
        follower = follower_of(log)
        if (spot := follower.spot_at(line)) is None:
            return {"message": "Put the cursor on an op of a dump."}
        if to == "origin":
            origin = follower.origin(spot)
            step: Step | str = Step(origin.spot, "" if origin.is_sure else "That is unsure, since the op has changed.")
        else:
            step = follower.before(spot) if to == "before" else follower.after(spot)
        if isinstance(step, str) or file.version != version:
            return {"message": step if isinstance(step, str) else "The log has changed meanwhile."}
        dump = log.dumps[step.spot.dump]
        text = file.document.fragment_at(dump.line).lines[step.spot.line]
        place = Position(dump.line + step.spot.line, len(text) - len(text.lstrip()))
        return {"location": file.location(Range(place, place)), "message": f"{dump.title}. {step.remark}".strip()}

    def _log(self, uri: str) -> Log:
        if file := self._requests.open_file(uri):
            return file.document.log
        if (path := local_path(uri)) is None or not (path.is_file() or path.is_dir()):
            raise RequestFailed(f"there is no log at {path or uri}")
        with self._reading.taking(), self._progress.of(f"Reading {path.name}") as report:
            self._stored(path).update(report)
        return self._stored(path)


def _stored_log(path: Path) -> StoredLog:
    from ...documents.logs.log import StoredLog

    return StoredLog(path)


def _numbered(log: Log, index: int) -> Dump:
    if not 0 <= index < len(log.dumps):
        raise RequestFailed("the log has no such dump" if log.dumps else "this file has no 'IR Dump' banner")
    return log.dumps[index]


def _described(dump: Dump) -> Json:
    about = {"pass": dump.banner.flag, "when": dump.banner.when, "symbol": dump.symbol, "status": dump.status}
    return {"index": dump.index, "line": dump.line, "title": dump.title, "verdict": dump.verdict, **about}
