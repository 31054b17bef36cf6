"""Random affine expressions and loop nests, with an interpreter that shares no code with the product."""

import itertools
import math
from collections import defaultdict
from fractions import Fraction

ARITHMETIC = {
    "+": lambda a, b: a + b,
    "-": lambda a, b: a - b,
    "*": lambda a, b: a * b,
    "floordiv": lambda a, b: math.floor(Fraction(a, b)),
    "ceildiv": lambda a, b: math.ceil(Fraction(a, b)),
    "mod": lambda a, b: a - b * math.floor(Fraction(a, b)),
}


def expression(rng, names, depth):
    """An integer, a name, or an operator with two expressions."""
    if depth == 0 or rng.random() < 0.2:
        return rng.choice(names) if names and rng.random() < 0.8 else rng.randint(-4, 8)
    operator, left = rng.choice(["+", "+", *ARITHMETIC]), expression(rng, names, depth - 1)
    if operator in "+-":
        return operator, left, expression(rng, names, depth - 1)
    return operator, left, rng.randint(-3, 4) if operator == "*" else rng.randint(1, 6)


def spelt(tree, spelling=str):
    if isinstance(tree, tuple):
        return f"({spelt(tree[1], spelling)} {tree[0]} {spelt(tree[2], spelling)})"
    return spelling(tree) if isinstance(tree, str) else str(tree)


def value(tree, values):
    if isinstance(tree, tuple):
        return ARITHMETIC[tree[0]](value(tree[1], values), value(tree[2], values))
    return values[tree] if isinstance(tree, str) else tree


