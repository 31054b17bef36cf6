"""How the ops whose syntax has changed are written today. An op with no rule has only a new name."""

from __future__ import annotations

import re
from collections.abc import Callable

from .old_op import NESTED, TYPE, VALUE, NoUpgrade, OldOp, dictionary, entries, items

Rule = Callable[[OldOp], None]
RULES: dict[str, Rule] = {}
"""By the op's old name, or by its dialect's."""


def rule(*names: str) -> Callable[[Rule], Rule]:
    def register(function: Rule) -> Rule:
        RULES.update(dict.fromkeys(names, function))
        return function

    return register


def _respelling(names: str, pattern: str, template: str) -> None:
    rule(*names.split())(lambda op: op.replace(pattern, template))


_ATTRIBUTES = rf"\s*\{{(?P<attributes>{NESTED})\}}"
_respelling("gpu.printf", rf'(\s*"(?:[^"\\]|\\.)*"(?:{_ATTRIBUTES})?)(?=\s*%)', r"\1,")
_respelling("llvm.intr.lifetime.start llvm.intr.lifetime.end", r"\s*-?\d+\s*,", "")
_respelling("nvvm.griddepcontrol.wait", "(?!\\()", " wait")
_respelling("nvvm.griddepcontrol.launch.dependents", "(?!\\()", " launch_dependents")
_respelling("nvvm.prefetch.tensormap", r"(?=\s*%)", " tensormap,")
_respelling("nvvm.vote.ballot.sync", rf"(\s*{VALUE}\s*,\s*{VALUE})\s*:", r" ballot\1 ->")
_respelling("std.cmpi std.cmpf", r'\s*"?(\w+)"?(?=\s*,)', r" \1")
_respelling("transform.structured.fuse", rf"(\s*{VALUE})(?=\s*\[)", r"\1 tile_sizes")
_respelling("vector.flat_transpose", rf"(\s*{VALUE}{_ATTRIBUTES}\s*:\s*{TYPE})\s*->", r"\1 into")
_respelling(
    "linalg.winograd_filter_transform linalg.winograd_input_transform linalg.winograd_output_transform",
    r"\s*m\((\d)\)\s*r\((\d)\)",
    r" fmr(F_\1_\2)",
)
_respelling(
    "xegpu.create_nd_tdesc",
    rf"(\s*{VALUE}\s*\[{NESTED}\])\s*,\s*(\[{NESTED}\])\s*,\s*(\[{NESTED}\])",
    r"\1, shape : \2, strides : \3",
)


@rule("spv", "mesh")
def _dialect_renamed(op: OldOp) -> None:
    """Its types and attributes, and some keywords, went with it."""
    words = {"spv.": "spirv.", "mesh.": "shard.", "mesh_axes": "grid_axes", "mesh =": "grid ="}
    text = op.match(r"[^\n]*")[0]
    op.new = re.sub(
        r'"[^"]*"|(?<=[!#])(?:spv|mesh)\.|(?<![\w%@])mesh(?:_axes\b| =)', lambda old: words.get(old[0], old[0]), text
    )


@rule("bufferization.to_memref", "memref.buffer_cast", "bufferization.to_tensor", "memref.tensor_load")
def _both_types(op: OldOp) -> None:
    if op.is_generic:
        return
    head, type, rest = op.match(rf"((?:[^:{{]|\{{{NESTED}\}})*:\s*)({TYPE})(\s+to\b)?").groups()
    if rest:
        op.new = op.old
    elif op.name.endswith("to_tensor"):
        op.new = f"{head}{type} to {op.tensor_of(type)}"
    else:
        op.new = f"{head}{op.tensor_of(type)} to {type}"


@rule("linalg.init_tensor")
def _empty(op: OldOp) -> None:
    sizes = items(op.match(rf"\s*\[({NESTED})\]")[1])
    op.new = f"({', '.join(each for each in sizes if each[0] == '%')})"


@rule(*(f"linalg.{batch}matmul_transpose_{side}" for batch in ("", "batch_") for side in "ab"))
def _transposed_matmul(op: OldOp) -> None:
    batch = "b, " * ("batch" in op.name)
    operands = ("k, m", "k, n", "m, n") if op.old_name.endswith("a") else ("m, k", "n, k", "m, n")
    op.match(r"(?=\s*(?:ins|\{))")
    op.new = f" indexing_maps = [{', '.join(f'affine_map<({batch}m, n, k) -> ({batch}{each})>' for each in operands)}]"


