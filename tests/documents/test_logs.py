import pytest

from mlir_ls.base.positions import Position, Range
from mlir_ls.documents.logs.banners import banner_of
from mlir_ls.documents.logs.log import StoredLog
from mlir_ls.ide.diagnostics.reports import diagnostics
from mlir_ls.ide.navigation.definitions import definition
from mlir_ls.ide.navigation.folding import folds
from mlir_ls.ide.navigation.links import links
from mlir_ls.ide.navigation.outline import outline
from mlir_ls.ide.refactoring.formatting import formatting_edits
from pass_logs import PIPELINE, SOURCE, STATUSES, log_of, position_of
from support import document, mlir_opt

STYLES = [
    "", "--mlir-print-debuginfo", "--mlir-print-debuginfo --mlir-pretty-debuginfo", "--mlir-print-op-generic",
    "--mlir-print-value-users", "--mlir-print-local-scope", "--mlir-timing --mlir-pass-statistics --dump-pass-pipeline",
]  # fmt: skip


@pytest.mark.parametrize(
    ("line", "flag", "is_failed"),
    [
        ("// -----// IR Dump After CSE (cse) //----- //", "cse", False),
        ("// -----// IR Dump After Lower Failed (lower) //----- //", "lower", True),
        (
            "// -----// IR Dump Before InlinerPass: inline{a=1 b=c } ('builtin.module' operation) //----- //",
            "inline",
            False,
        ),
        ("// *** IR Dump After (anonymous namespace)::Mine ***", "(anonymous namespace)::Mine", False),
        ("[rank0]: // -----// IR Dump After CSEPass: cse //----- //", "cse", False),
    ],
)
def test_banners_old_and_new(line, flag, is_failed):
    assert banner_of(line)[2:4] == (flag, is_failed)


@pytest.mark.parametrize(
    "line", ["// CHECK: // -----// IR Dump After CSE //----- //", "*** IR Dump After GVN on f ***"]
)
def test_what_is_no_banner(line):
    assert banner_of(line) is None


@pytest.mark.parametrize("style", STYLES)
def test_every_style_has_the_same_statuses_and_no_error(style):
    opened = document(log_of(*style.split()))
    assert [(dump.title, dump.status) for dump in opened.log.dumps] == STATUSES
    assert diagnostics(opened) == []
    assert [each for fragment in opened.fragments for each in fragment.all_problems] == []


def test_skipped_regions_and_the_whole_module_are_read():
    assert diagnostics(document(log_of("--mlir-print-skip-regions"))) == []
    dumps = document(log_of("--mlir-print-ir-module-scope")).log.dumps
    assert [(each.title, each.status) for each in dumps][1:3] == [
        ("cse @helper", "unchanged"),
        ("canonicalize @main", "changed"),
    ]


def test_a_dump_before_a_pass_blames_the_pass_before_it():
    run = mlir_opt(SOURCE, "--canonicalize", "--cse", "--mlir-print-ir-before-all")
    assert [dump.verdict for dump in document(run.stderr).log.dumps] == ["first", "changed by canonicalize"]


def test_a_prefix_whose_numbers_differ_is_passed_over():
    text = "".join(f"[{9 + number % 3}:00 pid] {line}\n" for number, line in enumerate(log_of().splitlines()))
    opened = document(text)
    assert [(dump.title, dump.status) for dump in opened.log.dumps] == STATUSES
    target = definition(opened, position_of(opened, "return %0", 8))
    assert opened.lines[target.start.line][target.start.column :].startswith("%0 = ")
    assert formatting_edits(opened) == []


def test_prefixed_ir_needs_no_banner():
    text = '(Worker 7) func.func @f(%a: i1) {\n(Worker 7)   cf.assert %a, ""\n(Worker 7)   return\n(Worker 7) }'
    assert diagnostics(document(text)) == [] and definition(document(text), Position(1, 24)).start == (0, 24)


def test_the_final_output_is_no_part_of_the_last_dump():
    opened = document(log_of() + mlir_opt(SOURCE, PIPELINE).stdout)
    assert len(opened.fragments) == len(STATUSES) + 1 and opened.log.dumps[-1].status == STATUSES[-1][1]


def test_only_what_an_edit_breaks_is_an_error():
    opened = document(log_of().replace("arith.addi", "arith.adddi"))
    assert diagnostics(opened) == []
    place = position_of(opened, "call @helper(%", 14)
    opened.edit(Range(place, place), "x")
    assert [(each.range.start.line, each.code) for each in diagnostics(opened)] == [(place.line, "undefined")]


def test_one_dump_is_checked_without_its_parent():
    text = "// -----// IR Dump After CSE (cse) //----- //\nfunc.func @f() {\n  call @g(%x) : (i1) -> ()\n  return\n}"
    assert [each.message for each in diagnostics(document(text))] == ["use of undeclared SSA value name"]


def test_the_compilers_error_is_marked_and_its_place_is_a_link(tmp_path):
    (tmp_path / "a.mlir").write_text("")
    failure = 'a.mlir:6:5: error: it broke\n    some.op %x\n    ^\na.mlir:6:5: note: see current operation: "x.y"()\n'
    text = log_of() + failure + "// -----// IR Dump After Lower Failed (lower) //----- //\nmodule {\n}\n"
    opened = document(text)
    assert [(each.severity, each.message) for each in diagnostics(opened)] == [("error", "it broke")]
    assert {(each.path.name, each.line) for each in links(opened, [tmp_path])} == {("a.mlir", 6)}
    assert outline(opened)[-1].detail == "failed"


def test_values_that_the_printer_could_not_name_get_one_message():
    opened = document('"arith.addi"(<<UNKNOWN SSA VALUE>>, <<UNKNOWN SSA VALUE>>) : (i1, i1) -> i1')
    assert [(each.severity, each.range.start) for each in diagnostics(opened)] == [("warning", (0, 13))]


def test_a_symbol_comes_from_an_earlier_dump():
    opened = document(log_of())
    use = position_of(opened, "call @helper", 7)
    target = definition(opened, use).start
    assert target.line < use.line and "func.func private @helper" in opened.lines[target.line]


def test_the_outline_and_the_folds_tell_the_unchanged_dumps():
    opened = document(log_of())
    assert [(each.name, each.detail) for each in outline(opened)] == STATUSES
    unchanged = [dump.line for dump in opened.log.dumps if dump.status == "unchanged"]
    assert [fold.first for fold in folds(opened) if fold.is_unchanged] == unchanged


def test_a_file_that_grows_and_is_cut_off_ends_as_one_read_whole(tmp_path):
    content, log = log_of().encode(), StoredLog(tmp_path / "a.log")
    for size in [*range(0, len(content), 97), len(content)]:
        log.path.write_bytes(content[:size])
        log.update()
    assert [(dump.title, dump.status, dump.line) for dump in log.dumps] == [
        (dump.title, dump.status, dump.line) for dump in document(content.decode()).log.dumps
    ]


def test_a_folder_of_dumps_is_one_log(tmp_path):
    log_of(f"--mlir-print-ir-tree-dir={tmp_path}")
    log = StoredLog(tmp_path)
    log.update()
    assert sorted((dump.title, dump.status) for dump in log.dumps) == sorted(STATUSES)
