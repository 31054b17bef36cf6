#!/usr/bin/env python3
"""Add to the catalogue's changes for LLVM's main branch what an installed `iree-base-compiler` shows of it.

That package has no .td files. Its Python bindings, which are read and not run, give the operands, attributes and enum
cases of many dialects. For the rest, each name in its library is put to `iree-opt`. Entries that are there stay.
"""

from __future__ import annotations

import argparse
import ast
import json
import re
import subprocess
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from mlir_ls.ods.catalogue import Json, shipped_dialects, shipped_entry
from mlir_ls.ods.context import Context
from mlir_ls.ods.generate import changes, render
from mlir_ls.ods.model.formats import read_format, variables
from mlir_ls.ods.releases import CURRENT, Release
from mlir_ls.project.project import Project

OUTPUT = Path(__file__).parents[1] / "grammar/mlir_ls_grammar/catalogue/main"
UNIT = {"label": "unit attribute", "test": ["is", ["var", "self"], "UnitAttr"], "class": "UnitAttr"}
BATCH = 600
NO_SUCH_NAME = re.compile(r"unknown|parsing hook|unexpected type|invalid \w+ type|not found")
OWN_NAMES = re.compile(r"iree|^transform\.(hal|util|linalg_ext|preprocessing)")


def classes(bindings: Path, pattern: str) -> Iterator[ast.ClassDef]:
    for file in sorted(bindings.glob(pattern)):
        yield from (each for each in ast.parse(file.read_bytes()).body if isinstance(each, ast.ClassDef))


def bound_ops(bindings: Path) -> Iterator[tuple[str, dict[str, list[Json]]]]:
    for op in classes(bindings, "_*_ops_gen.py"):
        assigned = "\n".join(ast.unparse(each) for each in op.body if isinstance(each, ast.Assign))
        name = re.search(r"OPERATION_NAME = '(.*)'", assigned)
        if name and not op.name.endswith("Adaptor"):
            parts: dict[str, list[Json]] = {"operands": [], "attributes": []}
            for getter in op.body:
                if isinstance(getter, ast.FunctionDef) and "builtins.property" in map(
                    ast.unparse, getter.decorator_list
                ):
                    add_part(parts, ast.unparse(getter), getter.name)
            yield name[1], parts


def add_part(parts: dict[str, list[Json]], code: str, name: str) -> None:
    returns = code.partition("->")[2].partition(":\n")[0].strip()
    arity = {"arity": "*"} if "List" in returns else {"arity": "?"} if "Optional" in returns else {}
    if "operation.operands" in code:
        parts["operands"].append({"name": name.removesuffix("_")} | arity)
    elif key := re.search(r"attributes\['(?!\w+SegmentSizes)(\w+)'\]|'(\w+)' in self", code):
        is_unit = returns == "bool"
        parts["attributes"].append(
            {"name": key[1] or key[2], "is_unit": is_unit, "is_optional": is_unit or bool(arity)}
        )


def amend(dialect: Json, entry: Json, parts: dict[str, list[Json]]) -> None:
    """What is new has no constraint. An attribute that has gone stays, as optional."""
    attributes = {each["name"]: each for each in entry.get("attributes", [])}
    bound = {each["name"]: each for each in parts["attributes"]}
    for name, each in bound.items():
        if name not in attributes:
            if each["is_unit"] and UNIT not in dialect["constraints"]:
                dialect["constraints"].append(UNIT)
            unit = {"constraint": dialect["constraints"].index(UNIT)} if each["is_unit"] else {}
            attributes[name] = {"name": name, "arity": "?"} | unit
    spelt = variables(*read_format(entry["format"])) if "format" in entry else []
    for name, each in attributes.items():
        if "arity" not in each and name not in spelt and (name not in bound or bound[name]["is_optional"]):
            attributes[name] = each | {"arity": "?"}
    if attributes:
        entry["attributes"] = [*attributes.values()]
    old = {each["name"]: each for each in entry.get("operands", [])}
    arities = [each.get("arity", "")[:1] for each in old.values()]
    if parts["operands"] and arities != [each.get("arity", "") for each in parts["operands"]]:
        entry["operands"] = [old.get(each["name"], each) for each in parts["operands"]]
        if sum("arity" in each for each in entry["operands"]) > 1 and "AttrSizedOperandSegments" not in entry["traits"]:
            entry["traits"].append("AttrSizedOperandSegments")


