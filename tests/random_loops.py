"""Random nests of affine and `scf` loops that load and store, with an interpreter that logs each access."""

import itertools
from collections import defaultdict

from random_nests import expression, spelt, value

TYPE = "memref<64x64xf32>"
VIEW = "memref<16x16xf32, strided<[128, 1], offset: 195>>"
ARITH = {"+": "addi", "-": "subi", "*": "muli", "floordiv": "floordivsi", "ceildiv": "ceildivsi"}
CONCURRENT = ("affine.parallel", "scf.parallel", "scf.forall")


class Loops:
    def __init__(self, rng):
        self.rng = rng
        self.lines = [
            f"func.func @f(%a: {TYPE}, %b: {TYPE}, %x: f32) {{",
            f"%view = memref.subview %a[3, 3] [16, 16] [2, 1] : {TYPE} to {VIEW}",
        ]
        self.kinds = {}
        """Of each loop, by its line."""
        self.log = []
        """Each access's line, whether it writes, its element, and each loop around it with its counters."""
        self.trips = defaultdict(set)
        run = self._loop([], 3, is_affine=rng.random() < 0.6)
        self.text = "\n".join([*self.lines, "return", "}"])
        run({}, ())

    def _add(self, text):
        self.lines.append(text)
        return len(self.lines) - 1

    def _index(self, tree):
        """As a value, by `arith` ops where there are any for it."""
        if isinstance(tree, str):
            return tree
        if isinstance(tree, int):
            text = f"arith.constant {tree} : index"
        elif tree[0] in ARITH:
            text = f"arith.{ARITH[tree[0]]} {self._index(tree[1])}, {self._index(tree[2])} : index"
        else:
            text = f"affine.apply affine_map<(d0) -> (d0 mod {tree[2]})>({self._index(tree[1])})"
        return f"%v{self._add(f'%v{len(self.lines)} = {text}')}"

    def _block(self, dims, depth, is_affine):
        kinds = [self._access] * 3 + [self._loop] * depth + [self._if] * (is_affine and depth > 0)
        steps = [self.rng.choice(kinds)(dims, depth, is_affine) for _ in range(self.rng.randint(1, 3))]
        return lambda values, path: [step(values, path) for step in steps]

    def _access(self, dims, _, is_affine):
        rng = self.rng
        trees = [expression(rng, dims, rng.choice([0, 0, 1, 1, 2])) for _ in range(2)]
        buffer, writes = rng.choice(["%a", "%a", "%b", "%view"]), rng.random() < 0.5
        indices = ", ".join(map(spelt if is_affine else self._index, trees))
        op = f"{'affine' if is_affine else 'memref'}.{'store %x,' if writes else 'load'}"
        line = self._add(f"{op} {buffer}[{indices}] : {VIEW if buffer == '%view' else TYPE}")

        def run(values, path):
            row, column = (value(tree, values) for tree in trees)
            element = ("%a", 3 + 2 * row, 3 + column) if buffer == "%view" else (buffer, row, column)
            self.log.append((line, writes, element, path))

        return run

    def _if(self, dims, depth, is_affine):
        tree = expression(self.rng, dims, 1)
        spelling = {name: f"d{n}" for n, name in enumerate(dims)}
        condition = f"({', '.join(spelling.values())}) : ({spelt(tree, spelling.get)} - 2 >= 0)"
        self._add(f"affine.if affine_set<{condition}>({', '.join(dims)}) {{")
        body = self._block(dims, depth - 1, is_affine)
        self._add("}")
        return lambda values, path: value(tree, values) >= 2 and body(values, path)

    def _loop(self, dims, depth, is_affine):
        rng = self.rng
        kind = rng.choice(
            ["affine.for"] * 2 + ["affine.parallel"] if is_affine else ["scf.for"] * 2 + [*CONCURRENT[1:]]
        )
        names = [f"%{each}{len(self.lines)}" for each in "ij"[: 1 if kind.endswith(".for") else rng.randint(1, 2)]]
        lowers = [rng.choice([0, 0, 1, *dims[-1:]]) for _ in names]
        uppers = [rng.choice([rng.randint(1, 6), ("+", lower, rng.randint(1, 4))]) for lower in lowers]
        steps = [rng.choice([1, 1, 2]) for _ in names]
        first, stop = (", ".join(map(spelt if is_affine else self._index, each)) for each in (lowers, uppers))
        step = ", ".join(map(self._index if kind in ("scf.for", "scf.parallel") else str, steps))
        if kind == "affine.for":
            spelling = {name: f"d{n}" for n, name in enumerate(dims)}
            head, operands = ", ".join(spelling.values()), ", ".join(dims)
            first, stop = (
                f"affine_map<({head}) -> ({spelt(each[0], spelling.get)})>({operands})" for each in (lowers, uppers)
            )
        header = f"{names[0]} = {first} to {stop} step {step}"
        header = f"({', '.join(names)}) = ({first}) to ({stop}) step ({step})" if kind in CONCURRENT else header
        line = self._add(f"{kind} {header} {{")
        self.kinds[line] = kind
        body = self._block(dims + names, depth - 1, is_affine)
        self._add("}")

        def run(values, path):
            ranges = [
                range(value(low, values), value(high, values), by) for low, high, by in zip(lowers, uppers, steps)
            ]
            self.trips[line].add(len(ranges[0]))
            for counters in itertools.product(*ranges):
                body(values | dict(zip(names, counters)), (*path, (line, counters)))

        return run

    def carried_by(self, loop):
        """For two accesses that meet in different iterations of one run, their distances in the loops around both."""
        found, by_element = defaultdict(set), defaultdict(set)
        for line, writes, element, path in self.log:
            for depth in (n for n, (each, _) in enumerate(path) if each == loop):
                by_element[element, path[:depth]].add((line, writes, path[depth:]))
        for accesses in by_element.values():
            for (source, writes, first), (target, also, second) in itertools.permutations(accesses, 2):
                if (writes or also) and first[0] < second[0]:
                    common = itertools.takewhile(lambda pair: pair[0][0] == pair[1][0], zip(first, second))
                    found[source, target].add(tuple(b - a for one, other in common for a, b in zip(one[1], other[1])))
        return found

    def first_footprint(self, loop, buffer):
        runs = [
            (path[:n], element) for _, _, element, path in self.log for n, (each, _) in enumerate(path) if each == loop
        ]
        return len({element for outer, element in runs if not outer and element[0] == buffer})
