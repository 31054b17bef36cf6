"""Finds upstream's `.td` files. Nothing is run to find them: a checkout's programs are not to be trusted."""

from __future__ import annotations

import glob
import os
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from ..ods.releases import CURRENT

COMPILE_COMMANDS = "tablegen_compile_commands.yml"
_LANDMARK = "mlir/IR/OpBase.td"
_SYSTEM_PREFIXES = (
    "/usr/lib/llvm*",
    "/usr/lib64/llvm*",
    "/opt/homebrew/opt/llvm*",
    "/usr/local/opt/llvm*",
    "/home/linuxbrew/.linuxbrew/opt/llvm*",
    "/usr/local",
    "/usr",
)
_VERSION_FILES = (
    "../lib/cmake/mlir/MLIRConfig.cmake",
    "llvm/Config/llvm-config.h",
    "../../cmake/Modules/LLVMVersion.cmake",
    "../../llvm/CMakeLists.txt",
)


class Mlir(NamedTuple):
    include_dirs: tuple[Path, ...]
    """The first has the sources; a build adds one for the files that it generates."""
    origin: str
    """How it was found, for people."""

    @property
    def version(self) -> int | None:
        texts = (text_of(self.include_dirs[0] / name) for name in _VERSION_FILES)
        found = (re.search(r"\bLLVM_VERSION(?:_MAJOR)? (\d+)", text) for text in texts)
        match = next(filter(None, found), None) or re.search(r"llvm[-@]?(\d+)", str(self.include_dirs[0]))
        return int(match[1]) if match else None

    @property
    def files(self) -> list[Path]:
        return sorted(file.resolve() for folder in self.include_dirs for file in (folder / "mlir").rglob("*.td"))

    def __str__(self) -> str:
        return f"MLIR {self.version or 'of unknown version'} at {self.include_dirs[0]} ({self.origin})"


def mlir_at(folder: Path, origin: str) -> Mlir | None:
    """In an installation, its `include` folder, a checkout of LLVM, or a build of one."""
    return _among([folder, *_below(folder)], origin) or _of_package(folder / "lib/cmake/mlir", origin)


def mlir_in_tree(folder: Path) -> Mlir | None:
    return _among(_below(folder), "in the workspace")


def mlir_of_build(build: Path) -> Mlir | None:
    """The one that a CMake build uses."""
    origin = f"used by the build in {build}"
    package = re.search(r"^MLIR_DIR:\w+=(.+)", text_of(build / "CMakeCache.txt"), re.M)
    found = _of_package(build / package[1].strip(), origin) if package else None
    return found or _among([each for dirs in compile_commands(build).values() for each in dirs], origin)


def mlir_of_bazel(folder: Path) -> Mlir | None:
    return _among(sorted(folder.glob("bazel-*/external/*llvm-project*/mlir/include")), "used by the Bazel build")


def installed_mlir() -> Mlir | None:
    """Of several, the catalogue's version, and else the newest."""
    found = [mlir for prefix in _prefixes() if (mlir := _among([prefix / "include"], "installed"))]
    return max(found, key=lambda mlir: (mlir.version == CURRENT, mlir.version or 0), default=None)


def compile_commands(build: Path) -> dict[Path, list[Path]]:
    """The include folders that a build gives to each `.td` file."""
    entries = re.findall(r'filepath:\s*"(.*)"\s*includes:\s*"(.*)"', text_of(build / COMPILE_COMMANDS))
    return {(build / file).resolve(): [build / each for each in dirs.split(";") if each] for file, dirs in entries}


def _prefixes() -> Iterator[Path]:
    if conda := os.environ.get("CONDA_PREFIX"):
        yield from (Path(conda), Path(conda, "Library"))
    for folder in filter(os.path.isabs, os.get_exec_path()):
        yield from (program.resolve().parent.parent for program in sorted(Path(folder).glob("llvm-config*")))
    yield from (Path(prefix) for pattern in _SYSTEM_PREFIXES for prefix in sorted(glob.glob(pattern)))


def _below(folder: Path) -> list[Path]:
    return [folder / "include", folder / "mlir/include"]


def _of_package(package: Path, origin: str) -> Mlir | None:
    """From the folder of `MLIRConfig.cmake`, in an installation or a build."""
    listed = re.search(r'set\(MLIR_INCLUDE_DIRS "(.*)"', text_of(package / "MLIRConfig.cmake"))
    dirs = [Path(each) for each in listed[1].split(";") if "$" not in each] if listed else []
    return _among([*dirs, package / "../../../include"], origin)


def _among(dirs: Iterable[Path], origin: str) -> Mlir | None:
    dirs = list(dict.fromkeys(dirs))
    sources = next((each for each in dirs if os.path.isfile(each / _LANDMARK)), None)
    generated = [each for each in dirs if each.parts[-3:] == ("tools", "mlir", "include")]
    return Mlir(tuple(each.resolve() for each in (sources, *generated)), origin) if sources else None


def text_of(path: Path) -> str:
    return path.read_text("utf-8", "replace") if os.path.isfile(path) and os.access(path, os.R_OK) else ""
