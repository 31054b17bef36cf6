import random
import re
from pathlib import Path

import pytest

from mlir_ls.base.positions import Position, Range
from mlir_ls.documents.document import Document
from mlir_ls.ide.completion import MOST_OFFERS, complete
from mlir_ls.ide.completion.signature_help import signature_help
from mlir_ls.ide.completion.snippets import has_custom_form, op_snippet
from mlir_ls.ide.completion.stops import escape
from mlir_ls.ide.diagnostics.reports import diagnostics
from mlir_ls.project.project import Project
from support import CURSOR, at_cursor, document, errors, require, stock_context

AROUND = """\
#map = affine_map<(d0) -> (d0)>
!pair = tensor<2xi8>
func.func private @g(i32, f32) -> i64
memref.global @table : memref<4xf32>
func.func @f(%n: i32, %x: f32, %m: memref<4x8xf32>, %i: index, %t: !pair, %c: i1) -> f32 {
  %sum = arith.addi %n, %n : i32
  LINE
  %late = arith.addf %x, %x : f32
  return %late : f32
}
#below = loc("a.py":1:1)
"""


def offers(text):
    return complete(*at_cursor(text if CURSOR in text else text + CURSOR)).offers


def labels(text):
    return [offer.label for offer in offers(text)]


def in_function(line):
    return AROUND.replace("LINE", line if CURSOR in line else line + CURSOR)


@pytest.mark.parametrize(
    ("line", "first"),
    [
        ("%r = arith.mulf %", ["%x"]),
        ("%r = arith.addi %n, %", ["%sum", "%n"]),
        ("%r = arith.addi %‸, %i : index", ["%i"]),
        ("%r = arith.addi %s‸um, %n : i32", ["%sum"]),
        ("%r = arith.select %", ["%c"]),
        ("%r = call @g(%n, %", ["%x"]),
        ("return %", ["%x"]),
        ("memref.store %x, %m[%", ["%i"]),
        ("%r = call @", ["@g", "@f", "@table"]),
        ("%r = memref.get_global ", ["@table"]),
        ("%r = affine.apply ", ["#map", "affine_map"]),
        ("%r = affine.apply affine_map<(row, column)[size] -> (", ["row", "column", "size"]),
        ("%r = affine.apply affine_map<(d0, ", ["d1"]),
        ("%r = arith.cmpi ", ["eq", "ne", "slt"]),
        ("%r = arith.cmpi ug", ["ugt", "uge"]),
        ('%r = llvm.icmp "', ['"eq"', '"ne"']),
        ("%r = arith.addi %n, %n ", [":", "overflow", "{"]),
        ("%r = arith.addi %n, %n overflow<ns", ["nsw"]),
        ("%r = arith.addf %x, %x {", ["fastmath"]),
        ("%r = arith.addf %x, %x {fastmath = ", ["#arith.fastmath"]),
        ("%r = arith.addf %x, %x {fastmath = #arith.fastmath<nnan, nin", ["ninf"]),
        ('%r = "arith.cmpi"(%n, %n) <{', ["predicate"]),
        ("%r = arith.extsi %n : i32 ", ["to"]),
        ("scf.for %j = %i to %i ", ["step"]),
        ("scf.if %c {\n  } el", ["else"]),
        ("scf.for %j = %i to %i step %i {\n    ‸\n  }", ["scf.yield"]),
        ("scf.if %c { scf.yi", ["scf.yield"]),
        ("%r = tensor.expand_shape %t ", ["["]),
        ("%r = llvm.alloca %n x !llvm.st", ["!llvm.struct"]),
        ("%r = llvm.alloca %n x !llvm.struct<(i32, pt", ["ptr"]),
        ("%r = tensor.empty() : !p", ["!pair"]),
        ("%r = tensor.empty() : tensor<3x5xbf", ["bf16"]),
        ("memref.dealloc %m : memref<4x", ["8xf32>"]),
        ("%r = arith.addi %n, %n : i32 loc(#", ["#below"]),
        ('%r = "gpu.block_id"() <{dimension = #gpu<di', ["dim"]),
        ('%r = "gpu.block_id"() <{dimension = #gpu<dim ', ["x", "y", "z"]),
        ("omp.parallel num_th", ["num_threads"]),
        ("%r = vec", ["vector."]),
        ("%r = math.sq", ["math.sqrt"]),
        ('%r = "math.sq', ['"math.sqrt"']),
        ("%r = muli", ["arith.muli"]),
    ],
)
def test_the_likeliest_come_first(line, first):
    assert labels(in_function(line))[: len(first)] == first


