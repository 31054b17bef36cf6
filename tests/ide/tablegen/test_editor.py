"""The features of an open `.td` file."""

import asyncio
import re
import sys

import pytest
import pytest_lsp
from lsprotocol import types
from pytest_lsp import ClientServerConfig, LanguageClient

from mlir_ls.base.positions import Position, Range
from mlir_ls.base.size import LARGEST_FILE, TOO_LARGE
from mlir_ls.documents.tablegen import TableGenDocument
from mlir_ls.ide.tablegen.diagnostics import diagnostics
from mlir_ls.ide.tablegen.hover import hover
from mlir_ls.ide.tablegen.navigation import definition, references
from mlir_ls.ide.tablegen.outline import outline
from mlir_ls.project.project import Project
from mlir_ls.tablegen.reader import Reader
from support import CURSOR

BASE = """\
// Something with a size.
class Shape<int side, string unit = "m"> {
  // In units.
  int size = side;
  string summary = "";
  string description = "";
}
def Square : Shape<2> {
  let summary = "Four sides";
  let description = [{
    All *equal*.
  }];
}
multiclass Pair<int n> { def _left : Shape<n>; def _right : Shape<n>; }
defvar sides = [3, 4];
"""


@pytest.fixture
def open_file(tmp_path):
    (tmp_path / "base.td").write_text(BASE)
    (tmp_path / "other.td").write_text('include "base.td"\ndef Other : Shape<1>;')
    project, reader = Project(tmp_path), Reader()
    return lambda text, name="main.td": TableGenDocument(tmp_path / name, text, project, reader)


@pytest.fixture
def at_cursor(open_file):
    def at_cursor(marked):
        text = f'include "base.td"\n{marked.replace(CURSOR, "")}'
        return open_file(text), Position(1, marked.index(CURSOR))

    return at_cursor


def test_a_summary_stays_text_and_a_description_fetches_nothing(at_cursor):
    text = 'def ‸X : Shape<1> { let summary = "A <b>"; let description = "![c](d.png)"; }'
    assert hover(*at_cursor(text)).markdown.endswith("A \\<b\\>\n\n[c](d.png)")


def found(document):
    return [(each.range.start.line + 1, each.severity, each.message) for each in diagnostics(document)]


def test_diagnostics_follow_edits(open_file):
    document = open_file('include "base.td"\ndef X : Shape<"wide">;')
    assert found(document) == [(2, "error", "expected a value of type 'int', found \"wide\"")]
    document.edit(Range(Position(1, 14), Position(1, 20)), "!div(1,\n0)")
    assert found(document) == [(2, "error", "division by zero")]
    document.edit(Range(Position(2, 0), Position(2, 1)), "1")
    assert found(document) == []


def test_a_missing_include_is_a_warning_that_excuses_unknown_names(open_file):
    document = open_file('include "made.td"\ndef X : Made<y>;\ndump "here";')
    assert found(document) == [(1, "warning", "could not find include file 'made.td'"), (3, "hint", "here")]


def test_another_file_counts_as_it_is_in_the_editor_until_it_is_closed(open_file):
    document, base = open_file('include "base.td"\ndef X : Shape<1>;'), open_file("class Shape;\n?", "base.td")
    assert [each[:2] for each in found(document)] == [(1, "warning"), (2, "error")]
    base.close()
    assert found(document) == []


@pytest.mark.parametrize(
    ("marked", "name", "line", "column"),
    [
        ("def X : Sha‸pe<1>;", "base.td", 1, 6),
        ("def X : Shape<‸side = 1>;", "base.td", 1, 16),
        ("def X : Shape<1> { let si‸ze = 2; }", "base.td", 3, 6),
        ("def X { Shape s = Squ‸are; }", "base.td", 7, 4),
        ("class C<Shape s> { int n = s.si‸ze; }", "base.td", 3, 6),
        ("class C<list<Shape> l> { list<int> n = !foreach(s, l, s.si‸ze); }", "base.td", 3, 6),
        ("class C<int n> { int m = ‸n; }", "main.td", 1, 12),
        ("defm X : Pa‸ir<1>;", "base.td", 13, 11),
        ("defm X : Pair<1>; def Y { Shape s = X_le‸ft; }", "main.td", 1, 5),
        ("foreach i = sides in def X # ‸i;", "main.td", 1, 8),
        ("multiclass Unused { def a : Sha‸pe<1>; }", "base.td", 1, 6),
        ("def Broken : ; def X : Sha‸pe<1>;", "base.td", 1, 6),
    ],
)
def test_definition(at_cursor, marked, name, line, column):
    place = definition(*at_cursor(marked)).place
    assert (place.path.name, place.line, place.column) == (name, line, column)


def test_an_include_leads_to_its_file(open_file):
    assert definition(open_file('include "base.td"'), Position(0, 11)).place.path.name == "base.td"


