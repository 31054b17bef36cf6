"""Sharing between roots, updates, places, and reading without MLIR."""

import pytest

from mlir_ls.ods.extraction.records import Records
from mlir_ls.tablegen.reader import Reader
from tablegen.judge import read


@pytest.fixture
def write(tmp_path):
    def write(name, text):
        (tmp_path / name).write_text(text)
        return tmp_path / name

    return write


def test_roots_share_the_records_of_an_include_unless_it_reads_what_differs(write):
    write("common.td", "def Shared;")
    write("varying.td", "def Varying { int v = setting; }")
    text = 'defvar setting = {};\ninclude "common.td"\ninclude "varying.td"'.format
    reader = Reader()
    first, second = (Records(reader.read(write(f"{n}.td", text(n)), [])) for n in (1, 2))
    assert first.named("Shared") == second.named("Shared")
    assert [each.named("Varying")["v"] for each in (first, second)] == [1, 2]


def test_a_shared_class_casts_to_the_records_of_the_root_that_uses_it(write):
    write("common.td", 'class B; class A { B b = !cast<B>(NAME # "_b"); }')
    reader = Reader()
    for name in "XY":
        root = write(f"{name}.td", f'include "common.td"\ndef {name}_b : B; def {name} : A;')
        assert Records(reader.read(root, [])).named(name)["b"].name == f"{name}_b"


def test_unsaved_texts_and_changes_on_disk_are_taken_up(write):
    base = write("base.td", "class A { int v = 1; }")
    root = write("main.td", 'include "base.td"\ndef X : A;')
    reader = Reader({base: "class A { int v = 2; }"})

    def value():
        return Records(reader.read(root, [])).named("X")["v"]

    assert value() == 2
    reader.update(base, None)
    assert value() == 1
    write("base.td", "class A { int v = 33; }")
    reader.look_again()
    assert value() == 33


def test_a_record_is_placed_at_its_def_or_its_defm(tmp_path):
    reading, _ = read(tmp_path, "multiclass M { def _a; }\n/* é */ def Plain;\n  defm Many : M;")
    assert [Records(reading).named(name).place[1:] for name in ("Plain", "Many_a")] == [(1, 12, 5), (2, 7, 4)]


def test_line_ends_and_a_byte_order_mark_change_nothing(tmp_path):
    reading, problems = read(tmp_path, "\ufeff#ifndef A\r\ndef X { code c = [{a\r\nb}]; }\r\n#endif")
    assert (Records(reading).named("X")["c"], problems) == ("a\nb", [])


def test_a_let_may_append_and_prepend(tmp_path):
    text = """class A<int n> { list<int> l = [n]; string s = "b"; }
        def X : A<1> { let append l = [2]; let prepend s = "a"; }"""
    record = Records(read(tmp_path, text)[0]).named("X")
    assert (record["l"], record["s"]) == ([1, 2], "ab")


def test_an_anonymous_record_passed_to_a_class_is_listed(tmp_path):
    text = "class E<int n> { int v = n; } class H<E e>; class A<int n> : H<E<n>>; def X : A<3>;"
    assert [each["v"] for each in Records(read(tmp_path, text)[0]).derived_from("E")] == [3]


def test_without_mlir_names_and_documentation_remain(write):
    text = """include "mlir/IR/OpBase.td"
        def Toy : Dialect { let name = "toy"; let hasConstantMaterializer = 1; }
        class Toy_Op<string mnemonic, list<Trait> traits = []> : Op<Toy, mnemonic, traits # [Pure]>;
        def AddOp : Toy_Op<"add", [Commutative]> { let summary = "Adds"; let arguments = (ins F64:$a); }
        def Box : TypeDef<Toy, "Box"> { let mnemonic = "box"; }
        def Mode : EnumAttr<Toy, I32EnumAttr<"Mode", "", []>, "mode">;"""
    reading = Reader(assume_ods=True).read(write("toy.td", text), [])
    records = Records(reading)
    (op,) = records.derived_from("Op")
    assert (op["opDialect"]["name"], op["opName"], op["summary"]) == ("toy", "add", "Adds")
    assert [each["mnemonic"] for each in records.derived_from("AttrOrTypeDef")] == ["box", "mode"]
    assert (len(reading.problems), [each.name for each in reading.files]) == (1, ["toy.td"])
