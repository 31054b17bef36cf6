"""Generated inputs for the benchmark. All the IR has lines `%name = arith.addf %x, ...` for it to edit."""

from __future__ import annotations

import random
from collections.abc import Callable, Iterator

_HEAD = [
    "#map = affine_map<(d0) -> (d0)>",
    "!buffer = memref<64x64xf32>",
    "func.func private @callee(f32) -> f32",
]
_SIGNATURE = "(%a: !buffer, %x: f32, %n: index)"
_DIALECT = """\
include "mlir/IR/OpBase.td"
include "mlir/IR/AttrTypeBase.td"
def Own : Dialect { let name = "own"; let useDefaultTypePrinterParser = 1; }
def Own_Queue : TypeDef<Own, "Queue"> {
  let mnemonic = "queue";
  let parameters = (ins "unsigned":$depth, "::mlir::Type":$element);
  let assemblyFormat = "`<` $depth `,` $element `>`";
}
"""
_OP = """\
def Own_Step{n} : Op<Own, "step{n}", [AllTypesMatch<["queue", "result"]>]> {{
  let summary = "Step {n} of a pipeline";
  let arguments = (ins Own_Queue:$queue, AnyFloat:$item, I32Attr:$delay{n});
  let results = (outs Own_Queue:$result);
  let assemblyFormat = "$queue `,` $item `after` $delay{n} attr-dict `:` qualified(type($queue)) `,` type($item)";
}}
"""
OWN_OPS = 100


def loops(lines: int) -> Iterator[str]:
    """One function of affine loop nests, as a lowered model is."""
    yield f"func.func @main{_SIGNATURE} {{"
    for nest in range(lines // 10):
        yield f"  affine.for %i = 0 to {8 << nest % 4} {{"
        yield "    affine.for %j = 0 to 64 {"
        yield "      %k = affine.apply #map(%j)"
        yield f"      %v{nest} = affine.load %a[%i, %k] : !buffer"
        yield f"      %w{nest} = arith.addf %v{nest}, %x : f32"
        yield f"      %r = func.call @callee(%w{nest}) : (f32) -> f32"
        yield f"      %s = math.{('exp', 'sqrt', 'tanh')[nest % 3]} %r : f32"
        yield "      affine.store %s, %a[%i, %j] : !buffer"
        yield "    }"
        yield "  }"
    yield from ("  return", "}")


def blocks(lines: int) -> Iterator[str]:
    """One function of blocks and branches."""
    yield from (f"func.func @main{_SIGNATURE} {{", "  cf.br ^bb0(%x : f32)")
    count = lines // 7
    for n in range(count):
        yield f"^bb{n}(%p{n}: f32):"
        yield f"  %l{n} = memref.load %a[%n, %n] : !buffer"
        yield f"  %m{n} = arith.mulf %l{n}, %p{n} : f32"
        yield f"  %w{n} = arith.addf %m{n}, %x : f32"
        yield f"  memref.store %w{n}, %a[%n, %n] : !buffer"
        yield f"  %c{n} = arith.cmpf olt, %w{n}, %x : f32"
        yield f"  cf.cond_br %c{n}, ^bb{n}(%w{n} : f32), ^bb{n + 1}(%m{n} : f32)"
    yield from (f"^bb{count}(%last: f32):", "  return", "}")


def varied(lines: int) -> Iterator[str]:
    """Small functions whose types differ, so that few lines are alike."""
    rng = random.Random(0)
    for n in range(lines // 9):
        rows, columns = rng.randint(2, 500), rng.randint(2, 500)
        matrix, row = f"tensor<{rows}x{columns}xf32>", f"tensor<{columns}xf32>"
        yield f"func.func @f{n}(%t: {matrix}, %x: f32) -> {row} {{"
        yield f"  %c = arith.constant {rng.random():.5f} : f32"
        yield "  %w = arith.addf %c, %x : f32"
        yield f"  %e = tensor.empty() : {matrix}"
        yield f"  %f = linalg.fill ins(%w : f32) outs(%e : {matrix}) -> {matrix}"
        yield f"  %m = arith.mulf %f, %t : {matrix}"
        yield f"  %s = tensor.extract_slice %m[{rng.randrange(rows)}, 0] [1, {columns}] [1, 1] : {matrix} to {row}"
        yield from (f"  return %s : {row}", "}")


def own(lines: int) -> Iterator[str]:
    """Functions in the dialect that `tablegen(OWN_OPS)` defines."""
    rng = random.Random(0)
    for n in range(lines // 23):
        queue = f"!own.queue<{rng.randint(1, 16)}, f32>"
        yield f"func.func @f{n}(%q0: {queue}, %x: f32) -> {queue} {{"
        for k in range(10):
            yield f"  %w{k} = arith.addf %x, %x : f32"
            yield f"  %q{k + 1} = own.step{rng.randrange(OWN_OPS)} %q{k}, %w{k} after {rng.randrange(4)} : {queue}, f32"
        yield from (f"  return %q10 : {queue}", "}")


KINDS: dict[str, Callable[[int], Iterator[str]]] = {"loops": loops, "blocks": blocks, "varied": varied, "own": own}


def generate(kind: str, lines: int) -> str:
    return "\n".join([*_HEAD, *KINDS[kind](lines), ""])


def tablegen(ops: int) -> str:
    return _DIALECT + "".join(_OP.format(n=n) for n in range(ops))
