#a = affine_set<(i0, i1) : (i0 - i1 >= 0)>
#b = affine_map<(f16, f32) -> (f16 + f32)>
#c = affine_map<(d0, d1)[mod] -> (d0 + d1 + mod)>
#d = affine_map<(d0)[mod] -> (d0 mod mod)>
#e = affine_map<(floordiv, dense)[ceildiv] -> (floordiv floordiv ceildiv, -dense * (ceildiv + 2))>
#f = affine_set<(i)[n] : (i <= n, i == 2 * n)>
#g = affine_set<() : ()>

// -----

// expected-error @+1 {{use of undeclared identifier}}
#m = affine_map<(d0) -> (d0 + floordiv)>

// -----

// expected-error @+1 {{non-affine expression: at least one of the multiply operands has to be either a constant or symbolic}}
#m = affine_map<(i, j) -> (i * j)>

// -----

// expected-error @+1 {{non-affine expression: right operand of mod has to be either a constant or symbolic}}
#m = affine_map<(i, j) -> (i mod j)>

// -----

// expected-error @+1 {{right operand of ceildiv}}
#m = affine_map<(i, j) -> (2 ceildiv (j + 1))>

// -----

// expected-error @+1 {{redefinition of identifier 'i'}}
#m = affine_map<(i)[i] -> (i)>

// -----

// expected-error @+1 {{missing right operand of binary operator}}
#m = affine_map<(i) -> (i +)>

// -----

// expected-error @+1 {{missing left operand of binary operator}}
#m = affine_map<(i) -> (* i)>

// -----

// expected-error @+1 {{no expression inside parentheses}}
#m = affine_map<(i) -> (())>

// -----

// expected-error @+1 {{expected '->' or ':'}}
#m = affine_map<(i) (i)>

// -----

// expected-error @+1 {{expected AffineMap, but got IntegerSet}}
#m = affine_map<(i) : (i >= 0)>

// -----

// expected-error @+1 {{expected '== affine-expr' or '>= affine-expr' at end of affine constraint}}
#m = affine_set<(i) : (i > 0)>

// -----

// expected-error @+1 {{constant too large for index}}
#m = affine_map<(i) -> (99999999999999999999)>

// -----

func.func @f(%m: memref<4xf32>, %i: index) {
  // expected-error @+1 {{non-affine expression}}
  affine.load %m[%i * %i] : memref<4xf32>
  return
}
