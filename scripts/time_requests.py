"""Times each editor request on some files, as the server's CPU time in milliseconds. Linux only."""

from __future__ import annotations

import argparse
import re
import statistics
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from lsp_client import Json, Session, position

REPEATS = 5
LINES_IN_VIEW = 60
Request = Callable[[], Json]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path, help="each needs a function with a body")
    for path in parser.parse_args().files:
        text = path.read_text("utf-8")
        print(f"{path.name:34}{'first':>8}{'again':>8}")
        with Session() as session:
            session.open(text)
            for name, request, prepare in requests(session, text.split("\n")):
                first, *rest = (cpu_time(session, request, prepare) for _ in range(1 + REPEATS))
                print(f"  {name:32}{first:8.1f}{statistics.median(rest):8.1f}")


def cpu_time(session: Session, request: Request, prepare: Request | None) -> float:
    def nanoseconds() -> int:
        time.sleep(0.02)  # The kernel brings the count up to date when the server waits.
        return int(Path(f"/proc/{session.process.pid}/schedstat").read_text().split()[0])

    if prepare:
        prepare()
    before = nanoseconds()
    if request() is None:
        raise SystemExit("a request was refused or not answered")
    return (nanoseconds() - before) / 1e6


def requests(session: Session, lines: list[str]) -> Iterator[tuple[str, Request, Request | None]]:
    """They are about an operand in the middle of the text, and the first function with a body."""

    def whole(method: str, **more: Json) -> Request:
        return partial(session.request, f"textDocument/{method}", {"textDocument": {"uri": session.uri}} | more)

    def delta() -> Json:
        tokens.update(whole("semanticTokens/full/delta", previousResultId=tokens["resultId"])())
        return tokens

    line = next(n for n in range(len(lines) // 2, len(lines)) if re.match(r"\s*%\w+ = .*%", lines[n]))
    value = line, lines[line].rindex("%")
    function = next((n, text.index("@")) for n, text in enumerate(lines) if re.search(r"func .*@.*\{$", text))
    view = {"start": position(line, 0), "end": position(line + LINES_IN_VIEW, 0)}
    everything = {"start": position(0, 0), "end": position(len(lines), 0)}
    item = {"item": session.ask("prepareCallHierarchy", *function)[0]}
    simple: dict[str, Request] = {
        "highlight": partial(session.ask, "documentHighlight", *value),
        "hover": partial(session.ask, "hover", *value),
        "definition": partial(session.ask, "definition", *value),
        "references": partial(session.ask, "references", *value, context={"includeDeclaration": True}),
        "rename a value": partial(session.ask, "rename", *value, newName="renamed"),
        "rename a symbol": partial(session.ask, "rename", *function, newName="renamed"),
        "outline": whole("documentSymbol"),
        "workspace symbols": partial(session.request, "workspace/symbol", {"query": "o"}),
        "incoming calls": partial(session.request, "callHierarchy/incomingCalls", item),
        "outgoing calls": partial(session.request, "callHierarchy/outgoingCalls", item),
        "selection ranges": whole("selectionRange", positions=[position(*value)]),
        "folding": whole("foldingRange"),
        "links": whole("documentLink"),
        "inlay hints, in view": whole("inlayHint", range=view),
        "inlay hints, whole": whole("inlayHint", range=everything),
        "semantic tokens, in view": whole("semanticTokens/range", range=view),
        "semantic tokens, whole": whole("semanticTokens/full"),
    }
    yield from ((name, request, None) for name, request in simple.items())
    tokens = whole("semanticTokens/full")()
    yield "semantic tokens, after an edit", delta, partial(session.edit, (line, 0), (line, 0), " ")


if __name__ == "__main__":
    main()
