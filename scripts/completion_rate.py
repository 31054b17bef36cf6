#!/usr/bin/env python3
"""Measure how often completion offers the token that a valid .mlir file really has.

Tokens are drawn evenly from all the files. Each one's line is cut off where it starts, and completion is asked there.
An offer counts if its label is that token, or starts with it, as a whole type starts with `tensor`.
Numbers, strings other than op names, and names at their definitions are not drawn, since nothing can know them.
"""

from __future__ import annotations

import argparse
import random
import re
import statistics
import time
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from mlir_ls.base.positions import Position, Range, split_lines
from mlir_ls.documents.document import Document
from mlir_ls.ide.completion import complete
from mlir_ls.project.project import Project
from mlir_ls.syntax.tree.templates import Role

# In `4x?xf32`, each extent, each `x` and the type is a token.
TOKEN = re.compile(
    r"""(?P<comment>//.*)
      | (?P<literal>0x[0-9a-fA-F]+\b(?!>)|\d+(?:\.\d*(?:[eE][-+]?\d+)?)?)
      | (?P<string>"(?:[^"\\]|\\.)*")
      | (?P<punctuation>(?<=[\d?*\]])x|->|\.\.\.|[-+*=:,()\[\]{}<>?|])
      | (?P<name>%[\w$.\-]+(?:\#\d+)?|[\^\#!][\w$.\-]+|@"[^"]*"|@?[\w$.]+)""",
    re.X,
)
FRESH = (Role.VALUE_DEFINITION, Role.BLOCK_DEFINITION, Role.SYMBOL_DEFINITION, Role.ALIAS_DEFINITION)
KINDS = {"%": "values", "^": "blocks", "@": "symbols", "#": "# attributes", "!": "! types"}


class Outcome(NamedTuple):
    rank: int | None
    seconds: float


def kind_of(document: Document, line: int, token: re.Match[str]) -> str | None:
    """None for a fresh name or a literal."""
    if token.lastgroup == "punctuation":
        return "punctuation"
    found = document.occurrence_at(Position(line, token.start()))
    mark = found.mark if found and found.range.start == (line, token.start()) else None
    if mark and mark.role is Role.OP_NAME:
        return "ops"
    is_fresh = mark and (mark.role in FRESH or (mark.role is Role.IDENTIFIER and mark.subject.declaration == mark.span))
    return None if is_fresh or token.lastgroup != "name" else KINDS.get(token[0][0], "other words")


def ask(document: Document, line: int, token: re.Match[str]) -> Outcome:
    """The document is left as it was."""
    text, cursor = document.lines[line], Position(line, token.start())
    document.edit(Range(cursor, Position(line, len(text))), "")
    started = time.process_time()
    answer = complete(document, cursor)
    seconds = time.process_time() - started
    document.edit(Range(cursor, cursor), text[cursor.column :])
    for rank, offer in enumerate(answer.offers if answer else ()):
        assert answer
        column = answer.range.start.column
        first = TOKEN.match(text[:column] + offer.lead + offer.label, cursor.column)
        if first and first[0] == token[0] and first.string.startswith(text[: cursor.column]):
            return Outcome(rank, seconds)
    return Outcome(None, seconds)


def tokens(text: str) -> Iterator[tuple[int, re.Match[str]]]:
    for line, each in enumerate(split_lines(text)):
        yield from ((line, token) for token in TOKEN.finditer(each) if token.lastgroup not in ("comment", "literal"))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--samples", type=int, default=5000)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--misses", action="store_true", help="list each token that was not offered")
    parser.add_argument(
        "--by-file", action="store_true", help="draw as many tokens from a short file as from a long one"
    )
    args = parser.parse_args()
    texts = {path: path.read_text("utf-8-sig", "replace") for path in sorted(args.folder.rglob("*.mlir"))}
    sizes = [sum(1 for _ in tokens(text)) for text in texts.values()]
    if not any(sizes):
        parser.error(f"{args.folder} holds no MLIR")
    draw, workspace = random.Random(args.seed), Project(args.folder).load()
    weights = [min(size, 1) for size in sizes] if args.by_file else sizes
    outcomes: dict[str, list[Outcome]] = defaultdict(list)
    for path, count in sorted(Counter(draw.choices(list(texts), weights, k=args.samples)).items()):
        document = Document(texts[path], workspace.context)
        for line, token in draw.choices(list(tokens(texts[path])), k=count):
            if kind := kind_of(document, line, token):
                outcomes[kind].append(outcome := ask(document, line, token))
                if args.misses and outcome.rank is None:
                    print(f"{path}:{line + 1}: {kind}: {token.string[: token.start()].lstrip()[-70:]}‸{token[0]}")
    words = [each for kind, found in outcomes.items() if kind != "punctuation" for each in found]
    rows = {**dict(sorted(outcomes.items())), "all but punctuation": words, "all": words + outcomes["punctuation"]}
    print(f"{'':20}{'tokens':>8}{'offered':>9}{'first 5':>9}{'median ms':>11}")
    for kind, found in rows.items():
        if found:
            ranks = [each.rank for each in found if each.rank is not None]
            offered, early = len(ranks) / len(found), sum(rank < 5 for rank in ranks) / len(found)
            milliseconds = 1000 * statistics.median(each.seconds for each in found)
            print(f"{kind:20}{len(found):8}{offered:9.1%}{early:9.1%}{milliseconds:11.1f}")


if __name__ == "__main__":
    main()
