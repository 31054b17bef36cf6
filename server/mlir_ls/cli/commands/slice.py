"""`mlir-ls slice`: an op with all that it needs."""

from __future__ import annotations

import argparse
from collections.abc import Callable
from functools import partial

from ..places import add_place_arguments, print_for_op


def add_command(add_parser: Callable[..., argparse.ArgumentParser]) -> None:
    parser = add_parser(
        "slice",
        help="print an op with all that it needs, as a module",
        description="Print the op on a line as a module that stands alone. Exit with 1 if that cannot be done.",
    )
    add_place_arguments(parser)
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> int:
    from ...ide.reproducers.slices import slice_of

    return print_for_op(options, partial(slice_of, depth=options.depth))
