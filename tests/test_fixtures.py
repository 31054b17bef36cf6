"""Every `.mlir` file under `tests` has just the errors that its `expected-error` comments name, for us and for the
compiler alike."""

import re
from pathlib import Path

import pytest

from support import compiler_errors, errors

TESTS = Path(__file__).parent
FIXTURES = sorted(TESTS.rglob("*.mlir"))
EXPECTATION = re.compile(r"//\s*expected-error\s*(?:@([+-]\d+))?\s*\{\{(.*)\}\}")


def surprises(text, found):
    """The expectations that no error meets, and the errors that meet none."""
    found, unmet = list(found), []
    for number, line in enumerate(text.split("\n"), 1):
        if match := EXPECTATION.search(line):
            target = number + int(match[1] or 0)
            error = next((each for each in found if each[0] == target and match[2] in each[1]), None)
            found.remove(error) if error else unmet.append(f"{target}: missing: {match[2]}")
    return unmet + [f"{line}: unexpected: {message}" for line, message in found]


@pytest.mark.parametrize("judge", [errors, compiler_errors], ids=["ours", "compiler"])
@pytest.mark.parametrize("path", FIXTURES, ids=lambda path: path.relative_to(TESTS).as_posix())
def test_errors_are_those_expected(path, judge):
    text = path.read_text("utf-8")
    found = surprises(text, judge(text))
    assert not found, "\n".join(found)
