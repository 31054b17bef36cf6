"""Typing key by key in the real VS Code, with no Escape. The suggestion list must take only its own keys."""

import os
import re
import sysconfig
from contextlib import suppress
from pathlib import Path

import pytest

from projects import OPS, OPS_FILE, toy
from support import mlir_opt, require

try:
    from editors.code_server import PATIENCE, expect, vs_code
except ModuleNotFoundError:
    if os.environ.get("CI") == "true":
        raise
    pytest.skip("playwright is not installed; see `make editor-tools`", allow_module_level=True)

ROOT = Path(__file__).parents[2]
SERVER = Path(sysconfig.get_path("scripts"), "mlir-ls")
# ⏎ is Enter and ⇥ is Tab. ✓ takes the word before it from the list. At ‸ one may wait for the list.
KEYS = (
    "func.func @scale(%a: memref<4x8xf32>, %acc: memref<4x8xf32>) {⏎"
    "%two = arith.constant✓2.0⇥f3‸2⏎"
    "affine.for %i = 0 to 4 {⏎"
    "affine.for %j = 0 to 8 {⏎"
    "%y1 = affine.load %acc[%i, %j] : memref<‸4x8xf32>⏎"
    "%y = arith.mulf %y1, %two : f3‸2⏎"
    "affine.store✓%‸y⇥%‸a⇥%i, %‸j⇥memref<‸4x8xf32>⏎"
    "}⏎}⏎"
    "retur‸n⏎"
    "}"
)
NEST = """\
func.func @scale(%a: memref<4x8xf32>, %acc: memref<4x8xf32>) {
  %two = arith.constant 2.0 : f32
  affine.for %i = 0 to 4 {
    affine.for %j = 0 to 8 {
      %y1 = affine.load %acc[%i, %j] : memref<4x8xf32>
      %y = arith.mulf %y1, %two : f32
      affine.store %y, %a[%i, %j] : memref<4x8xf32>
    }
  }
  return
}"""
NAMES = {"⏎": "Enter", "✓": "Enter", "⇥": "Tab"}


@pytest.fixture(scope="module")
def editor(make, tmp_path_factory):
    for program in ("code-server", "chromium", "npm"):
        require(program)
    make("vsix")
    home, workspace = tmp_path_factory.mktemp("home"), tmp_path_factory.mktemp("workspace")
    (workspace / "first.mlir").touch()
    # VS Code closes and outdents a bracket only if its colouring has caught up, which depends on the machine's load.
    options = {"programs": {"mlir-ls": SERVER}, "settings": {"editor.autoClosingBrackets": "never"}}
    with vs_code(ROOT / "dist/mlir-ls.vsix", home, workspace, "first.mlir", **options) as window:
        window.wait_for_status("is running")
        yield window


@pytest.fixture
def window(editor, request):
    name = re.sub(r"\W", "_", request.node.name) + ".mlir"
    (editor.workspace / name).touch()
    editor.open(name)
    editor.file = editor.workspace / name
    return editor


def focused(window):
    return window.page.locator(".suggest-widget.visible .monaco-list-row.focused .label-name")


def type_keys(window, keys, waits):
    """One who `waits` has the list open on each word that ends in Enter or Tab. One who does not outruns it."""
    for before, word, key in re.findall(r"(.*?)([^ <⏎⇥✓]*)([⏎⇥✓]|$)", keys):
        start, marker, rest = word.partition("‸")
        word = start + rest
        window.type(before + start)
        if waits and marker:
            wait_for_offer(window, word, (before + start)[-1])
        window.type(rest)
        if key == "✓":
            expect(focused(window)).to_have_text(word)
        # VS Code leaves an earlier word's list up until the server answers, which no hand is fast enough to see.
        expect(focused(window).filter(has_not_text=exactly(word))).to_have_count(0)
        window.press(*[NAMES[key]] if key else [])


