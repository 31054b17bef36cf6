"""`mlir-ls diff`: how two files differ as IR."""

from __future__ import annotations

import argparse
from collections.abc import Callable

from ..inputs import Input
from ..report import complain, print_difference, working


def add_command(add_parser: Callable[..., argparse.ArgumentParser]) -> None:
    parser = add_parser(
        "diff",
        help="show how two files differ as IR",
        description="Show a unified diff in which names, aliases, locations and layout make no difference. "
        "Exit with 0 if the files are the same IR, 1 if not, and 2 on trouble.",
    )
    parser.add_argument("old", type=Input, metavar="A", help="an MLIR file, or - for stdin")
    parser.add_argument("new", type=Input, metavar="B")
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> int:
    from ...ide.logs.comparing import difference_of

    texts = []
    for file in (options.old, options.new):
        try:
            texts.append(file.read().decode("utf-8-sig"))
        except (OSError, UnicodeDecodeError) as error:
            complain(f"cannot read {file.name}: {getattr(error, 'strerror', 'it is not UTF-8 text')}")
            return 2
    with working("Comparing"):
        difference = difference_of(*texts)
    print_difference(difference, options.old.name, options.new.name)
    return int(not difference.is_empty)
