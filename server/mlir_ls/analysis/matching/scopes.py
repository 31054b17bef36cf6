"""What each name in a list of statements refers to, going by their braces."""

from __future__ import annotations

from collections.abc import Sequence

from ...sema.statements import Statement

Referent = tuple[int, int] | str
"""The statement that defines a name, and the name's position there; or just the name, if none does."""


class _Scope:
    def __init__(self, outer: _Scope | None) -> None:
        self.outer = outer
        self.depth: int = outer.depth + 1 if outer else 0
        self.names: dict[str, Referent] = {}

    def find(self, name: str) -> Referent | None:
        scope: _Scope | None = self
        while scope and name not in scope.names:
            scope = scope.outer
        return scope.names[name] if scope else None


class Listing:
    """Where it is unsure it takes two things for one, and never one for two, so that no difference is hidden."""

    def __init__(self, statements: Sequence[Statement]) -> None:
        self.statements = statements
        places = self._define()
        self.depths = [own.depth for own, _ in places]
        self.referents = [self._resolve(index, *place) for index, place in enumerate(places)]

    def _define(self) -> list[tuple[_Scope, _Scope]]:
        """Results and blocks may be used above their definitions. Gives the scope of each statement, and the next."""
        scope, places = _Scope(None), []
        for index, each in enumerate(self.statements):
            for _ in range(each.form.closes):
                scope = scope.outer or scope
            own = scope
            for position, name in enumerate(
                each.names if each.code[0] == "^" else each.names[: each.form.result_count]
            ):
                own.names.setdefault(name, (index, position))
            for _ in range(each.form.opens):
                scope = _Scope(scope)
            places.append((own, scope))
        return places

    def _resolve(self, index: int, own: _Scope, inner: _Scope) -> tuple[Referent, ...]:
        each = self.statements[index]
        referents = []
        for position, name in enumerate(each.names):
            found = own.find(name)
            if found is None and inner is not own:  # An argument of its region.
                found = inner.names.setdefault(name, (index, position))
            elif found is None and ("(%:" in each.form.text or "{" in each.form.text.partition("=%")[2]):
                found = index, each.names.index(name)
            referents.append(found or name)
        return (*referents,)
