"""What was read is read again when it should be, and only then."""

import os
import time

import pytest

from mlir_ls.documents.document import Document
from mlir_ls.ide.diagnostics.reports import diagnostics
from mlir_ls.project import disk_cache
from mlir_ls.project.definitions import read_definitions
from mlir_ls.project.discovery import Discovery
from projects import BASE, BASE_FILE, OPS, OPS_FILE, found_in, opened, toy, write

MADE = 'def Toy_MadeOp : Toy_Op<"made"> { let assemblyFormat = "attr-dict"; }'


def test_an_include_that_is_generated_later_is_seen(tmp_path):
    write(tmp_path, {"made/.keep": ""})
    root = toy(tmp_path / "p", 'include "deep/Made.inc"', **{"mlir-ls.toml": 'include = ["../made"]'})
    assert found_in(opened(root), "toy.made %f") == []
    write(tmp_path, {"made/deep/Made.inc": MADE})
    assert found_in(opened(root), "toy.made %f")[0].startswith("error")


@pytest.mark.parametrize(
    ("text", "is_open"),
    [
        (f'include "other/Gone.td"\ninclude "{OPS_FILE}"', False),
        (f'include "{OPS_FILE}"\ninclude "other/Gone.td"', False),
        (f'include "{OPS_FILE}"\ninclude "gen/ToyMoreOps.td"', True),
        (f'include "{OPS_FILE}"\ninclude "other/Gone.td"\ndef Lost : Gone_Op<"lost">;', True),
    ],
)
def test_a_missing_include_excuses_only_the_dialect_that_it_may_add_to(tmp_path, text, is_open):
    project = opened(toy(tmp_path, **{"Patterns.td": text}))
    assert (found_in(project, "toy.never_heard_of") == []) is is_open


def test_a_copy_of_mlir_with_no_builtin_dialect(tmp_path):
    old = 'def Old : Dialect { let name = "old"; }\ndef Old_Op : Op<Old, "op">;'
    base = "class Dialect { string name; }\nclass Op<Dialect d, string m> { Dialect opDialect = d; string opName = m; }"
    files = {"include/mlir/IR/OpBase.td": base, "include/mlir/Old.td": f'include "mlir/IR/OpBase.td"\n{old}'}
    project = opened(write(tmp_path, files))
    assert project.context.dialect_names == ["builtin", "old"]
    found = diagnostics(
        Document('module {\n  "x.a"() : () -> vector<4xf32>\n  "x.b"() : () -> vector<0xf32>\n}', project.context)
    )
    assert [each.range.start.line for each in found if each.severity == "error"] == [2]


def test_new_definitions_drop_only_the_fragments_that_use_them(tmp_path):
    wrap = 'def Wrap : Dialect { let name = "wrap"; }\ndef Wrap_Op : Op<Wrap, "op"> { let results = (outs Toy_Box); }'
    other = BASE.replace("TOY", "OTHER").replace("Toy", "Other").replace("toy", "other")
    project = opened(toy(tmp_path, wrap, **{"Other.td": other}))
    uses = ["!toy.box<i8>", "!wrap.x", "!other.box<i8>", "!llvm.ptr"]
    functions = (f"func.func @f(%a: {type}) -> {type} {{\n  return %a : {type}\n}}" for type in uses)
    document = Document("\n// -----\n".join(functions), project.context)
    document.read()

    write(tmp_path, {BASE_FILE: BASE.replace('"box"', '"crate"'), OPS_FILE: OPS + wrap})
    discovery = Discovery(tmp_path)
    assert document.forget(project.adopt(discovery, read_definitions(discovery, {})))
    assert [fragment.is_read for fragment in document.fragments] == [False, False, True, True]
    # What stayed still has the same types as what is read from now on.
    document.set_text("\n".join(document.lines).replace("return %a :", "func.return %a  :"))
    assert {each.range.start.line for each in diagnostics(document) if each.severity == "error"} == {0, 1}


def test_the_cache_drops_what_is_old_or_does_not_fit(cache_folder, monkeypatch):
    def store(name):
        before = set(cache_folder.glob("*"))
        disk_cache.cached(name, None, lambda: ("x" * 1000, {}))
        (entry,) = set(cache_folder.glob("*")) - before
        return entry

    def age(entry, days):
        os.utime(entry, (0, time.time() - days * 24 * 3600))

    ancient, old, used = map(store, "abc")
    for entry, days in ((ancient, 40), (old, 20), (used, 25)):
        age(entry, days)
    disk_cache.cached("c", None, lambda: pytest.fail("it is read again"))
    newer = store("d")
    assert set(cache_folder.iterdir()) == {old, used, newer}
    monkeypatch.setattr(disk_cache, "_MOST_BYTES", 3500)
    newest = store("e")
    assert set(cache_folder.iterdir()) == {used, newer, newest}


def test_a_failed_write_to_the_cache_leaves_nothing(cache_folder, monkeypatch):
    def fail(*_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "replace", fail)
    assert disk_cache.cached("a", None, lambda: (1, {})) == (1, {})
    assert list(cache_folder.iterdir()) == []
