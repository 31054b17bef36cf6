import random
import re
from pathlib import Path

import pytest

from mlir_ls.ide.logs.comparing import difference_of
from pass_logs import SOURCE
from support import mlir_opt

MIXED = (Path(__file__).parents[1] / "documents/mixed.mlir").read_text()


def changes(old, new):
    return [(row.sign, row.text.strip()) for row in difference_of(old, new).rows if row.sign != " "]


@pytest.mark.parametrize("flag", ["debuginfo", "local-scope", "unique-ssa-ids", "value-users"])
@pytest.mark.parametrize("text", [SOURCE, MIXED], ids=["loop", "mixed"])
def test_the_way_it_is_printed_makes_no_difference(text, flag):
    assert changes(mlir_opt(text).stdout, mlir_opt(text, f"--mlir-print-{flag}").stdout) == []


def test_nor_do_line_breaks_comments_or_an_implied_module():
    assert changes("%a = x.y %b,\n    %c : i1 // one\n", "module {\n  %z = x.y %b, %c:i1\n}") == []


def test_one_new_op_is_one_new_line():
    more = SOURCE.replace("  %same =", '  %new = "x.y"() : () -> i1\n  %same =')
    assert changes(mlir_opt(SOURCE).stdout, mlir_opt(more).stdout) == [("+", '%0 = "x.y"() : () -> i1')]


def test_the_users_of_a_replaced_op_are_not_changed():
    assert [sign for sign, _ in changes("%0 = a.b\nx.y %0", "%7 = a.c\nx.y %7")] == ["-", "+"]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('x.y {at = loc("a":1:1)}', 'x.y {at = loc("a":2:1)}'),
        ('x.y "%a"', 'x.y "%b"'),
        ('x.y "a  b // c"', 'x.y "a b // c"'),
        ('x.y "a loc(1)"', 'x.y "a loc(2)"'),
        ("#a = 1\nx.y {k = #a}", "#a = 2\nx.y {k = #a}"),
        ("x.y %free", "x.y %other"),
        ("x.y @f", "x.y @g"),
        ("x.y a b", "x.y ab"),
        ("x.g {\n x.y %a\n}\n%a = x.a\n%b = x.a", "x.g {\n x.y %b\n}\n%a = x.a\n%b = x.a"),
        ("x.f {\n cf.br ^a\n^a:\n x.y\n^b:\n x.y\n}", "x.f {\n cf.br ^b\n^a:\n x.y\n^b:\n x.y\n}"),
        ("%a:2 = x.a\nx.y %a#0", "%a:2 = x.a\nx.y %a#1"),
        ('{-#\n r: { a: "0x01" }\n#-}', '{-#\n r: { a: "0x02" }\n#-}'),
        ("x.a\n// -----\nx.b", "x.a\nx.b"),
    ],
)
def test_no_real_change_is_hidden(old, new):
    assert changes(old, new)


def test_any_other_operand_is_a_change():
    text, rng = mlir_opt(MIXED).stdout, random.Random(0)
    uses = [*re.finditer(r"(?<=[ (\[])%\w+(?=[,)\]]| :)", text)]
    for _ in range(200):
        one, other = rng.sample(uses, 2)
        assert one[0] == other[0] or changes(text, text[: one.start()] + other[0] + text[one.end() :]), (one, other)


def test_aliases_that_expand_without_end_are_compared_quickly():
    chain = "".join(f"#a{n + 1} = [#a{n}, #a{n}]\n" for n in range(80)) + "x.y {k = #a80}"
    assert changes(f"#a0 = 1\n{chain}", f"#a0 = 2\n{chain}") and not changes(f"#a0 = 1\n{chain}", f"#a0 = 1\n{chain}")
