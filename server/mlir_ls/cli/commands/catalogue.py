"""`mlir-ls catalogue`: write a dialect's definitions for a plug-in to ship."""

from __future__ import annotations

import argparse
import sys
from collections.abc import Callable
from pathlib import Path

from ..report import complain, printable


def add_command(add_parser: Callable[..., argparse.ArgumentParser]) -> None:
    parser = add_parser(
        "catalogue",
        help="write a dialect's definitions for a plug-in to ship",
        description="Write DIALECT.json for each dialect that the .td files define or add to, except upstream's own.",
    )
    parser.add_argument("files", nargs="+", type=Path, metavar="FILE", help="a .td file")
    parser.add_argument("-I", dest="include", action="append", type=Path, default=[], help="a folder of includes")
    parser.add_argument("-o", "--output", type=Path, default=Path(), metavar="FOLDER", help="default: the current one")
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> int:
    from ...project.catalogue_export import (  # Only here, since it needs the TableGen reader.
        UnreadableError,
        catalogues,
    )

    try:
        texts = catalogues(options.files, options.include)
        options.output.mkdir(parents=True, exist_ok=True)
        for dialect, text in texts.items():
            path = options.output / f"{dialect}.json"
            path.write_text(text, "utf-8")
            print(printable(str(path)))
    except UnreadableError as error:
        print(*map(printable, error.args), sep="\n", file=sys.stderr)
        return 1
    except OSError as error:
        complain(f"cannot write {error.filename}: {error.strerror}")
        return 2
    return 0
