"""The installed plug-in, through `mlir-ls check`."""

import json
import re
import subprocess
import sys
from importlib import resources

import pytest

# Each is an op with its attributes, its operand types and its result type. `*` marks a type that nothing else decides.
VALID = [
    *[(name, [t, t], t) for name in ("add", "sub", "mul", "div") for t in ("int", "T[2, 3]")],
    *[(name, [t], t) for name in ("neg", "abs", "normalize") for t in ("int", "T[3]")],
    *[(name, [t, t], "bool") for name in ("lt", "lte", "eq", "neq", "gt", "gte") for t in ("string", "T[]")],
    ("power", ["T[]", "int"], "T[]"),
    ("not", ["bool"], "bool"),
    *[(name, ["T[]", "T[]"], "T[]") for name in ("max", "min")],
    ("clamp", ["T[2]", "T[2]", "T[2]"], "T[2]"),
    ("lerp", ["T[2]", "T[2]", "T[]"], "T[2]"),
    ("scale", ["T[]", "T[2, 2]"], "T[2, 2]"),
    ("dot", ["T[3]", "T[3]"], "T[]"),
    *[(name, ["*T[3, 3]"], "T[]") for name in ("norm", "trace")],
    ("mul_vec_mat", ["T[2]", "T[2, 3]"], "T[3]"),
    ("mul_mat_vec", ["T[2, 3]", "T[3]"], "T[2]"),
    ("mul_mat_mat", ["T[2, 3]", "T[3, 4]"], "T[2, 4]"),
    ("cross", ["T[3]", "T[3]"], "T[3]"),
    ("outer", ["T[2]", "T[3]"], "T[2, 3]"),
    ("principle_evec", ["T[2, 2]"], "T[2]"),
    ("eigen2x2", ["T[2, 2]"], "tuple<seq<T[], 2>, seq<T[2], 2>>"),
    ("eigen3x3", ["T[3, 3]"], "tuple<seq<T[], 3>, seq<T[3], 3>>"),
    ("identity", [], "T[3, 3]"),
    ("zero", [], "*T[2, 3]"),
    ("slice {mask = array<i1: false, true, false>}", ["T[2, 3, 4]", "int"], "T[2, 4]"),
    ("slice {mask = array<i1: true, true>}", ["*T[2, 3]", "int", "int"], "T[]"),
    ("slice {mask = array<i1: false>}", ["T[2]"], "T[2]"),
    ("tensor_sub", ["*T[2, 3]", "int", "int"], "T[]"),
    ("select {index = 1}", ["tuple<int, T[2]>"], "int"),
    ("select {index = 2}", ["tuple<int, T[2]>"], "T[2]"),
    ("seq_sub", ["seq<T[2], 4>", "int"], "T[2]"),
    ("mk_dynamic", ["seq<int, 4>"], "dynseq<int>"),
    ("prepend", ["int", "dynseq<int>"], "dynseq<int>"),
    ("append", ["dynseq<T[2]>", "T[2]"], "dynseq<T[2]>"),
    ("concat", ["dynseq<int>", "dynseq<int>"], "dynseq<int>"),
    ("length", ["*dynseq<int>"], "int"),
    ("int_to_real", ["int"], "T[]"),
    *[(f"{name}_to_int", ["T[]"], "int") for name in ("trunc", "round", "ceil", "floor")],
    ("kernel", [], "kernel"),
    ("load_image", ["string"], "image<2>"),
    ("field", ["image<3>", "kernel"], "field"),
    ("inside", ["*T[3]", "field"], "bool"),
    *[(name, ["field", "field"], "field") for name in ("add_field", "sub_field")],
    ("scale_field", ["T[]", "field"], "field"),
    *[(name, ["field"], "field") for name in ("neg_field", "diff_field")],
    ("probe", ["field", "*T[3]"], "*T[3, 3]"),
    ("input", [], "*string"),
    ("input_with_default", ["int"], "int"),
    ("print", ["*string", "*T[2]"], "tuple<>"),
    ("print", [], "tuple<>"),
    ("cons", ["T[]", "T[]", "T[]"], "T[3]"),
    ("cons", ["T[3, 4]", "T[3, 4]"], "T[2, 3, 4]"),
    ("cons", ["T[3]", "T[3]"], "seq<T[3], 2>"),
    ("cons", ["int"], "seq<int, 1>"),
    ("cons", [], "*seq<int, 0>"),
]
STRANGERS = ["T[7]", "T[7, 8]", "tuple<kernel>", "seq<kernel, 7>", "dynseq<kernel>"]
INVALID = [
    ("mul_mat_vec", ["T[2, 3]", "T[2]"], "T[2]", "operand #1 ('vector') must be 'T[3]', but got 'T[2]'"),
    ("mul_mat_vec", ["T[3]", "T[3]"], "T[3]", "operand #0 ('matrix') must be a matrix, but got 'T[3]'"),
    ("mul_mat_mat", ["T[2, 3]", "T[3, 4]"], "T[4, 2]", "result #0 ('result') must be 'T[2, 4]', but got 'T[4, 2]'"),
    ("inside", ["T[]", "field"], "bool", "operand #0 ('position') must be a vector, but got 'T[]'"),
    ("not", ["int"], "bool", "operand #0 must be a bool, but got 'int'"),
    *[(f"select {{index = {i}}}", ["tuple<int, int>"], "int", f"index {i} is not in") for i in (-1, 0, 3)],
    ("select", ["tuple<int>"], "int", "requires attribute 'index'"),
    ("select {index = 1}", ["tuple<>"], "int", "index 1 is not in 'tuple<>'"),
    ("slice {mask = array<i1: true>}", ["T[2, 3]", "int"], "T[3]", "each of the 2 axes, but has 1"),
    ("slice {mask = array<i1: true, false>}", ["T[2, 3]"], "T[3]", "expected 2 operands ('T[2, 3]', 'int'), but found"),
    ("tensor_sub", ["T[2]", "int", "int"], "T[]", "expected 2 operands ('T[2]', 'int'), but found 3"),
    ("cons", ["T[2]", "T[2]"], "T[3, 2]", "must be 'T[2, 2]', but got 'T[3, 2]'"),
    ("cons", ["int", "int"], "T[2]", "must be 'seq<int, 2>', but got 'T[2]'"),
    ("cons", [], "T[2]", "needs at least one operand"),
    ("zero", [], "T[0]", "extents must be at least 1"),
    ("zero", [], "T[2 3]", "expected ']'"),
    ("zero", [], "image<0>", "dimension must be at least 1"),
    ("zero", [], "dynseq<i32>", "an element must be a HighIL type, but got 'i32'"),
]


