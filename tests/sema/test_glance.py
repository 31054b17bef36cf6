import re
from pathlib import Path

import pytest

from mlir_ls.base.positions import Position
from mlir_ls.ide.navigation.definitions import definition, early_definition
from support import document

TESTS = Path(__file__).parents[1]
FILES = [TESTS / "documents/mixed.mlir", *sorted((TESTS / "dialects/fixtures").glob("*.mlir"))[::4]]


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.stem)
def test_an_early_answer_is_the_one_that_reading_gives(path):
    opened = document(path.read_text("utf-8"))
    places = [Position(n, each.start() + 1) for n, line in enumerate(opened.lines) for each in re.finditer("%", line)]
    early = {place: early_definition(opened, place) for place in places}
    assert [place for place, found in early.items() if found and found != definition(opened, place)] == []
    assert any(early.values()) or path != FILES[0]
