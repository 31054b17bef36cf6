"""Writes the catalogue: `python -m mlir_ls.ods.generate INCLUDE_DIR OUTPUT_DIR [--as-changes]`."""

from __future__ import annotations

import argparse
import json
import re
from pathlib import Path

from ..tablegen.reader import Reader, includes_of
from .catalogue import ABSENT, PASSES, Json, shipped_dialects, shipped_entry, shipped_passes
from .extraction.dialects import catalogue
from .extraction.passes import passes
from .extraction.records import Records
from .releases import CURRENT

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


def write_catalogue(include_dir: Path, output_dir: Path, as_changes: bool = False) -> None:
    reader = Reader()
    readings = [reader.read(file, [include_dir]) for file in root_files(include_dir)]
    if not readings:
        raise SystemExit(f"{include_dir / 'mlir'}: no TableGen files")
    if problems := [problem for reading in readings for problem in reading.problems]:
        raise SystemExit(str(problems[0]))
    roots = [Records(reading) for reading in readings]
    dialects = {name: dialect for name, dialect in catalogue(roots).items() if name not in _UNREGISTERED}
    output_dir.mkdir(exist_ok=True)
    for name, dialect in dialects.items():
        if content := changes(shipped_entry(name), dialect) if as_changes else dialect:
            (output_dir / f"{name}.json").write_text(render(content), "utf-8")
    known = shipped_passes(CURRENT) if as_changes else {}
    own = {flag: options for flag, options in passes(roots).items() if known.get(flag) != options}
    (output_dir / f"{PASSES}.json").write_text(render({"passes": own}), "utf-8")
    if as_changes:
        absent = sorted(shipped_dialects(CURRENT) - dialects.keys())
        (output_dir / f"{ABSENT}.json").write_text(json.dumps(absent) + "\n", "utf-8")


def changes(current: Json, other: Json) -> Json:
    """The patch that makes one release's entry for a dialect of the other's."""
    constraints = [*current["constraints"]]
    constraints += [each for each in other["constraints"] if each not in constraints]
    numbers = [*map(constraints.index, other["constraints"])]

    def renumbered(value: Json) -> Json:
        if isinstance(value, dict):
            return {key: numbers[each] if key == "constraint" else renumbered(each) for key, each in value.items()}
        return [*map(renumbered, value)] if isinstance(value, list) else value

    ops = {name: _with_todays_names(op, current["ops"].get(name, {})) for name, op in other["ops"].items()}
    sections = {"ops": renumbered(ops), "values": renumbered(other["values"])}
    patch = _patch(current, other | sections | {"constraints": current["constraints"]})
    return patch | ({"constraints": added} if (added := constraints[len(current["constraints"]) :]) else {})


def _with_todays_names(op: Json, current: Json) -> Json:
    """Hooks ask for operands and results by name, and no text has those names."""
    taken = {part["name"] for kind in ("operands", "results", "attributes", "regions") for part in op.get(kind, [])}
    names: dict[str, str] = {}
    for kind in ("operands", "results"):
        old, new = ([part["name"] for part in each.get(kind, [])] for each in (op, current))
        if len(old) == len(new):
            names |= {before: after for before, after in zip(old, new) if before not in new and after not in taken}

    def renamed(value: Json, key: str) -> Json:
        if isinstance(value, dict):
            return {key: renamed(each, key) for key, each in value.items()}
        if isinstance(value, list):
            return [renamed(each, key) for each in value]
        if key in ("name", "same", "from", "to"):
            return names.get(value, value)
        return (
            re.sub(r"(?<=\$)\w+", lambda name: names.get(name[0], name[0]), value) if isinstance(value, str) else value
        )

    return renamed(op, "")


def _patch(old: Json, new: Json) -> Json:
    if not isinstance(old, dict) or not isinstance(new, dict):
        return new
    return {key: _patch(old.get(key), new.get(key)) for key in new | old if old.get(key) != new.get(key)}


def main() -> None:
    parser = argparse.ArgumentParser(description="Generate the catalogue from MLIR's TableGen files.")
    parser.add_argument("include_dir", type=Path, help="the folder that holds mlir/IR/OpBase.td")
    parser.add_argument("output_dir", type=Path)
    parser.add_argument("--as-changes", action="store_true", help="write only how it differs from the current release")
    options = parser.parse_args()
    write_catalogue(options.include_dir, options.output_dir, options.as_changes)


if __name__ == "__main__":
    main()