def wait_for_offer(window, word, last_key):
    """VS Code asks nothing for a key that comes while it waits for another answer, so the key may need repeating."""
    offer = window.suggestions.filter(has_text=exactly(word)).first
    for _ in range(PATIENCE // 3):
        with suppress(AssertionError):
            return expect(offer).to_be_visible(timeout=3000)
        window.press("Backspace")
        window.type(last_key)
    pytest.fail(f"{word} is not offered")


def exactly(text):
    return re.compile(f"^{re.escape(text)}$")


def saved(window):
    window.press("Control+S")
    expect(window.page.locator(".tab.active.dirty")).to_have_count(0)
    return window.file.read_text()


@pytest.mark.parametrize("waits", [True, False])
def test_a_loop_nest(window, waits):
    type_keys(window, KEYS, waits)
    text = saved(window)
    assert [line.lstrip() for line in text.split("\n")] == [line.lstrip() for line in NEST.split("\n")]
    run = mlir_opt(text)
    assert run.returncode == 0, run.stderr


def test_a_quoted_op_has_one_closing_quote(window):
    window.type('"arith.ad')
    expect(focused(window)).to_have_text('"arith.addf"')
    window.press("Enter")
    assert saved(window).startswith('"arith.addf"(%lhs, %rhs) : ')


def test_accepting_a_dialect_lists_its_ops(window):
    window.type("%t = tenso")
    expect(focused(window)).to_have_text("tensor.")
    window.press("Enter")
    expect(window.suggestions.first).to_have_text("tensor.bitcast")


def test_signature_help_goes_with_the_op(window):
    hints = window.page.locator(".parameter-hints-widget.visible")
    window.type("%c = arith.addi %a,")
    expect(hints.locator(".parameter.active")).to_have_text("%rhs")
    window.type(" %b : i32")
    expect(hints).to_have_count(0)


def test_an_op_is_added_broken_mended_and_used(editor):
    toy(editor.workspace)
    editor.open(OPS_FILE)
    editor.press("Control+End")

    def accept(start, word):
        editor.type(start)
        wait_for_offer(editor, word, start[-1])
        expect(focused(editor)).to_have_text(word)
        editor.press("Enter")

    accept("def Toy_ShowOp : Toy_O", "Toy_Op")
    accept('"show", [Commut', "Commutative")
    editor.type("]")
    editor.press("End")
    editor.type(" {\n")
    accept("let argum", "arguments")
    accept(" = (ins Toy_B", "Toy_Box")
    editor.type(":$box);\n")
    accept("let assemblyF", "assemblyFormat")
    accept(' = "$', "$box")
    editor.type(' attr-dict";\n}\n')
    expect(editor.errors).to_have_count(1)
    editor.go_to(OPS.count("\n") + 3, 9)
    editor.hover_until("type of operand #0, named 'box', is not buildable")
    editor.look("format")
    editor.press("Escape")
    editor.command("Auto Fix")
    expect(editor.text).to_contain_text("type($box)")
    expect(editor.errors).to_have_count(0)
    editor.go_to(OPS.count("\n") + 1, 7)
    editor.hover_until("toy.show %box")
    editor.look("definition")

    (editor.workspace / "use.mlir").touch()
    editor.open("use.mlir")
    editor.type("func.func @f(%b: !toy.box<f32>) {\ntoy.show %b : !toy.box<i32>\nreturn\n}")
    editor.go_to(2, 13)
    editor.hover_until("expects different type")


def test_a_loop_is_explained_drawn_and_cut_apart(editor):
    (editor.workspace / "loop.mlir").write_text(
        "func.func @f(%m: memref<9xf32>, %x: f32) {\n"
        "  %unused = arith.negf %x : f32\n"
        "  affine.for %i = 0 to 8 {\n"
        "    %v = affine.load %m[%i] : memref<9xf32>\n"
        "    %sum = arith.addf %v, %x : f32\n"
        "    affine.store %sum, %m[%i + 1] : memref<9xf32>\n"
        "  }\n  return\n}\n"
    )
    editor.open("loop.mlir")
    expect(editor.text).to_contain_text("sequential")
    editor.go_to(3, 8)
    editor.hover_until("read after write")
    editor.look("loop")
    editor.press("Escape")

    editor.go_to(6, 8)
    editor.command("Show Graph of This Function or Op")
    graph = editor.page.frame_locator("iframe.webview").frame_locator("#active-frame")
    expect(graph.locator("#L4")).to_contain_text("affine.load")
    editor.look("graph")
    graph.locator("#L5").click()
    expect(editor.page.locator(".statusbar")).to_contain_text("Ln 5, Col 1")

    editor.press("Shift+ArrowDown", "Control+.")
    editor.page.locator(".action-widget .monaco-list-row", has_text="Extract to function").wait_for()
    editor.look("actions")
    editor.press("Enter")
    expect(editor.text).to_contain_text("call @extracted(%v, %x)")
    editor.look("extracted")