def test_references_cover_the_workspace(at_cursor):
    def lines(with_declaration):
        return [(place.path.name, place.line) for place, _ in references(*cursor, with_declaration)]

    cursor = at_cursor("def X : Sha‸pe<1> { int Shape = 1; }")
    uses = [("base.td", 7), ("base.td", 13), ("base.td", 13), ("main.td", 1), ("other.td", 1)]
    assert (lines(False), lines(True)) == (uses, [("base.td", 1), *uses])


@pytest.mark.parametrize(
    ("marked", "code", "prose"),
    [
        ("def X : Sha‸pe<1>;", '// Something with a size.\nclass Shape<int side, string unit = "m">', ""),
        ("defvar x = Squ‸are;", "def Square : Shape", "\n\nFour sides\n\nAll *equal*."),
        ("defvar x = Square.si‸ze;", "// In units.\nint size", ""),
        ("defvar x = si‸des;", "defvar sides = [3, 4]", ""),
        ("defm X : Pa‸ir<1>;", "multiclass Pair<int n>", ""),
    ],
)
def test_hover(at_cursor, marked, code, prose):
    assert hover(*at_cursor(marked)).markdown == f"```tablegen\n{code}\n```{prose}"


def test_a_value_cannot_close_the_fence(at_cursor):
    assert hover(*at_cursor('defvar ‸x = "```";')).markdown == '````tablegen\ndefvar x = "```"\n````'


def test_outline(open_file):
    def tree(entries):
        return [(each.name, each.detail, tree(each.children)) for each in entries]

    text = """include "base.td"
        class C : Shape<1> { int n; }
        let n = 1 in foreach i = sides in def X # i : C;
        multiclass M { def _a; }
        def Open { int m;"""
    assert tree(outline(open_file(text))) == [
        ("C", "Shape", [("n", "field", [])]),
        ("X # i", "C", []),
        ("M", "multiclass", [("_a", "def", [])]),
        ("Open", "def", [("m", "field", [])]),
    ]


@pytest_lsp.fixture(config=ClientServerConfig(server_command=[sys.executable, "-m", "mlir_ls"]))
async def client(lsp_client: LanguageClient):
    yield
    await lsp_client.shutdown_session()


async def test_over_the_protocol(client, tmp_path):
    (tmp_path / "base.td").write_text("/* 😀 */ class A;", "utf-8")
    await client.initialize_session(types.InitializeParams(capabilities=types.ClientCapabilities()))
    document = types.TextDocumentIdentifier((tmp_path / "main.td").as_uri())
    item = types.TextDocumentItem(document.uri, "tablegen", 0, 'include "base.td"\ndef X : A, B;')
    client.text_document_did_open(types.DidOpenTextDocumentParams(item))
    request = client.text_document_definition_async(types.DefinitionParams(document, types.Position(1, 8)))
    (location,) = await asyncio.wait_for(request, timeout=30)
    assert (location.uri, location.range.start) == ((tmp_path / "base.td").as_uri(), types.Position(0, 15))
    assert [each.message for each in client.diagnostics[document.uri]] == ["couldn't find class 'B'"]


def doubling(step):
    return "def o; defvar a0 = [1];\n" + "".join(
        f"defvar a{n + 1} = {step.replace('$', f'a{n}')};\n" for n in range(100)
    )


@pytest.mark.parametrize("step", ["[$, $]", "(o $, $)"])
@pytest.mark.parametrize(
    ("use", "said"),
    [
        ("def X { int i = a100; }", ["expected a value of type 'int'"]),
        ("def X { dag d = (o a100); }", []),
        ("def X { string s = !repr(a100); }", ["runaway expansion"]),
        ("def X { int i = !size(!listremove([a100], [a99])); }", ["runaway expansion"]),
        ("class C<dag d>; def X { C c = C<(o a100)>; }", ["runaway expansion"]),
        ("def X { list<list<dag>> l = [[(o a100)]]; }", ["runaway expansion"]),
    ],
)
def test_a_value_that_doubles_is_never_gone_through(open_file, step, use, said):
    opened = open_file(doubling(step) + use)
    assert [re.split("[,:]", each.message)[0] for each in diagnostics(opened)] == said
    assert "defvar a100 = " in hover(opened, Position(100, 8)).markdown


def test_a_hint_counts_the_problems_that_are_not_shown(open_file):
    found = diagnostics(open_file("".join(f"def X{n} : Missing{n};\n" for n in range(1200))))
    assert (len(found), found[-1].message) == (1001, "200 more problems below are not shown")


def test_unclosed_code_blocks_are_not_each_searched_to_the_end(open_file):
    found = diagnostics(open_file(("[{" + " " * 300 + "\n") * 20_000))
    assert [each.message for each in found] == ["unterminated code block"]


def test_an_include_that_is_too_large_or_utf_16_says_so(open_file, tmp_path):
    (tmp_path / "wide.td").write_text("def X;", "utf-16")
    with (tmp_path / "large.td").open("wb") as large:
        large.truncate(LARGEST_FILE + 1)
    found = diagnostics(open_file('include "wide.td"\ninclude "large.td"'))
    assert [each.message.rpartition(": ")[2] for each in found] == ["this file is not UTF-8", TOO_LARGE]
