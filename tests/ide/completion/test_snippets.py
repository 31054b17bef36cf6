"""Every op's snippet is filled in and parsed. A filling is one name, number, type or attribute, or a list of them."""

import re
from functools import cache
from pathlib import Path

import pytest

from mlir_ls.ide.completion.site import open_brackets
from mlir_ls.ide.completion.snippets import has_custom_form, op_snippet
from mlir_ls.syntax.tree.spans import COLUMN_MASK
from support import document, stock_context

STOP = re.compile(r"\$\{\d+:((?:[^\\}]|\\.)*)\}|\$\{\d+\|((?:[^\\,|]|\\.)*)(?:[^\\|]|\\.)*\|\}|\$\d+")
TYPES = """\
i32 f32 index i1 i64 memref<4xf32> tensor<4xf32> vector<4xf32> complex<f32> !llvm.ptr memref<*xf32> tensor<1xindex>
vector<[8]xf16> vector<[8]xi16> vector<[16]xi8> vector<[4]x[4]xf32> vector<[4]xi1> vector<[16]xi1> vector<16xi32> ()->()
!llvm.struct<(i32)> !pdl.value !pdl.range<value> !transform.any_op !transform.param<i32> !transform.any_value
!spirv.ptr<i32,Function> !gpu.mma_matrix<16x16xf16,"AOp"> vector<4xi8> vector<[4]x[4]xi32>"""
ATTRIBUTES = ["1", "0", "1.0", "true", "dense<1>", "affine_map<(d0) -> (d0)>", "affine_set<(d0) : (d0 >= 0)>"]
MEMREFS, SPACE = ", ".join(["memref<4xf32>"] * 3), "!sparse_tensor.iter_space<#sparse, lvls = 0>"
ALIASES = "#sparse = #sparse_tensor.encoding<{map = (i) -> (i : compressed)}>\n"
BY_NAME = {
    "MxNxK": "16x16x16",
    "acc_type": "f32",
    "i32": "i32",
    "storage class": "Function",
    "spirv.Op": "spirv.IAdd",
    "localVar_type": "ref to i32",
    "extractedSpace_type": SPACE,
    "iterator_type": "!sparse_tensor.iterator<#sparse, lvls = 0>",
    "specifier_type": "!sparse_tensor.storage_specifier<#sparse>",
    "block_addr": "<function = @f, tag = <id = 0>>",
    "varInfo": '#llvm.di_local_variable<scope = #llvm.di_file<"a" in "b">>',
}
BY_OP = {
    "affine.dma_start": ["%i", "%i", "%i", MEMREFS],
    "func.call_indirect": ["(i32) -> ()"],
    "linalg.elementwise": ["exp", "tensor<4xf32>"],
    "linalg.fill_rng_2d": ["f64, f64, i32", "tensor<4x4xf32>"],
    "linalg.reduce": ["tensor<4xf32>", "tensor<f32>", "0"],
    "llvm.alloca": ["i32", "i32"],
    "llvm.blocktag": ["<id = 0>"],
    "llvm.intr.dbg.label": ['#llvm.di_label<scope = #llvm.di_file<"a" in "b">>'],
    "memref.dma_start": ["%i", "%i", "%i", MEMREFS],
    "nvvm.dot.accumulate.2way": ["true", "vector<2xi16>", "vector<4xi8>"],
    "nvvm.dot.accumulate.4way": ["vector<4xi8>", "vector<4xi8>"],
    "nvvm.mma.sp.sync": ["", "vector<2xf16>", "vector<2xf16>", "f32", "i32"],
    "omp.map.info": ["!llvm.ptr", "i32", "to"],
    "pdl_interp.get_value_type": ["!pdl.type"],
    "pdl_interp.switch_operand_count": ["dense<1>", "vector<1xi32>"],
    "pdl_interp.switch_result_count": ["dense<1>", "vector<1xi32>"],
    "scf.while": [""],
    "shard.sharding": ["[[0]]"],
    "shard.update_halo": ["[[0]]"],
    "smt.apply_func": ["!smt.func<(!smt.int) !smt.int>"],
    "smt.bv.repeat": ["2", "!smt.bv<4>"],
    "sparse_tensor.coiterate": [SPACE],
    "sparse_tensor.crd_translate": ["#sparse"],
    "sparse_tensor.extract_value": ["tensor<4xf32, #sparse>"],
    "sparse_tensor.iterate": [SPACE],
    "sparse_tensor.storage_specifier.init": [BY_NAME["specifier_type"]],
    "sparse_tensor.storage_specifier.set": [BY_NAME["specifier_type"]],
    "spirv.CompositeExtract": ["0", "i32", "vector<4xf32>"],
    "tensor.from_elements": ["tensor<1xf32>"],
    "tosa.const": ["dense<1>", "tensor<1xi32>"],
    "tosa.const_shape": ["dense<1>", "tensor<1xindex>"],
    "tosa.while_loop": [""],
    "vector.from_elements": ["vector<1xf32>"],
    "vector.outerproduct": ["vector<4xf32>", "vector<4xf32>"],
    "vector.transfer_read": ["memref<4xf32>", "vector<4xf32>"],
    "vector.transfer_write": ["vector<4xf32>", "memref<4xf32>"],
    "wasmssa.import_mem": ["a", "b", "!wasmssa<limit[0:]>"],
    "wasmssa.import_table": ["a", "b", "!wasmssa<tabletype !wasmssa.funcref [0:]>"],
    "xegpu.convert_layout": ["#xegpu.layout<lane_layout = [1], lane_data = [1]>"] * 2,
    "xevm.mma": ["<m = 8, n = 16, k = 16>", "<d = f32, a = f16, b = f16, c = f32>"],
}
"""Where a search would not find them: the fillings of the first stops that are neither a name nor a choice."""
MOST_TRIES = 150


