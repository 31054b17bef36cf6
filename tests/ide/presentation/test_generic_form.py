"""With an op's generic form in its place, the compiler prints the same module."""

import re
from pathlib import Path

import pytest

from mlir_ls.ide.presentation.generic_form import generic_form
from mlir_ls.syntax.tree.nodes import OpNode
from mlir_ls.syntax.tree.problems import Place
from support import document, mlir_opt

FIXTURES = sorted((Path(__file__).parents[2] / "dialects/fixtures").glob("*.mlir"))
NO_GENERIC_FORM = {"spirv.ARM.Graph", "spirv.SpecConstantOperation"}
SEPARATOR = "\n// -----\n"


def substitutions(text):
    """For the first custom op of each name: the name, and the text with its generic form in its place."""
    (part,) = document(text).fragments
    lines = text.split("\n")
    ops = [node for node in part.sema.root.walk() if isinstance(node, OpNode) and not node.template.is_generic]
    for name, op in {op.template.name: op for op in reversed(ops)}.items():
        form = generic_form(op, most_nested=1000)
        if op.template.definition and name not in NO_GENERIC_FORM and "{ ... }" not in (form or ""):
            line, column = part.sema.range_of(Place(op, (0, op.template.end))).end
            edited = f"{lines[op.line][: op.column]}{form}{lines[line][column:]}"
            yield name, "\n".join([*lines[: op.line], edited, *lines[line + 1 :]])


@pytest.mark.parametrize("path", FIXTURES, ids=lambda path: path.stem)
def test_substitution_changes_nothing(path):
    valid = [part for part in re.split(SEPARATOR, path.read_text("utf-8")) if "expected-error" not in part]
    valid = [part for part in valid if "@nameless_ids" not in part]  # Its text leaves an argument out.
    cases = [(name, part, edited) for part in valid for name, edited in substitutions(part)]
    if not cases:
        pytest.skip("it has no valid op in custom form")
    before, after = (
        mlir_opt(SEPARATOR.join(case[index] for case in cases), "--mlir-print-local-scope").stdout.split("// -----\n")
        for index in (1, 2)
    )
    assert len(before) == len(after) == len(cases)
    assert [case[0] for case, one, other in zip(cases, before, after) if one.strip() != other.strip()] == []