class Program:
    """A function. Each statement adds its lines, and gives a function that runs it."""

    def __init__(self, rng, has_unknown=False):
        self.rng = rng
        self.sizes = rng.randint(4, 14), rng.randint(6, 20)
        self.type = "memref<{}x{}xf32>".format(*self.sizes)
        self.symbols = ["%c", "%least"] + ["%n"] * has_unknown
        self.constant, self.cap = rng.randint(-2, 6), rng.randint(0, 5)
        self.lines = [
            f"func.func @f(%m: {self.type}, %n: index, %v: vector<3xf32>) {{",
            f"%c = arith.constant {self.constant} : index",
            f"%least = affine.min affine_map<()[s0] -> (s0, {self.cap})>()[{'%n' if has_unknown else '%c'}]",
        ]
        self.accesses = {}
        """By line: the two indices, and the lanes of its vector."""
        self.defined = {}
        """The line of each counter and each computed value."""
        self._body = self._block([], 3)
        self.text = "\n".join([*self.lines, "return", "}"])

    def run(self, n=None):
        """For each line that is reached, or each (line, region) that is entered, the values on each pass."""
        self.trace = defaultdict(list)
        self._body({"%c": self.constant, "%n": n, "%least": min(self.constant if n is None else n, self.cap)})
        return self.trace

    def is_outside(self, line, dimension, values):
        indices, lanes = self.accesses[line]
        return not 0 <= value(indices[dimension], values) <= self.sizes[dimension] - (lanes if dimension else 1)

    def _block(self, dims, depth):
        dims, steps = list(dims), []
        kinds = [self._access, self._access, self._apply] + [self._for, self._for, self._parallel, self._if] * depth
        for _ in range(self.rng.randint(1, 2)):
            steps.append(self.rng.choice(kinds)(dims, depth))
        steps.append(self._access(dims, depth))
        return lambda values: [step(values) for step in steps]

    def _expressions(self, dims, count, depth=2):
        return [expression(self.rng, dims * 3 + self.symbols, depth) for _ in range(count)]

    def _applied(self, kind, arrow, trees, dims, tests=None):
        names = {name: f"d{n}" for n, name in enumerate(dims)} | {name: f"s{n}" for n, name in enumerate(self.symbols)}
        body = ", ".join(spelt(tree, names.get) + test for tree, test in zip(trees, tests or [""] * len(trees)))
        header = f"({', '.join(map(names.get, dims))})[{', '.join(map(names.get, self.symbols))}]"
        return f"affine_{kind}<{header} {arrow} ({body})>({', '.join(dims)})[{', '.join(self.symbols)}]"

    def _inline(self, trees):
        return ", ".join(spelt(t, lambda name: f"symbol({name})" if name in self.symbols else name) for t in trees)

    def _add(self, text, *names):
        self.lines.append(text)
        self.defined |= dict.fromkeys(names, len(self.lines) - 1)
        return len(self.lines) - 1

    def _access(self, dims, _):
        indices, lanes = self._expressions(dims, 2), self.rng.choice([1, 1, 3])
        op, types = ("vector_store %v,", ", vector<3xf32>") if lanes > 1 else ("load", "")
        line = self._add(f"affine.{op} %m[{self._inline(indices)}] : {self.type}{types}")
        self.accesses[line] = indices, lanes
        return lambda values: self.trace[line].append(dict(values))

    def _apply(self, dims, _):
        name, trees = f"%a{len(self.lines)}", self._expressions(dims, 1)
        self._add(f"{name} = affine.apply {self._applied('map', '->', trees, dims)}", name)
        dims.append(name)

        def run(values):
            values[name] = value(trees[0], values)
            self.trace[name].append(values[name])

        return run

    def _bounds(self, dims):
        lower, upper = (self._expressions(dims, self.rng.randint(1, 2), 1) for _ in range(2))
        # Five steps from a bound at most, so that any value of the unknown gives a short run.
        step = self.rng.choice([1, 1, 2, 3])
        return lower, [("+", each, 4) for each in upper[1:]] + [("+", lower[0], self.rng.randint(1, 5) * step)], step

    def _for(self, dims, depth):
        name, (lower, upper, step) = f"%i{len(self.lines)}", self._bounds(dims)
        first, stop = (self._applied("map", "->", trees, dims) for trees in (lower, upper))
        line = self._add(f"affine.for {name} = max {first} to min {stop} step {step} {{", name)
        return self._loop(line, [name], [(lower, upper, step)], dims, depth)

    def _parallel(self, dims, depth):
        names, bounds = [f"%{each}{len(self.lines)}" for each in "pq"], [self._bounds(dims) for _ in range(2)]
        first, stop = (", ".join(f"{w}({self._inline(b[n])})" for b in bounds) for n, w in enumerate(("max", "min")))
        steps = ", ".join(str(each[2]) for each in bounds)
        line = self._add(f"affine.parallel ({', '.join(names)}) = ({first}) to ({stop}) step ({steps}) {{", *names)
        return self._loop(line, names, bounds, dims, depth)

    def _loop(self, line, names, bounds, dims, depth):
        body = self._block(dims + names, depth - 1)
        self._add("}")

        def run(values):
            ranges = [
                range(max(value(each, values) for each in lower), min(value(each, values) for each in upper), step)
                for lower, upper, step in bounds
            ]
            for counters in itertools.product(*ranges):
                self.trace[line, 0].append(counters)
                for name, counter in zip(names, counters):
                    self.trace[name].append(counter)
                body(values | dict(zip(names, counters)))

        return run

    def _if(self, dims, depth):
        trees = self._expressions(dims, self.rng.randint(1, 2))
        tests = [self.rng.choice([" >= 0", " >= 0", " == 0"]) for _ in trees]
        line = self._add(f"affine.if {self._applied('set', ':', trees, dims, tests)} {{")
        branches = [self._block(dims, depth - 1), self._add("} else {"), self._block(dims, depth - 1), self._add("}")]

        def run(values):
            found = [(value(tree, values), test) for tree, test in zip(trees, tests)]
            region = int(not all(each == 0 or (each > 0 and ">" in test) for each, test in found))
            self.trace[line, region].append(())
            branches[2 * region](dict(values))

        return run
