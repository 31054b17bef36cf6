"""`mlir-ls graph`: a function's blocks, or an op's slice, for Graphviz."""

from __future__ import annotations

import argparse
from collections.abc import Callable

from ..places import add_place_arguments, print_for_op


def add_command(add_parser: Callable[..., argparse.ArgumentParser]) -> None:
    parser = add_parser(
        "graph",
        help="print a function's blocks or an op's slice as DOT",
        description="For a function, print the graph of its blocks; for another op, that of the ops which it needs.",
    )
    add_place_arguments(parser)
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> int:
    from ...ide.reproducers.graphs import graph_of

    return print_for_op(options, lambda _, sema, op: graph_of(sema, op, options.depth))
