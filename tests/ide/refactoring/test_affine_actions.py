"""Simplifying, extracting and inlining maps."""

import pytest

from mlir_ls.base.positions import Range
from mlir_ls.ide.refactoring.affine_actions import extract_map, inline_alias, simplify_map
from support import at_cursor, errors

MAP = "affine_map<(d0) -> (d0 + 1)>"
HERE = f"‸{MAP}"


def op(attribute):
    return f'"x.y"() {{a = {attribute}}} : () -> ()\n'


def after(provider, marked):
    """The text after the one action, or None if none is offered."""
    opened, position = at_cursor(marked)
    actions = list(provider(opened, Range(position, position)))
    if not actions:
        return None
    for edit in sorted(actions[0].edits, reverse=True):
        opened.edit(*edit)
    assert errors("\n".join(opened.lines)) == []
    return "\n".join(opened.lines)


@pytest.mark.parametrize(
    ("provider", "marked", "wanted"),
    [
        (simplify_map, op("‸affine_map<(i)[d0] -> (i + d0 +\n i)>"), op("affine_map<(i)[d0] -> (i * 2 + d0)>")),
        (simplify_map, op("affine_set<(x) : ((x) >= 0, ‸x >= 2)>"), op("affine_set<(x) : (x - 2 >= 0)>")),
        (
            simplify_map,
            f"#a = affine_map<(d0) -> ((d0 + 1) * 2 - d0 - 1)>\n#b = #a\n{op('#‸b')}",
            f"#a = {MAP}\n#b = #a\n{op('#b')}",
        ),
        (simplify_map, op(HERE), None),
        (simplify_map, op("‸affine_map<(i, j) -> (i + j // why\n + i)>"), None),
        (extract_map, f"// RUN: x\n// About it.\n{op(HERE)}", f"// RUN: x\n#map = {MAP}\n// About it.\n{op('#map')}"),
        (extract_map, f"#a = {MAP}\n{op('‸affine_map<(i) -> (1 + i)>')}", f"#a = {MAP}\n{op('#a')}"),
        (extract_map, f"{op(HERE)}#map = {MAP}", f"#map1 = {MAP}\n{op('#map1')}#map = {MAP}"),
        (
            extract_map,
            f"#a = {MAP}\n// -----\nmodule {{\n{op(HERE)}}}",
            f"#a = {MAP}\n// -----\n#map = {MAP}\nmodule {{\n{op('#map')}}}",
        ),
        (
            extract_map,
            f"#map = affine_map<() -> ()> // none\n\n!t = memref<4xf32, {HERE}>",
            f"#map = affine_map<() -> ()> // none\n#map1 = {MAP}\n\n!t = memref<4xf32, #map1>",
        ),
        (extract_map, f"#a = {HERE}", None),
        (inline_alias, f"#a = {MAP}\n{op('[#‸a, #a]')}", f"#a = {MAP}\n{op(f'[{MAP}, #a]')}"),
        (
            inline_alias,
            f"#‸a = {MAP}\n{op('[#a, memref<4xf32, #a>]')}{op('memref<4xf32, #a>')}",
            op(f"[{MAP}, memref<4xf32, {MAP}>]") + op(f"memref<4xf32, {MAP}>"),
        ),
        (inline_alias, f"#‸a = {MAP} // kept\n{op('#a')}", f" // kept\n{op(MAP)}"),
        (inline_alias, f"#‸a = 4\n{op('#a')}", None),
    ],
)
def test_actions(provider, marked, wanted):
    assert after(provider, marked) == wanted


def test_a_new_line_ends_as_the_others_do():
    opened, position = at_cursor(op(HERE).replace("\n", "\r\n"))
    (action,) = extract_map(opened, Range(position, position))
    assert action.edits[0].text == f"#map = {MAP}\r\n"


def test_inlining_a_definition_on_the_last_line_stays_within_the_text():
    assert after(inline_alias, f"{op('#a')}#‸a = {MAP}") == op(MAP)


@pytest.mark.parametrize("string", ["a", "http://a"])
def test_a_definition_stays_if_some_mention_is_no_known_use(string):
    assert after(inline_alias, f"#‸a = {MAP}\n" + op("#a") + op(f'"{string}", b = "#a"')) is None


@pytest.mark.parametrize(
    "around",
    ["#paint.mix<[{}]>", "!paint.pot<2,\n {}>", "#paint<mix {}>", "tensor<2xf32, #paint.mix<memref<2xf32, {}>>>"],
)
def test_the_text_of_an_unknown_dialects_value_is_left_alone(around):
    assert after(inline_alias, f"#a = {MAP}\n" + op(around.format("#‸a"))) is None
    assert after(inline_alias, f"#a = {MAP}\n#b = {around.format('#‸a')}") is None
    assert after(inline_alias, f"#a = {MAP}\npaint.op {{\n  paint.end\n}} {around.format('#‸a')}") is None
    assert after(inline_alias, f"#‸a = {MAP}\n" + op("#a") + op(around.format("#a"))) is None
    assert after(extract_map, op(around.format(HERE))) is None
    assert after(simplify_map, op(around.format("‸affine_map<(i, j) -> (i + j + i)>"))) is None


def test_a_map_beside_an_unknown_dialects_value_is_still_inlined():
    marked = f"#a = {MAP}\n" + op("[#paint.mix<#a>, #‸a, !paint.pot<#a>]")
    assert after(inline_alias, marked) == marked.replace("#‸a", MAP)
