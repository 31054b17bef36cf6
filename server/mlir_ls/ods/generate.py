"""Writes the catalogue: `python -m mlir_ls.ods.generate INCLUDE_DIR OUTPUT_DIR`."""

from __future__ import annotations

import argparse
import json
from pathlib import Path

from ..tablegen.reader import Reader, includes_of
from .catalogue import Json
from .extraction.dialects import catalogue
from .extraction.records import Records

# Defined in upstream's headers, but not registered by its tools.
_UNREGISTERED = {"vcix"}


def root_files(include_dir: Path) -> list[Path]:
    """The files that no other includes. Some of the rest cannot stand alone."""
    files = sorted((include_dir / "mlir").rglob("*.td"))
    included = {include_dir / name for file in files for name in includes_of(file.read_text("utf-8"))}
    return [file for file in files if file not in included]


def render(dialect: Json) -> str:
    """JSON with a definition on each line, so that a new release gives a readable diff."""

    def compact(value: Json) -> str:
        return json.dumps(value, separators=(",", ":"))

    def section(value: Json) -> str:
        if isinstance(value, dict):
            return "{\n" + ",\n".join(f"{compact(key)}:{compact(value[key])}" for key in sorted(value)) + "\n}"
        return "[\n" + ",\n".join(map(compact, value)) + "\n]" if isinstance(value, list) else compact(value)

    return "{\n" + ",\n".join(f"{compact(key)}:{section(value)}" for key, value in dialect.items()) + "\n}\n"


def write_catalogue(include_dir: Path, output_dir: Path) -> None:
    reader = Reader()
    readings = [reader.read(file, [include_dir]) for file in root_files(include_dir)]
    if not readings:
        raise SystemExit(f"{include_dir / 'mlir'}: no TableGen files")
    if problems := [problem for reading in readings for problem in reading.problems]:
        raise SystemExit(str(problems[0]))
    roots = [Records(reading) for reading in readings]
    for name, dialect in catalogue(roots).items():
        if name not in _UNREGISTERED:
            (output_dir / f"{name}.json").write_text(render(dialect), "utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description="Generate the catalogue from MLIR's TableGen files.")
    parser.add_argument("include_dir", type=Path, help="the folder that holds mlir/IR/OpBase.td")
    parser.add_argument("output_dir", type=Path)
    options = parser.parse_args()
    write_catalogue(options.include_dir, options.output_dir)


if __name__ == "__main__":
    main()
