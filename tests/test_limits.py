"""Huge and deep inputs, through `check` and the server. The caps turn a runaway into a failure, and time nothing."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

sys.path.append(str(Path(__file__).parents[1] / "scripts"))
from lsp_client import Document, Session, span

CAPPED = """
import resource, signal, sys
from mlir_ls.cli import main
resource.setrlimit(resource.RLIMIT_AS, (2 << 30, 2 << 30))
signal.alarm(300)
sys.exit(main())
"""
COMMAND = [sys.executable, "-c", CAPPED]
MOST_SHOWN = 1000

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces a cap on memory")


def function(body="", type="i32"):
    return f"func.func @f(%x: {type}) {{\n{body}\nreturn\n}}\n"


def attribute(value):
    return f"module attributes {{a.b = {value}}} {{\n}}\n"


def numbered(template, count, separator="\n"):
    return separator.join(template.replace("N", str(number)) for number in range(count))


def nested(opening, core, closing, depth):
    return opening * depth + core + closing * depth


NESTS = {
    "types": lambda depth: function(type=nested("tuple<", "i8", ">", depth)),
    "function types": lambda depth: function(type=nested("(", "i8", ") -> i8", depth)),
    "arrays": lambda depth: attribute(nested("[", "", "]", depth)),
    "affine": lambda depth: attribute(f"affine_map<(d0) -> ({nested('(', 'd0', ')', depth)})>"),
    "locations": lambda depth: "module {} loc(" + nested('"a"(', "unknown", ")", depth) + ")\n",
}
TABLEGEN_NESTS = {
    "lists": lambda depth: f"defvar a = {nested('[', '1', ']', depth)};\n",
    "operators": lambda depth: f"def X {{ int a = {nested('!add(1, ', '1', ')', depth)}; }}\n",
    "statements": lambda depth: nested("if 1 then {\n", "def X;\n", "}\n", depth),
}
VALID = {
    "a constant of 50 MB": lambda: function(f'arith.constant dense<"0x{"AB" * 25_000_000}"> : tensor<25000000xi8>'),
    "a map of 10,000 terms": lambda: attribute(f"affine_map<(d0) -> ({numbered('d0 * N', 10_000, ' + ')})>"),
    "a line of a million characters": lambda: function(f"math.absi %x {' ' * 500_000} : i32 // {'a ' * 250_000}"),
    "the widest integer": lambda: function(f"arith.constant -{'9' * 5000} : i16777215"),
    "a splat of 10^18 elements": lambda: function(f"arith.constant dense<1> : tensor<{10**9}x{10**9}xi8>"),
}
ABSURD = {
    "result count": (f'%a:{"9" * 5000} = "func.call"() : () -> ()', "limit"),
    "result number": (function(f"math.absi %x#{'9' * 5000} : i32"), "undefined"),
    "integer width": (function(type=f"i{'9' * 5000}"), "invalid-type"),
    "integer": (function(f"arith.constant {'9' * 5000} : i32"), "invalid-attribute"),
    "extent": (function(type=f"tensor<{'9' * 5000}xf32>"), "syntax"),
    "op name": (function(f"arith.{'a' * 100_000}"), "unknown-op"),
}
PILES = ["module {\n", "}\n", "arith.addi (\n", "arith.constant [", "arith.constant dense<[\n", '"a\n', "({[<)}]>\n"]


@pytest.fixture(scope="module")
def server():
    with Session(COMMAND) as session:
        yield session


def complete_diagnostics(document):
    """Those of a big file come bit by bit, until it is checked. A code action waits for that."""
    document.ask("codeAction", range=span((0, 0), (0, 0)), context={"diagnostics": [], "only": ["quickfix"]})
    document.session.send(document.change((0, 0), (0, 0), ""))
    return document.diagnostics()


def served(server, text, uri="untitled:a.mlir"):
    """The diagnostics on opening, once the server has also answered requests and an edit."""
    document = Document(server, uri, text)
    found = complete_diagnostics(document)
    place = ((len(document.lines) - 1) // 2, 3)
    assert len(json.dumps(document.ask("hover", place))) < 10_000
    document.ask("completion", place)
    document.ask("semanticTokens/full")
    document.ask("formatting", options={"tabSize": 2, "insertSpaces": True})
    assert document.edit((0, 0), (0, 0), "?\n")
    document.close()
    return found


def reported(server, text):
    """The codes and messages, on which `check` and the server agree."""
    run = subprocess.run([*COMMAND, "check", "--format=json", "-"], input=text, capture_output=True, text=True)
    assert (run.returncode in (0, 1), run.stderr) == (True, "")
    checked, opened = (
        [(each["code"], each["message"]) for each in found] for found in (json.loads(run.stdout), served(server, text))
    )
    assert sorted(checked) == sorted(opened)
    assert all(len(message) < 2100 for _, message in checked)
    return checked


@pytest.mark.parametrize("name", NESTS)
def test_nesting(server, name):
    assert reported(server, NESTS[name](500)) == []
    assert [code for code, _ in reported(server, NESTS[name](20_000))] == ["limit"]


def test_nesting_of_regions(server):
    assert reported(server, nested("module {\n", "", "}\n", 500)) == []
    assert reported(server, nested("module {\n", "", "}\n", 501)) == [
        ("limit", "regions are nested more than 500 deep")
    ]


@pytest.mark.parametrize("name", TABLEGEN_NESTS)
def test_nesting_in_tablegen(server, name):
    assert served(server, TABLEGEN_NESTS[name](500), "untitled:a.td") == []
    (error,) = served(server, TABLEGEN_NESTS[name](20_000), "untitled:a.td")
    assert "deep" in error["message"]


@pytest.mark.parametrize("name", VALID)
def test_what_is_big_but_valid(server, name):
    assert reported(server, VALID[name]()) == []


@pytest.mark.parametrize("name", ABSURD)
def test_what_is_absurd_gets_one_error(server, name):
    text, code = ABSURD[name]
    assert [each for each, _ in reported(server, text)] == [code]


def test_100_000_errors_are_cut_with_a_count(server):
    document = Document(server, "untitled:a.mlir", function(numbered("math.absi %uN : i32", 100_000)))
    found = [(each["code"], each["message"]) for each in complete_diagnostics(document)]
    document.close()
    assert len(found) == MOST_SHOWN + 1
    assert ("limit", "99000 more ops below have errors") in found


@pytest.mark.parametrize("piece", PILES)
def test_thousands_of_unbalanced_brackets(server, piece):
    assert 0 < len(reported(server, piece * 3000)) <= MOST_SHOWN + 1


def chain(sigil, first, step, count):
    steps = (f"{sigil}a{n + 1} = {step.format(f'{sigil}a{n}')}\n" for n in range(count))
    return f"{sigil}a0 = {first}\n{''.join(steps)}"


def test_a_lost_definition_with_100_000_uses(server):
    assert "undefined" in dict(reported(server, function("math.absi %lost : i32\n" * 100_000)))


def test_many_errors_on_one_line(server):
    assert len(reported(server, function(numbered("math.absi %uN : i32", 40_000, " ")))) == MOST_SHOWN + 1


def test_an_edit_at_the_head_of_a_chain_of_aliases(server):
    document = Document(server, "untitled:a.mlir", chain("#", 'loc("a":1:1)', 'loc("n"({0}))', 5000))
    assert document.edit((0, 11), (0, 11), "b") == []
    document.close()


@pytest.mark.parametrize(
    "text",
    [
        function(type=nested("!async.value<", "i8", ">", 20_000)),
        nested("module {\n", "", "}\n", 20_000),
        attribute(nested("{a = ", "1", "}", 20_000)),
    ],
    ids=["dialect types", "regions", "dictionaries"],
)
def test_far_past_the_limit_of_nesting(server, text):
    assert [code for code, _ in reported(server, text)] == ["limit"]
