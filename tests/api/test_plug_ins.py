import asyncio
import subprocess
import sys
from textwrap import dedent

import pytest
from lsprotocol import types
from pytest_lsp import LanguageClient

DIALECT = """
define_dialect("demo")
define_op("demo.nop", format="attr-dict")
define_op("demo.bad", format="attr-dict")

@invariant("demo.bad")
def never(op):
    yield op.error("is bad")
"""
BAD = "'demo.bad' op is bad"
UNDEFINED = "%x = arith.addi %no, %no : i32\n"


def test_a_plug_in_adds_syntax_types_and_invariants(site):
    site.install("""
        define_dialect("demo")
        define_op("demo.make", results=[{"name": "result"}])
        define_value("!demo.bits", ["width"])

        @value_syntax("!demo.bits", show=lambda type: f"<{type['width']}>")
        def parse_bits(p):
            return {"width": p.delimited("<", p.integer)[0]}

        @syntax("demo.make")
        def parse_make(op):
            op.results([make_type("demo.bits", width=op.integer())])

        @invariant("demo.make")
        def is_even(op):
            if op.type("result")["width"] % 2:
                yield op.error(f"cannot make {op.type('result')}")
    """)
    errors, log = site.check(
        '%a = demo.make 2\n%b = demo.make 3\n"x.use"(%a) : (!demo.bits<2>) -> ()\n%c = demo.make x'
    )
    assert errors == [
        (2, "'demo.make' op cannot make !demo.bits<3>"),
        (4, "custom op 'demo.make' expected integer value"),
    ]
    assert not log


def test_it_may_add_to_an_upstream_dialect(site):
    site.install('invariant("arith.constant")(lambda op: [op.error("is banned")])', dialects=["arith"])
    assert site.check("%a = arith.constant 1 : i32") == ([(1, "'arith.constant' op is banned")], [])


def test_it_is_imported_only_for_its_dialect(site):
    site.install("raise ValueError")
    assert site.check("%a = arith.constant 1 : i32") == ([], [])


def test_rules_without_definitions_leave_the_dialect_unknown(site):
    site.install('invariant("demo.bad")(lambda op: [op.error("is bad")])')
    assert site.check("demo.bad\ndemo.other") == ([], [])


def test_what_it_prints_stays_out_of_the_report(site):
    site.install(DIALECT + 'print("loading")\ninvariant("demo.nop")(lambda op: print("checking"))')
    assert site.check("demo.nop\ndemo.bad") == ([(2, BAD)], ["loading", "checking"])


def test_a_checkout_is_no_plug_in(site):
    site.install("open('ran', 'w')", folder=site.checkout, dialects=["demo", "builtin"])
    assert site.check("demo.nop") == ([], [])
    assert not (site.checkout / "ran").exists()


@pytest.mark.parametrize(
    ("fault", "reason"),
    [
        ("1 / 0", "ZeroDivisionError"),
        ("raise SystemExit(3)", "SystemExit"),
        ("import not_installed", "ModuleNotFoundError"),
        ("def (", "SyntaxError"),
        ("make_type('demo.t')", "inside a hook"),
        ("import pathlib; define_dialect('demo', pathlib.Path('lost.json'))", "lost.json"),
        (
            "import pathlib; f = pathlib.Path('c.json'); f.write_text('{}'); define_dialect('demo', f)",
            "not a catalogue",
        ),
        ("import mlir_ls.dialects.arith; 1 / 0", "ZeroDivisionError"),
        ("define_op('demo.odd', operands=['x'])", "demo.odd"),
        ("define_value('!demo.odd', more_classes=1)", "demo.odd"),
    ],
)
def test_one_that_cannot_load_has_no_effect(site, fault, reason):
    site.install(DIALECT + fault, dialects=["demo", "more"])
    site.install(DIALECT.replace("demo", "fine"), package="fine_rules", dialects=["fine"])
    text = "demo.bad\nmore.op\nfine.bad\n%a = arith.constant 1 : i32\n%b = arith.extsi %a : i32 to i8"
    errors, (line,) = site.check(text)
    assert [number for number, _ in errors] == [3, 5]
    assert "the plug-in 'demo_rules' could not be loaded" in line and reason in line


