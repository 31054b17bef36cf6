#loc = loc("a.py":1:2)
#id = affine_map<(d0) -> (d0)>
#twice = [#id, #id]
func.func private @sink(index,
                        f32) -> f32
func.func @mixed(%n: index, %m: memref<8xf32, #id>,
                 %flag: i1) -> f32 {
  %c0 = arith.constant 0 : index loc(#late)
  %c1 = arith.constant 1 : index
  %x = memref.load %m[%c0] {maps = #twice} : memref<8xf32, #id>
  %r:2 = scf.for %i = %c0 to %n step %c1 iter_args(%a = %x, %b = %x) -> (f32, f32) {
    %s = scf.if %flag -> f32 { scf.yield %a : f32 } else {
      %t = func.call @sink(%i, %b) : (index, f32) -> f32
      scf.yield %t : f32
    }
    scf.yield %s, %a : f32, f32
  }
  %w = "demo.wrap"(%r#0) ({
  ^bb0(%inner: f32):
    %sum = arith.addf %inner, %r#1 : f32
    "demo.done"(%sum) : (f32) -> ()
  }) : (f32) -> f32
  affine.for %j = 0 to 8 {
    %k = affine.apply #id(%j)
    %k2 = affine.apply #id(%k)
    affine.store %w, %m[%k2 + symbol(%n)] : memref<8xf32, #id>
  }
  cf.cond_br %flag, ^left, ^right
^left:
  %l = arith.negf %w : f32
  cf.br ^join(%l : f32)
^right:
  cf.br ^join(%w : f32)
^join(%z: f32):
  return %z : f32
}
#late = loc("b"(#loc))

// -----

module @outer {
  module @inner {
    func.func private @f()
  }
  "demo.use"() {target = @inner::@f} : () -> ()
}