def spelt(text):
    """From the short names of types to their MLIR."""
    text = re.sub(r"T(\[.*?\])", r"!highil.tensor<\1>", text.replace("*", ""))
    return re.sub(r"\b(bool|int|string|kernel|field|image|tuple|seq|dynseq)\b", r"!highil.\1", text)


def short(message):
    return re.sub(r"tensor<(\[.*?\])>", r"T\1", message).replace("!highil.", "")


def function(op, operands, result, is_generic=False):
    name, _, attributes = op.partition(" ")
    values = ", ".join(f"%a{n}" for n in range(len(operands)))
    arguments = ", ".join(f"%a{n}: {spelt(each)}" for n, each in enumerate(operands))
    head = f'"highil.{name}"({values})' if is_generic else f"highil.{name} {values}"
    types = spelt(f"({', '.join(operands)}) -> {result}")
    return f"func.func @f({arguments}) {{\n  %r = {head} {attributes} : {types}\n  return\n}}\n// -----\n"


def messages(functions):
    """For each function, all that is reported in it."""
    command = [sys.executable, "-m", "mlir_ls", "check", "--format=json", "-"]
    run = subprocess.run(command, input="".join(functions), capture_output=True, text=True, timeout=60)
    assert not run.stderr
    found = [[] for _ in functions]
    for each in json.loads(run.stdout):
        found[(each["line"] - 1) // 5].append(short(each["message"]))
    return found


def test_every_op_has_a_case():
    catalogue = json.loads((resources.files("mlir_ls_highil") / "highil.json").read_text("utf-8"))
    assert set(catalogue["ops"]) == {op.split()[0] for op, _, _ in VALID}


@pytest.mark.parametrize("is_generic", [False, True])
def test_right_types_are_accepted(is_generic):
    found = messages([function(*case, is_generic) for case in VALID])
    assert [(case, each) for case, each in zip(VALID, found) if each] == []


@pytest.mark.parametrize("stranger", STRANGERS)
def test_any_one_wrong_type_is_one_error(stranger):
    cases = []
    for op, operands, result in VALID:
        types = [*operands, result]
        for position in (n for n, type in enumerate(types) if type[0] != "*"):
            *wrong_operands, wrong_result = [*types[:position], stranger, *types[position + 1 :]]
            cases.append((op, wrong_operands, wrong_result))
    found = messages([function(*case) for case in cases])
    assert [(case, each) for case, each in zip(cases, found) if len(each) != 1] == []


def test_an_error_says_what_is_wrong():
    found = messages([function(*case[:3]) for case in INVALID])
    assert [(case, each) for case, each in zip(INVALID, found) if len(each) != 1 or case[3] not in each[0]] == []
