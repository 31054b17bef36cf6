"""An edited `.td` file gives the answers of a fresh one, and little of it is run again."""

import random
import re

import pytest

from mlir_ls.base.positions import Position, Range
from mlir_ls.documents.tablegen import TableGenDocument
from mlir_ls.ide.tablegen.diagnostics import diagnostics
from mlir_ls.ide.tablegen.hover import hover
from mlir_ls.ide.tablegen.navigation import definition, references
from mlir_ls.ide.tablegen.outline import outline
from mlir_ls.project.project import Project
from mlir_ls.tablegen.reader import Reader

BASE = """\
class Base<int n = 0> { int v = n; }
class Ratio<int n> { int v = !div(6, n); }
class Named<string name> { int v = !cast<Base>(name).v; }
"""
TEXT = """\
include "base.td"
// The first.
def One : Base<1>;
def Two : Base<2> {
  int twice = !add(v, One.v);
}
class Holder<int n> : Base<n> {
  Ratio ratio = Ratio<n>;
  assert !lt(n, 3), "too large: " # n;
}
def Fine : Holder<1>;
def Zero : Holder<0>;
def Nil : Holder<0>;
def Inline { Ratio r = Ratio<0>; }
def Again { Ratio r = Ratio<0>; }
class Loud<int n> { dump "n is " # n; }
def Heard { Loud l = Loud<1>; }
def Echo { Loud l = Loud<1>; }
def ByName { int w = !div(1, !sub(Named<"One">.v, 2)); }
def Ahead { Base b = !cast<Base>("Last"); }
defvar bits2 = {1, 0};
#ifndef SKIP
multiclass Pair<int n> {
def _left : Base<n>;
def _right : Holder<n>;
}
#endif
defm Both : Pair<2>;
let v = 2 in {
def Three : Base;
def Four : Base {}
}
/* Not now:
def Five : Base;
*/
def Prose { code text = [{
def Six : Base;
}]; }
foreach i = [1, 2] in
def Many # i : Base<!add(i, Both_left.v)>;
if One.v then { def Yes; }
else { def No; }
defset list<Base> all = {
def Member : Base<Two.twice>;
}
def Last : Base<!size(all)>;
"""
INSERTIONS = [
    *["{", "}", ";", "[{", "}]", "/*", "*/", "//", '"', "<", ">", "(", "0", "1", "2", "3", "_", "One", "def"],
    *["", "", " ", "\n", "\n\n", "\ndef ", "\nlet v = 0 in\n", "\n#define SKIP\n", "\n#ifdef SKIP\n", "\n#endif\n"],
    '\ndef Asks { assert !exists<Base>("Two"), "no Two"; }\n',
]


@pytest.fixture
def open_file(tmp_path):
    (tmp_path / "base.td").write_text(BASE)
    project = Project(tmp_path)
    return lambda text: TableGenDocument(tmp_path / "main.td", text, project, Reader())


def random_edit(generator, lines):
    line = generator.randrange(len(lines))
    if generator.random() < 0.5:
        end = min(line + generator.randint(0, 1), len(lines) - 1)
        return Range(Position(line, 0), Position(end, 0)), generator.choice(["", generator.choice(lines) + "\n"])
    column = generator.randint(0, len(lines[line]))
    end = min(column + generator.choice([0, 1, 1, 5]), len(lines[line]))
    return Range(Position(line, column), Position(line, end)), generator.choice(INSERTIONS)


def random_positions(generator, lines):
    words = [Position(line, word.start()) for line, text in enumerate(lines) for word in re.finditer(r"\w+", text)]
    return generator.sample(words, min(len(words), 8))


def answers(document, positions):
    found = [*diagnostics(document), *outline(document)]
    for at in positions:
        found += [hover(document, at), definition(document, at), references(document, at, True)]
    return [re.sub(r"anonymous_\d+", "anonymous", repr(each)) for each in found]


def edit_at_random(generator, document, edits):
    """Yields after each edit. Some are undone, or the text would soon be rubble."""
    for _ in range(edits):
        before = "\n".join(document.lines)
        document.edit(*random_edit(generator, document.lines))
        yield "\n".join(document.lines)
        if generator.random() < 0.5:
            document.set_text(before)
            yield before


@pytest.mark.parametrize("seed", range(12))
def test_any_edits_give_the_answers_of_a_fresh_open(open_file, seed):
    generator, document = random.Random(seed), open_file(TEXT)
    for text in edit_at_random(generator, document, 15):
        positions = random_positions(generator, document.lines)
        assert answers(document, positions) == answers(open_file(text), positions), text


@pytest.mark.parametrize("seed", range(6))
def test_an_open_file_has_the_problems_that_it_has_on_disk(open_file, seed):
    document = open_file(TEXT)
    for text in edit_at_random(random.Random(seed), document, 15):
        document.path.write_text(text)
        assert set(document.reading().problems) == set(Reader().read(document.path, []).problems), text


def test_an_edit_runs_its_statement_and_those_that_use_it(open_file):
    defs = "".join(f"def D{n} : Base<{n}>;\n" for n in range(100))
    document = open_file(f'include "base.td"\n{defs}def User : Base<D50.v>;')
    assert diagnostics(document) == []
    before = set(document.reading().records)
    document.edit(Range(Position(51, 9), Position(51, 9)), "\n")
    records = document.reading().records
    assert [each.name for each in records if each not in before] == ["D50", "User"]
    assert [each.name for each in records if not each.is_sound] == ["D50", "User"]
    assert records[-2].token.place.line == 101


@pytest.mark.parametrize(
    ("text", "old", "new"),
    [
        ('def A : Base<1>;\ndef B { int w = !div(1, Named<"A">.v); }', "Base<1>", "Base<0>"),
        ('def A;\ndef B { Named n = Named<"C">; }\ndef D;', "def D", "def C : Base"),
        ("def A { Ratio r = Ratio<0>; }\ndef B { Ratio r = Ratio<0>; }", "def A { Ratio r = Ratio<0>; }", ""),
        ('class E { assert !exists<Base>("A"), "no"; }\ndef A : Base;\ndef B { E e = E<>; }', "def A", "def C"),
    ],
)
def test_a_shared_anonymous_record_keeps_nothing_outdated(open_file, text, old, new):
    text = f'include "base.td"\n{text}'
    document = open_file(text)
    before = diagnostics(document)
    document.set_text(text.replace(old, new))
    assert before != diagnostics(document) == diagnostics(open_file(text.replace(old, new)))


def test_an_include_that_appears_is_found_without_an_edit(open_file, tmp_path):
    document = open_file('include "late.td"\ndef X : Late;')
    assert len(diagnostics(document)) == 1
    (tmp_path / "late.td").write_text("class Late;")
    assert diagnostics(document) == []