@pytest.mark.parametrize(
    "hook",
    [
        'invariant("demo.nop")(lambda op: 1 / 0)',
        'invariant("demo.nop")(lambda op: (1 / 0 for _ in "x"))',
        'invariant("demo.nop")(lambda op: ["not a problem"])',
        'invariant("demo.nop")(lambda: ())',
        'invariant("demo.nop")(lambda op: exit(1))',
        'syntax("demo.nop")(lambda op: op.no_such_method())',
        'syntax("demo.nop")(lambda op: op.results(["i32"]))',
        'syntax("demo.nop")(lambda op: op.attributes.update(x=1))',
        'inference("demo.nop")(lambda op: 1 / 0)',
        'attribute_invariant("demo.*")(lambda op: 1 / 0)',
        'signature("demo.nop")(lambda misspelt: Signature())',
        'signature("demo.nop")(lambda: None)',
        'signature("demo.nop")(lambda: Signature(["i32"]))',
        'value_invariant("!demo.t")(lambda type: 1 / 0)',
        'value_syntax("!demo.t", str)(lambda p: None)',
        'value_syntax("!demo.t", str)(lambda p: {"x": []})',
    ],
)
def test_a_hook_that_fails_is_reported_once_and_the_rest_works(site, hook):
    site.install(f'{DIALECT}define_value("!demo.t")\n{hook}')
    errors, (line,) = site.check("demo.nop {demo.a = !demo.t}\ndemo.nop {demo.b = !demo.t}\ndemo.bad\n" + UNDEFINED)
    assert errors[0] == (3, BAD) and [number for number, _ in errors] == [3, 4]
    assert "the plug-in 'demo_rules' failed in <lambda>()" in line


def test_the_report_names_the_line_that_raised(site):
    site.install(DIALECT + "@invariant('demo.nop')\ndef broken(op):\n    op.type('none')")
    _, (line,) = site.check("demo.nop")
    assert "broken()" in line and line.endswith("demo_rules.py:12)")


def test_a_printer_that_fails_costs_no_error(site):
    site.install(
        DIALECT + 'define_value("!demo.t", ["x"])\nvalue_syntax("!demo.t", lambda _: 1 / 0)(lambda p: {"x": 1})'
    )
    ((_, message),), (line,) = site.check('%a = "x.a"() : () -> !demo.t\n%b = arith.addi %a, %a : i32')
    assert "!demo.t<?>" in message and "ZeroDivisionError" in line


@pytest.mark.parametrize("dialect", ["demo", "builtin"])
async def test_the_editor_is_told_once(site, dialect):
    site.install("1 / 0", dialects=[dialect])
    client, shown, published = LanguageClient(), [], asyncio.Queue()
    client.feature(types.WINDOW_SHOW_MESSAGE)(lambda params: shown.append(params.message))
    client.feature(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)(lambda params: published.put_nowait(params))
    await client.start_io(sys.executable, "-m", "mlir_ls", env=site.environment, cwd=site.checkout)
    try:
        await client.initialize_session(types.InitializeParams(types.ClientCapabilities()))
        for name in "ab":
            item = types.TextDocumentItem(f"file:///{name}.mlir", "mlir", 0, f"demo.{name}\n{UNDEFINED}")
            client.text_document_did_open(types.DidOpenTextDocumentParams(item))
            assert "undefined" in [each.code for each in (await asyncio.wait_for(published.get(), 30)).diagnostics]
    finally:
        await client.shutdown_session()
        await client.stop()
    (message,) = shown
    assert "'demo_rules'" in message


SIGNATURES = """
    define_dialect("demo")
    parts = {"operands": [{"name": "x"}, {"name": "rest", "arity": "*"}], "results": [{"name": "result"}]}
    define_op("demo.widen", **parts, format="$x `[` $rest `]` attr-dict `:` type($x)")

    @signature("demo.widen")
    def widen(x):
        if not isinstance(x, IntegerType):
            raise Mismatch(f"cannot widen '{x}'")
        return Signature([x, INDEX], [IntegerType(2 * x.width)])
"""