@pytest.mark.parametrize(
    ("line", "type"),
    [
        ("%r = arith.addi %n, %sum : ", "i32"),
        ("%r = arith.select %c, %x, %x : ", "f32"),
        ("memref.store %x, %m[%i, %i] : ", "memref<4x8xf32>"),
        ("affine.store %x, %m[%i, %i] : ", "memref<4x8xf32>"),
        ("%r = tensor.cast %t : ", "!pair"),
        ("%r = call @g(%n, %x) : ", "(i32, f32) -> i64"),
        ("%r = call @g(%n, %x) : (i32, ", "f32"),
        ("%r = call @g(%n, %x) : (i32, f32) -> ", "i64"),
        ('"paint.mix"(%n, %t) : ', "(i32, !pair) -> ()"),
        ('%r = "paint.mix"(%x) : ', "(f32) -> "),
        ("paint.mix %m, %x : ", "memref<4x8xf32>"),
        ("scf.yield %x, %i : ", "f32, index"),
    ],
)
def test_the_operands_imply_the_type(line, type):
    assert labels(in_function(line))[0] == type


def test_only_values_that_dominate_are_offered():
    text = """\
%outside = arith.constant 1 : i32
func.func @f(%c: i1) {
  %pair:2 = "paint.two"() : () -> (i1, i1)
  cf.cond_br %c, ^left, ^right(%c : i1)
^left:
  %aside = arith.constant true
  return
^right(%argument: i1):
  scf.if %c {
    %inner = arith.constant true
  }
  %own = scf.execute_region -> i1 {
    %near = arith.constant true
    %self = arith.andi %‸
    %late = arith.constant true
    scf.yield %late : i1
  }
  return
}
"""
    assert labels(text) == ["%near", "%argument", "%pair#0", "%pair#1", "%c"]


def test_a_graph_region_offers_later_values():
    assert labels('module {\n  "a.use"(%‸) : (i1) -> ()\n  %late = arith.constant true\n}') == ["%late"]


def test_blocks_below_come_first_and_the_first_block_is_no_successor():
    text = "func.func @f() {\n^start:\n  cf.br ^up\n^up:\n  cf.br ^‸\n^down(%a: i32):\n  return\n}"
    assert [(each.label, each.detail) for each in offers(text)] == [("^down", "(i32)"), ("^up", "")]


def test_a_block_is_offered_though_the_unfinished_branch_swallows_its_label():
    text = "func.func @f(%c: i1) {\n  cf.cond_br %c, ^a, ‸\n^b:\n  return\n^a:\n  return\n}"
    assert {"^a", "^b"} <= set(labels(text))


def test_nested_symbols_and_those_that_need_quotes():
    module = 'module @outer {\n  func.func private @"a b"()\n}\n'
    assert labels(module + '"a.b"() {to = @outer::@') == ['@"a b"']


def test_an_alias_is_offered_only_below_its_definition():
    assert [each for each in labels('#a = 1\n"a.b"() {x = #‸} : () -> ()\n#b = 2') if "." not in each] == ["#a"]


def test_a_key_is_offered_once():
    assert "predicate" not in labels('"arith.cmpi"() <{predicate = 1, ')


def test_an_unfinished_dictionary_is_not_taken_for_a_region():
    text = "module {\n  func.func @a() attributes {paint.wet} {\n    return\n  }\n  module attributes {paint.w‸\n}"
    assert [(each.label, each.kind) for each in offers(text)] == [("paint.wet", "key")]


@pytest.mark.parametrize("line", ["%", "%fresh", "scf.for %", "^", "func.func @"])
def test_no_name_is_offered_for_a_definition(line):
    assert [each for each in offers(in_function(line)) if each.kind != "punctuation"] == []


def test_nothing_is_offered_in_a_comment_or_a_string():
    assert complete(*at_cursor(in_function("// arith.addi %"))) is None
    assert labels(in_function('cf.assert %c, "no %')) == []


@pytest.mark.parametrize("line", ["paint.mix %", "%r = arith.addi oops %n, %", "%r = arith.adi %"])
def test_values_are_offered_where_the_op_is_unknown_or_broken(line):
    assert labels(in_function(line))[:2] == ["%sum", "%n"]


def test_attributes_and_the_next_op_are_read_after_an_unknown_syntax():
    assert labels(in_function("paint.mix thickly affine_map<(i) -> ("))[0] == "i"
    assert labels(in_function("paint.mix %n\n  %r "))[0] == "="