@rule("linalg.elemwise_unary", "linalg.elemwise_binary")
def _elementwise(op: OldOp) -> None:
    """The old ones also cast their inputs, and broadcast scalars."""
    found = op.match(
        rf"(?:{_ATTRIBUTES})?(?=\s*ins\([^:]*:(?P<inputs>{NESTED})\)\s*outs\([^:]*:(?P<output>{NESTED})\))"
    )
    if len({*map(op.type, items(found["inputs"]) + items(found["output"]))}) > 1:
        raise NoUpgrade
    attributes = entries(found["attributes"])
    function = attributes.pop("fun", "<exp>" if op.old_name.endswith("unary") else "<add>").partition("<")[2]
    attributes.pop("cast", None)
    op.new = f" kind = #linalg.elementwise_kind<{function}" + f" {dictionary(attributes)}" * bool(attributes)


@rule("linalg.map")
def _map_with_output(op: OldOp) -> None:
    pattern = rf"((?:\s*ins\({NESTED}\))?\s*outs\([^:]*:\s*({TYPE})\s*\)\s*(?:\{{{NESTED}\}})?\s*\()({NESTED})(?=\))"
    head, type, arguments = op.match(pattern).groups()
    op.new = f"{head}{arguments}{', ' * bool(arguments.strip())}{op.fresh_name('init')}: {op.element(type)}"


@rule("vector.splat")
def _broadcast(op: OldOp) -> None:
    if not op.is_generic:
        head, type = op.match(rf"(\s*{VALUE}(?:\s*\{{{NESTED}\}})?\s*:\s*)({TYPE})").groups()
        op.new = f"{head}{op.element(type)} to {type}"


@rule("vector.extractelement", "vector.insertelement")
def _element_at(op: OldOp) -> None:
    place = rf"({VALUE})\s*\[\s*(?:({VALUE})\s*:\s*(\w+))?\s*\]\s*:\s*({TYPE})"
    value, vector, index, index_type, type = op.match(rf"\s*(?:({VALUE})\s*,\s*)?{place}").groups()
    if index and index_type != "index":
        index = op.define("index", f"arith.index_cast {index} : {index_type} to index")
    element = f"{vector}[{index or ''}] : {op.element(type)}"
    op.new = f" {value}, {element} into {type}" if value else f" {element} from {type}"


@rule("amdgpu.mfma", "amdgpu.scaled_mfma")
def _sizes_first(op: OldOp) -> None:
    found = op.match(rf"(?P<operands>[^{{:]*?){_ATTRIBUTES}")
    attributes = entries(found["attributes"])
    sizes = "x".join(attributes.pop(name, "").partition(":")[0].strip() for name in "mnk")
    op.new = f" {sizes}{' ' * (found['operands'][:1] != ' ')}{found['operands']}" + f" {dictionary(attributes)}" * bool(
        attributes
    )


@rule("llvm.mlir.global_ctors", "llvm.mlir.global_dtors")
def _with_data(op: OldOp) -> None:
    key = op.name[-5:]
    functional = op.functional() if op.is_generic else None
    attributes = functional.properties or functional.attributes if functional else entries(op.match(_ATTRIBUTES)[1])
    attributes["data"] = f"[{', '.join('#llvm.zero' for _ in items(attributes.get(key, '')[1:-1]))}]"
    if functional:
        op.new = functional.spelt(is_generic=True)
    else:
        op.new = ",".join(f" {name} = {attributes.pop(name, '')}" for name in (key, "priorities", "data"))
        op.new += f" {dictionary(attributes)}" * bool(attributes)


@rule("llvm.call", "llvm.call_intrinsic")
def _with_no_bundles(op: OldOp) -> None:
    if op.is_generic:
        call = op.functional()
        call.properties |= {
            "op_bundle_sizes": "array<i32>",
            "operandSegmentSizes": f"array<i32: {len(call.operands)}, 0>",
        }
        op.new = call.spelt(is_generic=True)
    else:
        op.replace(
            rf'(\s*"[^"]*"\s*\([^)]*\))(\s*:\s*\({NESTED}\)\s*->\s*(?:\(\)|{TYPE}))([ ]*\{{{NESTED}\}})', r"\1\3\2"
        )
