"""Lines that are alike share a template, and each still gets the verdict that is its own."""

import pytest

from mlir_ls.documents.document import Document
from mlir_ls.ide.diagnostics.reports import diagnostics
from mlir_ls.project.project import Project
from support import document

HEAD = "func.func @f(%a: index, %b: index, %m: memref<4x4xf32>, %x: f32) {"


def function(*lines, workspace=None):
    return Document("\n".join([HEAD, *lines, "return", "}"]), (workspace or Project()).context)


def errors(document):
    return [(each.range.start.line, each.message) for each in diagnostics(document)]


def ops(document):
    return document.fragments[0].sema.root.items[0].bodies[0].items


def test_an_op_of_several_lines_is_parsed_once():
    first, second, _, _ = ops(function(*["memref.store %x,", "  %m[%a, %b]", "  : memref<4x4xf32>"] * 3))
    assert first.template is second.template


def test_which_names_are_equal_matters_across_lines():
    stores = [("affine.store %x, %m[%a,", f"  {index}] : memref<4x4xf32>") for index in ("%b", "%a", "%b")]
    document = function(*(line for store in stores for line in store))
    assert [op.template.attributes["map"].dims for op in ops(document)[:3]] == [2, 1, 2]


def test_a_comment_inside_an_op_does_not_move_its_error():
    store = ["memref.store %x,", "  %m[%a, %b] : memref<4x4xf32>"]
    document = function(*store, store[0], "// why", store[1].replace("%b", "%nothing"), *store)
    assert errors(document) == [(5, "use of undeclared SSA value name")]


@pytest.mark.parametrize("operand", ["%", "^", "^a", "%%a", "^%a", "%a%", "%a^"])
def test_a_stray_sigil_is_no_name(operand):
    good = "arith.addi %a, %b : index"
    assert [line for line, _ in errors(function(good, good, good.replace("%b", operand), good))] == [3]


def test_a_later_result_of_nothing_is_undeclared():
    use = "arith.addi %{}#1, %a : index"
    group = "%two:2 = arith.mulsi_extended %a, %b : index"
    document = function(group, use.format("two"), use.format("two"), use.format("nothing"), use.format("two"))
    assert errors(document) == [(4, "use of undeclared SSA value name")]


def test_alike_branches_are_each_checked_against_their_target():
    document = function("cf.br ^one(%a : index)", "^one(%i: index):", "cf.br ^two(%a : index)", "^two(%j: f32):")
    assert errors(document) == [(3, "type mismatch for bb argument #0 of successor #0")]


def test_a_type_is_not_remembered_with_what_follows_it():
    workspace = Project()
    Document("llvm.func @f(!llvm.ptr <1>)", workspace.context).read()
    document = Document("llvm.func @f(!llvm.ptr)", workspace.context)
    assert (
        str(document.fragments[0].sema.root.items[0].template.attributes["function_type"]) == "!llvm.func<void (ptr)>"
    )


def test_alike_terminators_are_each_checked_against_their_parent():
    def loop(type):
        return f"scf.execute_region -> {type} {{", "scf.yield %a : index", "}"

    assert [line for line, _ in errors(function(*loop("index"), *loop("index"), *loop("f32"), *loop("index")))] == [7]


@pytest.mark.parametrize("location", ["#loc{}", '"model.py":{}:1'])
def test_ops_that_differ_in_their_locations_share_a_template(location):
    loop = "scf.for %i loc({0}) = %a to %b step %b {{", "  arith.addi %i, %a : index loc({0})", "}} loc({0})"
    lines = [line.format(location.format(10**n)) for n in range(3) for line in loop]
    first, second, _, _ = ops(function(*lines))
    assert first.template is second.template
    assert first.bodies[0].items[0].template is second.bodies[0].items[0].template


def test_each_location_alias_is_looked_up():
    label = "^bb{0}(%p{0}: f32 loc(#{1}), %q{0}: f32 loc(#{2})):\nreturn loc(#{3})"
    names = [("here", "here2", "here"), ("here", "lost", "here"), ("here2", "here", "number")]
    body = "\n".join(label.format(n, *each) for n, each in enumerate(names))
    text = f"func.func @f() {{\nreturn\n{body}\n}}\n#here = loc(unknown)\n#here2 = loc(unknown)\n#number = 1"
    document = Document(text, Project().context)
    found = [
        (document.lines[start.line][start.column : end.column])
        for start, end in (d.range for d in diagnostics(document))
    ]
    assert found == ["#lost", "#number"]


def test_an_alias_of_a_location_is_read_as_the_parser_reads_it():
    lines = ['#a = loc("f.py":1:2)', '#b = loc("name"(#a))', "#c = loc(callsite(#a at #b))"]

    def read(ending):
        nodes = document("".join(line + ending for line in lines)).fragments[0].sema.root.items
        return [
            (node.names, each.marks, each.value, each.aliases, each.mentions, each.end)
            for node in nodes
            for each in [node.template]
        ]

    assert read("\n") == read(" \n")
