"""Regular expressions are answered rightly or not at all, and never hang."""

import re

import pytest

from mlir_ls.ir.base import Undecided
from mlir_ls.ods.records import Records
from mlir_ls.tablegen.regex import search
from tablegen.judge import read


@pytest.mark.parametrize(
    ("pattern", "text", "is_found"),
    [
        ("^Toy_.*Op$", "Toy_MatrixMultiplyOp", True),
        ("^(add|sub|mul)[if]?(_[a-z]+)?$", "subf_saturating", True),
        ("^v[0-9]+[if][0-9]{1,3}$", "v16f1024", False),
        ("^(ab)+$", "ab" * 100, True),
        ("^(a|b)*$", "abba", True),
        (r"[])|(*]\)", "*)", True),
        ("^[[:xdigit:]]+[[:punct:]]$", "0aF[", True),
    ],
)
def test_ordinary_patterns_are_answered(pattern, text, is_found):
    assert search(pattern, text) is is_found


@pytest.mark.parametrize(
    "pattern",
    [
        "(a+)+b",
        "(a|a)*b",
        "(a?){60}b",
        "(a{1,9}){9,}b",
        ".*" * 20 + "b",
        "a?" * 60 + "b",
        "(?x)(a+) +b",
        "(){999999999}",
    ],
)
def test_what_might_backtrack_for_ever_is_not_tried(pattern):
    with pytest.raises(Undecided):
        search(pattern, "a" * 60)


@pytest.mark.parametrize("pattern", ["(", "a{99999999999}"])
def test_an_invalid_pattern_is_an_error(pattern):
    with pytest.raises(re.error):
        search(pattern, "a")


def test_a_match_that_is_not_tried_costs_only_its_field(tmp_path):
    reading, problems = read(tmp_path, f'def X {{ bit m = !match("{"a" * 60}", "(a+)+b"); int n = 1; }}')
    record = Records(reading).named("X")
    assert (problems, record["m"], record["n"]) == ([], None, 1)
