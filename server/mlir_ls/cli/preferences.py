"""The options that the server and every command take."""

from __future__ import annotations

import argparse
import os
from pathlib import Path

from ..ods.releases import NAMES, Release
from ..project.preferences import Preferences


def add_preference_arguments(parser: argparse.ArgumentParser) -> None:
    """With no defaults, so that they hold whether they come before the command or after it."""
    parser.add_argument(
        "--mlir-version",
        choices=NAMES,
        default=argparse.SUPPRESS,
        help="the release that the files are for; by default the project or the text decides",
    )
    parser.add_argument(
        "--dialects",
        action="append",
        type=_folder,
        default=argparse.SUPPRESS,
        metavar="FOLDER",
        help="another project whose .td files define dialects",
    )


def preferences_of(options: argparse.Namespace) -> Preferences:
    return Preferences(
        Release.named(getattr(options, "mlir_version", None)), dialects=(*getattr(options, "dialects", ()),)
    )


def _folder(name: str) -> Path:
    if not os.path.isdir(name):
        raise argparse.ArgumentTypeError(f"'{name}' is not a folder")
    return Path(name).resolve()