def test_errors_elsewhere_do_not_matter():
    text = "func.func @f(%a: i32, %b: f33 {\n  %x = arith.addi %a\n  %y = arith.muli %‸\n"
    assert set(labels(text)) == {"%x", "%a", "%b"}
    assert labels(in_function("paint.mix %n : vec"))[0] == "vector"


def test_each_part_has_its_own_scope():
    text = '%a = "a.b"() : () -> i1\n// -----\n%b = "a.b"() : () -> i1\n"a.c"(%‸)'
    answer = complete(*at_cursor(text))
    assert [each.label for each in answer.offers] == ["%b"]
    assert answer.range == Range(Position(3, 6), Position(3, 7))


def test_what_follows_a_finished_word_is_offered_only_on_request():
    place = at_cursor(in_function("%r = arith.addi %n"))
    assert [each.lead + each.label for each in complete(*place).offers] == ["%n", "%n,"]
    assert complete(*place, is_asked_for=False).offers == []


@pytest.mark.parametrize(
    ("line", "is_closed"),
    [
        ("%r = arith.addf %x, %x : f32", True),
        ("%r = arith.trunci %n : i32 to i4", True),
        ("%r = arith.constant true", True),
        ("%r = call @g", True),
        ("return", True),
        ("linalg.yield", True),
        ("%r = arith.addf %x, %x : f3", False),
        ("memref.dealloc %m : memref", False),
        ("affine.store", False),
    ],
)
def test_typing_gets_no_list_once_the_first_offer_would_add_nothing(line, is_closed):
    assert (complete(*at_cursor(in_function(line)), is_asked_for=False).offers == []) == is_closed


@pytest.mark.parametrize("line", ["retur", "%r = arith.", "%r = arith.addf %x, %x : f"])
def test_a_whole_list_is_left_to_the_editor_to_narrow(line):
    assert not complete(*at_cursor(in_function(line))).is_incomplete


@pytest.mark.parametrize(
    ("line", "result"),
    [
        ('%r = "math.sq‸"', '%r = "math.sqrt"'),
        ('%r = "math.sq‸', '%r = "math.sqrt"'),
        ('%r = "math.sq‸in"(%x)', '%r = "math.sqrt"(%x)'),
        ('%r = llvm.icmp "‸" %n', '%r = llvm.icmp "eq" %n'),
        ("memref.dealloc %m : memref<‸>", "memref.dealloc %m : memref<4x8xf32>"),
    ],
)
def test_a_closer_that_is_there_is_not_doubled(line, result):
    opened, position = at_cursor(in_function(line))
    (start, end), (offer, *_), _ = complete(opened, position)
    text = opened.lines[position.line]
    assert text[: start.column] + offer.label + text[end.column :] == f"  {result}"


def test_long_lists_are_cut_but_a_longer_word_finds_any_name():
    body = "".join(f"  %v{number} = arith.constant {number} : i32\n" for number in range(2000))
    text = f"func.func @f() {{\n{body}  %r = arith.addi %WORD‸\n}}"
    answer = complete(*at_cursor(text.replace("WORD", "")))
    assert answer.is_incomplete
    assert answer.offers[0].label == "%v1999"
    assert len(answer.offers) <= MOST_OFFERS
    assert labels(text.replace("WORD", "v777"))[0] == "%v777"
    assert not complete(*at_cursor(in_function("%r = arith.addi %"))).is_incomplete


@pytest.mark.parametrize(
    ("name", "snippet"),
    [
        ("arith.addi", " ${1:%lhs}, ${2:%rhs} : ${0:result_type}"),
        ("memref.load", " ${1:%memref}[${2:%indices}] : ${0:memref_type}"),
        ("func.call", " ${1:@callee}(${2:%operands}) : (${3:operands_type}) -> ${0:result0_type}"),
        ("arith.cmpi", " ${1|eq,ne,slt,sle,sgt,sge,ult,ule,ugt,uge|}, ${2:%lhs}, ${3:%rhs} : ${0:lhs_type}"),
        ("scf.for", " ${1:%i} = ${2:%lower} to ${3:%upper} step ${4:%step} {\n\t$0\n\\}"),
        ("func.func", " ${1:@name}(${2:%argument}: ${3:type}) {\n\t$0\n\\}"),
        ('"arith.addi"', "(${1:%lhs}, ${2:%rhs}) : (${3:lhs_type}, ${4:rhs_type}) -> ${0:result_type}"),
        ("arith.constant", " ${1:value} : ${0:type}"),
        (
            "tensor.extract_slice",
            " ${1:%source}[${2:%offsets}] [${3:%sizes}] [${4:%strides}] : ${5:source_type} to ${0:result_type}",
        ),
        ("tosa.concat", " ${1:%input1} {axis = ${2:axis} : i32\\} : (${3:input1_type}) -> ${0:output_type}"),
    ],
)
def test_an_op_comes_with_its_syntax(name, snippet):
    offer = offers(name.removesuffix('"'))[0]
    assert (offer.label, offer.snippet) == (name, name + snippet)
    assert "```mlir" in offer.documentation


