"""Measures how many of the places where a dialect reports an error are reached by the fixtures.

A place counts if the message that it made is one that its section of a fixture expects. The tests put each fixture to
mlir-opt, so the compiler vouches for every place that counts.
"""

from __future__ import annotations

import argparse
import ast
import builtins
import importlib.util
import re
import sys
from collections import Counter
from collections.abc import Callable, Iterator
from importlib.machinery import SourceFileLoader
from pathlib import Path
from types import CodeType
from typing import Any, NamedTuple, cast

FIXTURES = Path(__file__).parents[1] / "tests"
DIALECTS = Path(str(importlib.util.find_spec("mlir_ls").origin)).parent / "dialects"  # type: ignore[union-attr]
REPORTING_METHODS = {"error", "plain_error", "symbol_error", "fail", "reject", "missing"}
MESSAGE_GENERATORS = {"Iterable[str]", "Iterator[str]", "Faults"}


class Site(NamedTuple):
    path: str
    line: int
    column: int

    @property
    def dialect(self) -> str:
        return Path(self.path).relative_to(DIALECTS).parts[0].removesuffix(".py")


class Instrumenter(ast.NodeTransformer):
    """Wraps each expression that makes an error in a call of `at_site`."""

    def __init__(self, path: str) -> None:
        self.sites: list[Site] = []
        self._path = path
        self._yields_messages = False

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        outer = self._yields_messages
        self._yields_messages = node.returns is not None and ast.unparse(node.returns) in MESSAGE_GENERATORS
        self.generic_visit(node)
        self._yields_messages = outer
        return node

    def visit_Call(self, node: ast.Call) -> ast.AST:
        self.generic_visit(node)
        is_report = isinstance(node.func, ast.Attribute) and node.func.attr in REPORTING_METHODS
        return self._wrapped(node) if is_report else node

    def visit_Yield(self, node: ast.Yield) -> ast.AST:
        self.generic_visit(node)
        if self._yields_messages and node.value:
            node.value = self._wrapped(node.value)
        return node

    def _wrapped(self, node: ast.expr) -> ast.expr:
        self.sites.append(Site(self._path, node.lineno, node.col_offset))
        call: Any = ast.parse(f"at_site({tuple(self.sites[-1])!r}, lambda: None)", mode="eval").body
        call.args[1].body = node
        return cast(ast.expr, ast.copy_location(call, node))


made: list[tuple[Site, str]] = []
"""The messages that were made for the section at hand."""


def at_site(site: tuple[str, int, int], report: Callable[[], object]) -> object:
    try:
        result = report()
    except Exception as error:
        made.extend([(Site(*site), error.message)] if hasattr(error, "message") else [])
        raise
    made.append((Site(*site), str(getattr(result, "message", result))))
    return result


def instrument() -> list[Site]:
    """From now on, a dialect's module is imported with its sites wrapped."""
    sites: list[Site] = []
    codes: dict[str, CodeType] = {}
    for path in map(str, sorted(DIALECTS.rglob("*.py"))):
        instrumenter = Instrumenter(path)
        codes[path] = compile(instrumenter.visit(ast.parse(Path(path).read_text("utf-8"))), path, "exec")
        sites += instrumenter.sites
    loader: Any = SourceFileLoader
    get_code = loader.get_code
    loader.get_code = lambda self, name: codes.get(self.path) or get_code(self, name)
    vars(builtins)["at_site"] = at_site
    return sites


def reached_sites() -> Iterator[Site]:
    from mlir_ls.documents.document import Document
    from mlir_ls.ide.diagnostics.reports import diagnostics  # Only now, so that it imports the instrumented dialects.
    from mlir_ls.project.project import Project

    context = Project().context
    for path in sorted(FIXTURES.rglob("*.mlir")):
        for section in re.split(r"^// -----$", path.read_text("utf-8"), flags=re.M):
            expected = re.findall(r"expected-error.*?\{\{(.*)\}\}", section)
            made.clear()
            found = diagnostics(Document(section, context), honours_expectations=False) if expected else []
            shown = [each.message for each in found if any(words in each.message for words in expected)]
            yield from (site for site, message in made if any(message in each for each in shown))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("dialects", nargs="*", metavar="DIALECT", help="list the places that it has left")
    parser.add_argument("--at-least", type=float, default=0, metavar="PERCENT", help="exit with 1 below this share")
    options = parser.parse_args()
    sites = instrument()
    reached = set(reached_sites())
    for site in sites:
        if site.dialect in options.dialects and site not in reached:
            print(f"{site.path}:{site.line}: {Path(site.path).read_text('utf-8').splitlines()[site.line - 1].strip()}")
    counts = Counter(site.dialect for site in reached)
    for dialect, count in Counter(site.dialect for site in sites).items():
        if counts[dialect] < count and (dialect in options.dialects or not options.dialects):
            print(f"{dialect}: {counts[dialect]} of {count}")
    share = 100 * len(reached) / len(sites)
    print(f"the fixtures reach {len(reached)} of {len(sites)} places: {share:.1f}%")
    return int(share < options.at_least)


if __name__ == "__main__":
    sys.exit(main())