@pytest.mark.parametrize(
    ("op", "message"),
    [
        ("demo.widen %x[%i] : i8", None),
        ('"demo.widen"(%x, %i) : (i8, index) -> i16', None),
        ('"demo.widen"(%t, %i) : (!x.t, index) -> i16', None),
        ("demo.widen %x[%x] : i8", "expects different type than prior uses: 'index' vs 'i8'"),
        ("demo.widen %i[%i] : index", "'demo.widen' op cannot widen 'index'"),
        ('"demo.widen"(%i, %i) : (index, index) -> i16', "'demo.widen' op cannot widen 'index'"),
        ('"demo.widen"(%x, %x) : (i8, i8) -> i16', "operand #1 ('rest') must be 'index', but got 'i8'"),
        ('"demo.widen"(%x) : (i8) -> i16', "expected 2 operands ('i8', 'index'), but found 1"),
        ("demo.widen %x[%i, %i] : i8", "expected 2 operands ('i8', 'index'), but found 3"),
    ],
)
def test_a_signature_checks_types_and_gives_those_left_out(site, op, message):
    site.install(SIGNATURES)
    errors, log = site.check(
        dedent(f"""\
        func.func @f(%x: i8, %i: index, %t: !x.t) -> i16 {{
          %r = {op}
          return %r : i16
        }}""")
    )
    assert not log
    assert [(line, message in text) for line, text in errors] == [(2, True)] * bool(message), errors


def test_an_inferred_result_has_its_type(site):
    site.install(SIGNATURES)
    text = "func.func @f(%x: i8, %i: index) -> i8 {\n  %r = demo.widen %x[%i] : i8\n  return %r : i8\n}"
    ((line, message),), _ = site.check(text)
    assert line == 3 and "'i8' vs 'i16'" in message


@pytest.mark.parametrize("fault", ["1 / 0", 'invariant("demo.nop")(lambda op: 1 / 0)'])
def test_check_fails_if_a_plug_in_does(site, fault):
    """Also in a worker, and it is then said once."""
    site.install(DIALECT + fault)
    for name in "abc":
        (site.checkout / f"{name}.mlir").write_text("demo.nop\n" * 20_000)
    run = site.python("mlir_ls", "check", ".")
    assert (run.returncode, run.stderr.count("ZeroDivisionError")) == (2, 1)


@pytest.mark.parametrize("name", ["demo.nopp", "deno.nop", "nop"])
def test_a_hook_for_no_op_is_reported(site, name):
    site.install(f'{DIALECT}invariant("{name}", "arith.addi", "IsTerminator")(lambda op: ())')
    errors, (line,) = site.check("demo.bad")
    assert errors == [(1, BAD)] and f"has a hook for '{name}', but there is no such op" in line


def test_it_may_add_to_a_core_trait(site):
    site.install('invariant("Elementwise")(lambda op: [op.error("is banned")])', dialects=["arith"])
    errors, _ = site.check("%a = arith.constant 1 : i32\n%b = arith.addi %a, %a : i32")
    assert errors == [(2, "'arith.addi' op is banned")]


def test_a_plug_in_names_ops_by_a_pattern_and_lists_them(site):
    site.install("""
        define_dialect("demo")
        for name in ("x.a", "x.b", "y"):
            define_op(f"demo.{name}", format="attr-dict")

        @invariant("demo.x.*")
        def never(op):
            yield op.error(f"is one of {len(ops_of('demo'))}")
    """)
    errors, _ = site.check("demo.y\ndemo.x.a\ndemo.x.b")
    assert errors == [(2, "'demo.x.a' op is one of 3"), (3, "'demo.x.b' op is one of 3")]


def test_a_dialect_that_an_analysis_imports_first_keeps_its_rules():
    script = "import mlir_ls.dialects.shared.destinations, mlir_ls.cli; mlir_ls.cli.main(['check', '-'])"
    text = (
        "%v = ub.poison : vector<4xf32>\nlinalg.softmax dimension(0) ins(%v : vector<4xf32>) outs(%v : vector<4xf32>)"
    )
    run = subprocess.run([sys.executable, "-c", script], input=text, capture_output=True, text=True)
    assert "is a tensor or a memref" in run.stdout