@cache
def fixtures():
    paths = sorted((Path(__file__).parents[2] / "dialects/fixtures").rglob("*.mlir"))
    return "\n".join(path.read_text(encoding="utf-8") for path in paths)


@cache
def parsed(text):
    """None if it is no type or attribute."""
    return document(f"{'#' if text[0] == '#' else '!'}alias = {text}").fragments[0].sema.root.items[0].template.value


@cache
def examples(key):
    """A dialect's type or attribute, as some fixture has it."""
    starts = (match.start() for match in re.finditer(re.escape(f"{key}<"), fixtures()))
    texts = (fixtures()[start : start + 400] for start in starts)
    ends = ((text, end.end()) for text in texts for end in re.finditer(">", text))
    found = (text[:end] for text, end in ends if not open_brackets(text[:end]) and parsed(text[:end]))
    return [key] if parsed(key) else [each for each in [next(found, None)] if each]


@cache
def values_of(dialect, sigil):
    return [text for key in sorted(dialect.attr_or_type_keys) if key[0] == sigil for text in examples(key)]


def cases_of(part):
    """The first case of its enum, if it is or wraps one."""
    constraint = part.constraint
    value = (
        constraint.dialect.context.attr_or_type(constraint.class_key) if "#" in (constraint.class_key or "") else None
    )
    kinds = [each.kind for each in value.parameters.values()] if value else []
    enums = [constraint.enum, *(value.dialect.enum(kind[1]) for kind in kinds if kind[0] == "enum")]
    return [next(iter(enum.cases)) for enum in enums if enum]


def all_fillings(definition, snippet, inputs):
    """For each stop, what a user might type there. A structured op's one stop for its inputs takes several."""
    given = list(BY_OP.get(definition.name, ()))
    for stop in STOP.finditer(snippet):
        name, choice = stop[1] or "", stop[2]
        if name == "%inputs" and definition.dialect.name == "linalg":
            type = "tensor<4xi32>" if "unsigned" in definition.name else "tensor<4xf32>"
            inputs = given[0].count(",") + 1 if given else inputs
            given = given or [", ".join([type] * inputs), type]
            yield [", ".join([name] * inputs)]
        elif choice or name.startswith(("%", "^", "@")):
            yield [choice or name]
        else:
            yield [given.pop(0)] if given else [BY_NAME[name]] if name in BY_NAME else fillings(definition, name)


def fillings(definition, name):
    if not name:
        return ["", "%value", "0"]
    part = definition.parts.get(name) or definition.parts.get(name.removesuffix("_type"))
    key = (part and part.constraint.class_key) or " "
    if key[0] in "!#":
        return [*examples(key), *cases_of(part)] or [name]
    if size := part and re.search(r"exactly (\d) elements", part.constraint.label):
        return [", ".join("1" * int(size[1]))]
    if key == "TypeAttr" or ("type" in name and name not in definition.attributes):
        types = [*TYPES.split(), *values_of(definition.dialect, "!")]
        if part in definition.values:
            return [each for each in types if not part.constraint.rejects(parsed(each))] or types
        return ["tensor<4xf32>", *types] if name == "types" else types
    cases = [case for each in ([part] if part else definition.attributes.values()) for case in cases_of(each)]
    return [*ATTRIBUTES, *cases, *values_of(definition.dialect, "#"), name]


def fault(definition, inputs=1):
    """None if some filling parses. Each error moves the last stop before it on to its next filling."""
    is_generic = not has_custom_form(definition)
    snippet = re.sub("\n\t?", "", op_snippet(definition, is_generic))
    texts = [re.sub(r"\\(.)", r"\1", text) for text in STOP.split(snippet)[::3]]
    options = list(all_fillings(definition, snippet, inputs))
    chosen, faults = [0] * len(options), []
    for _ in range(MOST_TRIES):
        line, starts = (f'"{definition.name}"' if is_generic else definition.name) + texts[0], []
        for each, index, text in zip(options, chosen, texts[1:]):
            starts.append(len(line))
            line += each[index] + text
        _, first, *others = document(ALIASES + line).fragments[0].sema.root.items
        error = first.template.error
        if not (error or first.template.is_tolerant or others):
            return None
        column = error.span[1] & COLUMN_MASK if error and error.span != first.template.name_span else len(line)
        if error and "region expects" in error.message and inputs < 4:
            return fault(definition, inputs + 1)
        faults.append((column, f"{line}: {error and error.message}"))
        movable = [at for at, start in enumerate(starts) if start <= column and chosen[at] + 1 < len(options[at])]
        if not movable:
            break
        chosen[movable[-1] :] = [chosen[movable[-1]] + 1] + [0] * (len(chosen) - movable[-1] - 1)
    return max(faults, key=lambda each: each[0])[1]


@pytest.mark.parametrize("name", stock_context().dialect_names)
def test_every_snippet_parses_once_filled_in(name):
    dialect = stock_context().dialect(name)
    definitions = filter(None, map(dialect.op, sorted(dialect.mnemonics)))
    assert list(filter(None, map(fault, definitions))) == []
