#dense = [dense<"0x0100FF7F0080"> : tensor<3xi16>, dense<> : tensor<0xi8>, dense<(1.0, 2.0)> : tensor<2xcomplex<f32>>]
#strings = dense<["a", "b"]> : tensor<2x!demo.string>
#sparse = sparse<[[0, 1], [1, 0]], [1.5, 2.5]> : tensor<2x2xf32>
#resource = dense_resource<blob> : tensor<1xi32>
#distinct = [distinct[0]<1>, distinct[0]<1>, distinct[1]<>]
#range = loc("a.py":1:2 to 3:4)
#site = loc(callsite("f"(#range) at fused<"why">[unknown, "b.py":7]))
"demo.op"() {a = #resource, "b c" = -128 : i8, d = 0xFF : ui8} : () -> () loc(#later)
#later = loc(unknown)
{-#
  dialect_resources: {builtin: {blob: "0x0400000001000000"}},
  external_resources: {tool: {flag: true, text: "x"}}
#-}

// -----

// expected-error @+1 {{integer constant out of range for attribute}}
#a = 256 : i8

// -----

// expected-error @+1 {{negative integer literal not valid for unsigned integer type}}
#a = -1 : ui8

// -----

// expected-error @+1 {{unexpected decimal integer literal for a floating point value}}
#a = 1 : f32

// -----

// expected-error @+1 {{floating point value not valid for specified type}}
#a = [1.0 : i32]

// -----

// expected-error @+1 {{hexadecimal float constant out of range for type}}
#a = 0x1FFFF : f16

// -----

// expected-error @+1 {{integer literal not valid for specified type}}
#a = 1 : tensor<i8>

// -----

// expected-error @+1 {{duplicate key 'x' in dictionary attribute}}
#a = {x, x}

// -----

// expected-error @+1 {{expected ',' or ']'}}
#a = [1 2]

// -----

// expected-error @+1 {{expected '"' in string literal}}
#a = "open

// -----

// expected-error @+1 {{unknown escape in string literal}}
#a = "\q"

// -----

// expected-error @+1 {{inferred shape of elements literal ([2]) does not match type ([3])}}
#a = dense<[1, 2]> : tensor<3xi8>

// -----

// expected-error @+1 {{ranks are not consistent between elements}}
#a = dense<[[1], 2]> : tensor<2x1xi8>

// -----

// expected-error @+1 {{elements literal type must have static shape}}
#a = dense<1> : tensor<?xi8>

// -----

// expected-error @+1 {{expected integer elements, but parsed floating-point}}
#a = dense<1.5> : tensor<2xi8>

// -----

// expected-error @+1 {{integer constant out of range for type}}
#a = dense<[300]> : tensor<1xi8>

// -----

// expected-error @+1 {{elements hex data size is invalid for provided type}}
#a = dense<"0x010203"> : tensor<2xi16>

// -----

// expected-error @+1 {{element type bitwidth must be a multiple of 8}}
#a = array<i7: 1>

// -----

// expected-error @+1 {{sparse index #0 is not contained within the value shape}}
#a = sparse<[[0, 5]], [1]> : tensor<2x2xi8>

// -----

// expected-error @+1 {{referenced attribute does not match previous definition}}
#a = [distinct[0]<1>, distinct[0]<2>]

// -----

// expected-error @+1 {{undefined symbol alias id 'b'}}
#a = #b

// -----

// expected-error @+1 {{attribute names with a '.' are reserved for dialect-defined names}}
#a.b = 1

// -----

// expected-error @+1 {{to be one of: none, reassoc}}
#a = #arith.fastmath<quick>

// -----

// expected-error @+1 {{unknown attribute `speed` in dialect `arith`}}
#a = #arith.speed<1>

// -----

// expected-error @+1 {{unbalanced '[' character in pretty dialect name}}
#a = #demo.x<[>

// -----

// expected-error @+1 {{expected 'at' in callsite location}}
#a = loc(callsite("a" "b"))

// -----

// expected-error @+1 {{operation location alias was never defined}}
"demo.op"() : () -> () loc(#never)

// -----

#a = 1
// expected-error @+1 {{redefinition of attribute alias id 'a'}}
#a = 2

// -----

// expected-error @+1 {{expected integer column number in FileLineColRange}}
module {} loc("a":4294967295:4294967296)

// -----

func.func @a_stripped_array_holds_signed_numbers(%a: vector<4xf32>) {
  // expected-error @+1 {{integer value too large}}
  %0 = llvm.shufflevector %a, %a [-2147483648, 2147483648] : vector<4xf32>
  return
}

// -----

// expected-error @+1 {{elements literal must be a shaped type}}
#a = sparse<
  [[0]],
  [1]> : i8

// -----

// expected-error @+1 {{elements literal type must have static shape}}
#a = dense<
  [1]> : tensor<?xi8>

// -----

// expected-error @+1 {{is not contained within the value shape}}
#a = sparse<
  [[7]], [1]> : tensor<2xi8>

// -----

// expected-error @+1 {{does not match type}}
#a = dense<
  [1]> : tensor<2xi8>

// -----

// expected-error @+1 {{hex data size is invalid}}
#a = dense<
  "0x010203"> : tensor<2xi8>

// -----

// expected-error @+3 {{integer constant out of range}}
#a = dense<[
  [1, 2],
  [3, 400]]> : tensor<2x2xi8>

// -----

// expected-error @+2 {{expected i1 type}}
#a = dense<[1,
  true]> : tensor<2xi8>

// -----

// expected-error @+2 {{ranks are not consistent}}
#a = dense<[[1],
  [1, 2],
  [3]]> : tensor<3x1xi8>

// -----

// expected-error @+1 {{expected a shaped type}}
#a = dense_resource<blob> :
  i8
