"""A small project with a dialect of its own, laid out as real ones are."""

from pathlib import Path

from mlir_ls.documents.document import Document
from mlir_ls.ide.diagnostics.reports import diagnostics
from mlir_ls.project.project import Project
from support import require

BASE_FILE, OPS_FILE = "include/toy/IR/ToyBase.td", "include/toy/IR/ToyOps.td"
BASE = """\
#ifndef TOY_BASE
#define TOY_BASE
include "mlir/IR/OpBase.td"
include "mlir/IR/AttrTypeBase.td"
def Toy_Dialect : Dialect {
  let name = "toy";
  let cppNamespace = "::toy";
  let useDefaultTypePrinterParser = 1;
}
class Toy_Op<string mnemonic, list<Trait> traits = []> : Op<Toy_Dialect, mnemonic, traits>;
def Toy_Box : TypeDef<Toy_Dialect, "Box"> {
  let mnemonic = "box";
  let description = [{ Holds one value. }];
  let parameters = (ins "::mlir::Type":$type);
  let assemblyFormat = "`<` $type `>`";
}
#endif
"""
OPS = """\
include "toy/IR/ToyBase.td"
def Toy_NegateOp : Toy_Op<"negate", [AllTypesMatch<["input", "result"]>]> {
  let summary = "Flips a <sign>";
  let description = [{
    Gives the *opposite* number.
  }];
  let arguments = (ins AnyTypeOf<[F32, F64], "floating-point">:$input);
  let results = (outs AnyType:$result);
  let assemblyFormat = "$input attr-dict `:` type($input)";
}
"""


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(text.encode())
    return folder


def toy(folder, more_ops="", **files):
    return write(folder, {BASE_FILE: BASE, OPS_FILE: OPS + more_ops} | files)


def installed_includes():
    return Path(require("mlir-opt-22")).resolve().parents[1] / "include"


def opened(folder):
    installed_includes()
    return Project(folder).load()


def found_in(project, body, arguments="%f: f32, %i: i32"):
    """What a function with this body draws, each as `severity: message`."""
    document = Document(f"func.func @f({arguments}) {{\n  {body}\n  return\n}}\n", project.context)
    return [f"{each.severity}: {each.message}" for each in diagnostics(document)]
