"""A project's `.td` files that are too large, or in UTF-16."""

import os

import pytest

from mlir_ls.base.size import LARGEST_FILE, TOO_LARGE
from mlir_ls.cli import main
from projects import BASE_FILE, OPS_FILE, found_in, installed_includes, opened, toy


def widen(path):
    path.write_text(path.read_text(), "utf-16")


def enlarge(path):
    os.truncate(path, LARGEST_FILE + 1)


@pytest.mark.parametrize("name", [BASE_FILE, OPS_FILE], ids=["included", "root"])
@pytest.mark.parametrize(("spoil", "reason"), [(widen, "this file is not UTF-8"), (enlarge, TOO_LARGE)])
def test_commands_name_it_once(tmp_path, capsys, monkeypatch, name, spoil, reason):
    installed_includes()
    monkeypatch.chdir(toy(tmp_path, 'include "mlir/IR/OpBase.td"\n'))
    spoil(tmp_path / name)
    for command, status in ((["dialects"], 1), (["check", "."], 0)):
        assert main(command) == status
        said = "".join(capsys.readouterr())
        assert f"{name}:1: not read: {reason}" in said
        assert said.count(reason) == 1


def test_its_ops_are_not_called_unknown(tmp_path):
    widen(toy(tmp_path) / OPS_FILE)
    assert found_in(opened(tmp_path), "%0 = toy.negate %f : f32") == []
