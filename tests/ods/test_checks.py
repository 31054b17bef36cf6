"""`mlir-tblgen` vouches for each verdict on a definition."""

import re
import subprocess

import pytest

from mlir_ls.base.positions import Position, Range
from mlir_ls.documents.tablegen import TableGenDocument
from mlir_ls.ide.edits import applied
from mlir_ls.ide.tablegen.diagnostics import diagnostics
from mlir_ls.ide.tablegen.fixes import quick_fixes
from mlir_ls.project.project import Project
from mlir_ls.tablegen.reader import Reader
from projects import installed_includes
from support import require

HEAD = """\
include "mlir/IR/OpBase.td"
include "mlir/IR/AttrTypeBase.td"
def D : Dialect { let name = "d"; }
"""
PARTS = "let arguments = (ins AnyType:$a, Optional<I32>:$b, I32Attr:$n, OptionalAttr<AnyAttr>:$o);"
WHOLE = "$a $b $n attr-dict `:` type($a)"


def op(format=WHOLE, parts=PARTS, traits=""):
    return f'def D_X : Op<D, "x", [{traits}]> {{\n  {parts}\n  let assemblyFormat = [{{{format}}}];\n}}\n'


def type_(format, parameters='"int":$a, OptionalParameter<"int">:$b'):
    fields = f'let mnemonic = "t"; let parameters = (ins {parameters});'
    return f'def T : TypeDef<D, "T"> {{\n  {fields}\n  let assemblyFormat = "{format}";\n}}\n'


REGION = "let regions = (region AnyRegion:$r);"
RESULT = "let arguments = (ins AnyType:$a); let results = (outs AnyType:$r);"
CASES = [
    op(),
    *(op(WHOLE.replace(old, new, 1)) for old, new in [
        ("$a ", ""), ("$a", "$aa"), ("$a", "$a $a"), ("$a", "($a^)?"), ("$a", "ref($a)"), ("$a", "operands"),
        ("$a", "$"), ("$b", "($b)?"), ("$b", "($b^ $o^)?"), ("$b", "($b^)"), ("$b", "(`x`^ $b)?"), ("$b", "($b^):$o"),
        ("$b", "(type($b) $b^)?"), ("$b", "$b `%`"), ("$b", "$b `a b`"), ("$b", "$b `1a`"), ("$b", '$b "s"'),
        ("$n", "($n^)?"), ("$n", "type($n)"), ("$n", "custom<N>($n, `,`)"), ("$n", "custom<N>(ref($o), $n)"),
        ("$n", "custom N"), ("$n", "custom<N>($n"), ("$n", "oilist(`n` $n)"), ("$n", "oilist($o)"), ("$n", "params"),
        ("$n", "oilist(`o` $o) `o`"), ("$n", "oilist(`o` $o) oilist(`o`)"), ("$n", "qualified(`x`)"), ("$n", "%"),
        ("attr-dict", ""), ("attr-dict", "attr_dict"), ("attr-dict", "attr-dict attr-dict"),
        ("attr-dict", "$o attr-dict"),
        ("type($a)", ""), ("type($a)", "type($a) type(operands)"), ("type($a)", "type(type($a))"),
        ("type($a)", "functional-type($a)"), ("type($a)", "type(operands)"), ("type($a)", "results"),
    ]),
    op("attr-dict $r", REGION), op("attr-dict", REGION), op("$r attr-dict", REGION), op("type($r)", REGION),
    op("$a attr-dict `:` type($a)", RESULT), op("$a $r", RESULT),
    op("$a attr-dict `:` type($a)", RESULT, 'AllTypesMatch<["a", "r"]>'),
    op("$a attr-dict `:` type($r)", RESULT, 'TypesMatchWith<"", "a", "r", "$_self">'),
    op("operands attr-dict", "let arguments = (ins Variadic<I32>:$a, Optional<I32>:$b);"),
    op("$a attr-dict", "let arguments = (ins Variadic<I32>:$a);", "AttrSizedOperandSegments"),
    op("attr-dict", "let results = (outs I32:$a, I32:$a);"), op("attr-dict", "let results = (ins I32:$a);"),
    op("$a attr-dict", "let arguments = (ins I32:$a); let results = (outs I32:$a);"),
    op("attr-dict", "let arguments = (ins I32Attr);"), op("attr-dict", "let arguments = (ins AnyRegion:$r);"),
    op("attr-dict", "let results = (outs I32Attr:$r);"), op("attr-dict", "let results = (outs I32:$operation);"),
    op("attr-dict", "let arguments = (ins I32Attr:$a_b, I32Attr:$aB);"),
    op("regions attr-dict", "let regions = (region VariadicRegion<AnyRegion>:$r, AnyRegion:$s);"),
    *map(type_, [
        "$a", "$b", "$a $a", "$a $c", "$a params", "($a^)?", "$a (`,` $b^)?", "$a (`,`^ $b)?", "struct(params) `,`",
        "struct(params, $a)", "struct($a, params)", "(`x` struct(params)^)?", "attr-dict $a", "custom<C>(ref($a))",
        "qualified(params)", "struct(custom<C>($a, $b))",
    ]),
    type_("$a", '"int":$a, "int"'),
    'def T : TypeDef<D, "T"> { let mnemonic = "t"; let parameters = (ins "int":$a); }\n',
]  # fmt: skip