def test_an_op_that_has_its_operands_gets_no_snippet():
    assert offers(in_function("%r = arith.mul‸ %n, %n : i32"))[0].snippet is None


def test_every_snippet_is_well_formed():
    text = r"(?:[^\\$}]|\\[\\$}])"
    well_formed = re.compile(rf"(?:{text}|\$\d+|\$\{{\d+:{text}+\}}|\$\{{\d+\|(?:[^\\|]|\\.)+\|\}})*")
    context = stock_context()
    for dialect in map(context.dialect, context.dialect_names):
        for definition in filter(None, map(dialect.op, dialect.mnemonics)):
            snippet = op_snippet(definition, not has_custom_form(definition))
            assert well_formed.fullmatch(snippet), definition.name
            assert not {"…", "\0"} & set(snippet), definition.name


def test_users_text_stays_text_in_a_snippet():
    assert escape(r"a$1}\b") == r"a\$1\}\\b"
    text = '!cost$1 = i32\n%a = "a.b"() : () -> !cost$1\n%b = "a.c"(%a) : '
    assert offers(text)[0].snippet == r"(!cost\$1) -> $0"


def test_accepting_the_first_offers_writes_a_valid_op():
    line = "%r = arith.addf "
    for _ in range(5):
        line += labels(in_function(line))[0] + " "
    assert errors(AROUND.replace("LINE", line)) == []


def test_a_dialect_from_tablegen_alone(tmp_path):
    require("llvm-config-22")
    (tmp_path / "Paint.td").write_text(PAINT)
    project = Project(tmp_path).load()

    def found(line):
        text = f"func.func @f(%a: f32, %b: i32) {{\n  {line}\n}}"
        return complete(Document(text, project.context), Position(1, len(line) + 2)).offers

    assert [each.label for each in found("pain")][:1] == ["paint."]
    mix = found("%r = paint.")[0]
    assert mix.snippet == "paint.mix ${1:%base} with ${2:%tint} : ${0:base_type}"
    assert "Stirs two paints" in mix.documentation
    assert found("paint.shine %b : ")[0].label == "i32"
    assert [each.label for each in found('"a.b"() {c = #paint.coat<{layers = 1, ')][:2] == ["dryingTime", "drying_time"]
    assert found("%r = paint.mix %a ")[0].label == "with"
    assert found("%r = paint.mix %a with %")[0].label == "%b"
    assert found("%r = paint.mix %a with %b : ")[0].label == "f32"


PAINT = """\
include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/OpBase.td"
def Paint : Dialect { let name = "paint"; let cppNamespace = "::paint"; }
def CoatAttr : AttrDef<Paint, "Coat"> {
  let mnemonic = "coat";
  let parameters = (ins "int":$layers, "int":$dryingTime);
  let hasCustomAssemblyFormat = 1;
}
def ShineOp : Op<Paint, "shine"> {
  let arguments = (ins AnyType:$coat);
  let assemblyFormat = "$coat attr-dict `:` custom<Gloss>(type($coat))";
}
def MixOp : Op<Paint, "mix"> {
  let summary = "Stirs two paints";
  let arguments = (ins AnyFloat:$base, I32:$tint);
  let results = (outs F32:$result);
  let assemblyFormat = "$base `with` $tint attr-dict `:` type($base)";
}
"""


def test_any_place_in_any_state_gets_an_answer_and_changes_nothing(caplog):
    draw = random.Random(5)
    files = sorted((Path(__file__).parents[2] / "dialects" / "fixtures").glob("*.mlir"))
    for path in draw.sample(files, 40):
        lines = draw.choice(path.read_text(encoding="utf-8").split("// -----")).split("\n")
        for _ in range(10):
            line = draw.randrange(len(lines))
            column = draw.randint(0, len(lines[line]))
            cut = lines[line][: column if draw.random() < 0.5 else None]
            edited = document("\n".join([*lines[:line], cut, *lines[line + 1 :]]))
            before, position = diagnostics(edited), Position(line, column)
            answer = complete(edited, position)
            assert answer is None or answer.range.start <= position <= answer.range.end
            signature_help(edited, position)
            assert diagnostics(edited) == before
    assert not caplog.records