def bound_enums(bindings: Path) -> Iterator[tuple[str, dict[str, int]]]:
    for enum in classes(bindings, "_*_enum_gen.py"):
        code = ast.unparse(enum)
        numbers = dict(re.findall(r"^    (\w+) = (\d+)$", code, re.M))
        spellings = re.findall(r"is \w+\.(\w+):\s+return '(.*)'", code)
        yield enum.name, {spelling: int(numbers[case]) for case, spelling in spellings if case in numbers}


def probed(compiler: Path, library: Path) -> Iterator[str]:
    """The ops, and the types and attributes with their sigils, that the compiler has and the catalogue lacks."""
    context = Project().context
    listed = subprocess.run([compiler, "--show-dialects"], input="", capture_output=True, text=True, check=True).stdout
    dialects = shipped_dialects(CURRENT).intersection(re.findall(r"\w+", listed))
    found = re.findall(rb"(?<=\0)(?:%b)\.[A-Za-z_][\w.]*(?=\0)" % "|".join(dialects).encode(), library.read_bytes())
    names = [
        sigil + name
        for name in sorted({each.decode() for each in found})
        if not OWN_NAMES.search(name) and not is_known(name, context)
        for sigil in ("", "!", "#")
    ]
    for start in range(0, len(names), BATCH):
        batch = names[start : start + BATCH]
        text = "\n// -----\n".join(f"{name[0]}a = {name}<|>" if name[0] in "!#" else f"{name} |" for name in batch)
        run = subprocess.run([compiler, "--split-input-file"], input=text, capture_output=True, text=True, timeout=60)
        for line, error in dict(re.findall(r"^<stdin>:(\d+):\d+: error: (.*)", run.stderr, re.M)[::-1]).items():
            if not NO_SUCH_NAME.search(error):
                yield batch[(int(line) - 1) // 2]


def is_known(name: str, context: Context) -> bool:
    return bool(context.op(name) or context.attr_or_type(f"!{name}") or context.attr_or_type(f"#{name}"))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("environment", type=Path, help="a Python environment that has iree-base-compiler")
    environment = parser.parse_args().environment
    (package,) = environment.glob("lib/*/site-packages/iree/compiler")
    dialects = {name: json.loads(json.dumps(shipped_entry(name, Release.MAIN))) for name in shipped_dialects(CURRENT)}
    for name, parts in bound_ops(package / "dialects"):
        prefix, _, mnemonic = name.partition(".")
        if prefix in dialects and not OWN_NAMES.search(name):
            entry = dialects[prefix]["ops"].setdefault(mnemonic, {"opaque": True})
            if not entry.get("opaque"):
                amend(dialects[prefix], entry, parts)
    enums = defaultdict(list)
    for enum in (each for dialect in dialects.values() for each in dialect["enums"].values()):
        enums[enum["cpp"].rpartition("::")[2]].append(enum["cases"])
    for name, cases in bound_enums(package / "dialects"):
        for known in (each for each in enums[name] if each.keys() < cases.keys()):
            known |= {case: number for case, number in cases.items() if case not in known}
    for name in probed(environment / "bin/iree-opt", package / "_mlir_libs/libIREECompiler.so"):
        prefix, _, mnemonic = name.lstrip("!#").partition(".")
        section, key = ("values", name) if name[0] in "!#" else ("ops", mnemonic)
        dialects[prefix][section].setdefault(key, {"opaque": True})
    for name, dialect in dialects.items():
        if patch := changes(shipped_entry(name), dialect):
            (OUTPUT / f"{name}.json").write_text(render(patch), "utf-8")


if __name__ == "__main__":
    main()
