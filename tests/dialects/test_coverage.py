"""Every upstream op has its syntax here, and the manual names those whose verifier is missing."""

import inspect
import re
import subprocess
import sys
from pathlib import Path

from support import stock_context

hooks = stock_context().hooks


def all_ops():
    context = stock_context()
    dialects = [context.dialect(name) for name in context.dialect_names]
    return [dialect.op(mnemonic) for dialect in dialects for mnemonic in sorted(dialect.mnemonics)]


def is_read_tolerantly(op):
    if op.name in hooks.op_syntax:
        return False
    if op.format_text is None:
        return op.is_hand_written
    directives = re.findall(r"custom<\s*([\w:<>]+?)>\s*\(", op.format_text)
    return any(hooks.directives.keys().isdisjoint([(op.dialect.name, each), ("builtin", each)]) for each in directives)


def test_no_op_is_read_tolerantly():
    assert [op.name for op in all_ops() if is_read_tolerantly(op)] == []


def test_the_manual_lists_the_ops_with_no_invariant():
    ops = all_ops()
    checked = {name for table in (hooks.invariants, hooks.late_invariants) for name, checks in table.items() if checks}
    manual = (Path(__file__).parents[2] / "docs/dialects.md").read_text("utf-8")
    rows = re.findall(r"^\| `(\w+)` \| (`.*?`) \|", manual, re.M)
    listed = [f"{dialect}.{each}" for dialect, cell in rows for each in re.findall(r"`(.*?)`", cell)]
    assert sorted(listed) == sorted(op.name for op in ops if op.has_verifier and op.name not in checked)


def test_a_traits_invariants_are_loaded_with_every_dialect_that_has_it():
    """Otherwise an op's verdict would depend on which other dialects had been used before."""
    ops = all_ops()
    modules = {
        (op.dialect.name, inspect.unwrap(check).__module__)
        for op in ops
        for table in (hooks.invariants, hooks.late_invariants)
        for key in (op.name, *op.traits)
        for check in table.get(key, ())
    }
    code = "import sys, support; support.stock_context().dialect(sys.argv[1]); print(*sys.modules)"
    for dialect in sorted({dialect for dialect, module in modules if module.split(".")[2] != dialect}):
        loaded = subprocess.check_output(
            [sys.executable, "-c", code, dialect], text=True, cwd=Path(__file__).parents[1]
        ).split()
        assert [module for owner, module in modules if owner == dialect and module not in loaded] == []
