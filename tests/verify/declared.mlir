// An unsigned parameter wraps.
func.func @wraps(%a: !llvm.ptr<-1>) -> !llvm.ptr<4294967295> {
  return %a : !llvm.ptr<4294967295>
}

// -----

// expected-error @+1 {{integer value too large}}
func.func private @too_large(!llvm.ptr<4294967296>)

// -----

// expected-error @+1 {{expected integer value}}
func.func private @no_number() attributes {a = #xevm.target<O = , chip = "pvc">}

// -----

// expected-error @+1 {{expected string}}
func.func private @no_string() attributes {a = #xevm.target<chip = >}

// -----

// expected-error @+1 {{for Calling Conventions, got: cc_12}}
func.func private @no_case() attributes {a = #llvm.cconv<cc_12>}

// -----

func.func @enum_property(%a: i32) {
  %0 = "llvm.add"(%a, %a) <{overflowFlags = 3 : i32}> : (i32, i32) -> i32
  // expected-error @+1 {{property 'overflowFlags' failed to satisfy constraint: LLVM integer overflow flags}}
  %1 = "llvm.add"(%a, %a) <{overflowFlags = 99 : i32}> : (i32, i32) -> i32
  return
}

// -----

func.func @uneven_groups(%a: tensor<4xf32>, %c: tensor<f32>) {
  // expected-error @+1 {{'linalg.reduce' op}}
  %0 = linalg.reduce ins(%a, %a : tensor<4xf32>, tensor<4xf32>) outs(%c : tensor<f32>) dimensions = [0]
    (%x: f32, %y: f32) {
      linalg.yield %x : f32
    }
  return
}

// -----

func.func @one_type_serves_all(%a: f32) {
  // expected-error @+1 {{requires a single operand}}
  %0 = spirv.FNegate %a, %a : f32
  return
}

// -----

func.func @too_few_operands(%a: i32) {
  // expected-error @+1 {{got 3 operands and 4 types}}
  %0 = spirv.BitFieldInsert %a, %a, %a : i32, i32, i16
  return
}
