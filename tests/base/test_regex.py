"""Regular expressions are answered rightly, and never hang."""

import pytest

from mlir_ls.base.regex import PatternError, search
from mlir_ls.ods.extraction.records import Records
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
    ],
)
def test_what_would_backtrack_for_ever_is_answered(pattern):
    assert not search(pattern, "a" * 60)


@pytest.mark.parametrize("pattern", ["(", "a{99999}", "[b-a]"])
def test_an_invalid_pattern_is_an_error(pattern):
    with pytest.raises(PatternError):
        search(pattern, "a")


def test_tablegen_matches_with_it(tmp_path):
    reading, problems = read(tmp_path, f'def X {{ bit m = !match("{"a" * 60}", "(a+)+b"); int n = 1; }}')
    record = Records(reading).named("X")
    assert (problems, record["m"], record["n"]) == ([], 0, 1)