@pytest.fixture(scope="module")
def opened(tmp_path_factory):
    installed_includes()
    folder, reader = tmp_path_factory.mktemp("dialect"), Reader()
    project = Project(folder)
    return lambda text: TableGenDocument(folder / "D.td", HEAD + text, project, reader)


def verdict(text):
    generator = "-gen-op-defs" if " Op<" in text else "-gen-typedef-defs"
    command = [require("mlir-tblgen-22"), generator, "-I", installed_includes()]
    ran = subprocess.run(command, input=text, capture_output=True, text=True)
    return re.findall(r"error: (.*)", ran.stderr)[:1] or ["a crash"] * bool(ran.returncode)


@pytest.mark.parametrize("text", CASES, ids=range(len(CASES)))
def test_a_definition_gets_the_generators_verdict(opened, text):
    found = [each.message.partition("; did you mean")[0] for each in diagnostics(opened(text))]
    assert found == [each.partition(" (from line")[0] for each in verdict(HEAD + text)]


@pytest.mark.parametrize(
    ("text", "marked"),
    [
        (op(WHOLE.replace("$n", "\n  $nn")), "$nn"),
        (type_("`\\\\n` $a $c"), "$c"),
        (op("attr-dict", "let results = (outs I32:$a, I32:$a);"), "$a"),
        (op() + 'def Y : Op<D, "x">;', "x"),
    ],
)
def test_the_token_at_fault_is_marked(opened, text, marked):
    document = opened(text)
    ((start, end),) = [each.range for each in diagnostics(document)]
    assert document.lines[start.line][start.column : end.column] == marked


def test_a_directive_that_a_later_release_may_have_is_a_warning(opened):
    assert [each.severity for each in diagnostics(opened(op(WHOLE.replace("$n", "enum($n)"))))] == ["warning"]


@pytest.mark.parametrize(
    "text",
    [
        op("$b $n attr-dict `:` type($a)"),
        op("$a $b $n `:` type($a)"),
        op("$a $b $n attr-dict"),
        op("$a attr-dict `:` type($a)", RESULT),
        op("attr-dict `:` type($r)", RESULT),
        op(WHOLE.replace("attr-dict", "attr_dict")),
        op("attr-dict $r", REGION),
        op(traits="Pure"),
        op(parts=PARTS.replace("AnyType", "AnyTpye")),
        type_("`<` `>`"),
    ],
)
def test_the_preferred_fixes_mend_a_definition(opened, text):
    for _ in range(3):
        document = opened(text)
        fixes = [each for each in quick_fixes(document, Range(Position(0, 0), Position(99, 0))) if each.is_preferred]
        if not fixes:
            break
        text = "\n".join(applied(document.lines, fixes[0].edits)[0]).replace(HEAD, "", 1)
        text = text.replace(HEAD.rpartition("def D")[0], "").replace('def D : Dialect { let name = "d"; }\n', "")
    assert diagnostics(opened(text)) == [] and verdict(HEAD + text) == []
