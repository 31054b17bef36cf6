"""Coverage-guided fuzzing: `python tests/fuzz.py {mlir,edits,tablegen} SECONDS FINDINGS_DIR`. It needs atheris.

The first input for each place that raises is kept in the findings folder, and the run goes on.
"""

import random
import sys
import tempfile
import traceback
import zlib
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["mlir_ls"]):
    from documents.edits import check_edits
    from mlir_ls.base.positions import Position, Range
    from mlir_ls.documents.document import Document
    from mlir_ls.ide.completion import complete
    from mlir_ls.ide.completion.signature_help import signature_help
    from mlir_ls.ide.diagnostics.findings import all_findings
    from mlir_ls.ide.diagnostics.reports import diagnostics
    from mlir_ls.ide.navigation import definitions as navigation
    from mlir_ls.ide.navigation import folding, outline
    from mlir_ls.ide.presentation import hover, inlay_hints, semantic_tokens
    from mlir_ls.ide.refactoring import formatting, quick_fixes
    from mlir_ls.project.project import Project
    from mlir_ls.tablegen.checks import field_problems
    from mlir_ls.tablegen.reader import Reader

    CONTEXT = Project().context
    for dialect in CONTEXT.dialect_names:
        CONTEXT.dialect(dialect)

TESTS = Path(__file__).parent
TABLEGEN_SEED = """
class A<int n, list<string> l = ["a"]> { int x = !add(n, 1); bits<4> b = {1, 0, 1, 0}; string s = NAME # l[0]; }
multiclass M<dag d> { def _a : A<n = 1>; let x = !size(d) in def _b : A<!if(!empty(d), 2, 3)>; }
def ins; defm m : M<(ins 1:$a, "s":$b)>;
defset list<A> all = { foreach i = 0...2 in if !lt(i, 2) then def e # i : A<i> { let b{1-0} = 3; } }
defvar v = !foldl(0, all, sum, each, !add(sum, each.x));
assert !gt(v, 0), !interleave(!foreach(e, all, !cast<string>(e)), ", ");
#ifdef X
#else
def z { code c = [{ text }]; string t = !cond(!eq(v, 1): "one", true: !substr("many", 1)); }
#endif
"""


def fuzz_mlir(text, rng):
    document = Document(text, CONTEXT)
    found = diagnostics(document) + all_findings(document)
    assert all(each.range.start <= each.range.end and each.range.end.line < len(document.lines) for each in found)
    for feature in (outline.outline, folding.folds, semantic_tokens.all_tokens, formatting.formatting_edits):
        feature(document)
    inlay_hints.inlay_hints(document, 0, len(document.lines))
    line = rng.randrange(len(document.lines))
    position = Position(line, rng.randint(0, len(document.lines[line])))
    for request in (hover.hover, navigation.definition, complete, signature_help):
        request(document, position)
    navigation.references(document, position, include_definition=True)
    quick_fixes.quick_fixes(document, found[0].range if found else Range(position, position))


def fuzz_edits(text, rng):
    check_edits(rng, Document(text, CONTEXT), 4, lambda fresh: Document(fresh, CONTEXT))


def fuzz_tablegen(text, _):
    path = TESTS / "fuzzed.td"
    reading = Reader(overlay={path: text}).read(path, [])
    field_problems(reading, reading.files[0])


def main(name, seconds, findings):
    target, seen = globals()[f"fuzz_{name}"], set()
    Path(findings).mkdir(parents=True, exist_ok=True)

    def run(data):
        try:
            target(data.decode(errors="replace"), random.Random(zlib.crc32(data)))
        except Exception as error:
            frame = traceback.extract_tb(error.__traceback__)[-1]
            if (place := f"{name}-{Path(frame.filename).stem}-{frame.lineno}") not in seen:
                seen.add(place)
                Path(findings, place).write_bytes(data)
                Path(findings, f"{place}.trace").write_text(traceback.format_exc(), errors="replace")

    parts = [part for path in sorted(TESTS.rglob("*.mlir")) for part in path.read_text("utf-8").split("// -----\n")]
    with tempfile.TemporaryDirectory() as corpus:
        for number, seed in enumerate([TABLEGEN_SEED] if name == "tablegen" else parts):
            Path(corpus, str(number)).write_text(seed, "utf-8")
        limits = [f"-max_total_time={seconds}", "-max_len=3000", "-timeout=20", f"-artifact_prefix={findings}/"]
        atheris.Setup([sys.argv[0], corpus, *limits], run)
        atheris.Fuzz()


if __name__ == "__main__":
    main(*sys.argv[1:])
