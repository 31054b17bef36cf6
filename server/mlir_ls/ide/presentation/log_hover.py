"""Hover on an op in a log: the pass that made it."""

from __future__ import annotations

from ...documents.logs.log import Log
from ..logs.features import follower_of
from .markdown import code


def describe_origin(log: Log, line: int) -> str | None:
    if len(log.dumps) < 2 or not (spot := follower_of(log).spot_at(line)):
        return None
    (index, offset), is_sure = follower_of(log).origin(spot)
    dump = log.dumps[index]
    where = f"on line {dump.line + offset + 1}"
    is_first_sight = any(piece.dump == index and offset in piece.lines for piece in dump.before)
    if not dump.before or not dump.cause or is_first_sight:
        return f"Already in the first dump of its IR, {dump.banner.when} {code(dump.banner.flag)}, {where}."
    doubt = "" if is_sure else " That is unsure, since the op has changed on the way."
    return f"First appears after **{code(dump.cause)}**, {where}.{doubt}"
